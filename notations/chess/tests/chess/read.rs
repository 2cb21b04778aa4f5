use std::borrow::Cow;

use kifu_chess::{Event, Reader, games};

use crate::{SOURCES, first_game};

/// Events as words: `<` and `>` are a game's ends, and an error is `code@line:column`.
fn outline(pgn: impl AsRef<[u8]>) -> String {
    outline_of(Reader::new(pgn.as_ref()))
}

pub(crate) fn outline_of(events: Reader<'_>) -> String {
    let word = |item: Result<Event<'_>, kifu_chess::Error>| match item {
        Ok(Event::StartGame) => "<".to_owned(),
        Ok(Event::EndGame) => ">".to_owned(),
        Ok(Event::StartVariation) => "(".to_owned(),
        Ok(Event::EndVariation) => ")".to_owned(),
        Ok(Event::Tag(tag)) => format!("{}={}", tag.name(), tag.text()),
        Ok(Event::Move(san)) => san.to_string(),
        Ok(Event::Glyph(glyph)) => glyph.to_string(),
        Ok(Event::Comment(text)) if text.is_rest_of_line() => format!(";{}", text.text()),
        Ok(Event::Comment(text)) => format!("{{{}}}", text.text()),
        Ok(Event::Outcome(outcome)) => outcome.to_string(),
        Ok(other) => panic!("{other:?}"),
        Err(e) => format!("{}@{}:{}", e.code(), e.line().unwrap(), e.column().unwrap()),
    };
    let words: Vec<_> = events.map(word).collect();
    words.join(" ")
}

#[track_caller]
fn assert_outlines(cases: &[(&str, &str)]) {
    for (pgn, expected) in cases {
        for line_end in ["\n", "\r\n", "\r"] {
            assert_eq!(outline(pgn.replace('\n', line_end)), *expected, "{pgn:?}");
        }
    }
}

#[test]
fn every_kind_of_token() {
    assert_outlines(&[(
        "[A \"b\"]\n\n{one} 1. e4 $14 ; two {\n(1. d4!? (1. c4)) 1... e5 1/2-1/2\n",
        "< A=b {one} e4 $14 ;two { ( d4 $5 ( c4 ) ) e5 1/2-1/2 >",
    )]);
}

#[test]
fn moves_as_people_write_them() {
    assert_outlines(&[
        (
            "1.e4 e5 2.Nf3{a}2...Nc6(2...d6)3.Bb5$1*",
            "< e4 e5 Nf3 {a} Nc6 ( d6 ) Bb5 $1 * >",
        ),
        ("1 e4 1 ... e5 2 . d4 2… d5", "< e4 e5 d4 d5 >"),
        (
            "1.0-0 0-0-0+ 2. o-o O–O–O 0-1",
            "< O-O O-O-O+ O-O O-O-O 0-1 >",
        ),
        ("1. -- Z0 2. 0000 @@@@", "< -- -- -- -- >"),
        ("1. e8Q d1=n+ 2. c8(R) b2b1q", "< e8=Q d1=N+ c8=R b2b1=Q >"),
        ("1. exd6e.p. cxd3 e.p. 2. bxa6ep", "< exd6 cxd3 bxa6 >"),
        (
            "1. ♘f3 ♞:e4 2. Ng1-f3 N@f7# 3. @e4",
            "< Nf3 Nxe4 Ng1f3 N@f7# P@e4 >",
        ),
        (
            "1. Nf3+- Qh4++ 2. e4± e5=+ 3. e8= a3 +/- ½-½",
            "< Nf3 $18 Qh4+ e4 $16 e5 $15 e8 $10 a3 $16 1/2-1/2 >",
        ),
        ("1.\u{a0}e4 Qh4#0–1 1. d4", "< e4 Qh4# 0-1 > < d4 >"),
    ]);
}

