//! Changing parts of one node's text.

use std::ops::Range;

/// Copies a text, with some of its spans replaced.
pub(super) struct Splice<'a> {
    old: &'a [u8],
    copied: usize,
    new: Option<Vec<u8>>,
}

impl<'a> Splice<'a> {
    pub(super) fn new(old: &'a [u8]) -> Self {
        Self {
            old,
            copied: 0,
            new: None,
        }
    }

    /// Leaves out a span that is after the last, and gives the place to write what replaces it.
    pub(super) fn replace(&mut self, span: Range<usize>) -> &mut Vec<u8> {
        let room = self.old.len() + 32;
        let new = self.new.get_or_insert_with(|| Vec::with_capacity(room));
        new.extend_from_slice(&self.old[self.copied..span.start]);
        self.copied = span.end;
        new
    }

    /// The new text, if anything was replaced.
    pub(super) fn finish(self) -> Option<Vec<u8>> {
        let mut new = self.new?;
        new.extend_from_slice(&self.old[self.copied..]);
        Some(new)
    }
}
