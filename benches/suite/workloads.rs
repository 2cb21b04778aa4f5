//! Four kinds of collection: generated, or read from the folder that `KIFU_BENCH` names.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

pub(crate) const NAMES: [&str; 4] = ["plain", "comments", "variations", "nested"];

/// Reads `NAME.sgf` or `NAME.sgf.xz` from `$KIFU_BENCH`, or else generates the workload.
pub(crate) fn load(name: &str) -> Vec<u8> {
    let Some(folder) = std::env::var_os("KIFU_BENCH") else {
        return generate(name).into_bytes();
    };
    let path = Path::new(&folder).join(format!("{name}.sgf"));
    std::fs::read(&path).unwrap_or_else(|_| {
        let unpacked = Command::new("xz")
            .arg("-dc")
            .arg(path.with_extension("sgf.xz"))
            .output();
        let unpacked = unpacked.expect("`xz` is needed to unpack the workloads");
        assert!(
            unpacked.status.success(),
            "cannot read {} or its .xz",
            path.display()
        );
        unpacked.stdout
    })
}

/// About a megabyte of games, the same on every run.
fn generate(name: &str) -> String {
    let mut random = Random(1);
    let mut sgf = String::new();
    while sgf.len() < 1 << 20 {
        let (black, white, day) = (random.below(9999), random.below(9999), 1 + random.below(28));
        write!(
            sgf,
            "(;GM[1]\nFF[4]\nSZ[19]\nPB[player{black}]\nPW[player{white}]\n"
        )
        .unwrap();
        write!(
            sgf,
            "DT[2020-03-{day:02}]\nPC[A Go server of some kind]\nKM[6.5]\nRE[B+R]\n"
        )
        .unwrap();
        if name == "variations" {
            problem(&mut sgf, &mut random);
        } else {
            game(&mut sgf, &mut random, name);
        }
        sgf.push_str(")\n");
    }
    sgf
}

fn game(sgf: &mut String, random: &mut Random, name: &str) {
    let moves = 80 + random.below(240);
    for number in 0..moves {
        sgf.push_str(if name == "nested" { "\n(" } else { "" });
        play(sgf, random, number);
        if name == "comments" {
            let (rate, visits) = (random.below(100), random.below(20_000));
            write!(
                sgf,
                "C[win rate {rate}% after {visits} visits, as the engine saw it then]"
            )
            .unwrap();
        }
    }
    sgf.push_str(&")".repeat(if name == "nested" { moves } else { 0 }));
}

fn problem(sgf: &mut String, random: &mut Random) {
    for stones in ["AB", "AW"] {
        sgf.push_str(stones);
        (0..5 + random.below(10)).for_each(|_| write!(sgf, "[{}]", random.point()).unwrap());
    }
    for _ in 0..1 + random.below(6) {
        sgf.push('(');
        (0..1 + random.below(9)).for_each(|number| play(sgf, random, number));
        sgf.push_str(["C[Correct])", "C[黑先活。])", ")"][random.below(3)]);
    }
}

fn play(sgf: &mut String, random: &mut Random, number: usize) {
    write!(sgf, ";{}[{}]", ["B", "W"][number % 2], random.point()).unwrap();
}

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    fn point(&mut self) -> String {
        (0..2)
            .map(|_| char::from(b'a' + self.below(19) as u8))
            .collect()
    }
}
