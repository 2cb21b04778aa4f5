use kifu_go::{Diagram, ErrorKind};

use crate::game;

const RECORD: &str = "(;SZ[7]PB[Ann]BR[3k]PW[Bo]EV[Club night]DT[2020-01-02]KM[6.5]RE[B+R]\
                      ;B[ba];W[aa];B[ab]LB[dd:A]TR[ba];W[gg])";

/// The contents of the image's `text` elements that follow its coordinates.
fn labels(diagram: &Diagram) -> Vec<String> {
    let svg = diagram.svg().to_string();
    let document = roxmltree::Document::parse(&svg).unwrap();
    let texts = document
        .root_element()
        .children()
        .filter(|node| node.has_tag_name("text"));
    texts
        .map(|node| node.text().unwrap_or_default().to_owned())
        .collect()
}

#[test]
fn text_has_coordinates_information_and_the_last_move() {
    let expected = "\
X Ann 3k, captured 1
O Bo
Club night, 2020-01-02
komi 6.5, result B+R

    A B C D E F G
 7  . X . . . . .  7
 6 (X). . . . . .  6
 5  . . + . + . .  5
 4  . . . a . . .  4
 3  . . + . + . .  3
 2  . . . . . . .  2
 1  . . . . . . .  1
    A B C D E F G

Move 3 of 4: Black A6
";
    assert_eq!(
        Diagram::at_move(&game(RECORD), 3)
            .unwrap()
            .text()
            .to_string(),
        expected
    );
}

#[test]
fn wide_boards_keep_their_columns_in_line() {
    let text = Diagram::at_end(&game("(;SZ[27:1];B[za])"))
        .unwrap()
        .text()
        .to_string();
    let lines: Vec<_> = text.lines().collect();
    assert!(
        lines[3].ends_with("  Z AA AB") && lines[4].ends_with("  . (X) .  1"),
        "{text}"
    );
}

#[test]
fn svg_numbers_the_stones_that_stand_and_shows_markup() {
    let game = game(RECORD);
    let end = Diagram::at_end(&game).unwrap();
    assert_eq!(labels(&end)[..5], ["Ann 3k", "Bo", "1", "3", "4"]);
    assert_eq!(
        labels(&end.number_last(1))[2..4],
        ["4", "Move 4 of 4: White G1"]
    );
    // The triangle takes the place of the first stone's number.
    assert_eq!(
        labels(&Diagram::at_move(&game, 3).unwrap())[2..4],
        ["3", "A"]
    );
}

#[test]
fn a_move_past_the_end_is_an_error() {
    let error = Diagram::at_move(&game(RECORD), 5).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::NoSuchMove);
    assert_eq!(
        error.to_string(),
        "there is no move 5: the main line ends at move 4"
    );
}

#[test]
fn a_records_text_stays_text() {
    let sgf =
        "(;PB[<script>&\u{1b}[2J]PW[\u{9b}\u{ffff}\u{202e}]EV[\u{0}]LB[aa:<\u{7}][bb:\\]\\]>])";
    let diagram = Diagram::at_end(&game(sgf)).unwrap();
    assert_eq!(labels(&diagram)[..4], ["<script>&�[2J", "���", "<�", "]]>"]);
    assert!(
        !diagram
            .text()
            .to_string()
            .contains(|c: char| c.is_control() && c != '\n')
    );
    assert!(!diagram.ansi().to_string().contains("\u{1b}[2J"));
}

