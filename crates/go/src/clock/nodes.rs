//! The nodes of the main line that say something of a clock.

use kifu::internal::{MainLineVisitor, ShortMove, visit_main_line};
use kifu::{Color, Event, Game, Ident, Value};

use super::player::Reading;
use crate::info::whole;
use crate::property::effect::{displaces, mover};

/// More than any game lasts. It keeps every sum finite.
pub(super) const MOST_SECONDS: f64 = 1e12;

/// What a clock does on so many moves is its rule, and no accident.
pub(super) const HABIT: usize = 3;

/// The properties of a node that bear on the clocks. Each pair is indexed by [`side`].
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    /// The moves of the nodes before this one.
    pub(super) earlier_moves: [usize; 2],
    pub(super) mover: Option<Color>,
    left: [Option<f64>; 2],
    count: [Option<u32>; 2],
    /// The seconds of `TU`.
    pub(super) used: Option<f64>,
}

pub(super) fn side(color: Color) -> usize {
    usize::from(color == Color::White)
}

impl Node {
    pub(super) fn reading(&self, color: Color) -> Option<Reading> {
        let (left, count) = (self.left[side(color)]?, self.count[side(color)]);
        Some(Reading { left, count })
    }

    fn keep(&mut self, name: &[u8], value: Value<'_>) {
        let time = || {
            let time = (value.real()).or_else(|| whole::seconds(&value.simple_text()));
            time.filter(|time| time.abs() < MOST_SECONDS)
        };
        let count = || value.simple_text().trim().parse().ok();
        match name {
            b"BL" => self.left[0] = self.left[0].or_else(time),
            b"WL" => self.left[1] = self.left[1].or_else(time),
            b"OB" => self.count[0] = self.count[0].or_else(count),
            b"OW" => self.count[1] = self.count[1].or_else(count),
            b"TU" => self.used = self.used.or_else(|| time().filter(|&used| used >= 0.0)),
            _ => {}
        }
    }
}

/// Each mover's side, earlier moves and reading.
pub(super) fn readings(nodes: &[Node]) -> impl Iterator<Item = (usize, usize, Reading)> {
    nodes.iter().filter_map(|node| {
        let side = side(node.mover?);
        Some((side, node.earlier_moves[side], node.reading(node.mover?)?))
    })
}

/// Those nodes, and the number of all the main line's moves.
pub(super) fn read(game: &Game<'_>) -> (Vec<Node>, usize) {
    let mut lister = Lister::default();
    visit_main_line(game, &mut lister);
    lister.end_node();
    (lister.nodes, lister.open.earlier_moves.iter().sum())
}

#[derive(Default)]
struct Lister<'a> {
    nodes: Vec<Node>,
    open: Node,
    /// The property whose values come next, unless it is a move.
    name: Option<Ident<'a>>,
}

impl Lister<'_> {
    fn end_node(&mut self) {
        let ended = std::mem::take(&mut self.open);
        self.open.earlier_moves = ended.earlier_moves;
        if let Some(color) = ended.mover {
            self.open.earlier_moves[side(color)] += 1;
        }
        if ended.left != [None; 2] || ended.used.is_some() {
            self.nodes.push(ended);
        }
    }
}

impl<'a> MainLineVisitor<'a> for Lister<'a> {
    fn moves(&mut self, moves: &[ShortMove]) {
        let is_white = |&&[name, ..]: &&ShortMove| name == b'W';
        let Some((last, ended)) = moves.split_last() else {
            return;
        };
        self.end_node();
        let whites = ended.iter().filter(is_white).count();
        self.open.earlier_moves[side(Color::Black)] += ended.len() - whites;
        self.open.earlier_moves[side(Color::White)] += whites;
        self.open.mover = Some([Color::Black, Color::White][usize::from(is_white(&last))]);
        self.name = None;
    }

    fn event(&mut self, event: Event<'a>) {
        match (event, self.name) {
            (Event::Node, _) => self.end_node(),
            (Event::Property(name), _) => match mover(name) {
                Some(color) if displaces(color, self.open.mover) => {
                    (self.open.mover, self.name) = (Some(color), None);
                }
                _ => self.name = Some(name),
            },
            (Event::Value(value), Some(name)) => self.open.keep(&name.name_bytes(), value),
            _ => {}
        }
    }
}
