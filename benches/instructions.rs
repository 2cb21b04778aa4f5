//! Instructions per byte under callgrind, against a ceiling: `cargo bench --bench instructions`.
//!
//! Unlike timings, these counts are the same on every run, so CI can fail on them.

mod suite;

use std::hint::black_box;
use std::process::{Command, ExitCode};

use suite::{work, workloads};

/// For the generated workloads on x86-64 with AVX2: a row for each of `workloads::NAMES`, and a
/// column for each of `work::ALL`. Each leaves at most 10% of room, for other compiler versions.
const CEILINGS: [[f64; 6]; 4] = [
    [12.3, 5.7, 12.3, 13.5, 10.9, 3.0],
    [4.1, 3.6, 4.1, 5.4, 5.3, 1.55],
    [17.6, 14.0, 17.6, 18.2, 18.2, 12.0],
    [15.0, 7.0, 15.0, 16.6, 10.0, 2.5],
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [flag, workload, name] = &arguments[..]
        && flag == "--count"
    {
        let (_, work) = work::ALL
            .into_iter()
            .find(|(known, _)| known == name)
            .unwrap();
        counted(work, &workloads::load(workload));
        return ExitCode::SUCCESS;
    }

    let is_guarded = std::env::var_os("KIFU_BENCH").is_none() && has_avx2();
    let mut status = ExitCode::SUCCESS;
    for (workload, ceilings) in workloads::NAMES.into_iter().zip(CEILINGS) {
        let len = workloads::load(workload).len();
        print!("{workload:12}");
        for ((name, _), ceiling) in work::ALL.into_iter().zip(ceilings) {
            let per_byte = count(workload, name) / len as f64;
            print!("  {name} {per_byte:5.2}");
            if is_guarded && per_byte > ceiling {
                print!(" (OVER {ceiling})");
                status = ExitCode::FAILURE;
            }
        }
        println!();
    }
    if !is_guarded {
        println!("The ceilings do not apply to these workloads or this processor.");
    }
    status
}

/// The only function that callgrind counts.
#[inline(never)]
fn counted(work: work::Work, input: &[u8]) {
    black_box(work(black_box(input)));
}

fn count(workload: &str, name: &str) -> f64 {
    let profile = format!(
        "{}/callgrind.{workload}.{name}",
        env!("CARGO_TARGET_TMPDIR")
    );
    let status = Command::new("valgrind")
        .args([
            "--quiet",
            "--tool=callgrind",
            "--toggle-collect=instructions::counted",
        ])
        .arg(format!("--callgrind-out-file={profile}"))
        .arg(std::env::current_exe().unwrap())
        .args(["--count", workload, name])
        .status();
    assert!(status.expect("this benchmark needs valgrind").success());
    let profile = std::fs::read_to_string(profile).unwrap();
    let total = profile
        .lines()
        .find_map(|line| line.strip_prefix("totals: "))
        .unwrap();
    let total: f64 = total.parse().unwrap();
    assert!(total > 0.0, "callgrind did not find the function to count");
    total
}

fn has_avx2() -> bool {
    #[cfg(target_arch = "x86_64")]
    return !cfg!(kifu_portable) && is_x86_feature_detected!("avx2");
    #[cfg(not(target_arch = "x86_64"))]
    false
}
