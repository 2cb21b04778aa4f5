//! Finds a game's end and proves it grammatical, 64 bytes at a time.
//!
//! Every rule of the grammar is about a token and the next byte that is not white space, so each
//! can be checked for a whole block with a shift, an addition and a mask.

use crate::lex::ahead::game_start_before;
use crate::lex::vector::{self, Block, Classes, Pass};
use crate::value::properties::{self, Role};

/// How a scan ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    /// The game is grammatical, and this long.
    Grammatical(usize),
    /// The lexer must take over: there is a fault, or what may be the start of the next game.
    Doubtful,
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
    pub(super) findings: Findings,
    // What the last block hands on to the first byte of the next. Each is 0 or 1.
    escaped: u64,
    in_value: u64,
    in_name: u64,
    after_semicolon: u64,
    /// All ones once the game has had a variation, and until then 0.
    has_branched: u64,
    /// Three more such bits, which are mostly all 0 and so are tested as one.
    waiting: u64,
}

// The bits of `Scan::waiting`: a token still waits for the next byte that is not white space.
const AFTER_OPEN: u32 = 0;
const AFTER_CLOSE: u32 = 1;
const AFTER_NAME: u32 = 2;

impl Scan {
    /// Goes on through `bytes`, which start at the game's `(`. Gives `None` if it needs more.
    #[inline]
    pub(super) fn resume(&mut self, bytes: &[u8]) -> Option<Verdict> {
        vector::run(Resume { scan: self, bytes })
    }

    /// Scans one block.
    ///
    /// Most hold only nodes, names and plain values. Everything else is behind a branch, and so
    /// is the work of classifying it.
    #[inline(always)]
    fn block(&mut self, classes: &Classes, bytes: &[u8]) -> Option<Verdict> {
        let Classes {
            open_bracket,
            mut close_bracket,
            ..
        } = *classes;
        self.findings.line_feeds += u64::from(classes.line_feed.count_ones());
        let mut doubts = 0;
        if !classes.is_plain || self.escaped != 0 {
            self.findings.may_have_non_ascii |= classes.has_non_ascii;
            self.findings.may_have_return |= classes.has_return;
            let escaped = close_bracket & self.escapes(classes.backslash);
            close_bracket &= !escaped;
            // The backslash may be the second byte of a character, and the `]` a value's end.
            let after_non_ascii = |bit: usize| !bytes[(self.at + bit).saturating_sub(2)].is_ascii();
            doubts = bits(escaped)
                .find(|&bit| after_non_ascii(bit))
                .map_or(0, |bit| 1 << bit);
        }

        let inside = self.inside_values(open_bracket, close_bracket);
        let (name, semicolon) = (classes.upper_case & !inside, classes.semicolon & !inside);
        let later_letters = (name << 1 | self.in_name) & name;
        let mut after_name = (name << 1 | self.in_name) & !name;
        let mut after_semicolon = semicolon << 1 | self.after_semicolon;
        (self.in_name, self.after_semicolon) = (name >> 63, semicolon >> 63);

        let (mut faults, mut end, mut branched) = (doubts, 0, self.has_branched);
        let others = !(inside | open_bracket | name | semicolon);
        if others | self.waiting != 0 {
            let (open, close, space) = (
                classes.open_paren & others,
                classes.close_paren & others,
                classes.space,
            );
            let waiting = std::mem::replace(
                &mut self.waiting,
                (open >> 63) << AFTER_OPEN | (close >> 63) << AFTER_CLOSE,
            );
            let mut after_open = open << 1 | waiting >> AFTER_OPEN & 1;
            let mut after_close = close << 1 | waiting >> AFTER_CLOSE & 1;
            after_name |= waiting >> AFTER_NAME;
            if (after_open | after_close | after_name | after_semicolon) & space != 0 {
                self.waiting |= skip_space(&mut after_open, space) << AFTER_OPEN
                    | skip_space(&mut after_close, space) << AFTER_CLOSE
                    | skip_space(&mut after_name, space) << AFTER_NAME;
                self.after_semicolon |= skip_space(&mut after_semicolon, space);
            }
            faults |= (others & !space | after_close) & !(open | close) | after_open & !semicolon;
            end = self.game_end(open, close);
            let inner = open & !u64::from(self.at == 0);
            branched |= inner | inner.wrapping_neg();
            self.has_branched = (branched as i64 >> 63) as u64;
        }
        faults |= after_name & !open_bracket | after_semicolon & open_bracket;

        let inner_brackets = open_bracket & inside;
        let later_letters = later_letters & branched;
        if faults | end | inner_brackets | later_letters != 0 {
            let before_end = end ^ end.wrapping_sub(1);
            if faults & before_end != 0 {
                return Some(Verdict::Doubtful);
            }
            for at in bits(later_letters & before_end).map(|bit| self.at + bit) {
                if belongs_in_root(&bytes[at - 1..=at]) {
                    return Some(Verdict::Doubtful);
                }
            }
            for at in bits(inner_brackets & before_end).map(|bit| self.at + bit) {
                if may_start_game(&bytes[..at]) {
                    return Some(Verdict::Doubtful);
                }
                self.findings.inner_bracket = Some(at);
            }
            if end != 0 {
                let stop = end.trailing_zeros() as usize;
                self.findings.line_feeds -= u64::from((classes.line_feed >> stop).count_ones());
                return Some(Verdict::Grammatical(self.at + stop + 1));
            }
        }
        self.at += size_of::<Block>();
        None
    }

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

