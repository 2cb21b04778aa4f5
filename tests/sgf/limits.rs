//! Huge and hostile input. Recursion would overflow the stack here, and quadratic time would
//! never finish.

use std::io::Read;

use kifu::{Arena, GameReader, Options, Writer};

use crate::{RECOVER, repair_codes};

const MILLION: usize = 1_000_000;

fn read_build_write_and_drop(game: &str, nodes: usize) {
    let mut stream = GameReader::new(game.as_bytes());
    let arena = Arena::new();
    let tree = stream.next_game().unwrap().unwrap().tree(&arena).unwrap();
    assert_eq!(tree.main_line().count(), nodes);

    let mut writer = Writer::new(Vec::new());
    writer.write_tree(&tree).unwrap();
    let written = writer.into_inner();
    assert!(kifu::parse(&written, &arena).unwrap() == tree);
}

#[test]
fn a_game_nested_a_million_deep() {
    read_build_write_and_drop(&("(;B[aa]".repeat(MILLION) + &")".repeat(MILLION)), MILLION);
}

#[test]
fn a_line_of_a_million_nodes() {
    read_build_write_and_drop(&format!("({})", ";B[aa]".repeat(MILLION)), MILLION);
}

#[test]
fn a_comment_of_a_hundred_megabytes() {
    read_build_write_and_drop(&format!("(;C[{}])", "0123456789".repeat(10 * MILLION)), 1);
}

#[test]
fn a_node_with_very_many_properties() {
    let name = |number: usize| -> String {
        number
            .to_string()
            .bytes()
            .map(|digit| char::from(digit + 17))
            .collect()
    };
    let properties: String = (0..100_000)
        .map(|number| format!("{}[x]", name(number % 50_000)))
        .collect();
    let (game, arena) = (format!("(;{properties})"), Arena::new());
    let tree = RECOVER.parse(&game, &arena).unwrap();
    assert_eq!(
        (tree.root().properties().count(), tree.repairs().count()),
        (50_000, 101)
    );
}

fn count_games(options: Options, input: impl Read) -> usize {
    let mut stream = options.game_reader(input);
    std::iter::from_fn(|| {
        stream
            .next_game()
            .map(|game| game.is_ok_and(|game| game.events().count() > 0))
    })
    .filter(|&is_game| is_game)
    .count()
}

#[test]
fn every_one_of_a_long_run_of_damaged_games_comes_out() {
    for (game, count) in [
        (&b"(;GM[1];B[pd]\n"[..], 200_000),
        (b"(;PB[x](;B[pd]", 50_000),
        (b"(;GM[1]C[cut", 50_000),
        (b"(;CA[SJIS]C[\x8F\\])", 20_000),
        (b"(;C[caf\xE9];x[y])", 20_000),
        // One way to read each of these never finds its end.
        (b"(;C[\x8F\\])", 5_000),
        (b"(;C[caf\xE9])", 5_000),
    ] {
        assert_eq!(
            count_games(RECOVER, &game.repeat(count)[..]),
            count,
            "{}",
            game.escape_ascii()
        );
    }
    assert_eq!(
        count_games(Options::new(), &b"(;GM[1];B[pd]\n".repeat(50_000)[..]),
        50_000
    );
}

#[test]
fn long_runs_of_one_thing_take_linear_time() {
    let runs: [&[u8]; 15] = [
        b"(;B[aa](;PB[x])",
        b"(;PB[x])",
        b"\x1B$B",
        b"(",
        b")",
        b"\\",
        b"]",
        b"[",
        b";",
        b"(;",
        b"a",
        b"a]",
        b" ",
        b"\x8F\\",
        b"(;);",
    ];
    for run in runs {
        for start in [&b""[..], b"(;B[aa]", b"(;C[[", b"(;B[aa]?"] {
            let input = [start, &run.repeat(200_000 / run.len()), b"]\n(;GM[1])"].concat();
            for options in [Options::new(), RECOVER] {
                assert!(
                    count_games(options, &input[..]) > 0,
                    "{}",
                    input[..20].escape_ascii()
                );
            }
        }
    }
}

#[test]
fn repairs_are_capped() {
    let codes = repair_codes(format!("({})", ";b[aa]".repeat(5000)));
    assert_eq!(
        (codes.len(), codes[99], codes[100]),
        (101, "irregular-name", "too-many-repairs")
    );
}
