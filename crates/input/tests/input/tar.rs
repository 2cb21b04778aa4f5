//! The dialects of tar, and damaged ones.

use kifu_input::ErrorKind;
use tar::{Builder, EntryType, Header};

use crate::pack::{self, games, member};
use crate::seen::Seen;

/// Each of `games` takes a header and two blocks.
const MEMBER: usize = 3 * 512;

fn append(
    builder: &mut Builder<Vec<u8>>,
    mut header: Header,
    kind: EntryType,
    name: &str,
    data: &str,
) {
    header.set_entry_type(kind);
    header.set_size(data.len() as u64);
    builder
        .append_data(&mut header, name, data.as_bytes())
        .unwrap();
}

#[test]
fn every_dialect_gives_its_names() {
    let (gnu, pax) = ("long/".repeat(40) + "gnu.sgf", "棋/".repeat(90) + "pax.sgf");
    let ustar = "prefix/".repeat(20) + "ustar.sgf";
    let mut builder = Builder::new(Vec::new());
    append(
        &mut builder,
        Header::new_old(),
        EntryType::Regular,
        "v7.sgf",
        "v7",
    );
    append(
        &mut builder,
        Header::new_ustar(),
        EntryType::XGlobalHeader,
        "global",
        "6 a=b\n",
    );
    append(
        &mut builder,
        Header::new_gnu(),
        EntryType::Regular,
        &gnu,
        "gnu",
    );
    builder
        .append_pax_extensions([("path", pax.as_bytes())])
        .unwrap();
    append(
        &mut builder,
        Header::new_ustar(),
        EntryType::Regular,
        "short",
        "pax",
    );
    append(
        &mut builder,
        Header::new_ustar(),
        EntryType::Regular,
        &ustar,
        "ustar",
    );
    append(
        &mut builder,
        Header::new_gnu(),
        EntryType::Directory,
        "folder.sgf",
        "",
    );
    append(
        &mut builder,
        Header::new_gnu(),
        EntryType::Symlink,
        "soft.sgf",
        "",
    );
    append(
        &mut builder,
        Header::new_gnu(),
        EntryType::Link,
        "hard.sgf",
        "",
    );
    let seen = Seen::reading(&builder.into_inner().unwrap()[..]);
    let members = [
        ("v7.sgf", "v7"),
        (&gnu, "gnu"),
        (&pax, "pax"),
        (&ustar, "ustar"),
    ];
    seen.assert_members("in", &members.map(|(name, text)| member(name, text)));
    assert_eq!(seen.passed_over, 2);
}

#[test]
fn a_sparse_file_is_filled_in_whatever_its_form() {
    let mut header = Header::new_gnu();
    let gnu = header.as_gnu_mut().unwrap();
    gnu.sparse[0].set_offset(3);
    gnu.sparse[0].set_length(4);
    gnu.set_real_size(8);
    let mut builder = Builder::new(Vec::new());
    append(&mut builder, header, EntryType::GNUSparse, "a.sgf", "game");
    let with_map = format!("{:\0<512}game", "2\n3\n2\n5\n2\n");
    for (records, data) in [
        (
            &[("size", "8"), ("offset", "3"), ("numbytes", "4")][..],
            "game",
        ),
        (&[("size", "8"), ("map", "3,1,4,3")], "game"),
        (&[("realsize", "8"), ("major", "1")], &with_map),
    ] {
        let records = records.iter().chain(&[("name", "a.sgf")]);
        let records: Vec<_> = records
            .map(|(key, value)| (format!("GNU.sparse.{key}"), value.as_bytes()))
            .collect();
        builder
            .append_pax_extensions(records.iter().map(|(key, value)| (&**key, *value)))
            .unwrap();
        append(
            &mut builder,
            Header::new_ustar(),
            EntryType::Regular,
            "GNUSparseFile.0/a",
            data,
        );
    }
    let members = vec![member("a.sgf", "\0\0\0game\0"); 4];
    Seen::reading(&builder.into_inner().unwrap()[..]).assert_members("in", &members);
}

#[test]
fn endless_holes_are_refused() {
    for record in [
        ("GNU.sparse.size", "9999999999999"),
        ("GNU.sparse.map", "9999999999999,4"),
    ] {
        let mut builder = Builder::new(Vec::new());
        builder
            .append_pax_extensions([(record.0, record.1.as_bytes())])
            .unwrap();
        for name in ["a.sgf", "b.sgf"] {
            append(
                &mut builder,
                Header::new_ustar(),
                EntryType::Regular,
                name,
                "game",
            );
        }
        let seen = Seen::reading(&builder.into_inner().unwrap()[..]);
        assert_eq!(
            (seen.names(), seen.kinds()),
            (vec!["in!b.sgf"], vec![ErrorKind::Unsupported])
        );
    }
}