    /// Marks the text of each value, and its `]`.
    ///
    /// `[` is plain text inside a value, so this is a latch and not a toggle. An addition is just
    /// that: each `[` makes a carry, which runs through the ones up to the next `]`.
    #[inline(always)]
    fn inside_values(&mut self, open: u64, close: u64) -> u64 {
        let inside = (!close).wrapping_add(open).wrapping_add(self.in_value) ^ !close ^ open;
        self.in_value = ((inside | open) & !close) >> 63;
        inside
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

/// Moves each mark that is on white space to the next byte that is not, by the carry of an
/// addition. Gives 1 if one has moved out of the block.
#[inline(always)]
fn skip_space(marks: &mut u64, space: u64) -> u64 {
    let (sum, overflow) = marks.overflowing_add(space);
    *marks = sum & !space;
    u64::from(overflow)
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

/// Whether the name is that of a root property or of game information. After an inner `(`, the
/// walk must decide whether it starts the next game.
#[inline(always)]
fn belongs_in_root(name: &[u8]) -> bool {
    properties::lookup(name)
        .is_some_and(|found| matches!(found.role(), Role::Root | Role::GameInfo))
}

#[cold]
fn may_start_game(before_bracket: &[u8]) -> bool {
    game_start_before(before_bracket).is_some()
}

struct Resume<'a> {
    scan: &'a mut Scan,
    bytes: &'a [u8],
}

impl Pass for Resume<'_> {
    type Output = Option<Verdict>;

    #[inline(always)]
    fn run(self, classify: impl Fn(&Block) -> Classes) -> Option<Verdict> {
        let Self { scan: kept, bytes } = self;
        let mut scan = *kept;
        let (mut blocks, tail) = bytes[scan.at..].as_chunks();
        let mut padded;
        // The second round is for the last bytes. They are scanned too, but the state after them
        // is not kept, since their block is not yet whole.
        while scan.at <= bytes.len() {
            for block in blocks {
                if let Some(verdict) = scan.block(&classify(block), bytes) {
                    kept.findings = scan.findings;
                    return Some(verdict);
                }
            }
            if scan.at <= bytes.len() {
                *kept = scan;
            }
            padded = [b' '; 64];
            padded[..tail.len()].copy_from_slice(tail);
            blocks = std::slice::from_ref(&padded);
        }
        None
    }
}
