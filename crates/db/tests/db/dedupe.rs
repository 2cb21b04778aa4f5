//! Scans that leave out exact and near copies.

use std::convert::Infallible;
use std::io::ErrorKind;

use kifu_db::dedupe::{Dedupe, Likeness};
use kifu_db::{Item, Scan, Selection};
use kifu_go::{Point, Size, Symmetry};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::folder;

pub(crate) type Moves = Vec<(char, Point)>;

fn random(seed: u64, index: usize) -> usize {
    xxh3_64_with_seed(&(index as u64).to_le_bytes(), seed) as u32 as usize
}

pub(crate) fn moves(seed: u64, length: usize) -> Moves {
    let points: Vec<_> = Size::STANDARD.points().collect();
    let played = |index| (['B', 'W'][index % 2], points[random(seed, index) % 361]);
    (0..length).map(played).collect()
}

pub(crate) fn sgf(root: &str, moves: &[(char, Point)]) -> String {
    let nodes = moves.iter().map(|(color, at)| format!(";{color}[{at}]"));
    format!("(;{root}{})\n", nodes.collect::<String>())
}

/// Moves the stones at these places one line to the right.
pub(crate) fn miscopied(moves: &[(char, Point)], places: impl IntoIterator<Item = usize>) -> Moves {
    let mut moves = moves.to_vec();
    for place in places {
        let point = &mut moves[place].1;
        *point = Point::new((point.column() + 1) % 19, point.row()).unwrap();
    }
    moves
}

fn turned(moves: &[(char, Point)], symmetry: Symmetry) -> Moves {
    let turn = |&(color, point)| (color, symmetry.apply(point, Size::STANDARD));
    moves.iter().map(turn).collect()
}

fn numbers(scan: Scan) -> Vec<u64> {
    let mut numbers = Vec::new();
    let visit = |item: Item<'_, ()>| {
        if let Item::Game { number, .. } = item {
            numbers.push(number);
        }
        Ok::<_, Infallible>(())
    };
    let Ok(()) = scan.run(|_, _| Ok(()), visit);
    numbers
}

fn selected(games: &[String], criteria: &[(&str, &str)], likeness: Likeness) -> Vec<u64> {
    let with = |selection: Selection, &(name, value)| selection.with(name, value).unwrap();
    let folder = folder([("a.sgf", games.concat())]);
    let scan = Scan::new([&folder]).selection(criteria.iter().fold(Selection::new(), with));
    numbers(scan.dedupe(likeness).unwrap())
}

fn kept(games: &[String]) -> Vec<u64> {
    selected(games, &[], Likeness::Near)
}

#[test]
fn the_limits_of_the_rule() {
    let game = moves(1, 300);
    for (length, differences) in [(50, 0), (59, 0), (60, 1), (149, 9), (150, 10), (290, 10)] {
        let copy = |differences| miscopied(&game[..length], (0..differences).map(|n| 12 * n));
        let pair = |copy: Moves| kept(&[sgf("", &copy), sgf("", &game)]);
        assert_eq!(pair(copy(differences)), [2], "{length}");
        assert_eq!(pair(copy(differences + 1)), [1, 2], "{length}");
    }
    assert_eq!(kept(&[sgf("", &game[..49]), sgf("", &game)]), [1, 2]);
}

#[test]
fn every_copy_within_the_rule_is_found() {
    let mut games = Vec::new();
    for seed in 0..400 {
        let random = |index| random(seed + 1000, index);
        let game = moves(seed, 320);
        let mut copy = game[..60 + random(0) % 240].to_vec();
        for edit in 1..=((copy.len() - 50) / 11).min(10) {
            let place = random(2 * edit) % copy.len();
            match random(2 * edit + 1) % 3 {
                0 => copy = miscopied(&copy, [place]),
                1 => copy.insert(place, game[319 - edit]),
                _ => drop(copy.remove(place)),
            }
        }
        let copy = turned(&copy, Symmetry::ALL[random(1) % 8]);
        games.extend([sgf("", &copy), sgf("", &game)]);
    }
    assert!(kept(&games).into_iter().eq((2..=800).step_by(2)));
}

#[test]
fn the_longest_is_kept_or_else_the_first() {
    let game = moves(2, 100);
    let passing = |moves| sgf("", moves).replace(')', ";B[];W[tt])");
    let other = miscopied(&game, [70]);
    assert_eq!(kept(&[sgf("", &game), sgf("", &other)]), [1]);
    assert_eq!(kept(&[sgf("", &game), passing(&other)]), [2]);
    assert_eq!(kept(&[passing(&game[..99]), sgf("", &game)]), [2]);
    let exact = selected(&[sgf("", &game), passing(&game)], &[], Likeness::Exact);
    assert_eq!(exact, [1, 2]);
}

