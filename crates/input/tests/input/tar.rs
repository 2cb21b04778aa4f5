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
fn a_gnu_sparse_file_is_filled_in_and_a_pax_one_is_refused() {
    let mut header = Header::new_gnu();
    let gnu = header.as_gnu_mut().unwrap();
    gnu.sparse[0].set_offset(3);
    gnu.sparse[0].set_length(4);
    gnu.set_real_size(7);
    let mut builder = Builder::new(Vec::new());
    append(&mut builder, header, EntryType::GNUSparse, "a.sgf", "game");
    builder
        .append_pax_extensions([("GNU.sparse.name", &b"b.sgf"[..])])
        .unwrap();
    append(
        &mut builder,
        Header::new_ustar(),
        EntryType::Regular,
        "GNUSparseFile.0/b",
        "map",
    );
    let seen = Seen::reading(&builder.into_inner().unwrap()[..]);
    assert_eq!(
        (seen.bytes(), seen.kinds()),
        (b"\0\0\0game".into(), vec![ErrorKind::Unsupported])
    );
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
