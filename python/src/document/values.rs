//! From what Python assigns to a property, to its values.

use kifu::ValueBuf;
use kifu::properties::{ValueType, lookup};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyMapping, PyMemoryView, PyString, PyTuple};

use crate::argument::wrong_type;
use crate::fault::invalid;
use crate::mapping::takes_list;

/// The values for `node[name] = given`: one, or any iterable of them.
///
/// A `str` cannot say which `:` divides it. So an `old` value with the same text stays as it is.
pub(super) fn several(
    name: &str,
    given: &Bound<'_, PyAny>,
    old: &[ValueBuf],
) -> PyResult<Vec<ValueBuf>> {
    let items = if is_one(name, given) {
        vec![given.clone()]
    } else {
        given.try_iter()?.collect::<PyResult<_>>()?
    };
    let mut old = old.iter().cloned();
    let value = |item: &Bound<'_, PyAny>| {
        let new = one(name, item)?;
        let same = (old.next()).filter(|old| item.is_instance_of::<PyString>() && *old == new);
        Ok(same.unwrap_or(new))
    };
    items.iter().map(value).collect()
}

/// One value: a `str`, a number, or the two halves of a composed value as a tuple.
pub(super) fn one(name: &str, given: &Bound<'_, PyAny>) -> PyResult<ValueBuf> {
    match given.cast::<PyTuple>() {
        Ok(pair) if pair.len() == 2 && (is_composed(name) || lookup(name.as_bytes()).is_none()) => {
            let (first, second) = (pair.get_item(0)?, pair.get_item(1)?);
            Ok(ValueBuf::from_halves(
                text(name, &first)?,
                text(name, &second)?,
            ))
        }
        _ => text(name, given).map(Into::into),
    }
}

fn text(name: &str, given: &Bound<'_, PyAny>) -> PyResult<String> {
    use ValueType::{Label, Move, Point, PointPair, Stone};
    if let Ok(text) = given.cast::<PyString>() {
        return Ok(text.to_str()?.into());
    }
    // `(3, 15)` is no point of SGF, and must not be written as two numbers.
    let is_point = matches!(value_type(name), Some(Move | Point | PointPair | Stone));
    let is_label = value_type(name) == Some(Label) && given.is_instance_of::<PyTuple>();
    if !is_point && !given.is_instance_of::<PyBool>() {
        if let Ok(integer) = given.extract::<i128>() {
            return Ok(integer.to_string());
        }
        if let Ok(real) = given.extract::<f64>() {
            let text = real.is_finite().then(|| real.to_string());
            return text.ok_or_else(|| invalid(name, format_args!("SGF has no number {real}")));
        }
    }
    let expected = if is_point || is_label {
        r#"a point as SGF writes it, such as "pd" or what Board.sgf gives"#
    } else {
        "a str, a number, or a list of them"
    };
    Err(wrong_type(name, expected, given))
}

/// Whether `given` stands for one value, and not for several.
fn is_one(name: &str, given: &Bound<'_, PyAny>) -> bool {
    if let Ok(tuple) = given.cast::<PyTuple>() {
        // For `LB`, `("dd", "A")` is one label, and `("dd:A", "pp:B")` is two.
        let is_whole = |first: Bound<'_, PyAny>| {
            first.is_instance_of::<PyTuple>() || first.contains(":").unwrap_or(false)
        };
        return is_composed(name)
            && !(takes_list(name) && tuple.iter().next().is_none_or(is_whole));
    }
    given.is_instance_of::<PyString>()
        || given.is_instance_of::<PyBytes>()
        || given.is_instance_of::<PyByteArray>()
        || given.is_instance_of::<PyMemoryView>()
        || given.cast::<PyMapping>().is_ok()
        || given.try_iter().is_err()
}

fn is_composed(name: &str) -> bool {
    use ValueType::{Application, Figure, Label, PointPair, Size};
    matches!(
        value_type(name),
        Some(Application | Figure | Label | PointPair | Size)
    )
}

fn value_type(name: &str) -> Option<ValueType> {
    lookup(name.as_bytes()).map(|known| known.value_type())
}
