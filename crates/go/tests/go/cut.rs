//! Cutting a game, and dividing a book. The fuzz target `trees` holds that the positions stay.

use std::ops::Range;

use kifu::Document;
use kifu_go::{Checker, ErrorKind, branches};

use crate::document;

const END: u32 = u32::MAX;

fn cut(sgf: impl AsRef<[u8]>, moves: Range<u32>) -> Vec<u8> {
    let mut game = document(&sgf);
    kifu_go::cut(&mut game, moves).unwrap();
    game.save().unwrap()
}

fn faults(sgf: &[u8]) -> Vec<&'static str> {
    let mut checker = Checker::new();
    let findings = checker.check(&crate::game(sgf));
    findings.iter().map(|finding| finding.code()).collect()
}

#[test]
fn a_cut_carries_what_still_holds_and_drops_the_rest() {
    #[rustfmt::skip]
    let cases = [
        ("(;SZ[5] ;B[aa](;W[bb](;B[cc])(;B[dd]))(;W[cc];B[dd]))", 0..2, "(;SZ[5] ;B[aa](;W[bb])(;W[cc];B[dd]))"),
        ("(;B[aa];W[bb];TB[cc])", 0..2, "(;B[aa];W[bb];TB[cc])"),
        ("(;B[aa];W[bb])", 0..50, "(;B[aa];W[bb])"),
        ("(;SZ[9];B[aa];W[bb]RE[B+R])", 0..1, "(;SZ[9];B[aa]RE[B+R])"),
        ("(;SZ[9]HA[2];W[aa])", 0..0, "(;SZ[9]HA[2]AB[gc][cg]PL[W])"),
        ("(;SZ[9]B[aa]BL[5];W[bb])", 0..0, "(;SZ[9]PL[B])"),
        ("(;SZ[9]B[aa]BL[5];W[bb])", 1..END, "(;SZ[9]AB[aa]PL[W];W[bb])"),
        ("(;SZ[9]HA[2]KM[0.5];W[aa];B[bb])", 1..END, "(;SZ[9]KM[0.5]AB[gc][cg]AW[aa]PL[B];B[bb])"),
        ("(;HA[0];B[aa];W[bb];B[])", 2..END, "(;HA[0]AB[aa]AW[bb]PL[B];B[])"),
        ("(;B[aa];W[];B[bb];B[cc])", 3..3, "(;AB[aa][bb]PL[B])"),
        ("(;GM[1];SZ[9]PB[Ann];B[aa];W[bb])", 1..END, "(;GM[1]SZ[9]PB[Ann]AB[aa]PL[W];W[bb])"),
        ("(;TE[Cup]KO[6.5];B[aa]TE[1]BL[9];W[bb])", 1..END, "(;TE[Cup]KO[6.5]AB[aa]PL[W];W[bb])"),
        (
            "(;C[Final.]AB[dd]PL[B]TR[dd]GB[1]SBKV[50]XY[z];B[aa]VW[aa:ee]C[Gone.];W[bb]LB[cc:A]C[Try A.]LZ[x](;B[cc])(;B[cd]))",
            2..END,
            "(;C[Final.\n\nTry A.]XY[z]AB[aa][dd]AW[bb]PL[B]LB[cc:A]VW[aa:ee](;B[cc])(;B[cd]))",
        ),
        ("(;B[aa];W[bb](;B[cc]C[3 is slow.])(;N[Or];B[dd]))", 2..END, "(;AB[aa]AW[bb]PL[B](;B[cc]C[3 is slow.]MN[3])(;N[Or];B[dd]MN[3]))"),
        ("(;B[aa]MN[51];W[bb];B[cc]C[53!])", 2..END, "(;AB[aa]AW[bb]PL[B];B[cc]C[53!]MN[53])"),
        (
            "(;SZ[4]AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb];W[dd])",
            1..END,
            "(;SZ[4]AB[ba][ab][cb][bc]AW[ca][db][cc]PL[W]C[Captures: Black 1, White 0. White may not retake the ko at once.];W[dd])",
        ),
    ];
    for (before, moves, after) in cases {
        let saved = cut(before, moves);
        assert_eq!(String::from_utf8_lossy(&saved), after);
        assert!(
            faults(&saved).len() <= faults(before.as_bytes()).len(),
            "{after}"
        );
    }
}