#[test]
fn where_games_end() {
    assert_outlines(&[
        ("", ""),
        (" \n% only an escape\n\u{1a}", ""),
        (
            "[A \"1\"]\n1. e4\n[A \"2\"]\n1. d4",
            "< A=1 e4 > < A=2 d4 >",
        ),
        (
            "[A \"1\"][B \"2\"] 1. e4 *[A \"3\"]*",
            "< A=1 B=2 e4 * > < A=3 * >",
        ),
        (
            "1. e4 1-0 1. d4 0-1\nc4 *",
            "< e4 1-0 > < d4 0-1 > < c4 * >",
        ),
        ("[A \"1\"]\n\n[B \"2\"]\n\n*", "< A=1 B=2 * >"),
        (
            "[A \"1\"]\n[B \"2\"]\n\n[A \"3\"]\n*",
            "< A=1 B=2 > < A=3 * >",
        ),
        ("[A \"1\"]\n[A \"2\"]\n*", "< A=1 A=2 * >"),
        (
            "1. e4 1-0 {resigns}\n\n[A \"1\"]",
            "< e4 1-0 {resigns} > < A=1 >",
        ),
        (
            "; heading\n{by me}\n[A \"1\"] *",
            "< ;heading {by me} A=1 * >",
        ),
        ("1. e4 (1. d4 1-0) e5 *", "< e4 ( d4 1-0 ) e5 * >"),
        ("1. e4\n% 1-0 {\ne5 {\n%kept} *", "< e4 e5 {%kept} * >"),
        (
            "\u{feff}[A \"1\"] *\n\u{feff}[A \"2\"] *",
            "< A=1 * > < A=2 * >",
        ),
        (
            "1. e4 {see\n[Event \"x\"]\n1. d4 *} e5",
            "< e4 {see\n[Event \"x\"]\n1. d4 *} e5 >",
        ),
    ]);
}

