use kifu_chess::{Epd, Position};

const INITIAL: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";

fn epd(operations: &str) -> Result<Epd, kifu_chess::Error> {
    format!("{INITIAL}{operations}").parse()
}

#[test]
fn dialects_are_written_as_standard() {
    for (given, written) in [
        ("", ""),
        (
            " bm e4  d4;id \"a; \\\"b\\\"\"\r\n",
            " bm e4 d4; id \"a; \\\"b\\\"\";",
        ),
        (" 0 1 ;D1 20 ;D2 400", " D1 20; D2 400;"),
        (" 3 9 noop;", " hmvc 3; fmvn 9; noop;"),
        ("; c0 \"\";", " c0 \"\";"),
    ] {
        assert_eq!(
            epd(given).unwrap().to_string(),
            format!("{INITIAL}{written}")
        );
    }
}

#[test]
fn moves_are_alternatives_or_a_sequence() {
    let epd = epd(" bm e4, Nf3!; pv e4 e5; am e5; fmvn 7;").unwrap();
    let uci = |opcode| {
        epd.moves(opcode)
            .unwrap()
            .iter()
            .map(|m| m.to_string())
            .collect::<Vec<_>>()
    };
    assert_eq!(uci("bm"), ["e2e4", "g1f3"]);
    assert_eq!(uci("pv"), ["e2e4", "e7e5"]);
    assert!(uci("sm").is_empty());
    assert!(
        epd.moves("am")
            .unwrap_err()
            .message()
            .starts_with("7. e5 is illegal")
    );
}

#[test]
fn operations_can_be_set() {
    let mut epd = Epd::new(Position::initial());
    epd.set("id", ["first"]).unwrap();
    epd.set("bm", ["e4", "d4"]).unwrap();
    epd.set("id", ["second"]).unwrap();
    epd.set("hmvc", [4]).unwrap();
    assert!(epd.set("c0", ["two\nlines"]).is_err());
    assert_eq!(epd.position().halfmove_clock(), 4);
    assert_eq!(
        epd.to_string(),
        format!("{INITIAL} id \"second\"; bm e4 d4; hmvc 4;")
    );
}

#[test]
fn faults_say_why() {
    for (given, why) in [
        (" id \"open;", "not closed"),
        (" \"id\" x;", "not an opcode"),
        (" hmvc many;", "not a number"),
    ] {
        assert!(epd(given).unwrap_err().message().contains(why), "{given}");
    }
}
