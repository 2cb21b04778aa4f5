use kifu_chess::Options;

use crate::first_game;
use crate::read::outline_of;

/// Each game's events when recovering, and then the code and column of each repair.
fn recovered(pgn: impl AsRef<[u8]>) -> String {
    let games = Options::new().recover(true).games(pgn.as_ref());
    let games = games.map(Result::unwrap).map(|game| {
        let repairs = game.repairs();
        let repairs = repairs.map(|it| format!(" {}:{}", it.code(), it.column().unwrap()));
        outline_of(game.events()) + &repairs.collect::<String>()
    });
    games.collect::<Vec<_>>().join(" ")
}

#[test]
#[rustfmt::skip]
fn slips_in_movetext() {
    for (pgn, expected) in [
        ("1. e4, e5,2. Nf3，Nc6 *", "< e4 e5 Nf3 Nc6 * > bad-token:6 bad-token:10 bad-token:17"),
        ("1, e4 - \"e5\" *", "< e4 e5 * > bad-token:2 bad-token:7 bad-token:9 bad-token:12"),
        ("1. e4 {a}} e5 }*", "< e4 {a} e5 * > bad-token:10 bad-token:15"),
        ("1. e4 (1. d4)) e5 *", "< e4 ( d4 ) e5 * > unopened-variation:14"),
        ("1. e4 Lost in 20 moves! 1... e5 *", "< e4 {Lost in 20 moves!} e5 * > bad-token:7"),
        ("1. e4 ход e5 resigns 1-0", "< e4 {ход} e5 {resigns} 1-0 > bad-token:7 bad-token:14"),
        ("1. e4 (better 1. d4) e5 *", "< e4 ( {better} d4 ) e5 * > bad-token:8"),
        ("1. e4 $256 e5 *", "< e4 {$256} e5 * > bad-token:7"),
        ("1. e4 {a} or c5 here} e5 *", "< e4 {a} {or c5 here} e5 * > bad-token:11"),
        ("1. e4 {a {b} c5 {c} d} e5 *", "< e4 {a {b} c5 {c} d} e5 * > bad-token:7"),
        ("1. e4 {a {b} e5 ; }\n *", "< e4 {a {b} e5 ;} * >"),
    ] {
        assert_eq!(recovered(format!("[A \"\"]\n{pgn}")), expected.replacen("< ", "< A= ", 1));
    }
}

#[test]
fn a_mistyped_move_or_an_open_bracket_is_still_an_error() {
    for word in [
        "Nf9", "Sf3", "Кf3", "¤f3", "E4", "O--O", "word Nf9", "(d4", "{a",
    ] {
        let pgn = format!("1. e4 e5 2. {word} Nc6 *");
        let game = first_game(&pgn).recover(true);
        assert!(game.events().any(|event| event.is_err()), "{word}");
    }
}

#[test]
#[rustfmt::skip]
fn broken_tags() {
    let tags: [&[u8]; 10] = [
        b"[Site \"St. [A] O'Neil]", b"[Site \"St. [A] O'Neil\"", b"[Site St. [A] O'Neil\"]",
        b"[Site St. [A] O'Neil]", b"[Site 'St. [A] O'Neil']", b"[Site \"St. [A] O'Neil\x94]",
        b"[Site \x93St. [A] O'Neil\x94]", "[Site \"St. [A] O'Neil” ]".as_bytes(),
        "[Site “St. [A] O'Neil”]".as_bytes(), "[Site „St. [A] O'Neil“]".as_bytes(),
    ];
    for tag in tags {
        let pgn = [b"[A \"1\"]\r\n", tag, b"\r\n[B \"2\"]\r\n\r\n1. e4 *"].concat();
        assert_eq!(recovered(pgn), "< A=1 Site=St. [A] O'Neil B=2 e4 * > bad-tag:1");
    }
    for (pgn, expected) in [
        ("[A\n\"1]\n*", "< A=1 * > bad-tag:1"),
        ("[A \"Д\n\n1. e4 *", "< A=Д e4 * > bad-tag:1"),
        ("[A \"1\"]]\n[B \"2\"]\n*", "< A=1 B=2 * > bad-tag:8"),
        ("[A \"1\"]\nnote\n[B \"2\"]\n*", "< A=1 ;note B=2 * > bad-tag:1"),
        ("[A “1”] [B “2”] 1. e4 [A “3”] *", "< A=1 B=2 e4 > bad-tag:1 bad-tag:9 < A=3 * > bad-tag:23"),
    ] {
        assert_eq!(recovered(pgn), expected);
    }
}

#[test]
fn many_slips_are_each_reported() {
    let pgn = format!("1. {}", "e4,".repeat(50_000));
    let last = first_game(&pgn).repairs().last().unwrap();
    assert_eq!(last.column(), Some(150_003));
    assert_eq!(last.message(), "`,` is not a move; it is passed over");
}
