//! Turns one value.

use kifu::properties::{ValueType, lookup};
use kifu::{Value, ValueBuf};

use super::unturned::Cause;
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::board::symmetry::Symmetry;
use crate::property::blank::is_blank;
use crate::property::moves::Target;
use crate::property::points::{ends, point_pair};

/// Properties outside FF\[4\] that hold points: those that it dropped, and KGS's dead stones.
const OTHER_POINTS: [&str; 7] = ["EX", "KGSDE", "L", "M", "RG", "SC", "SE"];

/// A property that holds points.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    pub(super) name: &'static str,
    value_type: ValueType,
    /// If not, some program may mean another thing by the name, so no value is wrong.
    is_standard: bool,
}

impl Kind {
    pub(super) fn of(name: &[u8]) -> Option<Kind> {
        use ValueType::{Label, Move, Point, PointPair, Stone};
        let Some(definition) = lookup(name) else {
            return Some(Kind {
                name: OTHER_POINTS
                    .into_iter()
                    .find(|other| other.as_bytes() == name)?,
                value_type: Point,
                is_standard: false,
            });
        };
        let value_type = definition.value_type();
        matches!(value_type, Label | Move | Point | PointPair | Stone).then(|| Kind {
            name: definition.name(),
            value_type,
            is_standard: true,
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Turner {
    pub(super) symmetry: Symmetry,
    /// The board's size before.
    pub(super) size: Size,
}

impl Turner {
    /// The new value unless it is the same, and what is wrong with the old one if anything is.
    pub(super) fn turn(self, kind: Kind, value: Value<'_>) -> (Option<ValueBuf>, Option<Cause>) {
        let (raw, value_type) = (value.raw(), kind.value_type);
        let read = match value_type {
            ValueType::Move => match Target::from_sgf(raw, self.size) {
                Target::Point(point) | Target::OffBoard(point) => Some((point, point)),
                Target::Pass => return (None, None),
                Target::Unreadable => None,
            },
            _ if is_blank(value) => return (None, None),
            // An arrow from a point to itself is wrong, but it is plain where it goes.
            ValueType::PointPair => point_pair(raw),
            _ => ends(value_type, raw),
        };
        let Some((first, last)) = read else {
            return (None, kind.is_standard.then_some(Cause::Unreadable));
        };
        if value_type == ValueType::PointPair {
            let (new, cause) = self.turn_ends(first, last);
            let line = || ValueBuf::from_halves(new.0, new.1);
            return ((new != (first, last)).then(line), cause);
        }
        let old = Rectangle::new(first, last);
        let (new, cause) = self.turn_range(old);
        if cause.is_some() && !kind.is_standard {
            return (None, None);
        }
        let written = (new != old).then(|| match value.compose() {
            Some((_, text)) if value_type == ValueType::Label => {
                ValueBuf::from_halves(new.top_left, text)
            }
            _ => new.into(),
        });
        (written, cause)
    }

    fn turn_range(self, range: Rectangle) -> (Rectangle, Option<Cause>) {
        let Rectangle {
            top_left,
            mut bottom_right,
        } = range;
        if self.size.contains(top_left) {
            bottom_right.row = bottom_right.row.min(self.size.height() - 1);
            bottom_right.column = bottom_right.column.min(self.size.width() - 1);
        }
        let ((first, last), cause) = self.turn_ends(top_left, bottom_right);
        let cut = (bottom_right != range.bottom_right).then_some(Cause::PartlyOffBoard);
        (Rectangle::new(first, last), cause.or(cut))
    }

    fn turn_ends(self, first: Point, last: Point) -> ((Point, Point), Option<Cause>) {
        let Turner { symmetry, size } = self;
        if size.contains(first) && size.contains(last) {
            return (
                (symmetry.apply(first, size), symmetry.apply(last, size)),
                None,
            );
        }
        // `kb` is off a board of 9 by 13, and must not come to lie on one of 13 by 9.
        let keep_off = |point: Point| Point {
            row: point.column,
            column: point.row,
        };
        let ends = if symmetry.apply_to_size(size) == size {
            (first, last)
        } else {
            (keep_off(first), keep_off(last))
        };
        (ends, Some(Cause::OffBoard))
    }
}
