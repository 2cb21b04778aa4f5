//! Undo restores a board, and what it says of a move beforehand is what playing the move gives.

use kifu::Color;
use kifu_go::{Board, Goban, Point, Rules, Size, Step};

const RULES: [Rules; 6] = [
    Rules::JAPANESE,
    Rules::CHINESE,
    Rules::AGA,
    Rules::NEW_ZEALAND,
    Rules::ING,
    Rules::TROMP_TAYLOR,
];

/// Enough for long fights on a small board, and few enough to list the legal moves after each.
const MOST_ACTIONS: usize = 400;

/// All that a board tells of itself.
#[derive(Debug, PartialEq)]
struct Observed {
    board: Board,
    turn: Color,
    last_move: Option<Step>,
    ko: Option<Point>,
    removed: Vec<Point>,
    captures: [u32; 2],
    legal_moves: [Vec<Point>; 2],
}

fn observe(goban: &Goban) -> Observed {
    let colors = [Color::Black, Color::White];
    Observed {
        board: goban.board().clone(),
        turn: goban.turn(),
        last_move: goban.last_move(),
        ko: goban.ko(),
        removed: goban.removed().collect(),
        captures: colors.map(|color| goban.captures(color)),
        legal_moves: colors.map(|color| goban.legal_moves(color).collect()),
    }
}

/// Three bytes give the width, the height and the rules. Then each pair is an action and its point.
pub fn check(data: &[u8]) {
    let [width, height, rules, actions @ ..] = data else {
        return;
    };
    let size = Size::new(width % 6 + 1, height % 6 + 1).unwrap();
    let mut goban = Goban::new(size, RULES[usize::from(*rules) % RULES.len()]);
    let mut past = Vec::new();
    for &[action, at] in actions.as_chunks().0.iter().take(MOST_ACTIONS) {
        let before = observe(&goban);
        // The last column is off the board.
        let point = Point::new(at % 16 % (size.width() + 1), at / 16 % size.height()).unwrap();
        let color = [Color::Black, Color::White][usize::from(action / 128)];
        let has_acted = match action % 32 {
            0..=3 => {
                assert_eq!(goban.undo(), !past.is_empty());
                assert_eq!(observe(&goban), past.pop().unwrap_or(before));
                continue;
            }
            4 => goban.set_up([(point, Some(color))]).is_ok(),
            5 => goban.set_up([(point, None)]).is_ok(),
            6 => goban.play(color, None).is_ok(),
            7 => goban.force(color, Some(point)).color() == color,
            _ => {
                let foreseen = goban.check(before.turn, Some(point));
                let legal_moves = &before.legal_moves[usize::from(before.turn == Color::White)];
                assert_eq!(foreseen.is_ok(), legal_moves.contains(&point));
                assert_eq!(goban.play(before.turn, Some(point)), foreseen);
                foreseen.is_ok()
            }
        };
        if has_acted {
            past.push(before);
        } else {
            assert_eq!(observe(&goban), before);
        }
    }
    while let Some(before) = past.pop() {
        assert!(goban.undo());
        assert_eq!(observe(&goban), before);
    }
    assert!(!goban.undo());
}
