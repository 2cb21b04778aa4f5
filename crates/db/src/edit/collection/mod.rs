//! One file of many games, which can be changed, added, removed and reordered.
//!
//! `original` holds the file as it was read, and never changes. `arrange` works out which of its spans
//! are to be replaced, for the same splicing that an [`Editor`](super::Editor) uses. `save` reads the
//! result back, and asks the guard before it replaces the file.

mod arrange;
mod error;
mod original;
mod save;
mod source;

use std::fmt;
use std::path::Path;

use foldhash::HashMap;
use kifu::{Document, Game, GameBuf, NodeId, Options};
use kifu_input::Entry;

pub use self::error::SaveError;
use self::original::Original;
use self::source::SourceFile;
use crate::error::Error;

/// The games of one file. Saving it keeps every byte that is not of a changed game, such as a BOM and
/// the text between games.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("club.sgf");
/// std::fs::write(&path, "Round 1\r\n(;PB [Anne])\r\n(;PB[Bo])\r\n(;PB[Cy])\r\n")?;
///
/// let mut games = kifu_db::edit::Collection::open(&path)?;
/// let first = games.edit(0)?;
/// first.set(first.root(), "PB", "Ann")?;
/// games.remove(1);
/// games.push("(;PB[Di])".parse()?);
/// games.save(&path)?;
///
/// assert_eq!(std::fs::read(&path)?, b"Round 1\r\n(;PB [Ann])\r\n(;PB[Cy])\r\n(;PB[Di])\r\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// It holds the file's bytes and the place of each game. A game becomes a [`Document`] only in
/// [`edit`](Self::edit). As with a `Vec`, indexes start at 0, and one that is out of range panics.
#[derive(Clone, Default)]
pub struct Collection {
    original: Original,
    source: Option<SourceFile>,
    slots: Vec<Slot>,
    /// For the root of each document that was loaded: which original game it is, and its first revision.
    loaded: HashMap<NodeId, (usize, u64)>,
}

#[derive(Clone)]
struct Slot {
    /// The original game in whose place it stands, unless it was inserted. These ascend.
    place: Option<usize>,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Original(usize),
    Loaded(Box<Document>),
}

/// What a slot's game is to the file.
#[derive(Clone, Copy)]
enum State<'a> {
    Unchanged(usize),
    Changed(usize, &'a Document),
    New(&'a Document),
}

impl State<'_> {
    fn origin(self) -> Option<usize> {
        match self {
            Self::Unchanged(origin) | Self::Changed(origin, _) => Some(origin),
            Self::New(_) => None,
        }
    }
}

impl Collection {
    /// A collection with no game and no file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds the games of a file, which may be compressed, in an archive, or in another format. It
    /// recovers damaged games, as a [`Scan`](crate::Scan) does.
    ///
    /// # Errors
    ///
    /// Some of it cannot be read, or the path leads to several files.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(&Entry::file(path.as_ref()), Options::new().recover(true))
    }

    /// As [`open`](Self::open), for any input and with these options.
    pub fn read(input: &Entry, options: Options) -> Result<Self, Error> {
        let source = SourceFile::new(input.path().unwrap_or(input.name().as_ref()));
        let original = Original::read(input, options)?;
        let slots = (0..original.len()).map(|index| Slot {
            place: Some(index),
            content: Content::Original(index),
        });
        Ok(Self {
            slots: slots.collect(),
            source: Some(source),
            original,
            loaded: HashMap::default(),
        })
    }

    /// The number of games.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether it has no game.
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// A copy of a game as it is now, to read its information or its repairs.
    pub fn game(&self, index: usize) -> GameBuf {
        self.game_of(&self.slots[index])
    }

    /// A game's document, which is loaded the first time. A damaged game is saved repaired only if its
    /// document is changed, or if it would run into a new neighbour.
    ///
    /// # Errors
    ///
    /// As for [`Game::edit`].
    pub fn edit(&mut self, index: usize) -> Result<&mut Document, kifu::Error> {
        let content = &mut self.slots[index].content;
        if let Content::Original(origin) = *content {
            let document = self.original.game(origin).edit()?;
            (self.loaded).insert(document.root(), (origin, document.revision()));
            *content = Content::Loaded(document.into());
        }
        match content {
            Content::Loaded(document) => Ok(document),
            Content::Original(_) => unreachable!("it has just been loaded"),
        }
    }

    /// Puts a game in the place of another.
    pub fn replace(&mut self, index: usize, game: Document) {
        self.slots[index].content = Content::Loaded(game.into());
    }

    /// Adds a game on the line after the one before it.
    pub fn insert(&mut self, index: usize, game: Document) {
        let (place, content) = (None, Content::Loaded(game.into()));
        self.slots.insert(index, Slot { place, content });
    }

    /// Adds a game after the last.
    pub fn push(&mut self, game: Document) {
        self.insert(self.len(), game);
    }

    /// Removes a game, with its line end if it had lines of its own. Any text around it stays.
    pub fn remove(&mut self, index: usize) {
        self.slots.remove(index);
    }

    /// Removes the games for which `is_kept` is false.
    pub fn retain(&mut self, mut is_kept: impl FnMut(Game<'_>) -> bool) {
        let mut slots = std::mem::take(&mut self.slots);
        slots.retain(|slot| is_kept(self.game_of(slot).as_game()));
        self.slots = slots;
    }

    /// Removes a game, and inserts it so that it has the index `to`.
    pub fn move_to(&mut self, index: usize, to: usize) {
        if index != to {
            let (place, content) = (None, self.slots.remove(index).content);
            self.slots.insert(to, Slot { place, content });
        }
    }

    /// Sorts the games, and keeps the order of equal ones. The text between games stays where it is.
    pub fn sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(Game<'_>) -> K) {
        let mut slots = std::mem::take(&mut self.slots);
        let places = Vec::from_iter(slots.iter().map(|slot| slot.place));
        slots.sort_by_cached_key(|slot| key(self.game_of(slot).as_game()));
        for (slot, place) in slots.iter_mut().zip(places) {
            slot.place = place;
        }
        self.slots = slots;
    }

    fn game_of(&self, slot: &Slot) -> GameBuf {
        match self.state(slot) {
            State::Unchanged(origin) => self.original.game(origin).to_buf(),
            State::Changed(_, document) | State::New(document) => document.to_game(),
        }
    }

    /// The place of a slot whose game has always stood there.
    fn home(&self, index: usize) -> Option<usize> {
        let slot = &self.slots[index];
        slot.place
            .filter(|_| self.state(slot).origin() == slot.place)
    }

    /// A document is known by its root, so one that is taken out and put back is still the file's.
    fn state<'a>(&self, slot: &'a Slot) -> State<'a> {
        match &slot.content {
            Content::Original(origin) => State::Unchanged(*origin),
            Content::Loaded(document) => match self.loaded.get(&document.root()) {
                Some(&(origin, first)) if document.revision() == first => State::Unchanged(origin),
                Some(&(origin, _)) => State::Changed(origin, document),
                None => State::New(document),
            },
        }
    }
}

impl fmt::Debug for Collection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Collection").field("games", &self.len())).finish_non_exhaustive()
    }
}
