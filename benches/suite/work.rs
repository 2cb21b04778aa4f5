//! The ways to read a collection, written as a user would write them.
//!
//! Each returns a sum of what it saw, so that none of the reading can be optimised away.

use std::hint::black_box;
use std::io::Read;

use kifu::{Arena, Event, GameReader, Options, Reader};

pub(crate) type Work = fn(&[u8]) -> usize;

pub(crate) const ALL: [(&str, Work); 6] = [
    ("for", for_loop),
    ("fold", fold),
    ("recover", recover),
    ("stream", stream),
    ("tree", tree),
    ("root", root),
];

#[inline(always)]
fn weigh(event: Event<'_>) -> usize {
    match event {
        Event::StartVariation | Event::EndVariation => 1,
        Event::Node => 2,
        Event::Property(name) => usize::from(name.raw()[0]),
        Event::Value(value) => value.raw().len(),
    }
}

#[inline(never)]
fn sum_in_for_loop(reader: Reader<'_>) -> usize {
    let mut sum = 0;
    for event in reader {
        sum += weigh(event.unwrap());
    }
    sum
}

fn for_loop(input: &[u8]) -> usize {
    sum_in_for_loop(Reader::new(input))
}

fn recover(input: &[u8]) -> usize {
    sum_in_for_loop(Options::new().recover(true).events(input))
}

fn fold(input: &[u8]) -> usize {
    Reader::new(input).fold(0, |sum, event| sum + weigh(event.unwrap()))
}

fn stream(input: &[u8]) -> usize {
    stream_from(input)
}

#[inline(never)]
pub(crate) fn stream_from(input: impl Read) -> usize {
    let mut stream = GameReader::new(input);
    let mut sum = 0;
    while let Some(game) = stream.next_game() {
        for event in game.unwrap().events() {
            sum += weigh(event.unwrap());
        }
    }
    sum
}

fn tree(input: &[u8]) -> usize {
    let mut arena = Arena::new();
    let mut sum = 0;
    // Recovering, because real games repeat properties.
    for game in Options::new().recover(true).games(input) {
        arena.reset();
        sum += black_box(game.unwrap().tree(&arena).unwrap()).nodes().len();
    }
    sum
}

fn root(input: &[u8]) -> usize {
    let mut sum = 0;
    for game in kifu::games(input) {
        let mut nodes = 0;
        for event in game.unwrap().events() {
            match event.unwrap() {
                Event::Node if nodes == 1 => break,
                Event::Node => nodes += 1,
                event => sum += weigh(event),
            }
        }
    }
    sum
}
