//! Counts the first moves of the even 19 by 19 games in any files, folders and archives.
//!
//! `cargo run --release -p kifu-db --example first_moves -- games.tar.gz`

use std::collections::BTreeMap;
use std::error::Error;

use kifu_db::{Item, Scan, Selection};
use kifu_output::printable;

fn main() -> Result<(), Box<dyn Error>> {
    let selection = Selection::new().with("size", "19")?.with("handicap", "0")?;
    let mut counts = BTreeMap::<String, u64>::new();
    Scan::new(std::env::args_os().skip(1))
        .selection(selection)
        .run(
            |record, _| {
                Ok(record
                    .info()?
                    .get("B")
                    .map(|point| point.text().into_owned()))
            },
            |item| {
                match item {
                    Item::Game {
                        value: Some(point), ..
                    } => *counts.entry(point).or_default() += 1,
                    Item::Error(error) => return Err(error),
                    _ => {}
                }
                Ok(())
            },
        )?;
    for (point, count) in counts {
        println!("{}\t{count}", printable(&point));
    }
    Ok(())
}
