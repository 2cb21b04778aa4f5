//! Paths, folders and links.

use std::fs;
use std::ops::ControlFlow;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use kifu_input::{Entries, Entry, Error, ErrorKind, Options, Reader};
use tempfile::TempDir;

use crate::pack::{self, Member, games, member};
use crate::seen::{Seen, options};

pub(crate) fn folder(files: &[Member]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

#[test]
fn a_folder_gives_wanted_files_in_sorted_order() {
    let wanted = [
        "d/B.SGF",
        "d/a/z.sgfs",
        "d/a.sgf",
        "d/c.sgf/10.sgf",
        "d/c.sgf/9.sgf",
        "d/e.Sgf.GZ",
    ];
    let unwanted = [
        "d/._a.sgf",
        "d/__MACOSX/a.sgf",
        "d/notes.txt.gz",
        "d/sgf",
        "d/a.sgf.001",
    ];
    let files: Vec<_> = wanted
        .iter()
        .rev()
        .chain(&unwanted)
        .map(|name| member(name, "x"))
        .collect();
    let seen = Seen::paths(folder(&files), &["d"]);
    assert_eq!(
        (seen.names(), seen.kinds(), seen.passed_over),
        (wanted.into(), vec![], 5)
    );
}

#[test]
fn given_paths_keep_their_order_and_need_no_extension() {
    let folder = folder(&[member("z.txt", "z"), member("._a", "a")]);
    let seen = Seen::paths(folder, &["z.txt", "missing", "z.txt/below", "._a"]);
    assert_eq!(
        (seen.bytes(), seen.kinds()),
        (b"za".into(), vec![ErrorKind::NotFound; 2])
    );
    assert!(
        seen.errors[0]
            .to_string()
            .ends_with("missing: no such file or folder")
    );
}

#[test]
fn a_damaged_archive_does_not_stop_the_others() {
    let good = pack::gzip(&pack::tar(&games(1)));
    let folder = folder(&[member("d/a.tgz", &good[..20]), member("d/b.tgz", good)]);
    let seen = Seen::paths(folder, &["d"]);
    assert_eq!(
        (seen.names(), seen.kinds()),
        (vec!["d/b.tgz!0.sgf"], vec![ErrorKind::Truncated])
    );
}

#[test]
fn a_file_that_vanishes_is_not_a_missing_input() {
    let mut reader = Reader::new(&options());
    let kind = reader.read(&Entry::file("no/such.sgf"), |it| {
        ControlFlow::Break(it.unwrap_err().kind())
    });
    assert_eq!(kind, ControlFlow::Break(ErrorKind::Io));
}

#[test]
fn progress_adds_up_to_the_sizes() {
    let (games, zip) = (games(20), pack::zip(&games(20)));
    let files = [
        member("a.sgf", pack::game(0, 40_000)),
        member("b.tar.gz", pack::gzip(&pack::tar(&games))),
        member("c.7z", pack::seven_z(&games)),
        member("d.zip.001", &zip[..1000]),
        member("d.zip.002", &zip[1000..]),
    ];
    let (folder, counter) = (folder(&files), Arc::new(AtomicU64::new(0)));
    let mut reader = Reader::new(&options()).progress(counter.clone());
    let mut total = 0;
    for entry in Entries::new([&folder], &options()).map(Result::unwrap) {
        let _ = reader.read(&entry, |stream| {
            std::io::copy(&mut stream.unwrap(), &mut std::io::sink()).unwrap();
            ControlFlow::<()>::Continue(())
        });
        total += entry.size().unwrap();
        assert_eq!(counter.load(Ordering::Relaxed), total);
    }
    assert_eq!(total, pack::joined(&files).len() as u64);
}

#[test]
fn everything_can_cross_threads() {
    fn check<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    check::<(Entries, Entry, Options, Reader, Error)>();
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;
    use std::process::Command;

    use super::*;

    #[test]
    fn links_are_followed_but_not_in_circles() {
        let folder = folder(&[member("d/e/a.sgf", "a"), member("other/b.sgf", "b")]);
        let links = [
            ("..", "d/e/up"),
            ("..", "d/above"),
            ("../other", "d/linked"),
            ("../d", "other/back"),
            ("e/a.sgf", "d/file.sgf"),
            ("nowhere", "d/x.sgf"),
            ("nowhere", "d/x.txt"),
        ];
        for (target, link) in links {
            symlink(target, folder.path().join(link)).unwrap();
        }
        let seen = Seen::paths(folder, &["d"]);
        assert_eq!(seen.names(), ["d/e/a.sgf", "d/file.sgf", "d/linked/b.sgf"]);
        assert_eq!(
            seen.kinds(),
            [[ErrorKind::LinkLoop; 3].as_slice(), &[ErrorKind::Io]].concat()
        );
        assert_eq!(seen.passed_over, 1);
    }

    #[test]
    fn a_folder_is_read_once_however_many_links_lead_to_it() {
        let folder = folder(&[member("14/x.sgf", "x")]);
        for level in 0..14 {
            let path = folder.path().join(level.to_string());
            fs::create_dir(&path).unwrap();
            for link in ["a", "b"] {
                symlink(format!("../{}", level + 1), path.join(link)).unwrap();
            }
        }
        let seen = Seen::paths(&folder, &["0"]);
        assert_eq!(seen.names(), [format!("0/{}x.sgf", "a/".repeat(14))]);
        assert_eq!((seen.kinds(), seen.passed_over), (vec![], 14));
        // A folder's own path comes before any link, and each given path is read whole.
        assert_eq!(
            Seen::paths(&folder, &[".", "14"]).names(),
            ["./14/x.sgf", "14/x.sgf"]
        );
    }

    #[test]
    fn a_link_may_lead_above_another() {
        let folder = folder(&[
            member("d/z", ""),
            member("e/a.sgf", "a"),
            member("e/f/b.sgf", "b"),
        ]);
        symlink("../e/f", folder.path().join("d/1")).unwrap();
        symlink("../e", folder.path().join("d/2")).unwrap();
        assert_eq!(
            Seen::paths(folder, &["d"]).names(),
            ["d/1/b.sgf", "d/2/a.sgf"]
        );
    }

    #[test]
    fn a_pipe_is_read_when_given_and_passed_over_in_a_folder() {
        let folder = folder(&[member("d/a.sgf", "a")]);
        let pipe = folder.path().join("d/pipe.zip");
        assert!(
            Command::new("mkfifo")
                .arg(&pipe)
                .status()
                .unwrap()
                .success()
        );
        let seen = Seen::paths(&folder, &["d"]);
        assert_eq!((seen.names(), seen.passed_over), (vec!["d/a.sgf"], 1));

        let writer = std::thread::spawn(move || fs::write(pipe, pack::zip(&games(3))));
        Seen::paths(&folder, &["d/pipe.zip"]).assert_members("d/pipe.zip", &games(3));
        writer.join().unwrap().unwrap();
    }
}
