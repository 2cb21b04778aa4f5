//! Games from bytes that the caller hands over as they come.

use std::{fmt, io};

use super::game::Game;
use super::options::Options;
use super::utf16::{self, Converter, Evidence};
use crate::charset::{Charset, CharsetRule};
use crate::error::{Error, Repair};
use crate::frame::{Frame, Framer, Rest};

/// The first buffer, which holds most files of one game.
const SMALL_BUFFER: usize = 8 << 10;

/// The buffer for a long stream: large enough to make reads rare, small enough to stay in cache.
const LARGE_BUFFER: usize = 256 << 10;

/// Reads games from bytes that you feed it, and does no I/O. It suits async code and WebAssembly.
///
/// [`feed`](Self::feed) it a piece, take games from [`next_game`](Self::next_game) until that gives
/// `None`, and repeat. At the end call [`finish`](Self::finish), and take the last games. However
/// the input is divided, the games are those that a [`GameReader`](crate::GameReader) finds in it.
///
/// A grammatical game in UTF-8 comes out as soon as its last byte is fed, unless stray text came
/// before it, or its last value has an open `[`. Any other may wait for more bytes, or for `finish`.
///
/// ```
/// let mut reader = kifu::Options::new().recover(true).push_reader();
/// reader.feed(b"(;PB[Ann];B[p");
/// assert!(reader.next_game().is_none());
///
/// reader.feed(b"d]) (;PB[Bo];B[dd]");
/// assert_eq!(reader.next_game().unwrap()?.bytes(), b"(;PB[Ann];B[pd])");
/// assert!(reader.next_game().is_none());
///
/// reader.finish();
/// let last = reader.next_game().unwrap()?;
/// assert_eq!(last.repairs().next().unwrap().code(), "unclosed-game");
/// # Ok::<(), kifu::Error>(())
/// ```
#[derive(Clone)]
pub struct PushReader {
    options: Options,
    pub(super) framer: Framer,
    /// `buffer[start..end]` is unread.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    pub(super) coding: InputCoding,
    pub(super) rest: Rest,
}

#[derive(Clone)]
pub(super) enum InputCoding {
    /// Too little has come to tell.
    Unknown,
    Bytes,
    Utf16(Converter),
}

impl Options {
    /// Like [`PushReader::new`], with these options.
    pub fn push_reader(self) -> PushReader {
        PushReader {
            options: self,
            framer: Framer::new(self.0),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            coding: InputCoding::Unknown,
            rest: Rest::More,
        }
    }
}

impl PushReader {
    /// Reads strictly. For other settings, see [`Options::push_reader`].
    pub fn new() -> Self {
        Options::new().push_reader()
    }

    /// Adds the next bytes of the input. They are copied, and held until their games are taken.
    ///
    /// After [`finish`](Self::finish), they start further games of the same collection.
    pub fn feed(&mut self, bytes: &[u8]) {
        if std::mem::replace(&mut self.rest, Rest::More) != Rest::More {
            self.framer.reopen();
        }
        if self.buffer.len() - self.end < bytes.len() {
            self.make_room(bytes.len());
        }
        self.buffer[self.end..][..bytes.len()].copy_from_slice(bytes);
        self.accept(bytes.len());
    }

    /// Says that the input has ended.
    pub fn finish(&mut self) {
        self.stop(Rest::Nothing);
    }

