//! The nodes that all the lines of a game share before any move, and how they become its root.

use std::collections::HashSet;
use std::iter::successors;

use kifu::internal::{Taken, insert_after};
use kifu::properties::Role;
use kifu::{Document, EditError, NodeId, NodeRef};

use crate::play::nodes::{main_line, move_of};
use crate::property::information::{role_in_root, role_of};

/// The root, and each only child after it that has no move.
pub(crate) fn trunk(document: &Document) -> impl Iterator<Item = NodeRef<'_>> {
    successors(document.main_line().next(), move |node| {
        let is_shared = |child: &NodeRef<'_>| {
            child.next_sibling().is_none() && move_of(&document, child.id()).is_none()
        };
        node.first_child().filter(is_shared)
    })
}

/// The last node of the [`trunk`].
pub(crate) fn trunk_end(document: &Document) -> NodeId {
    trunk(document).fold(document.root(), |_, node| node.id())
}

/// If the root has a move, gives that a node of its own, and tells which.
pub(crate) fn move_out_of_root(document: &mut Document) -> Result<Option<NodeId>, EditError> {
    let (root, mut taken) = (document.root(), Taken::default());
    if move_of(document, root).is_none() {
        return Ok(None);
    }
    taken.take(document, root, |name, value| {
        role_in_root(name, value) == Role::Move
    })?;
    let node = insert_after(document, root)?;
    taken.put(document, node)?;
    Ok(Some(node))
}

/// Undoes [`move_out_of_root`], unless the move has got a sibling, or what the root may have too.
pub(crate) fn move_back_to_root(document: &mut Document, id: NodeId) -> Result<(), EditError> {
    let (root, node) = (document.node(document.root())?, document.node(id)?);
    let fits = |name: &str| role_of(name) == Role::Move && root.get(name).is_none();
    if node.next_sibling().is_none() && node.properties().all(|(name, _)| fits(&name.name())) {
        lift(document, &[id], |_, _| true)?;
        skip_to(document, id)?;
    }
    Ok(())
}

/// Moves the wanted properties of some nodes to the root. Of those with one name, the last node's
/// stands, in place of the root's own. A `CA` elsewhere says nothing of the game, and is dropped.
pub(super) fn lift(
    document: &mut Document,
    nodes: &[NodeId],
    is_wanted: impl Fn(NodeId, &str) -> bool,
) -> Result<(), EditError> {
    let (mut lifted, mut names) = (Taken::default(), HashSet::new());
    for &id in nodes.iter().rev() {
        Taken::default().take(document, id, |name, _| {
            is_wanted(id, name) && (name == "CA" || names.contains(name))
        })?;
        lifted.take(document, id, |name, _| {
            let is_taken = is_wanted(id, name);
            names.extend(is_taken.then(|| name.to_owned()));
            is_taken
        })?;
    }
    let root = document.root();
    Taken::default().take(document, root, |name, _| names.contains(name))?;
    lifted.put(document, root)
}

/// Makes the children of `node` the only ones of the root.
pub(super) fn skip_to(document: &mut Document, node: NodeId) -> Result<(), EditError> {
    let root = document.root();
    if node == root {
        return Ok(());
    }
    let skipped = children(document, root)?;
    for child in children(document, node)? {
        document.move_under(child, root)?;
    }
    (skipped.into_iter()).try_for_each(|id| document.remove_node(id))
}

pub(super) fn children(document: &Document, node: NodeId) -> Result<Vec<NodeId>, EditError> {
    Ok(document.node(node)?.children().map(|it| it.id()).collect())
}

pub(super) fn move_nodes(document: &Document) -> impl Iterator<Item = NodeId> {
    main_line(document).filter(|&id| move_of(document, id).is_some())
}

/// Gives the node `home` the game information of the `dropped` nodes that the `kept` ones lack, since
/// some programs write the result in the last node. `HA` has no effect there, and must not gain one.
pub(super) fn keep_information(
    document: &mut Document,
    kept: &[NodeId],
    dropped: &[NodeId],
    home: NodeId,
) -> Result<(), EditError> {
    let (mut names, mut taken) = (HashSet::from(["HA".to_owned()]), Taken::default());
    for &id in kept {
        let properties = document.node(id)?.properties();
        names.extend(properties.map(|(name, _)| name.name().into_owned()));
    }
    for &id in dropped {
        taken.take(document, id, |name, _| {
            role_of(name) == Role::GameInfo && names.insert(name.to_owned())
        })?;
    }
    taken.put(document, home)
}