#[test]
fn a_game_is_dropped_only_for_a_kept_one() {
    let game = moves(3, 100);
    let [second, third] = [4, 8].map(|count| sgf("", &miscopied(&game, 60..60 + count)));
    assert_eq!(kept(&[sgf("", &game), second, third]), [1, 3]);
}

#[test]
fn boards_setups_and_short_records_must_be_the_same() {
    let game = moves(4, 100);
    let mirrored = turned(&game[..90], Symmetry::MIRROR);
    let first = sgf("AB[aa]AW[ab]", &game);
    for (other, expected) in [
        (sgf("AB[sa];AW[sb]", &mirrored), &[1][..]),
        (sgf("AB[aa]AW[ab]", &mirrored), &[1, 2]),
        (sgf("AB[ab]AW[aa]", &game), &[1, 2]),
        (sgf("AB[aa]AW[ab]SZ[21]", &game), &[1, 2]),
        (first.replace(')', ";AB[jj])"), &[1, 2]),
    ] {
        assert_eq!(kept(&[first.clone(), other.clone()]), expected, "{other}");
    }
    let problems = ["(;AB[aa];W[bb])", "(;AB[aa];W[bc])", "(;AB[ss];W[rr])"];
    assert_eq!(kept(&problems.map(String::from)), [1, 2]);
}

#[test]
fn copies_are_found_among_many_games_with_one_opening() {
    let game = |seed| [moves(0, 100), moves(seed, 60)].concat();
    let mut games: Vec<_> = (1..=500).map(|seed| sgf("", &game(seed))).collect();
    games.extend((1..=500).map(|seed| sgf("", &miscopied(&game(seed)[..150], [30]))));
    assert!(kept(&games).into_iter().eq(1..=500));
}

#[test]
fn no_game_is_on_both_sides_of_a_split() {
    let games: Vec<_> = (0..120)
        .map(|n| sgf(&format!("KM[{}]", n % 7), &moves(n % 40, 60 + n as usize)))
        .collect();
    for criteria in [
        &[("sample", "0.5")][..],
        &[("shard", "1/3")],
        &[("komi", "..2"), ("sample", "0.5")],
    ] {
        let inverse = [criteria, &[("invert", "true")]].concat();
        let sides = [criteria, &inverse].map(|side| selected(&games, side, Likeness::Near));
        assert!(sides.iter().all(|side| !side.is_empty()));
        let mut seeds: Vec<_> = sides.concat().iter().map(|n| (n - 1) % 40).collect();
        seeds.sort_unstable();
        assert!(seeds.into_iter().eq(0..40), "{criteria:?}");
    }
}

#[test]
fn a_copy_that_is_not_selected_hides_none_that_is() {
    let game = moves(5, 100);
    let games = [sgf("", &game), sgf("PB[Ann]", &game[..80])];
    assert_eq!(selected(&games, &[("player", "ann")], Likeness::Near), [2]);
}

#[test]
fn a_scan_gives_the_best_record_of_each_game() {
    let roots = ["", "PB[Ann]", "C[a]", "C[b]PB[Bo]", "C[c]PB[Cy]"];
    let games = roots.map(|root| sgf(root, &moves(6, 60)));
    for likeness in [Likeness::Exact, Likeness::Near] {
        assert_eq!(selected(&games[..2], &[], likeness), [2]);
        assert_eq!(selected(&games[..3], &[], likeness), [3]);
        assert_eq!(selected(&games, &[], likeness), [4]);
    }
    let folder = folder([("a.sgf", games.concat())]);
    let first = Dedupe::new(Likeness::Exact).moves_only(true);
    assert_eq!(numbers(Scan::new([&folder]).dedupe(first).unwrap()), [1]);
}

#[test]
fn an_interruption_ends_the_search() {
    let folder = folder([("a.sgf", "(;)")]);
    let dedupe = || Dedupe::new(Likeness::Near).interrupt(|| Err(ErrorKind::TimedOut.into()));
    let left_out = Scan::new([&folder]).dedupe(dedupe()).unwrap_err();
    let run = dedupe().run(Scan::new([&folder]), Vec::new(), |_| {});
    assert!(left_out.kind() == ErrorKind::TimedOut && run.is_err());
}

#[test]
fn a_file_that_is_named_twice_is_read_once_in_each_run() {
    let games: String = (0..2000).map(|n| format!("(;GN[{n}])")).collect();
    let folder = folder([("a.sgf", games)]);
    let scan = Scan::new([&folder, &folder]).jobs(4);
    let scan = scan.dedupe(Likeness::Exact).unwrap();
    for scan in [scan.clone(), scan] {
        assert!(numbers(scan).into_iter().eq(1..=2000));
    }
}

#[test]
fn what_cannot_be_read_twice_is_refused() {
    for scan in [Scan::new(["-"]), Scan::from_reader("-", &b"(;)"[..])] {
        let error = scan.dedupe(Likeness::Near).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidInput);
    }
}
