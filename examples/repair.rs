//! Repairs a collection: `cargo run --example repair < examples/damaged.sgf`.

use std::error::Error;
use std::io::{self, BufWriter, Write};

use kifu::{Arena, Options, Writer};

fn main() -> Result<(), Box<dyn Error>> {
    let mut stream = Options::new().recover(true).game_reader(io::stdin().lock());
    let mut writer = Writer::new(BufWriter::new(io::stdout().lock())).declare_utf8(true);
    let mut arena = Arena::new();

    while let Some(game) = stream.next_game() {
        let game = game?;
        arena.reset();
        let tree = game.tree(&arena)?;
        for repair in game.repairs().chain(tree.repairs()) {
            eprintln!("{repair}");
        }
        writer.write_tree(&tree)?;
    }
    if let Some(repair) = stream.trailing_repair() {
        eprintln!("{repair}");
    }
    Ok(writer.into_inner().flush()?)
}
