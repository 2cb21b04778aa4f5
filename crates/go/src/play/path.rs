//! The nodes from the root to a cursor, and the board that they lead to.

use std::collections::HashMap;

use kifu::Color;

use super::goban::Goban;
use super::nodes::sealed::Link;
use super::nodes::{Nodes, header, move_of, non_moves_of, third_stone};
use crate::board::Board;
use crate::board::handicap::ThirdStone;
use crate::board::size::Size;
use crate::check::dialect::Dialect;
use crate::error::Error;
use crate::property::action::NonMove;
use crate::property::effect::Effect;
use crate::property::markup::Markup;
use crate::property::moves::Move;
use crate::property::restrictions::INHERITED;
use crate::replay::step::Step;

/// A cursor without its game. The Python package keeps one beside a document that others may edit.
#[derive(Clone, Debug)]
pub struct Path<Id> {
    /// The root's comes first, and is always there between calls.
    visits: Vec<Visit<Id>>,
    depths: HashMap<Id, usize>,
    pub(super) goban: Goban,
    /// Whether the board's latest checkpoint holds what [`look_ahead`](Self::look_ahead) did.
    has_looked_ahead: bool,
    has_corners_in_view: bool,
    third_stone: ThirdStone,
}

/// A node of the path.
#[derive(Clone, Copy, Debug)]
struct Visit<Id> {
    id: Id,
    /// Whether the board has a checkpoint for the node's setup. Its move has one of its own.
    has_setup: bool,
    step: Option<Step>,
    /// Whether this node or one above it has `PL`.
    has_stated_turn: bool,
    /// For each of [`INHERITED`], the depth of the latest node that has it.
    inherits_from: [Option<u32>; 2],
}

impl<Id: Copy + Eq + std::hash::Hash> Path<Id> {
    pub(super) fn new(nodes: &impl Nodes<Id = Id>) -> Result<Path<Id>, Error> {
        let header = header(nodes);
        let size = header.go_board()?;
        let mut path = Path {
            visits: Vec::new(),
            depths: HashMap::new(),
            goban: Goban::with(size, None),
            has_looked_ahead: false,
            has_corners_in_view: Dialect::of(&header).has_corners_in_view(),
            third_stone: third_stone(nodes, &header, size),
        };
        path.goban.set_third_stone(path.third_stone);
        path.go_to(nodes, nodes.root_id());
        Ok(path)
    }

    pub(super) fn depth(&self) -> usize {
        self.visits.len() - 1
    }

    pub(super) fn id(&self) -> Id {
        self.visits[self.depth()].id
    }

    pub(super) fn step(&self) -> Option<Step> {
        self.visits[self.depth()].step
    }

    /// Goes up to the nearest node that is above the target too, and down from there. The target
    /// must be one of the nodes.
    pub(super) fn go_to(&mut self, nodes: &impl Nodes<Id = Id>, target: Id) {
        let (mut below, mut above) = (Vec::new(), Some(target));
        while let Some(id) = above.filter(|id| !self.depths.contains_key(id)) {
            below.push(id);
            above = nodes.linked(id, Link::Parent);
        }
        self.truncate(nodes, above.map_or(0, |id| self.depths[&id] + 1));
        for id in below.into_iter().rev() {
            self.enter(nodes, id);
        }
        self.look_ahead(nodes);
    }

    /// Catches up with edits to these nodes, or with `None` to any. If the last node has been
    /// removed, it goes to the nearest above it that is left.
    ///
    /// # Errors
    ///
    /// The game no longer has a board. The path is still sound, on a board of the old size.
    pub fn read_again(
        &mut self,
        nodes: &impl Nodes<Id = Id>,
        edited: Option<&[Id]>,
    ) -> Result<(), Error> {
        let left = self.visits.iter().rev().map(|visit| visit.id);
        let target = { left }.find(|&id| nodes.find(id).is_some());
        let header = header(nodes);
        let (size, old_size) = (header.go_board(), self.goban.board().size());
        self.has_corners_in_view = Dialect::of(&header).has_corners_in_view();
        let new_size = *size.as_ref().unwrap_or(&old_size);
        let old_third = self.third_stone;
        self.third_stone = third_stone(nodes, &header, new_size);
        match edited {
            Some(edited) if (new_size, self.third_stone) == (old_size, old_third) => {
                let depths = edited.iter().filter_map(|id| self.depths.get(id).copied());
                self.truncate(nodes, depths.min().unwrap_or(usize::MAX));
            }
            _ => self.clear(new_size),
        }
        self.go_to(nodes, target.unwrap_or(nodes.root_id()));
        size.map(drop)
    }

