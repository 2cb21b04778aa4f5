//! Damage beyond the single faults of `cases`: its variants, and several faults at once.

use crate::{RECOVER, recovered, repair_codes};

const GAME: &str = "(;GM[1]GN[whole];B[pd](;W[dp]C[a :)])(;W[dd]))";

/// Damaged games, and what each is read as.
const DAMAGED: &[(&str, &str)] = &[
    ("(;GM[1];B[pd]", "(;GM[1];B[pd])"),
    ("(;GM[1](;B[pd](;W[dp]", "(;GM[1];B[pd];W[dp])"),
    ("(;GM[1];B[pd]C[cut sho", "(;GM[1];B[pd])"),
    ("(;GM[1];B[pd]C[cut \\", "(;GM[1];B[pd])"),
    ("(;GM[1]AB[aa][b", "(;GM[1]AB[aa])"),
    ("(;GM[1]C[whole];W", "(;GM[1]C[whole];)"),
    ("(;GM[1]C[whole]P", "(;GM[1]C[whole])"),
    ("(;GM[1];B[pd](", "(;GM[1];B[pd])"),
    (
        "(;GM[1]C[a [5k]: hi\nb [3d] ok\nc [1k] :)\n];B[pd])",
        "(;GM[1]C[a [5k\\]: hi\nb [3d\\] ok\nc [1k\\] :)\n];B[pd])",
    ),
    (
        "(;GM[1]C[[5k] bob [3d]: hi];B[pd])",
        "(;GM[1]C[[5k\\] bob [3d\\]: hi];B[pd])",
    ),
    (
        "(;GM[1]C[(see [1]) and so on];B[pd])",
        "(;GM[1]C[(see [1\\]) and so on];B[pd])",
    ),
    ("(;GM[1]C[a ] b];B[pd])", "(;GM[1]C[a \\] b];B[pd])"),
    ("(;GM[1]C[hi]junk;B[pd])", "(;GM[1]C[hi];B[pd])"),
    (
        "(;GM[1]C[hi]\\r\\n;B[pd]C[ho]\\r\\n)",
        "(;GM[1]C[hi];B[pd]C[ho])",
    ),
    ("(;GM[1];B[pd]] (so) :) ;W[dp])", "(;GM[1];B[pd];W[dp])"),
    ("(;GM[1];[aa];B[pd]棋[bb])", "(;GM[1];;B[pd])"),
    ("(;GM[1]((;B[pd])(;B[dd])))", "(;GM[1](;B[pd])(;B[dd]))"),
    (
        "(;GM[1](;B[aa]);B[bb](;W[cc]);W[dd])",
        "(;GM[1](;B[aa])(;B[bb](;W[cc])(;W[dd])))",
    ),
    (
        "(GaMe[1]PlayerBlack[x [5k]];Black[pd]C;White[dp]",
        "(;GM[1]PB[x [5k\\]];B[pd];W[dp])",
    ),
    ("((;GM[1];B[pd]))", "(;GM[1];B[pd])"),
    (";GM[1];B[pd])", "(;GM[1];B[pd])"),
];

#[test]
fn each_is_repaired_and_reported_wherever_it_stands() {
    for (damaged, clean) in DAMAGED {
        for gap in ["", "\n", "\r\n\r\n"] {
            for (before, after) in [("", ""), (GAME, ""), ("", GAME), (GAME, GAME)] {
                let input = [before, damaged, after].join(gap);
                assert_eq!(
                    recovered(&input),
                    [before, clean, after].concat(),
                    "{input}"
                );
                assert!(!repair_codes(&input).is_empty(), "{input}");
            }
        }
    }
}

#[test]
fn whole_games_survive_between_any_two_damaged_ones() {
    for (first, _) in DAMAGED {
        // An extra `)` can close an earlier game, which is the limit that the manual states.
        for (second, _) in DAMAGED.iter().filter(|(game, _)| !game.starts_with("((")) {
            for gap in ["\n", "\n== round 2 (final) ;) ==\n"] {
                let input = [first, "\n", GAME, gap, second, "\n", GAME].concat();
                let games = RECOVER.games(input.as_bytes()).flatten();
                assert_eq!(
                    games.filter(|game| game.bytes() == GAME.as_bytes()).count(),
                    2,
                    "{input}"
                );
            }
        }
    }
}

#[test]
fn prose_after_an_unclosed_game_adds_no_nodes() {
    let input = "(;GM[1];B[pd]\n\n-- \nsee you (soon) ;) I hope\n";
    assert_eq!(
        recovered(format!("{input}{GAME}")),
        format!("(;GM[1];B[pd]){GAME}")
    );
}

#[test]
fn a_game_after_an_unclosed_one_keeps_its_root_like_variations() {
    let nested = "(;GM[1](;GM[1]PB[x])(;PB[y]))";
    assert_eq!(
        recovered(format!("(;GM[1];B[pd]{nested}{GAME}")),
        format!("(;GM[1];B[pd]){nested}{GAME}")
    );
}

#[test]
fn text_after_a_game_does_not_pull_an_open_bracket_out_of_it() {
    let whole = "(;GM[1](;B[aa])(;PB[x]C[a [b]))";
    assert_eq!(
        recovered(format!("(;GM[1];B[pd]{whole} Round 2: (;GM[1];B[dd])")),
        format!("(;GM[1];B[pd]){whole}(;GM[1];B[dd])")
    );
}

#[test]
fn a_second_byte_in_a_later_game_does_not_close_an_unclosed_one() {
    // Shift_JIS 可能 ends in a backslash, and 評 in a bracket.
    let sjis = b"(;GM[1]CA[Shift_JIS]C[\x89\xc2\x94\\](;W[cc]C[\x95]])(;W[dd]))";
    let utf8 = "(;GM[1]PB[王の]C[黑先白死，白先活。](;B[aa])(;B[bb]))".as_bytes();
    for copies in [0, 1, 40] {
        let mut games = vec![&b"(;GM[1];B[aa]"[..]];
        games.extend(std::iter::repeat_n(utf8, copies).chain([&sjis[..]]));
        let collection = games.concat();
        for options in [RECOVER, kifu::Options::new()] {
            let found = options.games(&collection).map(|game| game.unwrap().bytes());
            assert_eq!(found.collect::<Vec<_>>(), games);
        }
    }
}

#[test]
fn repairs_have_their_place_and_their_game() {
    let input = b"(;B[aa])\nnotes\n(;B[bb]\n;w[cc]";
    let repairs = RECOVER
        .games(input)
        .flat_map(|game| game.unwrap().repairs());
    let places: Vec<_> = repairs
        .map(|r| (r.code(), r.game(), r.span(), r.line(), r.column()))
        .collect();
    let expected = [
        ("text-outside-game", 2, 9..14, 2, 1),
        ("irregular-name", 2, 24..25, 4, 2),
        ("unclosed-game", 2, 29..29, 4, 7),
    ];
    assert_eq!(places, expected);
}

#[test]
fn a_reader_over_a_collection_offers_the_repairs() {
    let mut reader = RECOVER.events(b"(;b[aa]) bye");
    assert_eq!(reader.by_ref().count(), 5);
    assert_eq!(
        reader.game().unwrap().repairs().next().unwrap().code(),
        "irregular-name"
    );
    assert_eq!(reader.trailing_repair().unwrap().span(), 9..12);
}
