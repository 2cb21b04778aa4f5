//! From a game's bytes to its events.

use std::borrow::Cow;
use std::iter::FusedIterator;
use std::ops::Range;

use super::event::{Comment, Event, Style, Tag};
use super::game::Game;
use super::games::{Games, games};
use super::outcome::Outcome;
use super::repair::{self, Repair, Slip};
use super::{extent, word};
use crate::error::{Error, ErrorKind};
use crate::notation::san::San;
use crate::place::Place;
use crate::text::BOM;

/// Replaying keeps two boards for each open variation, so the depth must have a bound.
const MAX_DEPTH: u32 = 1 << 20;

impl<'a> Game<'a> {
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

    /// The value of the last tag with that name, in any letter case. Tags after a broken one are
    /// not seen.
    pub fn tag(&self, name: &str) -> Option<Cow<'a, str>> {
        let named = |tag: &Tag<'_>| tag.is_named(name);
        Some(self.tags().flatten().filter(named).last()?.text())
    }

    /// Each slip that [recovery](Game::recover) mends, up to any fault that it cannot. It reads the
    /// whole game.
    pub fn repairs(&self) -> impl Iterator<Item = Error> + use<'a> {
        let mut reader = Reader {
            reports_repairs: true,
            ..self.recover(true).events()
        };
        let mut place = self.place;
        std::iter::from_fn(move || {
            let error = reader.find_map(Result::err)?;
            let (game, span) = (reader.game, reader.span_in_game());
            (reader.phase == Phase::Within).then(|| game.locate_from(&mut place, error, span))
        })
    }
}

/// The events of PGN in memory. It allocates nothing, unless for an error.
///
/// An error ends its game, with no closing events, and the next item starts the next game.
///
/// ```
/// use kifu_chess::{Event, Reader};
///
/// let mut reader = Reader::new(b"1. e4 {best by test} (1. d4 d5) 1... c5! *");
/// let mut main_line = Vec::new();
/// while let Some(event) = reader.next() {
///     match event? {
///         Event::Move(san) => main_line.push(san.to_string()),
///         Event::StartVariation => reader.skip_variation()?,
///         _ => {}
///     }
/// }
/// assert_eq!(main_line, ["e4", "c5"]);
/// # Ok::<(), kifu_chess::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    game: Game<'a>,
    /// The last event is `game.bytes[start..at]`.
    start: usize,
    at: usize,
    depth: u32,
    /// Where the outermost open variation starts.
    outermost: usize,
    phase: Phase,
    /// Whether a repair gives an error, which has no place yet and does not end the game.
    reports_repairs: bool,
    later: Games<'a>,
}

/// Outside `Within`, `at` is the end of the game, so the loop over tokens need not ask.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Before,
    Within,
    After,
}

impl<'a> Reader<'a> {
    /// A reader over any number of games.
    pub fn new(pgn: &'a [u8]) -> Self {
        let nothing = Game {
            bytes: &[],
            movetext: 0,
            number: 0,
            place: Place::START,
            recovers: false,
        };
        Self {
            phase: Phase::After,
            later: games(pgn),
            ..Self::over(nothing)
        }
    }

    fn over(game: Game<'a>) -> Self {
        Self {
            game,
            start: 0,
            at: game.bytes.len(),
            depth: 0,
            outermost: 0,
            phase: Phase::Before,
            reports_repairs: false,
            later: games(&[]),
        }
    }

    /// The bytes of the last event, counted from the start of the input.
    pub fn span(&self) -> Range<u64> {
        let Range { start, end } = self.span_in_game();
        self.game.offset() + start as u64..self.game.offset() + end as u64
    }

    pub(super) fn span_in_game(&self) -> Range<usize> {
        self.start..self.at
    }

    /// How many variations are open: 0 in the main line.
    pub fn depth(&self) -> usize {
        self.depth as usize
    }

    /// Skips what is left of the current game, its [`Event::EndGame`] included, without reading
    /// it. Between games it does nothing.
    pub fn skip_game(&mut self) {
        if self.phase == Phase::Within {
            self.at = self.game.bytes.len();
            self.depth = 0;
            self.phase = Phase::After;
        }
    }

    /// Skips what is left of the innermost open variation, its [`Event::EndVariation`] included.
    /// In the main line it does nothing.
    ///
    /// # Errors
    ///
    /// If the skipped text has a fault, which ends the game as usual.
    pub fn skip_variation(&mut self) -> Result<(), Error> {
        let depth = self.depth;
        while depth > 0 && self.depth >= depth {
            self.next().transpose()?;
        }
        Ok(())
    }

