//! Order, limits, cancellation and the cap on bytes in flight.

use std::collections::HashSet;
use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use kifu_db::{ErrorKind, Item, Record, Repairs, Scan, Selection};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::folder;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

fn games(count: usize) -> String {
    (0..count)
        .map(|number| format!("(;GM[1]GN[{number}];B[pd];W[dp])\n"))
        .collect()
}

/// One line for each item.
fn transcript(scan: Scan) -> Vec<String> {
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
        files in prop::collection::vec((file(), prop::sample::select(&["sgf", "sgfs", "txt"][..])), 0..8),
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
fn a_game_larger_than_the_budget_passes() {
    let huge = format!("{}(;C[{}]){}", games(3), "x".repeat(7 << 20), games(3));
    let folder = folder([("a.sgf", huge)]);
    let mut sizes = Vec::new();
    let Ok(()) = Scan::new([&folder]).jobs(2).run(
        |record, _| Ok(record.game().to_buf()),
        |item| {
            if let Item::Game { value, .. } = item {
                sizes.push(value.as_game().bytes().len() >> 20);
            }
            Ok::<_, Infallible>(())
        },
    );
    assert_eq!(sizes, [0, 0, 0, 7, 0, 0, 0]);
}

#[test]
fn one_job_stays_on_the_calling_thread() {
    let folder = folder([("a.sgf", games(1))]);
    let caller = thread::current().id();
    let outcome = Scan::new([&folder]).jobs(1).run(
        |_, _| Ok(thread::current().id()),
        |item| {
            if let Item::Game { value, .. } = item {
                Err(value)
            } else {
                Ok(())
            }
        },
    );
    assert_eq!(outcome, Err(caller));
}

#[test]
fn one_file_is_shared_among_threads() {
    let folder = folder([("a.sgf", games(5000))]);
    let seen = Arc::new((Mutex::new(HashSet::new()), Condvar::new()));
    let shared = seen.clone();
    let work = move |_: &mut (), _: &Record<'_>, _: &mut Vec<u8>| {
        // Until a second thread has worked, the first one is slow.
        let mut threads = shared.0.lock().unwrap();
        threads.insert(thread::current().id());
        drop(
            shared
                .1
                .wait_timeout_while(threads, Duration::from_millis(2), |threads| {
                    threads.len() < 2
                }),
        );
        Ok(())
    };
    let Ok(()) = Scan::new([&folder])
        .jobs(2)
        .run_with(|| (), work, |_| Ok::<_, Infallible>(()));
    assert_eq!(seen.0.lock().unwrap().len(), 2);
}

/// The receiver is disconnected once every thread has ended and dropped the work.
fn thread_watch() -> (mpsc::Sender<()>, impl FnOnce()) {
    let (sender, receiver) = mpsc::channel();
    (sender, move || {
        assert_eq!(
            receiver.recv_timeout(PATIENCE),
            Err(mpsc::RecvTimeoutError::Disconnected)
        )
    })
}

#[test]
fn a_slow_consumer_holds_the_threads_back_and_dropping_ends_them() {
    let folder = folder((0..4).map(|number| (format!("{number}.sgfs"), games(20_000))));
    let (alive, assert_ended) = thread_watch();
    let written = Arc::new(AtomicUsize::new(0));
    let counter = written.clone();
    let mut stream = Scan::new([&folder]).jobs(4).stream(
        move || alive.clone(),
        move |_, _, output| {
            output.extend_from_slice(&[0; 4096]);
            Ok(counter.fetch_add(4096, Ordering::Relaxed))
        },
    );
    assert!(stream.next_item().is_some());
    let mut before = 0;
    while before != written.load(Ordering::Relaxed) {
        before = written.load(Ordering::Relaxed);
        thread::sleep(Duration::from_millis(100));
    }
    assert!(
        before < 48 << 20,
        "{before} of 327 million bytes were in flight"
    );
    drop(stream);
    assert_ended();
}

#[test]
fn lanes_that_fill_the_budget_still_finish() {
    let folder = folder((0..5).map(|number| (format!("{number}.sgfs"), games(4000))));
    let mut total = 0;
    let Ok(()) = Scan::new([&folder]).jobs(3).run(
        |_, output| {
            output.extend_from_slice(&[0; 8192]);
            Ok(())
        },
        |item| {
            if let Item::Game { number, output, .. } = item {
                assert_eq!((number, output.len()), (total % 4000 + 1, 8192));
                total += 1;
            }
            Ok::<_, Infallible>(())
        },
    );
    assert_eq!(total, 20_000);
}

#[test]
fn waiting_times_out_while_the_work_is_busy() {
    let folder = folder([("a.sgf", games(1))]);
    let gate = Arc::new(Mutex::new(()));
    let (closed, shared) = (gate.lock().unwrap(), gate.clone());
    let mut stream = Scan::new([&folder]).stream(|| (), move |(), _, _| Ok(shared.lock().is_ok()));
    assert!(!stream.wait(Duration::from_millis(10)));
    drop(closed);
    assert!(stream.wait(PATIENCE));
    assert!(matches!(
        stream.next_item(),
        Some(Item::Game { value: true, .. })
    ));
    assert!(stream.next_item().is_none() && stream.wait(Duration::ZERO));
}

#[test]
fn a_panic_in_the_work_reaches_the_caller_and_ends_the_threads() {
    let folder = folder([("a.sgf", games(20_000))]);
    let (alive, assert_ended) = thread_watch();
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        Scan::new([&folder]).jobs(3).run_with(
            move || alive.clone(),
            |_, record, _| match record.game().number() {
                9000 => std::panic::resume_unwind(Box::new("at 9000")),
                _ => Ok(()),
            },
            |_| Ok::<_, Infallible>(()),
        )
    }));
    assert_eq!(outcome.unwrap_err().downcast_ref(), Some(&"at 9000"));
    assert_ended();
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
fn files_and_progress_agree_with_the_scan() {
    let folder = folder([
        ("a.sgf", games(3)),
        ("b.txt", games(1)),
        ("c.sgf", games(2)),
    ]);
    let counter = Arc::new(AtomicU64::new(0));
    let scan = Scan::new([&folder]).progress(counter.clone());
    let files: Vec<_> = scan.files().map(Result::unwrap).collect();
    let mut whole = transcript(scan);
    whole.retain(|line| line.starts_with("game"));
    assert_eq!(
        whole,
        transcript(Scan::new(files.iter().flat_map(|file| file.path())))
    );
    assert_eq!(
        files.iter().flat_map(|file| file.size()).sum::<u64>(),
        counter.load(Ordering::Relaxed)
    );

    let missing = Scan::new([folder.path().join("none")])
        .files()
        .next()
        .unwrap();
    assert_eq!(missing.unwrap_err().kind(), ErrorKind::NotFound);
}

#[test]
fn a_file_is_left_out_whether_found_or_named() {
    let folder = folder([("a.sgf", games(1)), ("out.sgf", games(1))]);
    let [kept, out] = ["a.sgf", "out.sgf"].map(|name| folder.path().join(name));
    let scan = Scan::new([folder.path(), &out]).leave_out(|path| path.ends_with("out.sgf"));
    assert_eq!(scan.files().count(), 1);
    for jobs in [1, 2] {
        let lines = transcript(scan.clone().jobs(jobs));
        assert_eq!(lines, transcript(Scan::new([&kept])));
    }
}
