//! Games that are read and replayed once, and then searched any number of times.

mod fold;
mod follow;
pub(crate) mod game;
pub(crate) mod matches;
pub(crate) mod players;
mod search;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use kifu_go::{Matcher, Size};
use kifu_output::printable;

use self::game::LoadedGame;
use crate::numbers::{count, grouped};
use crate::record::Record;
use crate::scan::Scan;
use crate::scan::item::Item;
use crate::scan::parallel::stream::Stream;
use crate::sort::order::Order;

/// Games in memory, each with its bytes, its information and its changes to the board. A
/// [`search`](Self::search) needs no parser and no rules, and gives what that of a scan would.
///
/// A plain game of 200 moves takes about 2.4 KB. Nothing is stored on disk.
///
/// ```
/// use kifu_db::{LoadedGames, Scan, Selection};
///
/// let text = &b"(;RE[W+R];B[qq];W[pp])(;RE[B+R];B[jj];W[cc];B[dd])(;B[pd])"[..];
/// let mut games = LoadedGames::new();
/// games.load(Scan::from_reader("memory", text), |_| Ok::<_, std::io::Error>(()))?;
/// assert_eq!(games.len(), 3);
///
/// let three_three = "+----\n|....\n|....\n|..X.\n|....".parse()?;
/// assert_eq!(games.search(&three_three, &Selection::new()).games(), 2);
/// let won_by_black = Selection::new().with("winner", "B")?;
/// assert_eq!(games.search(&three_three, &won_by_black).games(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct LoadedGames {
    /// Each with its source.
    games: Vec<(Arc<str>, LoadedGame)>,
    memory: u64,
    max_memory: u64,
}

impl LoadedGames {
    /// The usual [`max_memory`](Self::max_memory): 4 GiB, which holds 1.8 million plain games.
    pub const MAX_MEMORY: u64 = 4 << 30;

    /// No games yet.
    pub fn new() -> Self {
        Self {
            games: Vec::new(),
            memory: 0,
            max_memory: Self::MAX_MEMORY,
        }
    }

    /// Sets the most bytes that the games may take.
    #[must_use]
    pub fn max_memory(self, max_memory: u64) -> Self {
        Self { max_memory, ..self }
    }

    /// Adds the scan's games, and shows `visit` each item, so that it can report errors, repairs and
    /// progress.
    ///
    /// # Errors
    ///
    /// The first of `visit`, or [`TooManyGames`]. The games before it stay loaded.
    pub fn load<E: From<TooManyGames>>(
        &mut self,
        scan: Scan,
        mut visit: impl FnMut(&Item<'_, ()>) -> Result<(), E>,
    ) -> Result<(), E> {
        scan.run_with(Matcher::new, LoadedGame::read, |item| {
            visit(&self.add(item)?)
        })
    }

    /// Starts the scan, for a caller who pulls its items and [`add`](Self::add)s them. Dropping the
    /// stream cancels the loading.
    pub fn stream(scan: Scan) -> Stream<LoadedGame> {
        scan.stream(Matcher::new, LoadedGame::read)
    }

    /// Takes the game out of an item of a [`stream`](Self::stream), and gives the item back.
    ///
    /// # Errors
    ///
    /// The game would take the memory past its limit.
    pub fn add<'a>(&mut self, item: Item<'a, LoadedGame>) -> Result<Item<'a, ()>, TooManyGames> {
        let (item, game) = item.take_value();
        if let (&Item::Game { source, .. }, Some(game)) = (&item, game) {
            let known = self.games.last().filter(|(last, _)| **last == *source);
            let name_len = known.map_or(size_of::<[usize; 4]>() + source.len(), |_| 0);
            let memory = size_of::<(Arc<str>, LoadedGame)>() + game.memory() + name_len;
            if self.memory + memory as u64 > self.max_memory {
                return Err(TooManyGames {
                    source: source.into(),
                    loaded: self.games.len(),
                    max_memory: self.max_memory,
                });
            }
            let source = known.map_or_else(|| source.into(), |(last, _)| last.clone());
            self.games.push((source, game));
            self.memory += memory as u64;
        }
        Ok(item)
    }

    /// The number of games.
    pub fn len(&self) -> usize {
        self.games.len()
    }

    /// Whether there are no games.
    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    /// The bytes that the games take.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// The game at this place in the order of the input, from 0.
    pub fn get(&self, index: usize) -> Option<Record<'_>> {
        let (source, game) = self.games.get(index)?;
        Some(game.record(source))
    }

    /// The places of all games, in this order. Equal games keep that of the input.
    pub fn sorted(&self, order: &Order) -> Vec<usize> {
        let (mut keys, mut ends) = (Vec::new(), vec![0]);
        for record in self.records() {
            order.append_key(&record, &mut keys);
            ends.push(keys.len());
        }
        let mut places = Vec::from_iter(0..self.len());
        places.sort_by_key(|&index| &keys[ends[index]..ends[index + 1]]);
        places
    }

    /// Each size of board with its number of games, the most frequent first.
    pub fn sizes(&self) -> Vec<(Size, u64)> {
        let mut counts = HashMap::<Size, u64>::new();
        for size in (self.records()).filter_map(|record| record.information()?.size()) {
            *counts.entry(size).or_default() += 1;
        }
        let mut sizes = Vec::from_iter(counts);
        sizes.sort_by_key(|&(size, games)| (Reverse(games), size.width(), size.height()));
        sizes
    }

    fn records(&self) -> impl Iterator<Item = Record<'_>> {
        self.games.iter().map(|(source, game)| game.record(source))
    }
}

impl Default for LoadedGames {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for LoadedGames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LoadedGames")
            .field("len", &self.len())
            .field("memory", &self.memory)
            .finish_non_exhaustive()
    }
}

/// The games do not fit in the [memory that they may take](LoadedGames::max_memory).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooManyGames {
    source: Box<str>,
    loaded: usize,
    max_memory: u64,
}

impl fmt::Display for TooManyGames {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}: loading stopped after {}, at the limit of {} bytes of memory",
            printable(&self.source),
            count(self.loaded as u64, "game"),
            grouped(self.max_memory),
        )
    }
}

impl std::error::Error for TooManyGames {}

impl From<TooManyGames> for std::io::Error {
    fn from(error: TooManyGames) -> Self {
        Self::new(std::io::ErrorKind::OutOfMemory, error)
    }
}
