//! What stands between games, and where the next one starts.

use memchr::memchr3;

use super::sniff;
use crate::charset::Charset;
use crate::error::kind::{Case, ErrorKind};
use crate::error::position::{LineCounter, Position};
use crate::error::{Error, QUOTED_BYTES, Repair};
use crate::lex::ahead::{NodeContent, holds_text, is_space, name_before_value, skip_blank};

/// How far a possible start of a game is looked into.
pub(super) const PEEK: usize = 1024;

pub(crate) const BOM: &[u8] = b"\xEF\xBB\xBF";

/// Text that is no part of a game.
#[derive(Clone, Copy, Debug)]
pub(super) struct Junk {
    pub(super) kind: ErrorKind,
    start: Position,
    end: u64,
    holds_text: bool,
    /// Its first bytes, for a message. A `String` would give every reader something to drop.
    head: [u8; QUOTED_BYTES],
    head_len: usize,
    /// What it is, should it turn out to be the whole input.
    pub(super) looks_like: &'static str,
}

/// What has been passed since the last game.
#[derive(Clone, Debug, Default)]
pub(super) struct Gap {
    pub(super) junk: Option<Junk>,
    /// Whether a BOM came last.
    pub(super) has_bom: bool,
}

impl Gap {
    /// Moves to the start of the next game or to the end of the input, and tells whether it got
    /// there. Junk is passed as it comes, so any amount takes no memory.
    #[inline]
    pub(super) fn pass(
        &mut self,
        counter: &mut LineCounter,
        unread: &mut &[u8],
        is_last: bool,
        is_first: bool,
    ) -> bool {
        if let [b'\n', b'(', b';', ..] = unread
            && self.junk.is_none()
            && !counter.is_after_cr()
        {
            counter.pass_lines(1, 1);
            *unread = &unread[1..];
            return true;
        }
        self.pass_any(counter, unread, is_last, is_first)
    }

    fn pass_any(
        &mut self,
        counter: &mut LineCounter,
        unread: &mut &[u8],
        is_last: bool,
        is_first: bool,
    ) -> bool {
        loop {
            counter.advance(unread, unread.iter().take_while(|&&b| is_space(b)).count());
            if let Some(rest) = unread.strip_prefix(BOM) {
                counter.pass_hidden(BOM.len());
                (*unread, self.has_bom) = (rest, true);
                continue;
            }
            // A pipe that has a whole short game in it must not be waited on for more.
            let ahead = &unread[..unread.len().min(PEEK)];
            if let (None, [b'(', rest @ ..]) = (&self.junk, ahead)
                && skip_blank(rest).starts_with(b";")
            {
                return true;
            }
            if unread.is_empty() || (unread.len() < PEEK && !is_last) {
                return is_last;
            }
            if starts_game(ahead, self.junk.is_some(), is_first) {
                return true;
            }

            let start = counter.position();
            let junk = self.junk.get_or_insert_with(|| Junk::new(start, ahead));
            let len = memchr3(b'(', b';', BOM[0], &ahead[1..]).map_or(ahead.len(), |at| at + 1);
            junk.end = start.offset() + ahead[..len].trim_ascii_end().len() as u64;
            junk.holds_text |= holds_text(&ahead[..len]);
            self.has_bom = false;
            counter.advance(unread, len);
        }
    }
}

impl Junk {
    pub(super) fn fault(&self, kind: ErrorKind, game: u64) -> Repair {
        Repair {
            is_lossy: self.holds_text,
            case: (self.head[0] == b')').then_some(Case::SurplusParen),
            ..Repair::new(kind, game, self.start, self.end - self.start.offset())
        }
    }

    pub(super) fn error(&self, game: u64) -> Error {
        Error::quoting(
            self.fault(self.kind, game),
            &self.head[..self.head_len],
            Charset::UTF_8,
        )
    }

    fn new(start: Position, ahead: &[u8]) -> Self {
        let has_no_node = matches!(ahead, [b'(', rest @ ..] if skip_blank(rest).starts_with(b")"));
        let first_line = ahead
            .split(|byte| b"\r\n".contains(byte))
            .next()
            .unwrap_or(ahead);
        let before_game = first_line.windows(2).position(|pair| pair == b"(;");
        let head_len = before_game.unwrap_or(first_line.len()).min(QUOTED_BYTES);
        let mut head = [0; QUOTED_BYTES];
        head[..head_len].copy_from_slice(&first_line[..head_len]);
        Self {
            kind: if has_no_node {
                ErrorKind::EmptyVariation
            } else {
                ErrorKind::TextOutsideGame
            },
            start,
            end: start.offset(),
            holds_text: false,
            head,
            head_len,
            // Only what comes first in the input is ever named, and naming is slow.
            looks_like: if start.offset() < PEEK as u64 {
                sniff::looks_like(ahead)
            } else {
                "plain text"
            },
        }
    }
}

/// Whether a game starts here. After junk that takes more evidence, since prose has `(;-)` and
/// scripts have `f(a[0])`.
fn starts_game(ahead: &[u8], after_junk: bool, is_first: bool) -> bool {
    let is_root_like = |node| NodeContent::at_start(node).is_root_like();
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
        node => !after_junk && is_root_like(node),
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
