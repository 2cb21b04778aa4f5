//! Gets past a game that is too large to hold.

use super::gap::PEEK;
use super::{Framer, Source};
use crate::lex::{Rootness, first_node_rootness, skip_blank, swallowed_game};

impl Framer {
    /// Consumes a game up to its last `)`, or up to the next game if it turns out to have none.
    pub(super) fn skip_oversize_game(&mut self, source: &mut dyn Source) {
        let start = self.cursor.offset();
        let mut depth = usize::from(!source.fill(1).starts_with(b"("));
        let (mut in_value, mut escaped) = (false, false);
        loop {
            let offset = self.cursor.offset();
            let bytes = source.fill(2 * PEEK);
            // Stop short, so that every `(` has as much after it as is ever looked at.
            let len = if bytes.len() >= 2 * PEEK {
                bytes.len() - PEEK
            } else {
                bytes.len()
            };
            let end = bytes[..len].iter().enumerate().find_map(|(at, &byte)| {
                let here = offset + at as u64;
                if byte == b'(' && here > start {
                    let ahead = &bytes[at..bytes.len().min(at + PEEK)];
                    if self.cuts.last() == Some(&here) || is_next_game(ahead, in_value) {
                        return Some(at);
                    }
                }
                match byte {
                    _ if escaped => escaped = false,
                    b'\\' => escaped = in_value,
                    b'[' => in_value = true,
                    b']' => in_value = false,
                    b'(' if !in_value => depth += 1,
                    b')' if !in_value => depth -= 1,
                    _ => {}
                }
                (depth == 0).then_some(at + 1)
            });
            self.consume(source, end.unwrap_or(len));
            if end.is_some() || len == 0 {
                return;
            }
        }
    }
}

fn is_next_game(ahead: &[u8], in_value: bool) -> bool {
    let [b';', node @ ..] = skip_blank(&ahead[1..]) else {
        return false;
    };
    if in_value {
        let close = memchr::memchr(b']', ahead);
        close.is_some_and(|close| {
            ahead[close - 1] != b'\\' && swallowed_game(&ahead[..close]) == Some(0)
        })
    } else {
        first_node_rootness(node) == Rootness::Strong
    }
}
