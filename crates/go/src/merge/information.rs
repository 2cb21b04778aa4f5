//! The game information of the merged tree, which is the first game's.

use kifu::properties::Role;
use kifu::{Document, EditError, NodeId, NodeRef};

use super::properties::{Properties, Property};
use crate::board::size::Size;
use crate::cut::trunk::trunk;
use crate::property::information::{role_in_root, role_of};

/// A record that differs in one of these may be of another game.
const DECISIVE: [&str; 4] = ["PB", "PW", "DT", "RE"];

#[derive(Clone, Debug)]
pub(super) struct Information {
    properties: Properties,
    size: Size,
    /// The node that has it, or else the root.
    pub(super) home: NodeId,
    /// Whether the trunk has any. FF\[4\] then allows none in a later node.
    is_in_trunk: bool,
    /// Whether the branches have their own instead, as the problems of a book may.
    is_in_branches: bool,
}

impl Information {
    pub(super) fn of(game: &Document, size: Size) -> Information {
        let home = trunk(game).find(|&node| has_information(node));
        Information {
            properties: Properties::new(in_trunk(game), size),
            size,
            home: home.map_or(game.root(), |node| node.id()),
            is_in_trunk: home.is_some(),
            is_in_branches: home.is_none() && game.nodes().any(has_information),
        }
    }

    /// Whether a record that follows the main line is one of the first game.
    pub(super) fn agrees_with(&self, game: &Document) -> bool {
        let differs = |property: Property| {
            DECISIVE.contains(&&*property.name)
                && self.properties.has(&property.name)
                && self.properties.is_news(&property, self.size)
        };
        !in_trunk(game).any(differs)
    }

    /// Takes from a record of the first game what that lacks, and gives what is at odds with it. Of
    /// another game, it gives all that is not the same.
    pub(super) fn add(&mut self, game: &Document, is_same_game: bool) -> Vec<Property> {
        if !is_same_game || self.is_in_branches {
            let is_news = |property: &Property| self.properties.is_news(property, self.size);
            return in_trunk(game).filter(is_news).collect();
        }
        self.is_in_trunk |= trunk(game).any(has_information);
        let refused = in_trunk(game).filter_map(|it| self.properties.add(it, self.size));
        refused.collect()
    }

    /// Whether the game information after a game's trunk can stay where it is.
    pub(super) fn allows_in_branches_of(&mut self, game: &Document) -> bool {
        if self.is_in_trunk {
            return trunk(game).any(has_information);
        }
        self.is_in_branches |= game.nodes().skip(trunk(game).count()).any(has_information);
        true
    }

    pub(super) fn write(&self, tree: &mut Document) -> Result<(), EditError> {
        self.properties.write(tree, self.home)
    }
}

/// Whether a property of a trunk's node is game information.
pub(super) fn is_information(property: &Property) -> bool {
    let first = property.values().next();
    first.is_some_and(|value| role_in_root(&property.name, value) == Role::GameInfo)
}

fn in_trunk(game: &Document) -> impl Iterator<Item = Property> {
    trunk(game)
        .flat_map(Property::all_of)
        .filter(is_information)
}

fn has_information(node: NodeRef<'_>) -> bool {
    (node.properties()).any(|(name, _)| role_of(&name.name()) == Role::GameInfo)
}
