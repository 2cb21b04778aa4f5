//! What only streams do: wait, fail, convert UTF-16, and keep to a limit.

use std::io::{self, Read};

use kifu::{Error, ErrorKind, GameReader, Options};

use crate::{RECOVER, tidy};

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(
            io::ErrorKind::UnexpectedEof,
            "the disk is gone",
        ))
    }
}

struct Forbidden;

impl Read for Forbidden {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        panic!("read further than needed");
    }
}

fn read_all(options: Options, input: impl Read) -> Vec<Result<String, Error>> {
    let mut stream = options.game_reader(input);
    std::iter::from_fn(|| stream.next_game().map(|game| game.map(tidy))).collect()
}

#[test]
fn a_whole_game_comes_out_without_waiting_for_more() {
    let mut stream = GameReader::new(b"(;B[pd])\n(;C[\xC3\xA9])".chain(Forbidden));
    assert_eq!(stream.next_game().unwrap().unwrap().bytes(), b"(;B[pd])");
    assert_eq!(stream.next_game().unwrap().unwrap().number(), 2);
}

#[test]
fn an_io_error_follows_the_whole_games_and_ends_the_stream() {
    for options in [Options::new(), RECOVER] {
        let games = read_all(options, b"(;B[pd])\n(;B[dd];W".chain(Broken));
        let [Ok(game), Err(error)] = &games[..] else {
            panic!("{games:?}")
        };
        assert_eq!(
            (game.as_str(), error.game(), error.offset(), error.line()),
            ("(;B[pd])", 2, 18, 2)
        );
        assert_eq!(
            error.io_error().unwrap().kind(),
            io::ErrorKind::UnexpectedEof
        );
        assert!(error.to_string().contains("the disk is gone"));
        assert_eq!(
            read_all(options, Broken).pop().unwrap().unwrap_err().kind(),
            ErrorKind::Io
        );
    }
}

#[test]
fn would_block_loses_nothing() {
    struct Slow(std::vec::IntoIter<&'static [u8]>);
    impl Read for Slow {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            match self.0.next() {
                Some(b"") => Err(io::ErrorKind::WouldBlock.into()),
                piece => piece.unwrap_or_default().read(buffer),
            }
        }
    }
    let pieces: Vec<&[u8]> = vec![b"(;B[p", b"", b"d])(;W", b"", b"", b"[dd]"];
    let games = read_all(RECOVER, Slow(pieces.into_iter()));
    let kind = |error: Error| error.io_error().unwrap().kind();
    let games: Vec<_> = games.into_iter().map(|game| game.map_err(kind)).collect();
    let (wait, game) = (Err(io::ErrorKind::WouldBlock), |sgf: &str| Ok(sgf.into()));
    assert_eq!(
        games,
        [
            wait.clone(),
            game("(;B[pd])"),
            wait.clone(),
            wait,
            game("(;W[dd])")
        ]
    );
}

#[test]
fn a_pushed_game_comes_out_with_its_last_byte() {
    let mut reader = RECOVER.push_reader();
    for game in [
        "(;B[pd])",
        "(\r\n;B[pd])",
        "(;GM[1](;PB[a]B[pd]))",
        "(;C[[棋\\]])",
        "(;b[pd]C[a]b];W[dd])",
    ] {
        for byte in game.as_bytes().chunks(1) {
            assert!(reader.next_game().is_none());
            reader.feed(byte);
        }
        assert_eq!(
            reader.next_game().unwrap().unwrap().bytes(),
            game.as_bytes()
        );
    }
}

#[test]
fn bytes_fed_after_the_end_are_further_games() {
    let mut reader = RECOVER.push_reader();
    for (number, game) in (1..).zip(["(;B[pd]", "(;W[dd])"]) {
        reader.feed(game.as_bytes());
        reader.finish();
        let found = reader.next_game().unwrap().unwrap();
        assert_eq!((found.number(), found.bytes()), (number, game.as_bytes()));
        assert!(reader.next_game().is_none());
    }
}

#[test]
fn zero_bytes_near_the_start_are_damage_and_not_utf16() {
    for start in ["(\0GM[1])", "\0(;GM[1])", "(\0\0\0\0\0[1])", "(\0G\0[1])"] {
        let games = read_all(RECOVER, format!("{start}(;GM[1];B[pd])").as_bytes());
        assert_eq!(games.last().unwrap().as_deref(), Ok("(;GM[1];B[pd])"));
    }
}

#[test]
fn utf16_is_converted_with_or_without_its_bom() {
    let game = "(;CA[UTF-16]PB[𠮷田];B[pd])";
    for bom in ["", "\u{FEFF}"] {
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = format!("{bom}{}", game.repeat(999))
                .encode_utf16()
                .flat_map(to_bytes)
                .collect();
            assert_eq!(
                read_all(Options::new(), &bytes[..]),
                vec![Ok(game.to_owned()); 999]
            );
        }
    }
}

#[test]
fn a_game_past_the_limit_costs_only_itself() {
    let filler = ";B[pd]C[(x\\])](;W[dp])(".repeat(2000);
    let closed = format!("(;GM[1]{filler};{}", ")".repeat(2001));
    let in_comment = format!("(;GM[1]C[{}", "x".repeat(50_000));
    for (large, next) in [
        (&closed, "(;B[aa])"),
        (&closed[..40_001].into(), "(;FF[4])"),
        (&in_comment, "(;PB[x])"),
    ] {
        for options in [Options::new(), RECOVER] {
            let input = format!("(;B[pd])\n{large}\n{next}");
            let games = read_all(options.max_game_size(10_000), input.as_bytes());
            let [Ok(_), Err(error), Ok(last)] = &games[..] else {
                panic!("{games:?}")
            };
            assert_eq!(
                (error.kind(), error.game(), error.line()),
                (ErrorKind::GameTooLarge, 2, 2)
            );
            assert_eq!(last, next);
        }
    }
}

#[test]
fn the_limit_is_exact_and_its_error_comes_at_once() {
    let options = Options::new().max_game_size(8);
    let games = read_all(options, &b"(;B[pd])(;B[pd];)"[..]);
    assert!(matches!(&games[..], [Ok(_), Err(_)]));

    let endless = b"(;C["
        .chain(io::repeat(b'x').take(20_000))
        .chain(Forbidden);
    assert_eq!(
        options
            .game_reader(endless)
            .next_game()
            .unwrap()
            .unwrap_err()
            .code(),
        "game-too-large"
    );
}

#[test]
fn an_unclosed_game_is_not_too_large_because_of_those_after_it() {
    let input = format!("(;GM[1];B[pd]{}", "(;PB[x];B[dd])".repeat(2000));
    let games = read_all(RECOVER.max_game_size(100), input.as_bytes());
    assert_eq!(games.iter().filter(|game| game.is_ok()).count(), 2001);
}

#[test]
fn a_reused_reader_starts_afresh() {
    let mut stream = RECOVER.game_reader(&b"(;B[pd]) (;B[dd])"[..]);
    stream.next_game();
    let mut stream = stream.reuse(io::Cursor::new("(;W[aa]"));
    let game = stream.next_game().unwrap().unwrap();
    assert_eq!(
        (game.number(), game.offset(), tidy(game)),
        (1, 0, "(;W[aa])".into())
    );
}
