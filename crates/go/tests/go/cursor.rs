//! Walking a tree or a document. The fuzz target `replay` holds a cursor equal to a replay.

use kifu::Color::{Black, White};
use kifu::{Document, NodeId};
use kifu_go::{Cursor, ErrorKind, Illegal, Mark, Markup, Point, Size};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::{document, fuzz_target, repeatable};

fn cursor(sgf: &str) -> Cursor<Document> {
    Cursor::new(document(sgf)).unwrap()
}

fn at(letters: &str) -> Point {
    letters.parse().unwrap()
}

fn points_where(test: impl Fn(Point) -> bool) -> String {
    let points = Size::STANDARD.points().filter(|&point| test(point));
    Vec::from_iter(points.map(|point| point.to_string())).join(" ")
}

#[test]
fn a_cursor_stays_where_there_is_no_node() {
    let mut cursor = cursor("(;SZ[2](;B[aa];W[bb])(;B[ba])(;AW[aa:ba]PL[W]))");
    assert!(!cursor.back() && !cursor.next_variation() && !cursor.previous_variation());
    assert!(cursor.forward() && !cursor.previous_variation());
    assert!(cursor.next_variation() && cursor.next_variation() && !cursor.next_variation());
    assert!(!cursor.forward() && !cursor.next_node());
    assert_eq!(cursor.board().to_string(), "OO/..");
    assert_eq!((cursor.step(), cursor.goban().turn()), (None, White));
    assert!(cursor.previous_variation());
    assert_eq!(cursor.board().to_string(), ".X/..");
    assert_eq!(cursor.step().unwrap().number(), 1);
}

#[test]
fn only_go_has_a_cursor() {
    let kind = |sgf| Cursor::new(document(sgf)).unwrap_err().kind();
    assert_eq!(kind("(;GM[2])"), ErrorKind::NotGo);
    assert_eq!(kind("(;C[Late];SZ[53])"), ErrorKind::InvalidSize);
}

#[test]
fn dimming_and_the_view_are_inherited_and_the_rest_is_not() {
    let mut cursor = cursor(
        "(;DD[aa:ba]VW[aa:bb]TR[aa][zz]LB[aa:x]AR[aa:bb]LN[bb:aa]TW[cc];(;DD[cc];VW[])(;DD[]))",
    );
    let markup = cursor.markup();
    assert!(markup.marks().eq([(at("aa"), Mark::Triangle)]));
    assert!(markup.territory().eq([(at("cc"), White)]));
    assert!(markup.labels().map(ToString::to_string).eq(["aa:x"]));
    assert!(markup.arrows().map(|line| line.to()).eq([at("bb")]));
    assert!(markup.lines().map(|line| line.to()).eq([at("aa")]));

    let mut seen = Vec::new();
    while cursor.next_node() {
        let markup = cursor.markup();
        assert_eq!(markup.marks().count() + markup.labels().count(), 0);
        let dimmed = points_where(|point| markup.is_dimmed(point));
        seen.push((dimmed, markup.is_visible(at("cc"))));
    }
    let expected = [("aa ba", false), ("cc", false), ("cc", true), ("", false)];
    assert_eq!(seen, expected.map(|(text, shown)| (text.into(), shown)));
}

#[test]
fn an_old_view_is_two_corners() {
    let visible = |markup: Markup| points_where(|point| markup.is_visible(point));
    assert_eq!(
        visible(cursor("(;FF[3]VW[aa][bb])").markup()),
        "aa ba ab bb"
    );
    assert_eq!(visible(cursor("(;FF[4]VW[aa][bb])").markup()), "aa bb");
}

#[test]
fn implied_handicap_stones_stand_only_in_lines_that_white_starts() {
    let mut cursor = cursor("(;SZ[9]HA[2](;W[aa])(;B[aa]))");
    let stones = |cursor: &Cursor<_>| points_where(|point| cursor.board().get(point).is_some());
    assert_eq!((&*stones(&cursor), cursor.goban().turn()), ("gc cg", White));
    cursor.forward();
    assert_eq!(stones(&cursor), "aa gc cg");
    cursor.next_variation();
    assert_eq!(stones(&cursor), "aa");
    cursor.back();
    assert_eq!(stones(&cursor), "gc cg");
}

#[test]
fn playing_follows_a_variation_or_adds_one() {
    let mut cursor = cursor("(;SZ[3]RU[NZ];B[aa];W[tt])");
    cursor.play(Black, Some(at("aa"))).unwrap();
    let refused = cursor.play(White, Some(at("aa"))).unwrap_err();
    assert_eq!(refused.illegal(), Some(Illegal::Occupied));
    cursor.play(White, None).unwrap();
    cursor.back();
    assert_eq!(cursor.play(White, Some(at("ba"))).unwrap().number(), 2);
    assert!(cursor.goban().rules().allows_suicide());
    assert_eq!(
        cursor.into_inner(),
        document("(;SZ[3]RU[NZ];B[aa](;W[tt])(;W[ba]))")
    );
}

#[test]
fn a_new_size_makes_a_new_board() {
    let mut cursor = cursor("(;SZ[2];B[ca])");
    cursor.set("SZ", ["3:1"]).unwrap();
    cursor.forward();
    assert_eq!(cursor.board().to_string(), "..X");
    let spoilt = cursor.edit(|game| game.set(game.root(), "SZ", "0"));
    assert_eq!(spoilt.unwrap_err().kind(), ErrorKind::InvalidSize);
    assert_eq!(cursor.board().to_string(), "..X");
    assert_eq!(
        cursor.set("no name", ["x"]).unwrap_err().kind(),
        ErrorKind::Edit
    );
}

