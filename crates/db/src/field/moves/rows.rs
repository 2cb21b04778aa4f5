//! The rows of one game's moves.

use std::borrow::Cow;

use kifu_go::{Move, Size, Symmetry};

use super::played::Part;
use crate::field::cell::Cell;

/// Some [fields](crate::MoveField) of every move of a game's main line, from
/// [`Record::move_rows`](crate::Record::move_rows).
///
/// It borrows nothing, and takes about as much memory as the game: a cell is made when it is asked
/// for.
#[derive(Debug)]
pub struct MoveRows {
    pub(super) moves: Vec<Move>,
    /// `None` if the game has no Go board.
    pub(super) size: Option<Size>,
    pub(super) columns: Vec<Column>,
}

/// Each list has an entry for every move.
#[derive(Debug)]
pub(super) enum Column {
    Same(Cell<'static>),
    Number,
    Played(Part),
    Counts(Vec<u16>),
    /// NaN is null.
    Reals(Vec<f64>),
    Cells(Vec<Cell<'static>>),
}

impl MoveRows {
    /// The number of moves.
    pub fn len(&self) -> usize {
        self.moves.len()
    }

    /// Whether the main line has no move.
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// The value of a field for a move. Both count from 0.
    ///
    /// # Panics
    ///
    /// There is no such field, or no such move.
    #[inline]
    pub fn cell(&self, row: usize, field: usize) -> Cell<'_> {
        let played = self.moves[row];
        match &self.columns[field] {
            Column::Same(cell) => borrowed(cell),
            Column::Number => Cell::Integer(row as i64 + 1),
            Column::Played(part) => part.cell(played, self.size),
            Column::Counts(counts) => Cell::Integer(counts[row].into()),
            Column::Reals(reals) => real(reals[row]),
            Column::Cells(cells) => borrowed(&cells[row]),
        }
    }

    /// As [`cell`](Self::cell), on a board that has been turned.
    pub(crate) fn turned_cell(&self, row: usize, field: usize, symmetry: Symmetry) -> Cell<'_> {
        match (&self.columns[field], self.size) {
            (Column::Played(part), Some(size)) => part.turned_cell(self.moves[row], size, symmetry),
            _ => self.cell(row, field),
        }
    }

    /// Shows `visit` a field's cells from the first move on, each with the number of moves in a row
    /// that it stands for. That is much faster than asking for each [`cell`](Self::cell).
    ///
    /// # Panics
    ///
    /// There is no such field.
    #[inline(always)]
    pub fn visit_column(&self, field: usize, mut visit: impl FnMut(Cell<'_>, usize)) {
        match &self.columns[field] {
            Column::Same(cell) => visit(borrowed(cell), self.len()),
            Column::Number => (0..self.len()).for_each(|it| visit(Cell::Integer(it as i64 + 1), 1)),
            Column::Played(part) => {
                (self.moves.iter()).for_each(|&played| visit(part.cell(played, self.size), 1));
            }
            Column::Counts(counts) => {
                (counts.iter()).for_each(|&count| visit(Cell::Integer(count.into()), 1));
            }
            Column::Reals(reals) => reals.iter().for_each(|&it| visit(real(it), 1)),
            Column::Cells(cells) => cells.iter().for_each(|cell| visit(borrowed(cell), 1)),
        }
    }

    /// About the bytes of all the cells, and no fewer than those of their text.
    pub fn weight(&self) -> usize {
        let of_column = |column: &Column| match column {
            Column::Same(cell) => weight(cell).saturating_mul(self.len()),
            Column::Cells(cells) => cells.iter().map(weight).sum(),
            _ => weight(&Cell::Null) * self.len(),
        };
        self.columns
            .iter()
            .map(of_column)
            .fold(0, usize::saturating_add)
    }
}

fn weight(cell: &Cell<'_>) -> usize {
    match cell {
        Cell::Text(text) => size_of::<i64>() + text.len(),
        _ => size_of::<i64>(),
    }
}

#[inline(always)]
fn real(real: f64) -> Cell<'static> {
    if real.is_nan() {
        Cell::Null
    } else {
        Cell::Real(real)
    }
}

#[inline(always)]
fn borrowed<'a>(cell: &'a Cell<'_>) -> Cell<'a> {
    match *cell {
        Cell::Null => Cell::Null,
        Cell::Text(ref text) => Cell::Text(Cow::Borrowed(text)),
        Cell::Integer(integer) => Cell::Integer(integer),
        Cell::Real(real) => Cell::Real(real),
        Cell::Boolean(boolean) => Cell::Boolean(boolean),
    }
}
