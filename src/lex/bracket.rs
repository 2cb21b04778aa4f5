//! Which `]` ends a value, when the writer may not have escaped them.

use memchr::{memchr_iter, memchr2};

use super::ahead::{find_close, opens_node, skip_blank, split_word, swallowed_start};
use crate::charset::pairs::Pairs;
use crate::value::event::Ident;
use crate::value::properties::{Arity, lookup};

/// Where a run of `;()` and white space leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leads {
    /// To `[` or `NAME[`, or to the end of the input.
    On,
    /// Directly to a word of prose and a `[`, as after the first `]` of `[5k] bob [3d]`.
    ToOddName,
    /// To the game's last `)`.
    ToEnd,
    Nowhere,
}

/// Looks past the lexer's position, and remembers how far.
#[derive(Clone, Debug)]
pub(super) struct Lookahead {
    pub(super) pairs: Pairs,
    /// How many of the input's last bytes no answer has depended on; -1 once more input could
    /// change one.
    pub(super) unseen: isize,
}

/// The offsets in a value's text of the `]` that ends it, and of the first one that does not.
#[derive(Clone, Copy)]
pub(super) struct ValueEnd {
    pub(super) close: usize,
    pub(super) stray: Option<usize>,
}

impl Lookahead {
    /// Notes that an answer depends on the first byte of `rest`, or on two if it may be a `\n`.
    pub(super) fn saw<'a>(&mut self, rest: &'a [u8]) -> &'a [u8] {
        let seen = 1 + isize::from(rest.starts_with(b"\\"));
        self.unseen = self.unseen.min(rest.len() as isize - seen);
        rest
    }

    /// Whether `rest` has text before its line ends or a game starts, as after the `)` of
    /// `(see [1]) and`.
    pub(super) fn line_goes_on(&mut self, rest: &[u8]) -> bool {
        let gap = rest
            .iter()
            .take_while(|b| matches!(b, b' ' | b'\t'))
            .count();
        matches!(self.saw(&rest[gap..]), [byte, ..] if *byte > b' ' && *byte != b'(')
    }

    /// Follows a run of `;()` with `parens` of them open, and gives what is left after it.
    pub(super) fn follow<'a>(&mut self, bytes: &'a [u8], mut parens: usize) -> (Leads, &'a [u8]) {
        let mut rest = skip_blank(bytes);
        let start = rest.len();
        while let [byte @ (b';' | b'(' | b')'), after @ ..] = rest {
            parens = parens + usize::from(*byte == b'(') - usize::from(*byte == b')');
            if parens == 0 {
                self.saw(rest);
                return (Leads::ToEnd, after);
            }
            rest = skip_blank(after);
            // `)(;` is never prose, even if the game that it starts was cut before its first value.
            if *byte == b')' && rest.starts_with(b"(;") {
                self.saw(&rest[1..]);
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

    /// Finds the end of the value whose text starts at `text`; `None` if it has none. It may be
    /// the `first_of` a property.
    pub(super) fn value_end(
        &mut self,
        text: &[u8],
        first_of: Option<Ident<'_>>,
        is_comment: bool,
        parens: usize,
    ) -> Option<ValueEnd> {
        let mut end = ValueEnd {
            close: self.next_close(text)?,
            stray: None,
        };
        let is_only_value = || {
            let definition = first_of.and_then(|name| lookup(&name.name_bytes()));
            definition.is_some_and(|definition| definition.arity() == Arity::One)
        };
        // `C[see [a] [b]` is two values by the grammar, unless it goes on with ` here]`.
        let mut by_grammar = None;
        let (mut from, mut holds_open, mut unmatched) = (0, false, 0);
        loop {
            let (piece, after) = (&text[from..end.close], &text[end.close + 1..]);
            let (leads, beyond) = self.follow(after, parens);
            let has_next_value = leads == Leads::On && beyond.starts_with(b"[");
            if leads == Leads::On && !(has_next_value && is_only_value()) {
                return by_grammar.or(Some(end));
            }
            let opens = memchr_iter(b'[', piece).count();
            holds_open |= opens > 0;
            unmatched = (unmatched + opens).saturating_sub(memchr_iter(b']', piece).count());
            let is_text = match leads {
                Leads::On | Leads::ToOddName => unmatched > 0,
                Leads::ToEnd => {
                    unmatched > 0 && self.line_goes_on(beyond) && !self.node_comes_first(after)
                }
                // After an unclosed game, the `)` of `C[a[b]) Round 2: (;GM[1]` is not seen as a last.
                _ if unmatched > 0 && !after[..after.len() - beyond.len()].contains(&b')') => true,
                _ => (is_comment || holds_open) && !self.node_comes_first(after),
            };
            // The `]` of the next game's first value is its end, unless it is half of a character.
            let may_be_half = piece.last().is_some_and(|byte| !byte.is_ascii());
            if !is_text || (!may_be_half && swallowed_start(piece).is_some()) {
                return by_grammar.or(Some(end));
            }
            let Some(next) = self.next_close(after) else {
                return by_grammar.or(Some(end));
            };
            by_grammar = by_grammar.or(Some(end)).filter(|_| has_next_value);
            unmatched = unmatched.saturating_sub(1);
            end.stray.get_or_insert(end.close);
            from = end.close + 1;
            end.close = from + next;
        }
    }

    fn next_close(&mut self, text: &[u8]) -> Option<usize> {
        let close = match self.pairs {
            Pairs::None => find_close(text),
            pairs => pairs.find_unescaped(b']', text),
        };
        self.saw(&text[close.unwrap_or(text.len())..]);
        close
    }

    /// The offset of the next `[` or `]`.
    pub(super) fn next_bracket(&mut self, bytes: &[u8]) -> Option<usize> {
        let bracket = memchr2(b'[', b']', bytes);
        self.saw(&bytes[bracket.unwrap_or(bytes.len())..]);
        bracket
    }

    /// Whether the next bracket opens the first value of a node. In `C[hi]junk;W[dp]`, taking the
    /// first `]` as text would cost a move.
    fn node_comes_first(&mut self, bytes: &[u8]) -> bool {
        self.next_bracket(bytes)
            .is_some_and(|at| opens_node(&bytes[..=at]))
    }
}
