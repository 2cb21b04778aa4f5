//! Figures and sheets, which are read back here as a person would read them.

use std::collections::BTreeMap;
use std::num::NonZero;

use kifu::Color;
use kifu_go::{Diagram, ErrorKind, Point, Replay, Sheet, Size};

use crate::game;

fn text(sgf: &str, moves: std::ops::RangeInclusive<u32>) -> String {
    let figure = Diagram::figure(&game(sgf), moves).unwrap();
    figure.text().to_string()
}

/// What stands beneath the board.
fn caption(sgf: &str) -> String {
    let text = text(sgf, 1..=99);
    text.rsplit_once("\n\n").unwrap().1.replace('\n', " ")
}

#[test]
fn captured_stones_stay_and_notes_give_the_rest() {
    let sgf = "(;SZ[5]PB[Ann]AW[ee];B[ba];W[aa];B[ab];W[];B[aa];W[cc];B[de];W[dd];B[ed];W[];B[ee])";
    let expected = "\
X [n] Ann, captured 2
O (n) White

    A  B  C  D  E
 5 (2) X  .  .  .  5
 4 [3] .  .  .  .  4
 3  .  . (6) .  .  3
 2  .  .  . (8)[9] 2
 1  .  .  . [7] O  1
    A  B  C  D  E

Moves 2 to 11 of 11
4 passes, 5 at 2, 10 passes, 11 at E1
";
    assert_eq!(text(sgf, 2..=50), expected);
    let error = Diagram::figure(&game(sgf), 12..).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NoSuchMove);
}

#[test]
fn whatever_a_reader_cannot_assume_has_a_note() {
    for (nodes, expected) in [
        (
            ";W[];B[zz];B[?]",
            "Moves 1 to 3 of 3 White 1 passes, 2 is off the board, Black 3 is unreadable ",
        ),
        (
            ";B[aa];AE[aa]AW[bb:cb];W[aa]",
            "Moves 1 to 2 of 2 before 2 remove A5, before 2 add White at B4 C4, 2 at 1 ",
        ),
        (
            ";B[aa]MN[101];W[bb];B[aa]",
            "Moves 1 to 3 of 3, numbered 101 to 103 103 at 101 ",
        ),
        ("MN[7];B[aa]", "Move 1 of 1, numbered 7 "),
        (
            ";B[aa];W[bb]MN[1];B[aa]",
            "Moves 1 to 3 of 3, numbered 1 to 2 1 is followed by 1, 1 again at B4, 2 at A5 ",
        ),
        (
            "AB[cc];B[aa]LB[aa:A][bb:B][cc:9]",
            "Move 1 of 1 label A on 1, label 9 on C3 ",
        ),
        (";B[aa];AW[cc]", "Move 1 of 1 after 1 add White at C3 "),
        ("AB[cc]", "Move 0 of 0 "),
        (
            ";B[aa];AB[ba:zb][ee]AE[ca]",
            "Move 1 of 1 after 1 add Black at B5-E4 E1, after 1 remove C5 ",
        ),
        (";B[aa]LB[aa:1]", "Move 1 of 1 "),
    ] {
        assert_eq!(caption(&format!("(;SZ[5]{nodes})")), expected);
    }
}

