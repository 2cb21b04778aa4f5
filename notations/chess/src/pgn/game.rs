//! One game's bytes, and the games of a slice.

use std::borrow::Cow;
use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;

use super::frame::{Frame, frame};
use super::place::Place;
use super::{scan, text};
use crate::error::quote;
use crate::{Board, Error, ErrorKind, Event, Reader, Replay, Tag};

/// Finds each game of a PGN file without reading its moves.
///
/// The only errors are for text that belongs to no game, and reading goes on after them. A fault
/// inside a game shows when its events are read.
///
/// ```
/// let pgn = b"[White \"Tal\"] 1. e4 1-0 [White \"Petrosian\"] 1. c4 1/2-1/2";
/// let second = kifu_chess::games(pgn).nth(1).unwrap()?;
/// assert_eq!(second.tag("White").as_deref(), Some("Petrosian"));
/// # Ok::<(), kifu_chess::Error>(())
/// ```
pub fn games(pgn: &[u8]) -> Games<'_> {
    Games {
        rest: pgn,
        progress: Progress::START,
    }
}

/// The iterator that [`games`] gives.
#[derive(Clone)]
pub struct Games<'a> {
    rest: &'a [u8],
    progress: Progress,
}

impl<'a> Iterator for Games<'a> {
    type Item = Result<Game<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let bytes = std::mem::take(&mut self.rest);
        if let Err(error) = self.progress.refuse_utf16(bytes) {
            return Some(Err(error));
        }
        let frame = frame(bytes);
        self.rest = &bytes[frame.next..];
        self.progress.take(bytes, frame)
    }
}

impl FusedIterator for Games<'_> {}

impl fmt::Debug for Games<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Games").field("progress", &self.progress)).finish_non_exhaustive()
    }
}

/// How far a slice or a stream has been read.
#[derive(Clone, Copy, Debug)]
pub(super) struct Progress {
    pub(super) place: Place,
    pub(super) games: u64,
}

impl Progress {
    pub(super) const START: Self = Self {
        place: Place::START,
        games: 0,
    };

    pub(super) fn refuse_utf16(&self, bytes: &[u8]) -> Result<(), Error> {
        match bytes {
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] if self.place.offset == 0 => {
                let message = "the text is UTF-16; convert it to UTF-8 first";
                Err(Error::new(ErrorKind::Utf16, message).at(self.place, 2))
            }
            _ => Ok(()),
        }
    }

    /// Moves past a frame, and gives what it holds.
    pub(super) fn take<'a>(
        &mut self,
        bytes: &'a [u8],
        frame: Frame,
    ) -> Option<Result<Game<'a>, Error>> {
        let (gap, body) = bytes[..frame.next].split_at(frame.start);
        let place = self.place.after(gap);
        self.place = place.after(body);
        let body = &body[..=body.iter().rposition(|&byte| !scan::is_space(byte))?];
        let Some(movetext) = frame.movetext else {
            let message = format!("{} is not part of a game", quote_line(body));
            let error = Error::new(ErrorKind::StrayText, message);
            return Some(Err(error.at(place, body.len())));
        };
        self.games += 1;
        Some(Ok(Game {
            bytes: body,
            movetext: body.len().min(movetext - frame.start),
            number: self.games,
            place,
        }))
    }
}

/// The start of the first line of `bytes`, for a message.
pub(super) fn quote_line(bytes: &[u8]) -> String {
    let near = &bytes[..bytes.len().min(256)];
    quote(&text::decode(&near[..scan::line_end(near, 0)]))
}

/// One game, found but not yet read.
#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub(super) bytes: &'a [u8],
    /// The index at which the tags end.
    pub(super) movetext: usize,
    pub(super) number: u64,
    pub(super) place: Place,
}

impl<'a> Game<'a> {
    /// The game exactly as stored, without the white space round it.
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// Which game of the input this is, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The offset of its first byte in the input.
    pub fn offset(&self) -> u64 {
        self.place.offset
    }

    /// The line on which it starts, from 1.
    pub fn line(&self) -> u64 {
        self.place.line
    }

    /// The column at which it starts, in characters from 1.
    pub fn column(&self) -> u64 {
        self.place.column
    }

    /// Its events, from [`Event::StartGame`] to [`Event::EndGame`] or an error.
    pub fn events(&self) -> Reader<'a> {
        Reader::over(*self)
    }

    /// Its tags in the order written, up to the first error. The moves are not read.
    pub fn tags(&self) -> impl Iterator<Item = Result<Tag<'a>, Error>> + use<'a> {
        let bytes = &self.bytes[..self.movetext];
        Reader::over(Self { bytes, ..*self }).filter_map(|event| match event {
            Ok(Event::Tag(tag)) => Some(Ok(tag)),
            Ok(_) => None,
            Err(error) => Some(Err(error)),
        })
    }

    /// The value of the last tag with that name. Tags after a broken one are not seen.
    pub fn tag(&self, name: &str) -> Option<Cow<'a, str>> {
        let named = |tag: &Tag<'_>| tag.raw_name() == name.as_bytes();
        Some(self.tags().flatten().filter(named).last()?.text())
    }

    /// Plays every move, those in variations too.
    ///
    /// # Errors
    ///
    /// If a tag is broken, the `FEN` tag is no position to play from, or the `Variant` tag names
    /// other rules.
    pub fn replay(&self) -> Result<Replay<'a>, Error> {
        Replay::new(*self, true)
    }

    /// Plays the moves of the main line.
    ///
    /// # Errors
    ///
    /// Those of [`Game::replay`].
    pub fn main_line(&self) -> Result<Replay<'a>, Error> {
        Replay::new(*self, false)
    }

    /// The board at the end of the main line.
    ///
    /// # Errors
    ///
    /// The first that [`Game::main_line`] meets.
    pub fn final_board(&self) -> Result<Board, Error> {
        let mut replay = self.main_line()?;
        replay.try_for_each(|step| step.map(drop))?;
        Ok(*replay.board())
    }

    /// Pins an error to some of the game's bytes.
    #[cold]
    pub(super) fn locate(&self, error: Error, span: Range<usize>) -> Error {
        let place = self.place.after(&self.bytes[..span.start]);
        error.at(place, span.len()).in_game(self.number)
    }
}

impl fmt::Debug for Game<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("number", &self.number)
            .field("place", &self.place)
            .field("text", &text::decode(self.bytes))
            .finish()
    }
}
