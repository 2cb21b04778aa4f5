//! The items of a scan: their order, and the errors and repairs among them.

use std::convert::Infallible;

use kifu_db::{ErrorKind, Item, Record, Repairs, Scan, Selection};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::folder;

/// Under the name of an archive, plain games are read as an archive is: by a thread of their own.
pub(crate) fn games(count: usize) -> String {
    (0..count)
        .map(|number| format!("(;GM[1]GN[{number}];B[pd];W[dp])\n"))
        .collect()
}

/// One line for each item.
pub(crate) fn transcript(scan: Scan) -> Vec<String> {
    let mut lines = Vec::new();
    let copy = |record: &Record<'_>, output: &mut Vec<u8>| {
        output.extend_from_slice(record.game().bytes());
        Ok(record.game().offset())
    };
    let Ok(()) = scan.run(copy, |item| {
        lines.push(match item {
            Item::Game {
                source,
                number,
                output,
                value,
                ..
            } => {
                format!("game {source} {number} {value} {}", output.escape_ascii())
            }
            Item::Repair { source, repair, .. } => format!("repair {source} {}", repair.code()),
            Item::Error(error) => format!("error {} {}", error.name(), error.code()),
            Item::Converted { source, number, .. } => format!("converted {source} {number}"),
            other => format!("{other:?}"),
        });
        Ok::<_, Infallible>(())
    });
    lines
}

#[test]
fn items_come_in_input_order() {
    let folder = folder([
        ("a.sgf", "(;B[aa])(;GM[1];B[bb]"),
        ("b.txt", ""),
        ("c.sgf", "<html>"),
        ("d.sgf", ""),
        ("e.sgfs", "(;W[cc])"),
    ]);
    let prefix = folder.path().join("").display().to_string();
    for jobs in [1, 3] {
        let lines = transcript(Scan::new([&folder]).jobs(jobs));
        let lines: Vec<_> = lines.iter().map(|line| line.replace(&prefix, "")).collect();
        let expected = [
            "game a.sgf 1 0 (;B[aa])",
            "repair a.sgf unclosed-game",
            "game a.sgf 2 8 (;GM[1];B[bb]",
            "PassedOver(1)",
            "error c.sgf not-sgf",
            "repair d.sgf tree-missing",
            "game e.sgfs 1 0 (;W[cc])",
        ];
        assert_eq!(lines, expected);
    }
}

fn file() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        (0..600_usize).prop_map(games),
        Just("(;GM[1];B[pd]\n".to_owned()),
        Just("junk)\n".to_owned()),
        (0..40_000_usize).prop_map(|length| format!("(;C[{}])", "x".repeat(length))),
    ];
    prop::collection::vec(piece, 0..4).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        failure_persistence: None,
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_number_of_jobs_gives_the_same_items(
        files in prop::collection::vec((file(), prop::sample::select(&["sgf", "sgfs", "txt", "tar"][..])), 0..8),
        jobs in 2..7_usize,
        recover: bool,
        limit in prop::option::of(0..900_u32),
    ) {
        let folder = folder(files.iter().enumerate().map(|(i, (text, end))| (format!("{i}.{end}"), text)));
        let selection = limit.map_or(Ok(Selection::new()), |n| Selection::new().with("limit", &n.to_string()));
        let scan = Scan::new([&folder]).options(kifu::Options::new().recover(recover)).selection(selection?);
        prop_assert_eq!(transcript(scan.clone().jobs(1)), transcript(scan.jobs(jobs)));
    }
}

#[test]
fn many_small_files_keep_their_order() {
    let folder = folder((0..300).map(|number| (format!("{number:03}.sgf"), games(number % 3 + 1))));
    let lines = transcript(Scan::new([&folder]).jobs(4));
    assert_eq!(lines.len(), 600);
    assert_eq!(lines, transcript(Scan::new([&folder]).jobs(1)));
}

#[test]
fn an_error_from_the_work_costs_only_that_game_and_its_output() {
    let folder = folder([("a.sgf", "(;B[aa])(;C[x]C[y])(;B[cc])")]);
    let (mut written, mut codes) = (Vec::new(), Vec::new());
    let Ok(()) = Scan::new([&folder])
        .options(kifu::Options::new())
        .jobs(2)
        .run(
            |record, output| {
                output.extend_from_slice(record.game().bytes());
                record.tree(&kifu::Arena::new()).map(drop)
            },
            |item| {
                match item {
                    Item::Game { output, .. } => written.extend_from_slice(output),
                    Item::Error(error) => codes.push((error.kind(), error.code())),
                    _ => {}
                }
                Ok::<_, Infallible>(())
            },
        );
    assert_eq!(written, b"(;B[aa])(;B[cc])");
    assert_eq!(codes, [(ErrorKind::Sgf, "repeated-property")]);
}

#[test]
fn repairs_are_reported_as_far_as_asked() {
    let folder = folder([("a.sgf", "(;GM[1]PB;B[aa];W[bb]Black[cc]")]);
    let codes = |repairs| -> Vec<String> {
        let lines = transcript(Scan::new([&folder]).repairs(repairs));
        let repairs = lines.iter().filter(|line| line.starts_with("repair"));
        repairs
            .map(|line| line.rsplit(' ').next().unwrap().to_owned())
            .collect()
    };
    assert_eq!(
        codes(Repairs::All),
        ["missing-value", "long-name", "unclosed-game"]
    );
    assert_eq!(codes(Repairs::Met), ["missing-value", "unclosed-game"]);
    assert!(codes(Repairs::None).is_empty());
}

#[test]
fn work_can_fail_with_any_error() {
    let scan = Scan::from_reader("memory", &b"(;GM[1]KM[7])\n(;GM[1]KM[x])"[..]);
    let mut stream = scan.try_stream(
        || (),
        |(), record, _| {
            Ok(record
                .info()?
                .get("KM")
                .ok_or("no komi")?
                .text()
                .parse::<u8>()?)
        },
    );
    assert!(matches!(
        stream.next_item(),
        Some(Item::Game { value: 7, .. })
    ));
    let Some(Item::Error(error)) = stream.next_item() else {
        panic!("the second game has no error");
    };
    assert_eq!(
        (error.kind(), error.code()),
        (ErrorKind::Work, "work-failed")
    );
    assert!(
        error
            .to_string()
            .starts_with("memory:2: game 2: invalid digit")
    );
    assert!(error.work().unwrap().is::<std::num::ParseIntError>());
}
