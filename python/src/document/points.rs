//! Keeps what no program could read as a point out of a game of Go.

use kifu::Value;
use kifu::properties::{Arity, Definition, ValueType};
use kifu_go::{Point, Rectangle, Size, Target};

/// Whether the property's values name points.
pub(super) fn has_points(definition: &Definition) -> bool {
    use ValueType::{Label, Move, Point, PointPair, Stone};
    matches!(
        definition.value_type(),
        Label | Move | Point | PointPair | Stone
    )
}

/// Says what is wrong with a value of such a property.
pub(super) fn check(definition: &Definition, value: Value<'_>, size: Size) -> Result<(), String> {
    let (text, halves) = (value.text(), value.compose());
    let point = |half: Value<'_>| check_point(&half.text(), size);
    match (definition.value_type(), halves) {
        (ValueType::Move, _) if text.trim().eq_ignore_ascii_case("pass") => {
            Err(r#"SGF writes a pass as """#.into())
        }
        (ValueType::Move, _) => match Target::from_sgf(text.as_bytes(), size) {
            Target::Pass => Ok(()),
            _ => check_point(&text, size),
        },
        (ValueType::Label, Some((at, _))) => point(at),
        (ValueType::Label, None) => Err(format!(r#"expected ("dd", "text"), not {text:?}"#)),
        (ValueType::PointPair, Some((from, to))) => point(from).and(point(to)),
        (ValueType::PointPair, None) => Err(format!(r#"expected ("aa", "cc"), not {text:?}"#)),
        _ if text.is_empty() && definition.arity() == Arity::ListOrEmpty => Ok(()),
        _ => match Rectangle::from_sgf(text.as_bytes()) {
            Some(range) => check_point(&range.bottom_right().to_string(), size),
            None => check_point(&text, size),
        },
    }
}

fn check_point(text: &str, size: Size) -> Result<(), String> {
    match (text.parse(), Point::from_gtp(text, size)) {
        (Ok(point), _) if size.contains(point) => Ok(()),
        (Ok(_), _) => Err(format!(
            "a {size} board has no point {text:?}; for a larger board, set SZ first"
        )),
        (_, Ok(point)) => Err(format!(
            r#"SGF writes {} as "{point}" on a {size} board; Board.sgf converts points"#,
            text.trim()
        )),
        _ => Err(format!(
            r#"expected a point as SGF writes it, such as "pd", not {text:?}"#
        )),
    }
}