#[test]
fn a_position_follows_mn_inherits_dd_and_keeps_a_mark_under_a_label() {
    let game = game("(;SZ[5]DD[aa:ba];B[cc]MN[41];W[dd]TR[ee]LB[ee:A];B[bb]DD[];W[ab])");
    let svg = |number| Diagram::at_move(&game, number).unwrap().svg().to_string();
    let dimmed = |number| svg(number).matches(r#"fill-opacity=".6""#).count();
    assert_eq!([0, 1, 2, 3, 4].map(dimmed), [2, 2, 2, 0, 0]);
    for part in [
        ">41<",
        ">42<",
        ">A<",
        "scale(1.5)",
        "Move 2 of 4, numbered 42",
    ] {
        assert!(svg(2).contains(part), "{part}");
    }
}

#[test]
fn a_comment_does_not_name_a_label_on_its_own_number() {
    let game = game("(;SZ[5];B[cc];W[dd]LB[cc:1][dd:1][ee:2]C[Hi];B[aa])");
    let sheet = Sheet::new(&game, .., NonZero::<u32>::MAX).unwrap();
    let text = sheet.text().to_string();
    assert!(text.ends_with("Hi\n(1 at 2, 2 at E1)\n"), "{text}");
}

#[test]
fn repeated_setup_takes_room_in_proportion_to_the_file() {
    let sgf = format!("(;SZ[52]{})", ";B[];AB[aa:ZZ];W[];AE[aa:ZZ]".repeat(200));
    let figure = Diagram::figure(&game(&sgf), ..).unwrap();
    let sheet = Sheet::new(&game(&sgf), .., NonZero::<u32>::MAX).unwrap();
    for drawn in [
        figure.svg().to_string(),
        figure.text().to_string(),
        sheet.html().to_string(),
    ] {
        assert!(drawn.len() < 10 * sgf.len(), "{}", drawn.len());
    }
}

#[test]
fn what_is_too_large_to_draw_is_refused() {
    let sgf = format!("(;SZ[2]{})", ";B[]".repeat(10_001));
    let sheet = |last| Sheet::new(&game(&sgf), ..=last, NonZero::<u32>::MIN).map(drop);
    assert!(sheet(10_000).is_ok());
    assert_eq!(sheet(10_001).unwrap_err().kind(), ErrorKind::TooLargeToDraw);
    let nodes = format!("({})", ";".repeat(2_000_001));
    let error = Diagram::at_end(&game(&nodes)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLargeToDraw);
}

#[test]
fn a_position_has_the_setup_and_the_handicap_of_the_next_move() {
    for sgf in [
        "(;SZ[9]HA[2]W[aa];AB[bb]B[cc];AE[bb];AW[dd]W[ee])",
        "(;SZ[9]HA[2];AE[cg]W[aa];B[ba];W[];B[ab];AW[ii])",
    ] {
        for moves in 0..=3 {
            let diagram = Diagram::at_move(&game(sgf), moves).unwrap();
            let replayed = Replay::new().position(&game(sgf), moves).unwrap().clone();
            assert_eq!(diagram.board(), &replayed, "{sgf} {moves}");
        }
    }
}

/// The stones that stood before a figure, and its moves by their numbers.
type Reading = (Vec<Option<Color>>, BTreeMap<u32, Option<Point>>);

fn read_svg(svg: roxmltree::Node<'_, '_>, notes: &str, size: Size) -> Reading {
    let number = |node: roxmltree::Node<'_, '_>, name| node.attribute(name)?.parse::<f32>().ok();
    let (mut start, mut moves) = (BTreeMap::new(), BTreeMap::new());
    for stone in svg
        .children()
        .filter(|node| number(*node, "r") == Some(15.3))
    {
        let line = |name| ((number(stone, name).unwrap() - 38.0) / 32.0) as u8;
        let point = Point::new(line("cx"), line("cy")).unwrap();
        let next = stone.next_sibling_element();
        if let Some(text) = next.filter(|next| next.has_tag_name("text")) {
            moves.insert(text.text().unwrap().parse().unwrap(), Some(point));
        } else if stone.attribute("fill") == Some("#000") {
            start.insert(point, Color::Black);
        } else {
            start.insert(point, Color::White);
        }
    }
    for note in notes.split(", ").filter(|note| !note.is_empty()) {
        let note = note
            .trim_start_matches("Black ")
            .trim_start_matches("White ");
        let (number, what) = note.split_once(' ').unwrap();
        let point = what.strip_prefix("at ").map(|name| match name.parse() {
            Ok(number) => moves[&number].unwrap(),
            Err(_) => Point::from_gtp(name, size).unwrap(),
        });
        assert_eq!(moves.insert(number.parse().unwrap(), point), None);
    }
    let start = size.points().map(|point| start.get(&point).copied());
    (start.collect(), moves)
}

#[test]
fn the_figures_of_a_page_replay_to_the_same_game() {
    let mut state = 1u32;
    let nodes = (0..400).map(|number| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let point = Point::new((state >> 8) as u8 % 7, (state >> 20) as u8 % 7).unwrap();
        let value = (number % 37 > 0).then(|| point.to_string());
        format!(";{}[{}]", ["B", "W"][number % 2], value.unwrap_or_default())
    });
    let sgf = format!("(;SZ[7]AB[dd]{})", nodes.collect::<String>());
    let game = game(&sgf);
    let sheet = Sheet::new(&game, .., NonZero::new(30).unwrap()).unwrap();
    let (page, mut replay, mut read) = (sheet.html().to_string(), Replay::new(), Vec::new());
    for part in page.split("<figure>").skip(1) {
        let xml = format!("<p>{}</p>", part.split_once("</figure>").unwrap().0).replace("<br>", "");
        let figure = roxmltree::Document::parse(&xml).unwrap();
        let notes = figure
            .descendants()
            .filter(|node| node.has_tag_name("span"));
        let notes: Vec<_> = notes.filter_map(|note| note.text()).collect();
        let svg = figure.root_element().first_element_child().unwrap();
        let (start, moves) = read_svg(svg, &notes.join(", "), Size::new(7, 7).unwrap());
        let before = replay.position(&game, read.len() as u32).unwrap();
        assert!(before.stones().eq(start));
        read.extend(moves);
    }
    let played = kifu_go::moves(&game).unwrap().map(|played| played.point());
    assert!((1..).zip(played).eq(read));
}
