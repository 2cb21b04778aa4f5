//! What holds for every archive format, alone and inside the others.

use std::io::Read;
use std::ops::ControlFlow;

use kifu_input::{ErrorKind, MAX_DEPTH, Reader};

use crate::folders::folder;
use crate::pack::{self, ARCHIVES, Member, games, member};
use crate::seen::{Seen, options};

fn parts(name: &str, archive: &[u8]) -> Vec<Member> {
    let parts = archive.chunks(archive.len().div_ceil(3)).zip(1..);
    parts
        .map(|(part, number)| member(&format!("{name}.{number:03}"), part))
        .collect()
}

#[test]
fn members_are_chosen_by_name_and_keep_their_order() {
    let members = [
        member("z/b.SGF", "b"),
        member("readme.txt", "passed over"),
        member("z/._b.SGF", "passed over"),
        member("__MACOSX/z/b.sgf", "passed over"),
        member("a.sgf.gz", pack::gzip(b"a")),
        member("z/b.png", "passed over"),
    ];
    for archive in ARCHIVES {
        let seen = Seen::reading(&archive(&members)[..]);
        seen.assert_members("in", &[member("z/b.SGF", "b"), member("a.sgf.gz", "a")]);
        assert_eq!(seen.passed_over, 4);
    }
}

#[test]
fn every_archive_nests_in_every_other() {
    for outer in ARCHIVES {
        for inner in ARCHIVES {
            let file = outer(&[member("d/x.zip", pack::zstd(&inner(&games(2))))]);
            Seen::paths(folder(&[member("a", file)]), &["a"])
                .assert_members("a!d/x.zip", &games(2));
        }
    }
}

#[test]
fn a_self_extractor_is_read_whatever_its_name() {
    let stored = pack::method(zip::CompressionMethod::Stored);
    let zip = pack::zip_with(&[member("x.zip", pack::seven_z(&games(2)))], stored);
    let seven_z = pack::seven_z_with(&[&[member("x.zip", pack::zip(&games(2)))]], |writer| {
        writer.set_content_methods(vec![sevenz_rust2::EncoderMethod::COPY.into()]);
    });
    for program in [
        &b"MZ\0\0 7z\xBC\xAF\x27\x1C"[..],
        b"\x7FELF",
        b"#!/bin/sh\n",
    ] {
        for archive in [&zip, &seven_z] {
            Seen::reading(program.chain(&archive[..])).assert_members("in!x.zip", &games(2));
        }
        assert_eq!(Seen::reading(program).streams, [member("in", program)]);
    }
}

#[test]
fn only_an_entry_with_nothing_around_it_is_verbatim() {
    let files = [
        member("a.sgf", "a"),
        member("b.sgf.gz", pack::gzip(b"b")),
        member("c.sgf.gz.001", "c"),
        member("d.tar", pack::tar(&games(1))),
    ];
    let (folder, mut reader) = (folder(&files), Reader::new(&options()));
    let verbatim = files.map(|(name, _)| {
        let entry = kifu_input::Entry::file(folder.path().join(name));
        reader.read(&entry, |stream| {
            ControlFlow::Break(stream.unwrap().is_verbatim())
        })
    });
    assert_eq!(
        verbatim,
        [true, false, false, false].map(ControlFlow::Break)
    );
}

#[test]
fn nesting_has_a_limit() {
    let nested = |depth| (0..depth).fold(b"game".to_vec(), |bytes, _| pack::gzip(&bytes));
    assert_eq!(Seen::reading(&nested(MAX_DEPTH)[..]).bytes(), b"game");

    let seen =
        Seen::reading(&pack::tar(&[member("a.sgf", nested(MAX_DEPTH)), member("b.sgf", "b")])[..]);
    assert_eq!(
        (seen.names(), seen.kinds()),
        (vec!["in!b.sgf"], vec![ErrorKind::TooDeep])
    );
    assert_eq!(seen.errors[0].name(), "in!a.sgf");
}

#[test]
fn the_deepest_nesting_fits_a_small_stack() {
    let wrap = |bytes, n: usize| ARCHIVES[n % 3](&[("a.sgf".into(), bytes)]);
    let file = (0..MAX_DEPTH).fold(b"game".to_vec(), wrap);
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    assert_eq!(
        thread
            .spawn(move || Seen::reading(&file[..]).bytes())
            .unwrap()
            .join()
            .unwrap(),
        b"game"
    );
}

#[test]
fn a_visitor_may_read_little_and_stop_early() {
    let members: Vec<_> = (0..4)
        .map(|n| (format!("{n}.sgf"), pack::game(n, 23_000)))
        .collect();
    let mut reader = Reader::new(&options());
    for archive in ARCHIVES {
        let mut starts = String::new();
        let flow = reader.read_from("in", &archive(&members)[..], |stream| {
            stream.unwrap().take(6).read_to_string(&mut starts).unwrap();
            if starts.ends_with('2') {
                ControlFlow::Break(7)
            } else {
                ControlFlow::Continue(())
            }
        });
        assert_eq!(
            (flow, &*starts),
            (ControlFlow::Break(7), "(;GN[0(;GN[1(;GN[2")
        );
    }
}

#[test]
fn a_fault_that_the_visitor_did_not_meet_is_an_item() {
    let file = pack::gzip(&pack::tar(&[member("a.sgf", pack::game(0, 50_000))]));
    let mut items = Vec::new();
    let _ = Reader::new(&options()).read_from("in", &file[..file.len() - 100], |item| {
        items.push(item.map(|_| ()).map_err(|error| error.kind()));
        ControlFlow::<()>::Continue(())
    });
    assert_eq!(items, [Ok(()), Err(ErrorKind::Truncated)]);
}

#[test]
fn parts_are_joined() {
    let games = games(9);
    for (archive, name) in ARCHIVES.into_iter().zip(["d/a.tar", "d/a.zip", "d/a.7z"]) {
        let mut parts = parts(name, &archive(&games));
        let (folder, first) = (folder(&parts), format!("{name}.001"));
        let all: Vec<_> = parts.iter().map(|(name, _)| name.as_str()).collect();
        for paths in [&["d"], &all[..1], &all] {
            let seen = Seen::paths(&folder, paths);
            seen.assert_members(&first, &games);
            assert_eq!(seen.passed_over, 0);
        }
        assert_eq!(
            Seen::paths(&folder, &all[1..2]).kinds(),
            [ErrorKind::MissingPart]
        );

        parts.reverse();
        Seen::reading(&pack::zip(&parts)[..]).assert_members(&format!("in!{first}"), &games);
    }
}

#[test]
fn a_missing_part_is_named() {
    let games = games(30);
    let parts = parts("d/a.7z", &pack::seven_z(&games));
    for (missing, name) in ["a.7z.001", "a.7z.002", "a.7z.003"].into_iter().enumerate() {
        let mut parts = parts.clone();
        parts.remove(missing);
        let seen = Seen::paths(folder(&parts), &["d"]);
        assert_eq!(seen.kinds(), [ErrorKind::MissingPart]);
        assert!(
            seen.errors[0].message().contains(name),
            "{}",
            seen.errors[0]
        );
        assert_eq!(seen.bytes().starts_with(&games[0].1), missing > 0);
        assert!(!Seen::reading(&pack::tar(&parts)[..]).errors.is_empty());
    }
}
