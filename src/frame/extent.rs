//! Measures the game at the start of the input: by one scan if it is grammatical, or else by walks.

use memchr::memchr_iter;

use super::scan::{Findings, Scan, Verdict};
use super::walk::{Ending, StopAt};
use super::{charset, end};
use crate::charset::choose::{Choice, Preset};
use crate::charset::pairs::{has_shift, is_plain_ascii};
use crate::charset::utf8::after_ascii;

/// What is known about a game once it is framed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub(crate) len: usize,
    pub(crate) choice: Choice,
    pub(crate) is_grammatical: bool,
    pub(crate) is_ascii: bool,
    pub(crate) ending: Ending,
    /// How many line ends the game has, if they were counted on the way.
    pub(super) line_ends: Option<u64>,
    /// How many nodes and values it has, likewise.
    pub(crate) counts: Option<(u32, u32)>,
}

impl Extent {
    /// Of bytes that are known to be one closed game.
    pub(crate) fn of_whole(game: &[u8], choice: Choice, is_grammatical: bool) -> Self {
        Self {
            len: game.len(),
            choice,
            is_grammatical,
            is_ascii: is_plain_ascii(game),
            ending: Ending::Closed,
            line_ends: None,
            counts: None,
        }
    }
}

/// The search for one game's end, which can go on when more of the game has come.
#[derive(Clone, Debug)]
pub(super) struct Search {
    preset: Preset,
    scan: Scan,
    /// Whether the scan has given up, or could not start.
    is_doubtful: bool,
    /// How many bytes were given to walks that needed more.
    walked: usize,
}

impl Search {
    #[inline]
    pub(super) fn new(preset: Preset, starts_with_paren: bool) -> Self {
        Self {
            preset,
            scan: Scan::default(),
            is_doubtful: !starts_with_paren,
            walked: 0,
        }
    }

    /// Whether the game is grammatical as far as it has been read, with no other in it.
    pub(super) fn has_no_doubt(&self) -> bool {
        !self.is_doubtful
    }

    /// Gives the extent of a game that is beyond doubt, once its last byte is in `bytes`.
    #[inline]
    pub(super) fn scan(&mut self, bytes: &[u8], recover: bool) -> Option<Extent> {
        let scan = (!self.is_doubtful).then_some(&mut self.scan)?;
        let extent = match scan.resume(bytes)? {
            Verdict::Grammatical(len) => settle(&bytes[..len], scan.findings, self.preset, recover),
            Verdict::Doubtful => None,
        };
        self.is_doubtful = extent.is_none();
        extent
    }

    /// Gives the extent of any game, once `bytes` has enough after it to be sure.
    ///
    /// Strict reading goes by the grammar alone, so it takes a game that recovery would cut, if
    /// that proves grammatical. It then gives `ungrammatical`: how many bytes are already known to
    /// be in a game that is not. Each game after an unclosed one would otherwise be read to the end
    /// of the input.
    #[cold]
    pub(super) fn walk(
        &mut self,
        bytes: &[u8],
        is_last: bool,
        ungrammatical: Option<&mut usize>,
    ) -> Option<Extent> {
        // A walk starts from the game's first byte, so one that comes in many pieces must not be
        // walked after each.
        if !is_last && self.walked > bytes.len().saturating_mul(2) + (64 << 10) {
            return None;
        }
        self.walked += bytes.len();
        let mut walk = end::find(bytes, is_last, self.preset, StopAt::NextGame)?;
        if let Some(known @ &mut 0) = ungrammatical.filter(|_| !walk.is_closed()) {
            match end::find(bytes, is_last, self.preset, StopAt::Fault)? {
                whole if whole.is_closed() => walk = whole,
                faulty => *known = faulty.len,
            }
        }
        let (choice, game, is_grammatical) =
            charset::of_walked(&bytes[..walk.len], walk.pairs, self.preset);
        Some(Extent {
            ending: walk.ending,
            ..Extent::of_whole(game, choice, is_grammatical)
        })
    }
}

/// Completes the extent of a game that is grammatical byte by byte, unless it has another reading.
#[inline]
fn settle(game: &[u8], findings: Findings, preset: Preset, recover: bool) -> Option<Extent> {
    // In `C[(see [1]) and` the last `]` and `)` are text. What follows will tell.
    let is_in_last_value = |at: usize| memchr_iter(b']', &game[at..]).nth(1).is_none();
    if recover && findings.inner_bracket != 0 && is_in_last_value(findings.inner_bracket) {
        return None;
    }
    let unsure = &game[findings.ascii_len.saturating_sub(1)..];
    let text = findings.may_have_non_ascii.then(|| after_ascii(unsure));
    let is_ascii = text.is_none_or(|text| text.is_none() && !has_shift(unsure));
    let choice = if is_ascii {
        Choice::for_ascii(preset)
    } else {
        charset::of_grammatical(game, text.flatten(), preset)?
    };
    Some(Extent {
        len: game.len(),
        choice,
        is_grammatical: true,
        is_ascii,
        ending: Ending::Closed,
        line_ends: (!findings.may_have_return).then_some(findings.line_feeds),
        counts: Some(findings.counts()),
    })
}
