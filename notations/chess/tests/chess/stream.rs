use std::io::{self, Read};

use kifu_chess::{GameReader, Options, games};

use crate::SOURCES;

/// Gives a few bytes at a time, and is interrupted in between.
struct Trickle<'a>(&'a [u8], bool);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 = !self.1;
        match self.1 {
            true => Err(io::ErrorKind::Interrupted.into()),
            false => (&mut self.0).take(7).read(buffer),
        }
    }
}

struct Broken;

impl Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk fell out"))
    }
}

/// Each item as `number@line` or `code@line`.
fn drain(mut stream: GameReader<impl Read>) -> Vec<String> {
    let mut items = Vec::new();
    while let Some(item) = stream.next_game() {
        items.push(match item {
            Ok(game) => format!("{}@{}", game.number(), game.line()),
            Err(error) => format!("{}@{}", error.code(), error.line().unwrap()),
        });
    }
    items
}

#[test]
fn a_stream_gives_what_a_slice_gives_across_refills() {
    let long = format!("[Event \"long\"]\n1. e4 {{{}}} *\n", "x".repeat(300_000));
    let damaged = format!("{SOURCES}junk\n[Event \"a\"]\n1. e4 {{cut\n").repeat(200);
    let pgn = [&damaged[..], &long, SOURCES].concat();
    let mut stream = GameReader::new(Trickle(pgn.as_bytes(), false));
    for game in games(pgn.as_bytes()) {
        assert_eq!(
            format!("{:?}", stream.next_game().unwrap()),
            format!("{game:?}")
        );
    }
    assert!(stream.next_game().is_none());
}

#[test]
fn a_game_over_the_limit_costs_only_itself() {
    for size in [2_000, 900_000] {
        let comment = "x".repeat(size);
        let pgn =
            format!("[A \"1\"] *\n[A \"2\"]\n[B \"2\"]\n1. e4 {{{comment}}} *\n\n[A \"3\"] *");
        let options = Options::new().max_game_size(1_000);
        let stream = options.game_reader(pgn.as_bytes());
        assert_eq!(drain(stream), ["1@1", "game-too-large@2", "3@6"]);
    }
}

#[test]
fn a_failure_comes_after_the_whole_games() {
    let read = |pgn: &'static str| drain(GameReader::new(pgn.as_bytes().chain(Broken)));
    assert_eq!(read("1. e4 *\n1. d4 d5"), ["1@1", "io@2"]);
    assert_eq!(read("1. e4 *\n1. d4 d5 *\n"), ["1@1", "2@2", "io@3"]);
    assert_eq!(read(""), ["io@1"]);
}
