//! The games of a slice.

use std::fmt;
use std::iter::FusedIterator;

use super::extent;
use super::frame::{Frame, frame};
use super::game::Game;
use crate::error::{Error, ErrorKind, quote_line};
use crate::place::Place;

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
    Games::new(pgn, false)
}

/// The iterator that [`games`] gives.
#[derive(Clone)]
pub struct Games<'a> {
    rest: &'a [u8],
    progress: Progress,
}

impl<'a> Games<'a> {
    pub(super) fn new(pgn: &'a [u8], recovers: bool) -> Self {
        Self {
            rest: pgn,
            progress: Progress::new(recovers),
        }
    }
}

impl<'a> Iterator for Games<'a> {
    type Item = Result<Game<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let bytes = std::mem::take(&mut self.rest);
        if let Err(error) = self.progress.refuse_utf16(bytes) {
            return Some(Err(error));
        }
        let frame = frame(bytes, self.progress.recovers);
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
    recovers: bool,
}

impl Progress {
    pub(super) fn new(recovers: bool) -> Self {
        Self {
            place: Place::START,
            games: 0,
            recovers,
        }
    }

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
        let body = &body[..=body.iter().rposition(|&byte| !extent::is_space(byte))?];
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
            recovers: self.recovers,
        }))
    }
}
