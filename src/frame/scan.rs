//! Finds a game's end and proves it grammatical, 64 bytes at a time.
//!
//! Every rule of the grammar is about a token and the next byte that is not white space, so each
//! can be checked for a whole block with a shift, an addition and a mask.

use crate::lex::ahead::game_start_before;
use crate::lex::moves::count_nested_moves;
use crate::lex::vector;
use crate::lex::vector::block::{Block, Classify, Common, Pass};
use crate::value::properties::{self, Role};

const BLOCK_LEN: usize = size_of::<Block>();

/// A block that goes so much deeper is probably in a line that nests every move.
const NESTED_MOVES: usize = BLOCK_LEN / "\r\n(;B[pd]".len();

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
    /// The nodes in the low half, and the values in the high half. That is one addition a block.
    counts: u64,
    // These two can be true because of bytes in the last block that are past the game's end.
    pub(super) may_have_return: bool,
    pub(super) may_have_non_ascii: bool,
    /// So many bytes at the start are ASCII, if not all are.
    pub(super) ascii_len: usize,
    /// The offset of the last `[` inside a value, or else 0.
    pub(super) inner_bracket: usize,
}

impl Findings {
    /// The numbers of nodes and of values, for a game of under 4 GiB.
    pub(super) fn counts(&self) -> (u32, u32) {
        (self.counts as u32, (self.counts >> 32) as u32)
    }
}

/// A scan of one game, which can go on when more of it has been read.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Scan {
    /// The offset of the next block.
    at: usize,
    depth: usize,
    has_branched: bool,
    pub(super) findings: Findings,
    // What the last block hands on to the first byte of the next. Each is 0 or 1.
    escaped: u64,
    in_value: u64,
    in_name: u64,
    after_semicolon: u64,
    after_close: u64,
    /// Two more such bits, which are mostly 0 and so are tested as one.
    waiting: u64,
}

// The bits of `Scan::waiting`: a token still waits for the next byte that is not white space.
const AFTER_OPEN: u64 = 1;
const AFTER_NAME: u64 = 2;

impl Scan {
    /// Goes on through `bytes`, which start at the game's `(`. Gives `None` if it needs more.
    #[inline]
    pub(super) fn resume(&mut self, bytes: &[u8]) -> Option<Verdict> {
        vector::run(Resume { scan: self, bytes })
    }

    /// Passes the blocks that hold only nodes, names and plain values, as most of a game with no
    /// variations does. That takes half the work of [`block`](Self::block).
    #[inline(always)]
    fn pass_plain_blocks(&mut self, classify: impl Classify, bytes: &[u8]) {
        if self.escaped | self.waiting | self.after_close != 0 {
            return;
        }
        for block in bytes[self.at..].as_chunks().0 {
            if !classify.is_plain(block) {
                return;
            }
            let Common {
                open_bracket,
                close_bracket,
                semicolon,
                upper_case,
            } = classify.common(block);
            let (inside, in_value) = inside_values(open_bracket, close_bracket, self.in_value);
            let (name, semicolon) = (upper_case & !inside, semicolon & !inside);
            let others = !((inside ^ open_bracket) | name | semicolon);
            let faults = (name << 1 | self.in_name) & !(name | open_bracket)
                | (semicolon << 1 | self.after_semicolon) & open_bracket;
            if others | faults != 0 {
                return;
            }
            (self.in_value, self.in_name, self.after_semicolon) =
                (in_value, name >> 63, semicolon >> 63);
            self.count(semicolon, open_bracket);
            self.at += BLOCK_LEN;
        }
    }

    /// Passes the blocks that hold only white space and `(;B[pd]`, as some servers write every move.
    #[inline(always)]
    fn pass_nested_blocks(&mut self, classify: impl Classify, bytes: &[u8]) {
        if self.escaped | self.waiting & AFTER_NAME | self.after_close != 0 {
            return;
        }
        while let Some(block) = bytes[self.at..].first_chunk() {
            let (common, rare) = (classify.common(block), classify.rare(block));
            let (open_bracket, name) = (common.open_bracket, common.upper_case);
            let (semicolon, open) = (common.semicolon, rare.open_paren);
            let (inside, in_value) =
                inside_values(open_bracket, common.close_bracket, self.in_value);
            let faults = !(inside ^ (open_bracket | name | semicolon | open | rare.space))
                | (open << 1 | self.waiting) & !semicolon
                | (semicolon << 1 | self.after_semicolon) & !name
                | (name << 1 | self.in_name) & !open_bracket;
            if rare.has_non_ascii | (faults != 0) {
                return;
            } else if rare.has_backslash_or_return {
                if classify.equal(block, b'\\') != 0 {
                    return;
                }
                self.findings.may_have_return = true;
            }
            (self.in_value, self.waiting) = (in_value, open >> 63);
            (self.in_name, self.after_semicolon) = (name >> 63, semicolon >> 63);
            self.depth += open.count_ones() as usize;
            self.findings.line_feeds += u64::from(rare.line_feed.count_ones());
            self.count(semicolon, open_bracket);
            self.at += BLOCK_LEN;

            // Eight moves of `;B[pd]\n(` fill a block, so each such block hands on what the one
            // before it did. The first move reaches into the block that was just passed. If no `;`
            // is that near its end, none is counted.
            let last_node = self.at - 1 - semicolon.leading_zeros().min(7) as usize;
            let blocks = count_nested_moves(classify, &bytes[last_node..]).saturating_sub(1) / 8;
            let moves = 8 * blocks as u64;
            self.depth += 8 * blocks;
            self.findings.line_feeds += moves;
            self.findings.counts = self.findings.counts.wrapping_add(moves << 32 | moves);
            self.at += blocks * BLOCK_LEN;
        }
    }

