//! Loads games once, and times a search for each pattern on one thread.
//!
//!     cargo run --release -p kifu-db --example many_searches games.sgf corner.txt side.txt

use std::convert::Infallible;
use std::error::Error;
use std::time::Instant;

use kifu_db::{Item, LoadedGames, Scan, Selection};
use kifu_go::Pattern;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let path = arguments.next().ok_or("give games, and then patterns")?;

    let (mut games, start) = (LoadedGames::new(), Instant::now());
    games.load(Scan::new([path]).jobs(1), |item| {
        if let Item::Error(error) = item {
            eprintln!("{error}");
        }
        Ok::<_, Box<dyn Error>>(())
    })?;
    let (seconds, bytes) = (start.elapsed().as_secs_f64(), games.memory());
    println!(
        "{seconds:.6} s to load {} games in {bytes} bytes",
        games.len()
    );

    for path in arguments {
        let (pattern, start) = (Pattern::parse(&std::fs::read(&path)?)?, Instant::now());
        let go_on = || Ok::<_, Infallible>(());
        let found = games
            .try_search(&pattern, &Selection::new(), 1, go_on)?
            .games();
        let seconds = start.elapsed().as_secs_f64();
        println!("{seconds:.6} s to find {found} games with {path}");
    }
    Ok(())
}