    /// The next game, which borrows the reader's buffer; [`Game::to_buf`] makes one to keep.
    ///
    /// `None` means that more bytes are needed or, after [`finish`](Self::finish), that the games
    /// have run out. After an error the next call goes on with the next game.
    #[inline]
    pub fn next_game(&mut self) -> Option<Result<Game<'_>, Error>> {
        let frame = self.next_frame()?;
        Some(frame.map(|frame| self.game(frame)))
    }

    /// Once the games have run out: what recovery did about text after the last one, or about an
    /// empty input.
    pub fn trailing_repair(&self) -> Option<Repair> {
        self.framer.trailing_repair()
    }

    /// No game that is yet to come starts before this offset.
    pub fn offset(&self) -> u64 {
        self.framer.offset()
    }

    #[inline]
    pub(super) fn next_frame(&mut self) -> Option<Result<Frame, Error>> {
        if matches!(self.coding, InputCoding::Unknown) {
            return None;
        }
        let mut unread = &self.buffer[self.start..self.end];
        let frame = self.framer.next(&mut unread, self.rest);
        self.start = self.end - unread.len();
        frame
    }

    /// The game that [`next_frame`](Self::next_frame) has just found.
    #[inline]
    pub(super) fn game(&self, frame: Frame) -> Game<'_> {
        Game::new(
            &self.buffer[self.start - frame.extent.len..self.start],
            frame,
        )
    }

    /// Feeds what one read gives, with no copy.
    pub(super) fn read_from(&mut self, reader: &mut dyn io::Read) -> io::Result<usize> {
        if self.end == self.buffer.len() || self.start == self.end {
            self.make_room(1);
        }
        let len = reader.read(&mut self.buffer[self.end..])?;
        self.accept(len);
        Ok(len)
    }

    pub(super) fn stop(&mut self, rest: Rest) {
        self.rest = rest;
        self.accept(0);
    }

    /// The error for a failure to read past what has been fed.
    pub(super) fn failure(&self, error: io::Error) -> Error {
        let unread = &self.buffer[self.start..self.end];
        Error::io(self.framer.failure(unread), error)
    }

    /// Starts over, with the same options and buffer.
    pub(super) fn reset(self) -> Self {
        Self {
            buffer: self.buffer,
            ..self.options.push_reader()
        }
    }

    /// Takes in the `len` bytes after the unread ones, and converts them if they are UTF-16.
    fn accept(&mut self, len: usize) {
        let mut from = self.end;
        self.end += len;
        let is_last = self.rest != Rest::More;
        if matches!(self.coding, InputCoding::Unknown) {
            from = self.start;
            match utf16::evidence(&self.buffer[from..self.end]) {
                Evidence::TooShort if !is_last => {}
                Evidence::TooShort | Evidence::Bytes => self.coding = InputCoding::Bytes,
                Evidence::Utf16(order) => {
                    self.coding = InputCoding::Utf16(Converter::new(order));
                    // What is converted is UTF-8, whatever the caller expected.
                    self.framer.settings.preset = Some((Charset::UTF_8, CharsetRule::Bom));
                }
            }
        }
        if let InputCoding::Utf16(converter) = &mut self.coding {
            let text = converter.convert(&self.buffer[from..self.end], is_last);
            self.end = from + text.len();
            self.buffer.resize(self.buffer.len().max(self.end), 0);
            self.buffer[from..self.end].copy_from_slice(text.as_bytes());
        }
    }

    /// Moves the unread bytes to the front, and sizes the buffer so that `wanted` bytes and a good
    /// part of it are free. Each byte is therefore moved a bounded number of times.
    fn make_room(&mut self, wanted: usize) {
        let (unread, was_full) = (self.end - self.start, self.end == self.buffer.len());
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, unread);

        let usual = match self.buffer.len() {
            0 => SMALL_BUFFER,
            len if !was_full => len.min(LARGE_BUFFER),
            _ => LARGE_BUFFER,
        };
        let len = usual.max(unread + wanted.max(unread / 2));
        if len > self.buffer.len() {
            self.buffer.reserve_exact(len - self.buffer.len());
            self.buffer.resize(len, 0);
        } else if self.buffer.len() > 16 * len.max(LARGE_BUFFER) {
            // A huge game has passed.
            self.buffer.truncate(len);
            self.buffer.shrink_to_fit();
        }
    }
}

impl Default for PushReader {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for PushReader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PushReader")
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}
