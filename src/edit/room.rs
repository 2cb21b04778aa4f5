//! Spare bytes after a long list of values, so that adding one more need not copy its node.
//!
//! A room is white space in a node's text, which reading passes over. Whatever else changes the
//! node closes its rooms first, and none is ever saved.

use super::splice::Splice;
use super::store::{Room, Store};
use super::tokens::Tokens;
use crate::charset::coding::Coding;
use crate::value::event::Event;

impl Store {
    pub(super) fn has_room(&self, index: u32, name: &str) -> bool {
        let mut rooms = self.rooms.get(&index).into_iter().flatten();
        rooms.any(|room| room.name == name)
    }

    /// Puts a value after those of a property, and tells whether there was room.
    pub(super) fn fill_room(&mut self, index: u32, name: &str, value: &[u8]) -> bool {
        let start = self.slot(index).text.start as usize;
        let mut rooms = self.rooms.get_mut(&index).into_iter().flatten();
        let Some(room) = rooms.find(|room| room.name == name && room.free.len() >= value.len())
        else {
            return false;
        };
        self.text[start + room.free.start..][..value.len()].copy_from_slice(value);
        room.free.start += value.len();
        true
    }

    /// The properties that have a room in a node.
    pub(super) fn names_with_room(&self, index: u32) -> Vec<String> {
        let rooms = self.rooms.get(&index).into_iter().flatten();
        rooms.map(|room| room.name.clone()).collect()
    }

    /// Doubles a node that has no rooms, and divides the new bytes among these properties.
    pub(super) fn open_rooms(&mut self, index: u32, names: Vec<String>, coding: Coding) {
        let old = self.text_of(index);
        let (mut ends, mut current) = (vec![old.len(); names.len()], None);
        for (event, span) in Tokens::new(old, coding) {
            match (event, current) {
                (Event::Property(found), _) => {
                    current = names.iter().position(|it| found == it.as_str())
                }
                (_, Some(current)) => ends[current] = span.end,
                _ => {}
            }
        }
        let mut ends: Vec<_> = ends.into_iter().zip(names).collect();
        ends.sort_unstable();
        let len = old.len() / ends.len().max(1);
        let (mut text, mut rooms) = (Splice::new(old), Vec::new());
        for (end, name) in ends {
            let new = text.replace(end..end);
            let free = new.len()..new.len() + len;
            new.resize(free.end, b' ');
            rooms.push(Room { name, free });
        }
        // A document that is too large for rooms does without.
        if let Some(text) = text.finish()
            && self.set_text(index, &text).is_ok()
        {
            self.rooms.insert(index, rooms);
        }
    }

    pub(super) fn close_rooms(&mut self, index: u32) {
        let Some(rooms) = self.rooms.remove(&index) else {
            return;
        };
        let mut text = Splice::new(self.text_of(index));
        for room in rooms {
            text.replace(room.free);
        }
        if let Some(text) = text.finish() {
            self.shorten(index, &text);
        }
    }

    pub(super) fn close_all_rooms(&mut self) {
        while let Some((&index, _)) = self.rooms.first_key_value() {
            self.close_rooms(index);
        }
    }
}
