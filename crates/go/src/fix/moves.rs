//! Leaves a node with the one move that is played in it, and a line with the stones that it starts with.

use kifu::Color;

use super::node::{Item, Node, Property};
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::check::finding::{FindingKind, Findings};
use crate::property::action::NonMove;
use crate::property::blank::is_blank;

/// Of `B` and `W` in one node, only `B` is played.
pub(super) fn keep_one_move(node: &mut Node<'_>, changes: &mut Findings) {
    if node.find("B").is_none() {
        return;
    }
    for white in node.properties.iter_mut().filter(|found| found.name == "W") {
        changes.add(FindingKind::TwoMoves, white.event, || {
            "moved `W`, which is not played, to the comment".into()
        });
        node.notes.take(white);
    }
}

/// Whether the property lists stones, readable or not.
pub(super) fn lists_stones(property: &Property<'_>) -> bool {
    matches!(&*property.name, "AB" | "AW")
        && !property.items.iter().all(|item| is_blank(item.value()))
}

/// Gives an `AB` to the [further stones](NonMove::FurtherStone) of `B[dd][dp][pp]`. The node's line
/// must have had no move and no stones.
pub(super) fn list_further_stones(node: &mut Node<'_>, size: Size, changes: &mut Findings) {
    let (mut played, mut has_stones) = (None, false);
    for mut property in std::mem::take(&mut node.properties) {
        has_stones |= lists_stones(&property);
        let is_stone = |item: &mut Item<'_>| {
            let point = Point::from_sgf(item.value().raw());
            let further =
                NonMove::of_further_move(Color::Black, point, *played.get_or_insert(point));
            further.is_some() && point.is_some_and(|point| size.contains(point))
        };
        if property.name == "B" && !has_stones {
            let items = Vec::from_iter(property.items.extract_if(.., is_stone));
            if let Some(first) = items.first() {
                changes.add(FindingKind::TooManyValues, first.event, || {
                    "listed the handicap stones beside this move in `AB`".into()
                });
                let listed = Property::new("AB", first.clone());
                node.properties.push(Property { items, ..listed });
            }
        }
        node.properties.push(property);
    }
}

/// With no stone left in its list, `HA` would imply some, unless their points are emptied.
pub(super) fn empty_handicap_points(node: &mut Node<'_>, size: Size) {
    let emptied = node.find("AE").map_or(Vec::new(), |found| {
        let ranges = found.items.iter();
        Vec::from_iter(ranges.filter_map(|item| Rectangle::from_sgf(item.value().raw())))
    });
    let is_new = |&point: &Point| !emptied.iter().any(|range| range.contains(point));
    for point in size.all_handicap_points().filter(is_new) {
        let item = Item::new(point.to_string(), node.event);
        match node.find("AE") {
            Some(property) => property.items.push(item),
            None => node.properties.push(Property::new("AE", item)),
        }
    }
}
