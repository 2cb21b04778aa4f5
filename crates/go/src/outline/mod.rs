//! Comparing records of one game that differ in length or in a few moves.

mod distance;

use kifu::{Color, Game};

use self::distance::distance_to_prefix;
use crate::board::point::Point;
use crate::board::size::Size;
use crate::board::symmetry::Symmetry;
use crate::property::action::NonMove;
use crate::property::main_line::read_main_line;
use crate::replay::Replay;

/// Different games share openings, but hardly ever for this many moves.
const LEAST_MOVES: usize = 50;
/// Far more than any game has. It bounds the time that one comparison takes.
const MOST_MOVES: usize = 5_000;
/// Each so many moves after those allow one difference. Allowing more would join two games that
/// follow one long corner sequence after a few moves in another order, if one of them ends there.
const MOVES_FOR_A_DIFFERENCE: usize = 10;

/// The column, with [`WHITE`] added for a white stone, and the row.
type Stone = [u8; 2];
const WHITE: u8 = 0x80;

/// A game's board, its setup, and the stones that its main line plays.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outline {
    size: Size,
    passes: u32,
    /// In order of their values.
    setup: Vec<Stone>,
    played: Vec<Stone>,
}

impl Outline {
    /// No near copies differ in more moves.
    pub const MOST_DIFFERENCES: usize = 10;

    /// Gives `None` for a record that can be no near copy: it is not Go, is too short or too long,
    /// or sets up stones after a move, as a lesson or a series of problems does.
    pub fn read(game: &Game<'_>, replay: &mut Replay) -> Option<Outline> {
        let line = replay.main_line(game).ok()?;
        let (start, size) = (line.board(), line.board().size());
        let (mut moves, mut sets_up_later) = (Vec::new(), false);
        read_main_line(game, size, &mut moves, |between| {
            let is_setup = matches!(between.non_move, NonMove::SetUp(..));
            sets_up_later |= is_setup && !between.earlier.is_empty();
        });
        let mut played = Vec::with_capacity(moves.len().min(MOST_MOVES));
        played.extend((moves.iter()).filter_map(|it| Some(stone(it.point()?, it.color()))));
        if sets_up_later || !(LEAST_MOVES..=MOST_MOVES).contains(&played.len()) {
            return None;
        }
        let passes = u32::try_from(moves.len() - played.len()).unwrap_or(u32::MAX);
        let stone_at = |point| Some(stone(point, start.get(point)?));
        let mut setup: Vec<_> = size.points().filter_map(stone_at).collect();
        setup.sort_unstable();
        Some(Outline {
            size,
            passes,
            setup,
            played,
        })
    }

    /// The moves that play a stone, and the others. The longer of two records has the greater pair.
    pub fn length(&self) -> (u32, u32) {
        let stones = self.played.len().try_into().unwrap_or(u32::MAX);
        (stones, self.passes)
    }

    /// If the two are near copies, the fewest moves that must be changed, added or left out to make
    /// the shorter into the start of the longer, under any symmetry.
    pub fn differences(&self, other: &Outline) -> Option<usize> {
        if self.size != other.size || self.setup.len() != other.setup.len() {
            return None;
        }
        let (shorter, longer) = if self.played.len() <= other.played.len() {
            (self, other)
        } else {
            (other, self)
        };
        let length = shorter.played.len();
        let allowed = (length.checked_sub(LEAST_MOVES)? / MOVES_FOR_A_DIFFERENCE)
            .min(Outline::MOST_DIFFERENCES);
        let under = |symmetry| {
            let turn = |stone| turned(stone, symmetry, self.size);
            let agree = |a: usize, b: usize| turn(shorter.played[a]) == longer.played[b];
            let distance = distance_to_prefix(length, longer.played.len(), allowed, agree)?;
            let is_set_up = |&stone| longer.setup.binary_search(&turn(stone)).is_ok();
            shorter.setup.iter().all(is_set_up).then_some(distance)
        };
        Symmetry::of(self.size).filter_map(under).min()
    }

    /// A number for each stone played, which no symmetry changes: its colour, and its distances
    /// from the edges.
    pub fn unoriented_moves(&self) -> impl Iterator<Item = u16> {
        self.played.iter().map(|&stone| self.unoriented(stone))
    }

    /// A number for the board and the setup, which no symmetry changes.
    pub fn unoriented_start(&self) -> u64 {
        let squared = |&stone| (u64::from(self.unoriented(stone)) + 1).pow(2);
        let size = u16::from_le_bytes([self.size.width(), self.size.height()]);
        self.setup.iter().map(squared).sum::<u64>() << 16 | u64::from(size)
    }

    fn unoriented(&self, [first, row]: Stone) -> u16 {
        let column = first & !WHITE;
        let across = column.min(self.size.width() - 1 - column);
        let down = row.min(self.size.height() - 1 - row);
        let (a, b) = match self.size.side() {
            Some(_) => (across.min(down), across.max(down)),
            None => (across, down),
        };
        u16::from_le_bytes([a | first & WHITE, b])
    }
}

fn stone(point: Point, color: Color) -> Stone {
    let white = if color == Color::White { WHITE } else { 0 };
    [point.column | white, point.row]
}

fn turned([first, row]: Stone, symmetry: Symmetry, size: Size) -> Stone {
    let column = first & !WHITE;
    let point = symmetry.apply(Point { row, column }, size);
    [point.column | first & WHITE, point.row]
}
