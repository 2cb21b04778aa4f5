//! The points and lines that the current node has named, none of which it may name twice.

use std::collections::HashSet;

use super::finding::FindingKind;
use crate::board::point::Point;
use crate::board::size::Size;
use crate::property::restrictions::Layer;

const SIDE: usize = Size::MAX as usize;

/// How a point was named before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Overlap {
    ByOtherProperty,
    BySameProperty,
}

impl Overlap {
    pub(crate) fn kind(self, layer: Layer) -> FindingKind {
        if self == Overlap::BySameProperty || layer == Layer::Setup {
            FindingKind::RepeatedPoint
        } else {
            FindingKind::OverlappingMarkup
        }
    }
}

/// Nodes are given by numbers from 1 that never come again, so that nothing needs clearing.
#[derive(Clone, Debug)]
pub(crate) struct Named {
    /// For each layer and point, the node and the property that named it last.
    points: Vec<u64>,
    /// Each with whether it is an arrow.
    lines: HashSet<(bool, Point, Point)>,
    node_of_lines: u64,
}

impl Named {
    pub(crate) fn new() -> Named {
        Named {
            points: vec![0; Layer::COUNT * SIDE * SIDE],
            lines: HashSet::new(),
            node_of_lines: 0,
        }
    }

    /// Notes that a property of a layer names a point.
    pub(crate) fn point(
        &mut self,
        node: u64,
        layer: Layer,
        name: &str,
        point: Point,
    ) -> Option<Overlap> {
        let stamp = name
            .bytes()
            .take(2)
            .fold(node, |stamp, letter| stamp << 5 | u64::from(letter % 32));
        let index =
            (layer as usize * SIDE + usize::from(point.row)) * SIDE + usize::from(point.column);
        match std::mem::replace(&mut self.points[index], stamp) {
            last if last == stamp => Some(Overlap::BySameProperty),
            last if last >> 10 == stamp >> 10 => Some(Overlap::ByOtherProperty),
            _ => None,
        }
    }

    /// Notes a value of `AR` or `LN`, and tells whether it is new. Only an arrow has a direction.
    pub(crate) fn line(&mut self, node: u64, name: &str, from: Point, to: Point) -> bool {
        if std::mem::replace(&mut self.node_of_lines, node) != node {
            self.lines.clear();
            // Clearing takes time in proportion to the capacity.
            self.lines.shrink_to(100);
        }
        self.lines.insert(match name {
            "AR" => (true, from, to),
            _ => (false, from.min(to), from.max(to)),
        })
    }
}
