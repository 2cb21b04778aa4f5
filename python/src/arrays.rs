//! Moves and positions as arrays. They are filled without the GIL, and NumPy then takes them over.

use kifu::{Color, Game};
use kifu_go::{Board, Counts, Error, Move, Point, Replay, Symmetry, Target};
use numpy::ndarray::{self, Dimension, Ix2, Ix3};
use numpy::{Element, IntoPyArray, PyArray};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::memory::room_for;

/// The row and column of a pass.
pub(crate) const PASS: i16 = -1;
/// The row and column of a move that is off the board or unreadable.
const NOWHERE: i16 = -2;

/// More moves than any real game has.
const HUGE: usize = 100_000;

pub(crate) struct Array<T, D> {
    pub(crate) shape: D,
    pub(crate) elements: Vec<T>,
}

impl<T: Element, D: Dimension> Array<T, D> {
    pub(crate) fn into_numpy(self, py: Python<'_>) -> PyResult<Bound<'_, PyArray<T, D>>> {
        ndarray::Array::from_shape_vec(self.shape, self.elements)
            .map(|array| array.into_pyarray(py))
            .map_err(|error| PyValueError::new_err(error.to_string()))
    }
}

fn sign(color: Color) -> i8 {
    match color {
        Color::Black => 1,
        Color::White => -1,
    }
}

/// Row by row: `extend` is quick only for an iterator whose length it can trust.
fn append(board: &Board, elements: &mut Vec<i8>) {
    for row in 0..board.size().height() {
        let stone = |column| board.get(Point::new(column, row)?);
        elements.extend((0..board.size().width()).map(|column| stone(column).map_or(0, sign)));
    }
}

/// Sixteen bits, so that `row * 19 + column` does not overflow in NumPy.
pub(crate) fn main_line(
    game: &Game<'_>,
    symmetry: Symmetry,
) -> Result<PyResult<Array<i16, Ix2>>, Error> {
    // A move takes three bytes of SGF or more. Only for a huge game is it worth counting them.
    let most = match game.bytes().len() / 3 {
        most @ ..=HUGE => most,
        _ => Counts::read(game)?.moves() as usize,
    };
    let mut line = match room_for(most, 1, "moves") {
        Ok(line) => line,
        Err(error) => return Ok(Err(error)),
    };
    let size = kifu_go::read_moves(game, &mut line)?;
    if symmetry != Symmetry::IDENTITY {
        for played in &mut line {
            let turn = |point| Move::new(played.color(), Some(symmetry.apply(point, size)));
            *played = played.point().map_or(*played, turn);
        }
    }
    Ok(room_for(line.len(), 1, "moves").map(|mut moves| {
        moves.extend(line.iter().map(|played| {
            let [row, column] = match played.target() {
                Target::Point(point) => [point.row(), point.column()].map(i16::from),
                Target::Pass => [PASS; 2],
                _ => [NOWHERE; 2],
            };
            [sign(played.color()).into(), row, column]
        }));
        let (shape, elements) = (Ix2(moves.len(), 3), moves.into_flattened());
        Array { shape, elements }
    }))
}

/// The position after so many moves, or after all of them.
pub(crate) fn board(game: &Game<'_>, moves: Option<u32>) -> Result<Array<i8, Ix2>, Error> {
    let mut replay = Replay::new();
    Ok(stones(match moves {
        Some(moves) => replay.position(game, moves)?,
        None => replay.final_position(game)?,
    }))
}

pub(crate) fn stones(board: &Board) -> Array<i8, Ix2> {
    let shape = Ix2(board.size().height().into(), board.size().width().into());
    let mut elements = Vec::with_capacity(shape.size());
    append(board, &mut elements);
    Array { shape, elements }
}

/// The inner error is a lack of memory: these arrays can be 600 times the size of their game.
pub(crate) fn boards(game: &Game<'_>) -> Result<PyResult<Array<i8, Ix3>>, Error> {
    let positions = Counts::read(game)?.moves() as usize + 1;
    let mut replay = Replay::new();
    let mut line = replay.main_line(game)?;
    let size = line.board().size();
    let shape = Ix3(positions, size.height().into(), size.width().into());

    let room = room_for(positions, shape[1] * shape[2], "boards");
    Ok(room.map(|mut elements| {
        append(line.board(), &mut elements);
        while line.next().is_some() {
            append(line.board(), &mut elements);
        }
        Array { shape, elements }
    }))
}
