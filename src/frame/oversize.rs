//! Gets past a game that is too large to hold.

use super::gap::PEEK;
use super::walk::Ending;
use crate::error::position::LineCounter;
use crate::lex::ahead::{NodeContent, find_close, skip_blank, swallowed_start};

/// How far into such a game the input is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Oversize {
    depth: usize,
    in_value: bool,
    is_escaped: bool,
}

impl Oversize {
    /// Moves past the game's first byte.
    pub(super) fn start(counter: &mut LineCounter, unread: &mut &[u8]) -> Self {
        counter.advance(unread, 1);
        Self {
            depth: 1,
            in_value: false,
            is_escaped: false,
        }
    }

    /// Moves past the game's last `)`, or up to the next game if it turns out to have none. Gives
    /// `None` if it needs more bytes.
    pub(super) fn pass(
        &mut self,
        counter: &mut LineCounter,
        unread: &mut &[u8],
        is_last: bool,
    ) -> Option<Ending> {
        // Stop short, so that every `(` has as much after it as is ever looked at.
        let len = unread.len().saturating_sub(if is_last { 0 } else { PEEK });
        let end = (0..len).find_map(|at| {
            if unread[at] == b'(' && self.is_next_game(&unread[at..unread.len().min(at + PEEK)]) {
                return Some((at, Ending::NextGame));
            }
            match unread[at] {
                _ if self.is_escaped => self.is_escaped = false,
                b'\\' => self.is_escaped = self.in_value,
                b'[' => self.in_value = true,
                b']' => self.in_value = false,
                b'(' if !self.in_value => self.depth += 1,
                b')' if !self.in_value => self.depth -= 1,
                _ => {}
            }
            (self.depth == 0).then_some((at + 1, Ending::Closed))
        });
        counter.advance(unread, end.map_or(len, |(at, _)| at));
        (end.map(|(_, ending)| ending)).or(is_last.then_some(Ending::Input))
    }

    /// The rule of `walk`, for a game that counts as damaged.
    fn is_next_game(&self, ahead: &[u8]) -> bool {
        let [b';', node @ ..] = skip_blank(&ahead[1..]) else {
            return false;
        };
        let ends_value = || {
            let start = find_close(ahead).and_then(|close| swallowed_start(&ahead[..close]));
            start.is_some_and(|start| start.paren == 0)
        };
        let content = NodeContent::at_start(node);
        (content.has_root_property || content.is_header()) && (!self.in_value || ends_value())
    }
}
