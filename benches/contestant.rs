//! One reader on one file, in a process of its own, for `benches/peers/compare.py`.
//!
//! `contestant memory NAME FILE` reads the file once, as the reader's users would, so that the
//! process's peak is the reader's. `contestant speed NAME FILE` prints the seconds of one pass:
//! kifu reads the file, and the others get bytes that are already in memory.
//! `contestant spans FILE` prints where each game lies, as JSON.

#[path = "suite/peers.rs"]
mod peers;
#[path = "suite/work.rs"]
#[expect(dead_code, reason = "only the stream is timed here")]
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
        [_, mode, name, file] if mode == "speed" => time(name, file),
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
    black_box(match name {
        "sgf-parse" => sgf_parse::parse(&fs::read_to_string(file)?)?.len(),
        "events" => work::stream_from(File::open(file)?),
        "trees" => trees(File::open(file)?)?,
        _ => return Err(format!("no reader is called {name}").into()),
    });
    Ok(())
}

fn trees(file: File) -> Result<usize, kifu::Error> {
    // Recovering, because real games repeat properties.
    let mut stream = Options::new().recover(true).game_reader(file);
    let (mut arena, mut nodes) = (Arena::new(), 0);
    while let Some(game) = stream.next_game() {
        arena.reset();
        nodes += black_box(game?.tree(&arena)?).nodes().len();
    }
    Ok(nodes)
}

fn time(name: &str, file: &str) -> Result<(), Box<dyn Error>> {
    let input = fs::read(file)?;
    let mut pass: Box<dyn FnMut() -> usize> = match name {
        "sgf-parse" => Box::new(peers::sgf_parse(&input)),
        "memcpy" => Box::new(peers::memcpy(&input)),
        _ => Box::new(|| read_once(name, file).map(|()| 0).unwrap()),
    };
    // The first pass warms the caches and the allocator.
    black_box(pass());
    let start = Instant::now();
    black_box(pass());
    println!("{}", start.elapsed().as_secs_f64());
    Ok(())
}
