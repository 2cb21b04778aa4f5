//! Reads all there is to read of a game, and asserts what must hold of any input.

use std::ops::Range;

use kifu::{Arena, Charset, CharsetRule, Error, Event, Game, Repair, Writer};

/// Everything that can be seen of a game.
#[derive(Debug, PartialEq)]
pub(super) struct Observed {
    pub(super) bytes: Vec<u8>,
    pub(super) place: (u64, kifu::Position),
    pub(super) charset: (Charset, CharsetRule),
    pub(super) events: Vec<(Range<u64>, String)>,
    pub(super) error: Option<Error>,
    pub(super) repairs: Vec<Repair>,
    /// The tree, written out.
    pub(super) tree: Result<Vec<u8>, Error>,
}

pub(super) fn observe(game: Game<'_>) -> Observed {
    let (events, error) = read_events(game);
    assert_eq!(error, game.error());
    let arena = Arena::new();
    let tree = game.tree(&arena).map(|tree| {
        let mut writer = Writer::new(Vec::new());
        writer.write_tree(&tree).unwrap();
        writer.into_inner()
    });
    assert!(error.is_none() || tree.is_err());

    let end = game.offset() + game.bytes().len() as u64;
    let repairs: Vec<_> = game.repairs().collect();
    assert!(repairs.is_sorted_by_key(|repair| repair.span().start));
    assert!(repairs.iter().all(|repair| repair.span().end <= end));
    assert!(
        game.is_grammatical() || error.is_some() || !repairs.is_empty(),
        "silent repair"
    );
    Observed {
        bytes: game.bytes().to_vec(),
        place: (game.number(), game.position(game.offset())),
        charset: (game.charset(), game.charset_rule()),
        events,
        error,
        repairs,
        tree,
    }
}

fn read_events(game: Game<'_>) -> (Vec<(Range<u64>, String)>, Option<Error>) {
    let mut reader = game.events();
    // The writer refuses any event that the grammar does not allow where it stands.
    let mut grammar = Writer::new(std::io::sink());
    let mut events = Vec::new();
    let (mut depth, mut at) = (0, game.offset());
    let mut is_cut_short = false;
    while let Some(item) = reader.next() {
        let event = match item {
            Ok(event) => event,
            Err(error) => {
                assert!(reader.next().is_none(), "an error ends its game");
                assert!(!error.to_string().contains(char::is_control));
                assert!(error.span().end <= game.offset() + game.bytes().len() as u64);
                return (events, Some(error));
            }
        };
        assert!(
            depth > 0 || events.is_empty(),
            "an event after the game's end"
        );
        grammar.write_event(event).unwrap();
        let span = reader.span();
        assert!(at <= span.start);
        at = span.end;
        let bytes =
            &game.bytes()[(span.start - game.offset()) as usize..(at - game.offset()) as usize];
        match event {
            Event::StartVariation => depth += 1,
            Event::EndVariation => depth -= 1,
            Event::Node => {}
            Event::Property(name) => assert_eq!(bytes, name.raw()),
            Event::Value(value) => {
                // Only the last value of a damaged game can lack its `]`.
                assert!(!is_cut_short);
                is_cut_short = bytes == [b"[", value.raw()].concat() && !game.is_grammatical();
                assert!(is_cut_short || bytes == [b"[", value.raw(), b"]"].concat());
                decode_every_way(value);
            }
        }
        assert_eq!(reader.depth(), depth);
        events.push((span, format!("{event:?}")));
    }
    assert_eq!(depth, 0, "unbalanced events");
    assert_eq!(
        at,
        game.offset() + game.bytes().len() as u64,
        "the events stop short"
    );
    (events, None)
}

fn decode_every_way(value: kifu::Value<'_>) {
    let text = value.text();
    assert!(!text.contains(['\r', '\t', '\x0B', '\x0C']));
    assert_eq!(value.simple_text(), text.replace('\n', " "));
    if let Some((left, right)) = value.compose() {
        assert_eq!([left.raw(), b":", right.raw()].concat(), value.raw());
    }
    if let Some(number) = value.number() {
        assert_eq!(value.real(), Some(number as f64));
    }
    assert!(value.double().is_none() || value.number().is_some());
    assert!(value.color().is_none() || value.real().is_none());
}
