//! Order, limits, cancellation and the cap on bytes in flight.

use std::collections::HashSet;
use std::convert::Infallible;
use std::io::Cursor;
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

/// Under the name of an archive, plain games are read as an archive is: by a thread of their own.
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
    let folder = folder((0..4).map(|number| (format!("{number}.tar"), games(20_000))));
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
fn archives_that_fill_the_budget_still_finish() {
    let folder = folder((0..5).map(|number| (format!("{number}.tar"), games(4000))));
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

#[test]
fn a_reader_is_unpacked_as_a_file_is() {
    let packed = zstd::encode_all(games(3).as_bytes(), 0).unwrap();
    let folder = folder([("a.zst", &packed)]);
    let path = folder.path().join("a.zst");
    for jobs in [1, 2] {
        let scan = Scan::from_reader(path.display().to_string(), Cursor::new(packed.clone()));
        let lines = transcript(scan.jobs(jobs));
        assert_eq!((lines.len(), lines), (3, transcript(Scan::new([&path]))));
    }
}

#[test]
fn a_later_archive_is_read_to_its_end_while_the_caller_is_at_the_first() {
    const GAMES: usize = 5000;
    let damaged = "(;GM[1]PB;B[pd])".repeat(GAMES);
    let folder = folder([("a.tar", games(1)), ("b.tar", damaged)]);
    let (done, is_done) = mpsc::channel();
    let mut stream = Scan::new([&folder]).jobs(2).spill(true).stream(
        || (),
        move |(), record, output| {
            // In all, 40 MB.
            output.extend(record.game().number().to_le_bytes().repeat(1000));
            if record.game().number() == GAMES as u64 {
                done.send(()).unwrap();
            }
            Ok(())
        },
    );
    is_done.recv_timeout(PATIENCE).unwrap();
    assert!(matches!(stream.next_item(), Some(Item::Game { .. })));
    for expected in 1..=GAMES as u64 {
        assert!(matches!(
            stream.next_item(),
            Some(Item::Repair { source, repair, .. })
                if source.ends_with("b.tar") && repair.game() == expected
        ));
        assert!(matches!(
            stream.next_item(),
            Some(Item::Game { output, .. }) if output == expected.to_le_bytes().repeat(1000)
        ));
    }
    assert!(stream.next_item().is_none());
}

/// A comment in GBK that is long enough to tell, and one that alone is taken for another charset.
const CHINESE: [&[u8]; 2] = [
    b"(;C[\xBA\xDA\xCF\xC8\xA3\xAC\xC7\xEB\xD5\xD2\xB3\xF6\xD7\xEE\xBA\xC3\xB5\xC4\xD2\xBB\xCA\xD6\xA3\xAC\xB0\xD7\xC6\xE5\xB2\xBB\xC4\xDC\xD7\xF6\xBB\xEE\xA3\xAC\xD5\xE2\xCA\xC7\xD2\xBB\xB8\xF6\xB3\xA3\xBC\xFB\xB5\xC4\xCB\xC0\xBB\xEE\xCE\xCA\xCC\xE2\xA1\xA3])",
    b"(;C[\xB4\xF2\xBD\xD9])",
];

fn comments(scan: Scan) -> Vec<String> {
    let mut comments = Vec::new();
    let Ok(()) = scan.run(
        |record, _| {
            Ok(record
                .info()?
                .get("C")
                .map(|value| value.text().into_owned()))
        },
        |item| {
            if let Item::Game { value, .. } = item {
                comments.extend(value);
            }
            Ok::<_, Infallible>(())
        },
    );
    comments
}

#[test]
fn games_share_the_evidence_of_their_charset_within_a_folder_or_a_file() {
    let [long, short] = CHINESE;
    let problem = |number| if number == 0 { long } else { short };
    // The files with no comment fill whole parts, which the evidence must cross.
    let loose = (0..400).map(|n| {
        (
            format!("{n:03}.sgf"),
            if n / 150 == 1 { b"(;)" } else { problem(n) },
        )
    });
    let loose = folder(loose);
    std::fs::create_dir(loose.path().join("100")).unwrap();
    std::fs::write(loose.path().join("100/apart.sgf"), short).unwrap();
    let joined = folder([
        ("a.tar", [long, short, short].concat()),
        ("b.tar", short.into()),
    ]);

    let alone = comments(Scan::from_reader("", short));
    assert_ne!(alone, ["打劫"]);
    for jobs in [1, 2, 5] {
        let mut read = comments(Scan::new([&loose]).jobs(jobs));
        assert_eq!(read.remove(100), alone[0]);
        assert_eq!(read[1..], ["打劫"; 249]);
        let read = comments(Scan::new([&joined]).jobs(jobs));
        assert_eq!(read[1..], ["打劫", "打劫", &alone[0]]);
    }
}

const UGF: &str = "[Header]\nSize=9\nHdcp=0,6.50\nPlayerB=Ann,3k\n[Data]\nEE,B1,1,0\n";

#[test]
fn records_are_known_by_content_or_ending_and_a_damaged_one_costs_no_other() {
    let damaged = UGF.replace("EE,B1", "??,B1");
    let folder = folder([
        ("a.UGI", UGF.as_bytes().to_vec()),
        ("b.sgf", [&damaged, UGF].concat().into()),
        ("c.gib", "<html>".into()),
        ("d.ngf", "Saved by a server\n(;B[aa])".into()),
        ("e.ugf.zst", zstd::encode_all(UGF.as_bytes(), 0).unwrap()),
        ("f.ugf", [UGF.as_bytes(), &vec![b'\n'; 16 << 20]].concat()),
    ]);
    for jobs in [1, 2] {
        let prefix = folder.path().join("").display().to_string();
        let lines = transcript(Scan::new([&folder]).jobs(jobs));
        let lines = lines.iter().map(|line| line.replace(&prefix, ""));
        let starts: Vec<_> = lines
            .map(|line| line.split(' ').take(3).collect::<Vec<_>>().join(" "))
            .collect();
        let expected = [
            "converted a.UGI 1",
            "game a.UGI 1",
            "error b.sgf damaged-record",
            "converted b.sgf 2",
            "game b.sgf 2",
            "error c.gib damaged-record",
            "repair d.ngf text-outside-game",
            "game d.ngf 1",
            "converted e.ugf.zst 1",
            "game e.ugf.zst 1",
            "error f.ugf record-too-long",
        ];
        assert_eq!(starts, expected);
    }
}

#[test]
fn a_given_charset_applies_to_a_record() {
    let record = b"[Header]\nSize=9\nPlayerB=\xC0\xED\xFF,3k\n[Data]\n";
    let options = kifu::Options::new().charset(kifu::Charset::from_name("cp1251").unwrap());
    let scan = Scan::from_reader("-", Cursor::new(record)).options(options);
    let mut stream = scan.stream(
        || (),
        |(), record, _| Ok(record.info()?.black().map(String::from)),
    );
    assert!(matches!(stream.next_item(), Some(Item::Converted { .. })));
    assert!(
        matches!(stream.next_item(), Some(Item::Game { value: Some(name), .. }) if name == "Аня")
    );
}