#[test]
fn an_edit_that_fails_changes_nothing() {
    let sgf = "(;C[Start];B[aa];GM[2]W[bb])";
    let mut cursor = cursor(sgf);
    cursor.forward();
    let (here, board) = (cursor.id(), cursor.board().clone());
    let failures = [
        cursor.edit(|game| game.remove_node(here).and_then(|()| game.remove_node(here))),
        cursor.edit(|game| game.remove_node(here).and(game.set(game.root(), "SZ", "0"))),
        cursor.set("SZ", ["53"]),
        cursor.set("B", [""; 0]),
    ];
    use ErrorKind::{Edit, InvalidSize, NotGo};
    let kinds = failures.map(|failure| failure.unwrap_err().kind());
    assert_eq!(kinds, [Edit, InvalidSize, InvalidSize, NotGo]);
    assert_eq!((cursor.id(), cursor.board()), (here, &board));
    assert_eq!(cursor.get_ref().save().unwrap(), sgf.as_bytes());
}

#[test]
fn a_million_nodes_deep() {
    let sgf = format!("(;SZ[2]DD[aa]{})", ";B[aa];AE[aa]".repeat(500_000));
    let mut cursor = cursor(&sgf);
    let (root, last) = (cursor.id(), cursor.get_ref().main_line().last());
    cursor.go_to(last.unwrap().id());
    assert!(cursor.markup().is_dimmed(at("aa")) && cursor.back());
    assert_eq!(cursor.step().unwrap().number(), 500_000);
    cursor.go_to(root);
    assert_eq!(cursor.board().to_string(), "../..");
}

#[test]
fn a_past_too_long_to_keep_is_played_again() {
    let setups = ";AB[aa:ZZ];AW[aa:ZZ]".repeat(1600);
    let mut cursor = cursor(&format!("(;SZ[52];B[aa]{setups})"));
    cursor.forward();
    let first = cursor.id();
    while cursor.forward() {}
    assert_eq!(cursor.board().area_score(), -52 * 52);
    cursor.go_to(first);
    assert_eq!(cursor.board().stones().flatten().count(), 1);
    assert_eq!(cursor.goban().last_move(), cursor.step());
}

fn pick(cursor: &Cursor<Document>, index: Index) -> NodeId {
    *index.get(&Vec::from_iter(
        cursor.get_ref().nodes().map(|node| node.id()),
    ))
}

/// What bears on the start of a game, and values that are hard to turn.
const PIECES: &str = "; ; ; ; ; (; )(; )(; HA[2] HA[3] HA[5] HA[] PL[W] PL[B] AE[gc] AE[aa:ZZ] AB[] AB[?] \
    AB[ab][ba] AW[aa:cz] ;W[aa] ;W[aa] ;B[aa] ;B[ka] W[tt] B[gc] W[?] RU[Chinese] RU[NZ] SZ[7]";

proptest! {
    #![proptest_config(repeatable(100))]

    #[test]
    fn a_cursor_sees_what_a_replay_does_also_after_a_turn(
        size in prop::sample::select(vec!["", "SZ[9]", "SZ[9:11]", "SZ[13:7]"]),
        pieces in prop::collection::vec(prop::sample::select(Vec::from_iter(PIECES.split(' '))), 0..16),
    ) {
        let (mut sgf, mut depth) = (format!("(;{size}"), 1);
        for piece in pieces {
            depth += usize::from(piece == "(;");
            sgf += if piece == ")(;" && depth == 1 { ";" } else { piece };
        }
        fuzz_target::check((sgf + &")".repeat(depth)).as_bytes());
    }

    #[test]
    fn after_any_steps_and_edits_a_cursor_equals_a_new_one(
        actions in prop::collection::vec((0..14, any::<Index>(), 0..3u8, 0..3u8), 60),
    ) {
        let mut cursor = cursor("(;SZ[3]RU[Chinese])");
        for (action, index, column, row) in actions {
            let (point, here, other) = (Point::new(column, row), cursor.id(), pick(&cursor, index));
            // Wrong moves and edits are refused, and must do no harm either.
            match action {
                0 => _ = cursor.back(),
                1 => _ = cursor.go_to(other),
                2 => _ = cursor.set(["AW", "AE", "DD", "B"][index.index(4)], point),
                3 => _ = cursor.edit(|game| game.remove_node(other)),
                4 => _ = cursor.edit(|game| game.move_under(here, other)),
                5 => _ = cursor.edit(|game| game.set_all(other, "AB", point)),
                _ => _ = cursor.play(cursor.goban().turn(), point),
            }
            let mut new = Cursor::new(cursor.get_ref()).unwrap();
            prop_assert!(new.go_to(cursor.id()));
            prop_assert_eq!(new.board(), cursor.board());
            prop_assert_eq!((new.step(), new.depth()), (cursor.step(), cursor.depth()));
            prop_assert_eq!(new.markup(), cursor.markup());
            let turn = new.goban().turn();
            prop_assert_eq!(turn, cursor.goban().turn());
            prop_assert!(new.goban().legal_moves(turn).eq(cursor.goban().legal_moves(turn)));
        }
    }
}
