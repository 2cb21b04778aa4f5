//! Prints the comments on each main line: `cargo run --example comments -- examples/games.sgf`.
//!
//! It builds a tree for each game, all in the same arena.

use std::error::Error;
use std::io::{self, Write};

use kifu::Arena;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name an SGF file")?;
    let collection = std::fs::read(path)?;
    let mut out = io::stdout().lock();
    let mut arena = Arena::new();

    for game in kifu::games(&collection) {
        let game = game?;
        arena.reset();
        for (depth, node) in game.tree(&arena)?.main_line().enumerate() {
            if let Some(comment) = node.get("C") {
                let (number, text) = (game.number(), comment.value().text());
                let choices = node.children().count();
                writeln!(out, "game {number}, node {depth}, {choices} next: {text:?}")?;
            }
        }
    }
    Ok(())
}
