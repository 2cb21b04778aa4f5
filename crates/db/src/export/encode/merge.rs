//! A game's events with repeated properties merged, as in its tree, but mostly without one.
//!
//! A tree takes many times the memory of its game. Nearly every game repeats no property, and its
//! events then go straight to the encoder.

use std::io;

use kifu::{Arena, Error, Event, Game, Ident};

use crate::record::Record;

/// Turns the events of one game into bytes, which it writes to a `W`.
pub(super) trait Encoder<W> {
    fn push(&mut self, event: Event<'_>) -> io::Result<()>;

    fn into_output(self) -> W;
}

/// Where an encoder's events come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Reader,
    Tree,
}

/// Appends a game to `output`, with an encoder that `start` wraps around it.
#[inline]
pub(super) fn append<E: Encoder<Vec<u8>>>(
    arena: &mut Arena,
    record: &Record<'_>,
    output: &mut Vec<u8>,
    start: impl Fn(Vec<u8>, Origin) -> E,
) -> Result<(), Error> {
    arena.reset();
    let length = output.len();
    let mut encoder = start(std::mem::take(output), Origin::Reader);
    let is_done = push_unless_repeated(record.whole(), &mut encoder);
    *output = encoder.into_output();
    if is_done {
        return Ok(());
    }
    output.truncate(length);
    let tree = record.tree(arena)?;
    let mut encoder = start(std::mem::take(output), Origin::Tree);
    tree.events().for_each(|event| push(&mut encoder, event));
    *output = encoder.into_output();
    Ok(())
}

#[inline(always)]
fn push(encoder: &mut impl Encoder<Vec<u8>>, event: Event<'_>) {
    let pushed = encoder.push(event);
    pushed.expect("a game's events are in order, and a Vec takes any write");
}

/// False if the game needs a tree, to merge a property or to report an error.
#[inline]
fn push_unless_repeated(game: &Game<'_>, encoder: &mut impl Encoder<Vec<u8>>) -> bool {
    let (mut events, mut names) = (game.events(), Names::new());
    // Servers repeat a property in the root of every game, so this part can stop early.
    let mut nodes = 0;
    while nodes < 2
        && let Some(event) = events.next()
    {
        let Ok(event) = event else { return false };
        nodes += usize::from(matches!(event, Event::Node));
        names.watch(event);
        push(encoder, event);
    }
    if names.may_repeat {
        return false;
    }
    // Not `for_each`, whose own closure is not inlined.
    events.fold(
        (),
        #[inline(always)]
        |(), event| match event {
            Ok(event) => {
                names.watch(event);
                push(encoder, event);
            }
            Err(_) => names.may_repeat = true,
        },
    );
    !names.may_repeat
}

/// Whether the game's events may differ from its tree's by more than parentheses.
pub(super) fn needs_tree(game: &Game<'_>) -> bool {
    let mut names = Names::new();
    game.events().any(|event| {
        event.map_or(true, |event| {
            names.watch(event);
            names.may_repeat
        })
    })
}

/// The names in the current node. It errs only towards suspecting a repeat.
struct Names {
    keys: [u64; 64],
    count: usize,
    may_repeat: bool,
}

impl Names {
    fn new() -> Self {
        Self {
            keys: [0; 64],
            count: 0,
            may_repeat: false,
        }
    }

    #[inline(always)]
    fn watch(&mut self, event: Event<'_>) {
        match event {
            Event::Node => self.count = 0,
            Event::Property(name) if self.count < self.keys.len() => {
                let key = key(name);
                self.may_repeat |= self.keys[..self.count].contains(&key);
                self.keys[self.count] = key;
                self.count += 1;
            }
            Event::Property(_) => self.may_repeat = true,
            _ => {}
        }
    }
}

/// The last eight letters of the name that counts.
#[inline(always)]
fn key(name: Ident<'_>) -> u64 {
    match name.raw() {
        &[letter] => letter.into(),
        _ => (name.name_bytes().iter()).fold(0, |key, &letter| key << 8 | u64::from(letter)),
    }
}
