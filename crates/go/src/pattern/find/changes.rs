//! A main line as its changes to the board, which can be searched with no parser and no rules.

use kifu::Color;

use super::ever::EverPlaced;
use super::play::Watcher;
use crate::board::cell::{CELLS, Place};
use crate::board::point::Point;
use crate::board::size::Size;
use crate::board::stone::Stone;
use crate::property::moves::Move;

/// What a [`Watcher`] was told, in two bytes: from the top, a kind, a flag and a stone.
#[derive(Clone, Copy, Debug)]
struct Entry(u16);

impl Entry {
    /// The stone is still there at the end of the game.
    const STAYS: u16 = 1 << 13;

    const KIND: u16 = 3 << 14;
    const ADDED_STONE: u16 = 0;
    const OTHER_MOVE: u16 = 1 << 14;
    const SET_STONE: u16 = 2 << 14;
    /// At no place, this is the end of a position.
    const EMPTIED: u16 = 3 << 14;

    #[inline(always)]
    fn new(flags: u16, stone: Stone) -> Entry {
        Entry(flags | stone.bits())
    }

    fn emptied(place: Place) -> Entry {
        Entry::new(Entry::EMPTIED, Stone::new(place, Color::Black))
    }

    #[inline(always)]
    fn stays(self) -> bool {
        self.0 & Entry::STAYS != 0
    }

    #[inline(always)]
    fn stone(self) -> Stone {
        Stone::from_bits(self.0.into())
    }
}

/// The stones that a game's main line places and removes, from
/// [`read_changes`](super::read_changes).
#[derive(Clone, Debug)]
pub struct Changes {
    pub(super) size: Size,
    pub(super) ever_placed: EverPlaced,
    entries: Box<[Entry]>,
}

impl Changes {
    /// The bytes that it has allocated.
    pub fn memory(&self) -> usize {
        size_of_val(&*self.entries)
    }

    /// Starts to fetch the first changes from memory. Many such fetches can overlap.
    #[inline]
    pub fn prefetch(&self) {
        std::hint::black_box(self.entries.first().copied());
    }

    /// Shows `watcher` the changes, until it is done.
    #[inline]
    pub(super) fn show(&self, watcher: &mut impl Watcher) {
        for &entry in &self.entries {
            let (stone, place) = (entry.stone(), entry.stone().place());
            if entry.stays() {
                watcher.take_staying(stone);
            }
            if watcher.is_done() {
                return;
            } else if entry.0 & Entry::KIND == Entry::ADDED_STONE {
                watcher.add_stone(stone);
                continue;
            }
            match entry.0 & Entry::KIND {
                Entry::OTHER_MOVE => watcher.count_move(Move::of_stone(stone)),
                Entry::SET_STONE => watcher.set(place.point(), Some(stone.color())),
                _ if place == Place::NOWHERE => watcher.end_position(),
                _ => watcher.set(place.point(), None),
            }
        }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// The main line. A move that is not on the board becomes a pass.
    #[inline]
    pub(super) fn moves(&self) -> impl Iterator<Item = Move> {
        let moves = self
            .entries
            .iter()
            .filter(|entry| entry.0 < Entry::SET_STONE);
        moves.map(|entry| Move::of_stone(entry.stone()))
    }
}

/// A watcher that makes [`Changes`].
#[derive(Clone, Debug, Default)]
pub(super) struct Recorder {
    entries: Vec<Entry>,
    /// For each place, the entry of its last stone. It is not cleared between games, so it counts
    /// only if that entry has a stone which stays at the place.
    last_entries: Vec<u32>,
    ever_placed: EverPlaced,
    limit: usize,
}

impl Recorder {
    /// Starts on a game that may have fewer than `limit` changes.
    pub(super) fn start(&mut self, limit: usize) {
        self.entries.clear();
        self.ever_placed = EverPlaced::default();
        self.last_entries.resize(CELLS, 0);
        self.limit = limit.min(u32::MAX as usize);
    }

    pub(super) fn finish(&mut self, size: Size) -> Option<Changes> {
        let entries = (!self.is_done()).then(|| self.entries[..].into())?;
        Some(Changes {
            size,
            ever_placed: self.ever_placed.clone(),
            entries,
        })
    }

    #[inline(always)]
    fn push_stone(&mut self, kind: u16, stone: Stone) {
        self.ever_placed.insert(stone);
        self.last_entries[stone.place().index()] = self.entries.len() as u32;
        self.entries.push(Entry::new(kind | Entry::STAYS, stone));
    }
}

impl Watcher for Recorder {
    #[inline(always)]
    fn add_stone(&mut self, stone: Stone) {
        self.push_stone(Entry::ADDED_STONE, stone);
    }

    fn count_move(&mut self, played: Move) {
        let stone = Stone::new(played.place().unwrap_or(Place::NOWHERE), played.color());
        self.entries.push(Entry::new(Entry::OTHER_MOVE, stone));
    }

    fn set(&mut self, point: Point, stone: Option<Color>) {
        let (place, is_full) = (Place::of(point), self.is_done());
        let before = (self
            .entries
            .get_mut(self.last_entries[place.index()] as usize))
        .filter(|entry| entry.stays() && entry.stone().place() == place);
        if is_full || before.as_ref().map(|entry| entry.stone().color()) == stone {
            return;
        }
        if let Some(before) = before {
            before.0 &= !Entry::STAYS;
        }
        match stone {
            Some(color) => self.push_stone(Entry::SET_STONE, Stone::new(place, color)),
            None => self.entries.push(Entry::emptied(place)),
        }
    }

    fn end_position(&mut self) {
        self.entries.push(Entry::emptied(Place::NOWHERE));
    }

    #[inline]
    fn is_done(&self) -> bool {
        self.entries.len() >= self.limit
    }
}
