//! The `serde` feature.

use kifu::Color::{Black, White};
use kifu_go::{Board, Cursor, Date, GameInfo, Goban, Illegal, Outcome, Point, Rank, Rules, Size};
use serde_json::{from_value, json, to_value};

use crate::{document, game};

#[test]
fn game_information_is_its_typed_fields() {
    let game = game("(;PB[Ann]BR[3 dan]DT[2001/3/4]RE[White wins by 2.5]KM[6,5]SZ[9:13])");
    let fields = to_value(GameInfo::read(&game).unwrap()).unwrap();
    let expected = json!({
        "black": "Ann", "white": null, "black_rank": "3d", "white_rank": null, "event": null,
        "rules": null, "date": "2001-03-04", "result": "W+2.5", "komi": 6.5, "handicap": 0,
        "size": "9x13",
    });
    assert_eq!(fields, expected);
    let typed = json!(["black_rank", "date", "result", "size"].map(|name| &fields[name]));
    let read: (Rank, Date, Outcome, Size) = from_value(typed.clone()).unwrap();
    assert_eq!(to_value(read).unwrap(), typed);
}

#[test]
fn a_board_is_its_rows() {
    let board: Board = from_value(json!("X../.O.")).unwrap();
    assert_eq!(board.get(Point::new(1, 1).unwrap()), Some(White));
    assert_eq!(to_value(&board).unwrap(), "X../.O.");
    assert_eq!(" X . .\r\n . O .\r\n".parse(), Ok(board));
    for bad in [
        "",
        "/",
        "X./.",
        "X./..X",
        "x",
        "é",
        &".".repeat(53),
        &"./".repeat(300),
    ] {
        assert!(from_value::<Board>(json!(bad)).is_err(), "{bad}");
    }
}

#[test]
fn a_goban_keeps_its_ko_its_captures_and_its_past() {
    let sgf = "(;SZ[9]HA[2]RU[AGA];W[];AB[ba][ab][bc]AW[ca][bb][db][cc];B[cb])";
    let mut cursor = Cursor::new(document(sgf)).unwrap();
    while cursor.forward() {}
    let mut goban: Goban = from_value(to_value(cursor.goban()).unwrap()).unwrap();
    assert_eq!(goban.board(), cursor.board());
    assert_eq!((goban.rules(), goban.captures(Black)), (Rules::AGA, 1));
    assert_eq!(goban.play(goban.turn(), Point::new(1, 1)), Err(Illegal::Ko));
    assert!(goban.undo() && cursor.back());
    assert_eq!(goban.board(), cursor.board());
}

#[test]
fn a_bad_goban_is_an_error() {
    let read = |size: &str, action| {
        let goban = json!({"size": size, "rules": Rules::ING, "history": [action], "turn": Black});
        from_value::<Goban>(goban).is_ok()
    };
    assert!(read("9", json!({"play": [Black, "ii"]})));
    assert!(!read("53", json!({"play": [Black, "ii"]})));
    assert!(!read("9", json!({"play": [Black, "jj"]})));
    assert!(!read("9", json!({"play": [Black, "i"]})));
    assert!(!read("9", json!({"set_up": [["ZZ", null]]})));
}
