//! Points and colours, as Python writes them.

use kifu::Color;
use kifu_go::{Point, Size, Target};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::fault::invalid;

/// A row and a column, from 0 at the top left.
pub(crate) type Pair = (u8, u8);

pub(crate) fn pair(point: Point) -> Pair {
    (point.row(), point.column())
}

pub(crate) fn pairs(points: impl Iterator<Item = Point>) -> Vec<Pair> {
    points.map(pair).collect()
}

pub(crate) fn color(text: &str) -> PyResult<Color> {
    match &*text.trim().to_ascii_lowercase() {
        "b" | "black" => Ok(Color::Black),
        "w" | "white" => Ok(Color::White),
        _ => Err(invalid(
            "color",
            format!("expected 'B' or 'W', not {text:?}"),
        )),
    }
}

/// A point of the board: a row and a column, SGF's `pd`, or GTP's `Q16`.
pub(crate) fn point(given: &Bound<'_, PyAny>, size: Size) -> PyResult<Point> {
    point_or_pass(given, size)?.ok_or_else(|| invalid("point", "expected a point, not a pass"))
}

/// As [`point`], or a pass: `None`, or any text that SGF or GTP has for one.
pub(crate) fn point_or_pass(given: &Bound<'_, PyAny>, size: Size) -> PyResult<Option<Point>> {
    let point = if given.is_none() {
        return Ok(None);
    } else if let Ok(text) = given.cast::<PyString>() {
        let text = text.to_cow()?;
        match Target::from_sgf(text.as_bytes(), size) {
            Target::Pass => return Ok(None),
            Target::Point(point) => Some(point),
            _ => Point::from_gtp(&text, size).ok(),
        }
    } else if let Ok([row, column]) = given.extract::<[i64; 2]>() {
        let (row, column) = (row.try_into().ok(), column.try_into().ok());
        let point = column.zip(row).and_then(|(x, y)| Point::new(x, y));
        point.filter(|&point| size.contains(point))
    } else {
        let message = format!("a point is (row, column), 'pd' or 'Q16', not {given:?}");
        return Err(PyTypeError::new_err(message));
    };
    let off_board = || invalid("point", format!("a {size} board has no point {given:?}"));
    point.map(Some).ok_or_else(off_board)
}

/// Any number of points.
pub(crate) fn points(given: &Bound<'_, PyAny>, size: Size) -> PyResult<Vec<Point>> {
    if given.is_instance_of::<PyString>() {
        return Ok(vec![point(given, size)?]);
    }
    given.try_iter()?.map(|item| point(&item?, size)).collect()
}
