//! One framed game, borrowed or owned.

use std::fmt;
use std::ops::Range;

use crate::charset::declaration;
use crate::frame::Frame;
use crate::lex::{Lexer, Shortcut, Token};
use crate::position::Cursor;
use crate::text::{self, Coding, Escapes};
use crate::{Charset, CharsetRule, Error, ErrorKind, Event, Position, Reader, Repair};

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
    bytes: &'a [u8],
    frame: Frame,
}

impl<'a> Game<'a> {
    /// `unread` starts with the game.
    #[inline]
    pub(crate) fn new(unread: &'a [u8], frame: Frame) -> Self {
        Self {
            bytes: &unread[..frame.extent.len],
            frame,
        }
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

    /// The game's events. Their spans are offsets in the whole input.
    #[inline]
    pub fn events(&self) -> Reader<'a> {
        Reader::over_game(self)
    }

    /// The error that the events will end in, if any. When recovering there is none.
    pub fn error(&self) -> Option<Error> {
        if self.is_grammatical() || self.recovers() {
            return None;
        }
        self.events().find_map(Result::err)
    }

    /// What was done to read the game, in the order of the input.
    ///
    /// That covers text skipped before the game, its grammar and its charset; strict reading
    /// leaves only the last. At most 100 are listed, and then one
    /// [`ErrorKind::TooManyRepairs`]. They are worked out when you call this, which for a clean
    /// ASCII game costs nothing.
    #[inline]
    pub fn repairs(&self) -> impl Iterator<Item = Repair> + use<> {
        let is_clean = self.is_grammatical() && self.frame.extent.is_ascii;
        let own = if is_clean {
            Vec::new()
        } else {
            self.locate(self.faults())
        };
        self.frame.skipped.into_iter().chain(own)
    }

    /// The line and column of an offset in the input, which is first clamped to this game. It
    /// costs a pass over the game up to there.
    pub fn position(&self, offset: u64) -> Position {
        let len = offset
            .saturating_sub(self.offset())
            .min(self.bytes.len() as u64);
        let mut cursor = Cursor::at(self.frame.start);
        cursor.pass(&self.bytes[..len as usize], self.charset());
        cursor.position()
    }

    /// Copies the game, to keep it or send it to another thread.
    pub fn to_buf(&self) -> GameBuf {
        GameBuf {
            bytes: self.bytes.to_vec(),
            frame: self.frame,
        }
    }

    #[inline]
    pub(crate) fn coding(&self) -> Coding {
        self.frame.extent.choice.coding
    }

    #[inline]
    pub(crate) fn recovers(&self) -> bool {
        self.frame.recover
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
        let fault = Repair {
            kind,
            game: self.number(),
            start,
            len: span.len() as u64,
        };
        Error::quoting(fault, &self.bytes[span], self.charset())
    }

    /// Makes the repairs for faults in this game, in one pass over it.
    pub(crate) fn locate(&self, mut faults: Vec<Fault>) -> Vec<Repair> {
        faults.sort_by_key(|(_, span)| span.start);
        faults.truncate(MAX_REPAIRS + 1);
        if let Some((kind, _)) = faults.get_mut(MAX_REPAIRS) {
            *kind = ErrorKind::TooManyRepairs;
        }
        let (mut cursor, mut at) = (Cursor::at(self.frame.start), 0);
        let repairs = faults.into_iter().map(|(kind, span)| {
            cursor.pass(&self.bytes[at..span.start], self.charset());
            at = span.start;
            Repair {
                kind,
                game: self.number(),
                start: cursor.position(),
                len: span.len() as u64,
            }
        });
        repairs.collect()
    }

    fn faults(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        if self.recovers() && !self.is_grammatical() {
            let mut lexer = Lexer::new(self.bytes, self.coding());
            while faults.len() <= MAX_REPAIRS
                && lexer.step(&mut |token, span| {
                    if let Token::Fault(kind) = token {
                        faults.push((kind, span));
                    }
                })
            {}
        }
        if !self.frame.extent.is_ascii {
            faults.extend(self.declaration_fault());
            faults.extend(self.damaged_text());
        }
        faults
    }

    fn declaration_fault(&self) -> Option<Fault> {
        use CharsetRule::{Bom, Declared, Override};
        if matches!(self.charset_rule(), Override | Bom | Declared) {
            return None;
        }
        let span = declaration(self.bytes)?;
        let kind = match Charset::from_bytes(&self.bytes[span.clone()]) {
            None => ErrorKind::UnknownCharset,
            Some(declared) if declared != self.charset() => ErrorKind::WrongCharset,
            Some(_) => return None,
        };
        // The search also finds the end of `C[see \]CA[this]`, which declares nothing.
        let (mut events, bracket) = (self.events(), self.offset() + span.start as u64 - 1);
        while events.next()?.is_ok() && events.span().end <= bracket {}
        (events.span().start >= bracket).then_some((kind, span))
    }

    fn damaged_text(&self) -> Option<Fault> {
        let is_utf8 = self.charset() == Charset::UTF_8;
        if self.charset_rule() == CharsetRule::ValidUtf8 {
            return None;
        }
        let is_damaged = |raw: &[u8]| {
            let may_be = if is_utf8 {
                str::from_utf8(raw).is_err()
            } else {
                !raw.is_ascii()
            };
            may_be && text::to_utf8(raw, self.coding()).contains(char::REPLACEMENT_CHARACTER)
        };
        let mut events = self.events();
        events
            .find(|event| matches!(event, Ok(Event::Value(value)) if is_damaged(value.raw())))?
            .ok()?;
        let Range { start, end } = events.span();
        Some((
            ErrorKind::DamagedText,
            (start - self.offset()) as usize..(end - self.offset()) as usize,
        ))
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
