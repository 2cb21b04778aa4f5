//! From a game to a document.

use std::ops::Range;

use memchr::{memchr_iter, memchr2};

use super::Document;
use super::repair::repair;
use super::store::{MAX_LEN, NONE, ROOT, Slot, Span, Store, new_stamp};
use super::tokens::value_len;
use crate::charset::choose::Choice;
use crate::charset::coding::line_break_len;
use crate::charset::pairs::Pairs;
use crate::error::Error;
use crate::error::kind::ErrorKind;
use crate::read::game::Game;
use crate::read::options::Options;

impl Game<'_> {
    /// Copies the game into a [`Document`], to change it.
    ///
    /// A game that was read with recovery gets the smallest change that repairs it. Old-style
    /// names, repeated properties and a wrong `CA` stay as they are.
    ///
    /// ```
    /// let options = kifu::Options::new().recover(true);
    /// let game = options.games(b"(;PlayerBlack[Ann [5k]] ;B[pd]\n").next().unwrap()?;
    /// assert_eq!(game.edit()?.save()?, b"(;PlayerBlack[Ann [5k\\]] ;B[pd])\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// When strict, a fault of grammar. [`ErrorKind::TreeTooLarge`] past 4 GiB, or if there is no
    /// memory for it: its bytes, and 40 more for each node.
    pub fn edit(&self) -> Result<Document, Error> {
        load(self, self.bytes(), 0)
    }
}

impl Options {
    /// Like [`Document::parse`], with these options.
    ///
    /// # Errors
    ///
    /// As for [`Document::parse`]. An empty input is an error even when recovering.
    pub fn edit(self, input: impl AsRef<[u8]>) -> Result<Document, Error> {
        let input = input.as_ref();
        self.with_only_game(input, |game| load(&game, input, game.offset() as usize))
    }
}

impl Document {
    /// Reads one game, from text or bytes, strictly. What stands around it, such as a BOM or a
    /// last line end, is saved with it.
    ///
    /// # Errors
    ///
    /// As for [`Game::edit`]. A second game is [`ErrorKind::ExtraGame`], so that none is lost
    /// unnoticed: read a collection with [`games`](crate::games).
    pub fn parse(input: impl AsRef<[u8]>) -> Result<Self, Error> {
        Options::new().edit(input)
    }

    pub(super) fn empty() -> Self {
        let store = Store::new(b"(;)", 1).expect("there is memory for one node");
        Self::link(store, 0..3, Choice::for_ascii(None))
    }

    /// Makes the document of the game in that part of the store's text.
    fn link(mut store: Store, game: Range<usize>, choice: Choice) -> Self {
        let text = &store.text[..game.end];
        let (end, line_end) = link(text, game.start, choice.coding.pairs(), &mut store.slots);
        let any_line_end = line_end.or_else(|| memchr2(b'\r', b'\n', &store.text));
        Self {
            before: Vec::new(),
            after: text[end..].to_vec(),
            choice,
            line_end: any_line_end.map_or(b"\n", |at| line_end_at(&store.text[at..])),
            has_lines: line_end.is_some(),
            has_odd_names: false,
            has_new_text: false,
            revision: 0,
            store,
        }
    }
}

/// Loads a game that is at `start` in `input`.
fn load(game: &Game<'_>, input: &[u8], start: usize) -> Result<Document, Error> {
    if let Some(error) = game.error() {
        return Err(error);
    }
    let end = start + game.bytes().len();
    let too_large = || game.fail((ErrorKind::TreeTooLarge, 0..0));
    let semicolons = || memchr_iter(b';', game.bytes()).count();
    let nodes = game.counts().map_or_else(semicolons, |(nodes, _)| nodes);
    let (mut store, mut text) = (Store::new(input, nodes).ok_or_else(too_large)?, start..end);
    let repaired = (!game.is_grammatical()).then(|| repair(game.bytes(), game.coding()));
    if let Some(repaired) = repaired.as_ref().filter(|it| it.bytes != game.bytes()) {
        store.text.extend_from_slice(&repaired.bytes);
        text = input.len()..store.text.len();
    }
    if store.text.len() >= MAX_LEN {
        return Err(too_large());
    }
    let is_repaired = text.start != start;
    let mut document = Document::link(store, text, game.choice());
    document.before.extend_from_slice(&input[..start]);
    document.after.extend_from_slice(&input[end..]);
    document.has_odd_names = repaired.is_some_and(|it| it.has_odd_names);
    document.revision = is_repaired.into();
    Ok(document)
}

