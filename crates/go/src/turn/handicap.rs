//! Handicap stones in a turn.
//!
//! `HA[3]` with no `AB` means the three usual points. After a half turn the stones are on others,
//! so the record has to list them.

use kifu::{Color, Document, NodeId, ValueBuf};

use crate::board::Board;
use crate::board::handicap::ThirdStone;
use crate::board::point::Point;
use crate::board::set::PointSet;
use crate::board::size::Size;
use crate::board::symmetry::Symmetry;
use crate::error::Error;
use crate::play::nodes::{header, main_line, move_of, non_moves_of, third_stone};
use crate::property::blank::is_blank;
use crate::replay::referee::Referee;

/// A property to add before the turn, and its points.
type Setup = (&'static str, Vec<Point>);

/// The stones on the board when White starts, if they are two or more black ones on the usual
/// points, and the node of White's first move if there is one.
pub(super) fn usual_stones(document: &Document, size: Size) -> Option<(PointSet, Option<NodeId>)> {
    let (mut referee, _) = referee_for(document, size);
    let mut white_starts = None;
    for id in main_line(document) {
        non_moves_of(document, id).for_each(|non_move| _ = referee.apply(non_move));
        match move_of(document, id) {
            Some(played @ (Color::Black, _)) => _ = referee.play(referee.read(played)),
            Some((Color::White, _)) => {
                white_starts = Some(id);
                break;
            }
            None => {}
        }
    }
    referee.imply_handicap(white_starts.map(|_| Color::White));
    let (board, points) = (referee.board(), size.all_handicap_points());
    let stones: PointSet = points
        .filter(|&point| board.get(point) == Some(Color::Black))
        .collect();
    let are_alone = stones.len() == board.count(Color::Black) + board.count(Color::White);
    (stones.len() >= 2 && are_alone).then_some((stones, white_starts))
}

fn referee_for(document: &Document, size: Size) -> (Referee, ThirdStone) {
    let third = third_stone(document, &header(document), size);
    let mut referee = Referee::with_checkpoints(size, None);
    referee.set_third_stone(third);
    (referee, third)
}

/// Gives an `AB` to the implied stones that would not be implied after the turn, or with no turn, to
/// all of them.
pub(crate) fn list_implied_stones(
    document: &mut Document,
    size: Size,
    symmetry: Option<Symmetry>,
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
    symmetry: Option<Symmetry>,
) -> Result<Vec<(NodeId, Setup)>, Error> {
    let (mut referee, third) = referee_for(document, size);
    let (mut lines, mut depth) = (Vec::new(), 0);
    let mut unvisited = vec![(document.root(), document.root(), 0)];
    while let Some((id, start, parent_depth)) = unvisited.pop() {
        if !(parent_depth..depth).all(|_| referee.take_back()) {
            return Err(Error::TOO_DEEP);
        }
        depth = parent_depth + 1;
        referee.checkpoint();
        non_moves_of(document, id).for_each(|non_move| _ = referee.apply(non_move));
        let (node, next) = (document.node(id)?, move_of(document, id));
        if next.is_none() && node.first_child().is_some() {
            let is_fork = node.children().nth(1).is_some();
            let children = node.children().map(|child| child.id());
            unvisited.extend(children.map(|id| (id, if is_fork { id } else { start }, depth)));
            continue;
        }
        let is_implied = referee.imply_handicap(next.map(|(color, _)| color));
        let count = referee.handicap().filter(|_| is_implied).unwrap_or(0);
        lines.push((start, setup_for(count, third, referee.board(), symmetry)));
    }
    Ok(lines)
}

/// The board has the stones that a handicap of `count` implies, less those that `AE` has cleared.
fn setup_for(count: u32, third: ThirdStone, board: &Board, symmetry: Option<Symmetry>) -> Setup {
    let usual = |size: Size| {
        size.handicap_points_with(count, third)
            .into_iter()
            .flatten()
    };
    let size = board.size();
    let stones = Vec::from_iter(usual(size).filter(|&point| board.get(point).is_some()));
    let Some(symmetry) = symmetry else {
        return ("AB", stones);
    };
    let turned_size = symmetry.apply_to_size(size);
    // The points that will be the usual ones once the board is turned.
    let back = |point| symmetry.inverse().apply(point, turned_size);
    if PointSet::from_iter(usual(turned_size).map(back)) == usual(size).collect() {
        return ("AB", Vec::new());
    }
    if !stones.is_empty() {
        return ("AB", stones);
    }
    // With no stone to list, `HA` would imply new ones, and a third in either corner.
    let future = turned_size.handicap_points(if count == 3 { 4 } else { count });
    ("AE", future.into_iter().flatten().map(back).collect())
}
