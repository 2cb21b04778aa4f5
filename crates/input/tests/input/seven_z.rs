//! The methods of 7z, and damaged archives.

use std::io::Cursor;

use kifu_input::ErrorKind;
use sevenz_rust2::encoder_options::LzmaOptions;
use sevenz_rust2::{ArchiveEntry, ArchiveWriter, EncoderMethod};

use crate::pack::{self, find, games, member, seven_z_with};
use crate::seen::Seen;

#[test]
fn every_method_is_read_across_blocks() {
    use EncoderMethod as M;
    let games = games(4);
    for method in [
        M::COPY,
        M::LZMA,
        M::LZMA2,
        M::PPMD,
        M::BZIP2,
        M::DEFLATE,
        M::ZSTD,
    ] {
        let file = seven_z_with(&[&games[..3], &games[3..]], |writer| {
            writer.set_content_methods(vec![method.into()]);
        });
        Seen::reading(&file[..]).assert_members("in", &games);
    }
}

#[test]
fn empty_files_keep_their_place() {
    let mut writer = ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    let members = [
        member("a.sgf", ""),
        member("b.sgf", "b"),
        member("c.sgf", ""),
        member("d.sgf", "d"),
    ];
    writer
        .push_archive_entry::<&[u8]>(ArchiveEntry::new_directory("d.sgf"), None)
        .unwrap();
    for (name, bytes) in &members {
        let content = Some(&bytes[..]).filter(|bytes| !bytes.is_empty());
        writer
            .push_archive_entry(ArchiveEntry::new_file(name), content)
            .unwrap();
    }
    Seen::reading(&writer.finish().unwrap().into_inner()[..]).assert_members("in", &members);
}

#[test]
fn a_cut_archive_gives_its_members_as_one_file() {
    let games = games(60);
    for file in [
        pack::seven_z(&games),
        seven_z_with(&[&games[..5], &games[5..]], |_| {}),
    ] {
        let seen = Seen::reading(&file[..file.len() / 2]);
        assert_eq!(
            (seen.names(), seen.kinds()),
            (vec!["in"], vec![ErrorKind::Truncated])
        );
        assert!(seen.bytes().starts_with(&pack::joined(&games[..20])));
        assert!(pack::joined(&games).starts_with(&seen.bytes()));
    }
}

#[test]
fn a_cut_archive_whose_settings_were_in_the_table_gives_nothing() {
    let file = seven_z_with(&[&games(60)], |writer| {
        writer.set_content_methods(vec![LzmaOptions::from_level(0).into()]);
    });
    let seen = Seen::reading(&file[..file.len() / 2]);
    assert_eq!(
        (seen.names(), seen.kinds()),
        (vec![], vec![ErrorKind::Truncated])
    );
}

#[test]
fn an_archive_may_be_empty() {
    let file = [&b"7z\xBC\xAF\x27\x1C\0\x04\x8D\x9B\xD5\x0F"[..], &[0; 20]].concat();
    assert_eq!(Seen::reading(&file[..]), Seen::default());
    // One whose writer never finished is not empty.
    let file = [&file[..8], &[0; 24]].concat();
    assert_eq!(Seen::reading(&file[..]).kinds(), [ErrorKind::Truncated]);
}

#[test]
fn a_member_from_standard_input_has_the_name_of_its_archive() {
    let file = pack::seven_z(&[member("", "game")]);
    let seen = Seen::named("a.7z", &file[..]);
    assert_eq!(
        (seen.streams, seen.errors),
        (vec![member("a.7z", "game")], vec![])
    );
    let file = pack::seven_z(&[member("", pack::tar(&games(2)))]);
    Seen::named("a.tar.7z", &file[..]).assert_members("a.tar.7z", &games(2));
}

#[test]
fn a_damaged_table_loses_only_the_names() {
    let mut file = pack::seven_z(&games(5));
    *file.last_mut().unwrap() ^= 1;
    let seen = Seen::reading(&file[..]);
    assert_eq!(
        (seen.bytes(), seen.kinds()),
        (pack::joined(&games(5)), vec![ErrorKind::Corrupt])
    );
}

#[test]
fn damage_costs_the_rest_of_its_block() {
    let games = games(45);
    let mut file = seven_z_with(&[&games[..40], &games[40..]], |_| {});
    file[4000..4100].fill(0xFF);
    let seen = Seen::reading(&file[..]);
    assert!(seen.bytes().starts_with(&pack::joined(&games[..10])));
    assert!(seen.bytes().ends_with(&pack::joined(&games[40..])));
    assert!(
        seen.errors
            .last()
            .unwrap()
            .message()
            .contains("more: the 7z data is damaged")
    );
}

#[test]
fn a_member_with_a_wrong_checksum_is_delivered_and_reported() {
    let mut file = seven_z_with(
        &[&[member("a.sgf", "game"), member("b.sgf", "!")]],
        |writer| {
            writer.set_content_methods(vec![EncoderMethod::COPY.into()]);
        },
    );
    let at = find(&file, b"game");
    file[at] = b'n';
    let seen = Seen::reading(&file[..]);
    assert_eq!(
        (seen.bytes(), seen.kinds()),
        (b"name!".into(), vec![ErrorKind::Corrupt])
    );
}

#[test]
fn encryption_is_one_clear_error() {
    let (cipher, settings, secret) = (EncoderMethod::AES256_SHA256, [1, 0], [0; 16]);
    let hidden_table = [
        &[0x17],
        &pack::seven_z_block(cipher, &settings, &secret)[..],
        &[0],
    ]
    .concat();
    for file in [
        pack::raw_seven_z(cipher, &settings, &secret),
        pack::seven_z_of(&secret, &hidden_table),
    ] {
        let seen = Seen::reading(&file[..]);
        assert_eq!(
            (seen.names(), seen.kinds()),
            (vec![], vec![ErrorKind::Encrypted])
        );
    }
}