    /// Scans any block. Games with variations give a processor little to predict, so it branches
    /// only for what is rare even there.
    #[inline(always)]
    fn block(&mut self, classify: impl Classify, block: &Block, bytes: &[u8]) -> Option<Verdict> {
        let (common, rare) = (classify.common(block), classify.rare(block));
        let (open_bracket, mut close_bracket, mut doubts) =
            (common.open_bracket, common.close_bracket, 0);
        if !self.findings.may_have_non_ascii {
            self.findings.ascii_len = self.at;
        }
        self.findings.may_have_non_ascii |= rare.has_non_ascii;
        if rare.has_backslash_or_return | (self.escaped != 0) {
            self.findings.may_have_return |= classify.equal(block, b'\r') != 0;
            let escaped = close_bracket & self.escapes(classify.equal(block, b'\\'));
            if escaped != 0 {
                close_bracket &= !escaped;
                doubts = after_non_ascii(escaped, self.at, bytes);
            }
        }

        let inside;
        (inside, self.in_value) = inside_values(open_bracket, close_bracket, self.in_value);
        let [name, semicolon, open, close] = [
            common.upper_case,
            common.semicolon,
            rare.open_paren,
            rare.close_paren,
        ]
        .map(|mask| mask & !inside);
        let after_letter = name << 1 | std::mem::replace(&mut self.in_name, name >> 63);
        let space = rare.space;
        let waiting = std::mem::replace(&mut self.waiting, open >> 63);
        let mut after_name = after_letter & !name;
        let mut after_open = open << 1 | waiting & AFTER_OPEN;
        let mut after_semicolon =
            semicolon << 1 | std::mem::replace(&mut self.after_semicolon, semicolon >> 63);
        if (after_name | after_open | after_semicolon) & space | waiting & AFTER_NAME != 0 {
            after_name |= waiting / AFTER_NAME;
            self.waiting |= (skip_space(&mut after_name, space) * AFTER_NAME)
                | skip_space(&mut after_open, space);
            self.after_semicolon |= skip_space(&mut after_semicolon, space);
        }
        let mut after_close = close << 1 | self.after_close;
        self.after_close = skip_space(&mut after_close, space) | close >> 63;
        let faults = (!(inside | open_bracket | name | semicolon | space) | after_close)
            & !(open | close)
            | after_name & !open_bracket
            | after_semicolon & open_bracket
            | after_open & !semicolon;

        // The second letter of a name in a variation, and a `[` in a value, need a closer look.
        let mut later_letters = after_letter & name;
        if !self.has_branched {
            let inner = open & !u64::from(self.at == 0);
            later_letters &= inner | inner.wrapping_neg();
            self.has_branched = inner != 0;
        }
        let (mut faults, mut unusual) = (faults | doubts, later_letters | open_bracket & inside);
        let (mut line_feeds, mut nodes, mut values) =
            (rare.line_feed, semicolon, open_bracket & !inside);
        let end = self.game_end(open, close);
        if end != 0 {
            for mask in [
                &mut faults,
                &mut unusual,
                &mut line_feeds,
                &mut nodes,
                &mut values,
            ] {
                *mask &= end ^ (end - 1);
            }
        }
        self.findings.line_feeds += u64::from(line_feeds.count_ones());
        self.count(nodes, values);
        if faults | unusual | end != 0 {
            if open_bracket & unusual != 0 {
                self.findings.inner_bracket = self.at + (open_bracket & unusual).ilog2() as usize;
            }
            if faults != 0 || (unusual != 0 && may_hold_next_game(unusual, self.at, bytes)) {
                return Some(Verdict::Doubtful);
            } else if end != 0 {
                return Some(Verdict::Grammatical(
                    self.at + end.trailing_zeros() as usize + 1,
                ));
            }
        }
        self.at += BLOCK_LEN;
        None
    }

    #[inline(always)]
    fn count(&mut self, nodes: u64, values: u64) {
        let counts = u64::from(values.count_ones()) << 32 | u64::from(nodes.count_ones());
        self.findings.counts = self.findings.counts.wrapping_add(counts);
    }

