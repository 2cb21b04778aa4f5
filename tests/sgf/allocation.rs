//! What reading allocates.

use std::hint::black_box;
use std::io::{self, Read};

use kifu::{Arena, Event, Options};

use crate::RECOVER;

/// The number of allocations, and the most bytes that were held at once.
fn allocations(work: impl FnOnce()) -> (u64, u64) {
    let counts = allocation_counter::measure(work);
    (counts.count_total, counts.bytes_max)
}

const GAME: &str =
    "(;GM[1]CA[UTF-8]PB[棋士]AB[aa][bb];B[pd]C[two\nlines](;W[dp])(;W[dd](;B[pp])))\n";

#[test]
fn a_slice_and_its_plain_text_need_no_allocation() {
    let input = GAME.repeat(1000);
    for options in [Options::new(), RECOVER] {
        let (count, _) = allocations(|| {
            for event in options.events(input.as_bytes()) {
                match event.unwrap() {
                    Event::Property(name) => drop(black_box(name.name())),
                    Event::Value(value) => drop(black_box(value.text())),
                    _ => {}
                }
            }
            assert_eq!(
                options
                    .games(input.as_bytes())
                    .flat_map(|game| game.unwrap().repairs())
                    .count(),
                0
            );
        });
        assert_eq!(count, 0);
    }
    assert_eq!(
        allocations(|| drop(black_box(kifu::Value::literal("a\tb").text()))).0,
        1
    );
}

#[test]
fn a_stream_and_its_trees_allocate_nothing_per_game() {
    let count = |games: usize| {
        let input = GAME.repeat(games);
        allocations(|| {
            let (mut stream, mut arena) = (RECOVER.game_reader(input.as_bytes()), Arena::new());
            while let Some(game) = stream.next_game() {
                arena.reset();
                black_box(game.unwrap().tree(&arena).unwrap());
            }
        })
    };
    assert_eq!(count(2000), count(20_000));
}

#[test]
fn neither_junk_nor_a_missing_parenthesis_makes_a_stream_hold_more_than_a_clean_file() {
    for root in ["GM[1]", "SZ[19]", "PB[Ann]"] {
        let games = format!("(;{root};B[pd]C[{}])", "x".repeat(10_000)).repeat(1000);
        let peak = |junk: u64, first: &str| {
            let input = io::repeat(b'x').take(junk).chain(first.as_bytes());
            let (_, peak) = allocations(|| {
                let mut stream = RECOVER.game_reader(input.chain(games.as_bytes()));
                let count = std::iter::from_fn(|| stream.next_game().map(drop)).count();
                assert_eq!(count, 1001);
            });
            peak
        };
        let (clean, damaged) = (peak(0, "(;PW[Bo];B[pd])"), peak(9 << 20, "(;PW[Bo];B[pd]"));
        assert!(damaged < clean + 1000, "{damaged} against {clean}");
    }
}

#[test]
fn games_that_could_be_variations_of_an_unclosed_one_are_not_all_held() {
    let games = format!("(;PB[Ann];B[pd]C[{}])", "x".repeat(10_000)).repeat(1000);
    let (_, peak) = allocations(|| {
        let mut stream = RECOVER.game_reader(b"(;GM[1];B[aa]".chain(games.as_bytes()));
        let count = std::iter::from_fn(|| stream.next_game().map(drop)).count();
        assert_eq!(count, 1001);
    });
    assert!(peak < 2 << 20, "{peak}");
}