#[test]
fn a_picture_is_cropped_to_its_view_and_keeps_its_coordinates() {
    let board = |diagram: Diagram| {
        let text = diagram.text().to_string();
        text.split("\n\n").nth(1).unwrap().to_owned()
    };
    let corner = "    R S T\n   -------+\n19  . . . | 19\n18  .(X). | 18\n    R S T";
    for view in ["VW[qa:sb]", "FF[3]VW[qa][sb]"] {
        let sgf = format!("(;{view}AW[dd]LB[dp:A]AR[qa:aa];B[rb])");
        let diagram = Diagram::at_end(&game(&sgf)).unwrap();
        assert_eq!(labels(&diagram)[2..], ["1", "Move 1 of 1: Black S18"]);
        assert_eq!(board(diagram), corner);
    }
    let holed = Diagram::at_end(&game("(;FF[4]VW[jj:kj][jk]AB[kk])")).unwrap();
    assert_eq!(board(holed), "    K L\n10  + .  10\n 9  . ?  9\n    K L");
    let figure = Diagram::figure(&game("(;VW[qa:sb];B[rb];W[dd])"), ..).unwrap();
    assert!(figure.text().to_string().ends_with("\n2 at D16\n"));
}

#[test]
fn cropping_leaves_two_lines_and_a_near_edge() {
    for (stones, pattern) in [
        ("AB[cb]", "+-----\n|.....\n|..X..\n|.....\n|.....\n"),
        ("AB[jj]", ".....\n.....\n..X..\n.....\n.....\n"),
        ("AB[os]", ".......|\n.......|\n..X....|\n-------+\n"),
        ("AB[aa]LB[ba:A]VW[aa:sb]", "+----\n|X...\n|....\n"),
        ("SZ[2:1]", "+--+\n|..|\n+--+\n"),
    ] {
        let diagram = Diagram::at_end(&game(&format!("(;{stones})"))).unwrap();
        let read = diagram
            .crop()
            .text()
            .to_string()
            .parse::<kifu_go::Pattern>();
        assert_eq!(read.unwrap().to_string(), pattern, "{stones}");
    }
}

#[test]
fn a_problem_is_shown_at_its_question_and_a_game_at_its_end() {
    let passes = |moves: usize| ";B[];W[]".repeat(moves / 2);
    for (root, moves, is_problem) in [
        ("AB[ba]AW[aa]", 2, true),
        ("AB[ba][bb]", 2, true),
        ("AB[ba]AW[aa]RE[W+R]", 4, true),
        ("AB[aa:sa]AW[ab:sb]", 200, true),
        ("", 2, false),
        ("AB[dp][pd]", 2, false),
        ("HA[2]AB[ba][bb]", 2, false),
        ("AB[dp][pd]AW[dd][pp]", 200, false),
        ("AB[aa:sa]AW[ab:sb]RE[B+R]", 40, false),
    ] {
        let sgf = format!("(;{root}{})", passes(moves));
        let text = Diagram::of_game(&game(&sgf)).unwrap().text().to_string();
        let shown = if is_problem { 0 } else { moves };
        assert!(text.contains(&format!("Move {shown} of")), "{root}: {text}");
    }
}

#[test]
fn a_long_question_is_wrapped_even_without_spaces() {
    let sgf = format!("(;SZ[9]AB[ba]AW[aa]C[{}];W[ab])", "白先".repeat(50));
    let diagram = Diagram::of_game(&game(&sgf)).unwrap();
    let lines = labels(&diagram);
    assert_eq!(lines[2], "Move 0 of 1: White to play");
    assert_eq!(lines[3..].concat(), "白先".repeat(50));
    assert!(lines[3..].iter().all(|line| line.chars().count() <= 25));
}

#[test]
fn a_cursors_diagram_dims_what_is_out_of_view_and_tells_where_points_are() {
    let document = crate::document("(;SZ[3]VW[aa:cb]AB[bc])");
    let diagram = Diagram::at_cursor(&kifu_go::Cursor::new(&document).unwrap());
    let (svg, (x, y)) = (
        diagram.svg().to_string(),
        diagram.svg_position("bc".parse().unwrap()),
    );
    assert_eq!(svg.matches(r#"fill-opacity=".6""#).count(), 3);
    assert!(svg.contains(&format!(r#"<circle cx="{x}" cy="{y}" r="15.3" fill"#)));
}
