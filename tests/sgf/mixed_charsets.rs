//! Where games end when a `]` or a `\` may be half of a character, and neighbours differ in charset.

use encoding_rs::{BIG5, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};

use crate::RECOVER;

/// Words that hold such a byte, or whose last byte would take in the `]` in another charset.
const WORDS: [(&Encoding, &[&str]); 6] = [
    (
        SHIFT_JIS,
        &["江戸 A", "第十期", "好評", "可能", "(好評)です"],
    ),
    (BIG5, &["包", "成功", "圍棋", "觀", "(也)是"]),
    (GBK, &["王誠", "柯洁", "診", "第一题", "朷"]),
    (WINDOWS_1252, &["José", "à", "très bien joué", "é [5k\\]"]),
    (WINDOWS_1251, &["Иван", "Задача"]),
    (UTF_8, &["好評", "Ann"]),
];

/// `form` in each charset, with each choice of words for its `1` and `2`, and the charset for `@`.
fn filled(form: &str) -> Vec<Vec<u8>> {
    let mut games = Vec::new();
    for (encoding, words) in WORDS {
        for (one, two) in words.iter().flat_map(|a| words.iter().map(move |b| (a, b))) {
            let game = form.replace('1', one).replace('2', two);
            let game = game.replace('@', encoding.name());
            games.push(encoding.encode(&game).0.into_owned());
        }
    }
    games
}

fn assert_found(input: &[u8], game: &[u8]) {
    let mut games = RECOVER.games(input).flatten();
    assert!(
        games.any(|found| found.bytes() == game),
        "{}",
        input.escape_ascii()
    );
}

#[test]
fn valid_games_stay_whole() {
    for form in [
        "(;SZ[9](;GN[1]AB[aa];W[ff])(;GN[2]AB[aa];W[ff]C[1]))",
        "(;SZ[9]C[1](;GN[2]AB[aa];W[ff])\n(;GN[1]))",
        "(;SZ[9]CA[@]C[1](;GN[2];B[cc])(;GN[1])\n)",
        "(;PB[1]PW[2];B[cc])",
        "(;PB[1];B[aa](;W[bb]RE[2];B[cc])(;W[dd]))",
        "(;PB[1]C[see (;PB[2 \\]SZ[9\\])];B[aa])",
    ] {
        for game in filled(form) {
            assert_found(&game, &game);
            assert_found(&[&game[..], b"\n(;SZ[9];B[aa])"].concat(), &game);
        }
    }
}

#[test]
fn a_move_after_game_information_is_seen_in_any_charset() {
    for result in [&b"jou\xe9"[..], b"\x89\xc2\x94\\", b"\x8d]\x8c\xcb"] {
        let game = [b"(;PB[Ann];B[aa](;RE[", result, b"]W[bb];B[cc])(;W[dd]))"].concat();
        assert_found(&game, &game);
    }
}

#[test]
fn a_game_survives_a_damaged_one_in_any_other_charset() {
    let games = filled("(;PB[1];B[aa]C[2];W[bb])");
    let damaged = ["(;PB[1];B[aa]", "(;PB[1];B[aa]C[1", "(;PB[1]C[1];B[a"].map(filled);
    let mut damaged = damaged.concat();
    damaged.dedup();
    for before in damaged {
        for game in &games {
            assert_found(&[&before[..], b"\n", game].concat(), game);
        }
    }
}

#[test]
fn a_root_is_not_run_together_with_its_moves() {
    // As Shift_JIS, `é]` is a character, and the second game's root would have a move.
    let game = b"(;PB[1]N[Jos\xe9]\n;W[]B[])";
    assert_found(&[b"(;PB[1]CA[SJIS]N[\x8dD\x95]]", &game[..]].concat(), game);
    let game = b"(;PB[1]N[Jos\xe9])";
    let input = [
        b"(;PB[1]CA[SJIS]N[\x89\xc2\x94\\]",
        &game[..],
        b"(\0\0]B[])",
    ];
    assert_found(&input.concat(), game);
}
