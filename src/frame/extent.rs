//! Where the game at the start of the input ends, and which charset it is in.
//!
//! The two questions are one, since a `]` may be the second byte of a character. A grammatical
//! game with no such doubt is settled by one scan. Any other is walked, in each way that its
//! bytes can be read, and the best reading wins.

use memchr::{memchr_iter, memmem};

use super::gap::BOM;
use super::scan::{Findings, Scan, Verdict};
use super::walk::{Ending, PATIENCE, Stance, Walk, walk};
use super::{Framer, Source};
use crate::charset::{Choice, Pairs, Preset, Reading, choose, is_utf8, obvious};
use crate::lex::Shortcut;
use crate::text::Coding;
use crate::{CharsetRule, Event};

/// The first window of a walk, and all that a scan gets when looking ahead has cost too much.
const SHORT_REACH: usize = 4096;

/// How far past its end a walked game is looked at.
const MARGIN: usize = 64;

/// What is known about a game once it is framed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub(crate) len: usize,
    pub(crate) choice: Choice,
    pub(crate) is_grammatical: bool,
    pub(crate) is_ascii: bool,
    pub(crate) is_closed: bool,
    /// How many line ends the game has, if they were counted on the way.
    pub(crate) line_ends: Option<u64>,
}

impl Framer {
    /// Frames the game at the start of `source`. A length past the limit means only "too long".
    #[inline]
    pub(super) fn extent(&mut self, source: &mut dyn Source, preset: Preset) -> Extent {
        loop {
            if let Some(extent) = self
                .by_scan(source, preset)
                .or_else(|| self.by_walk(source, preset))
            {
                return extent;
            }
        }
    }

    /// The most bytes that the game can have: the next cut, or a little more than the limit.
    fn bound(&self) -> usize {
        let to_cut = self
            .cuts
            .last()
            .map_or(u64::MAX, |cut| cut - self.cursor.offset());
        let bound = to_cut.min(
            self.options
                .max_game_size
                .saturating_add(SHORT_REACH as u64),
        );
        usize::try_from(bound).unwrap_or(usize::MAX)
    }

    /// Whether looking ahead has stayed in proportion to the input.
    ///
    /// A wrong reading can run far past a game's end, and do so again for the next game. Real
    /// files come nowhere near this allowance; it keeps the time linear for all the others.
    fn can_afford_lookahead(&self) -> bool {
        self.lookahead / 8 <= self.cursor.offset() + PATIENCE as u64
    }

    #[inline]
    fn by_scan(&mut self, source: &mut dyn Source, preset: Preset) -> Option<Extent> {
        let reach = self.bound().min(if self.can_afford_lookahead() {
            PATIENCE
        } else {
            SHORT_REACH
        });
        let mut bytes = source.unread();
        if !bytes.starts_with(b"(") {
            return None;
        }
        let mut scan = Scan::default();
        let verdict = loop {
            let len = bytes.len().min(reach);
            if let Some(verdict) = scan.resume(&bytes[..len]) {
                break verdict;
            }
            bytes = source.fill(reach.min(len + 1));
            if len == bytes.len().min(reach) {
                break Verdict::Doubtful(len);
            }
        };
        let (seen, extent) = match verdict {
            Verdict::Doubtful(at) => (at, None),
            Verdict::Grammatical(len) => {
                let game = &bytes[..len];
                // In `C[(see [1]) and` the last `]` and `)` are text. What follows will tell.
                let may_go_on = self.options.recover
                    && scan
                        .findings
                        .inner_bracket
                        .is_some_and(|at| memchr_iter(b']', &game[at..]).nth(1).is_none());
                (
                    len,
                    if may_go_on {
                        None
                    } else {
                        settle_grammatical(game, scan.findings, preset)
                    },
                )
            }
        };
        if extent.is_none() {
            self.lookahead += seen as u64;
        }
        extent
    }

