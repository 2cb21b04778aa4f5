//! One framed game, borrowed or owned.

use std::fmt;
use std::ops::Range;

use crate::charset::choose::Choice;
use crate::charset::coding::{Coding, Escapes};
use crate::charset::{Charset, CharsetRule};
use crate::error::kind::ErrorKind;
use crate::error::position::{LineCounter, Position};
use crate::error::{Error, Repair};
use crate::frame::Frame;
use crate::frame::extent::Extent;
use crate::lex::shortcut::Shortcut;

/// The most repairs that are listed for one game.
pub(crate) const MAX_REPAIRS: usize = 100;

/// A fault, with its span in the game's bytes.
pub(crate) type Fault = (ErrorKind, Range<usize>);

/// One game of a collection: its bytes, its place and its charset. None of its events has been
/// read yet.
///
/// ```
/// let game = kifu::games(b"(;B[pd])\n(;PB[Jos\xc3\xa9])").nth(1).unwrap()?;
/// assert_eq!((game.number(), game.offset(), game.charset().name()), (2, 9, "UTF-8"));
/// assert_eq!(game.events().count(), 5);
/// # Ok::<(), kifu::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) frame: Frame,
}

impl<'a> Game<'a> {
    #[inline]
    pub(super) fn new(bytes: &'a [u8], frame: Frame) -> Self {
        Self { bytes, frame }
    }

    /// The game exactly as stored, damage included.
    #[inline]
    pub fn bytes(&self) -> &'a [u8] {
        self.bytes
    }

    /// The game's number in its collection, from 1.
    #[inline]
    pub fn number(&self) -> u64 {
        self.frame.number
    }

    /// The offset of the game's first byte in the input.
    #[inline]
    pub fn offset(&self) -> u64 {
        self.frame.start.offset()
    }

    /// The charset that its values are decoded from.
    #[inline]
    pub fn charset(&self) -> Charset {
        self.coding().charset
    }

    /// The rule that chose the charset.
    #[inline]
    pub fn charset_rule(&self) -> CharsetRule {
        self.frame.extent.choice.rule
    }

    /// Whether the bytes follow the FF\[4\] grammar. If not, the events are repaired when
    /// recovering, and end in an error when strict.
    #[inline]
    pub fn is_grammatical(&self) -> bool {
        self.frame.extent.is_grammatical
    }

    /// The line and column of an offset in the input, which is first clamped to this game. It
    /// costs a pass over the game up to there.
    pub fn position(&self, offset: u64) -> Position {
        self.move_to(&mut LineCounter::at(self.frame.start), offset)
    }

    /// The [`position`](Self::position) of each offset. If they ascend, all cost one pass.
    pub fn positions(
        &self,
        offsets: impl IntoIterator<Item = u64>,
    ) -> impl Iterator<Item = Position> {
        let mut counter = LineCounter::at(self.frame.start);
        offsets.into_iter().map(move |offset| {
            if offset < counter.offset() {
                counter = LineCounter::at(self.frame.start);
            }
            self.move_to(&mut counter, offset)
        })
    }

    fn move_to(&self, counter: &mut LineCounter, offset: u64) -> Position {
        let rest = &self.bytes[(counter.offset() - self.offset()) as usize..];
        let len = offset
            .saturating_sub(counter.offset())
            .min(rest.len() as u64);
        counter.pass(&rest[..len as usize], self.charset());
        counter.position()
    }

    /// Copies the game, to keep it or send it to another thread.
    pub fn to_buf(&self) -> GameBuf {
        GameBuf {
            bytes: self.bytes.to_vec(),
            frame: self.frame,
        }
    }

    #[inline]
    pub(crate) fn choice(&self) -> Choice {
        self.frame.extent.choice
    }

    #[inline]
    pub(crate) fn coding(&self) -> Coding {
        self.frame.extent.choice.coding
    }

    #[inline]
    pub(crate) fn recovers(&self) -> bool {
        self.frame.recover
    }

    /// The numbers of nodes and of values, if framing counted them.
    #[inline]
    pub(crate) fn counts(&self) -> Option<(usize, usize)> {
        let (nodes, values) = self.frame.extent.counts?;
        Some((nodes as usize, values as usize))
    }

    /// The quick way to the events, if the game is one that it can read.
    #[inline]
    pub(crate) fn shortcut(&self) -> Option<Shortcut<'a>> {
        let is_simple = self.is_grammatical() && self.coding().escapes == Escapes::Bytes;
        is_simple.then(|| Shortcut::new(self.bytes, self.coding()))
    }

    /// Makes the error for a fault in this game.
    #[cold]
    pub(crate) fn fail(&self, (kind, span): Fault) -> Error {
        let start = self.position(self.offset() + span.start as u64);
        let fault = Repair::new(kind, self.number(), start, span.len() as u64);
        Error::quoting(fault, &self.bytes[span], self.charset())
    }
}

impl fmt::Debug for Game<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game")
            .field("number", &self.number())
            .field("offset", &self.offset())
            .field("len", &self.bytes.len())
            .field("charset", &self.charset())
            .finish_non_exhaustive()
    }
}

/// A [`Game`] that owns its bytes. It keeps all that framing found out, so nothing is done twice.
///
/// ```
/// let mut stream = kifu::GameReader::new(&b"(;B[pd])(;B[dd])"[..]);
/// let first = stream.next_game().unwrap()?.to_buf();
/// stream.next_game();
/// assert_eq!(first.as_game().bytes(), b"(;B[pd])");
/// # Ok::<(), kifu::Error>(())
/// ```
#[derive(Clone)]
pub struct GameBuf {
    bytes: Vec<u8>,
    frame: Frame,
}

impl GameBuf {
    /// Of bytes that are known to be one closed game, with no fault but in the spelling of names.
    pub(crate) fn of_whole(bytes: Vec<u8>, choice: Choice, is_grammatical: bool) -> Self {
        let frame = Frame {
            start: Position::START,
            number: 1,
            cuts: 0,
            extent: Extent::of_whole(&bytes, choice, is_grammatical),
            recover: true,
            skipped: None,
        };
        Self { bytes, frame }
    }

    /// Borrows the game.
    #[inline]
    pub fn as_game(&self) -> Game<'_> {
        Game {
            bytes: &self.bytes,
            frame: self.frame,
        }
    }

    /// Becomes a copy of another game, in the same allocation if it fits.
    #[inline]
    pub fn set(&mut self, game: &Game<'_>) {
        game.bytes.clone_into(&mut self.bytes);
        self.frame = game.frame;
    }
}

impl fmt::Debug for GameBuf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_game().fmt(f)
    }
}
