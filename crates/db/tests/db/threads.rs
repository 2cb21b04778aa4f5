//! How a scan's threads share the work, wait and end, and the cap on bytes in flight.

use std::collections::HashSet;
use std::convert::Infallible;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex, mpsc};
use std::thread;
use std::time::Duration;

use kifu_db::{Item, Record, Scan, Selection};

use crate::folder;
use crate::scan::games;

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(60);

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
            receiver.recv_timeout(TIMEOUT),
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
    assert!(stream.wait(TIMEOUT));
    assert!(matches!(
        stream.next_item(),
        Some(Item::Game { value: true, .. })
    ));
    assert!(stream.next_item().is_none() && stream.wait(Duration::ZERO));
}

#[test]
fn waiting_times_out_while_results_with_no_item_keep_coming() {
    let folder = folder([("a.sgf", games(20_000))]);
    let (alive, assert_ended) = thread_watch();
    let scan = Scan::new([&folder]).selection(Selection::new().player("nobody"));
    let mut stream = scan.stream(move || alive.clone(), |_, _, _| Ok(()));
    assert_ended();
    // Each call takes some of the results that are there, so they come to an end.
    let timeouts = (0..1000).position(|_| stream.wait(Duration::ZERO));
    assert!(matches!(timeouts, Some(1..)), "{timeouts:?}");
    assert!(stream.next_item().is_none());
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
    is_done.recv_timeout(TIMEOUT).unwrap();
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
