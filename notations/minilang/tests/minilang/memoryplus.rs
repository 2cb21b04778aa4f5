//! The commands and rules of MemoryPlus.

use std::cell::Cell;
use std::time::Duration;

use kifu_minilang::memoryplus::{Face, Game, Outcome, parse};
use proptest::prelude::*;

fn game(seed: u64, millis: &Cell<u64>) -> Game<impl Fn() -> Duration> {
    Game::new(seed, || Duration::from_millis(millis.get()))
}

fn run(game: &mut Game<impl Fn() -> Duration>, command: &str) -> Outcome {
    game.run(parse(command).unwrap()).unwrap()
}

/// The name and face of each card that is not plainly face down, row by row.
fn showing(game: &Game<impl Fn() -> Duration>) -> Vec<(String, Face)> {
    let grid = game.grid().unwrap();
    let rows = grid.rows().zip(1..);
    rows.flat_map(|(row, digit)| {
        ('a'..)
            .zip(row)
            .map(move |(c, &face)| (format!("{c}{digit}"), face))
    })
    .filter(|&(_, face)| face != Face::Down)
    .collect()
}

/// The cells of each pair, while `view` shows them all.
fn pairs(game: &Game<impl Fn() -> Duration>) -> Vec<[String; 2]> {
    let cards = showing(game);
    let pair = |number| {
        let cards = cards.iter().filter(|(_, face)| *face == Face::Up(number));
        let cells: Vec<_> = cards.map(|(cell, _)| cell.clone()).collect();
        cells.try_into().unwrap()
    };
    (1..=cards.len() as u8 / 2).map(pair).collect()
}

#[test]
fn levels_set_the_size() {
    let clock = Cell::new(0);
    let game = &mut game(1, &clock);
    for (command, side) in [
        ("start", 4),
        ("start level intermediate", 6),
        ("start level beginner time 1", 4),
        ("start level intemediate time 1", 6),
        ("\u{feff} START\tLevel Expert\r\n", 8),
    ] {
        assert_eq!(run(game, command), Outcome::Started);
        assert_eq!(game.grid().unwrap().side(), side);
        assert_eq!(showing(game), []);
    }
}

#[test]
fn an_error_says_what_was_expected() {
    for (command, column, expected) in [
        ("", 1, "`start` or `choose`, found the end of the command"),
        ("begin", 1, "`start` or `choose`, found `begin`"),
        (
            "start 4",
            7,
            "`level`, `time`, `view` or the end of the command, found `4`",
        ),
        (
            "start level hard",
            13,
            "`beginner`, `intermediate` or `expert`, found `hard`",
        ),
        (
            "start view 1 time 1",
            14,
            "the end of the command, found `time`; `level`, `time`",
        ),
        (
            "start time 1 time 1",
            14,
            "`view` or the end of the command, found `time`;",
        ),
        (
            "start time 0",
            12,
            "a number from 1 to 4294967295, found `0`",
        ),
        (
            "start view 99999999999",
            12,
            "a number from 1 to 4294967295",
        ),
        ("start time -1", 12, "a positive number, found `-`"),
        ("choose i1-a1", 8, "a cell from A1 to H8, found `i1`"),
        ("choose a0-a1", 8, "a cell from A1 to H8, found `a0`"),
        ("choose a1-a9", 11, "a cell from A1 to H8, found `a9`"),
        ("choose a12-a1", 8, "a cell from A1 to H8, found `a12`"),
        (
            "choose a1",
            10,
            "`-` or `help`, found the end of the command",
        ),
        (
            "choose a1 help",
            15,
            "a positive number, found the end of the command",
        ),
        ("choose a1 help 0", 16, "a number from 1"),
        (
            "choose a1-b1 help 1",
            14,
            "the end of the command, found `help`",
        ),
    ] {
        let error = parse(command).unwrap_err();
        assert!(
            error.message().starts_with(&format!("expected {expected}")),
            "{error}"
        );
        assert_eq!(error.column(), column, "{error}");
    }
}

#[test]
fn the_letter_is_the_column_and_the_digit_the_row() {
    let clock = Cell::new(0);
    let game = &mut game(1, &clock);
    run(game, "start");
    run(game, "choose C1 help 1");
    let grid = game.grid().unwrap();
    assert_eq!(
        (grid.face(2, 0), grid.face(4, 0)),
        (Some(Face::Asked), None)
    );
}

#[test]
fn view_shows_every_card_for_its_time() {
    let clock = Cell::new(500);
    let game = &mut game(1, &clock);
    run(game, "start view 3");
    clock.set(3499);
    assert_eq!(showing(game).len(), 16);
    clock.set(3500);
    assert_eq!(showing(game), []);
}

