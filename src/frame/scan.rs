//! Finds a game's end and proves it grammatical, 64 bytes at a time.
//!
//! Every rule of the grammar is about a token and the next byte that is not white space, so each
//! can be checked for a whole block with a shift, an addition and a mask.

use super::vector::{self, Block, Classes, Pass};
use crate::lex::swallowed_game;

/// How a scan ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Grammatical {
        len: usize,
        /// If `false`, the game may still be ASCII: its last block goes past its end.
        is_ascii: bool,
        /// The offset of the last `[` inside a value.
        inner_bracket: Option<usize>,
    },
    /// The lexer must take over: there is a fault at this offset, or what may be the next game.
    Doubtful(usize),
}

/// A scan of one game, which can go on when more of it has been read.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scan {
    /// The offset of the next block.
    at: usize,
    depth: usize,
    non_ascii: bool,
    inner_bracket: Option<usize>,
    // What the last block hands on to the first byte of the next: each is 0 or 1.
    escaped: u64,
    in_value: u64,
    in_name: u64,
    after_name: u64,
    after_open: u64,
    after_close: u64,
    after_semicolon: u64,
}

impl Scan {
    /// Goes on through `bytes`, which start at the game's `(`. Gives `None` if it needs more.
    #[inline]
    pub(super) fn resume(&mut self, bytes: &[u8]) -> Option<Verdict> {
        vector::run(Resume { scan: self, bytes })
    }

    #[inline(always)]
    fn block(&mut self, classes: Classes, bytes: &[u8]) -> Option<Verdict> {
        let inside = self.inside_values(&classes);
        let open = classes.open_paren & !inside;
        let close = classes.close_paren & !inside;
        let faults = self.faults(&classes, inside);
        let end = self.game_end(open, close);
        self.non_ascii |= classes.non_ascii;

        let stops = faults | end;
        let inner_brackets = classes.open_bracket & inside;
        if stops | inner_brackets != 0 {
            let stop = stops.trailing_zeros() as usize;
            for at in bits(inner_brackets)
                .take_while(|&bit| bit < stop)
                .map(|bit| self.at + bit)
            {
                if starts_game(&bytes[..=at]) {
                    return Some(Verdict::Doubtful(at));
                }
                self.inner_bracket = Some(at);
            }
            if faults != 0 && faults.trailing_zeros() as usize == stop {
                return Some(Verdict::Doubtful(self.at + stop));
            }
            if end != 0 {
                let (is_ascii, inner_bracket) = (!self.non_ascii, self.inner_bracket);
                return Some(Verdict::Grammatical {
                    len: self.at + stop + 1,
                    is_ascii,
                    inner_bracket,
                });
            }
        }
        self.at += size_of::<Block>();
        None
    }

    /// Marks the text of each value, and its `]`.
    #[inline(always)]
    fn inside_values(&mut self, classes: &Classes) -> u64 {
        let mut escaped = std::mem::take(&mut self.escaped);
        let mut backslashes = classes.backslash & !escaped;
        while backslashes != 0 {
            let first = backslashes & backslashes.wrapping_neg();
            escaped |= first << 1;
            self.escaped = first >> 63;
            backslashes &= !(first | first << 1);
        }
        // `[` is plain text inside a value, so this is a latch and not a toggle. An addition is
        // just that: each `[` makes a carry, which runs through the ones up to the next `]`.
        let carries_on = !classes.close_bracket | escaped;
        let (sum, carry) = carries_on.carrying_add(classes.open_bracket, self.in_value != 0);
        self.in_value = u64::from(carry);
        sum ^ carries_on ^ classes.open_bracket
    }

    /// Marks the bytes that the grammar does not allow where they stand.
    #[inline(always)]
    fn faults(&mut self, classes: &Classes, inside: u64) -> u64 {
        let Classes {
            open_bracket,
            open_paren,
            close_paren,
            semicolon,
            space,
            ..
        } = *classes;
        let name = classes.upper_case & !inside;
        // Moves each mark on to the first byte that is not white space.
        let skip_space = |marks: u64, carry: &mut u64| {
            let (sum, overflow) = (marks | *carry).overflowing_add(space);
            *carry = u64::from(overflow);
            sum
        };
        let after = |class: u64, carry: &mut u64| {
            let tokens = class & !inside;
            let next = skip_space(tokens << 1, carry);
            *carry |= tokens >> 63;
            next
        };
        let name_ends = (name << 1 | self.in_name) & !name;
        self.in_name = name >> 63;

        let parens = open_paren | close_paren;
        let faults = !(inside | open_bracket | parens | semicolon | name)
            | skip_space(name_ends, &mut self.after_name) & !open_bracket
            | after(open_paren, &mut self.after_open) & !semicolon
            | after(close_paren, &mut self.after_close) & !parens
            | after(semicolon, &mut self.after_semicolon) & open_bracket;
        faults & !space
    }

    /// Marks the `)` that ends the game, if it is in this block.
    #[inline(always)]
    fn game_end(&mut self, open: u64, close: u64) -> u64 {
        let closes = close.count_ones() as usize;
        if closes < self.depth {
            self.depth = self.depth + open.count_ones() as usize - closes;
            return 0;
        }
        for bit in bits(open | close) {
            if open >> bit & 1 == 1 {
                self.depth += 1;
            } else if self.depth > 1 {
                self.depth -= 1;
            } else {
                return 1 << bit;
            }
        }
        0
    }
}

/// The places of the bits that are set, from the lowest.
#[inline(always)]
fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(bit)
    })
}

#[cold]
fn starts_game(up_to_bracket: &[u8]) -> bool {
    swallowed_game(up_to_bracket).is_some()
}

struct Resume<'a> {
    scan: &'a mut Scan,
    bytes: &'a [u8],
}

impl Pass for Resume<'_> {
    type Output = Option<Verdict>;

    #[inline(always)]
    fn run(self, classify: impl Fn(&Block) -> Classes) -> Option<Verdict> {
        let mut scan = *self.scan;
        let (mut blocks, mut tail) = self.bytes[scan.at..].as_chunks::<64>();
        let mut padded;
        loop {
            for block in blocks {
                if let Some(verdict) = scan.block(classify(block), self.bytes) {
                    return Some(verdict);
                }
            }
            if scan.at > self.bytes.len() {
                return None;
            }
            // The last bytes are scanned too, but are not kept: their block is not yet whole.
            *self.scan = scan;
            padded = [b' '; 64];
            padded[..tail.len()].copy_from_slice(tail);
            (blocks, tail) = (std::slice::from_ref(&padded), &[]);
        }
    }
}
