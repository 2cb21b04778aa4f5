//! Steps through every variation of each game, and prints where each line ends:
//! `cargo run -p kifu-go --example variations -- examples/games.sgf`.

use std::error::Error;
use std::io::{self, Write};

use kifu_go::{Cursor, Target};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("name an SGF file")?;
    let collection = std::fs::read(path)?;
    let mut out = io::stdout().lock();

    for game in kifu::games(&collection) {
        let mut cursor = Cursor::new(game?.edit()?)?;
        let size = cursor.board().size();
        // The text of each node from the root to the cursor.
        let mut line = Vec::new();
        loop {
            let mut text = String::new();
            if let Some(step) = cursor.step() {
                let place = match step.target() {
                    Target::Point(point) => point.to_gtp(size).unwrap_or_default(),
                    Target::Pass => "pass".into(),
                    _ => "?".into(),
                };
                text = format!("{} {place} ", step.color());
            }
            line.truncate(cursor.depth());
            line.push(text);

            if cursor.node().first_child().is_none() {
                writeln!(out, "{}", line.concat().trim_end())?;
                writeln!(out, "{}", cursor.board().to_string().replace('/', "\n"))?;
                for label in cursor.markup().labels() {
                    writeln!(out, "{:?} at {}", label.text(), label.point())?;
                }
                writeln!(out)?;
            }
            if !cursor.next_node() {
                break;
            }
        }
    }
    Ok(())
}
