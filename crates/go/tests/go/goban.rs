//! The board that plays. `flood_fill` holds its rules against a plain board.

use kifu::Color::{self, Black, White};
use kifu_go::{Goban, Illegal, Point, Rules, Size};
use proptest::prelude::*;

use crate::repeatable;

fn at(letters: &str) -> Option<Point> {
    Some(letters.parse().unwrap())
}

fn letters(points: impl Iterator<Item = Point>) -> String {
    Vec::from_iter(points.map(|point| point.to_string())).join(" ")
}

fn goban(rows: &str, rules: Rules) -> Goban {
    let (width, height) = (rows.find('/').unwrap(), rows.split('/').count());
    let size = Size::new(width as u8, height as u8).unwrap();
    let stones = rows.chars().filter(|&c| c != '/').map(|c| match c {
        'X' => Some(Black),
        'O' => Some(White),
        _ => None::<Color>,
    });
    let mut goban = Goban::new(size, rules);
    goban.set_up(size.points().zip(stones)).unwrap();
    goban
}

#[test]
fn a_ko_is_retaken_only_after_a_move_elsewhere() {
    let mut goban = goban(".XO./XO.O/.XO.", Rules::JAPANESE);
    goban.play(Black, at("cb")).unwrap();
    assert_eq!((goban.ko(), goban.captures(Black)), (at("bb"), 1));
    assert_eq!(letters(goban.removed()), "bb");
    assert_eq!(goban.play(White, at("bb")), Err(Illegal::Ko));
    assert!(goban.check(Black, at("bb")).is_ok());
    goban.play(White, None).unwrap();
    goban.play(Black, None).unwrap();
    assert_eq!(goban.ko(), None);
    assert_eq!(goban.play(White, at("bb")).unwrap().number(), 4);
}

#[test]
fn superko_forbids_what_passes_would_allow() {
    let mut goban = goban(".XO./XO.O/.XO.", Rules::CHINESE);
    for (color, point) in [(Black, at("cb")), (White, None), (Black, None)] {
        goban.play(color, point).unwrap();
    }
    assert_eq!(goban.play(White, at("bb")), Err(Illegal::Superko));
    assert!(goban.force(White, at("bb")).breaks_superko());
}

#[test]
fn a_snapback_is_no_ko() {
    let mut goban = goban("X.OX/OOOX/XXX.", Rules::JAPANESE);
    assert_eq!(goban.play(White, at("ba")).unwrap().captures(), 1);
    assert_eq!(goban.ko(), None);
    assert_eq!(goban.play(Black, at("aa")).unwrap().captures(), 5);
}

#[test]
fn a_suicide_gives_the_opponent_prisoners() {
    let rows = "X.O./OOO.";
    let refused = goban(rows, Rules::JAPANESE).play(Black, at("ba"));
    assert_eq!(refused, Err(Illegal::Suicide));
    let mut goban = goban(rows, Rules::NEW_ZEALAND);
    goban.play(Black, at("ba")).unwrap();
    assert_eq!((goban.captures(Black), goban.captures(White)), (0, 2));
    assert_eq!(letters(goban.removed()), "aa ba");
}

#[test]
fn a_point_off_the_board_changes_nothing() {
    let mut goban = goban("X./..", Rules::JAPANESE);
    assert_eq!(goban.play(White, at("ca")), Err(Illegal::OffBoard));
    let stones = ["ba", "ZZ"].map(|point| (at(point).unwrap(), Some(White)));
    assert_eq!(goban.set_up(stones), Err(Illegal::OffBoard));
    goban.force(White, at("ZZ"));
    assert_eq!(goban.board().to_string(), "X./..");
}

#[test]
fn chains_liberties_and_area() {
    let goban = goban(".X.O./XX.O./..XOO", Rules::CHINESE);
    let (board, stone) = (goban.board(), at("ba").unwrap());
    assert_eq!(letters(board.chain(stone)), "ba ab bb");
    assert_eq!(letters(board.liberties(stone)), "aa ca cb ac bc");
    for empty in ["aa", "ZZ"].map(|point| at(point).unwrap()) {
        assert_eq!(board.chain(empty).chain(board.liberties(empty)).count(), 0);
    }
    assert_eq!(board.area_score(), 7 - 6);
    let empty = Goban::new(Size::new(52, 52).unwrap(), Rules::CHINESE);
    assert_eq!(empty.board().area_score(), 0);
}

#[test]
fn fuzz_seeds() {
    for seed in kifu_checks::seeds("goban") {
        kifu_checks::goban::check(&seed);
    }
}

proptest! {
    #![proptest_config(repeatable(100))]

    #[test]
    fn undo_restores_the_board(data in prop::collection::vec(any::<u8>(), 0..300)) {
        kifu_checks::goban::check(&data);
    }
}
