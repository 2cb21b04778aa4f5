//! Splits a node that holds what FF\[4\] wants in two.

use kifu::properties::Role;

use super::node::{Node, Property};
use crate::check::finding::{FindingKind, Findings};

/// Returns a node to go before this one, with its setup, if it has properties of moves too.
///
/// As the specification says, the node's name and the root's own properties go with it.
pub(super) fn split_setup<'a>(node: &mut Node<'a>, changes: &mut Findings) -> Option<Node<'a>> {
    let with_role = |role| {
        node.properties
            .iter()
            .find(|property| property.role() == role && !property.items.is_empty())
    };
    let (_, of_move) = (with_role(Role::Setup)?, with_role(Role::Move)?);
    let has_move = node.properties.iter().any(Property::is_move);
    let kind = if has_move {
        FindingKind::MoveWithSetup
    } else {
        FindingKind::MovePropertyWithSetup
    };
    changes.add(kind, of_move.event, || {
        "gave the setup a node of its own, before this one".into()
    });
    let is_root = with_role(Role::Root).is_some();
    let goes_first = |property: &mut Property<'a>| match property.role() {
        Role::Move => false,
        // With no move to speak of, comments and marks speak of the setup.
        Role::Any => !has_move || property.name == "N",
        // A variation that starts with game information and no move can be taken for a new game.
        Role::GameInfo => !has_move || is_root,
        _ => true,
    };
    let properties = node.properties.extract_if(.., goes_first).collect();
    Some(Node {
        event: node.event,
        properties,
        ..Node::default()
    })
}
