//! Events, spans and strict errors.

use kifu::{Error, ErrorKind, Event, Reader};

/// One character for each event, and `!` for an error.
fn sketch<'a>(items: impl Iterator<Item = Result<Event<'a>, Error>>) -> String {
    let symbol = |item| match item {
        Ok(Event::StartVariation) => '(',
        Ok(Event::Node) => ';',
        Ok(Event::Property(_)) => 'P',
        Ok(Event::Value(_)) => 'v',
        Ok(Event::EndVariation) => ')',
        Err(_) => '!',
    };
    items.map(symbol).collect()
}

fn first_error(input: impl AsRef<[u8]>) -> Error {
    Reader::new(input.as_ref()).find_map(Result::err).unwrap()
}

#[test]
fn each_event_has_a_span_and_a_depth() {
    let mut reader = Reader::new(b"\xEF\xBB\xBF (;AB [aa][]\n(;))");
    let seen: Vec<_> =
        std::iter::from_fn(|| reader.next().map(|_| (reader.span(), reader.depth()))).collect();
    let spans = [
        4..5,
        5..6,
        6..8,
        9..13,
        13..15,
        16..17,
        17..18,
        18..19,
        19..20,
    ];
    assert_eq!(
        seen,
        spans
            .into_iter()
            .zip([1, 1, 1, 1, 1, 2, 2, 1, 0])
            .collect::<Vec<_>>()
    );
}

#[test]
fn messages_have_the_expected_words() {
    for (input, words) in [
        ("", "tree missing"),
        (";", "tree missing"),
        ("()", "tree with no nodes"),
        ("(;A[b]())", "tree with no nodes"),
        ("(;A)", "properties without delimiter"),
        ("(;a[b])", "property must be in uppercase"),
        ("(;Aa[b])", "property must be in uppercase"),
    ] {
        let message = first_error(input).to_string();
        assert!(message.contains(words), "{input}: {message}");
    }
}

#[test]
fn an_error_ends_only_its_game() {
    assert_eq!(
        sketch(Reader::new(b"(;A[b](;c[d]))(;B[e])")),
        "(;Pv(;!(;Pv)"
    );
    assert_eq!(
        sketch(Reader::new(b"(;GM[1];B[pd](;GM[1])")),
        "(;Pv;Pv!(;Pv)"
    );
    assert_eq!(sketch(Reader::new(b"(;) junk (;) junk")), "(;)!(;)!");
    assert_eq!(sketch(Reader::new(b"(;B[pd]C[cut")), "(;Pv!");
}

#[test]
fn positions_count_every_line_end_and_whole_characters() {
    for line_end in ["\n", "\r\n", "\r"] {
        let error = first_error(["(;B[aa])", "(;C[", "棋譜]x)"].join(line_end));
        assert_eq!((error.game(), error.line(), error.column()), (2, 3, 4));
        assert_eq!(error.offset(), 19 + 2 * line_end.len() as u64);
    }
    let error = first_error(b"(;CA[GBK]PB[\xCD\xF5\xD0\xA1]x[y])");
    assert_eq!(
        (error.kind(), error.column()),
        (ErrorKind::IrregularName, 16)
    );
}

#[test]
fn positions_are_right_after_a_long_game() {
    for line_end in ["\n", "\r\n", "\r"] {
        // Only the middle of the game, where every move is nested, has line ends.
        let flat = "(;B[pd]".repeat(40);
        let nested = format!("{line_end}(;W[dp]").repeat(200);
        let (ends, text) = (")".repeat(280), "棋".repeat(500));
        let error = first_error(format!("{flat}{nested}{flat}{ends}\n(;C[{text}]x)"));
        assert_eq!((error.game(), error.line(), error.column()), (2, 202, 506));
    }
}

#[test]
fn strict_reading_never_cuts_a_valid_game() {
    assert_eq!(sketch(Reader::new(b"(;C[see (;GM[1]N[x])")), "(;PvPv)");
}

#[test]
fn skipping_leads_to_the_end_of_the_variation_or_the_next_game() {
    // The second has a fault, so that the full lexer reads it.
    for input in [
        "(;A[x](;B[)](;C[y]))(;D[z]))(;)",
        "(;A[x](;B[)](;c[y]))(;D[z]))(;)",
    ] {
        let mut reader = crate::RECOVER.events(input.as_bytes());
        reader.nth(5);
        let mut other = reader.clone();
        reader.skip_variation();
        other.skip_game();
        assert_eq!(
            (sketch(reader), sketch(other)),
            (")(;Pv))(;)".into(), "(;)".into())
        );
    }
}

#[test]
fn other_formats_are_named() {
    for (input, name) in [
        (&b"<!DOCTYPE html><script>f(a[0]);</script>"[..], "HTML"),
        (b"[Event \"Club\"]\n\n1. e4 (1. d4 d5) e5 *", "PGN"),
        (b"\\HS\n\\[GAMEBLACKNAME=x (3K)\\]\n\\HE", "GIB"),
        (b"Rated game\n19\nx 1D*\ny 1D*\nPMABBQEEQ\n", "NGF"),
        (b"\x7FELF\x02\x01\x01\0\0", "binary"),
        (b"\x1B[2Jhello", "plain text"),
    ] {
        let error = crate::RECOVER.games(input).next().unwrap().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::NotSgf);
        assert!(error.to_string().contains(name), "{error}");
    }
}

#[test]
fn messages_never_pass_on_control_characters() {
    let message = first_error("(;B[aa]\x1B[2J\u{202E}x)").to_string();
    assert!(message.contains(r"\u{1b}[2J\u{202e}"), "{message}");
}

#[test]
fn events_are_small_and_everything_crosses_threads() {
    fn shared<T: Send + Sync>() {}
    shared::<(
        Reader<'_>,
        kifu::Tree<'_>,
        kifu::GameBuf,
        Error,
        kifu::GameReader<&[u8]>,
    )>();
    assert!(size_of::<Result<Event<'_>, Error>>() <= 32);
}
