//! Whether a value is of its property's type.

use kifu::Value;
use kifu::properties::{Arity, Definition, Role, ValueType};

use super::finding::FindingKind;
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::property::points::{point_pair, split_pair};

/// A kind of finding, and its message.
type Fault = (FindingKind, String);

/// The largest board stands in for an impossible one, so that one bad `SZ` is one finding.
const LARGEST: Size = Size::new(Size::MAX, Size::MAX).unwrap();

/// A bit for each point.
#[derive(Clone, Debug)]
struct PointSet([u64; Size::MAX as usize]);

impl PointSet {
    const EMPTY: PointSet = PointSet([0; Size::MAX as usize]);

    /// Returns whether all the points are new.
    fn insert(
        &mut self,
        Rectangle {
            top_left,
            bottom_right,
        }: Rectangle,
    ) -> bool {
        let columns = (2 << bottom_right.column) - (1 << top_left.column);
        let mut overlap = 0;
        for row in &mut self.0[top_left.row.into()..=bottom_right.row.into()] {
            overlap |= *row & columns;
            *row |= columns;
        }
        overlap == 0
    }
}

#[derive(Clone, Debug)]
pub(super) struct Values {
    is_go: bool,
    size: Option<Size>,
    /// The points of the current list of markup.
    marked: PointSet,
    /// The points that `AB`, `AW` and `AE` have named in the node `setup_node`.
    set_up: PointSet,
    setup_node: u64,
}

impl Values {
    pub(super) fn new() -> Values {
        Values {
            is_go: true,
            size: None,
            marked: PointSet::EMPTY,
            set_up: PointSet::EMPTY,
            setup_node: 0,
        }
    }

    pub(super) fn start(&mut self, is_go: bool, size: Option<Size>) {
        (self.is_go, self.size) = (is_go, size);
    }

    /// What is wrong with a property's `nth` value, counting from 1.
    pub(super) fn fault(
        &mut self,
        definition: &Definition,
        value: Value<'_>,
        nth: u64,
        node: u64,
    ) -> Option<Fault> {
        let name = definition.name();
        if definition.arity() == Arity::One && nth > 1 {
            let is_foreign_move = !self.is_go && definition.value_type() == ValueType::Move;
            return (nth == 2 && !is_foreign_move).then(|| {
                (
                    FindingKind::TooManyValues,
                    format!("`{name}` takes one value; only the first counts"),
                )
            });
        }
        let is_blank = || value.raw().trim_ascii().is_empty();
        let is_number = |value: Value<'_>| value.number().is_some();
        let (is_valid, expected) = match definition.value_type() {
            ValueType::None => (is_blank(), "an empty value"),
            ValueType::Number => (is_digits(value.raw()) || is_number(value), "a whole number"),
            ValueType::Real => (
                is_decimal(value.raw()) || value.real().is_some(),
                "a number such as 6.5",
            ),
            ValueType::Double => (value.double().is_some(), "1 or 2"),
            ValueType::Color => (value.color().is_some(), "B or W"),
            ValueType::Size if self.is_go && self.size.is_none() => {
                let message =
                    "`SZ` must be from 1 to 52, as in `19` or `9:13`; the game is not replayed";
                return Some((FindingKind::InvalidSize, message.into()));
            }
            ValueType::Size => {
                let is_pair = || {
                    value
                        .compose()
                        .is_some_and(|(a, b)| is_number(a) && is_number(b))
                };
                (
                    is_digits(value.raw()) || is_number(value) || is_pair(),
                    "a size such as `19` or `9:13`",
                )
            }
            ValueType::Figure => {
                let is_named = value.compose().is_some_and(|(flags, _)| is_number(flags));
                (
                    is_blank() || is_named,
                    "an empty value, or a number, `:` and a name",
                )
            }
            ValueType::Point | ValueType::Stone | ValueType::PointPair | ValueType::Label
                if self.is_go =>
            {
                if nth == 1 {
                    self.marked = PointSet::EMPTY;
                }
                let may_be_blank = definition.arity() == Arity::ListOrEmpty && nth == 1;
                return if may_be_blank && is_blank() {
                    None
                } else {
                    self.points_fault(definition, value.raw(), node)
                };
            }
            // Most programs leave the `:` and their version out of `AP`, so that is text like any other.
            _ => return None,
        };
        (!is_valid).then(|| invalid(definition, expected))
    }

    fn points_fault(&mut self, definition: &Definition, raw: &[u8], node: u64) -> Option<Fault> {
        let name = definition.name();
        let value_type = definition.value_type();
        let single = |raw| Point::from_sgf(raw).map(|point| (point, point));
        let (ends, expected) = match value_type {
            ValueType::Label => (
                split_pair(raw).and_then(|(point, _)| single(point)),
                "a point, `:` and text",
            ),
            ValueType::PointPair => (
                point_pair(raw).filter(|(a, b)| a != b),
                "two different points, as in `aa:cc`",
            ),
            _ => (
                single(raw).or_else(|| point_pair(raw)),
                "a point such as `aa`, or a range such as `aa:cc`",
            ),
        };
        let Some((first, last)) = ends else {
            return Some(invalid(definition, expected));
        };

        let size = self.size.unwrap_or(LARGEST);
        if let Some(point) = [first, last]
            .into_iter()
            .find(|&point| !size.contains(point))
        {
            let message = format!("`{name}` names `{point}`, which a {size} board does not have");
            return Some((FindingKind::PointOutsideBoard, message));
        }
        if value_type == ValueType::PointPair {
            return None;
        }

        let points = Rectangle::new(first, last);
        let (is_new, earlier) = if definition.role() == Role::Setup {
            if std::mem::replace(&mut self.setup_node, node) != node {
                self.set_up = PointSet::EMPTY;
            }
            (self.set_up.insert(points), "this node's setup")
        } else {
            (self.marked.insert(points), "this list")
        };
        let is_range = value_type != ValueType::Label && raw.contains(&b':');
        if is_range && (first == last || (first, last) != (points.top_left, points.bottom_right)) {
            let Rectangle {
                top_left,
                bottom_right,
            } = points;
            let right = if first == last {
                first.to_string()
            } else {
                format!("{top_left}:{bottom_right}")
            };
            let message =
                format!("a range goes from its top left to its bottom right; write `{right}`");
            return Some((FindingKind::InvalidRange, message));
        }
        (!is_new).then(|| {
            (
                FindingKind::RepeatedPoint,
                format!("`{name}` names a point that {earlier} has named already"),
            )
        })
    }
}

fn invalid(definition: &Definition, expected: &str) -> Fault {
    let message = format!(
        "`{}` ({}) takes {expected}",
        definition.name(),
        definition.meaning()
    );
    (FindingKind::InvalidValue, message)
}

// Servers write the time left after every move, so the usual forms are passed without decoding.

fn is_digits(raw: &[u8]) -> bool {
    matches!(raw.len(), 1..=18) && raw.iter().all(u8::is_ascii_digit)
}

fn is_decimal(raw: &[u8]) -> bool {
    raw.splitn(2, |&byte| byte == b'.').all(is_digits)
}
