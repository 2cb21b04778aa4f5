//! Adding, removing and moving nodes.

use super::Document;
use super::error::{EditError, EditErrorKind};
use super::store::{NONE, NodeId, ROOT};

impl Document {
    /// Adds an empty node as the last child of `parent`: the next move if there is none, and else
    /// a variation.
    ///
    /// In a game that has lines, a variation starts a new one. Another node does if its parent does.
    ///
    /// # Errors
    ///
    /// [`EditErrorKind::NoSuchNode`].
    pub fn add_child(&mut self, parent: NodeId) -> Result<NodeId, EditError> {
        let parent = self.index(parent)?;
        let starts_line = if self.store.slot(parent).first_child == NONE {
            let mut lead = self
                .store
                .text_of(parent)
                .iter()
                .take_while(|&&b| b != b';');
            !self.store.starts_variation(parent) && lead.any(|byte| b"\r\n".contains(byte))
        } else {
            self.has_lines
        };
        let line_end = if starts_line { self.line_end } else { b"" };
        let index = self.store.create(&[line_end, b";"].concat())?;
        self.store.link(index, parent, NONE);
        self.revision += 1;
        Ok(self.store.id(index))
    }

    /// Removes a node and all that follows from it.
    ///
    /// # Errors
    ///
    /// [`EditErrorKind::NoSuchNode`] and [`EditErrorKind::Root`].
    pub fn remove_node(&mut self, node: NodeId) -> Result<(), EditError> {
        let index = self.index_below_root(node)?;
        self.store.unlink(index);
        self.store.destroy(index);
        self.revision += 1;
        Ok(())
    }

    /// Makes a node, with all that follows from it, the last child of `parent`.
    ///
    /// # Errors
    ///
    /// [`EditErrorKind::NoSuchNode`], [`EditErrorKind::Root`] and [`EditErrorKind::Cycle`].
    pub fn move_under(&mut self, node: NodeId, parent: NodeId) -> Result<(), EditError> {
        self.relink(self.index_below_root(node)?, self.index(parent)?, NONE)
    }

    /// Puts a node, with all that follows from it, just before `sibling`, under that one's parent.
    ///
    /// ```
    /// // Make the last variation the main line.
    /// let mut game = kifu::Document::parse("(;B[pd](;W[dp])(;W[dd]))")?;
    /// let root = game.node(game.root())?;
    /// game.move_before(root.last_child().unwrap().id(), root.first_child().unwrap().id())?;
    /// assert_eq!(game.save()?, b"(;B[pd](;W[dd])(;W[dp]))");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`move_under`](Self::move_under).
    pub fn move_before(&mut self, node: NodeId, sibling: NodeId) -> Result<(), EditError> {
        let (index, next) = (
            self.index_below_root(node)?,
            self.index_below_root(sibling)?,
        );
        if index == next {
            return Ok(());
        }
        self.relink(index, self.store.slot(next).parent, next)
    }

    fn index_below_root(&self, node: NodeId) -> Result<u32, EditError> {
        match self.index(node)? {
            ROOT => Err(EditErrorKind::Root.into()),
            index => Ok(index),
        }
    }

    fn relink(&mut self, index: u32, parent: u32, next: u32) -> Result<(), EditError> {
        if self.store.slot(index).parent != parent && self.is_under(parent, index) {
            return Err(EditErrorKind::Cycle.into());
        }
        self.store.unlink(index);
        self.store.link(index, parent, next);
        self.revision += 1;
        Ok(())
    }

    /// Whether a node is `top` or one of its descendants.
    fn is_under(&self, index: u32, top: u32) -> bool {
        let parent = |&index: &u32| (index != ROOT).then(|| self.store.slot(index).parent);
        // If so, the way up is no longer than `top` has nodes. So a small move is quick at any depth.
        std::iter::successors(Some(index), parent)
            .zip(self.store.subtree(top))
            .any(|(ancestor, _)| ancestor == top)
    }
}

/// Puts an empty node between `node` and its children, and adds no white space.
pub fn insert_after(document: &mut Document, node: NodeId) -> Result<NodeId, EditError> {
    let (parent, store) = (document.index(node)?, &mut document.store);
    let index = store.create(b";")?;
    while let child = store.slot(parent).first_child
        && child != NONE
    {
        store.unlink(child);
        store.link(child, index, NONE);
    }
    store.link(index, parent, NONE);
    document.revision += 1;
    Ok(document.store.id(index))
}
