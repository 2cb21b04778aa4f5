//! Each way to read as a multiple of sgf-parse's speed: `cargo bench --bench ratios`.
//!
//! Criterion times one thing after another, so a machine whose speed drifts skews its ratios.
//! Here the contestants take turns, and each one's median counts.

#[path = "suite/peers.rs"]
mod peers;
mod suite;

use std::hint::black_box;
use std::time::Instant;

use suite::{work, workloads};

const ROUNDS: usize = 7;

/// kifu's turns are so much shorter than sgf-parse's that it takes several in each round.
const TURNS: usize = 5;

type Pass<'a> = Box<dyn FnMut() -> usize + 'a>;

fn seconds(work: &mut dyn FnMut() -> usize) -> f64 {
    let start = Instant::now();
    black_box(work());
    start.elapsed().as_secs_f64()
}

fn main() {
    println!("workload\twork\tMB/s\tratio");
    for workload in workloads::NAMES {
        let input = &workloads::load(workload)[..];
        let mut contestants: Vec<(&str, usize, Pass<'_>)> = vec![
            ("sgf-parse", 1, Box::new(peers::sgf_parse(input))),
            ("memcpy", TURNS, Box::new(peers::memcpy(input))),
        ];
        for (name, work) in work::ALL {
            contestants.push((name, TURNS, Box::new(move || work(black_box(input)))));
        }

        let mut times = vec![Vec::new(); contestants.len()];
        for _ in 0..ROUNDS {
            for ((_, turns, work), times) in contestants.iter_mut().zip(&mut times) {
                times.extend((0..*turns).map(|_| seconds(work)));
            }
        }
        times
            .iter_mut()
            .for_each(|times| times.sort_by(f64::total_cmp));
        let medians: Vec<f64> = times.iter().map(|times| times[times.len() / 2]).collect();
        for ((name, ..), median) in contestants.iter().zip(&medians) {
            let speed = input.len() as f64 / median / 1e6;
            println!("{workload}\t{name}\t{speed:.0}\t{:.1}", medians[0] / median);
        }
    }
}
