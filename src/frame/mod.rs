//! Cuts a collection into games. Slices and streams share all of it, so they cannot disagree.
//!
//! `gap` finds where a game starts and `extent` where it ends: by `scan` if it is grammatical,
//! and by `walk` if not.

mod extent;
mod gap;
mod oversize;
mod scan;
mod sniff;
mod source;
mod walk;

pub(crate) use extent::Extent;
use gap::Junk;
pub(crate) use source::Source;

use crate::charset::Preset;
use crate::position::Cursor;
use crate::{Charset, CharsetRule, Error, ErrorKind, Options, Position, Repair, utf16};

/// All that is known about a game but its bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub(crate) start: Position,
    pub(crate) number: u64,
    pub(crate) extent: Extent,
    pub(crate) recover: bool,
    /// The text that was skipped to get here.
    pub(crate) skipped: Option<Repair>,
}

#[derive(Clone, Debug)]
pub(crate) struct Framer {
    options: Options,
    /// The position of the source's first unread byte.
    cursor: Cursor,
    /// How many games have been framed.
    games: u64,
    /// The length of the last game, which stays unread until the caller is done with it.
    last_len: usize,
    last_line_ends: Option<u64>,
    /// The offsets where games are known to start, the nearest last.
    cuts: Vec<u64>,
    /// How many bytes were looked at by scans that failed and by walks.
    lookahead: u64,
    after_bom: bool,
    state: State,
    trailing: Option<Repair>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum State {
    Fresh,
    Reading,
    /// The unread bytes start with a game that was reported as too large.
    Oversize,
    Ended,
}

impl Framer {
    pub(crate) fn new(options: Options) -> Self {
        Self {
            options,
            cursor: Cursor::at(Position::START),
            games: 0,
            last_len: 0,
            last_line_ends: None,
            cuts: Vec::new(),
            lookahead: 0,
            after_bom: false,
            state: State::Fresh,
            trailing: None,
        }
    }

    pub(crate) fn options(&self) -> Options {
        self.options
    }

    pub(crate) fn trailing_repair(&self) -> Option<Repair> {
        self.trailing
    }

    /// Frames the next game, whose bytes are then the first unread ones of `source`.
    ///
    /// If the source has failed, this gives `None` where its error belongs.
    pub(crate) fn next(&mut self, source: &mut dyn Source) -> Option<Result<Frame, Error>> {
        match std::mem::replace(&mut self.state, State::Reading) {
            State::Reading => {}
            State::Oversize => self.skip_oversize_game(source),
            State::Fresh if utf16::byte_order(source.peek(utf16::EVIDENCE)).is_some() => {
                self.state = State::Ended;
                let fault = self.fault(ErrorKind::UnsupportedCharset, 1, 0);
                return Some(Err(Error::new(
                    fault,
                    "it is UTF-16, which only `GameReader` converts",
                )));
            }
            State::Fresh => {}
            State::Ended => return self.end(),
        }

        let junk = self.skip_gap(source);
        if source.unread().is_empty() {
            self.state = State::Ended;
            return if source.has_failed() {
                None
            } else {
                self.finish(junk).err().map(Err)
            };
        }
        let skipped = match junk
            .map(|junk| self.pass_over(junk, self.games + 1))
            .transpose()
        {
            Ok(skipped) => skipped,
            Err(error) => return Some(Err(error)),
        };
        if self.cuts.last() == Some(&self.cursor.offset()) {
            self.cuts.pop();
        }

        let preset = self.preset(source);
        let extent = self.extent(source, preset);
        if extent.len as u64 > self.options.max_game_size {
            self.games += 1;
            self.state = State::Oversize;
            let limit = self.options.max_game_size;
            let fault = self.fault(ErrorKind::GameTooLarge, self.games, 0);
            return Some(Err(Error::new(
                fault,
                format!("it has more than {limit} bytes"),
            )));
        }
        if !extent.is_closed && source.has_failed() && extent.len == source.unread().len() {
            return self.end();
        }
        self.games += 1;
        (self.last_len, self.last_line_ends) = (extent.len, extent.line_ends);
        if !cfg!(feature = "charsets")
            && let Err(error) = self.check_decodable(&source.unread()[..extent.len], extent)
        {
            return Some(Err(error));
        }
        let (start, recover) = (self.cursor.position(), self.options.recover);
        Some(Ok(Frame {
            start,
            number: self.games,
            extent,
            recover,
            skipped,
        }))
    }

    /// The place of a failure of the source, which is the end of what was read.
    pub(crate) fn failure(&self, source: &dyn Source) -> Repair {
        let mut cursor = self.cursor;
        cursor.pass(source.unread(), Charset::UTF_8);
        Repair {
            kind: ErrorKind::Io,
            game: self.games + 1,
            start: cursor.position(),
            len: 0,
        }
    }

    fn end<T>(&mut self) -> Option<T> {
        self.state = State::Ended;
        None
    }

    #[inline]
    fn consume(&mut self, source: &mut dyn Source, len: usize) {
        self.cursor.pass(&source.unread()[..len], Charset::UTF_8);
        source.consume(len);
    }

    fn fault(&self, kind: ErrorKind, game: u64, len: usize) -> Repair {
        Repair {
            kind,
            game,
            start: self.cursor.position(),
            len: len as u64,
        }
    }

    #[inline]
    fn preset(&mut self, source: &dyn Source) -> Preset {
        let bom = (Charset::UTF_8, CharsetRule::Bom);
        let after_bom = std::mem::take(&mut self.after_bom);
        match self.options.charset {
            // What was converted is UTF-8 now, whatever the caller expected.
            _ if source.is_converted() => Some(bom),
            Some(charset) => Some((charset, CharsetRule::Override)),
            None => after_bom.then_some(bom),
        }
    }

    /// Turns junk into a repair or an error, as the options say.
    fn pass_over(&self, junk: Junk, game: u64) -> Result<Repair, Error> {
        let fault = junk.fault(junk.kind, game);
        if self.options.recover {
            Ok(fault)
        } else {
            Err(Error::new(fault, junk.quoted))
        }
    }

    /// Deals with what was left after the last game.
    fn finish(&mut self, junk: Option<Junk>) -> Result<(), Error> {
        self.trailing = match junk {
            Some(junk) if self.games > 0 => Some(self.pass_over(junk, self.games)?),
            Some(junk) if junk.kind == ErrorKind::EmptyVariation => {
                return Err(Error::new(junk.fault(junk.kind, 1), junk.quoted));
            }
            Some(junk) => {
                let found = format!("this is not SGF, and looks like {}", junk.looks_like);
                return Err(Error::new(junk.fault(ErrorKind::NotSgf, 1), found));
            }
            None if self.games > 0 => None,
            None if self.options.recover => Some(self.fault(ErrorKind::TreeMissing, 1, 0)),
            None => return Err(Error::new(self.fault(ErrorKind::TreeMissing, 1, 0), "")),
        };
        Ok(())
    }

    /// Refuses a game that this build could only garble.
    fn check_decodable(&self, game: &[u8], extent: Extent) -> Result<(), Error> {
        let charset = extent.choice.coding.charset;
        let what = match extent.choice.rule {
            CharsetRule::Default => "an undeclared charset",
            _ if charset.can_decode(game) => return Ok(()),
            _ => charset.name(),
        };
        let fault = self.fault(ErrorKind::UnsupportedCharset, self.games, game.len());
        Err(Error::new(
            fault,
            format!("{what} needs kifu's `charsets` feature"),
        ))
    }
}
