//! Several threads give what one does, on intact files and on damaged ones.

use std::io::{Read, Write};
use std::ops::ControlFlow;

use kifu_input::{ErrorKind, Reader};
use liblzma::stream::{Check, MtStreamBuilder};

use crate::pack::{self, find, game, games, member};
use crate::seen::{Seen, options};

const BLOCK_MARKER: u64 = 0x3141_5926_5359;
const END_MARKER: u64 = 0x1772_4538_5090;

/// What is seen in `file`, which must be the same with one thread and with three.
#[track_caller]
fn seen(file: &[u8]) -> Seen {
    let (one, three) = (
        Seen::reading(file),
        Seen::with(&options().threads(3), "in", file),
    );
    assert_eq!(one.errors, three.errors);
    assert!(one == three);
    one
}

/// The bits at which `marker` starts in `file`.
fn places(file: &[u8], marker: u64) -> Vec<usize> {
    let mut window = 0_u64;
    let ends = (0..8 * file.len()).filter(|at| {
        window = window << 1 | u64::from(file[at / 8] >> (7 - at % 8) & 1);
        window << 16 >> 16 == marker
    });
    ends.map(|last| last - 47).collect()
}

fn flipped(file: &[u8], bit: usize) -> Vec<u8> {
    let mut file = file.to_vec();
    file[bit / 8] ^= 0x80 >> (bit % 8);
    file
}

/// What the library gives for the blocks that lie whole in `start`.
fn whole_blocks(start: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(1 << 20);
    bzip2::Decompress::new(false)
        .decompress_vec(start, &mut text)
        .unwrap();
    text
}

#[test]
fn bzip2_streams_of_several_blocks_may_follow_each_other() {
    let (a, b) = (game(1, 60_000), game(2, 20_000));
    let file = [
        pack::bzip2(&a),
        pack::bzip2(b""),
        vec![0; 3 << 20],
        pack::bzip2(&b),
    ]
    .concat();
    let seen = seen(&file);
    assert_eq!(seen.errors, []);
    assert!(seen.bytes() == [a, b].concat());
}

#[test]
fn a_marker_inside_a_bzip2_block_ends_nothing() {
    for marker in [BLOCK_MARKER, END_MARKER] {
        // A block lists the bytes that it uses as a row of bits, so these spell the marker.
        let letters: Vec<u8> = (0..48)
            .filter(|bit| marker >> (47 - bit) & 1 == 1)
            .map(|bit| b' ' + bit)
            .collect();
        let noise = game(1, 50_000).into_iter().zip(0..);
        let mut text: Vec<u8> = noise
            .map(|(byte, at)| letters[(usize::from(byte) + at / 7) % letters.len()])
            .collect();
        text.dedup();
        let file = pack::bzip2(&text);
        let markers = places(&file, BLOCK_MARKER).len() + places(&file, END_MARKER).len();
        assert_eq!(markers, 2 * text.len().div_ceil(99_981) + 1);

        let seen = seen(&file);
        assert_eq!(seen.errors, []);
        assert!(seen.bytes() == text);
    }
}

#[test]
fn a_bzip2_block_may_unpack_to_many_times_its_size() {
    let text = [game(1, 20_000), vec![b' '; 4_500_000], game(2, 20_000)].concat();
    let seen = seen(&pack::bzip2(&text));
    assert_eq!(seen.errors, []);
    assert!(seen.bytes() == text);
}

#[test]
fn damage_keeps_the_bzip2_blocks_before_it_and_nothing_garbled() {
    let text = game(1, 60_000);
    let file = pack::bzip2(&text);
    let third = places(&file, BLOCK_MARKER)[2];
    let before = whole_blocks(&file[..third.div_ceil(8)]);
    assert!(before.len() > 190_000);
    // Its marker, its checksum, the place of its first byte, and its data.
    for bit in [3, 60, 100, 9000] {
        let seen = seen(&flipped(&file, third + bit));
        assert_eq!(seen.kinds(), [ErrorKind::Corrupt]);
        assert!(seen.bytes() == before, "bit {bit}");
    }
    for end in [
        third.div_ceil(8),
        third / 8 + 4,
        third / 8 + 9,
        third / 8 + 5000,
    ] {
        let seen = seen(&file[..end]);
        assert_eq!(seen.kinds(), [ErrorKind::Truncated]);
        assert!(seen.bytes() == before, "cut at {end}");
    }
    let seen = seen(&flipped(&file, places(&file, END_MARKER)[0] + 20));
    assert_eq!(seen.kinds(), [ErrorKind::Corrupt]);
    assert!(seen.bytes() == text);
}

#[test]
fn every_cut_of_bzip2_is_a_cut() {
    for moves in 1..9 {
        let file = pack::bzip2(&game(1, moves));
        for end in 5..file.len() {
            let seen = Seen::reading(&file[..end]);
            assert_eq!(
                (seen.bytes(), seen.kinds()),
                (whole_blocks(&file[..end]), vec![ErrorKind::Truncated])
            );
        }
    }
}

#[test]
fn xz_of_several_blocks_keeps_all_before_a_fault() {
    let text = game(1, 60_000);
    let mut builder = MtStreamBuilder::new();
    let encoder = builder
        .preset(0)
        .block_size(50_000)
        .check(Check::Crc64)
        .encoder()
        .unwrap();
    let mut writer = liblzma::write::XzEncoder::new_stream(Vec::new(), encoder);
    writer.write_all(&text).unwrap();
    let file = writer.finish().unwrap();
    assert!(seen(&file.repeat(2)).bytes() == text.repeat(2));
    for eighths in 3..8 {
        let (at, kept) = (file.len() * eighths / 8, text.len() * (eighths - 1) / 8);
        for (file, kind) in [
            (&file[..at], ErrorKind::Truncated),
            (&flipped(&file, 8 * at), ErrorKind::Corrupt),
        ] {
            let seen = seen(file);
            assert_eq!(seen.kinds(), [kind]);
            assert!(seen.bytes().starts_with(&text[..kept]));
        }
    }
}

#[test]
fn zip_members_keep_their_order_and_their_faults() {
    let mut members = games(1500);
    members.insert(700, member("large.sgf", vec![b' '; 9 << 20]));
    let stored = pack::method(zip::CompressionMethod::Stored);
    let mut file = pack::zip_with(
        &[&members[..], &[member("notes.txt", "x")]].concat(),
        stored,
    );
    let intact = seen(&file);
    intact.assert_members("in", &members);
    assert_eq!(intact.passed_over, 1);

    let (header, data) = (find(&file, b"40.sgf") - 30, find(&file, b"(;GN[900]"));
    file[header] = 0;
    file[data] = b' ';
    let seen = seen(&file);
    let names: Vec<_> = seen.errors.iter().map(|error| error.name()).collect();
    assert_eq!(
        (names, seen.streams.len()),
        (vec!["in!40.sgf", "in!900.sgf"], members.len() - 1)
    );
}

#[test]
fn readers_share_their_threads_and_may_stop_early() {
    let (text, options) = (game(1, 60_000), options().threads(2));
    let file = pack::zip(&[member("a.sgf.bz2", pack::bzip2(&text))]);
    std::thread::scope(|scope| {
        for length in [1, 150_000, text.len(), text.len()] {
            let (text, file, mut reader) = (&text, &file, Reader::new(&options));
            scope.spawn(move || {
                let mut start = vec![0; length];
                let flow = reader.read_from("in", &file[..], |stream| {
                    ControlFlow::Break(stream.unwrap().read_exact(&mut start).is_ok())
                });
                assert!(flow == ControlFlow::Break(true) && start == text[..length]);
            });
        }
    });
}
