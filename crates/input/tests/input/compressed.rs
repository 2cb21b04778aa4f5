//! gzip, bzip2, xz and zstd.

use std::io::{self, Read, Write};

use kifu_input::ErrorKind;

use crate::pack::{self, COMPRESSIONS, game};
use crate::seen::Seen;

#[test]
fn the_content_tells_the_format() {
    let text = game(1, 30_000);
    for compress in COMPRESSIONS {
        let seen = Seen::named("a.zip", &compress(&text)[..]);
        assert_eq!((seen.names(), seen.kinds()), (vec!["a.zip"], vec![]));
        assert!(seen.bytes() == text);
    }
}

#[test]
fn plain_text_stays_plain_whatever_its_name() {
    for text in ["", "(", "BZh9 is my name", "PK", "(;B[pd])"] {
        assert_eq!(
            Seen::named("a.tar.gz", text.as_bytes()).streams,
            [pack::member("a.tar.gz", text)]
        );
    }
}

#[test]
fn streams_may_follow_each_other_with_padding() {
    for compress in COMPRESSIONS {
        let file = [
            compress(b"a"),
            compress(b""),
            vec![0; 7],
            compress(b"b"),
            vec![0; 200_000],
        ];
        let seen = Seen::reading(&file.concat()[..]);
        assert_eq!((seen.bytes(), seen.errors), (b"ab".into(), vec![]));
    }
}

#[test]
fn other_bytes_after_a_stream_are_reported() {
    for compress in COMPRESSIONS {
        let stream = compress(b"game");
        let seen = Seen::reading(stream.chain(&b"<html>"[..]));
        assert_eq!(
            (seen.bytes(), seen.kinds()),
            (b"game".into(), vec![ErrorKind::Corrupt])
        );
        assert!(
            seen.errors[0]
                .message()
                .contains(&format!("byte {}", stream.len()))
        );
    }
}

#[test]
fn a_cut_gives_the_bytes_before_it() {
    let text = game(1, 50_000);
    for compress in COMPRESSIONS {
        let file = compress(&text);
        let seen = Seen::reading(&file[..file.len() * 3 / 4]);
        assert_eq!(seen.kinds(), [ErrorKind::Truncated]);
        assert!(text.starts_with(&seen.bytes()) && seen.bytes().len() > text.len() / 3);
    }
}

#[test]
fn a_wrong_checksum_comes_after_the_last_byte() {
    let text = game(1, 1000);
    for (compress, from_end) in COMPRESSIONS.into_iter().zip([6, 3, 10, 2]) {
        let mut file = compress(&text);
        let at = file.len() - from_end;
        file[at] ^= 1;
        let seen = Seen::reading(&file[..]);
        assert_eq!(seen.kinds(), [ErrorKind::Corrupt]);
        assert!(seen.bytes() == text);
    }
}

#[test]
fn zstd_keeps_the_blocks_before_a_damaged_one() {
    let mut writer = zstd::Encoder::new(Vec::new(), 1).unwrap();
    writer.write_all(&game(1, 100)).unwrap();
    writer.flush().unwrap();
    let second_block = writer.get_ref().len();
    writer.write_all(&game(2, 100)).unwrap();
    let mut file = writer.finish().unwrap();
    file[second_block] |= 0b110;
    let seen = Seen::reading(&file[..]);
    assert_eq!(
        (seen.bytes(), seen.kinds()),
        (game(1, 100), vec![ErrorKind::Corrupt])
    );
}

#[test]
fn zstd_may_have_skippable_frames_and_a_long_window() {
    let skippable = b"\x53\x2A\x4D\x18\x03\0\0\0abc";
    // A frame with a window of 1 GiB and one raw block.
    let long = b"\x28\xB5\x2F\xFD\x00\xA0\x09\0\0b";
    let seen = Seen::reading(&[skippable, &pack::zstd(b"a")[..], skippable, long].concat()[..]);
    assert_eq!((seen.bytes(), seen.errors), (b"ab".into(), vec![]));
}

#[test]
fn a_failing_source_is_an_io_error_after_its_bytes() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is on fire"))
        }
    }
    let file = pack::gzip(b"game");
    for start in [b"game", &file[..file.len() - 8]] {
        let seen = Seen::reading(start.chain(Failing));
        assert_eq!(
            (seen.bytes(), seen.kinds()),
            (b"game".into(), vec![ErrorKind::Io])
        );
        assert_eq!(seen.errors[0].to_string(), "in: the disk is on fire");
    }
}

#[test]
fn a_foreign_format_is_named() {
    let seen = Seen::reading(&b"Rar!\x1A\x07\x01\0"[..]);
    assert_eq!(
        (seen.names(), seen.kinds()),
        (vec![], vec![ErrorKind::Unsupported])
    );
    assert!(seen.errors[0].message().contains("RAR"));
}
