//! Adds the nodes of one game to the tree.

use kifu::internal::append;
use kifu::properties::Role;
use kifu::{Document, EditError, NodeId, NodeRef};

use super::Merger;
use super::index::{Spot, Step, Walk};
use super::information::is_information;
use super::key::Orientation;
use super::properties::{Properties, Property};
use super::sources::GameIndex;
use crate::board::symmetry::Symmetry;
use crate::cut::trunk::trunk;
use crate::play::nodes::{header_nodes, move_of};
use crate::property::information::role_of;

/// The game that is being added.
#[derive(Clone, Copy)]
pub(super) struct Copied {
    pub(super) game: GameIndex,
    /// Whether game information after its trunk may stay a property.
    keeps_information: bool,
}

impl Merger {
    pub(super) fn start_game(&mut self, game: &Document, name: &str) -> Copied {
        let annotator = trunk(game).find_map(|node| node.get("AN"));
        let annotator = annotator.map(|value| value.simple_text());
        Copied {
            game: self.sources.add(name, &annotator.unwrap_or_default()),
            keeps_information: self.information.allows_in_branches_of(game),
        }
    }

    /// Walks a game that lies as the tree does.
    fn walk<'a>(&self, game: &'a Document) -> Walk<'a, Spot> {
        let (symmetry, size) = (Symmetry::IDENTITY, self.start.size());
        Walk::new(
            game,
            Orientation { symmetry, size },
            Spot::new(self.tree.root()),
        )
    }

    /// Indexes the first game, of which the tree is a clone. A node that repeats an earlier one is
    /// removed there, and added as if it were another game's.
    pub(super) fn take_over(&mut self, first: &Document, copied: Copied) -> Result<(), EditError> {
        self.note_comments(first.node(first.root())?, first.root(), copied);
        let mut walk = self.walk(first);
        while let Some((node, parent, step)) = walk.next() {
            let (id, is_in_tree) = (node.id(), self.tree.node(node.id()).is_ok());
            if is_in_tree && self.index.find(&self.tree, parent, &step).is_none() {
                self.note_comments(node, id, copied);
                walk.enter(node, self.index.insert(parent, step, id));
                continue;
            }
            if is_in_tree {
                self.tree.remove_node(id)?;
            }
            walk.enter(node, self.add_node(node, parent, step, copied)?.0);
        }
        Ok(())
    }

    /// If the game leaves the tree's main line, gives its first node that is new, or else its last.
    pub(super) fn add_nodes(
        &mut self,
        game: &Document,
        copied: Copied,
    ) -> Result<Option<NodeId>, EditError> {
        // The first move says whose turn it is.
        let states_turn = header_nodes(&game).all(|id| move_of(&game, id).is_none());
        let root = game.node(game.root())?;
        self.add_to_start(root, self.tree.root(), states_turn, copied)?;

        let mut main_line = game.main_line().skip(1).map(|node| node.id());
        let (mut has_left, mut ending, mut is_own) = (false, None, false);
        let mut walk = self.walk(game);
        while let Some((node, parent, step)) = walk.next() {
            let (spot, is_new) = if matches!(step, Step::InTrunk) {
                let spot = self.index.find(&self.tree, parent, &step).unwrap_or(parent);
                self.add_to_start(node, spot.node, states_turn, copied)?;
                (spot, false)
            } else {
                self.add_node(node, parent, step, copied)?
            };
            // In file order, the main line comes first.
            if main_line.next().is_some() && !is_own {
                has_left |= self.tree.node(spot.node)?.previous_sibling().is_some();
                (ending, is_own) = (Some(spot.node), is_new);
            }
            walk.enter(node, spot);
        }
        Ok(ending.filter(|_| has_left))
    }

    /// Gives the spot that stands for a node after the trunk, and tells whether that is new.
    fn add_node(
        &mut self,
        node: NodeRef<'_>,
        parent: Spot,
        step: Step,
        copied: Copied,
    ) -> Result<(Spot, bool), EditError> {
        let end = self.index.end_of(parent);
        let is_leaf = self.tree.node(end.node)?.first_child().is_none();
        // A remark that the tree lacks joins the node before it, since it cannot come between two.
        let before = (matches!(step, Step::Stay(_)) && !is_leaf).then_some(end);
        let Some(spot) = self.index.find(&self.tree, parent, &step).or(before) else {
            let id = self.copy(node, end.node, copied)?;
            return Ok((self.index.insert(parent, step, id), true));
        };
        let is_in_key = |name: &str| matches!(name, "B" | "W" | "AB" | "AW" | "AE");
        for property in Property::all_of(node).filter(|it| !is_in_key(&it.name)) {
            self.add_property(property, spot.node, copied)?;
        }
        Ok((spot, false))
    }

    /// Takes a node of the trunk, whose stones the tree has, and whose game information is added later.
    fn add_to_start(
        &mut self,
        node: NodeRef<'_>,
        target: NodeId,
        states_turn: bool,
        copied: Copied,
    ) -> Result<(), EditError> {
        for property in Property::all_of(node).filter(|it| !is_information(it)) {
            if role_of(&property.name) != Role::Setup || (property.name == "PL" && states_turn) {
                self.add_property(property, target, copied)?;
            }
        }
        Ok(())
    }

    fn add_property(
        &mut self,
        property: Property,
        target: NodeId,
        copied: Copied,
    ) -> Result<(), EditError> {
        let (node, size) = (self.tree.node(target)?, self.start.size());
        let refused = match (&*property.name, role_of(&property.name)) {
            (_, Role::Root) => None,
            ("C", _) => {
                let add = |value| self.comments.add(target, copied.game, value, false);
                property.values().for_each(add);
                None
            }
            (_, role) => {
                let own = || Properties::new(Property::all_of(node), size);
                let properties = self.properties.entry(target).or_insert_with(own);
                if let Some(reused) = properties.reused_signs(&property, size) {
                    self.comments.attribute(target, copied.game, &reused);
                }
                if role == Role::GameInfo && !copied.keeps_information {
                    properties.is_news(&property, size).then_some(property)
                } else {
                    properties.add(property, size)
                }
            }
        };
        refused.inspect(|refused| self.comments.quote(target, copied.game, refused));
        Ok(())
    }

    /// Adds a node as the last child of `parent`.
    fn copy(
        &mut self,
        node: NodeRef<'_>,
        parent: NodeId,
        copied: Copied,
    ) -> Result<NodeId, EditError> {
        let (id, mut kept) = (self.tree.add_child(parent)?, Vec::new());
        for property in Property::all_of(node) {
            match role_of(&property.name) {
                Role::Root => {}
                Role::GameInfo if !copied.keeps_information => {
                    self.comments.quote(id, copied.game, &property);
                }
                _ => kept.push(property),
            }
        }
        let kept = Vec::from_iter(kept.iter().map(|it| (&*it.name, &it.values[..])));
        append(&mut self.tree, id, &kept)?;
        self.note_comments(node, id, copied);
        Ok(id)
    }

    /// Takes a node whose comments the tree has, in its node `id`.
    fn note_comments(&mut self, node: NodeRef<'_>, id: NodeId, copied: Copied) {
        for value in node.values("C") {
            self.comments.add(id, copied.game, value, true);
        }
    }
}
