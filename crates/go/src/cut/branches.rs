//! The branches of a book, each as a game of its own.

use std::iter::successors;

use kifu::internal::copy_branch;
use kifu::properties::Role;
use kifu::{Document, NodeId, NodeRef};

use super::trunk::{children, lift, skip_to, trunk};
use crate::error::Error;
use crate::play::nodes::move_of;
use crate::property::information::role_of;

/// Each branch of a game's root as a game of its own, such as the problems of a book.
///
/// It has the root's properties, and in their place or after them those of the branch's first node.
/// Nodes with no move between the root and the branches count as the root. A game that does not
/// branch there has none.
///
/// ```
/// let book = kifu::Document::parse("(;SZ[9]GN[Book](;GN[1]AB[aa];W[bb])(;GN[2]AB[cc]))")?;
/// let problems = kifu_go::branches(book)?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(problems[0].to_string(), "(;SZ[9]GN[1]AB[aa];W[bb])");
/// assert_eq!(problems[1].to_string(), "(;SZ[9]GN[2]AB[cc])");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Only if a document would grow too large. The game need not be Go.
pub fn branches(mut book: Document) -> Result<Branches, Error> {
    let shared = Vec::from_iter(trunk(&book).map(|node| node.id()));
    let fork = shared[shared.len() - 1];
    let mut heads = children(&book, fork)?;
    if heads.len() < 2 {
        heads.clear();
    } else {
        join_to_root(&mut book, &shared[1..])?;
    }
    Ok(Branches {
        depth: trunk(&book).count(),
        heads: heads.into_iter(),
        book,
    })
}

/// The iterator of [`branches`]. Each step takes as long as its game is large.
#[derive(Clone, Debug)]
pub struct Branches {
    book: Document,
    /// The first node of each branch that is still to come.
    heads: std::vec::IntoIter<NodeId>,
    /// The number of nodes above each of those.
    depth: usize,
}

impl Branches {
    fn game_of(&self, head: NodeId) -> Result<Document, Error> {
        let mut game = copy_branch(&self.book, head)?;
        let line = game.main_line().take(self.depth + 1).skip(1);
        let line = Vec::from_iter(line.map(|node| node.id()));
        join_to_root(&mut game, &line)?;
        Ok(game)
    }
}

impl Iterator for Branches {
    type Item = Result<Document, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let head = self.heads.next()?;
        Some(self.game_of(head))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.heads.size_hint()
    }
}

impl ExactSizeIterator for Branches {}

/// Whether the game's first branch and another each set up stones before any move.
pub(super) fn has_several_problems(game: &Document) -> bool {
    let is_problem = |head| {
        let line = successors(Some(head), NodeRef::first_child);
        line.take_while(|node| move_of(&game, node.id()).is_none())
            .any(sets_up)
    };
    let mut heads = trunk(game).last().into_iter().flat_map(|it| it.children());
    heads.next().is_some_and(is_problem) && heads.any(is_problem)
}

fn sets_up(node: NodeRef<'_>) -> bool {
    ["AB", "AW", "AE"].iter().any(|it| node.get(it).is_some())
}

/// Takes the nodes that follow the root, each an only child. They become part of it up to the first
/// that changes the root's position. From there on, they give up only what belongs in a root.
fn join_to_root(game: &mut Document, nodes: &[NodeId]) -> Result<(), Error> {
    let mut has_position = sets_up(game.node(game.root())?);
    let starts_with_move = move_of(game, game.root()).is_some();
    let mut joined = 0;
    for &id in nodes {
        let has_stones = sets_up(game.node(id)?);
        let has_move = starts_with_move || move_of(game, id).is_some();
        if has_move || (has_position && has_stones) {
            break;
        }
        (joined, has_position) = (joined + 1, has_position || has_stones);
    }
    let (joined, others) = nodes.split_at(joined);
    lift(game, joined, |_, _| true)?;
    lift(game, others, |_, name| {
        matches!(role_of(name), Role::Root | Role::GameInfo)
    })?;
    Ok(joined.last().map_or(Ok(()), |&last| skip_to(game, last))?)
}
