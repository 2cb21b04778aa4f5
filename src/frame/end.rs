//! Where a doubtful game ends, whatever its charset.
//!
//! A `]` may be the second byte of a character, so the game is walked once for each way to read
//! it. The ways are compared as far as the first of them goes, and the best one gives the end.

use memchr::{memchr2, memrchr2};

use super::charset::best_pairs;
use super::gap::BOM;
use super::walk::{StopAt, Walk, walk};
use crate::charset::choose::{Preset, rival_pairs};
use crate::charset::pairs::Pairs;
use crate::charset::utf8::starts_as_utf8;
use crate::lex::ahead::opens_node;

/// Finds the end of the game at the start of `bytes`; `None` if that takes more bytes.
///
/// The answer does not depend on how many bytes there are past those that it needs.
pub(super) fn find(bytes: &[u8], is_last: bool, preset: Preset, stop_at: StopAt) -> Option<Walk> {
    // A wrong reading may never end, so it must not be given all of a large input at once.
    let mut len = 4096;
    while len < bytes.len() {
        if let Some(walk) = find_in(&bytes[..len], false, preset, stop_at) {
            return Some(walk);
        }
        len = len.saturating_mul(4);
    }
    find_in(bytes, is_last, preset, stop_at)
}

fn find_in(bytes: &[u8], is_last: bool, preset: Preset, stop_at: StopAt) -> Option<Walk> {
    let is_final = |walk: &Walk| is_last || walk.seen <= bytes.len();
    let seen_by = |walk: &Walk| &bytes[..walk.seen.min(bytes.len())];
    let is_utf8 = |walk: &Walk| preset.is_none() && starts_as_utf8(seen_by(walk));

    let bytewise = walk(bytes, Pairs::None, stop_at);
    let mut walks = vec![bytewise];
    if !is_utf8(&bytewise) {
        let rivals = rival_pairs(seen_by(&bytewise), preset);
        walks.extend(rivals.map(|pairs| walk(bytes, pairs, stop_at)));
    }
    walks.sort_by_key(|walk| walk.seen);
    for (at, first) in walks.iter().enumerate() {
        let game = &bytes[..first.taken];
        let pairs = if !is_final(first) {
            return None;
        } else if is_utf8(first) {
            Pairs::None
        } else if rival_pairs(game, preset).next().is_none() {
            first.pairs
        } else if first.is_closed() && looks_cut_off(&bytes[first.len..], is_last)? {
            let start = with_rest_of_value(bytes, first.len);
            best_pairs(start, Some(first.pairs), preset)
        } else {
            best_pairs(game, None, preset)
        };
        // Where one way loses to the bytes as they are, another may yet beat them further on.
        let best = walks[at..].iter().find(|walk| walk.pairs == pairs);
        if let Some(best) = best.filter(|_| pairs != Pairs::None) {
            return Some(*best).filter(is_final);
        } else if first.pairs == Pairs::None {
            break;
        }
    }
    Some(bytewise)
}

/// The game of `len` bytes and, if its `)` closes a `(` in its last value, the text up to a `]`.
fn with_rest_of_value(bytes: &[u8], len: usize) -> &[u8] {
    let (game, after) = bytes.split_at(len);
    let is_open = memrchr2(b'(', b'[', game).is_some_and(|at| game[at] == b'(');
    let close = memchr2(b'[', b']', after).filter(|&at| is_open && after[at] == b']');
    &bytes[..len + close.map_or(0, |at| at + 1)]
}

/// Whether what follows a game's `)` is the rest of a value; `None` if that takes more bytes.
/// Byte by byte, Shift_JIS `C[(好評)です]` has a `]` and then the game's `)` in its middle.
fn looks_cut_off(after: &[u8], is_last: bool) -> Option<bool> {
    let after = after.trim_ascii_start();
    if after.starts_with(b"(") || after.starts_with(BOM) {
        return Some(false);
    }
    match memchr2(b'[', b']', after) {
        Some(bracket) => Some(!opens_node(&after[..=bracket])),
        None => is_last.then_some(false),
    }
}
