//! Which sources a scan reads, and how it tells their format and charset.

use std::convert::Infallible;
use std::io::Cursor;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use kifu_db::{ErrorKind, Item, Scan};

use crate::folder;
use crate::scan::{games, transcript};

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
