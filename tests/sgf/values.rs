//! The lazy decoders.

use std::borrow::Cow;

use kifu::{Color, Double, Event, Reader, Value};

fn value(raw: &str) -> Value<'static> {
    let game = format!("(;X[{raw}])").leak();
    match Reader::new(game.as_bytes()).nth(3) {
        Some(Ok(Event::Value(value))) => value,
        other => panic!("{other:?}"),
    }
}

#[test]
fn text_follows_the_specification() {
    for (raw, text) in [
        ("a\\\nb\\\r\nc\\\n\rd\\\re", "abcde"),
        ("a\nb\rc\r\nd\n\re\n\nf\r\rg", "a\nb\nc\nd\ne\n\nf\n\ng"),
        ("a\tb\x0Bc\x0Cd\\\te", "a b c d e"),
        ("a\u{A0}b\u{3000}c\u{85}", "a\u{A0}b\u{3000}c\u{85}"),
        (r"\t\n\]\\\:\棋", r"tn]\:棋"),
    ] {
        assert_eq!(value(raw).text(), text);
        assert_eq!(value(raw).simple_text(), text.replace('\n', " "));
    }
}

#[test]
fn text_borrows_unless_it_must_change() {
    for raw in ["", "pd", "two\nlines", "棋譜"] {
        assert!(matches!(value(raw).text(), Cow::Borrowed(text) if text == raw));
    }
}

#[test]
fn values_of_every_length_end_at_the_right_bracket() {
    for len in 0..40 {
        for ending in ["", "\\]", "\\\\", "\\\\\\]x"] {
            let raw = "x".repeat(len) + ending;
            assert_eq!(value(&raw).raw(), raw.as_bytes());
        }
    }
}

#[test]
fn compose_splits_before_it_unescapes() {
    let halves = |raw| {
        value(raw)
            .compose()
            .map(|(left, right)| [left.text(), right.text()])
    };
    assert_eq!(halves(r"a\:b:c:d").unwrap(), ["a:b", "c:d"]);
    assert_eq!(halves(r"a\\:").unwrap(), ["a\\", ""]);
    assert_eq!(halves(r"a\:b"), None);
}

#[test]
fn numbers_are_those_of_the_specification() {
    assert_eq!(
        ["19", "+3", " -7 "].map(|raw| value(raw).number()),
        [Some(19), Some(3), Some(-7)]
    );
    assert_eq!(
        ["6.5", "-0.25", "7"].map(|raw| value(raw).real()),
        [Some(6.5), Some(-0.25), Some(7.0)]
    );
    for raw in ["", "+", "1.", ".5", "1e3", "6,5", "NaN", "inf", "--1"] {
        assert_eq!(
            (value(raw).number(), value(raw).real()),
            (None, None),
            "{raw}"
        );
    }
    assert_eq!(value("99999999999999999999").number(), None);
}

#[test]
fn doubles_and_colours() {
    let doubles = ["1", "2", "3"].map(|raw| value(raw).double());
    assert_eq!(
        doubles,
        [Some(Double::Normal), Some(Double::Emphasized), None]
    );
    assert_eq!(
        ["B", "W", "b"].map(|raw| value(raw).color()),
        [Some(Color::Black), Some(Color::White), None]
    );
}

#[test]
fn every_definition_can_be_looked_up() {
    let all = kifu::properties::all();
    assert_eq!(all.len(), 67);
    assert!(
        all.iter()
            .all(|property| kifu::properties::lookup(property.name().as_bytes()) == Some(property))
    );
}

#[test]
fn halves_come_back_as_they_went_in() {
    let texts = ["", "dd", "a:b", r"a\", "]", r"\:", "棋:譜", "two\nlines"];
    for (first, second) in texts.iter().flat_map(|a| texts.map(|b| (*a, b))) {
        let composed = kifu::ValueBuf::from_halves(first, second);
        let (left, right) = composed.as_value().compose().unwrap();
        assert_eq!([left.text(), right.text()], [first, second]);
    }
    let moved = kifu::ValueBuf::from_halves("pd", value("\\x:\r\n"));
    assert_eq!(moved.as_value().raw(), b"pd:\\x:\r\n");
}

#[test]
fn only_a_composed_property_minds_where_it_is_divided() {
    let arena = kifu::Arena::new();
    for (one, other, are_equal) in [
        (r"(;AP[a\:b:c])", r"(;AP[a:b\:c])", false),
        (r"(;AB[aa:bb])", r"(;AB[aa\:bb])", false),
        (r"(;AP[a:b:c])", r"(;AP[\a:b\:c])", true),
        (r"(;C[a\:b:c])", r"(;C[a:b\:c])", true),
        ("(;AB[aa])", "(;AB[aa][bb])", false),
        ("(;AB[aa])", "(;AW[aa])", false),
    ] {
        let [one, other] = [one, other].map(|game| kifu::parse(game, &arena).unwrap());
        assert_eq!(one == other, are_equal, "{one:?}");
        let properties = one.root().properties().eq(other.root().properties());
        assert_eq!(properties, are_equal, "{one:?}");
    }
}
