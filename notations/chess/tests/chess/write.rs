use kifu_chess::{Comment, Event, Reader, Tag, Writer};

fn export(pgn: &str) -> String {
    let mut writer = Writer::new(Vec::new());
    for event in Reader::new(pgn.as_bytes()).flatten() {
        writer.write_event(event).unwrap();
    }
    String::from_utf8(writer.into_inner()).unwrap()
}

fn movetext(pgn: &str) -> String {
    export(pgn)
        .split_once("\n\n")
        .unwrap()
        .1
        .trim_end()
        .to_owned()
}

#[test]
fn tags_are_completed_sorted_and_escaped() {
    let expected = r#"[Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "A \"B\" C"]
[Black "?"]
[Result "0-1"]
[ECO "A00"]
[Zone "z"]

0-1

"#;
    assert_eq!(
        export("[Zone \"z\"]\n[White \"A \"B\" C\"]\n[ECO \"A00\"] 0-1"),
        expected
    );
}

#[test]
fn movetext_is_canonical() {
    for (given, written) in [
        (
            "e2e4 {a} e5! Ngf3 (f4 (d4) ef4) Nc6",
            "1. e4 { a } 1... e5 $1 2. Nf3 (2. f4 (2. d4) 2... exf4) 2... Nc6 *",
        ),
        (
            "[Result \"1-0\"] e4 (d4 ;a } b\n) (c4 0-1)",
            "1. e4 (1. d4 ; a } b\n) (1. c4 { 0-1 }) 1-0",
        ),
        (
            "[FEN \"k7/8/8/8/8/8/8/4K2R b K - 0 30\"] Kb8 0-0",
            "30... Kb8 31. O-O *",
        ),
        ("e4 Ke3 Ng1-f3 Z0", "1. e4 Ke3 2. Ng1f3 -- *"),
        ("[Variant \"Crazyhouse\"] e4 N@f3+", "1. e4 N@f3+ *"),
    ] {
        assert_eq!(movetext(given), written);
    }
}

#[test]
fn lines_are_shorter_than_80() {
    let text = movetext(&"Nf3 (e4 (d4 (c4))) Nf6 Ng1 {back again} Ng8 ".repeat(60));
    assert!(matches!(text.lines().map(str::len).max(), Some(72..80)));
    assert!(text.lines().all(|line| line == line.trim()));
}

#[test]
fn a_broken_game_leaves_no_trace() {
    assert_eq!(
        export("[A \"1\"] e4 (d4 [A \"2\"] c4 *"),
        export("[A \"2\"] c4 *")
    );
}

#[test]
fn what_would_not_read_back_is_refused() {
    assert!(Tag::new("two words", "").is_none());
    assert!(Tag::new("A", "two\nlines").is_none());
    assert!(Comment::new("a } b").is_none());
    let tag = Tag::new("A", r#"a\"b"#).unwrap();
    assert_eq!(tag.text(), r#"a\"b"#);

    let mut writer = Writer::new(Vec::new());
    assert!(writer.write_event(Event::EndVariation).is_err());
    writer.write_event(Event::StartVariation).unwrap();
    assert!(writer.write_event(Event::Tag(tag)).is_err());
    assert!(writer.write_event(Event::EndGame).is_err());
}
