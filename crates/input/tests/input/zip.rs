//! The methods and forms of zip, and damaged ones.

use std::io::{Read, Write};

use kifu_input::ErrorKind;
use zip::CompressionMethod::{Bzip2, Deflated, Stored, Zstd};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::pack::{self, Member, RawMember, find, games, member, method};
use crate::seen::Seen;

/// As written to a pipe: the sizes follow the data.
fn streamed(members: &[Member], options: SimpleFileOptions) -> Vec<u8> {
    let mut writer = ZipWriter::new_stream(Vec::new());
    for (name, bytes) in members {
        writer.start_file(name, options).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn every_form(members: &[Member]) -> impl Iterator<Item = Vec<u8>> {
    [Stored, Deflated, Bzip2, Zstd]
        .into_iter()
        .flat_map(|it| [method(it), method(it).large_file(true)])
        .flat_map(|options| [pack::zip_with(members, options), streamed(members, options)])
}

fn stored<'a>(name: &'a str, content: &'a [u8]) -> RawMember<'a> {
    RawMember {
        name: name.as_bytes(),
        stored: content,
        content,
        ..RawMember::default()
    }
}

#[test]
fn every_form_is_read_with_or_without_its_directory() {
    let members = [games(2), vec![member("empty.sgf", "")]].concat();
    for file in every_form(&members) {
        let whole = Seen::reading(&file[..]);
        whole.assert_members("in", &members);
        let cut = Seen::reading(&file[..find(&file, b"PK\x01\x02") + 10]);
        assert_eq!(
            (cut.kinds(), cut.streams),
            (vec![ErrorKind::Truncated], whole.streams)
        );
    }
}

#[test]
fn a_cut_in_a_member_keeps_the_members_before_it() {
    let games = games(4);
    for file in every_form(&games) {
        let seen = Seen::reading(&file[..find(&file, b"2.sgf") + 150]);
        assert!(seen.bytes().starts_with(&pack::joined(&games[..2])));
        assert!(pack::joined(&games).starts_with(&seen.bytes()));
        let errors: Vec<_> = seen
            .errors
            .iter()
            .map(|error| (error.name(), error.kind()))
            .collect();
        assert_eq!(
            errors,
            [
                ("in!2.sgf", ErrorKind::Truncated),
                ("in", ErrorKind::Truncated)
            ]
        );
    }
}

#[test]
fn lzma_xz_and_deflate64_are_read() {
    let content = &pack::game(0, 100)[..];
    let options = liblzma::stream::LzmaOptions::new_preset(0).unwrap();
    let encoder = liblzma::stream::Stream::new_lzma_encoder(&options).unwrap();
    let mut alone = Vec::new();
    liblzma::read::XzEncoder::new_stream(content, encoder)
        .read_to_end(&mut alone)
        .unwrap();
    let lzma = [b"\x09\x14\x05\0", &alone[..5], &alone[13..]].concat();
    // Deflate is also valid deflate64 as long as no match has the greatest length.
    let deflate = pack::gzip(content)[10..].to_vec();
    for (method, data) in [(14, lzma), (95, pack::xz(content)), (9, deflate)] {
        let file = pack::raw_zip(&[RawMember {
            method,
            stored: &data,
            ..stored("a.sgf", content)
        }]);
        Seen::reading(&file[..]).assert_members("in", &[member("a.sgf", content)]);
    }
}

#[test]
fn members_that_cannot_be_read_make_one_error_for_each_reason() {
    let file = pack::raw_zip(&[
        RawMember {
            flags: 1,
            ..stored("a.sgf", b"secret")
        },
        RawMember {
            method: 98,
            ..stored("b.sgf", b"ppmd")
        },
        stored("c.sgf", b"open"),
        RawMember {
            flags: 1,
            ..stored("d.sgf", b"secret")
        },
    ]);
    let seen = Seen::reading(&file[..]);
    assert_eq!(
        (seen.bytes(), seen.kinds()),
        (
            b"open".into(),
            vec![ErrorKind::Encrypted, ErrorKind::Unsupported]
        )
    );
    assert!(
        seen.errors[0]
            .message()
            .starts_with("cannot read a.sgf and 1 more: the data is encrypted")
    );
}

#[test]
fn a_damaged_member_is_delivered_and_reported() {
    let file = pack::raw_zip(&[
        RawMember {
            stored: b"gaXe",
            ..stored("a.sgf", b"game")
        },
        stored("b.sgf", b"!"),
    ]);
    let seen = Seen::reading(&file[..]);
    assert_eq!(
        (seen.bytes(), seen.kinds()),
        (b"gaXe!".into(), vec![ErrorKind::Corrupt])
    );
    assert_eq!(seen.errors[0].name(), "in!a.sgf");
}

#[test]
fn a_damaged_directory_loses_nothing() {
    let mut file = pack::zip(&games(3));
    let at = memchr::memmem::rfind(&file, b"PK\x01\x02").unwrap();
    file[at] = 0;
    let seen = Seen::reading(&file[..]);
    assert_eq!(
        (seen.bytes(), seen.kinds()),
        (pack::joined(&games(3)), vec![ErrorKind::Corrupt])
    );
}

#[test]
fn the_directory_of_an_inner_zip_is_not_taken_for_the_lost_one() {
    let file = pack::raw_zip(&[
        stored("a.sgf", b"a"),
        stored("b.zip", &pack::zip(&games(1))),
    ]);
    let seen = Seen::reading(&file[..memchr::memmem::rfind(&file, b"PK\x01\x02").unwrap() - 10]);
    assert_eq!(seen.names(), ["in!a.sgf", "in!b.zip!0.sgf"]);
    assert_eq!(seen.kinds(), [ErrorKind::Truncated]);
}

#[test]
fn a_member_that_was_removed_from_the_directory_stays_removed() {
    let mut file = pack::raw_zip(&[stored("a.sgf", b"a"), stored("b.sgf", b"b")]);
    let (first, size) = (find(&file, b"PK\x01\x02"), 46 + "a.sgf".len());
    file.drain(first..first + size);
    let end = find(&file, b"PK\x05\x06");
    (file[end + 8], file[end + 10], file[end + 12]) = (1, 1, size as u8);
    Seen::reading(&file[..]).assert_members("in", &[member("b.sgf", "b")]);
}

#[test]
fn a_member_is_read_if_either_of_its_names_is_wanted() {
    for (header, directory, read_as) in [
        ("a.sgf", "b.sgf", Some("b.sgf")),
        ("a.txt", "b.sgf", Some("b.sgf")),
        ("a.sgf", "a.sg?", Some("a.sgf")),
        ("a.sgf", "a.sg/", Some("a.sgf")),
        ("a.txt", "b.txt", None),
    ] {
        let mut file = pack::raw_zip(&[stored(directory, b"game")]);
        file[30..35].copy_from_slice(header.as_bytes());
        let seen = Seen::reading(&file[..]);
        seen.assert_members("in", read_as.map(|name| member(name, "game")).as_slice());
        assert_eq!(seen.passed_over, u64::from(read_as.is_none()));
    }
}

#[test]
fn a_member_from_standard_input_has_the_name_of_its_archive() {
    let seen = Seen::named("a.zip", &pack::zip(&[member("-", "game")])[..]);
    assert_eq!(
        (seen.streams, seen.errors),
        (vec![member("a.zip", "game")], vec![])
    );
}

#[test]
fn a_cut_self_extractor_keeps_its_members() {
    let file = [b"MZ\0\0".to_vec(), pack::zip(&games(2))].concat();
    let seen = Seen::reading(&file[..file.len() - 30]);
    assert_eq!(
        (seen.bytes(), seen.kinds()),
        (pack::joined(&games(2)), vec![ErrorKind::Truncated])
    );
}

#[test]
fn zip64_may_follow_a_program() {
    let mut zip = pack::zip(&games(2));
    let end = zip.split_off(find(&zip, b"PK\x05\x06"));
    let (directory, len) = (find(&zip, b"PK\x01\x02") as u64, zip.len() as u64);
    let record = [44, 45, 0, 2, 2, len - directory, directory]
        .map(u64::to_le_bytes)
        .concat();
    let record = [b"PK\x06\x06", &record[..12], &record[16..]].concat();
    let locator = [
        &b"PK\x06\x07\0\0\0\0"[..],
        &len.to_le_bytes(),
        b"\x01\0\0\0",
    ]
    .concat();
    let file = [b"MZ\0\0".to_vec(), zip, record, locator, end, vec![0; 99]].concat();
    Seen::reading(&file[..]).assert_members("in", &games(2));
}

#[test]
fn a_count_that_wrapped_and_a_repeated_name_lose_nothing() {
    let members: Vec<_> = (0..65_538)
        .map(|n| stored(if n < 65_535 { "" } else { "a.sgf" }, b"x"))
        .collect();
    assert_eq!(Seen::reading(&pack::raw_zip(&members)[..]).bytes(), b"xxx");
}

#[test]
fn a_zip_may_be_empty_or_follow_a_program() {
    assert_eq!(Seen::reading(&pack::zip(&[])[..]), Seen::default());
    for prefix in [
        b"MZ\0\0 a self-extractor".to_vec(),
        b"some text\n".repeat(99),
    ] {
        let file = [prefix, pack::zip(&games(2))].concat();
        Seen::named("a.zip", &file[..]).assert_members("a.zip", &games(2));
    }
    assert_eq!(
        Seen::named("a.zip", &b"(;)"[..]).streams,
        [member("a.zip", "(;)")]
    );
}

#[test]
fn a_zip_that_spans_disks_is_refused() {
    let mut file = pack::zip(&games(2));
    let at = find(&file, b"PK\x05\x06");
    file[at + 4] = 2;
    let seen = Seen::reading(&file[..]);
    assert_eq!(
        (seen.names(), seen.kinds()),
        (vec![], vec![ErrorKind::Unsupported])
    );
}
