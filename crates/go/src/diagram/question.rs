//! What a problem asks, and how a problem is told from a game.

use kifu::{Color, NodeRef};

use super::drawing::Drawing;
use super::escape::{lines, lines_of_node, short_name};
use super::walk::{DrawnGame, Walk};
use crate::board::color::color_name;
use crate::info::GameInfo;

/// Some editors leave a result in a problem, so it makes a game only of a longer line.
const MOST_MOVES_WITH_RESULT: u32 = 10;
/// Old Chinese games start from 4 stones, and Korean ones from 17. A longer line than this from
/// more stones is still a problem, such as a ladder.
const MOST_MOVES: u32 = 100;
const MANY_STONES: u32 = 20;

/// Whether the main line starts from stones that are no handicap, and is not a played game.
pub(super) fn is_problem(drawn: &DrawnGame, info: &GameInfo<'_>) -> bool {
    let mut walk = drawn.walk();
    walk.skip(0);
    let (board, size) = (walk.board_for_next_move(), drawn.size);
    let [black, white] = [Color::Black, Color::White].map(|color| board.count(color));
    let on_usual_points = size.all_handicap_points().filter_map(|at| board.get(at));
    let is_handicap = white == 0
        && (black < 2 || info.handicap() >= Some(2) || on_usual_points.count() == black as usize);
    let is_played = match info.result() {
        Some(_) => drawn.moves > MOST_MOVES_WITH_RESULT,
        None => drawn.moves > MOST_MOVES && black + white < MANY_STONES,
    };
    !is_handicap && !is_played
}

/// The position before a problem's first move.
pub(super) struct Question {
    pub(super) drawing: Drawing,
    pub(super) turn: Color,
    /// `GN`. It may be empty.
    pub(super) name: String,
    /// The names and comments of its nodes.
    pub(super) lines: Vec<String>,
}

impl Question {
    /// Reads up to the first move, or until it has read a node at which the question `ends`.
    pub(super) fn read<'d>(walk: &mut Walk<'d>, ends: impl Fn(NodeRef<'d>) -> bool) -> Question {
        let (mut name, mut said) = (None, Vec::new());
        while let Some(node) = walk.next_node().filter(|_| !walk.is_before_move()) {
            walk.read();
            name = node.get("GN").or(name);
            said.extend(lines(node.values("GC")));
            said.extend(lines_of_node(node));
            if ends(node) {
                break;
            }
        }
        let board = match walk.is_before_move() {
            true => walk.board_for_next_move(),
            false => walk.board(),
        };
        Question {
            drawing: Drawing::with_all_labels(&board, &walk.markup()),
            turn: walk.turn(),
            name: name.map(short_name).unwrap_or_default(),
            lines: said,
        }
    }
}

pub(super) fn to_play(turn: Color) -> String {
    format!("{} to play", color_name(turn))
}
