//! Loaded games answer as a scan does.

use std::io::{self, Cursor};

use kifu::Color;
use kifu_db::{Continuation, Follow, LoadedGames, Scan, Search, Selection};
use kifu_go::{Diagram, Pattern, Rectangle};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

fn scan(sgf: &str) -> Scan {
    Scan::from_reader("memory", Cursor::new(sgf.to_owned()))
}

fn load(games: LoadedGames, sgf: &str) -> (LoadedGames, io::Result<()>) {
    let mut games = games;
    let result = games.load(scan(sgf), |_| Ok(()));
    (games, result)
}

fn search_by_scan(sgf: &str, pattern: &Pattern, selection: &Selection) -> Search {
    let (mut search, scan) = (
        Search::new(pattern.clone()),
        scan(sgf).selection(selection.clone()),
    );
    search.run(scan, |_| io::Result::Ok(())).unwrap();
    search
}

const ROOTS: [&str; 8] = [
    "SZ[4]RE[B+R]DT[1990]PB[Ann]BR[9d]WR[9d]",
    "SZ[5]RE[W+2]DT[2001]PW[Ann]KM[6.5]",
    "SZ[5:3]RE[W+R]BR[1p]WR[2p]",
    "SZ[4]AB[aa][bb]AW[cc]DT[2020]",
    "SZ[9]HA[2]RE[B+R]",
    "SZ[3]",
    "SZ[60]",
    "GM[2]",
];

const PATTERNS: [&str; 12] = [
    "+--\n|1.\n|..",
    "+---\n|.2?\n|1..",
    "X1",
    "---\n.2.\n?O?",
    "+--\n|X.\n|..",
    "+--\n|.X\n|O?",
    "+---\n|...\n|.xo",
    "---\n.X.",
    "XO\n?X",
    ".",
    "---\n|...|\n|.X.|\n|...|\n---",
    "----\n|X???|\n|????|\n|??o?|\n|????|\n----",
];

const CRITERIA: [(&str, &str); 13] = [
    ("winner", "B"),
    ("since", "2000"),
    ("player", "ann"),
    ("rank", "1p.."),
    ("size", "4"),
    ("komi", "6.5"),
    ("handicap", "2"),
    ("moves", "10.."),
    ("legal", "true"),
    ("where", "matched_at~^[1-3]$"),
    ("sample", "0.5"),
    ("limit", "3"),
    ("invert", "true"),
];

fn games() -> impl Strategy<Value = String> {
    let node = prop_oneof![
        20 => ";[BW]\\[[a-e]{2}\\]",
        1 => ";[BW]\\[\\]",
        1 => ";A[BWE]\\[[a-e]{2}(:[a-e]{2})?\\]",
    ];
    let game = (select(&ROOTS[..]), prop::collection::vec(node, 0..40));
    let game = game.prop_map(|(root, nodes)| format!("(;{root}{})", nodes.concat()));
    // Enough of them for more than one thread.
    (prop::collection::vec(game, 1..12), 1..20_usize)
        .prop_map(|(games, copies)| games.concat().repeat(copies))
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_search_gives_what_that_of_a_scan_does(
        sgf in games(),
        pattern in select(&PATTERNS[..]),
        to_play in select(&[None, None, Some(Color::Black), Some(Color::White)][..]),
        selecting_pattern in prop::option::of(select(&PATTERNS[..])),
        criteria in prop::collection::vec(select(&CRITERIA[..]), 0..3),
    ) {
        let pattern = pattern.parse::<Pattern>().unwrap().to_play(to_play);
        let with = |selection: Selection, (name, value)| selection.with(name, value).unwrap();
        let selection = criteria.into_iter().fold(Selection::new(), with);
        let selection = match selecting_pattern {
            Some(other) => selection.pattern(other.parse().unwrap()),
            None => selection,
        };
        let (games, _) = load(LoadedGames::new(), &sgf);
        let [found, expected] = [
            games.search(&pattern, &selection),
            search_by_scan(&sgf, &pattern, &selection),
        ]
        .map(|it| (it.searched(), it.games(), it.hits(), it.ranked_in_dan(), it.continuations()));
        prop_assert_eq!(found, expected);
    }
}

