//! Handicap stones that a record only implies.
//!
//! `HA[3]` with no `AB` means the three usual points. After a half turn the stones are on others,
//! so the record has to list them.

use kifu::{Document, NodeId};

use crate::board::point::Point;
use crate::board::set::PointSet;
use crate::board::size::Size;
use crate::board::symmetry::Symmetry;
use crate::error::Error;
use crate::play::nodes::{Nodes, move_of};
use crate::property::action::Interlude;
use crate::property::effect::Effect;
use crate::replay::referee::Referee;

/// Gives an `AB` to the implied stones that would not be implied after the turn.
pub(super) fn list_implied_stones(
    document: &mut Document,
    size: Size,
    symmetry: Symmetry,
) -> Result<(), Error> {
    let mut lines = stones_to_list(document, size, symmetry)?;
    if lines.iter().all(|(_, stones)| *stones == lines[0].1) {
        lines.truncate(1);
        lines.iter_mut().for_each(|(id, _)| *id = document.root());
    }
    for (id, stones) in lines {
        if !stones.is_empty() {
            document.set_all(id, "AB", stones)?;
        }
    }
    Ok(())
}

/// For each line of play, the node where it parts from the others before its first move, and the
/// stones that it has to list. Games that were merged into one tree each have their own handicap.
fn stones_to_list(
    document: &Document,
    size: Size,
    symmetry: Symmetry,
) -> Result<Vec<(NodeId, Vec<Point>)>, Error> {
    let mut referee = Referee::with_checkpoints(size, None);
    let (mut lines, mut depth) = (Vec::new(), 0);
    let mut unvisited = vec![(document.root(), document.root(), 0)];
    while let Some((id, start, parent_depth)) = unvisited.pop() {
        if !(parent_depth..depth).all(|_| referee.take_back()) {
            return Err(Error::TOO_DEEP);
        }
        depth = parent_depth + 1;
        referee.checkpoint();
        for (ident, value) in document.values_of(id) {
            if let Some(interlude) = Interlude::of(Effect::of(ident), value) {
                referee.apply(interlude);
            }
        }
        let (node, next) = (document.node(id)?, move_of(document, id));
        if next.is_none() && node.first_child().is_some() {
            let is_fork = node.children().nth(1).is_some();
            let children = node.children().map(|child| child.id());
            unvisited.extend(children.map(|id| (id, if is_fork { id } else { start }, depth)));
            continue;
        }
        let is_implied = referee.imply_handicap(next.map(|(color, _)| color));
        let count = referee.handicap().filter(|_| is_implied).unwrap_or(0);
        let usual = |size: Size| size.handicap_points(count).into_iter().flatten();
        let turned = usual(size).map(|point| symmetry.apply(point, size));
        let is_moved = PointSet::from_iter(turned) != usual(symmetry.apply_to_size(size)).collect();
        let stones = usual(size).filter(|&point| is_moved && referee.board().get(point).is_some());
        lines.push((start, stones.collect()));
    }
    Ok(lines)
}
