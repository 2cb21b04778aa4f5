//! A document's time as a multiple of a tree's: `cargo bench --bench edit`.
//!
//! An unedited document is saved by one copy, so `edit` also sets a name and adds a variation to
//! each game. The contestants take turns, and each one's median counts.

#[path = "suite/workloads.rs"]
mod workloads;

use std::hint::black_box;
use std::time::Instant;

use kifu::{Arena, Game, Options};

const ROUNDS: usize = 15;

type Work = fn(Game<'_>, &mut Arena) -> usize;

const ALL: [(&str, Work); 3] = [("tree", tree), ("load, save", save), ("edit", edit)];

fn tree(game: Game<'_>, arena: &mut Arena) -> usize {
    arena.reset();
    game.tree(arena).unwrap().nodes().len()
}

fn save(game: Game<'_>, _: &mut Arena) -> usize {
    black_box(game.edit().unwrap().save().unwrap()).len()
}

fn edit(game: Game<'_>, _: &mut Arena) -> usize {
    let mut document = game.edit().unwrap();
    document.set(document.root(), "EV", "Cup").unwrap();
    let variation = document.add_child(document.root()).unwrap();
    document.set(variation, "B", "jj").unwrap();
    black_box(document.save()).map_or(0, |saved| saved.len())
}

fn seconds(input: &[u8], work: Work) -> f64 {
    let (start, mut arena) = (Instant::now(), Arena::new());
    for game in Options::new().recover(true).games(input) {
        black_box(work(game.unwrap(), &mut arena));
    }
    start.elapsed().as_secs_f64()
}

fn main() {
    println!("workload\twork\tMB/s\ttimes a tree");
    for workload in workloads::NAMES {
        let input = workloads::load(workload);
        let mut rounds = [(); ROUNDS].map(|()| ALL.map(|(_, work)| seconds(&input, work)));
        let mut median = |which: usize| {
            rounds.sort_by(|one, other| one[which].total_cmp(&other[which]));
            rounds[ROUNDS / 2][which]
        };
        for (which, (name, _)) in ALL.iter().enumerate() {
            let (own, tree) = (median(which), median(0));
            let speed = input.len() as f64 / own / 1e6;
            println!("{workload}\t{name}\t{speed:.0}\t{:.2}", own / tree);
        }
    }
}
