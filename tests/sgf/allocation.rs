//! What reading allocates, by a counting allocator.

#![allow(
    unsafe_code,
    reason = "a global allocator cannot be written without it"
)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;
use std::io::{self, Read};

use kifu::{Arena, Event, Options};

use crate::RECOVER;

thread_local! {
    /// The number of allocations on this thread, and the size of the largest.
    static COUNTS: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

struct Counting;

// SAFETY: every call goes to `System` unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (count, largest) = COUNTS.get();
        COUNTS.set((count + 1, largest.max(layout.size())));
        // SAFETY: the caller's promises are those that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: `System` made this allocation.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn allocations(work: impl FnOnce()) -> (usize, usize) {
    COUNTS.set((0, 0));
    work();
    COUNTS.get()
}

const GAME: &str =
    "(;GM[1]CA[UTF-8]PB[棋士]AB[aa][bb];B[pd]C[two\nlines](;W[dp])(;W[dd](;B[pp])))\n";

#[test]
fn a_slice_and_its_plain_text_need_no_allocation() {
    let input = GAME.repeat(1000);
    for options in [Options::new(), RECOVER] {
        let (count, _) = allocations(|| {
            for event in options.events(input.as_bytes()) {
                match event.unwrap() {
                    Event::Property(name) => drop(black_box(name.name())),
                    Event::Value(value) => drop(black_box(value.text())),
                    _ => {}
                }
            }
            assert_eq!(
                options
                    .games(input.as_bytes())
                    .flat_map(|game| game.unwrap().repairs())
                    .count(),
                0
            );
        });
        assert_eq!(count, 0);
    }
    assert_eq!(
        allocations(|| drop(black_box(kifu::Value::literal("a\tb").text()))).0,
        1
    );
}

#[test]
fn a_stream_and_its_trees_allocate_nothing_per_game() {
    let count = |games: usize| {
        let input = GAME.repeat(games);
        allocations(|| {
            let (mut stream, mut arena) = (RECOVER.game_reader(input.as_bytes()), Arena::new());
            while let Some(game) = stream.next_game() {
                arena.reset();
                black_box(game.unwrap().tree(&arena).unwrap());
            }
        })
    };
    assert_eq!(count(2000), count(20_000));
}

#[test]
fn neither_junk_nor_a_missing_parenthesis_makes_a_stream_hold_everything() {
    let games = format!("(;GM[1]C[{}])", "x".repeat(10_000)).repeat(3000);
    let input = io::repeat(b'x')
        .take(20 << 20)
        .chain(&b"(;GM[1];B[pd]"[..])
        .chain(games.as_bytes());
    let (_, largest) = allocations(|| {
        let mut stream = RECOVER.game_reader(input);
        assert_eq!(
            std::iter::from_fn(|| stream.next_game().map(drop)).count(),
            3001
        );
    });
    assert!(largest < 14 << 20, "{largest}");
}
