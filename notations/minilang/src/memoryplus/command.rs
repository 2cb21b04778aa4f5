//! A command as it is written.

use std::fmt;

use crate::cursor::Position;
use crate::outline::Outline;

/// A grammatical command, which a [`Game`](super::Game) may still refuse.
#[derive(Clone, Copy, Debug)]
pub struct Command {
    pub(super) at: Position,
    pub(super) action: Action,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Start(Settings),
    Pair(Cell, Cell),
    Help {
        cell: Cell,
        others: u32,
        others_at: Position,
    },
}

/// The parts of `start`. Times are in seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Settings {
    pub(super) level: Option<Level>,
    pub(super) time: Option<u32>,
    pub(super) view: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Level {
    pub(super) word: &'static str,
    /// How many cards there are along a side of the grid.
    pub(super) side: usize,
}

impl Level {
    pub(super) const BEGINNER: Self = Self::new("beginner", 4);
    pub(super) const ALL: [Self; 3] = [
        Self::BEGINNER,
        Self::new("intermediate", 6),
        Self::new("expert", 8),
    ];

    const fn new(word: &'static str, side: usize) -> Self {
        Self { word, side }
    }
}

/// A cell, counted from 0 at the top left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub(super) column: usize,
    pub(super) row: usize,
    pub(super) at: Position,
}

pub(super) fn column_letter(column: usize) -> char {
    char::from(b"ABCDEFGH"[column])
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", column_letter(self.column), self.row + 1)
    }
}

impl Command {
    /// Adds the command's syntax tree under the root of `tree`, with a `note` beside its name.
    pub(super) fn push_to(&self, tree: &mut Outline, note: &str) {
        match self.action {
            Action::Start(Settings { level, time, view }) => {
                tree.push(1, format_args!("start{note}"));
                if let Some(level) = level {
                    tree.push(2, format_args!("level {}", level.word));
                }
                for (word, seconds) in [("time", time), ("view", view)] {
                    if let Some(seconds) = seconds {
                        tree.push(2, format_args!("{word} {seconds}"));
                    }
                }
            }
            Action::Pair(first, second) => {
                tree.push(1, format_args!("choose{note}"));
                tree.push(2, format_args!("cell {first}"));
                tree.push(2, format_args!("cell {second}"));
            }
            Action::Help { cell, others, .. } => {
                tree.push(1, format_args!("choose{note}"));
                tree.push(2, format_args!("cell {cell}"));
                tree.push(2, format_args!("help {others}"));
            }
        }
    }
}
