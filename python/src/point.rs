//! Points and colours, as Python writes them.

use kifu::Color;
use kifu_go::{Point, Size, Target};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::argument::{read, wrong_type};
use crate::arrays::PASS;
use crate::fault::invalid;

const NO_MOVE: &str =
    "a move is a colour and a point, as in play('B', 'Q16'), or a row of main_line()";

/// A row and a column, from 0 at the top left.
pub(crate) type Pair = (u8, u8);

pub(crate) fn pair(point: Point) -> Pair {
    (point.row(), point.column())
}

pub(crate) fn pairs(points: impl Iterator<Item = Point>) -> Vec<Pair> {
    points.map(pair).collect()
}

/// "B" or "W", or 1 or -1 as the arrays have it.
pub(crate) fn color(given: &Bound<'_, PyAny>) -> PyResult<Color> {
    let text = match given.cast::<PyString>() {
        Ok(text) => text.to_string_lossy().trim().to_ascii_lowercase(),
        Err(_) => match read("color", "'B' or 'W'", given)? {
            1i64 => return Ok(Color::Black),
            -1 => return Ok(Color::White),
            _ => String::new(),
        },
    };
    match &*text {
        "b" | "black" => Ok(Color::Black),
        "w" | "white" => Ok(Color::White),
        _ => Err(invalid(
            "color",
            format!("expected 'B' or 'W', not {given:?}"),
        )),
    }
}

/// A move from the arguments of `play`: a colour and a point, or a colour, a row and a column, or
/// either of those as one sequence.
pub(crate) fn played<'py>(
    first: &Bound<'py, PyAny>,
    rest: [Option<Bound<'py, PyAny>>; 2],
    size: Size,
) -> PyResult<(Color, Option<Point>)> {
    let parts: Vec<Bound<'py, PyAny>> = match rest {
        // A point alone, such as `(1, 3)`, is no move: its second part is a number.
        [None, None] if first.extract::<[i64; 2]>().is_err() => first.extract().unwrap_or_default(),
        [None, _] => Vec::new(),
        rest => [first.clone()]
            .into_iter()
            .chain(rest.into_iter().flatten())
            .collect(),
    };
    let point = match &parts[..] {
        [_, point] => point.clone(),
        [_, row, column] => (row, column).into_bound_py_any(first.py())?,
        _ => return Err(PyTypeError::new_err(NO_MOVE)),
    };
    Ok((color(&parts[0])?, point_or_pass(&point, size)?))
}

/// A point of the board: a row and a column, SGF's `pd`, or GTP's `Q16`.
pub(crate) fn point(given: &Bound<'_, PyAny>, size: Size) -> PyResult<Point> {
    point_or_pass(given, size)?.ok_or_else(|| invalid("point", "expected a point, not a pass"))
}

/// As [`point`], or a pass: `None`, any text that SGF or GTP has for one, or what the arrays have.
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
        if [row, column] == [i64::from(PASS); 2] {
            return Ok(None);
        }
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
pub(crate) fn points(name: &str, given: &Bound<'_, PyAny>, size: Size) -> PyResult<Vec<Point>> {
    if given.is_instance_of::<PyString>() || given.extract::<[i64; 2]>().is_ok() {
        return Ok(vec![point(given, size)?]);
    }
    let items = given
        .try_iter()
        .map_err(|_| wrong_type(name, "a list of points", given))?;
    items.map(|item| point(&item?, size)).collect()
}
