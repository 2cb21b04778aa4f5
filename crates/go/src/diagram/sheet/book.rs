//! Tells the problems of a book from the answers to one problem.

use std::collections::HashSet;
use std::iter::successors;

use kifu::{NodeId, NodeRef};

use crate::cut::trunk::trunk;
use crate::diagram::escape::has_text;
use crate::diagram::walk::{DrawnGame, Walk, has_markup, has_setup};

/// Whether the root has branches, and their own `SZ` puts them on different boards.
pub(super) fn has_several_sizes(drawn: &DrawnGame) -> bool {
    let root = drawn
        .document
        .main_line()
        .next()
        .and_then(|root| root.get("SZ"));
    let heads = trunk(&drawn.document)
        .last()
        .into_iter()
        .flat_map(|fork| fork.children());
    let mut sizes = heads.map(|head| head.get("SZ").or(root).map(|size| size.raw()));
    let first = sizes.next().flatten();
    sizes.any(|size| size != first)
}

/// A question ends at a fork, and where the next node draws and says something else.
pub(super) fn ends_question(node: NodeRef<'_>) -> bool {
    let explains = |node| has_text(node) && (has_setup(node) || has_markup(node));
    (node.first_child())
        .is_some_and(|next| next.next_sibling().is_some() || (explains(node) && explains(next)))
}

/// The nodes that have setup, or from which some line comes to setup before any move.
pub(super) fn nodes_that_set_up(drawn: &DrawnGame) -> HashSet<NodeId> {
    let mut found = HashSet::new();
    for node in Vec::from_iter(drawn.document.nodes()).into_iter().rev() {
        let leads_on = || node.children().any(|child| found.contains(&child.id()));
        if has_setup(node) || (drawn.mover(node).is_none() && leads_on()) {
            found.insert(node.id());
        }
    }
    found
}

/// Whether the walk's next node and its siblings are problems, and not answers. Below a position,
/// they are so only if the first both changes it and has moves, since answers can be set up too.
pub(super) fn is_book(
    walk: &Walk<'_>,
    first: NodeRef<'_>,
    has_stones: bool,
    setting_up: &HashSet<NodeId>,
) -> bool {
    let sets_up = |node: NodeRef<'_>| setting_up.contains(&node.id());
    first.next_sibling().is_some()
        && match has_stones {
            true => sets_up(first) && walk.next_mover().is_some(),
            false => successors(Some(first), NodeRef::next_sibling).any(sets_up),
        }
}