#[test]
fn text_keeps_its_bytes_in_a_charset_that_is_a_guess() {
    let saved = cut(b"(;C[\xe9]\r\n;B[aa]C[\xe8]\r\n;W[bb])", 1..END);
    assert_eq!(saved, b"(;C[\xe9\r\n\r\n\xe8]AB[aa]PL[W]\r\n;W[bb])");
}

#[test]
fn a_cut_that_cannot_be_made_changes_nothing() {
    let mut game = document("(;B[aa];W[bb])");
    let refused = kifu_go::cut(&mut game, 3..).unwrap_err();
    assert_eq!(
        refused.to_string(),
        "there is no move 3: the main line ends at move 2"
    );
    assert_eq!(game.revision(), 0);
    let refused = kifu_go::cut(&mut document("(;GM[2];B[aa])"), 1..);
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::NotGo);
}

fn divided(book: impl AsRef<[u8]>) -> Vec<Document> {
    branches(document(&book))
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn a_branch_has_the_roots_properties_unless_it_has_its_own() {
    #[rustfmt::skip]
    let cases: [(&str, &[&str]); 6] = [
        ("(;SZ[9];B[aa](;W[bb])(;W[cc]))", &[]),
        ("(;SZ[9]GN[Book]C[Kill.](;GN[1]AB[aa](;W[bb])(;W[cc]))(;AW[aa]C[Live.]))", &["(;SZ[9]C[Kill.]GN[1]AB[aa](;W[bb])(;W[cc]))", "(;SZ[9]GN[Book]AW[aa]C[Live.])"]),
        ("(;SZ[9];EV[Set 1](;AB[aa])(;AB[bb]))", &["(;SZ[9]EV[Set 1]AB[aa])", "(;SZ[9]EV[Set 1]AB[bb])"]),
        ("(;SZ[9]GN[All](;B[aa]GN[One])(;B[bb]))", &["(;SZ[9]GN[One];B[aa])", "(;SZ[9]GN[All];B[bb])"]),
        ("(;SZ[9]AB[aa](;GN[1]AE[aa]AW[bb])(;PL[W]CA[GBK]))", &["(;SZ[9]AB[aa]GN[1];AE[aa]AW[bb])", "(;SZ[9]AB[aa]PL[W])"]),
        ("(;GM[2]AB[aa];AB[bb](;W[cc])(;W[dd]))", &["(;GM[2]AB[aa];AB[bb];W[cc])", "(;GM[2]AB[aa];AB[bb];W[dd])"]),
    ];
    for (book, games) in cases {
        assert_eq!(
            Vec::from_iter(divided(book).iter().map(ToString::to_string)),
            games
        );
    }
}

#[test]
fn a_branch_with_little_text_names_its_charset() {
    let text = "黑先，如何才能吃掉角上的白棋？请注意白棋最强的抵抗，以及打劫的可能。";
    let book = format!("(;SZ[9](;AB[aa]C[{text}{text}])(;AB[bb]C[黑先])(;AB[cc]))");
    let games = divided(encoding_rs::GBK.encode(&book).0);
    assert_eq!(
        games[1].save().unwrap(),
        b"(;CA[GBK]SZ[9]AB[bb]C[\xba\xda\xcf\xc8])\n"
    );
    assert_eq!(games[2].save().unwrap(), b"(;SZ[9]AB[cc])\n");
}

/// In time that grew with the book, this would not end.
#[test]
fn a_huge_book_is_divided() {
    let book = format!("(;SZ[9]{})", "(;AB[aa];W[bb])".repeat(20_000));
    let games = branches(document(&book)).unwrap();
    assert_eq!(
        games
            .filter(|it| it.as_ref().unwrap().nodes().count() == 2)
            .count(),
        20_000
    );
}

/// It would lose all but the first problem, or leave all their solutions but one.
#[test]
fn a_book_is_not_cut() {
    for sgf in [
        "(;GM[1](;AB[aa];W[bb])(;AB[cc];W[dd]))",
        "(;GM[1];C[Preface](;N[One](;AB[aa];W[bb])(;AB[ab]))(;N[Two];AB[cc]))",
    ] {
        let mut book = document(sgf);
        for moves in [1..u32::MAX, 0..0, 0..1] {
            let error = kifu_go::cut(&mut book, moves).unwrap_err();
            assert_eq!((error.code(), book.revision()), ("several-problems", 0));
        }
    }
    let mut problem = document("(;AB[aa](;W[bb];AB[ee])(;AW[cc]C[Or so.]))");
    kifu_go::cut(&mut problem, ..0).unwrap();
    assert_eq!(problem.to_string(), "(;AB[aa]PL[W])");
}
