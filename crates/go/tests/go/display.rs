//! How values are printed.

use std::fmt::Display;

use kifu::Color::{Black, White};
use kifu::{Document, Options};
use kifu_go::{
    Checker, Cursor, Diagram, Fingerprinter, GameInfo, Illegal, Label, Line, Move, Outcome,
    Pattern, Point, Rank, Rectangle, Replay, Size, Target,
};

use crate::{document, game};

#[test]
fn every_value_takes_a_width() {
    let (a, b): (Point, Point) = ("aa".parse().unwrap(), "bc".parse().unwrap());
    let game = game("(;SZ[2]KM[six];B[aa]");
    let mut checker = Checker::new();
    let values: [&dyn Display; 25] = [
        &a,
        &Size::STANDARD,
        &"5k".parse::<Rank>().unwrap(),
        &"B+3.5".parse::<Outcome>().unwrap(),
        &"W+R".parse::<Outcome>().unwrap(),
        &Rectangle::new(a, b),
        &Line::new(a, b).unwrap(),
        &Label::new(a, "é"),
        &Move::new(Black, Some(a)),
        &Illegal::Ko,
        &"XO".parse::<Pattern>().unwrap(),
        &"XZZ!".parse::<Pattern>().unwrap_err(),
        &"?".parse::<Point>().unwrap_err(),
        &Replay::new().final_position(&game).unwrap().clone(),
        &Fingerprinter::new().fingerprint(&game).unwrap(),
        &checker.diagnose(&game).remove(0),
        checker.check(&game).into_iter().next().unwrap(),
        &Cursor::new(document("(;GM[2])")).unwrap_err(),
        &Document::new(),
        &Document::parse("(;").unwrap_err(),
        &Document::new().node(Document::new().root()).unwrap_err(),
        &game.repairs().next().unwrap(),
        &game.position(3),
        &game.charset(),
        &White,
    ];
    for value in values {
        let text = value.to_string();
        assert_eq!(format!("{value:*>200}"), format!("{text:*>200}"));
    }
}

#[test]
fn a_move_is_shown_as_sgf_and_a_player_is_found_by_colour() {
    let game = game("(;PB[Ann]BR[2k]PW[Bo]WR[3d];B[pd];W[tt];B[!])");
    let moves = kifu_go::moves(&game).unwrap().map(|it| it.to_string());
    assert_eq!(Vec::from_iter(moves), ["B[pd]", "W[]", "B[?]"]);
    let info = GameInfo::read(&game).unwrap();
    let show = |color| {
        format!(
            "{} {}",
            info.player(color).unwrap(),
            info.rank(color).unwrap()
        )
    };
    assert_eq!([Black, White].map(show), ["Ann 2k", "Bo 3d"]);
}

#[test]
fn a_document_as_a_string_reads_back_with_the_same_text() {
    for (sgf, shown) in [
        (
            &b"\xEF\xBB\xBF(;PB [\xC3\xA9] ;B[aa])\n"[..],
            "(;PB [é] ;B[aa])",
        ),
        (b"(;CA[GBK]PB[x])", "(;CA[GBK]PB[x])"),
        (
            b"(;CA[Shift_JIS]C[\x8F\x5C]PB[x])",
            "(;CA[UTF-8]C[十]PB[x])",
        ),
        (
            b"(;CA[Latin-1]C[\xE5\x8F\xA4\xE5\x8A\x9B])",
            "(;CA[UTF-8]C[古力])",
        ),
    ] {
        assert_eq!(Document::parse(sgf).unwrap().to_string(), shown);
        assert_eq!(shown.parse::<Document>().unwrap().to_string(), shown);
    }
    let unsure = Options::new().edit(b"(;C[\xB4\xF2\xBD\xD9])").unwrap();
    let text = unsure.node(unsure.root()).unwrap().get("C").unwrap().text();
    assert_eq!(unsure.to_string(), format!("(;CA[UTF-8]C[{text}])"));
}

#[test]
fn a_move_that_was_typed_is_played_and_drawn() {
    let mut cursor = Cursor::new(document("(;SZ[2])")).unwrap();
    let shown = ["A1", "pass"].map(|typed| {
        let target = Target::from_gtp(typed, cursor.board().size()).unwrap();
        let step = cursor.play(cursor.goban().turn(), target.point());
        step.unwrap().to_string()
    });
    assert_eq!(shown, ["B[ab]", "W[]"]);
    let drawn = Diagram::new(cursor.board()).text().to_string();
    assert_eq!(drawn.matches('X').count(), 1, "{drawn}");
}