    /// Gives `None` if it made cuts: the game must then be framed again, up to the first.
    #[cold]
    fn by_walk(&mut self, source: &mut dyn Source, preset: Preset) -> Option<Extent> {
        let mut outcome = self.walk_until_sure(source, preset, Stance::Wary);
        if !self.options.recover && outcome.is_suspect && self.can_afford_lookahead() {
            let literal = self.walk_until_sure(source, preset, Stance::Literal);
            if literal.extent.is_grammatical {
                outcome = literal;
            }
        }
        let start = self.cursor.offset();
        self.cuts
            .extend(outcome.cuts.iter().rev().map(|&cut| start + cut as u64));
        outcome.cuts.is_empty().then_some(outcome.extent)
    }

    /// Walks in ever larger windows. They are the same for a slice and for any pattern of reads,
    /// so the outcome is too.
    fn walk_until_sure(
        &mut self,
        source: &mut dyn Source,
        preset: Preset,
        stance: Stance,
    ) -> Outcome {
        let bound = self.bound();
        let mut window = SHORT_REACH;
        loop {
            let bytes = source.peek(window.min(bound));
            let contest = Contest {
                bytes,
                is_all: bytes.len() < window || bytes.len() == bound,
                is_hurried: !self.can_afford_lookahead(),
                preset,
                stance,
            };
            if let Some((outcome, seen)) = contest.hold() {
                self.lookahead += seen as u64;
                return outcome;
            }
            // One window just covers `PATIENCE`, so that an unclosed game costs no more memory.
            window = match window {
                ..0x10_0000 => window * 4,
                0x10_0000 => 3 << 20,
                0x30_0000 => PATIENCE + (1 << 20),
                _ => window.saturating_mul(2),
            };
        }
    }
}

/// Chooses the charset of a game that is grammatical byte by byte, unless it has another reading.
#[inline]
fn settle_grammatical(game: &[u8], findings: Findings, preset: Preset) -> Option<Extent> {
    let is_ascii = !findings.may_have_non_ascii || game.is_ascii();
    let choice = if is_ascii {
        Choice::for_ascii(preset)
    } else {
        sole_charset(game, preset)?
    };
    Some(Extent {
        len: game.len(),
        choice,
        is_grammatical: true,
        is_ascii,
        is_closed: true,
        line_ends: (!findings.may_have_return).then_some(findings.line_feeds),
    })
}

fn sole_charset(game: &[u8], preset: Preset) -> Option<Choice> {
    if let Some(choice) = obvious(game, preset) {
        // Many games in UTF-8 and one in Shift_JIS look like damaged UTF-8 too.
        let may_be_several = choice.rule == CharsetRule::DamagedUtf8
            && memmem::find_iter(game, b"\\]").any(|at| !game[at - 1].is_ascii());
        return (!may_be_several).then_some(choice);
    }
    if rivals(game, preset).next().is_some() {
        return None;
    }
    let texts = Shortcut::new(game, Coding::UTF_8).filter_map(|event| match event {
        Event::Value(value) if !value.raw().is_ascii() => Some(value.raw()),
        _ => None,
    });
    let reading = Reading {
        pairs: Pairs::None,
        game,
        faults: 0,
        values: 0,
        texts: texts.collect(),
    };
    choose(&[reading], preset).map(|(_, choice)| choice)
}

/// The ways of pairing bytes that would lex these differently.
fn rivals(bytes: &[u8], preset: Preset) -> impl Iterator<Item = Pairs> {
    [Pairs::ShiftJis, Pairs::Chinese]
        .into_iter()
        .filter(move |&pairs| {
            preset.is_none_or(|(charset, _)| charset.pairs() == pairs)
                && pairs.disputed(bytes).next().is_some()
        })
}

struct Outcome {
    extent: Extent,
    cuts: Vec<usize>,
    /// Whether the game was cut although it may be grammatical.
    is_suspect: bool,
}

