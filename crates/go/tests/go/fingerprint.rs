use std::collections::HashSet;

use kifu_go::{Fingerprint, Fingerprinter, GameInfo};
use proptest::prelude::*;

use crate::{cases, game, games, repeatable};

const OPENING: &str = ";B[pd];W[dp];B[pq];W[dd];B[fq];W[cn];B[qk];W[nc];B[pf];W[pb]\
                       ;B[qc];W[kc];B[jp];W[cf];B[po];W[dj];B[fc];W[ec];B[fd];W[df]";

fn print(sgf: &(impl AsRef<[u8]> + ?Sized)) -> Fingerprint {
    Fingerprinter::new().fingerprint(&game(sgf)).unwrap()
}

/// The fingerprint of a record with this root, twenty moves, and this after them.
fn long(root: &str, tail: &str) -> Fingerprint {
    print(&format!("(;{root}{OPENING}{tail})"))
}

#[test]
fn sample_cases() {
    let mut fingerprinter = Fingerprinter::new();
    for (case, sample) in cases(include_str!("../cases/dedupe.json")) {
        let mut seen = HashSet::new();
        let kept: Vec<_> = games(sample["sgf"].as_str().unwrap())
            .filter(|game| seen.insert(fingerprinter.fingerprint(game).unwrap()))
            .map(|game| {
                GameInfo::read(&game)
                    .unwrap()
                    .get("GN")
                    .unwrap()
                    .text()
                    .into_owned()
            })
            .collect();
        assert_eq!(serde_json::json!(kept), sample["kept"], "{case}");
    }
}

/// These come from src/fingerprint/definition.md, not from the code. They must never change.
#[test]
fn pinned_vectors() {
    for (sgf, expected) in [
        ("(;)", "ff864d1d060fc708a1f19619cd71161f"),
        (
            &format!("(;PB[Ann]{OPENING})"),
            "6e14726520e720bc53f0efab4d324b66",
        ),
        (
            "(;SZ[9]HA[2];W[ee];B[])",
            "6cdde70702ebc9ff3e2f70d8a1547d49",
        ),
        (
            "(;SZ[30:4]AB[aa:bb]AE[ab];W[Dd];AE[aa];B[ZZ];W[?])",
            "c352ef93caea6605ba85ae55bdafad47",
        ),
        (
            r"(;SZ[9]C[黑\]](;B[gc]LB[cc:a]AR[aa:bc])(;AW[hh:ii]TR[ab][aa]))",
            "cb64b61b26689ff741983aed97b85ece",
        ),
        ("(;GM[11]SZ[11];B[a1])", "34987a2e88dcedbba4cae00750076834"),
    ] {
        assert_eq!(print(sgf).to_string(), expected, "{sgf}");
        assert_eq!(expected.parse(), Ok(print(sgf)));
    }
}

/// The sum is that of the first release's fingerprints. It fails if a better reading of handicaps,
/// sizes or passes reaches the fingerprint.
#[test]
fn new_readings_do_not_move_it() {
    let roots = "|HA[2]|HA[0]|HA[2。0]|HA[2。5子]|HA[二子]|HA[对子]|HA[3 stones]|HA[]HA[4]|SZ[9。]|SZ[１３]HA[5]|GM[go]|GM[2]|AB[dd][pp]|HA[2]AE[pd]|HA[2]PL[W]";
    let lines =
        "|;W[dd]|;B[pd];B[dp];W[dd]|;W[``];B[` `];W[pass]|;W[dd];HA[2]SZ[9]|(;W[dd]HA[3])(;B[``])";
    let mut sum = 0;
    for (root, line) in roots
        .split('|')
        .flat_map(|root| lines.split('|').map(move |line| (root, line)))
    {
        for tail in ["", OPENING] {
            let end = line.find(')').unwrap_or(line.len());
            let sgf = format!("(;{root}{}{tail}{})", &line[..end], &line[end..]);
            let weight = 1 + 2 * sgf.len() as u128;
            sum ^= u128::from_be_bytes(print(&sgf).to_bytes()).wrapping_mul(weight);
        }
    }
    assert_eq!(format!("{sum:032x}"), "4edef8d7bdf6da2f9db6bb0ff34be5ff");
}