/// Makes a slot for each node of the faultless game at `start`. Gives the game's end, and the first
/// line end outside its values.
fn link(text: &[u8], start: usize, pairs: Pairs, slots: &mut Vec<Slot>) -> (usize, Option<usize>) {
    let stamp = new_stamp();
    let (mut at, mut line_end) = (start, None);
    // Where the text starts that is no node's yet.
    let mut unowned = start;
    // The node that the next one hangs from, and the first node of the innermost open variation.
    // That one's `close` holds the first node of the variation around it, so no stack is needed.
    let (mut parent, mut open, mut is_after_paren) = (ROOT, ROOT, false);
    while let Some(&byte) = text.get(at) {
        at += 1;
        match byte {
            b';' => {
                if let [b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z', b']', ..] = text[at..] {
                    at += "B[pd]".len();
                }
                let index = slots.len() as u32;
                let mut slot = Slot::new(parent, stamp, unowned..at);
                if std::mem::take(&mut is_after_paren) {
                    slot.close.start = std::mem::replace(&mut open, index);
                }
                if let Some(above) = slots.get_mut(parent as usize) {
                    slot.previous = std::mem::replace(&mut above.last_child, index);
                    match slot.previous {
                        NONE => above.first_child = index,
                        previous => slots[previous as usize].next = index,
                    }
                }
                slots.push(slot);
                parent = index;
                // Most nodes are one move after another, which some servers nest on a new line.
                while let Some((len, is_nested)) = move_node(&text[at..]) {
                    let index = parent + 1;
                    let mut slot = Slot::new(parent, stamp, at..at + len);
                    if is_nested {
                        slot.close.start = std::mem::replace(&mut open, index);
                        line_end.get_or_insert(at);
                    }
                    let above = &mut slots[parent as usize];
                    (above.first_child, above.last_child) = (index, index);
                    slots.push(slot);
                    (parent, at) = (index, at + len);
                }
                unowned = at;
            }
            b'[' => {
                at += value_len(&text[at..], pairs) + 1;
                slots[parent as usize].text.end = at as u32;
                unowned = at;
            }
            b'(' => is_after_paren = true,
            b')' => {
                let first = &mut slots[open as usize];
                let outer = std::mem::replace(&mut first.close, Span::new(unowned..at)).start;
                if open == ROOT {
                    break;
                }
                (parent, open, unowned) = (first.parent, outer, at);
            }
            b'\r' | b'\n' => _ = line_end.get_or_insert(at - 1),
            _ => {}
        }
    }
    (at, line_end)
}

/// If `text` starts with a node's move, gives their length and whether a `(` comes first.
#[inline(always)]
fn move_node(text: &[u8]) -> Option<(usize, bool)> {
    let is_move = |text: &[u8]| {
        matches!(
            text,
            [b';', b'B' | b'W', b'[', b'a'..=b'z', b'a'..=b'z', b']', ..]
        )
    };
    match text {
        [b'\n', b'(', rest @ ..] => is_move(rest).then_some(("\n(;B[pd]".len(), true)),
        _ => is_move(text).then_some((";B[pd]".len(), false)),
    }
}

/// The line end that `text` starts with.
fn line_end_at(text: &[u8]) -> &'static [u8] {
    match (text[0], line_break_len(text)) {
        (b'\r', 2) => b"\r\n",
        (b'\r', _) if !text.starts_with(b"\r\r\n") => b"\r",
        (b'\r', _) => b"\r\n",
        _ => b"\n",
    }
}
