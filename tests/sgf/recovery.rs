//! Damage beyond the single faults of `cases`: its variants, and several faults at once.

use crate::{RECOVER, recovered, repair_codes};

const GAME: &str = "(;GM[1]GN[whole];B[pd](;W[dp]C[a :)])(;W[dd]))";

/// Damaged games, and what each is read as.
const DAMAGED: &[(&str, &str)] = &[
    ("(;GM[1];B[pd]", "(;GM[1];B[pd])"),
    ("(;GM[1](;B[pd](;W[dp]", "(;GM[1];B[pd];W[dp])"),
    ("(;GM[1];B[pd]C[cut sho", "(;GM[1];B[pd]C[cut sho])"),
    ("(;GM[1];B[pd];W[dp", "(;GM[1];B[pd];W[dp])"),
    ("(;GM[1]RE[B+1", "(;GM[1])"),
    (
        "(;GM[1];B[pd]MY_W[x]x-B[y]_W[z];W[dp])",
        "(;GM[1];B[pd]MY_W[x]x-B[y];W[dp])",
    ),
    (
        "(;GM[1]C[see [a] [b] here];B[pd])",
        "(;GM[1]C[see [a\\] [b\\] here];B[pd])",
    ),
    (
        "(;GM[1]GN[[a][b][c]];B[pd])",
        "(;GM[1]GN[[a\\][b\\][c\\]];B[pd])",
    ),
    (
        "(;GM[1]C[x [5k]: [a] [b]!];B[pd])",
        "(;GM[1]C[x [5k\\]: [a\\] [b\\]!];B[pd])",
    ),
    ("(;GM[1]C[a [b][c];B[pd]", "(;GM[1]C[a [b][c];B[pd])"),
    ("(;GM[1];B[pd]C[cut \\", "(;GM[1];B[pd]C[cut ])"),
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
    ("(;GM[1];B[pd]))", "(;GM[1];B[pd])"),
    ("(;GM[1];B[pd\\])", "(;GM[1];)"),
    ("(;GM[1];B[pd]\0\0\0\0dp];B[pp])", "(;GM[1];B[pd];B[pp])"),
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
        for (second, _) in DAMAGED {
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

/// The bytes of each game that recovery finds, with a `|` between them.
fn cuts(input: &str) -> String {
    let games = RECOVER.games(input.as_bytes());
    let games = games.map(|game| String::from_utf8_lossy(game.unwrap().bytes()));
    games.collect::<Vec<_>>().join("|")
}

#[test]
fn an_inner_parenthesis_starts_a_game_only_if_its_first_node_can_be_nothing_else() {
    for expected in [
        // A root property.
        "(;GM[1];B[aa]\n|(;GM[1];B[bb])|(;GM[1];B[cc])",
        "(;B[aa](;W[bb]|(;AB[cc]C[x]SZ[9]B[dd])",
        // Game information and no move, under game information, nothing, or damage.
        "(;PB[a];B[aa]|(;C[x]PB[b];B[bb])",
        "(;|(;PB[b];B[bb])",
        "(;B[aa] oops |(;PB[b];B[bb])",
        // The same, in a game that never closes.
        "(;GM[1];B[aa]|(;PB[b];B[bb])|(;PB[c];B[cc])|(;GM[1])",
        // A value that took in the start of the next game.
        "(;GM[1];B[a|(;AB[aa][bb]SZ[9])",
        "(;GM[1]C[cut|(;GN[a [b];B[aa])",
        "(;GM[1]C[cut|(TE[cup]PB[a];B[aa])",
        // Below GM, FF or SZ it takes one of those, or both players, unless the game never closes.
        "(;SZ[9]GN[a];B[aa]|(;PB[b]PW[c];B[bb])",
        "(;GM[1];B[aa]|(;CA[UTF-8];B[bb])|(;B[cc])|(;AP[x];B[dd])",
        // Variations.
        "(;FF[3]PB[a];B[aa](;W[bb])(;GN[Variation 1];W[cc])(;AP[x]ST[2]CA[UTF-8]W[dd]))",
        "(;SZ[9]GN[Book]C[a [5k] b](;GN[one]PB[a]AB[aa])(;GN[two]AB[bb]))",
        "(;GM[1](;GN[one]AB[aa])(;GN[two]AB[bb]))",
        "(;GaMe[1](;GN[one]AB[aa])(;GN[two]AB[bb]))",
        "(;PB[a];B[aa](;RE[W+R]W[bb])(;W[cc];GM[1]PB[a]))",
        "(;GM[1]C[try (;AB[aa]N[x];B[aa])",
    ] {
        for end in ["", ")"] {
            // An extra `)` must not join what the rule parts, unless the whole is then valid.
            if end.is_empty() || !expected.starts_with("(;GM[1];B[aa]|") {
                assert_eq!(cuts(&(expected.replace('|', "") + end)), expected);
            }
        }
    }
}

#[test]
fn a_long_book_of_problems_stays_whole() {
    let problems = "(;GN[one]AB[aa](;B[bb])(;B[cc]))".repeat(20_000);
    for start in ["(;GM[1]", "(;GM[1](;B[aa])"] {
        let book = format!("{start}{problems})");
        assert_eq!(RECOVER.games(book.as_bytes()).count(), 1);
    }
}

#[test]
fn large_named_variations_of_a_game_stay_whole() {
    let comment = "x".repeat(100_000);
    let inner = "(;GN[inner];B[cc])".repeat(20);
    let variation = format!("(;GN[outer]C[{comment}];W[bb]{inner})");
    let game = format!("(;GM[1]PB[a];B[aa]{})", variation.repeat(20));
    assert_eq!(RECOVER.games(game.as_bytes()).count(), 1);
}

#[test]
fn the_games_after_an_unclosed_one_are_not_all_held() {
    let mut reader = RECOVER.push_reader();
    reader.feed(b"(;GM[1]PB[a];B[aa]");
    reader.feed("(;GN[problem]AB[aa])".repeat(50_000).as_bytes());
    let first = reader.next_game().unwrap().unwrap();
    assert_eq!(first.bytes(), b"(;GM[1]PB[a];B[aa]");
}

#[test]
fn a_cut_is_doubtful_if_the_games_may_be_one_tree() {
    for (input, doubts) in [
        ("(;GM[1];B[aa](;GM[1];W[bb]))", 1),
        ("(;GM[1];B[aa](;GM[1];W[bb])(;W[cc])", 1),
        ("(;GM[1];B[aa](;W[bb](;GM[1];B[cc]))(;W[cc]))", 3),
        ("(;GM[1](;PB[a]PW[b];B[aa])(;PB[c]PW[d];B[bb])", 1),
        ("(;GM[1];B[aa](;GM[1];W[bb])(;GM[1];W[cc])", 0),
        ("(;GM[1];B[aa]))(;GM[1];W[bb](;GM[1];W[cc])", 0),
        ("(;GM[1];B[aa](;GM[1];W[bb]) see you :)", 0),
    ] {
        let codes = repair_codes(input);
        let found = codes.iter().filter(|code| **code == "doubtful-cut");
        assert_eq!(found.count(), doubts, "{input}");
        let first = RECOVER.games(input.as_bytes()).next().unwrap().unwrap();
        assert!(first.repairs().all(|it| !it.message().contains("without")));
    }
}

#[test]
fn a_loss_is_found_behind_any_number_of_repairs() {
    let moves = ";Black[aa]".repeat(200);
    for (end, expected) in [
        (")", &[][..]),
        (";W[d", &[]),
        ("C[cut sho", &[]),
        ("];B[bb];W;B[cc])", &[]),
        ("RE[B+1", &["unclosed-value"]),
        (" oops ;W[bb])", &["missing-value"]),
        (" <a> ;W[bb] <b> ;B[cc])", &["unexpected-text"]),
    ] {
        let input = format!("(;GM[1]{moves}{end}");
        let game = RECOVER.games(input.as_bytes()).next().unwrap().unwrap();
        let codes: Vec<_> = game.losses().map(|loss| loss.code()).collect();
        assert_eq!(codes, expected, "{end}");
    }
}

#[test]
fn strict_reading_goes_by_the_grammar_alone() {
    let count = |input: &str| kifu::games(input.as_bytes()).count();
    assert_eq!(count("(;GM[1](;GM[1];B[aa])(;GM[1];B[bb]))"), 1);
    assert_eq!(count("(;GM[1](;GM[1];B[aa])(;GM[1];B[bb])"), 3);
}

#[test]
fn a_second_byte_before_a_variation_does_not_end_a_long_game() {
    // Byte by byte, the comment 可能 takes in a `(`, and the game seems to end after `W[cc]`.
    let moves = ";B[aa]".repeat(5000);
    let game = [
        b"(;GM[1]C[\x89\xc2\x94\\](;W[cc])(;W[dd]",
        moves.as_bytes(),
        b"))",
    ]
    .concat();
    let games: Vec<_> = RECOVER
        .games(&game)
        .map(|game| game.unwrap().bytes())
        .collect();
    assert!(games == [&game[..]]);
}

#[test]
fn text_after_a_game_does_not_pull_an_open_bracket_out_of_it() {
    let whole = "(;GM[1](;B[aa])(;B[bb]C[a [b]))";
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

#[test]
fn skipped_text_says_whether_it_is_a_loss() {
    let wide: Vec<u8> = "(;GM[1];B[pd])"
        .bytes()
        .flat_map(|byte| [byte, 0])
        .collect();
    for (text, expected) in [
        (&b"Round 2 (final)"[..], true),
        (b") ;\x1a", false),
        (&[0; 5000], false),
        (&wide, true),
        (b"\x1f\x8b\x08", true),
        (&b"PMABBQEEQ\n".repeat(200), true),
    ] {
        let input = [GAME.as_bytes(), text, GAME.as_bytes()].concat();
        let mut repairs = RECOVER
            .games(&input)
            .flat_map(|game| game.unwrap().repairs());
        assert_eq!(repairs.next().unwrap().is_lossy(), expected);
    }
}
