//! The pull reader.

use std::fmt;
use std::iter::FusedIterator;
use std::ops::Range;

use super::game::Game;
use super::lexing::Lexing;
use super::options::Options;
use super::slice::Games;
use crate::error::{Error, Repair};
use crate::lex::shortcut::Shortcut;
use crate::value::event::Event;

/// An iterator over the events of a collection, or of one [`Game`].
///
/// An error ends its game, with no closing events, and the next item starts the next game.
///
/// ```
/// use kifu::{Event, Reader};
///
/// // Collect the main line of each game, and skip the rest.
/// let mut reader = Reader::new(b"(;B[pd](;W[dp])(;W[dd])) (;B[qq])");
/// let mut points = Vec::new();
/// while let Some(event) = reader.next() {
///     match event? {
///         Event::Value(point) => points.push(point.text()),
///         Event::EndVariation => reader.skip_game(),
///         _ => {}
///     }
/// }
/// assert_eq!(points, ["pd", "dp", "qq"]);
/// # Ok::<(), kifu::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Reader<'a> {
    /// The rest of the game, if it is grammatical. If not this is empty, and `lexing` has it.
    shortcut: Shortcut<'a>,
    lexing: Option<Box<Lexing<'a>>>,
    /// The offset where the game starts.
    offset: u64,
    /// Absent for a single game, so that a reader for one is quick to make.
    collection: Option<Collection<'a>>,
}

#[derive(Clone)]
struct Collection<'a> {
    games: Games<'a>,
    current: Option<Game<'a>>,
}

impl Options {
    /// Like [`Reader::new`], with these options.
    pub fn events(self, input: &[u8]) -> Reader<'_> {
        Reader::over_games(self.games(input))
    }
}

impl<'a> Game<'a> {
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
}

impl<'a> Reader<'a> {
    /// Reads a collection strictly. For other settings, see [`Options::events`].
    pub fn new(input: &'a [u8]) -> Self {
        Options::new().events(input)
    }

    fn over_games(games: Games<'a>) -> Self {
        let collection = Some(Collection {
            games,
            current: None,
        });
        Self {
            shortcut: Shortcut::EMPTY,
            lexing: None,
            offset: 0,
            collection,
        }
    }

    #[inline]
    fn over_game(game: &Game<'a>) -> Self {
        let (shortcut, lexing) = lexers(game);
        Self {
            shortcut,
            lexing,
            offset: game.offset(),
            collection: None,
        }
    }

    /// The offsets of the last event in the input. A value's span includes the brackets that it
    /// has, and an event that recovery made up has an empty one.
    #[inline]
    pub fn span(&self) -> Range<u64> {
        let span = self
            .lexing
            .as_ref()
            .map_or_else(|| self.shortcut.span(), |lexing| lexing.span.clone());
        self.offset + span.start as u64..self.offset + span.end as u64
    }

    /// How many variations are open: 1 at a game's root, and 0 between games.
    #[inline]
    pub fn depth(&self) -> usize {
        self.lexing
            .as_ref()
            .map_or(self.shortcut.depth(), |lexing| lexing.depth)
    }

    /// The game that the last event came from, which has its number, charset and repairs.
    ///
    /// `None` for a reader made by [`Game::events`], whose caller has the game already.
    pub fn game(&self) -> Option<Game<'a>> {
        self.collection.as_ref()?.current
    }

    /// Once the events have run out: what recovery did about text after the last game, or about
    /// an empty input.
    pub fn trailing_repair(&self) -> Option<Repair> {
        self.collection.as_ref()?.games.trailing_repair()
    }

    /// Skips the rest of the current variation. The next item is its `EndVariation`, or the error
    /// that ends the game before that. Between games this does nothing.
    pub fn skip_variation(&mut self) {
        match &mut self.lexing {
            Some(lexing) if lexing.depth > 0 => lexing.skip_below(lexing.depth),
            None if self.shortcut.depth() > 0 => self.shortcut.skip_variation(),
            _ => {}
        }
    }

    /// Skips the rest of the current game, closing events included, in constant time if it is
    /// grammatical. An error in the skipped part is still the next item. Between games this does
    /// nothing.
    #[inline]
    pub fn skip_game(&mut self) {
        match &mut self.lexing {
            Some(lexing) if lexing.depth > 0 => lexing.skip_below(0),
            None if self.shortcut.depth() > 0 => self.shortcut.skip_game(),
            _ => {}
        }
    }

    /// Gives the next item when the shortcut has none.
    ///
    /// What is out of line works on a box or on a copy. With the reader's own address never taken,
    /// the caller's loop keeps the shortcut in registers, which halves its time.
    #[inline(always)]
    fn next_slowly(&mut self) -> Option<Result<Event<'a>, Error>> {
        if let Some(lexing) = &mut self.lexing
            && let Some(item) = lexing.next()
        {
            return Some(item);
        }
        let mut collection = self.collection.take()?;
        let started = collection.start_game();
        self.collection = Some(collection);
        match started? {
            Ok((shortcut, lexing, offset, first)) => {
                (self.shortcut, self.lexing, self.offset) = (shortcut, lexing, offset);
                Some(first)
            }
            Err(error) => Some(Err(error)),
        }
    }
}

/// A game's lexers, its offset, and its first item.
type Started<'a> = (
    Shortcut<'a>,
    Option<Box<Lexing<'a>>>,
    u64,
    Result<Event<'a>, Error>,
);

impl<'a> Collection<'a> {
    #[cold]
    #[inline(never)]
    fn start_game(&mut self) -> Option<Result<Started<'a>, Error>> {
        let game = match self.games.next()? {
            Ok(game) => self.current.insert(game),
            Err(error) => return Some(Err(error)),
        };
        let (mut shortcut, mut lexing) = lexers(game);
        let first = shortcut
            .next()
            .map(Ok)
            .or_else(|| lexing.as_mut()?.next())?;
        Some(Ok((shortcut, lexing, game.offset(), first)))
    }
}

#[inline]
fn lexers<'a>(game: &Game<'a>) -> (Shortcut<'a>, Option<Box<Lexing<'a>>>) {
    match game.shortcut() {
        Some(shortcut) => (shortcut, None),
        None => (Shortcut::EMPTY, Some(Lexing::new(game))),
    }
}

impl<'a> Iterator for Reader<'a> {
    type Item = Result<Event<'a>, Error>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if let Some(event) = self.shortcut.next() {
            return Some(Ok(event));
        }
        // Returning the call's result as it is would make the compiler put every event in memory.
        // Taken apart, each kind of event goes straight to its arm of the caller's `match`.
        Some(match self.next_slowly()? {
            Ok(Event::StartVariation) => Ok(Event::StartVariation),
            Ok(Event::Node) => Ok(Event::Node),
            Ok(Event::Property(name)) => Ok(Event::Property(name)),
            Ok(Event::Value(value)) => Ok(Event::Value(value)),
            Ok(Event::EndVariation) => Ok(Event::EndVariation),
            Err(error) => Err(error),
        })
    }

    #[inline]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, mut state: B, mut f: F) -> B {
        loop {
            // A copy that nothing else can see stays in registers.
            let shortcut = std::mem::replace(&mut self.shortcut, Shortcut::EMPTY);
            state = shortcut.fold(
                state,
                #[inline(always)]
                |state, event| f(state, Ok(event)),
            );
            match self.next_slowly() {
                Some(item) => state = f(state, item),
                None => return state,
            }
        }
    }
}

impl FusedIterator for Reader<'_> {}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("span", &self.span())
            .field("depth", &self.depth())
            .finish_non_exhaustive()
    }
}
