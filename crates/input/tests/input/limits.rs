//! The largest window, in each format that states one.

use std::io::Read;

use kifu_input::ErrorKind;
use liblzma::stream::{LzmaOptions, Stream};
use sevenz_rust2::EncoderMethod;

use crate::pack::{self, RawMember, find, raw_seven_z};
use crate::seen::Seen;

const LIMIT: u32 = 2 << 30;

/// `make` packs "game" with a window of 2 GiB, or with the next size that its format has.
#[track_caller]
fn assert_limit(make: impl Fn(bool) -> Vec<u8>) {
    if cfg!(target_pointer_width = "64") {
        let seen = Seen::reading(&make(false)[..]);
        assert_eq!((seen.bytes(), seen.errors), (b"game".into(), vec![]));
    }
    let seen = Seen::reading(&make(true)[..]);
    assert_eq!(
        (seen.bytes(), seen.kinds()),
        (vec![], vec![ErrorKind::Unsupported])
    );
    assert!(seen.errors[0].message().contains("a window of more than"));
}

fn zstd(is_over: bool) -> Vec<u8> {
    let window = 21 << 3 | u8::from(is_over);
    [&b"\x28\xB5\x2F\xFD\0"[..], &[window], b"\x21\0\0game"].concat()
}

fn xz(is_over: bool) -> Vec<u8> {
    let mut file = pack::xz(b"game");
    let at = find(&file[12..], b"\x21\x01") + 14;
    file[at] = 38 + u8::from(is_over);
    let end = 12 + 4 * usize::from(file[12]);
    let checksum = crc32fast::hash(&file[12..end]);
    file[end..][..4].copy_from_slice(&checksum.to_le_bytes());
    file
}

fn window(is_over: bool) -> [u8; 4] {
    (LIMIT + if is_over { LIMIT / 2 } else { 0 }).to_le_bytes()
}

fn zip(method: u16, stored: &[u8]) -> Vec<u8> {
    pack::raw_zip(&[RawMember {
        name: b"a.sgf",
        method,
        stored,
        content: b"game",
        ..RawMember::default()
    }])
}

fn lzma() -> Vec<u8> {
    let encoder = Stream::new_lzma_encoder(&LzmaOptions::new_preset(0).unwrap()).unwrap();
    let mut file = Vec::new();
    liblzma::read::XzEncoder::new_stream(&b"game"[..], encoder)
        .read_to_end(&mut file)
        .unwrap();
    file.split_off(13)
}

#[test]
fn compressed_files_have_a_largest_window() {
    assert_limit(zstd);
    assert_limit(xz);
}

#[test]
fn zip_members_have_a_largest_window() {
    assert_limit(|is_over| zip(93, &zstd(is_over)));
    assert_limit(|is_over| zip(95, &xz(is_over)));
    assert_limit(|is_over| {
        zip(
            14,
            &[&b"\x09\x14\x05\0\x5D"[..], &window(is_over), &lzma()].concat(),
        )
    });
}

#[test]
fn seven_z_blocks_have_a_largest_window() {
    let with = |first: u8, is_over| [&[first][..], &window(is_over)].concat();
    assert_limit(|is_over| raw_seven_z(EncoderMethod::ZSTD, &[], &zstd(is_over)));
    assert_limit(|is_over| raw_seven_z(EncoderMethod::LZMA, &with(0x5D, is_over), &lzma()));
    assert_limit(|is_over| {
        raw_seven_z(
            EncoderMethod::LZMA2,
            &[38 + u8::from(is_over)],
            b"\x01\0\x03game\0",
        )
    });

    // PPMd fills its whole model at the start, which is too slow to try at the limit.
    let ppmd = raw_seven_z(EncoderMethod::PPMD, &with(6, true), &[0; 8]);
    assert_eq!(Seen::reading(&ppmd[..]).kinds(), [ErrorKind::Unsupported]);
}

/// Runs itself again in a process whose memory is capped.
#[cfg(all(target_os = "linux", target_pointer_width = "64"))]
#[test]
fn a_lack_of_memory_is_not_damage() {
    if std::env::var_os("KIFU_TEST_IS_CAPPED").is_none() {
        let script =
            r#"ulimit -v 1000000 && exec "$0" --exact limits::a_lack_of_memory_is_not_damage"#;
        let mut shell = std::process::Command::new("sh");
        shell
            .args(["-c", script])
            .arg(std::env::current_exe().unwrap());
        let output = shell.env("KIFU_TEST_IS_CAPPED", "1").output().unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        return assert!(report.contains("1 passed"), "{report}");
    }
    let ppmd = raw_seven_z(EncoderMethod::PPMD, &[6, 0, 0, 0, 0x80], &[0; 8]);
    let zstd_in_7z = raw_seven_z(EncoderMethod::ZSTD, &[], &zstd(false));
    for file in [
        zstd(false),
        xz(false),
        zip(95, &xz(false)),
        ppmd,
        zstd_in_7z,
    ] {
        let errors = Seen::reading(&file[..]).errors;
        let codes: Vec<_> = errors.iter().map(|error| error.code()).collect();
        assert_eq!(codes, ["out-of-memory"], "{errors:?}");
    }
}