#[test]
fn an_unmatched_pair_stays_up_for_its_time_or_until_the_next_choice() {
    for (start, time) in [("start view 9", 2000), ("start time 5 view 9", 5000)] {
        let clock = Cell::new(0);
        let game = &mut game(1, &clock);
        run(game, start);
        let [[a, _], [b, c], ..] = &pairs(game)[..] else {
            panic!("too few pairs");
        };
        assert_eq!(run(game, &format!("choose {a} - {c}")), Outcome::Missed);
        clock.set(1000);
        assert_eq!(run(game, &format!("choose {a}-{b}")), Outcome::Missed);
        clock.set(1000 + time - 1);
        let up = showing(game);
        assert!(up.contains(&(a.clone(), Face::Up(1))) && up.contains(&(b.clone(), Face::Up(2))));
        assert_eq!(up.len(), 2);
        clock.set(1000 + time);
        assert_eq!(showing(game), []);
    }
}

#[test]
fn a_refusal_gives_its_reason_and_changes_nothing() {
    let clock = Cell::new(0);
    let game = &mut game(1, &clock);
    for command in ["choose a1-a2", "choose a1 help 1"] {
        assert_eq!(
            game.run(parse(command).unwrap()).unwrap_err().code(),
            "not-started"
        );
        assert_eq!(game.grid(), None);
    }
    run(game, "start view 1");
    let [[a, b], [c, _], [d, _], ..] = &pairs(game)[..] else {
        panic!("too few pairs");
    };
    run(game, &format!("choose {a}-{b}"));
    run(game, &format!("choose {c}-{d}"));
    let before = (game.grid(), game.tally(), game.history());
    for (choice, code) in [
        (format!("e1-{c}"), "off-grid"),
        (format!("{c}-a5"), "off-grid"),
        ("h8 help 1".to_owned(), "off-grid"),
        (format!("{a}-{c}"), "already-matched"),
        (format!("{c}-{b}"), "already-matched"),
        (format!("{a} help 1"), "already-matched"),
        (format!("{c}-{}", c.to_uppercase()), "same-cell"),
        (format!("{c} help 13"), "too-much-help"),
    ] {
        let error = game
            .run(parse(&format!("choose {choice}")).unwrap())
            .unwrap_err();
        assert_eq!(error.code(), code);
        assert_eq!((game.grid(), game.tally(), game.history()), before);
    }
    assert_eq!(run(game, &format!("choose {c} help 12")), Outcome::Helped);
}

#[test]
fn the_score_counts_attempts_help_and_time_until_the_win() {
    let clock = Cell::new(7000);
    let game = &mut game(1, &clock);
    run(game, "start view 1");
    let pairs = pairs(game);
    run(game, &format!("choose {}-{}", pairs[0][0], pairs[1][0]));
    run(game, "choose a1 help 2");
    assert_eq!(game.tally().unwrap().score(), 0);
    clock.set(37_000);
    let outcomes: Vec<_> = pairs
        .iter()
        .map(|[a, b]| run(game, &format!("choose {a}-{b}")))
        .collect();
    assert_eq!(
        (&outcomes[..7], outcomes[7]),
        (&[Outcome::Matched; 7][..], Outcome::Won)
    );
    clock.set(99_000);
    let tally = game.tally().unwrap();
    assert_eq!(
        (tally.attempts(), tally.helps(), tally.elapsed().as_secs()),
        (9, 1, 30)
    );
    assert_eq!(tally.score(), 800 - 10 - 25 - 30);
}

#[test]
fn the_history_is_a_tree_of_the_present_game() {
    let clock = Cell::new(0);
    let game = &mut game(1, &clock);
    for command in [
        "start",
        "start level intemediate view 3",
        "choose a3 help 4",
    ] {
        run(game, command);
    }
    let tree = "game\n├─ start\n│  ├─ level intermediate\n│  └─ view 3\n\
                └─ choose\n   ├─ cell A3\n   └─ help 4\n";
    assert_eq!(game.history(), tree);
}

#[test]
fn the_seed_alone_fixes_the_deals() {
    let clock = Cell::new(0);
    let second_deal = |seed, between| {
        let game = &mut game(seed, &clock);
        for command in ["start", between, "start view 1"] {
            run(game, command);
        }
        pairs(game)
    };
    assert_eq!(
        second_deal(1, "choose a1-a2"),
        second_deal(1, "choose a1 help 3")
    );
    assert_ne!(
        second_deal(1, "choose a1-a2"),
        second_deal(2, "choose a1-a2")
    );
}

proptest! {
    #![proptest_config(crate::repeatable(48))]

    #[test]
    fn help_highlights_the_match_and_so_many_others_face_down(
        seed: u64,
        level in "beginner|intermediate|expert",
        others in 1..=12_usize,
    ) {
        let clock = Cell::new(0);
        let game = &mut game(seed, &clock);
        run(game, &format!("start level {level} view 1"));
        let [[a, b], [asked, its_match], ..] = &pairs(game)[..] else {
            panic!("too few pairs");
        };
        run(game, &format!("choose {a}-{b}"));
        run(game, &format!("choose {asked} help {others}"));
        let cards = showing(game);
        let highlighted = cards.iter().filter(|(_, face)| *face == Face::Highlighted);
        prop_assert_eq!(highlighted.count(), others + 1);
        prop_assert!(cards.contains(&(its_match.clone(), Face::Highlighted)));
        prop_assert!(cards.contains(&(asked.clone(), Face::Asked)));
        prop_assert_eq!(cards.len(), others + 4);
    }
}