/// What an area holds after so many moves, as a pattern.
fn position(game: &kifu::Game<'_>, moves: u32, area: Rectangle) -> Pattern {
    let diagram = Diagram::at_move(game, moves).unwrap();
    let (board, size) = (diagram.board(), diagram.board().size());
    let stone = |point| Some(format!("A{}[{point}]", board.get(point)?));
    let stones: String = size
        .points()
        .filter_map(stone)
        .map(|it| format!(";{it}"))
        .collect();
    let (width, height) = (size.width(), size.height());
    let sgf = format!("(;FF[4]SZ[{width}:{height}]VW[{area}]{stones})");
    sgf.parse().unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// The followed game starts as one of the others does.
    #[test]
    fn a_followed_game_leaves_where_a_search_for_each_position_says(
        sgf in games(),
        (shared, own) in (1..8_usize, "(;[BW]\\[[a-d]{2}\\]){0,4}"),
        (name, value) in select(&CRITERIA[..]),
        swaps in any::<bool>(),
    ) {
        let first = sgf.split(')').next().unwrap();
        let text = format!("{}{own})", Vec::from_iter(first.split(';').take(shared + 1)).join(";"));
        let game = kifu::games(text.as_bytes()).next().unwrap()?;
        let Ok(unused) = Follow::new(&game, swaps) else {
            prop_assert!(text.contains("SZ[60]") || text.contains("GM[2]"));
            return Ok(());
        };
        let (games, _) = load(LoadedGames::new(), &sgf);
        let follow_loaded = |selection| games.follow(&unused, selection, 0, || io::Result::Ok(()));
        let (selection, mut by_scan) = (Selection::new().with(name, value)?, unused.clone());
        by_scan.run(scan(&sgf).selection(selection.clone()), |_| io::Result::Ok(()))?;
        prop_assert_eq!(follow_loaded(&selection)?.to_json(), by_scan.to_json());

        let all = Selection::new();
        let (follow, same_size) = (follow_loaded(&all)?, Selection::new().size(unused.size()));
        for departure in follow.corners().chain([follow.board()]) {
            let pattern = |moves| position(&game, moves, departure.area()).swap_colors(swaps);
            let count = |moves| games.search(&pattern(moves), &same_size).games();
            let counts = Vec::from_iter((0..=text.matches(";B").count() + text.matches(";W").count()).map(|moves| count(moves as u32)));
            prop_assert_eq!(&departure.games_by_move(), &counts);
            let is_new = |moves: u32| pattern(moves).to_string() != pattern(moves - 1).to_string();
            let leaves = (1..counts.len() as u32).find(|&moves| counts[moves as usize] == 0 && is_new(moves));
            prop_assert_eq!(departure.number(), leaves);
            prop_assert_eq!(departure.games(), counts[departure.known_moves() as usize]);

            let left = pattern(departure.known_moves()).to_play(departure.played().map(|it| it.color()));
            let describe = |all: Vec<Continuation>, (column, row): (u8, u8)| {
                Vec::from_iter(all.iter().map(|next| {
                    let point = (next.point().column() + column, next.point().row() + row);
                    (next.player(), point, next.hits(), next.wins(), next.at_once(), next.years())
                }))
            };
            let start = departure.area().top_left();
            let expected = games.search(&left, &same_size).continuations();
            prop_assert_eq!(describe(departure.instead(), (0, 0)), describe(expected, (start.column(), start.row())));
        }
    }
}

#[test]
fn a_game_of_more_than_a_thousand_moves_is_not_followed() {
    let follow = |passes| {
        let sgf = format!("(;SZ[1]{})", ";B[]".repeat(passes));
        Follow::new(&kifu::games(sgf.as_bytes()).next().unwrap().unwrap(), true)
    };
    assert_eq!(follow(1000).unwrap().corners().count(), 0);
    assert!(follow(1001).unwrap_err().message().contains("1,000 moves"));
}

#[test]
fn a_game_with_far_more_changes_than_bytes_is_searched_by_its_text() {
    let sgf = format!("(;SZ[52]{};B[aa];W[ba])", ";AB[aa:ZZ];AE[aa:ZZ]".repeat(20));
    let (games, _) = load(LoadedGames::new(), &sgf);
    assert!(games.memory() < 2000, "{games:?}");
    let search = games.search(&"+--\n|X.".parse().unwrap(), &Selection::new());
    assert_eq!((search.games(), search.continuations().len()), (1, 1));
}

#[test]
fn loading_stops_at_the_limit_on_memory() {
    let (one, _) = load(LoadedGames::new(), "(;B[pd])");
    let (games, result) = load(
        LoadedGames::new().max_memory(2 * one.memory()),
        &"(;B[pd])".repeat(5),
    );
    assert_eq!(games.len(), 2);
    let message = result.unwrap_err().to_string();
    assert!(message.starts_with("memory: loading stopped after 2 games"));
    assert!(message.ends_with("bytes of memory"));
}

#[test]
fn a_search_can_be_cancelled() {
    let (games, _) = load(LoadedGames::new(), &"(;B[pd])".repeat(1000));
    let (pattern, mut calls) = ("X".parse().unwrap(), 0);
    let result = games.try_search(&pattern, &Selection::new(), 1, || {
        calls += 1;
        if calls < 3 { Ok(()) } else { Err("cancelled") }
    });
    assert_eq!((result.unwrap_err(), calls), ("cancelled", 3));
}
