//! Paths that name a member of an archive.

use kifu_input::ErrorKind;

use crate::folders::folder;
use crate::pack::{self, ARCHIVES, Member, member};
use crate::seen::Seen;

fn members() -> Vec<Member> {
    let inner = pack::zip(&[member("a.sgf", "inner a"), member("b.sgf", "inner b")]);
    let (first, second) = inner.split_at(40);
    vec![
        member("a.sgf", "a"),
        member("ko!.sgf", "ko"),
        member("notes.txt", "notes"),
        member("2015/a.sgf.gz", pack::gzip(b"2015 a")),
        member("2015/inner.zip", inner.clone()),
        member("2015/notes.txt", "passed over"),
        member("2015b/a.sgf", "2015b a"),
        member("split.zip.001", first),
        member("split.zip.002", second),
    ]
}

#[test]
fn the_name_of_each_stream_is_a_path_to_it_alone() {
    for archive in ARCHIVES {
        let folder = folder(&[member("all!.bin", archive(&members()))]);
        let all = Seen::paths(&folder, &["all!.bin"]);
        assert_eq!(all.streams.len(), 8);
        for stream in all.streams {
            let expected = Seen {
                streams: vec![stream.clone()],
                ..Seen::default()
            };
            assert_eq!(Seen::paths(&folder, &[&stream.0]), expected);
        }
    }
}

#[test]
fn a_folder_an_inner_archive_and_any_file_can_be_named() {
    for archive in ARCHIVES {
        let folder = folder(&[member("all", archive(&members()))]);
        for (path, bytes) in [
            ("all!2015", "2015 ainner ainner b"),
            ("all!2015/", "2015 ainner ainner b"),
            ("all!2015/inner.zip", "inner ainner b"),
            ("all!./notes.txt", "notes"),
        ] {
            let seen = Seen::paths(&folder, &[path]);
            assert_eq!((seen.bytes(), seen.kinds()), (bytes.into(), vec![]));
        }
    }
}

#[test]
fn a_real_file_comes_first_and_a_missing_member_is_an_error() {
    let folder = folder(&[
        member("all.zip", pack::zip(&members())),
        member("all.zip!a.sgf", "real"),
        member("plain.sgf", "plain"),
    ]);
    assert_eq!(Seen::paths(&folder, &["all.zip!a.sgf"]).bytes(), b"real");
    for path in [
        "all.zip!b.sgf",
        "all.zip!ko",
        "all.zip!201",
        "all.zip!2015/inner.zip!c.sgf",
        "plain.sgf!a.sgf",
    ] {
        let seen = Seen::paths(&folder, &[path]);
        assert_eq!(seen.kinds(), [ErrorKind::MissingMember], "{path}");
        assert!(seen.streams.is_empty() && seen.errors[0].name().ends_with(path));
    }
    let seen = Seen::paths(&folder, &["none.zip!a.sgf"]);
    assert_eq!(seen.kinds(), [ErrorKind::NotFound]);
}
