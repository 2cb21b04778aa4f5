//! Criterion's view of each way to read, beside sgf-parse and memcpy: `cargo bench --bench read`.

#[path = "suite/peers.rs"]
mod peers;
mod suite;

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use suite::{work, workloads};

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for name in workloads::NAMES {
        let input = workloads::load(name);
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Bytes(input.len() as u64));
        for (name, work) in work::ALL {
            group.bench_function(name, |bencher| bencher.iter(|| work(black_box(&input))));
        }
        group.bench_function("sgf-parse", |bencher| {
            bencher.iter(peers::sgf_parse(&input))
        });
        group.bench_function("memcpy", |bencher| bencher.iter(peers::memcpy(&input)));
    }
    criterion.final_summary();
}
