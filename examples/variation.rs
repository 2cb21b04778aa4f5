//! Adds a variation to a game, and prints the game with every other byte as it was:
//! `cargo run --example variation -- game.sgf 3 dd pp`.
//!
//! The variation takes the place of move 3, and its moves are given as SGF writes them.

use std::error::Error;
use std::io::{self, Write};
use std::{env, fs};

use kifu::{Color, NodeRef, Options};

const USAGE: &str = "usage: variation FILE MOVE_NUMBER POINT...";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [path, number, points @ ..] = &arguments[..] else {
        return Err(USAGE.into());
    };
    let moves_before = number.parse::<usize>()?.checked_sub(1).ok_or(USAGE)?;
    let mut game = Options::new().recover(true).edit(fs::read(path)?)?;

    let (mut color, replaced) = game
        .main_line()
        .filter_map(|node| Some((mover(node)?, node)))
        .nth(moves_before)
        .ok_or("the game has no such move")?;
    // An id, unlike a node, borrows nothing, so the game can change while it is kept.
    let mut last = replaced.parent().ok_or("that move is in the root")?.id();

    for point in points {
        last = game.add_child(last)?;
        game.set(last, &color.to_string(), point)?;
        color = !color;
    }
    Ok(io::stdout().write_all(&game.save()?)?)
}

fn mover(node: NodeRef<'_>) -> Option<Color> {
    [Color::Black, Color::White]
        .into_iter()
        .find(|color| node.get(&color.to_string()).is_some())
}
