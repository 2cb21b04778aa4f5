//! Cuts a collection into games, from bytes as they come. Every reader uses it, so they cannot
//! disagree, and how the bytes are divided makes no difference.
//!
//! `gap` finds where a game starts, and `extent` where it ends: by `scan` if it is grammatical, or
//! else by `end`, `walk` and `first_node`. `charset` then lexes it for the choice of its charset.

pub(crate) mod charset;
mod end;
pub(crate) mod extent;
mod first_node;
pub(crate) mod gap;
mod oversize;
mod scan;
pub(crate) mod sniff;
pub(crate) mod walk;

use extent::{Extent, Search};
use gap::{Gap, Junk};
use oversize::Oversize;
use walk::Ending;

use crate::charset::choose::Preset;
use crate::charset::{Charset, CharsetRule};
use crate::error::kind::ErrorKind;
use crate::error::position::{LineCounter, Position};
use crate::error::{Error, Repair};

/// How far past the size limit the start of the next game is looked for.
const PAST_LIMIT: u64 = 4096;

/// All that is known about a game but its bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub(crate) start: Position,
    pub(crate) number: u64,
    /// How many of the games before it were cut at a `(`.
    pub(crate) cuts: u64,
    pub(crate) extent: Extent,
    pub(crate) recover: bool,
    /// The text that was skipped to get here.
    pub(crate) skipped: Option<Repair>,
}

/// What the caller has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub(crate) recover: bool,
    pub(crate) preset: Preset,
    pub(crate) max_game_size: u64,
}

/// What comes after the bytes that the framer is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rest {
    More,
    Nothing,
    /// Bytes that could not be read. A game that they cut short is not given.
    Unreadable,
}

#[derive(Clone, Debug)]
pub(crate) struct Framer {
    pub(crate) settings: Settings,
    /// The position of the first unread byte.
    counter: LineCounter,
    /// How many games have been framed.
    games: u64,
    /// How many of them were cut at a `(`.
    cuts: u64,
    stage: Stage,
    skipped: Option<Repair>,
    /// When strict: the offset up to which the input is known to be in an ungrammatical game.
    ungrammatical_until: u64,
}

#[derive(Clone, Debug)]
enum Stage {
    Gap(Gap),
    Game(Search),
    Oversize(Oversize),
    Ended,
}

impl Framer {
    pub(crate) fn new(settings: Settings) -> Self {
        Self::after(settings, 0, 0, Position::START)
    }

    /// Starts in the middle of a collection, just after so many games and cuts.
    pub(crate) fn after(settings: Settings, games: u64, cuts: u64, position: Position) -> Self {
        Self {
            settings,
            counter: LineCounter::at(position),
            games,
            cuts,
            stage: Stage::Gap(Gap::default()),
            skipped: None,
            ungrammatical_until: 0,
        }
    }

    /// The offset of the first unread byte.
    pub(crate) fn offset(&self) -> u64 {
        self.counter.offset()
    }

    /// What was done about text after the last game, or about an empty input.
    pub(crate) fn trailing_repair(&self) -> Option<Repair> {
        let skipped = self.skipped.filter(|_| matches!(self.stage, Stage::Ended));
        skipped.map(|skipped| skipped.after_cuts(self.cuts))
    }

    /// Frames the next game and takes it off the front of `unread`, with whatever stood before it.
    /// Gives `None` at the end, and when it needs more bytes.
    #[inline]
    pub(crate) fn next(&mut self, unread: &mut &[u8], rest: Rest) -> Option<Result<Frame, Error>> {
        let is_last = rest != Rest::More;
        if let Stage::Oversize(oversize) = &mut self.stage
            && let Some(ending) = oversize.pass(&mut self.counter, unread, is_last)
        {
            self.cuts += u64::from(ending.is_cut());
            self.stage = Stage::Gap(Gap::default());
        }
        if let Stage::Gap(gap) = &mut self.stage {
            if !gap.pass(&mut self.counter, unread, is_last, self.games == 0) {
                return None;
            }
            let Gap { junk, has_bom } = std::mem::take(gap);
            if unread.is_empty() {
                return self.end(junk, rest).err().map(Err);
            }
            let bom = has_bom.then_some((Charset::UTF_8, CharsetRule::Bom));
            self.stage = Stage::Game(Search::new(self.settings.preset.or(bom), unread[0] == b'('));
            if let Some(junk) = junk
                && let Err(error) = self.skip(&junk, self.games + 1)
            {
                return Some(Err(error));
            }
        }

        let Stage::Game(search) = &mut self.stage else {
            return None;
        };
        let extent = match search.scan(unread, self.settings.recover) {
            Some(extent) => Some(extent),
            None => self.measure_slowly(unread, is_last)?,
        };
        let Some(extent) = extent.filter(|it| it.len as u64 <= self.settings.max_game_size) else {
            return Some(Err(self.refuse_oversize(unread)));
        };
        if rest == Rest::Unreadable && extent.ending == Ending::Input {
            (self.stage, self.skipped) = (Stage::Ended, None);
            return None;
        }
        Some(self.take_game(unread, extent))
    }

