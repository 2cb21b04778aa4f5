//! A document of its own for a part of another.

use std::iter::successors;

use super::Document;
use super::encode::is_plain;
use super::error::EditError;
use super::splice::Splice;
use super::store::{NONE, NodeId, ROOT, Step};

/// A game of the line from the root to a node, and all that follows from that. The time goes by the
/// size of the copy.
///
/// The nodes keep their bytes. A part may have too little text to tell its charset by, so it gets a
/// `CA`, unless that would declare a guess.
pub fn copy_branch(document: &Document, node: NodeId) -> Result<Document, EditError> {
    let mut copy = Document {
        choice: document.choice,
        line_end: document.line_end,
        has_lines: document.has_lines,
        has_odd_names: document.has_odd_names,
        revision: 1,
        ..Document::new()
    };
    copy.store.set_text(ROOT, &document.node_text(ROOT))?;
    let (store, top, mut parent) = (&document.store, document.index(node)?, ROOT);
    let above = successors(Some(top), |&index| Some(store.slot(index).parent)).skip(1);
    let above = Vec::from_iter(above.take_while(|&index| index != ROOT).map(Step::Enter));
    let steps = above.into_iter().rev().chain(store.walk(top));
    for step in steps.filter(|step| step.index() != ROOT) {
        parent = match step {
            Step::Enter(index) => {
                let new = copy.store.create(&document.node_text(index))?;
                copy.store.link(new, parent, NONE);
                new
            }
            Step::Leave(_) => copy.store.slot(parent).parent,
        };
    }
    if is_plain(&copy.game_bytes()) {
        copy.choice = Document::new().choice;
    } else if !copy.is_unsure() {
        copy.declare()?;
    }
    copy.after = document.line_end.to_vec();
    Ok(copy)
}

impl Document {
    /// A node's text without its rooms, and but for the root's, without its `(`.
    fn node_text(&self, index: u32) -> Vec<u8> {
        let old = self.store.text_of(index);
        let mut text = Splice::new(old);
        let mut lead = old.iter().take_while(|&&byte| byte != b';');
        if let Some(at) = lead.position(|&byte| byte == b'(' && index != ROOT) {
            text.replace(at..at + 1);
        }
        for room in self.store.rooms.get(&index).into_iter().flatten() {
            text.replace(room.free.clone());
        }
        text.finish().unwrap_or_else(|| old.to_vec())
    }
}
