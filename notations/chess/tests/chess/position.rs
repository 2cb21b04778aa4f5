use kifu_chess::{Board, Color, Piece, Position, Role, Square};
use proptest::prelude::*;

use crate::{config, first_game};

#[test]
fn two_rooks_on_an_empty_board() {
    let mut position = Position::empty();
    let black_rook = Piece::new(Color::Black, Role::Rook);
    position.set("a1".parse().unwrap(), Piece::from_letter('Q'));
    position.set("a1".parse().unwrap(), Some(black_rook));
    position.set("h8".parse().unwrap(), Piece::from_letter('R'));
    assert_eq!(position.get(Square::new(0, 0).unwrap()), Some(black_rook));
    let empty: String = (2..8)
        .rev()
        .map(|rank| format!("{rank} . . . . . . . .\n"))
        .collect();
    let expected = format!("8 . . . . . . . R\n{empty}1 r . . . . . . .\n  a b c d e f g h\n");
    assert_eq!(position.diagram(), expected);
}

#[test]
fn fen_is_read_in_its_dialects() {
    let initial = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    assert_eq!(Position::initial().to_string(), initial);
    for (given, written) in [
        (" 8/8/8/8/8/8/8/8  b - e3\r\n", "8/8/8/8/8/8/8/8 b - e3 0 1"),
        (
            "8/8/8/8/8/8/8/44 w - - 150 0",
            "8/8/8/8/8/8/8/8 w - - 150 1",
        ),
        (
            "rk5r/8/8/8/8/8/8/1K3R1R w Fha - 0 70000",
            "rk5r/8/8/8/8/8/8/1K3R1R w Fkq - 0 70000",
        ),
    ] {
        assert_eq!(given.parse::<Position>().unwrap().to_string(), written);
    }
}

#[test]
fn bad_fen_says_why() {
    for (fen, why) in [
        ("", "the pieces is missing"),
        ("8/8/8 w - -", "8 ranks, not 3"),
        ("8/8/8/8/8/8/8/8p w - -", "rank 1 has 9 squares"),
        ("8/7é/8/8/8/8/8/8 w - -", "`é` in rank 7"),
        ("8/8/8/8/8/8/8/8 x - -", "not w or b"),
        ("8/8/8/8/8/8/8/8 w KX -", "castling field `KX`"),
        ("8/8/8/8/8/8/8/8 w - e9", "en passant field `e9`"),
        ("8/8/8/8/8/8/8/8 w - - -1 1", "halfmove clock `-1`"),
        ("8/8/8/8/8/8/8/8 w - - 0 1 \u{1b}", r"`\u{1b}` follows"),
    ] {
        let error = fen.parse::<Position>().unwrap_err();
        assert!(error.message().contains(why), "{error}");
    }
}

#[test]
fn validation_says_why() {
    for (fen, why) in [
        (
            "8/8/8/8/8/8/8/K6K w - -",
            "White has 2 kings; Black has no king",
        ),
        (
            "k7/8/8/8/8/8/8/R6K w - -",
            "Black is in check with White to move",
        ),
        ("k6P/8/8/8/8/8/8/7K w - -", "a pawn stands on h8"),
        ("k7/8/8/8/8/8/8/4K3 w K -", "castling with h1"),
        ("k7/8/8/8/8/8/8/4K3 w - e6", "en passant square e6"),
        ("k7/8/8/8/8/7P/PPPPPPPP/4K3 w - -", "White has 9 pawns"),
        ("k7/8/8/8/8/8/PPPPPPPP/2QQK3 w - -", "more promoted pieces"),
        ("k3r3/8/8/b7/8/5n2/8/4K3 w - -", "check from 3 pieces"),
    ] {
        let error = fen.parse::<Board>().unwrap_err();
        assert_eq!(error.code(), "illegal-position");
        assert!(error.message().contains(why), "{error}");
    }
}

#[test]
fn a_fen_tag_may_claim_rights_that_it_cannot_have() {
    let game = first_game("[FEN \"r5k1/8/8/8/8/8/8/4K2R w KQkq e6 0 0\"] *");
    assert_eq!(
        game.final_board().unwrap().to_string(),
        "r5k1/8/8/8/8/8/8/4K2R w K - 0 1"
    );
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn any_position_survives_fen(letters in "[PNRRKpnrrk.]{64}", rights: u64, clock: u32) {
        let mut position = Position::empty();
        for (square, letter) in Square::all().zip(letters.chars()) {
            position.set(square, Piece::from_letter(letter));
        }
        let has_right = |square: &Square| rights >> (square.rank() * 8 + square.file()) & 1 == 1;
        position.set_castling_rooks(Square::all().filter(has_right));
        position.set_halfmove_clock(clock);
        prop_assert_eq!(position.to_string().parse::<Position>().unwrap(), position);
    }
}

#[test]
fn stalemate_is_not_checkmate() {
    let board: Board = "k7/2Q5/8/8/8/8/8/K7 b - -".parse().unwrap();
    assert!(board.is_stalemate() && !board.is_checkmate());
    assert!(!Board::initial().is_stalemate());
}
