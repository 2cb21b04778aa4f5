use kifu_chess::{Board, Move};
use proptest::prelude::*;

use crate::{config, first_game};

fn canonical(fen: &str, san: &str) -> String {
    let board: Board = fen.parse().unwrap();
    match board.resolve(san.parse().unwrap()) {
        Ok(chosen) => board.san(chosen).unwrap().to_string(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn san_is_as_short_as_it_can_be() {
    let queens = "1k6/8/8/8/4Q2Q/8/8/K6Q w - -";
    let pinned = "4r1k1/8/8/8/8/8/4N3/1N2K3 w - -";
    let pawns = "r3k3/1P6/8/3pP3/8/8/8/R3K2R w KQ d6";
    for (fen, given, written) in [
        (queens, "h4e1", "Qh4e1"),
        (queens, "e4e1", "Qee1"),
        (queens, "h1e1", "Q1e1"),
        (pinned, "Nbxc3+", "Nc3"),
        (pawns, "ed6", "exd6"),
        (pawns, "ba8Q", "bxa8=Q+"),
        (pawns, "b7b8n", "b8=N"),
        (pawns, "e1g1", "O-O"),
        (pawns, "e1a1", "O-O-O"),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "Ra8+", "Ra8#"),
    ] {
        assert_eq!(canonical(fen, given), written);
    }
}

#[test]
fn a_refusal_says_why() {
    for (fen, san, why) in [
        (
            "k7/8/8/8/8/8/8/KN3N2 w - -",
            "Nd2",
            "could come from b1 or f1",
        ),
        (
            "k7/8/8/8/8/8/8/K7 b - - 0 9",
            "Nd2",
            "9... Nd2 is illegal: Black has no knight",
        ),
        (
            "k7/8/8/K2pP2r/8/8/8/8 w - d6",
            "exd6",
            "leaves White's king in check",
        ),
        (
            "k7/8/8/3p4/4P3/8/8/K7 w - -",
            "d5",
            "no pawn that can reach d5",
        ),
        (
            "k7/8/8/8/8/4n3/4P3/K7 w - -",
            "e4",
            "no pawn that can reach e4",
        ),
        ("k7/4P3/8/8/8/8/8/K7 w - -", "e8", "must become"),
        ("k7/4P3/8/8/8/8/8/K7 w - -", "e8=K", "must become"),
        ("k7/8/8/8/8/8/8/4K2R w - -", "O-O", "no right"),
        ("7k/8/8/8/8/8/8/RN2K3 w Q -", "O-O-O", "in the way"),
        ("k3r3/8/8/8/8/8/8/4K2R w K -", "O-O", "king is in check"),
        ("k4r2/8/8/8/8/8/8/4K2R w K -", "O-O", "attacked square"),
        ("k7/8/8/8/8/8/8/rR1K4 w B -", "O-O-O", "attacked square"),
    ] {
        let message = canonical(fen, san);
        assert!(message.contains(why), "{message}");
    }
}

#[test]
fn a_move_from_another_board_is_refused() {
    let mut board = Board::initial();
    let e4 = board.play_san("e4".parse().unwrap()).unwrap();
    assert_eq!(board.play(e4).unwrap_err().code(), "illegal-move");
    assert!(board.san(e4).is_err());
}

#[test]
fn counters_have_no_cap_and_a_checked_side_may_pass() {
    let mut board: Board = "k7/8/8/8/8/8/8/R6K b - - 100 65535".parse().unwrap();
    board.play(Move::NULL).unwrap();
    assert!(board.play_san("Rxa8".parse().unwrap()).is_err());
    board.play_san("Rc1".parse().unwrap()).unwrap();
    assert_eq!(board.to_string(), "k7/8/8/8/8/8/8/2R4K b - - 102 65536");
}

#[test]
fn each_line_gives_its_first_illegal_move() {
    let game = first_game("1. e4 (1. e5 a5 (1... h3)) e5\n2. Ke3 (2. Nf3 Nf3) Ke6 *");
    let errors = game.replay().unwrap().filter_map(Result::err);
    let places: Vec<_> = errors
        .map(|e| [e.ply(), e.line(), e.column()].map(Option::unwrap))
        .collect();
    assert_eq!(places, [[1, 1, 11], [3, 2, 4], [4, 2, 16]]);
}

#[test]
fn tags_that_prevent_play_are_pointed_at() {
    for (tag, code) in [
        ("[Variant \"Atomic\"]", "unsupported-variant"),
        ("[FEN \"8/8 w\"]", "bad-fen"),
        ("[FEN \"8/8/8/8/8/8/8/8 w - - 0 1\"]", "illegal-position"),
    ] {
        let error = first_game(&format!("[A \"b\"]\n{tag}\n*"))
            .final_board()
            .unwrap_err();
        assert_eq!((error.code(), error.line()), (code, Some(2)));
    }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn random_games_agree_with_cozy_chess(
        start in prop_oneof![Just(518u32), 0..960u32],
        choices in prop::collection::vec(any::<prop::sample::Index>(), 160),
    ) {
        let mut peer = cozy_chess::Board::chess960_startpos(start);
        let mut board: Board = format!("{peer:#}").parse().unwrap();
        for choice in choices {
            let mut expected = Vec::new();
            peer.generate_moves(|moves| {
                expected.extend(moves.into_iter().map(|one| one.to_string()));
                false
            });
            let moves: Vec<_> = board.legal_moves().collect();
            let mut found: Vec<_> = moves.iter().map(Move::to_string).collect();
            expected.sort();
            found.sort();
            prop_assert_eq!(found, expected);
            if moves.is_empty() {
                break;
            }
            // Left to chance, hardly any game would castle.
            let chosen = *moves.iter().find(|one| one.is_castling()).unwrap_or(choice.get(&moves));
            let san = board.san(chosen).unwrap().to_string();
            prop_assert_eq!(board.play_san(san.parse().unwrap()).unwrap(), chosen);
            peer.play(chosen.to_string().parse().unwrap());
            prop_assert_eq!(format!("{peer:#}").parse::<Board>().unwrap(), board);
        }
    }
}