/// The readings of one game in one window.
struct Contest<'a> {
    bytes: &'a [u8],
    /// Whether there is nothing after the window that the game could take.
    is_all: bool,
    /// Whether to settle for any reading that has finished.
    is_hurried: bool,
    preset: Preset,
    stance: Stance,
}

impl<'a> Contest<'a> {
    /// Gives the winner and how far any walk went, or `None` if it takes a larger window.
    fn hold(&self) -> Option<(Outcome, usize)> {
        let bytewise = walk(self.bytes, Pairs::None, self.stance);
        // A window can end in mid-character, and that must not count as damage.
        let seen = &self.bytes[..bytewise.seen];
        let cut_short = seen
            .iter()
            .rev()
            .take(3)
            .take_while(|byte| !byte.is_ascii())
            .count();
        let seen = &seen[..seen.len()
            - if self.has_finished(&bytewise) {
                0
            } else {
                cut_short
            }];
        let mut walks = vec![bytewise];
        if obvious(seen, self.preset).is_none() {
            walks.extend(
                rivals(seen, self.preset).map(|pairs| walk(self.bytes, pairs, self.stance)),
            );
        }
        let mut furthest = walks.iter().map(|walk| walk.seen).max()?;

        let entrants = walks.len();
        walks.retain(|walk| self.has_finished(walk));
        let has_flawless = walks.iter().any(|walk| self.flaws(walk) == 0);
        if walks.len() < entrants && !has_flawless && !self.is_hurried {
            return None;
        }
        let readings: Vec<_> = walks
            .iter_mut()
            .map(|walk| Reading {
                faults: self.flaws(walk),
                texts: std::mem::take(&mut walk.reading.texts),
                ..walk.reading
            })
            .collect();
        let (winner, choice) = match &readings[..] {
            [only]
                if entrants == 1
                    && let Some(choice) = obvious(only.game, self.preset) =>
            {
                (0, choice)
            }
            _ => choose(&readings, self.preset)?,
        };

        let mut winner = walks.swap_remove(winner);
        // Later games have charsets of their own. Misreading one can swallow a `(`, as in
        // Shift_JIS `C[可能](;W[cc])`, and the spare `)` would then close this game.
        if winner.has_noted
            && self.stance == Stance::Wary
            && rivals(seen, self.preset).next().is_some()
            && !is_utf8(seen)
        {
            let mixed = walk(self.bytes, Pairs::None, Stance::Mixed);
            furthest = furthest.max(mixed.seen);
            match self.has_finished(&mixed) {
                true if !mixed.cuts.is_empty() => winner = mixed,
                false if !self.is_hurried => return None,
                _ => {}
            }
        }
        let Walk {
            reading,
            cuts,
            ending,
            ..
        } = winner;
        let is_ascii = reading.game.is_ascii();
        let extent = Extent {
            len: reading.game.len(),
            choice: if is_ascii {
                Choice::for_ascii(self.preset)
            } else {
                choice
            },
            is_grammatical: reading.faults == 0 && ending == Ending::Closed,
            is_ascii,
            is_closed: ending == Ending::Closed,
            line_ends: None,
        };
        Some((
            Outcome {
                extent,
                cuts,
                is_suspect: ending == Ending::Suspect,
            },
            furthest,
        ))
    }

    fn has_finished(&self, walk: &Walk<'a>) -> bool {
        self.is_all || (!walk.met_end && walk.seen + MARGIN <= self.bytes.len())
    }

    /// Text after the game counts against a reading too: byte by byte, Shift_JIS `C[(好評)です]`
    /// has a `]` and then the game's `)` in its middle.
    fn flaws(&self, walk: &Walk<'a>) -> usize {
        let after = &self.bytes[walk.reading.game.len()..];
        let after = after[..after.len().min(MARGIN)].trim_ascii_start();
        let is_followed_well =
            after.is_empty() || after.starts_with(b"(") || after.starts_with(BOM);
        walk.reading.faults + usize::from(!is_followed_well)
    }
}