#[test]
fn a_pax_record_may_hold_line_breaks() {
    let mut builder = Builder::new(Vec::new());
    let records = [
        ("comment", "one\n\n14 path=x.sgf\n"),
        ("path", "a\nb.sgf"),
        ("size", "4"),
    ];
    builder
        .append_pax_extensions(records.map(|(key, value)| (key, value.as_bytes())))
        .unwrap();
    append(
        &mut builder,
        Header::new_ustar(),
        EntryType::XGlobalHeader,
        "global",
        "6 a=b\n",
    );
    let mut header = Header::new_ustar();
    header.set_size(0);
    builder
        .append_data(&mut header, "short", &b"game"[..])
        .unwrap();
    Seen::reading(&builder.into_inner().unwrap()[..])
        .assert_members("in", &[member("a\nb.sgf", "game")]);
}

#[test]
fn a_damaged_pax_record_is_reported() {
    let mut builder = Builder::new(Vec::new());
    append(
        &mut builder,
        Header::new_ustar(),
        EntryType::XHeader,
        "pax",
        "99 path=long.sgf\n",
    );
    append(
        &mut builder,
        Header::new_ustar(),
        EntryType::Regular,
        "a.sgf",
        "game",
    );
    let seen = Seen::reading(&builder.into_inner().unwrap()[..]);
    assert_eq!(
        (seen.names(), seen.kinds()),
        (vec!["in!a.sgf"], vec![ErrorKind::Corrupt])
    );
}

#[test]
fn headers_with_no_data_may_have_any_size() {
    // A volume label with a blank size, and a folder and a link with the size that they had on disk.
    for (kind, size) in [(b'V', None), (b'5', Some(4096)), (b'1', Some(700))] {
        let mut header = Header::new_old();
        header.set_path("label").unwrap();
        header.as_old_mut().linkflag = [kind];
        header.as_old_mut().size = [0; 12];
        if let Some(size) = size {
            header.set_size(size);
        }
        header.set_cksum();
        let file = [&header.as_bytes()[..], &pack::tar(&games(3))].concat();
        Seen::reading(&file[..]).assert_members("in", &games(3));
        assert_eq!(
            Seen::reading(&[&header.as_bytes()[..], &[0; 1024]].concat()[..]).errors,
            []
        );
    }
}

#[test]
fn archives_may_be_empty_or_joined_or_end_in_leftovers() {
    let games = games(4);
    let file = [
        pack::tar(&games[..2]),
        pack::tar(&games[2..]),
        vec![b'x'; 2048],
    ]
    .concat();
    Seen::reading(&file[..]).assert_members("in", &games);
    assert_eq!(
        Seen::named("a.tgz", &pack::gzip(&pack::tar(&[]))[..]),
        Seen::default()
    );
}

#[test]
fn every_cut_is_reported_once() {
    let games = games(3);
    let file = pack::tar(&games);
    for cut in (128..=3 * MEMBER).step_by(128) {
        let seen = Seen::named("a.tar", &file[..cut]);
        assert_eq!(seen.kinds(), [ErrorKind::Truncated], "cut at {cut}");
        assert!(
            seen.bytes()
                .starts_with(&pack::joined(&games[..cut / MEMBER]))
        );
    }
}

#[test]
fn a_damaged_header_costs_one_member() {
    for (victim, filler) in (0..3).flat_map(|victim| [(victim, 0), (victim, b'?')]) {
        let mut games = games(3);
        let mut file = pack::tar(&games);
        file[victim * MEMBER..][..512].fill(filler);
        file[victim * MEMBER + 511] = 0;
        let seen = Seen::named("a.tar", &file[..]);
        games.remove(victim);
        assert_eq!(
            (seen.bytes(), seen.kinds()),
            (pack::joined(&games), vec![ErrorKind::Corrupt])
        );
    }
}

#[test]
fn a_hole_is_not_taken_for_the_end() {
    let mut file = pack::tar(&games(3));
    file[2 * MEMBER..][..1024].fill(0);
    let seen = Seen::reading(&file[..]);
    assert_eq!(
        (seen.streams.len(), seen.kinds()),
        (2, vec![ErrorKind::Corrupt])
    );
}

#[test]
fn the_checksum_of_the_compression_is_checked() {
    let mut file = pack::gzip(&[pack::tar(&games(2)), vec![0; 300_000]].concat());
    let at = file.len() - 6;
    file[at] ^= 1;
    let seen = Seen::reading(&file[..]);
    assert_eq!(
        (seen.streams.len(), seen.kinds()),
        (2, vec![ErrorKind::Corrupt])
    );
}
