//! Handicap stones that a record only implies.
//!
//! `HA[3]` with no `AB` means the three usual points. After a half turn the stones are on others,
//! so the record has to list them.

use kifu::{Document, NodeId, ValueBuf};

use crate::board::Board;
use crate::board::point::Point;
use crate::board::set::PointSet;
use crate::board::size::Size;
use crate::board::symmetry::Symmetry;
use crate::error::Error;
use crate::play::nodes::{Nodes, move_of};
use crate::property::action::Interlude;
use crate::property::blank::is_blank;
use crate::property::effect::Effect;
use crate::replay::referee::Referee;

/// A property to add before the turn, and its points.
type Setup = (&'static str, Vec<Point>);

/// Gives an `AB` to the implied stones that would not be implied after the turn.
pub(super) fn list_implied_stones(
    document: &mut Document,
    size: Size,
    symmetry: Symmetry,
) -> Result<(), Error> {
    let mut lines = needed_setup(document, size, symmetry)?;
    if lines.iter().all(|(_, setup)| *setup == lines[0].1) {
        lines.truncate(1);
        lines.iter_mut().for_each(|(id, _)| *id = document.root());
    }
    for (id, (name, points)) in lines.into_iter().filter(|(_, setup)| !setup.1.is_empty()) {
        let kept = document
            .node(id)?
            .values(name)
            .filter(|&value| !is_blank(value));
        let mut values = Vec::from_iter(kept.map(ValueBuf::from));
        values.extend(points.into_iter().map(ValueBuf::from));
        document.set_all(id, name, values)?;
    }
    Ok(())
}

/// For each line of play, the node where it parts from the others before its first move, and the
/// setup that it needs. Games that were merged into one tree each have their own handicap.
fn needed_setup(
    document: &Document,
    size: Size,
    symmetry: Symmetry,
) -> Result<Vec<(NodeId, Setup)>, Error> {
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
        lines.push((start, setup_for(count, referee.board(), symmetry)));
    }
    Ok(lines)
}

/// The board has the stones that a handicap of `count` implies, less those that `AE` has cleared.
fn setup_for(count: u32, board: &Board, symmetry: Symmetry) -> Setup {
    let usual = |size: Size| size.handicap_points(count).into_iter().flatten();
    let (size, turned_size) = (board.size(), symmetry.apply_to_size(board.size()));
    // The points that will be the usual ones once the board is turned.
    let future = || usual(turned_size).map(|point| symmetry.inverse().apply(point, turned_size));
    if PointSet::from_iter(future()) == usual(size).collect() {
        return ("AB", Vec::new());
    }
    match Vec::from_iter(usual(size).filter(|&point| board.get(point).is_some())) {
        // With no stone to list, `HA` would imply new ones.
        stones if stones.is_empty() => ("AE", future().collect()),
        stones => ("AB", stones),
    }
}
