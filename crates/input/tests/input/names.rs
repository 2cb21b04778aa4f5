//! Names in legacy charsets, and names that are not safe to print.

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, IBM866, SHIFT_JIS, WINDOWS_1252};

use crate::pack::{self, RawMember};
use crate::seen::Seen;

/// The first name of each is too short to tell its charset alone.
const SAMPLES: &[(&Encoding, &[&str])] = &[
    (
        GBK,
        &[
            "陆.sgf",
            "古力.sgf",
            "第三届应氏杯决赛.sgf",
            "中国围棋甲级联赛第一轮.sgf",
        ],
    ),
    (
        SHIFT_JIS,
        &[
            "表.sgf",
            "本因坊戦.sgf",
            "名人戦挑戦手合.sgf",
            "プロの棋譜.sgf",
        ],
    ),
    (
        EUC_KR,
        &[
            "기.sgf",
            "이창호.sgf",
            "한국바둑리그 결승.sgf",
            "이세돌 대 알파고.sgf",
        ],
    ),
    (BIG5, &["功.sgf", "周俊勳.sgf", "台灣棋院天元賽決賽.sgf"]),
    (
        IBM866,
        &["го.sgf", "Чемпионат России.sgf", "первая партия.sgf"],
    ),
    (
        WINDOWS_1252,
        &["é.sgf", "Championnat européen.sgf", "première journée.sgf"],
    ),
];

fn zip_names(names: &[impl AsRef<[u8]>], extra: &[u8]) -> Vec<String> {
    let member = |name| RawMember {
        name,
        extra,
        ..RawMember::default()
    };
    let members: Vec<_> = names.iter().map(|name| member(name.as_ref())).collect();
    members_of(&pack::raw_zip(&members))
}

fn members_of(archive: &[u8]) -> Vec<String> {
    Seen::reading(archive)
        .names()
        .iter()
        .map(|name| name["in!".len()..].into())
        .collect()
}

#[test]
fn zip_names_are_decoded_together() {
    for &(charset, names) in SAMPLES {
        let stored: Vec<_> = names.iter().map(|name| charset.encode(name).0).collect();
        assert_eq!(zip_names(&stored, b""), names);
    }
}

#[test]
fn tar_names_are_decoded_together() {
    for &(charset, names) in SAMPLES {
        let mut builder = tar::Builder::new(Vec::new());
        for name in names.iter().map(|name| charset.encode(name).0) {
            let mut header = tar::Header::new_gnu();
            header.as_old_mut().name[..name.len()].copy_from_slice(&name);
            header.set_size(0);
            header.set_cksum();
            builder.append(&header, std::io::empty()).unwrap();
        }
        assert_eq!(members_of(&builder.into_inner().unwrap()), names);
    }
}

#[test]
fn zip_names_may_be_dos_or_undeclared_utf8() {
    let dos: [&[u8]; 2] = [b"M\x81ller.sgf", b"J\x82r\x93me Wei\xE1.sgf"];
    assert_eq!(zip_names(&dos, b""), ["Müller.sgf", "Jérôme Weiß.sgf"]);
    assert_eq!(zip_names(&["é.sgf", "棋.sgf"], b""), ["é.sgf", "棋.sgf"]);
}

#[test]
fn a_unicode_path_field_counts_only_for_the_name_it_was_made_for() {
    let crc = crc32fast::hash(b"_.sgf").to_le_bytes();
    let field = [b"\x75\x70\x0C\0\x01", &crc[..], "棋.sgf".as_bytes()].concat();
    assert_eq!(
        zip_names(&["_.sgf", "renamed.sgf"], &field),
        ["棋.sgf", "renamed.sgf"]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn names_on_disk_are_decoded_together() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let (charset, names) = SAMPLES[0];
    let root = tempfile::tempdir().unwrap();
    let stored = |name: &str| OsStr::from_bytes(&charset.encode(name).0).to_owned();
    let folder = root.path().join("d").join(stored("中国围棋职业棋手对局"));
    std::fs::create_dir_all(&folder).unwrap();
    for name in names {
        std::fs::write(folder.join(stored(name)), name).unwrap();
    }
    let seen = Seen::paths(root, &["d"]);
    assert_eq!(seen.streams.len(), names.len());
    for (name, content) in seen.streams {
        assert_eq!(
            name,
            format!(
                "d/中国围棋职业棋手对局/{}",
                str::from_utf8(&content).unwrap()
            )
        );
    }
}

#[test]
fn an_error_shows_control_characters_as_text() {
    let seen = Seen::reading(&pack::tar(&[pack::member("\x1B[2J\n.sgf", *b"\x1F\x8B")])[..]);
    assert_eq!(
        seen.errors[0].to_string(),
        r"in!\u{1b}[2J\n.sgf: the gzip data is cut short at byte 2"
    );
}
