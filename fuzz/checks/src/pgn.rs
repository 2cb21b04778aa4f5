//! Invariants of the chess notations.

use std::fmt::{Debug, Display};
use std::io::Read;
use std::str::FromStr;

use kifu_chess::{Board, Epd, Event, Game, Options, Position, Reader, San, Writer, games};

/// Panics if `data` breaks an invariant.
pub fn check(data: &[u8]) {
    for recover in [false, true] {
        stream_agrees_with_slice(data, Options::new().recover(recover));
    }
    for game in Options::new().recover(true).games(data).flatten() {
        recovery_mends_only_faults(game);
    }
    let mut all = Reader::new(data).map(|item| format!("{item:?}"));
    for game in games(data) {
        let Ok(game) = game else {
            assert!(all.next().is_some_and(|item| item.starts_with("Err")));
            continue;
        };
        assert!(data[game.offset() as usize..].starts_with(game.bytes()));
        for item in game.events() {
            assert_eq!(all.next(), Some(format!("{item:?}")));
        }
        skipping_agrees_with_reading(game);
        moves_are_legal_and_can_be_written(game);
        if let Ok(events) = game.events().collect::<Result<Vec<_>, _>>() {
            survives_a_round_trip(game, &events);
        }
    }
    assert_eq!(all.next(), None);

    let text = String::from_utf8_lossy(data);
    reads_back::<San>(&text);
    reads_back::<Epd>(&text);
    reads_back::<Position>(&text);
    if let Ok(board) = text.parse::<Board>() {
        for legal in board.legal_moves() {
            let mut after = board;
            assert_eq!(after.play_san(board.san(legal).unwrap()).unwrap(), legal);
        }
    }
}

fn stream_agrees_with_slice(data: &[u8], options: Options) {
    let (first, second) = data.split_at(data.len() / 2);
    let mut stream = options.game_reader(first.chain(second));
    for game in options.games(data) {
        let streamed = stream.next_game().expect("the stream ends early");
        assert_eq!(format!("{streamed:?}"), format!("{game:?}"));
    }
    assert!(stream.next_game().is_none());
}

/// A valid game reads the same and has no repairs. Any other has some or fails, and what is mended
/// can be written as valid PGN.
fn recovery_mends_only_faults(game: Game<'_>) {
    let read = |game: Game<'_>| format!("{:?}", game.events().collect::<Vec<_>>());
    let repairs = game.repairs().count();
    if game.recover(false).events().all(|event| event.is_ok()) {
        assert_eq!((read(game), repairs), (read(game.recover(false)), 0));
    } else if let Ok(events) = game.events().collect::<Result<Vec<_>, _>>() {
        assert!(repairs > 0);
        let written = write(&events);
        assert_eq!(games(&written).count(), 1);
        assert!(Reader::new(&written).all(|event| event.is_ok()));
    }
    skipping_agrees_with_reading(game);
    moves_are_legal_and_can_be_written(game);
}

fn skipping_agrees_with_reading(game: Game<'_>) {
    let (mut reading, mut skipping) = (game.events(), game.events());
    while let Some(Ok(event)) = skipping.next() {
        assert_eq!(reading.next().unwrap().unwrap(), event);
        assert_eq!(reading.span(), skipping.span());
        if event == Event::StartVariation {
            let skipped = skipping.skip_variation();
            let mut read = Ok(event);
            while reading.depth() > 0 {
                read = reading.next().unwrap();
            }
            assert_eq!(read.is_ok(), skipped.is_ok());
        }
    }
}

fn moves_are_legal_and_can_be_written(game: Game<'_>) {
    let Ok(mut replay) = game.main_line() else {
        return;
    };
    let mut board = *replay.board();
    while let Some(Ok(step)) = replay.next() {
        let text = board.san(step.played()).unwrap().to_string();
        assert_eq!(
            board.play_san(text.parse().unwrap()).unwrap(),
            step.played()
        );
        assert_eq!(&board, replay.board());
    }
    let span = game.offset()..=game.offset() + game.bytes().len() as u64;
    for error in game.replay().unwrap().filter_map(Result::err) {
        assert!(span.contains(&error.span().unwrap().end));
    }
}

fn survives_a_round_trip(game: Game<'_>, events: &[Event<'_>]) {
    let written = write(events);
    let text = str::from_utf8(&written).unwrap();
    let again: Vec<_> = Reader::new(&written)
        .map(|item| item.expect(text))
        .collect();
    assert_eq!(str::from_utf8(&write(&again)).unwrap(), text);
    for event in events {
        let is_kept = match event {
            Event::Tag(tag) => again.iter().any(|written| {
                matches!(written, Event::Tag(it) if it.name() == tag.standard_name() && it.text() == tag.text())
            }),
            Event::Comment(_) | Event::Glyph(_) => again.contains(event),
            _ => true,
        };
        assert!(is_kept, "{event:?} is not in {text}");
    }
    let moves = |game: Game<'_>| -> Vec<_> {
        let steps = game.replay().into_iter().flatten();
        steps.map(|step| Some(step.ok()?.played())).collect()
    };
    assert_eq!(moves(games(&written).next().unwrap().unwrap()), moves(game));
}

fn write(events: &[Event<'_>]) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new());
    for &event in events {
        writer.write_event(event).unwrap();
    }
    writer.into_inner()
}

fn reads_back<T: FromStr + Display + Debug + PartialEq>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        assert_eq!(value.to_string().parse().ok(), Some(value));
    }
}
