//! One reader on one file, in a process of its own, for `benches/peers/compare.py`.
//!
//! `contestant memory NAME FILE` reads the file once, as the reader's users would, so that the
//! process's peak is the reader's. `contestant speed NAME FILE` prints the seconds of one pass over
//! bytes that are already in memory. `contestant spans FILE` prints where each game lies, as JSON.

#[path = "suite/peers.rs"]
mod peers;
#[path = "suite/work.rs"]
mod work;

use std::error::Error;
use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Write};
use std::time::Instant;

use kifu::{Arena, Game, Options};

fn main() -> Result<(), Box<dyn Error>> {
    match &std::env::args().collect::<Vec<_>>()[..] {
        [_, mode, name, file] if mode == "memory" => read_once(name, file),
        [_, mode, name, file] if mode == "speed" => time(name, &fs::read(file)?),
        [_, mode, file] if mode == "spans" => print_spans(&fs::read(file)?),
        // A plain `cargo bench` comes here.
        _ => Ok(writeln!(
            io::stdout(),
            "benches/peers/compare.py runs this one."
        )?),
    }
}

fn print_spans(input: &[u8]) -> Result<(), Box<dyn Error>> {
    let span = |game: Game<'_>| [game.offset(), game.offset() + game.bytes().len() as u64];
    let spans = kifu::games(input).map(|game| game.map(span));
    println!("{:?}", spans.collect::<Result<Vec<_>, _>>()?);
    Ok(())
}

fn read_once(name: &str, file: &str) -> Result<(), Box<dyn Error>> {
    if name == "sgf-parse" {
        black_box(sgf_parse::parse(&fs::read_to_string(file)?)?);
        return Ok(());
    }
    let mut stream = Options::new().recover(true).game_reader(File::open(file)?);
    let mut arena = Arena::new();
    while let Some(game) = stream.next_game() {
        arena.reset();
        black_box(match name {
            "stream" => game?.events().count(),
            "tree" => game?.tree(&arena)?.nodes().len(),
            _ => return Err(format!("no reader is called {name}").into()),
        });
    }
    Ok(())
}

fn time(name: &str, input: &[u8]) -> Result<(), Box<dyn Error>> {
    let ours = work::ALL.into_iter().find(|(known, _)| *known == name);
    let mut pass: Box<dyn FnMut() -> usize> = match (name, ours) {
        ("sgf-parse", _) => Box::new(peers::sgf_parse(input)),
        ("memcpy", _) => Box::new(peers::memcpy(input)),
        (_, Some((_, work))) => Box::new(move || work(black_box(input))),
        _ => return Err(format!("no reader is called {name}").into()),
    };
    // The first pass warms the caches and the allocator.
    black_box(pass());
    let start = Instant::now();
    black_box(pass());
    println!("{}", start.elapsed().as_secs_f64());
    Ok(())
}
