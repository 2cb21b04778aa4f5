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
    /// Empty unless a column has them.
    pub(super) captures: Vec<u16>,
    pub(super) columns: Vec<Column>,
}

/// Each list has an entry for every move.
#[derive(Debug)]
pub(super) enum Column {
    Same(Cell<'static>),
    Number,
    Played(Part),
    Captures,
    /// NaN is null.
    Reals(Vec<f64>),
    Cells(Vec<Cell<'static>>),
}

/// Takes all the cells of one field, from [`MoveRows::visit_column`].
pub trait CellVisitor {
    /// Each of the `count` moves has this cell.
    fn same(&mut self, cell: &Cell<'_>, count: usize);

    /// The moves have these cells.
    fn each<'a>(&mut self, cells: impl Iterator<Item = Cell<'a>> + Clone);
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
            Column::Captures => Cell::Integer(self.captures[row].into()),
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

    /// Shows `visitor` a field's cells in one call, which is several times as fast as asking for
    /// each [`cell`](Self::cell).
    ///
    /// # Panics
    ///
    /// There is no such field.
    pub fn visit_column(&self, field: usize, visitor: &mut impl CellVisitor) {
        let (moves, captures) = (self.moves.iter().copied(), self.captures.iter());
        // Each part has an arm, and so a loop, of its own.
        match (&self.columns[field], self.size) {
            (Column::Same(cell), _) => visitor.same(cell, self.len()),
            (Column::Number, _) => visitor.each((1..self.len() as i64 + 1).map(Cell::Integer)),
            (Column::Played(Part::Color), _) => {
                visitor.each(moves.map(|it| Part::Color.cell(it, None)))
            }
            (Column::Played(_), None) => visitor.same(&Cell::Null, self.len()),
            (Column::Played(Part::Point), Some(size)) => {
                visitor.each(moves.map(move |it| Part::Point.cell(it, Some(size))))
            }
            (Column::Played(Part::Row), Some(size)) => {
                visitor.each(moves.map(move |it| Part::Row.cell(it, Some(size))))
            }
            (Column::Played(Part::Column), Some(size)) => {
                visitor.each(moves.map(move |it| Part::Column.cell(it, Some(size))))
            }
            (Column::Captures, _) => visitor.each(captures.map(|&it| Cell::Integer(it.into()))),
            (Column::Reals(reals), _) => visitor.each(reals.iter().copied().map(real)),
            (Column::Cells(cells), _) => visitor.each(cells.iter().map(borrowed)),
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