    /// Marks each byte that a backslash escapes.
    #[inline(always)]
    fn escapes(&mut self, backslashes: u64) -> u64 {
        let mut escaped = std::mem::take(&mut self.escaped);
        let mut backslashes = backslashes & !escaped;
        if backslashes & backslashes << 1 == 0 {
            self.escaped = backslashes >> 63;
            return escaped | backslashes << 1;
        }
        while backslashes != 0 {
            let first = backslashes & backslashes.wrapping_neg();
            escaped |= first << 1;
            self.escaped = first >> 63;
            backslashes &= !(first | first << 1);
        }
        escaped
    }

    /// Marks the `)` that ends the game, if it is in this block.
    #[inline(always)]
    fn game_end(&mut self, open: u64, mut close: u64) -> u64 {
        let (depth, closes) = (self.depth, close.count_ones() as usize);
        let opens_before =
            |close: u64| (open & close.wrapping_sub(1) & !close).count_ones() as usize;
        self.depth = (depth + open.count_ones() as usize).wrapping_sub(closes);
        if closes < depth {
            return 0;
        }
        // It takes one `)` for each `(` before it, so those that are too early are passed by.
        let mut passed = 0;
        loop {
            let needed = depth + opens_before(close);
            if needed > closes {
                return 0;
            } else if needed <= passed + 1 {
                return close & close.wrapping_neg();
            }
            while passed + 1 < needed {
                (close, passed) = (close & (close - 1), passed + 1);
            }
        }
    }
}

/// Marks the text of each value and its `]`, and tells whether the last is still open.
///
/// `[` is plain text inside a value, so this is a latch and not a toggle. An addition is just that:
/// each `[` makes a carry, which runs through the ones up to the next `]`.
#[inline(always)]
fn inside_values(open: u64, close: u64, in_value: u64) -> (u64, u64) {
    let inside = (!close).wrapping_add(open).wrapping_add(in_value) ^ !close ^ open;
    (inside, ((inside | open) & !close) >> 63)
}

/// Moves each mark that is on white space to the next byte that is not, by the carry of an
/// addition. Gives 1 if one has moved out of the block.
#[inline(always)]
fn skip_space(marks: &mut u64, space: u64) -> u64 {
    let (sum, overflow) = marks.overflowing_add(space);
    *marks = sum & !space;
    u64::from(overflow)
}

/// The offset of each bit that is set, in a block that starts `at` that offset.
fn offsets(mut mask: u64, at: usize) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(at + bit)
    })
}

/// Marks the first escaped `]` whose backslash may be the second byte of a character.
#[inline(never)]
fn after_non_ascii(escaped: u64, at: usize, bytes: &[u8]) -> u64 {
    let found = offsets(escaped, at).find(|close| !bytes[close.saturating_sub(2)].is_ascii());
    found.map_or(0, |close| 1 << (close - at))
}

/// Whether a marked letter ends the name of a root property or of game information, or a marked `[`
/// may open a game's first value. The walk must then decide whether a game starts there.
#[inline(never)]
fn may_hold_next_game(marks: u64, at: usize, bytes: &[u8]) -> bool {
    offsets(marks, at).any(|at| {
        if bytes[at] == b'[' {
            return game_start_before(&bytes[..at]).is_some();
        }
        let role = properties::lookup(&bytes[at - 1..=at]).map(|property| property.role());
        matches!(role, Some(Role::Root | Role::GameInfo))
    })
}

struct Resume<'a> {
    scan: &'a mut Scan,
    bytes: &'a [u8],
}

impl Pass for Resume<'_> {
    type Output = Option<Verdict>;

    #[inline(always)]
    fn run(self, classify: impl Classify) -> Option<Verdict> {
        let Self { scan: kept, bytes } = self;
        let mut scan = *kept;
        let (blocks, tail) = bytes.as_chunks();
        let mut padded;
        loop {
            let block = match blocks.get(scan.at / BLOCK_LEN) {
                Some(block) => block,
                None if scan.at > bytes.len() => return None,
                // The last bytes are scanned too, but the state after them is not kept, since their
                // block is not yet whole.
                None => {
                    *kept = scan;
                    padded = [b' '; BLOCK_LEN];
                    padded[..tail.len()].copy_from_slice(tail);
                    &padded
                }
            };
            let depth = scan.depth;
            if let Some(verdict) = scan.block(classify, block, bytes) {
                kept.findings = scan.findings;
                return Some(verdict);
            }
            if !scan.has_branched && scan.at <= bytes.len() {
                scan.pass_plain_blocks(classify, bytes);
            } else if scan.depth >= depth + NESTED_MOVES && scan.at <= bytes.len() {
                scan.pass_nested_blocks(classify, bytes);
            }
        }
    }
}
