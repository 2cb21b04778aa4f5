//! What stands between games, and where the next one starts.

use memchr::memchr3;

use super::{Framer, Source, sniff};
use crate::error::quote;
use crate::lex::{Rootness, first_node_rootness, is_space, name_before_value, skip_blank};
use crate::{Charset, ErrorKind, Position, Repair};

/// How far a possible start of a game is looked into.
pub(super) const PEEK: usize = 1024;

pub(super) const BOM: &[u8] = b"\xEF\xBB\xBF";

/// Text that is no part of a game.
pub(super) struct Junk {
    pub(super) kind: ErrorKind,
    start: Position,
    end: u64,
    /// Its first characters, for a message.
    pub(super) quoted: String,
    /// What it is, should it turn out to be the whole input.
    pub(super) looks_like: &'static str,
}

impl Framer {
    /// Moves to the start of the next game or to the end of the input. Junk is consumed as it is
    /// read, so any amount takes no memory.
    #[inline]
    pub(super) fn skip_gap(&mut self, source: &mut dyn Source) -> Option<Junk> {
        // The last game and the line end after it go together: then no column needs counting.
        let game = std::mem::take(&mut self.last_len);
        let unread = source.unread();
        let len = game + count_space(&unread[game..]);
        let starts_game = unread[len..].starts_with(b"(;");
        match (self.last_line_ends.take(), &unread[game..len]) {
            (Some(line_ends), b"\n") => {
                self.cursor.pass_lines(len, line_ends + 1);
                source.consume(len);
            }
            _ => self.consume(source, len),
        }
        if starts_game {
            None
        } else {
            self.skip_unusual_gap(source)
        }
    }

    fn skip_unusual_gap(&mut self, source: &mut dyn Source) -> Option<Junk> {
        let mut junk: Option<Junk> = None;
        loop {
            let unread = source.fill(2);
            let space = count_space(unread);
            if space > 0 {
                self.consume(source, space);
                continue;
            }
            // A pipe that has a whole short game in it must not be waited on for more.
            let is_plain_start = junk.is_none() && unread.starts_with(b"(;");
            if unread.is_empty()
                || is_plain_start
                || self.cuts.last() == Some(&self.cursor.offset())
            {
                return junk;
            }
            if unread[0] == BOM[0] && source.peek(BOM.len()) == BOM {
                self.cursor.pass_hidden(BOM.len());
                source.consume(BOM.len());
                self.after_bom = true;
                continue;
            }
            let ahead = source.peek(PEEK);
            if starts_game(ahead, junk.is_some(), self.games == 0) {
                return junk;
            }

            let start = self.cursor.position();
            let junk = junk.get_or_insert_with(|| Junk::new(start, ahead));
            let len = memchr3(b'(', b';', BOM[0], &ahead[1..]).map_or(ahead.len(), |at| at + 1);
            junk.end = start.offset() + ahead[..len].trim_ascii_end().len() as u64;
            self.after_bom = false;
            self.consume(source, len);
        }
    }
}

impl Junk {
    pub(super) fn fault(&self, kind: ErrorKind, game: u64) -> Repair {
        Repair {
            kind,
            game,
            start: self.start,
            len: self.end - self.start.offset(),
        }
    }

    fn new(start: Position, ahead: &[u8]) -> Self {
        let has_no_node = matches!(ahead, [b'(', rest @ ..] if skip_blank(rest).starts_with(b")"));
        let first_line = ahead
            .split(|byte| b"\r\n".contains(byte))
            .next()
            .unwrap_or(ahead);
        let before_game = first_line.windows(2).position(|pair| pair == b"(;");
        Self {
            kind: if has_no_node {
                ErrorKind::EmptyVariation
            } else {
                ErrorKind::TextOutsideGame
            },
            start,
            end: start.offset(),
            quoted: quote(
                &first_line[..before_game.unwrap_or(first_line.len())],
                Charset::UTF_8,
            ),
            // Only what comes first in the input is ever named, and naming is slow.
            looks_like: if start.offset() < PEEK as u64 {
                sniff::looks_like(ahead)
            } else {
                "plain text"
            },
        }
    }
}

#[inline]
fn count_space(bytes: &[u8]) -> usize {
    bytes.iter().take_while(|&&byte| is_space(byte)).count()
}

/// Whether a game starts here. After junk that takes more evidence, since prose has `(;-)` and
/// scripts have `f(a[0])`.
fn starts_game(ahead: &[u8], after_junk: bool, is_first: bool) -> bool {
    let is_root_like = |node| first_node_rootness(node) > Rootness::None;
    match ahead {
        [b'(', rest @ ..] => match skip_blank(rest) {
            [b';', ..] if !after_junk => true,
            [b';', node @ ..] => node.starts_with(b")") || leads_to_property(node),
            // So much white space hides what comes next. The lexer will see.
            [] => !after_junk && ahead.len() == PEEK,
            node => is_root_like(node) || (!after_junk && name_before_value(node).is_some()),
        },
        // Moves with no `(` are a game at the start of the input; later, they are the last one's tail.
        [b';', node @ ..] => {
            // In `;(;GM[1]` the game starts at the `(`.
            let is_stray = || {
                let at = node
                    .iter()
                    .position(|&byte| byte != b';' && !is_space(byte));
                matches!(&node[at.unwrap_or(0)..], [b'(', b';', root @ ..] if is_root_like(root))
            };
            is_root_like(node)
                || (is_first && !after_junk && leads_to_property(node) && !is_stray())
        }
        node => !after_junk && first_node_rootness(node) == Rootness::Strong,
    }
}

/// Whether a property comes after at most a few empty nodes.
fn leads_to_property(mut bytes: &[u8]) -> bool {
    for _ in 0..4 {
        match skip_blank(bytes) {
            [b';' | b'(', rest @ ..] => bytes = rest,
            rest => return name_before_value(rest).is_some(),
        }
    }
    false
}