#[test]
fn tag_values() {
    assert_outlines(&[
        (r#"[A "a \"b\" \\ c"]"#, r#"< A=a "b" \ c >"#),
        (r#"[A "The "Big" Open"]"#, r#"< A=The "Big" Open >"#),
        ("[A \"C:\\games\\\"]\n[B \"\"]", r"< A=C:\games\ B= >"),
        (r#"[A "x[\"y\"] {;"] *"#, r#"< A=x["y"] {; * >"#),
        ("[ A_1\t\"x\" ]\n[B\"y\"]", "< A_1=x B=y >"),
    ]);
}

#[test]
fn tag_names_may_be_in_any_case() {
    let game = first_game("[white \"Tal\"] [fen \"k7/8/8/8/8/8/8/K7 b\"] 1... Kb8 *");
    assert_eq!(game.tag("White").as_deref(), Some("Tal"));
    let end = game.final_board().unwrap().to_string();
    assert_eq!(end, "1k6/8/8/8/8/8/8/K7 w - - 1 2");
    let atomic = first_game("[VARIANT \"Atomic\"] *").final_board();
    assert_eq!(atomic.unwrap_err().code(), "unsupported-variant");
    assert_outlines(&[
        (
            "[a \"1\"]\n[B \"2\"]\n[A \"3\"]\n*",
            "< a=1 B=2 > < A=3 * >",
        ),
        (
            "e4 {cut [event \"b\"] *",
            "< e4 unclosed-comment@1:4 < event=b * >",
        ),
    ]);
}

#[test]
fn charsets_are_judged_by_value() {
    let pgn = b"[A \"R\xe9ti \x93\x8a\x94\"] [B \"R\xc3\xa9ti\"] [C \"\xd0\xa2\xd0\xb0\xd0\"] e4 \xb1 \xbd-\xbd";
    assert_eq!(
        outline(pgn),
        "< A=Réti “Š” B=Réti C=Та\u{fffd} e4 $16 1/2-1/2 >"
    );
    assert_eq!(outline(b"\xff\xfe[\0A\0"), "utf-16@1:1");
}

#[test]
fn plain_text_is_borrowed() {
    let game = first_game("[White \"Réti\"] *");
    assert!(matches!(game.tag("White"), Some(Cow::Borrowed("Réti"))));
}

#[test]
fn a_fault_costs_one_game_and_says_where() {
    let cases = [
        ("1. e4 {é} Nf9 2. d4 *\n", "e4 {é} bad-token@2:11"),
        ("1. e4 $256 *\n", "e4 bad-token@2:7"),
        ("1. e4 {a {b} c} *\n", "e4 {a {b} bad-token@2:14"),
        ("1. e4 {never closed\n\n", "e4 unclosed-comment@2:7"),
        ("1. e4 * {cut\n1. e4\n", "e4 * unclosed-comment@2:9"),
        ("1. e4 {cut", "e4 unclosed-comment@2:7"),
        (
            "1. e4 (1. d4 (1. c4) *\n",
            "e4 ( d4 ( c4 ) * unclosed-variation@2:7",
        ),
        ("1. e4 ) e5 *\n", "e4 unopened-variation@2:7"),
        ("[Site \"open\n[Date \"?\"]\n\n1. e4 *\n", "bad-tag@2:1"),
        (
            "[Site \"wrapped\nvalue\"]\n[Date \"?\"]\n\n1. e4 *\n",
            "bad-tag@2:1",
        ),
        ("[Site here]\n\n1. e4 *\n", "bad-tag@2:1"),
        ("[Site \"cut", "bad-tag@2:1"),
        ("[Si", "bad-tag@2:1"),
    ];
    for (broken, expected) in cases {
        assert_outlines(&[(
            &format!("[Event \"a\"]\n{broken}[Event \"b\"]\n\n1. d4 {{ok}} *"),
            &format!("< Event=a {expected} < Event=b d4 {{ok}} * >"),
        )]);
    }
}

#[test]
fn a_cut_anywhere_spares_the_next_game() {
    let whole = "[Event \"b\"]\n[Site \"c\"]\n\n1. d4 {ok} *";
    for cut in 0..SOURCES.len() {
        let start = SOURCES.as_bytes()[..cut]
            .windows(7)
            .rposition(|w| w == b"[Event ");
        let pgn = [
            &SOURCES.as_bytes()[start.unwrap_or(0)..cut],
            whole.as_bytes(),
        ]
        .concat();
        let last = games(&pgn).last().unwrap().unwrap();
        // A lone `Event` line before it reads as a doubled tag.
        let extra = last.bytes().strip_suffix(whole.as_bytes()).unwrap();
        assert!(
            extra.is_empty() || extra.trim_ascii().ends_with(b"\"]"),
            "cut at {cut}"
        );
        assert!(last.final_board().is_ok(), "cut at {cut}");
        assert!(last.tags().count() <= 3, "cut at {cut}");
    }
}

#[test]
fn stray_text_takes_no_game_number() {
    let pgn = "My games (2024)\n-----\n[A \"1\"] 1. e4 * *\nGame 2\n1. d4 *\nbye";
    assert_outlines(&[(
        pgn,
        "stray-text@1:1 < A=1 e4 * > stray-text@3:17 < d4 * > stray-text@6:1",
    )]);
    let numbers: Vec<_> = games(pgn.as_bytes())
        .flatten()
        .map(|g| g.number())
        .collect();
    assert_eq!(numbers, [1, 2]);
}

#[test]
fn games_of_each_source_play_out() {
    let plies = games(SOURCES.as_bytes()).map(|game| {
        let game = game.unwrap();
        assert!(game.replay().unwrap().all(|step| step.is_ok()), "{game:?}");
        game.main_line().unwrap().count()
    });
    assert_eq!(plies.collect::<Vec<_>>(), [4, 4, 0, 2, 7, 3, 8]);
}

#[test]
fn skipping() {
    let mut reader = Reader::new(b"1. e4 (1. d4 {)} (1. c4) d5) e5 ?!x * 1. a3 *");
    reader.skip_game();
    assert_eq!(reader.nth(2).unwrap().unwrap(), Event::StartVariation);
    reader.skip_variation().unwrap();
    reader.skip_variation().unwrap();
    assert_eq!(
        reader.next().unwrap().unwrap(),
        Event::Move("e5".parse().unwrap())
    );
    assert_eq!(reader.span(), 29..31);
    reader.skip_game();
    assert_eq!(reader.next().unwrap().unwrap(), Event::StartGame);
    assert_eq!(reader.count(), 3);
}

#[test]
fn depth_needs_no_stack() {
    let pgn = format!(
        "1. e4 {}{} e5 *",
        "(1. d4 ".repeat(20_000),
        ")".repeat(20_000)
    );
    let steps = first_game(&pgn).replay().unwrap();
    assert_eq!(steps.map(|step| step.unwrap().depth()).max(), Some(20_000));
}
