//! A game's planes, as an array.

use kifu::Game;
use kifu_go::{Error, Features, Planes, Symmetry};
use kifu_output::printable;
use numpy::ndarray::{Dimension, IntoDimension, Ix4};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::arrays::Array;
use crate::fault::invalid;
use crate::memory::room_for;

/// Reads one name, or a sequence of them.
pub(crate) fn features(names: &Bound<'_, PyAny>) -> PyResult<Features> {
    let names: Vec<String> = (names.extract().map(|name| vec![name]))
        .or_else(|_| names.extract())
        .map_err(|_| PyTypeError::new_err("features: expected a name, or a list of names"))?;
    let all = names.join(",");
    all.parse().map_err(|error| {
        let is_wrong = |name: &&str| name.parse::<Features>().is_err();
        let wrong = printable(all.split(',').find(is_wrong).unwrap_or(&all));
        invalid("features", format_args!("{error}, not '{wrong}'"))
    })
}

pub(crate) fn symmetry(index: i64) -> PyResult<Symmetry> {
    (index.try_into().ok().and_then(Symmetry::new))
        .ok_or_else(|| invalid("symmetry", format_args!("expected 0 to 7, not {index}")))
}

pub(crate) fn planes(
    game: &Game<'_>,
    features: &Features,
    symmetry: Symmetry,
) -> Result<PyResult<Array<u8, Ix4>>, Error> {
    let mut planes = Planes::new(features);
    let shape @ [moves, count, height, width] = planes.shape(game, symmetry)?;
    let mut elements = match room_for(moves, count * height * width, "positions' planes") {
        Ok(elements) => elements,
        Err(lack) => return Ok(Err(lack)),
    };
    let shape = shape.into_dimension();
    elements.resize(shape.size(), 0);
    planes.write(game, symmetry, &mut elements)?;
    Ok(Ok(Array { shape, elements }))
}
