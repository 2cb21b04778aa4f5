//! The games of a stream.

use std::{fmt, io};

use super::event::Event;
use super::extent::{self, LOOKAHEAD};
use super::frame::frame;
use super::game::Game;
use super::games::{Games, Progress};
use super::search::skip_while;
use crate::error::{Error, ErrorKind};

/// The buffer's first size. An archive may hold a million files of one game each.
const FIRST_CAPACITY: usize = 16 * 1024;

/// The buffer's size unless a game needs more. It fits in a second-level cache.
const USUAL_CAPACITY: usize = 8 * LOOKAHEAD;

/// Settings for finding and reading games.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    max_game_size: usize,
    recover: bool,
}

impl Options {
    /// The default settings.
    pub fn new() -> Self {
        Self {
            max_game_size: 256 << 20,
            recover: false,
        }
    }

    /// The most bytes that one game of a stream may have, 256 MiB unless set. It bounds the memory
    /// in use.
    #[must_use]
    pub fn max_game_size(mut self, bytes: u64) -> Self {
        self.max_game_size = usize::try_from(bytes).unwrap_or(usize::MAX);
        self
    }

    /// Whether each game [recovers](Game::recover) from slips, which is off unless set. With it, a
    /// tag in curly quotation marks can also start a game.
    #[must_use]
    pub fn recover(mut self, recover: bool) -> Self {
        self.recover = recover;
        self
    }

    /// Like [`games`](crate::games), with these options.
    pub fn games(self, pgn: &[u8]) -> Games<'_> {
        Games::new(pgn, self.recover)
    }

    /// Like [`GameReader::new`], with these options.
    pub fn game_reader<R: io::Read>(self, source: R) -> GameReader<R> {
        GameReader::with_options(source, self)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

/// Reads games from any [`io::Read`], which need not be buffered.
///
/// It gives what [`games`](crate::games) gives for the same bytes. It reads ahead in blocks, so it
/// suits files and pipes, not a live game that arrives a move at a time.
///
/// ```
/// let file = &b"1. e4 e5 1-0\n\n1. d4 d5 0-1\n"[..];
/// let mut stream = kifu_chess::GameReader::new(file);
/// while let Some(game) = stream.next_game() {
///     assert_eq!(game?.main_line()?.count(), 2);
/// }
/// # Ok::<(), kifu_chess::Error>(())
/// ```
pub struct GameReader<R> {
    source: R,
    options: Options,
    /// `buffer[start..end]` has been read and not yet given out.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    drained: bool,
    /// Held back until the games before it have been given out.
    failure: Option<io::Error>,
    progress: Progress,
}

impl<R: io::Read> GameReader<R> {
    /// A reader with the default [`Options`].
    pub fn new(source: R) -> Self {
        Self::with_options(source, Options::new())
    }

    fn with_options(source: R, options: Options) -> Self {
        Self {
            source,
            options,
            buffer: Vec::new(),
            start: 0,
            end: 0,
            drained: false,
            failure: None,
            progress: Progress::new(options.recover),
        }
    }

    /// The next game. Reading goes on after any error but [`ErrorKind::Io`] and
    /// [`ErrorKind::Utf16`].
    pub fn next_game(&mut self) -> Option<Result<Game<'_>, Error>> {
        let limit = self.options.max_game_size;
        let frame = loop {
            let held = self.held();
            if let Err(error) = self.progress.refuse_utf16(held) {
                (self.start, self.drained) = (self.end, true);
                return Some(Err(error));
            }
            let frame = frame(held, self.options.recover);
            if self.drained || frame.next + LOOKAHEAD <= held.len() {
                break frame;
            }
            if held.len() > limit.saturating_add(LOOKAHEAD) {
                let error = self.too_large(frame.start);
                self.skip_to_next_header();
                return Some(Err(error));
            }
            self.refill();
        };
        if frame.next == self.held().len() && self.failure.is_some() {
            // The last game before the failure is whole only if it got as far as its result.
            let games = self.options.games(self.held()).flatten();
            let mut events = games.flat_map(|game| game.events());
            if !events.any(|event| matches!(event, Ok(Event::Outcome(_)))) {
                self.discard(frame.next);
                let error = Error::io(self.failure.take()?);
                return Some(Err(error.at(self.progress.place, 0)));
            }
        }
        if frame.next - frame.start > limit && frame.movetext.is_some() {
            let error = self.too_large(frame.start);
            self.discard(frame.next - frame.start);
            return Some(Err(error));
        }
        let held = &self.buffer[self.start..self.end];
        self.start += frame.next;
        self.progress.take(held, frame)
    }

    /// Gives the source back. What has been read ahead is lost.
    pub fn into_inner(self) -> R {
        self.source
    }

    fn held(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    fn discard(&mut self, len: usize) {
        self.progress.place = self.progress.place.after(&self.held()[..len]);
        self.start += len;
    }

    /// Reads until the buffer is full. That at least doubles what is held, so framing a long game
    /// again after each refill takes linear time in all, however short the reads are.
    fn refill(&mut self) {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        let most = self.options.max_game_size.saturating_add(USUAL_CAPACITY);
        let wanted = match self.buffer.len() {
            0 => FIRST_CAPACITY,
            _ => (2 * self.end).clamp(USUAL_CAPACITY, most),
        };
        self.buffer.resize(wanted.max(self.buffer.len()), 0);
        while !self.drained && self.end < self.buffer.len() {
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.drained = true,
                Ok(len) => self.end += len,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => (self.drained, self.failure) = (true, Some(error)),
            }
        }
    }

    /// Moves up to a game that starts after `gap` bytes and is over the limit, and counts it.
    fn too_large(&mut self, gap: usize) -> Error {
        self.discard(gap);
        self.progress.games += 1;
        let limit = self.options.max_game_size;
        let message = format!("the game is larger than the limit of {limit} bytes");
        (Error::new(ErrorKind::GameTooLarge, message))
            .at(self.progress.place, 0)
            .in_game(self.progress.games)
    }

    /// Drops input up to the first tag that follows a line of something else.
    fn skip_to_next_header(&mut self) {
        let mut after_tag = true;
        let mut line_begins = true;
        loop {
            if self.held().len() <= LOOKAHEAD && !self.drained {
                self.refill();
            }
            let held = self.held();
            let first = skip_while(held, 0, extent::is_space);
            line_begins |= held[..first].contains(&b'\n') || held[..first].contains(&b'\r');
            if first > 0 {
                self.discard(first);
                continue;
            }
            if line_begins {
                let is_tag = extent::tag_opening(held, 0).is_some();
                if is_tag && !after_tag {
                    return;
                }
                after_tag = is_tag;
            }
            if held.is_empty() {
                return;
            }
            line_begins = false;
            self.discard(extent::line_end(held, 0));
        }
    }
}

impl<R> fmt::Debug for GameReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameReader")
            .field("options", &self.options)
            .field("progress", &self.progress)
            .finish_non_exhaustive()
    }
}