    /// What follows the last token of a game.
    #[inline(never)]
    fn cross_boundary(&mut self) -> Option<Result<Event<'a>, Error>> {
        match self.phase {
            Phase::Within if self.depth > 0 => {
                let span = self.outermost..self.outermost + 1;
                let message = "this `(` has no `)` before the game ends";
                return Some(Err(self.fail(ErrorKind::UnclosedVariation, span, message)));
            }
            Phase::Within => {
                self.skip_game();
                self.start = self.at;
                return Some(Ok(Event::EndGame));
            }
            Phase::After => match self.later.next()? {
                Ok(game) => self.game = game,
                Err(error) => return Some(Err(error)),
            },
            Phase::Before => {}
        }
        (self.start, self.at, self.phase) = (0, 0, Phase::Within);
        Some(Ok(Event::StartGame))
    }

    /// Reads the token at `self.start`, if it is none of those that `next` has a short cut for.
    /// Gives its event, if it has one.
    #[inline(never)]
    fn rare_token(&mut self) -> Result<Option<Event<'a>>, Error> {
        let (bytes, at) = (self.game.bytes, self.start);
        let (event, end) = match bytes[at] {
            b';' => {
                let end = extent::line_end(bytes, at);
                let comment = Comment::stored(&bytes[at + 1..end], Style::RestOfLine);
                (Some(Event::Comment(comment)), end)
            }
            b'%' if extent::starts_line(bytes, at) => (None, extent::line_end(bytes, at)),
            byte if extent::is_space(byte) => (None, at + 1),
            _ if bytes[at..].starts_with(BOM) => (None, at + BOM.len()),
            _ if at < self.game.movetext => {
                let header = &bytes[..self.game.movetext];
                return self.mend(Slip::Tag, Some(repair::in_header(header, at)));
            }
            b'{' => {
                let message = "this `{` has no `}` before the game ends";
                return Err(self.fail(ErrorKind::UnclosedComment, at..at + 1, message));
            }
            b'(' if self.depth == MAX_DEPTH => {
                let message = format!("variations nest more than {MAX_DEPTH} deep");
                return Err(self.fail(ErrorKind::TooDeep, at..at + 1, &message));
            }
            b'(' => {
                if self.depth == 0 {
                    self.outermost = at;
                }
                self.depth += 1;
                (Some(Event::StartVariation), at + 1)
            }
            b')' if self.depth == 0 => {
                return self.mend(Slip::Parenthesis, Some(Repair::pass_over(at + 1)));
            }
            b')' => {
                self.depth -= 1;
                (Some(Event::EndVariation), at + 1)
            }
            b'.' => (None, at + 1),
            // ChessBase's result for a game that both players forfeit.
            _ if &bytes[at..] == b"0-0" && self.game.tag("Result").as_deref() == Some("0-0") => {
                (Some(Event::Outcome(Outcome::Unknown)), bytes.len())
            }
            _ => match word::scan(&bytes[at..]) {
                Some((event, len)) => (event, at + len),
                None => return self.mend(Slip::Word, repair::in_movetext(bytes, at)),
            },
        };
        self.at = end;
        Ok(event)
    }

    /// Reads the faulty text at `self.start` as `repair` says, or ends the game if reading is
    /// strict or there is no repair.
    #[cold]
    fn mend(&mut self, slip: Slip, repair: Option<Repair<'a>>) -> Result<Option<Event<'a>>, Error> {
        let Some(repair) = repair.filter(|_| self.game.recovers) else {
            let (error, span) = slip.error(self.game.bytes, self.start);
            self.skip_game();
            return Err(self.game.locate(error, span));
        };
        self.at = repair.end;
        match self.reports_repairs {
            true => Err(repair.report(slip, &self.game.bytes[self.start..self.at])),
            false => Ok(repair.event),
        }
    }

    #[cold]
    fn fail(&mut self, kind: ErrorKind, span: Range<usize>, message: &str) -> Error {
        self.skip_game();
        self.game.locate(Error::new(kind, message), span)
    }
}

impl<'a> Iterator for Reader<'a> {
    type Item = Result<Event<'a>, Error>;

    // Each short cut returns by itself. Merging their events into one value would spill it.
    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let bytes = self.game.bytes;
        let mut at = self.at;
        loop {
            let Some(&byte) = bytes.get(at) else {
                self.at = at;
                return self.cross_boundary();
            };
            if matches!(byte, b' ' | b'\n' | b'\r') {
                at += 1;
                continue;
            }
            self.start = at;
            if byte == b'{' {
                if let Ok(brace) = extent::comment_end(bytes, at + 1) {
                    if self.game.recovers
                        && let Some(repair) = repair::nested_comment(bytes, at, brace)
                    {
                        return self.mend(Slip::NestedComment, Some(repair)).transpose();
                    }
                    self.at = brace + 1;
                    let comment = Comment::stored(&bytes[at + 1..brace], Style::Braces);
                    return Some(Ok(Event::Comment(comment)));
                }
            } else if at < self.game.movetext {
                if let Ok(tag) = extent::tag(bytes, at) {
                    self.at = tag.end;
                    let tag = Tag::stored(&bytes[tag.name], &bytes[tag.value]);
                    return Some(Ok(Event::Tag(tag)));
                }
            } else if byte >= b'A' {
                let rest = &bytes[at..];
                if let Some((san, len)) = San::scan_common(rest) {
                    self.at = at + len;
                    return Some(Ok(Event::Move(san)));
                }
            } else if byte.is_ascii_digit()
                && let Some(len) = word::move_number(&bytes[at..])
            {
                at += len;
                continue;
            }
            if let Some(item) = self.rare_token().transpose() {
                return Some(item);
            }
            at = self.at;
        }
    }
}

impl FusedIterator for Reader<'_> {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn depth_has_a_bound() {
        let mut reader = Reader::new(b"e4 ((");
        reader.nth(1);
        reader.depth = MAX_DEPTH - 1;
        assert_eq!(reader.next().unwrap().unwrap(), Event::StartVariation);
        assert_eq!(reader.next().unwrap().unwrap_err().code(), "too-deep");
    }
}
