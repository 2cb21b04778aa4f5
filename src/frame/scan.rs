//! Finds a game's end and proves it grammatical, 64 bytes at a time.
//!
//! Every rule of the grammar is about a token and the next byte that is not white space, so each
//! can be checked for a whole block with a shift, an addition and a mask.

use super::vector::{self, Block, Classes, Pass};
use crate::lex::swallowed_game;

/// How a scan ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// The game is grammatical, and this long.
    Grammatical(usize),
    /// The lexer must take over: there is a fault at this offset, or what may be the next game.
    Doubtful(usize),
}

/// What a scan learns on its way, so that nothing needs a second pass.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Findings {
    pub(super) line_feeds: u64,
    // These two can be true because of bytes in the last block that are past the game's end.
    pub(super) may_have_return: bool,
    pub(super) may_have_non_ascii: bool,
    /// The offset of the last `[` inside a value.
    pub(super) inner_bracket: Option<usize>,
}

/// A scan of one game, which can go on when more of it has been read.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scan {
    /// The offset of the next block.
    at: usize,
    depth: usize,
    carries: Carries,
    pub(super) findings: Findings,
}

/// What a block hands on to the first byte of the next. Each is 0 or 1.
#[derive(Clone, Copy, Debug, Default)]
struct Carries {
    in_value: u64,
    in_name: u64,
    after_semicolon: u64,
    // A block that gets any of these is not simple.
    escaped: u64,
    after_name: u64,
    after_open: u64,
    after_close: u64,
}

impl Scan {
    /// Goes on through `bytes`, which start at the game's `(`. Gives `None` if it needs more.
    #[inline]
    pub(super) fn resume(&mut self, bytes: &[u8]) -> Option<Verdict> {
        vector::run(Resume { scan: self, bytes })
    }

    /// Passes the simple blocks at the start of `blocks`, and gives the others.
    ///
    /// Most blocks hold nothing but nodes, names and plain values. Proving that takes half the
    /// masks, and so few registers that none is spilled.
    #[inline(always)]
    fn pass_simple<'a>(
        &mut self,
        mut blocks: &'a [Block],
        classify: impl Fn(&Block) -> Classes,
    ) -> &'a [Block] {
        let Carries {
            escaped,
            after_name,
            after_open,
            after_close,
            ..
        } = self.carries;
        if escaped | after_name | after_open | after_close != 0 {
            return blocks;
        }
        let Carries {
            mut in_value,
            mut in_name,
            mut after_semicolon,
            ..
        } = self.carries;
        let count = blocks.len();
        while let [block, rest @ ..] = blocks {
            let Classes {
                open_bracket,
                close_bracket,
                semicolon,
                upper_case,
                is_plain,
                ..
            } = classify(block);
            let (inside, ends_in_value) = latch(open_bracket, close_bracket, in_value);
            let (name, semicolon) = (upper_case & !inside, semicolon & !inside);
            let unusual = !(inside ^ open_bracket | name | semicolon)
                | (name << 1 | in_name) & !(name | open_bracket)
                | (semicolon << 1 | after_semicolon) & open_bracket;
            if unusual != 0 || !is_plain {
                break;
            }
            (in_value, in_name, after_semicolon) = (ends_in_value, name >> 63, semicolon >> 63);
            blocks = rest;
        }
        self.carries = Carries {
            in_value,
            in_name,
            after_semicolon,
            ..self.carries
        };
        self.at += (count - blocks.len()) * size_of::<Block>();
        blocks
    }

    /// Scans any block.
    #[inline(always)]
    fn block(&mut self, classes: &Classes, bytes: &[u8]) -> Option<Verdict> {
        let escaped = self.carries.escapes(classes.backslash);
        let inside;
        (inside, self.carries.in_value) = latch(
            classes.open_bracket,
            classes.close_bracket & !escaped,
            self.carries.in_value,
        );
        let faults = self.carries.faults(classes, inside);
        let end = self.game_end(classes.open_paren & !inside, classes.close_paren & !inside);

        let findings = &mut self.findings;
        findings.may_have_non_ascii |= classes.has_non_ascii;
        findings.may_have_return |= classes.has_return;
        findings.line_feeds += u64::from((classes.line_feed & end.wrapping_sub(1)).count_ones());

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
                findings.inner_bracket = Some(at);
            }
            if faults != 0 && faults.trailing_zeros() as usize == stop {
                return Some(Verdict::Doubtful(self.at + stop));
            }
            if end != 0 {
                return Some(Verdict::Grammatical(self.at + stop + 1));
            }
        }
        self.at += size_of::<Block>();
        None
    }

    /// Marks the `)` that ends the game, if it is in this block.
    #[inline(always)]
    fn game_end(&mut self, open: u64, close: u64) -> u64 {
        let closes = close.count_ones() as usize;
        if closes >= self.depth {
            // Of the parentheses before the game's last `)`, all but the first are in pairs.
            for (closed, bit) in bits(close).enumerate() {
                if self.depth + (open & ((1 << bit) - 1)).count_ones() as usize <= closed + 1 {
                    return 1 << bit;
                }
            }
        }
        self.depth = self.depth + open.count_ones() as usize - closes;
        0
    }
}

impl Carries {
    /// Marks each byte that a backslash escapes.
    #[inline(always)]
    fn escapes(&mut self, backslashes: u64) -> u64 {
        let mut escaped = std::mem::take(&mut self.escaped);
        let mut backslashes = backslashes & !escaped;
        while backslashes != 0 {
            let first = backslashes & backslashes.wrapping_neg();
            escaped |= first << 1;
            self.escaped = first >> 63;
            backslashes &= !(first | first << 1);
        }
        escaped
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
}

/// Marks the text of each value and its `]`, and tells whether the block ends inside one.
///
/// `[` is plain text inside a value, so this is a latch and not a toggle. An addition is just
/// that: each `[` makes a carry, which runs through the ones up to the next `]`.
#[inline(always)]
fn latch(open: u64, close: u64, starts_inside: u64) -> (u64, u64) {
    let (sum, carry) = (!close).carrying_add(open, starts_inside != 0);
    (sum ^ !close ^ open, u64::from(carry))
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
        let Self { scan, bytes } = self;
        let (mut blocks, tail) = bytes[scan.at..].as_chunks();
        let mut padded;
        let mut before_tail = None;
        loop {
            while let [block, rest @ ..] = blocks {
                let classes = classify(block);
                if let Some(verdict) = scan.block(&classes, bytes) {
                    return Some(verdict);
                }
                // Blocks with line ends come in runs, and trying each as simple would be waste.
                blocks = if classes.line_feed == 0 {
                    scan.pass_simple(rest, &classify)
                } else {
                    rest
                };
            }
            // The last bytes are scanned too, but are not kept: their block is not yet whole.
            if let Some(before) = before_tail.replace(*scan) {
                *scan = before;
                return None;
            }
            padded = [b' '; 64];
            padded[..tail.len()].copy_from_slice(tail);
            blocks = std::slice::from_ref(&padded);
        }
    }
}
