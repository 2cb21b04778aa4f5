//! Which `]` ends a value, when the writer may not have escaped them.

use memchr::{memchr_iter, memchr2};

use super::ahead::{is_space, skip_blank, split_last_word, split_word, swallowed_game};
use super::find_close;
use crate::charset::Pairs;

/// Where a run of `;()` and white space leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leads {
    /// To `[` or `NAME[`, or to the end of the input.
    On,
    /// Directly to a word of prose and a `[`, as after the first `]` of `[5k] bob [3d]`.
    ToOddName,
    /// To the game's last `)`, with text after it on the same line, as in `(see [1]) and`.
    ToEarlyEnd,
    Nowhere,
}

/// Looks past the lexer's position, and remembers whether more input could change an answer.
#[derive(Clone, Debug)]
pub(super) struct Lookahead {
    pub(super) pairs: Pairs,
    /// Whether to doubt any `]` after a byte that is not ASCII, whatever `pairs` says.
    pub(super) mixes_charsets: bool,
    pub(super) met_end: bool,
}

/// The offsets in a value's text of the `]` that ends it, and of the first one that does not.
pub(super) struct ValueEnd {
    pub(super) close: usize,
    pub(super) stray: Option<usize>,
}

impl Lookahead {
    /// Notes that an answer depends on the first two bytes of `rest`.
    pub(super) fn saw<'a>(&mut self, rest: &'a [u8]) -> &'a [u8] {
        self.met_end |= rest.len() < 2;
        rest
    }

    /// Follows a run of `;()` with `parens` of them open, and gives what is left after it.
    pub(super) fn follow<'a>(&mut self, bytes: &'a [u8], mut parens: usize) -> (Leads, &'a [u8]) {
        let mut rest = skip_blank(bytes);
        let start = rest.len();
        while let [byte @ (b';' | b'(' | b')'), after @ ..] = rest {
            parens = parens + usize::from(*byte == b'(') - usize::from(*byte == b')');
            if parens == 0 {
                let gap = after
                    .iter()
                    .take_while(|&&byte| byte == b' ' || byte == b'\t')
                    .count();
                return match self.saw(&after[gap..]) {
                    [byte, ..] if !is_space(*byte) && *byte != b'(' => (Leads::ToEarlyEnd, after),
                    _ => (Leads::On, after),
                };
            }
            rest = skip_blank(after);
            // `)(;` is never prose, even if the game that it starts was cut before its first value.
            if *byte == b')' && rest.starts_with(b"(;") {
                return (Leads::On, rest);
            }
        }
        let is_direct = rest.len() == start;
        let (name, after) = split_word(rest);
        let is_prose = || {
            let is_spaced = start < bytes.len() || !after.starts_with(b"[");
            is_spaced && !name.iter().all(u8::is_ascii_uppercase)
        };
        let leads = match (name, self.saw(skip_blank(after))) {
            ([], []) => Leads::On,
            ([], [b'[', ..]) if is_direct => Leads::On,
            ([_, ..], [b'[', ..]) if is_direct && is_prose() => Leads::ToOddName,
            ([_, ..], [b'[', ..]) => Leads::On,
            _ => Leads::Nowhere,
        };
        (leads, rest)
    }

    /// Finds the end of the value whose text starts at `text`; `None` if it has none.
    pub(super) fn value_end(
        &mut self,
        text: &[u8],
        is_comment: bool,
        parens: usize,
    ) -> Option<ValueEnd> {
        let mut end = ValueEnd {
            close: self.next_close(text, parens)?,
            stray: None,
        };
        let (mut from, mut holds_open, mut unmatched) = (0, false, 0);
        loop {
            let (piece, after) = (&text[from..end.close], &text[end.close + 1..]);
            let (leads, beyond) = self.follow(after, parens);
            if leads == Leads::On {
                return Some(end);
            }
            let opens = memchr_iter(b'[', piece).count();
            holds_open |= opens > 0;
            unmatched += opens;
            let is_text = match leads {
                Leads::ToOddName => unmatched > 0,
                Leads::ToEarlyEnd => unmatched > 0 && !self.node_comes_first(after),
                // After an unclosed game, the `)` of `C[a[b]) Round 2: (;GM[1]` is not seen as a last.
                _ if unmatched > 0 && !after[..after.len() - beyond.len()].contains(&b')') => true,
                _ => (is_comment || holds_open) && !self.node_comes_first(after),
            };
            if !is_text || swallowed_game(piece).is_some() {
                return Some(end);
            }
            let Some(next) = self.next_close(after, parens) else {
                return Some(end);
            };
            unmatched = unmatched.saturating_sub(1);
            end.stray.get_or_insert(end.close);
            from = end.close + 1;
            end.close = from + next;
        }
    }

    fn next_close(&mut self, text: &[u8], parens: usize) -> Option<usize> {
        let close = match self.pairs {
            _ if self.mixes_charsets => self.likely_close(text, parens),
            Pairs::None => find_close(text),
            pairs => pairs.find_unescaped(b']', text),
        };
        self.met_end |= close.is_none();
        close
    }

    /// Finds a value's end in any charset. Where a `]` or the `\` before it may be the second byte
    /// of a character, what follows decides.
    fn likely_close(&mut self, text: &[u8], parens: usize) -> Option<usize> {
        memchr_iter(b']', text).find(|&at| {
            let (before, after) = (&text[..at], &text[at + 1..]);
            let backslashes = before
                .iter()
                .rev()
                .take_while(|&&byte| byte == b'\\')
                .count();
            let is_unescaped = backslashes % 2 == 0;
            if before[..at - backslashes].last().is_none_or(u8::is_ascii) {
                return is_unescaped;
            }
            self.follow(after, parens).0 == Leads::On
                || (is_unescaped && self.node_comes_first(after))
        })
    }

    /// The offset of the next `[` or `]`.
    pub(super) fn next_bracket(&mut self, bytes: &[u8]) -> Option<usize> {
        let bracket = memchr2(b'[', b']', bytes);
        self.met_end |= bracket.is_none();
        bracket
    }

    /// Whether the next bracket opens the first value of a node. In `C[hi]junk;W[dp]`, taking the
    /// first `]` as text would cost a move.
    fn node_comes_first(&mut self, bytes: &[u8]) -> bool {
        self.next_bracket(bytes).is_some_and(|at| {
            let (before, name) = split_last_word(&bytes[..at]);
            let is_name = !name.is_empty() && name.iter().all(u8::is_ascii_uppercase);
            bytes[at] == b'[' && is_name && before.ends_with(b";")
        })
    }
}