#[test]
fn spelling_does_not_count() {
    let plain = long("AB[aa][ba]", ";B[]");
    assert_eq!(
        long("SZ[19];AB[aa:ba]AW[cc];AE[cc];", ";B[tt];C[end]"),
        plain
    );
    assert_eq!(long("PB[x]AB[ba][aa]", "(;B[])(;B[aa])"), plain);
    assert_eq!(long("HA[2];W[aa]", ""), long("AB[pd][dp];W[aa]", ""));
}

#[test]
fn size_setup_and_every_move_count() {
    let different = [
        long("", ""),
        long("SZ[21]", ""),
        long("AB[aa]", ""),
        long("AW[aa]", ""),
        long("", ";AB[aa]"),
        long("", ";AE[pd]"),
        long("", ";B[aa]"),
        long("", ";W[aa]"),
        long("", ";B[]"),
        long("", ";B[zz]"),
        long("", ";B[?]"),
    ];
    assert_eq!(
        different.iter().collect::<HashSet<_>>().len(),
        different.len()
    );
}

#[test]
fn the_twentieth_move_makes_the_rest_irrelevant() {
    let nineteen = &OPENING[..19 * 6];
    assert_ne!(
        print(&format!("(;PB[a]{nineteen})")),
        print(&format!("(;PB[b]{nineteen})"))
    );
    assert_eq!(long("PB[a]", ""), long("PB[b]", ""));
}

#[test]
fn short_records_agree_in_content_however_they_are_saved() {
    let problem = print("(;GN[a:b]AB[aa]C[x\ny](;B[ba]LB[ca:1];W[])(;B[cc]))");
    for copy in [
        "(;FF[4]CA[UTF-8]SZ[19]\r\nC[x\r\ny]AB[aa]GN[a\\:b] (;B[ba]LB[ca:1](;W[tt])) (;B[cc]))",
        "(;GN[a:b]AB[sa]C[x\ny](;B[sb]LB[sc:1];W[])(;B[qc]))",
    ] {
        assert_eq!(print(copy), problem, "{copy}");
    }
    for other in [
        "(;GN[a:b]AB[aa]C[x\nz](;B[ba]LB[ca:1];W[])(;B[cc]))",
        "(;GN[a:b]AB[aa]C[x\ny](;B[ba]LB[ca:1];W[])(;B[cd]))",
        "(;GN[a:b]AB[aa]C[x\ny];B[ba]LB[ca:1](;W[])(;B[cc]))",
    ] {
        assert_ne!(print(other), problem, "{other}");
    }
}

#[test]
fn the_charset_does_not_count() {
    let sgf = b"(;PB[\xce\xe2\xc7\xe5\xd4\xb4];B[pd])";
    let prints = ["GBK", "EUC-KR", "ISO-8859-1"].map(|name| {
        let options = kifu::Options::new().charset(kifu::Charset::from_name(name).unwrap());
        Fingerprinter::new()
            .fingerprint(&options.games(sgf).next().unwrap().unwrap())
            .unwrap()
    });
    assert_eq!(prints, [print(sgf); 3]);
}

#[test]
fn other_games_are_compared_whole() {
    assert_ne!(long("GM[2]PB[a]", ""), long("GM[2]PB[b]", ""));
    assert_ne!(print("(;GM[11];B[a1])"), print("(;GM[11];B[a2])"));
}

proptest! {
    #![proptest_config(repeatable(200))]

    #[test]
    fn every_symmetry_gives_the_same_fingerprint(
        (width, height) in prop_oneof![Just((5u8, 5u8)), Just((30, 30)), Just((7, 4))],
        nodes in prop::collection::vec(
            (prop::sample::select(vec![";B", ";W", ";B", ";W", ";AB", "AE", "TR"]), 0..3u8, 0..4u8),
            0..50,
        ),
    ) {
        let turned = |symmetry: u8| {
            let letter = |n: u8| char::from(if n < 26 { b'a' + n } else { b'A' + n - 26 });
            let mut sgf = format!("(;SZ[{width}:{height}]");
            for &(name, x, y) in &nodes {
                let x = if symmetry & 1 == 0 { x } else { width - 1 - x };
                let y = if symmetry & 2 == 0 { y } else { height - 1 - y };
                let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
                sgf += &format!("{name}[{}{}]", letter(x), letter(y));
            }
            print(&(sgf + ")"))
        };
        for symmetry in 1..if width == height { 8 } else { 4 } {
            prop_assert_eq!(turned(symmetry), turned(0));
        }
    }
}