    /// Goes on, although the input had ended.
    pub(crate) fn reopen(&mut self) {
        if matches!(self.stage, Stage::Ended) {
            (self.stage, self.skipped) = (Stage::Gap(Gap::default()), None);
        }
    }

    /// Ends the input here, with an error that is about all the rest of it.
    pub(crate) fn refuse(&mut self, kind: ErrorKind, found: &str) -> Error {
        self.stage = Stage::Ended;
        Error::new(self.fault(kind, self.games + 1), found)
    }

    /// The place of a failure to read, which is the end of what was read.
    pub(crate) fn failure(&self, unread: &[u8]) -> Repair {
        let mut counter = self.counter;
        counter.pass(unread, Charset::UTF_8);
        Repair::new(ErrorKind::Io, self.games + 1, counter.position(), 0)
    }

    /// Gives `None` if it needs more bytes, and `Some(None)` for a game past the size limit.
    #[cold]
    fn measure_slowly(&mut self, unread: &[u8], is_last: bool) -> Option<Option<Extent>> {
        let Stage::Game(search) = &mut self.stage else {
            return None;
        };
        let most = self.settings.max_game_size.saturating_add(PAST_LIMIT);
        let bytes = &unread[..most.min(unread.len() as u64) as usize];
        let is_full = bytes.len() as u64 == most;
        if search.has_no_doubt() && (is_full || !is_last) {
            return is_full.then_some(None);
        }
        let offset = self.counter.offset();
        let mut known = self.ungrammatical_until.saturating_sub(offset) as usize;
        let ungrammatical = (!self.settings.recover).then_some(&mut known);
        let extent = search.walk(bytes, is_last || is_full, ungrammatical)?;
        self.ungrammatical_until = offset + known as u64;
        Some(Some(extent))
    }

    #[inline]
    fn take_game(&mut self, unread: &mut &[u8], extent: Extent) -> Result<Frame, Error> {
        self.games += 1;
        self.stage = Stage::Gap(Gap::default());
        let frame = Frame {
            start: self.counter.position(),
            number: self.games,
            cuts: self.cuts,
            extent,
            recover: self.settings.recover,
            skipped: self.skipped.take(),
        };
        self.cuts += u64::from(extent.ending.is_cut());
        let (game, after) = unread.split_at(extent.len);
        match (extent.line_ends, after) {
            (Some(line_ends), [b'\n', ..]) => self.counter.pass_lines(game.len(), line_ends),
            _ => self.counter.pass(game, Charset::UTF_8),
        }
        *unread = after;
        if !cfg!(feature = "charsets") {
            check_decodable(game, &frame)?;
        }
        Ok(frame)
    }

    #[cold]
    fn refuse_oversize(&mut self, unread: &mut &[u8]) -> Error {
        self.games += 1;
        let fault = self.fault(ErrorKind::GameTooLarge, self.games);
        self.stage = Stage::Oversize(Oversize::start(&mut self.counter, unread));
        self.skipped = None;
        let limit = self.settings.max_game_size;
        Error::new(fault, format!("it has more than {limit} bytes"))
    }

    fn fault(&self, kind: ErrorKind, game: u64) -> Repair {
        Repair::new(kind, game, self.counter.position(), 0)
    }

    /// Turns junk into a repair or an error, as the settings say.
    #[cold]
    fn skip(&mut self, junk: &Junk, game: u64) -> Result<(), Error> {
        if !self.settings.recover {
            return Err(junk.error(game));
        }
        self.skipped = Some(junk.fault(junk.kind, game));
        Ok(())
    }

    /// Deals with what was left after the last game.
    #[cold]
    fn end(&mut self, junk: Option<Junk>, rest: Rest) -> Result<(), Error> {
        self.stage = Stage::Ended;
        let empty = self.fault(ErrorKind::TreeMissing, 1);
        match junk {
            _ if rest == Rest::Unreadable => {}
            Some(junk) if self.games > 0 => self.skip(&junk, self.games)?,
            Some(junk) if junk.kind == ErrorKind::EmptyVariation => {
                return Err(junk.error(1));
            }
            Some(junk) => {
                let found = format!("this is not SGF, and looks like {}", junk.looks_like);
                return Err(Error::new(junk.fault(ErrorKind::NotSgf, 1), found));
            }
            None if self.games > 0 => {}
            None if self.settings.recover => self.skipped = Some(empty),
            None => return Err(Error::new(empty, "")),
        }
        Ok(())
    }
}

/// Refuses a game that this build could only garble.
fn check_decodable(game: &[u8], frame: &Frame) -> Result<(), Error> {
    let choice = frame.extent.choice;
    let what = match choice.rule {
        CharsetRule::Default => "an undeclared charset",
        _ if choice.coding.charset.can_decode(game) => return Ok(()),
        _ => choice.coding.charset.name(),
    };
    let kind = ErrorKind::UnsupportedCharset;
    let fault = Repair::new(kind, frame.number, frame.start, game.len() as u64);
    Err(Error::new(
        fault,
        format!("{what} needs kifu's `charsets` feature"),
    ))
}