    pub(super) fn markup(&self, nodes: &impl Nodes<Id = Id>) -> Markup {
        let visit = self.visits[self.depth()];
        let mut markup = Markup::new(self.goban.board().size());
        for (name, depth) in INHERITED.into_iter().zip(visit.inherits_from) {
            let Some(depth) = depth else { continue };
            let values = nodes.values_of(self.visits[depth as usize].id);
            let values =
                Vec::from_iter(values.filter(|found| found.0 == name).map(|found| found.1));
            markup.inherit(name, &values, self.has_corners_in_view);
        }
        for (ident, value) in nodes.values_of(visit.id) {
            if !INHERITED.iter().any(|&name| ident == name) {
                markup.add(&ident.name_bytes(), value);
            }
        }
        markup
    }

    pub(super) fn board_before_move(&mut self, nodes: &impl Nodes<Id = Id>) -> Board {
        let (id, Some(step)) = (self.id(), self.step()) else {
            return self.goban.board().clone();
        };
        // The handicap's checkpoint stands in for the move's, until the node is entered again.
        self.goban.undo();
        self.goban.checkpoint();
        self.goban.imply_handicap(Some(step.color()));
        let board = self.goban.board().clone();
        self.truncate(nodes, self.depth());
        self.go_to(nodes, id);
        board
    }

    fn clear(&mut self, size: Size) {
        self.visits.clear();
        self.depths.clear();
        (self.goban, self.has_looked_ahead) = (Goban::with(size, None), false);
        self.goban.set_third_stone(self.third_stone);
    }

    /// Takes back all but so many nodes.
    fn truncate(&mut self, nodes: &impl Nodes<Id = Id>, len: usize) {
        let mut checkpoints = usize::from(std::mem::take(&mut self.has_looked_ahead));
        for visit in self.visits.drain(len.min(self.visits.len())..) {
            self.depths.remove(&visit.id);
            checkpoints += usize::from(visit.has_setup) + usize::from(visit.step.is_some());
        }
        // A board forgets a past of millions of changes, and then it is played again.
        if !(0..checkpoints).all(|_| self.goban.undo()) {
            let visits = std::mem::take(&mut self.visits);
            self.clear(self.goban.board().size());
            for visit in visits {
                self.enter(nodes, visit.id);
            }
        }
    }

    /// Adds a child of the last node, with its setup and then its move.
    fn enter(&mut self, nodes: &impl Nodes<Id = Id>, id: Id) {
        let (parent, depth) = (self.visits.last(), self.visits.len());
        let mut inherits_from = parent.map_or([None; 2], |parent| parent.inherits_from);
        let (mut has_setup, mut turn) = (false, None);
        for non_move in non_moves_of(nodes, id) {
            if !std::mem::replace(&mut has_setup, true) {
                self.goban.checkpoint();
            }
            if let NonMove::Turn(value) = non_move {
                turn = turn.or(value.color());
            }
            self.goban.apply(non_move);
        }
        for (ident, _) in nodes.values_of(id) {
            if let Some(index) = INHERITED.iter().position(|&name| ident == name) {
                inherits_from[index] = Some(depth as u32);
            }
        }
        let step = move_of(nodes, id).map(|(color, raw)| {
            let played = Move::read(color, raw, self.goban.board().size());
            self.goban.execute(played)
        });
        if let Some(color) = turn {
            self.goban.set_turn(color);
        }
        self.visits.push(Visit {
            id,
            has_setup,
            step,
            has_stated_turn: turn.is_some() || parent.is_some_and(|parent| parent.has_stated_turn),
            inherits_from,
        });
        self.depths.insert(id, depth);
    }

    /// Before the first move, it is that move which tells whose turn it is, and whether `HA` stands
    /// for stones that are not listed. Another child may tell otherwise, so this is taken back
    /// before any step.
    fn look_ahead(&mut self, nodes: &impl Nodes<Id = Id>) {
        if self.goban.last_move().is_some() {
            return;
        }
        self.goban.checkpoint();
        self.has_looked_ahead = true;
        let child = nodes.linked(self.id(), Link::FirstChild);
        let next = child.and_then(|child| Some(move_of(nodes, child)?.0));
        let is_setup = |(ident, _)| matches!(Effect::of(ident), Effect::SetUp(_));
        if child.is_none_or(|child| next.is_some() && !nodes.values_of(child).any(is_setup)) {
            self.goban.imply_handicap(next);
        }
        let after_handicap = (self.goban.handicap() >= Some(2)).then_some(Color::White);
        if let Some(color) = next.or(after_handicap)
            && !self.visits[self.depth()].has_stated_turn
        {
            self.goban.set_turn(color);
        }
    }
}
