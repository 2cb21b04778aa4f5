//! Games from any `io::Read`, one at a time.

use std::fmt;
use std::io::{self, Read};

use super::game::Game;
use super::options::Options;
use super::push::PushReader;
use crate::error::{Error, Repair};
use crate::frame::Rest;

/// Reads games from a file, a pipe or a decompressor, holding one at a time.
///
/// It has its own buffer, so a `BufReader` adds nothing. UTF-16 is converted to UTF-8, and bytes
/// and offsets are then those of the converted text. Otherwise the games are exactly those that
/// [`games`](crate::games) finds in the same bytes, up to [`Options::max_game_size`].
///
/// It is a loop over a [`PushReader`], and reads only when that needs more.
///
/// ```
/// let file = std::io::Cursor::new("(;PB[Ann];B[pd])\n(;PB[Bo];B[dd])");
/// let mut stream = kifu::GameReader::new(file);
/// let mut offsets = Vec::new();
/// while let Some(game) = stream.next_game() {
///     offsets.push(game?.offset());
/// }
/// assert_eq!(offsets, [0, 17]);
/// # Ok::<(), kifu::Error>(())
/// ```
pub struct GameReader<R> {
    input: R,
    pub(super) games: PushReader,
    /// Waits for the games before it to be taken.
    error: Option<io::Error>,
}

impl Options {
    /// Like [`GameReader::new`], with these options.
    pub fn game_reader<R: Read>(self, input: R) -> GameReader<R> {
        GameReader {
            input,
            games: self.push_reader(),
            error: None,
        }
    }
}

impl<R: Read> GameReader<R> {
    /// Reads strictly. For other settings, see [`Options::game_reader`].
    pub fn new(input: R) -> Self {
        Options::new().game_reader(input)
    }

    /// The next game, which borrows the reader's buffer; [`Game::to_buf`] makes one to keep.
    ///
    /// After an error the next call goes on with the next game. An I/O error comes after the last
    /// whole game that was read, and ends the stream. `WouldBlock` is the exception: it is given as
    /// an error too, but nothing is lost, and the next call reads on.
    #[inline]
    pub fn next_game(&mut self) -> Option<Result<Game<'_>, Error>> {
        loop {
            if let Some(frame) = self.games.next_frame() {
                return Some(frame.map(|frame| self.games.game(frame)));
            }
            if self.games.rest != Rest::More {
                return Some(Err(self.games.failure(self.error.take()?)));
            }
            if let Err(error) = self.read() {
                return Some(Err(error));
            }
        }
    }

    /// Once the games have run out: what recovery did about text after the last one, or about an
    /// empty input.
    pub fn trailing_repair(&self) -> Option<Repair> {
        self.games.trailing_repair()
    }

    /// Starts over on another input, with the same options and buffer. For millions of small
    /// files, that saves an allocation each.
    pub fn reuse<S: Read>(self, input: S) -> GameReader<S> {
        GameReader {
            input,
            games: self.games.reset(),
            error: None,
        }
    }

    /// Reads once. Fails only for `WouldBlock`.
    #[inline(never)]
    fn read(&mut self) -> Result<(), Error> {
        match self.games.read_from(&mut self.input) {
            Ok(0) => self.games.finish(),
            Ok(_) => {}
            Err(error) => match error.kind() {
                io::ErrorKind::Interrupted => {}
                io::ErrorKind::WouldBlock => return Err(self.games.failure(error)),
                _ => {
                    self.games.stop(Rest::Unreadable);
                    self.error = Some(error);
                }
            },
        }
        Ok(())
    }
}

impl<R> fmt::Debug for GameReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameReader")
            .field("games", &self.games)
            .finish_non_exhaustive()
    }
}
