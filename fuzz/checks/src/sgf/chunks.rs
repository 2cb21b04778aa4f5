//! Any pattern of short reads or pushed pieces gives what the slice gives, strict or recovering, in any charset.

use std::io::{self, Read};

use kifu::{Charset, Error, ErrorKind, Options, Repair};

use super::observe::{Observed, observe};

type Outcome = (Vec<Result<Observed, Error>>, Option<Repair>);

/// The first byte chooses the options, and the next three the lengths of the reads.
pub fn check(data: &[u8]) {
    let [choices, a, b, c, data @ ..] = data else {
        return;
    };
    let mut options = Options::new().recover(choices & 1 == 1);
    if let Some(charset) = ["Shift_JIS", "GBK", "UTF-8"].get(usize::from(choices >> 1 & 7)) {
        options = options.charset(Charset::from_name(charset).unwrap());
    }
    let data = match choices >> 4 & 7 {
        // Text between games is looked at a kilobyte at a time, so only more than that is streamed.
        5 => [data, &[b' '; 1024]].concat(),
        6 => stretch(data, *b, 4096 - usize::from(*c)),
        7 => stretch(data, *b, 8192 - usize::from(*c)),
        _ => data.to_vec(),
    };
    let lengths = [*a, *b, *c].map(usize::from);

    let streamed = stream(
        options,
        ShortReads {
            data: &data,
            lengths,
            calls: 0,
        },
    );
    assert_eq!(streamed, push(options, &data, lengths[0].max(1)));
    let mut games = options.games(&data);
    let sliced: Outcome = (
        games.by_ref().map(|game| game.map(observe)).collect(),
        games.trailing_repair(),
    );
    match &sliced.0[..] {
        [Err(utf16)] if utf16.kind() == ErrorKind::UnsupportedCharset => {
            assert_eq!(streamed, stream(options, &data[..]));
        }
        _ => assert_eq!(streamed, sliced),
    }

    if choices >> 7 == 1 {
        let limit = u64::from(*a);
        let options = options.max_game_size(limit);
        let streamed = stream(
            options,
            ShortReads {
                data: &data,
                lengths,
                calls: 0,
            },
        );
        assert!(
            streamed
                .0
                .iter()
                .flatten()
                .all(|game| game.bytes.len() as u64 <= limit)
        );
        assert_eq!(streamed, stream(options, &data[..]));
    }
}

/// Fuzzers keep their inputs short, and the reader's first buffer and the first
/// bytes that it walks are not. This puts
/// in enough spaces for the end of one of those to fall among the bytes that matter.
fn stretch(data: &[u8], at: u8, spaces: usize) -> Vec<u8> {
    let (before, after) = data.split_at(data.len().min(at.into()));
    [before, &vec![b' '; spaces], after].concat()
}

fn stream(options: Options, input: impl Read) -> Outcome {
    let mut stream = options.game_reader(input);
    let mut games = Vec::new();
    while let Some(game) = stream.next_game() {
        let kind = game
            .as_ref()
            .err()
            .and_then(Error::io_error)
            .map(io::Error::kind);
        if kind != Some(io::ErrorKind::WouldBlock) {
            games.push(game.map(observe));
        }
    }
    (games, stream.trailing_repair())
}

fn push(options: Options, data: &[u8], len: usize) -> Outcome {
    let (mut reader, mut games) = (options.push_reader(), Vec::new());
    for piece in data.chunks(len).map(Some).chain([None]) {
        match piece {
            Some(piece) => reader.feed(piece),
            None => reader.finish(),
        }
        while let Some(game) = reader.next_game() {
            games.push(game.map(observe));
        }
    }
    (games, reader.trailing_repair())
}

struct ShortReads<'a> {
    data: &'a [u8],
    lengths: [usize; 3],
    calls: usize,
}

impl Read for ShortReads<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.calls += 1;
        let len = match self.lengths[self.calls % 3] {
            0 if self.calls.is_multiple_of(2) => return Err(io::ErrorKind::Interrupted.into()),
            1 if self.calls.is_multiple_of(2) => return Err(io::ErrorKind::WouldBlock.into()),
            len => len.clamp(1, buffer.len()),
        };
        self.data.read(&mut buffer[..len])
    }
}
