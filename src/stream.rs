//! Games from any `io::Read`, one at a time.

use std::fmt;
use std::io::{self, Read};

use crate::frame::{Framer, Source};
use crate::utf16::{self, Converter};
use crate::{Error, Game, Options, Repair};

/// The first buffer, which holds most files of one game.
const SMALL_BUFFER: usize = 8 << 10;

/// The buffer for a long stream: large enough to make reads rare, small enough to stay in cache.
const LARGE_BUFFER: usize = 128 << 10;

/// Reads games from a file, a pipe or a decompressor, holding one at a time.
///
/// It has its own buffer, so a `BufReader` adds nothing. UTF-16 is converted to UTF-8, and bytes
/// and offsets are then those of the converted text. Otherwise the games are exactly those that
/// [`games`](crate::games) finds in the same bytes, up to [`Options::max_game_size`].
///
/// A grammatical game in UTF-8 comes out as soon as its last byte is read. To be sure of another,
/// the reader may look up to 9 MiB past it.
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
    framer: Framer,
    input: Buffered<R>,
}

impl<R: Read> GameReader<R> {
    /// Reads strictly. For other settings, see [`Options::game_reader`].
    pub fn new(input: R) -> Self {
        Options::new().game_reader(input)
    }

    pub(crate) fn with_buffer(reader: R, options: Options, buffer: Vec<u8>) -> Self {
        let input = Buffered {
            reader,
            buffer,
            start: 0,
            end: 0,
            coding: InputCoding::Unknown,
            has_ended: false,
            error: None,
        };
        Self {
            framer: Framer::new(options),
            input,
        }
    }

    /// The next game, which borrows the reader's buffer; [`Game::to_buf`] makes one to keep.
    ///
    /// After an error the next call goes on with the next game. An I/O error comes after the last
    /// whole game that was read, and ends the stream.
    pub fn next_game(&mut self) -> Option<Result<Game<'_>, Error>> {
        let Some(frame) = self.framer.next(&mut self.input) else {
            let error = self.input.error.take()?;
            return Some(Err(Error::io(self.framer.failure(&self.input), error)));
        };
        Some(frame.map(|frame| Game::new(self.input.unread(), frame)))
    }

    /// Once the games have run out: what recovery did about text after the last one, or about an
    /// empty input.
    pub fn trailing_repair(&self) -> Option<Repair> {
        self.framer.trailing_repair()
    }

    /// Starts over on another input, with the same options and buffer. For millions of small
    /// files, that saves an allocation each.
    pub fn reuse<S: Read>(self, input: S) -> GameReader<S> {
        GameReader::with_buffer(input, self.framer.options(), self.input.buffer)
    }
}

impl<R> fmt::Debug for GameReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GameReader")
            .field("options", &self.framer.options())
            .finish_non_exhaustive()
    }
}

struct Buffered<R> {
    reader: R,
    /// `buffer[start..end]` is unread.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    coding: InputCoding,
    has_ended: bool,
    error: Option<io::Error>,
}

enum InputCoding {
    /// Too little has been read to tell.
    Unknown,
    Bytes,
    Utf16(Converter),
}

impl<R: Read> Buffered<R> {
    /// Reads once, on the way to having `wanted` bytes unread.
    fn read(&mut self, wanted: usize) {
        if self.end == self.buffer.len() || self.start == self.end {
            self.make_room(wanted);
        }
        let mut from = self.end;
        match self.reader.read(&mut self.buffer[from..]) {
            Ok(0) => self.has_ended = true,
            Ok(len) => self.end += len,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return,
            Err(error) => (self.has_ended, self.error) = (true, Some(error)),
        }
        if matches!(self.coding, InputCoding::Unknown) && self.end >= utf16::EVIDENCE {
            let converter = utf16::byte_order(self.unread()).map(Converter::new);
            self.coding = converter.map_or(InputCoding::Bytes, InputCoding::Utf16);
            from = 0;
        }
        if let InputCoding::Utf16(converter) = &mut self.coding {
            let text = converter.convert(&self.buffer[from..self.end]);
            self.end = from + text.len();
            self.buffer.resize(self.buffer.len().max(self.end), 0);
            self.buffer[from..self.end].copy_from_slice(text.as_bytes());
        }
    }

    /// Moves the unread bytes to the front, and sizes the buffer so that a good part of it is
    /// free. Each byte is therefore moved a bounded number of times.
    fn make_room(&mut self, wanted: usize) {
        let (unread, was_full) = (self.end - self.start, self.end == self.buffer.len());
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, unread);

        let needed = wanted
            .max(unread + unread / 2)
            .min(unread.saturating_mul(2));
        let usual = match self.buffer.len() {
            0 => SMALL_BUFFER,
            len if !was_full => len.min(LARGE_BUFFER),
            _ => LARGE_BUFFER,
        };
        let len = needed.max(usual);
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

impl<R: Read> Source for Buffered<R> {
    fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    fn fill(&mut self, len: usize) -> &[u8] {
        while self.end - self.start < len && !self.has_ended {
            self.read(len);
        }
        self.unread()
    }

    fn consume(&mut self, len: usize) {
        self.start += len;
    }

    fn has_failed(&self) -> bool {
        self.error.is_some()
    }

    fn is_converted(&self) -> bool {
        matches!(self.coding, InputCoding::Utf16(_))
    }
}
