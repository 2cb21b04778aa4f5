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
