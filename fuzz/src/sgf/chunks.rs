//! Any pattern of short reads gives what the slice gives, strict or recovering, in any charset.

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
    // Fuzzers keep their inputs short, and the reader's windows and buffers are not.
    let data = data.repeat(if choices >> 4 & 7 == 7 {
        12_000 / data.len().max(400) + 1
    } else {
        1
    });
    let lengths = [*a, *b, *c].map(usize::from);

    let streamed = stream(
        options,
        ShortReads {
            data: &data,
            lengths,
            calls: 0,
        },
    );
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

fn stream(options: Options, input: impl Read) -> Outcome {
    let mut stream = options.game_reader(input);
    let mut games = Vec::new();
    while let Some(game) = stream.next_game() {
        games.push(game.map(observe));
    }
    (games, stream.trailing_repair())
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
            len => len.clamp(1, buffer.len()),
        };
        self.data.read(&mut buffer[..len])
    }
}
