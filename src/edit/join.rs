//! Joins the texts of a document's nodes, and adds the parentheses that they lack.

use std::borrow::Cow;

use super::Document;
use super::store::{NONE, ROOT, Span};

impl Document {
    /// The game and what stands around it.
    pub(super) fn bytes(&self) -> Vec<u8> {
        let mut out = Vec::with_capacity(self.store.text.len() + 16);
        out.extend_from_slice(&self.before);
        self.write_game(&mut out);
        out.extend_from_slice(&self.after);
        out
    }

    /// The game from its `(` to its `)`.
    pub(super) fn game_bytes(&self) -> Vec<u8> {
        let mut out = Vec::with_capacity(self.store.text.len());
        self.write_game(&mut out);
        out
    }

    fn write_game(&self, out: &mut Vec<u8>) {
        let mut store = Cow::Borrowed(&self.store);
        if !store.rooms.is_empty() {
            store.to_mut().close_all_rooms();
        }
        let store = &*store;
        let mut joiner = Joiner {
            text: &store.text,
            run: Span::default(),
            out,
        };
        // The first nodes of the variations that are open.
        let mut open = Vec::with_capacity(store.slots.len().min(512));
        let mut slot = store.slot(ROOT);
        loop {
            if slot.close.end != 0 {
                open.push(slot);
                joiner.add(slot.text);
            } else if slot.has_siblings() {
                open.push(slot);
                let text = &store.text[slot.text.range()];
                let space = text.iter().take_while(|&&byte| byte != b';').count();
                let (start, end) = (slot.text.start + space as u32, slot.text.end);
                joiner.add(Span {
                    end: start,
                    ..slot.text
                });
                joiner.flush().push(b'(');
                joiner.add(Span { start, end });
            } else {
                joiner.add(slot.text);
            }
            let mut next = slot.first_child;
            while next == NONE {
                let Some(first) = open.pop() else {
                    joiner.flush();
                    return;
                };
                match first.close.end {
                    0 => joiner.flush().push(b')'),
                    _ => joiner.add(first.close),
                }
                next = first.next;
            }
            slot = store.slot(next);
        }
    }
}

/// Copies spans of a text. Nodes that were not touched lie end to end, and go in one piece.
struct Joiner<'a> {
    text: &'a [u8],
    /// What is yet to be copied.
    run: Span,
    out: &'a mut Vec<u8>,
}

impl Joiner<'_> {
    #[inline(always)]
    fn add(&mut self, span: Span) {
        if span.start != self.run.end {
            self.flush();
            self.run.start = span.start;
        }
        self.run.end = span.end;
    }

    #[inline(always)]
    fn flush(&mut self) -> &mut Vec<u8> {
        self.out.extend_from_slice(&self.text[self.run.range()]);
        self.run.start = self.run.end;
        self.out
    }
}
