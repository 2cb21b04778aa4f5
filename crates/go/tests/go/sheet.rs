//! What a sheet does with comments, variations, markup and `FG`.

use std::num::NonZero;

use kifu_go::{ErrorKind, Sheet, SheetOptions};
use proptest::prelude::*;

use crate::{game, repeatable};

/// The lines of a text that are neither blank nor a part of a board.
pub(crate) fn words(text: impl ToString) -> Vec<String> {
    let is_board = |line: &&str| line.starts_with([' ', '1']) || line.is_empty();
    let text = text.to_string();
    (text
        .lines()
        .filter(|line| !is_board(line))
        .map(str::to_owned))
    .collect()
}

fn outline(nodes: &str) -> String {
    let sgf = format!("(;SZ[5]{nodes})");
    let sheet = SheetOptions::new().sheet(&game(&sgf), ..).unwrap();
    words(sheet.text())[2..].join(" | ")
}

fn html(sgf: &str) -> String {
    let sheet = SheetOptions::new().sheet(&game(sgf), ..).unwrap();
    sheet.html().to_string()
}

/// The numbers and labels on each board of a page, in reading order.
pub(crate) fn boards(page: &str) -> Vec<String> {
    let board = |part: &str| {
        let svg = roxmltree::Document::parse(part.split_once("<figcaption>").unwrap().0).unwrap();
        let texts = svg
            .root_element()
            .children()
            .filter(|node| node.has_tag_name("text"));
        Vec::from_iter(texts.filter_map(|node| node.text())).join(" ")
    };
    page.split("<figure>\n").skip(1).map(board).collect()
}

#[test]
fn comments_follow_their_figures_and_stay_text() {
    let game = game(
        "(;SZ[3]PB[</title>]GC[<i>]C[First];B[aa];W[bb]N[Name]C[a\n<b>&\u{1b}]LB[cc:<]TR[aa]\
         (;B[cc]FG[256:<u>];C[Last])(;B[ab]C[<s>]))",
    );
    let sheet = Sheet::new(&game, .., NonZero::new(2).unwrap()).unwrap();
    let (text, html) = (sheet.text().to_string(), sheet.html().to_string());
    let first = "Figure 1. Moves 1 to 2 of 3\n\nStart: First\n\nWhite 2: Name\na\n<b>&\u{fffd}\n\
                 (< at C1, triangle at 1)\n";
    assert!(text.contains(first), "{text}");
    for part in [
        "&lt;/title&gt; against",
        "<p>&lt;i&gt;</p>",
        "&lt;b&gt;&amp;\u{fffd}",
        "&lt;u&gt;",
        "&lt;s&gt;",
    ] {
        assert!(html.contains(part), "{part}");
    }
    let later = Sheet::new(&game, 3.., NonZero::new(2).unwrap()).unwrap();
    assert!(!later.text().to_string().contains("Name"));
}

#[test]
fn a_variation_follows_the_move_that_it_replaces() {
    let nodes = ";B[cc](;W[dd]C[a];B[bb]C[b])(;W[ee]C[c](;B[aa]BM[1])(;B[ab]C[d]))(;LB[aa:A]C[e])";
    assert_eq!(
        outline(nodes),
        "Figure 1. Moves 1 to 3 of 3 | White 2: a | \
         Diagram 1. Instead of White 2 | White 1: c | Black 2: Bad move. | \
         Diagram 2. Instead of Black 2 in Diagram 1 | Black 2: d | \
         Diagram 3. After Black 1 | e | (A at A5) | Black 3: b"
    );
    let sgf = format!("(;SZ[5]{nodes})");
    assert_eq!(boards(&html(&sgf)), ["3 1 2", "2 1", "2 1", "1 A"]);
    let main_line = SheetOptions::new().variations(false).sheet(&game(&sgf), ..);
    assert_eq!(boards(&main_line.unwrap().html().to_string()), ["3 1 2"]);
}

#[test]
fn a_letter_is_on_the_figure_if_it_can_mean_nothing_else() {
    for (nodes, expected) in [
        (
            ";B[cc]LB[aa:A]C[.];W[dd]LB[bb:B][aa:A]C[.]",
            &["1 2 A B"][..],
        ),
        (";B[cc]LB[aa:A]C[.];W[dd]LB[bb:A]C[.]", &["1 2 A", "2 A"]),
        (";B[cc]LB[aa:A]C[.];W[dd]LB[aa:B]C[.]", &["1 2 A", "2 B"]),
        (";B[cc]LB[dd:A]C[.];W[dd]", &["1 2", "1 A"]),
        (";B[cc]LB[dd:A];W[ee]LB[dd:A];B[dd]", &["1 3 2", "1 A"]),
        (";B[cc]LB[dd:7]TR[aa];W[dd]CR[dd]C[.]", &["1 2"]),
        (";B[cc]TR[aa]C[.];W[dd]TR[aa][bb]C[.]", &["1 2", "2"]),
        (";B[cc]AR[aa:bb]C[.];W[dd]LN[aa:bb]C[.]", &["1 2", "1"]),
        ("AB[aa]AW[bb]LB[aa:1][bb:2]C[.]", &["1 2"]),
        ("VW[aa:cc];B[cc]LB[ee:A]C[.]", &["1", "1 A"]),
        (
            "AW[aa]RE[B+R];B[ab];W[];B[ba]LB[aa:A]C[.]",
            &["", "3 1", "3 A"],
        ),
    ] {
        assert_eq!(
            boards(&html(&format!("(;SZ[5]{nodes})"))),
            expected,
            "{nodes}"
        );
    }
}

#[test]
fn a_figure_starts_at_fg_at_a_new_view_and_at_setup_with_a_comment() {
    for (nodes, expected) in [
        (
            "FG[257:Opening];B[aa];W[bb];FG[];B[cc];W[dd]FG[258:Unsaid]",
            "Opening | Figure 1. Moves 1 to 2 of 4 | Figure 2. Move 3 of 4 | Figure 3. Move 4 of 4",
        ),
        (
            ";B[aa]VW[aa:cc];W[bb]VW[aa:cc];B[ee]VW[]",
            "Figure 1. Moves 1 to 2 of 3 | Figure 2. Move 3 of 3",
        ),
        (
            "C[a];AB[aa]C[b];AE[aa]AW[bb]PL[W]C[c]",
            "Figure 1. Move 0 of 0: Black to play | Start: a | Start: b | \
             Figure 2. Move 0 of 0: White to play | Start: c",
        ),
        (
            "MA[aa]C[a];TR[bb]C[b]",
            "Figure 1. Move 0 of 0: Black to play | Start: a | (cross at A5) | \
             Figure 2. Move 0 of 0: Black to play | Start: b | (triangle at B4)",
        ),
        (
            "AB[ba]AW[aa]C[Take it.];B[ab]",
            "Figure 1. Move 0 of 1: Black to play | Start: Take it. | Figure 2. Move 1 of 1",
        ),
    ] {
        assert_eq!(outline(nodes), expected);
    }
    let passes = ";B[];W[]".repeat(30);
    assert_eq!(boards(&html(&format!("(;FG[]{passes})"))).len(), 2);
    assert!(html(&format!("(;{passes};B[]FG[])")).contains("Moves 1 to 60 of 61"));
}

#[test]
fn the_flags_of_fg_hold_on_the_page() {
    let page = |flags| html(&format!("(;SZ[9]FG[{flags}:];B[ba];W[aa];B[ab];W[];B[aa])"));
    let has = |flags| [">J<", "5 at 2", "r=\"3.3\""].map(|part| page(flags).contains(part));
    assert_eq!(has(256), [true, true, true]);
    assert_eq!(has(257), [false, true, true]);
    assert_eq!(has(260), [true, false, true]);
    assert_eq!(has(768), [true, true, false]);
    assert_eq!(has(32768 + 517), [true, true, true]);
    assert_eq!(boards(&page(256)), ["2 1 3"]);
    assert_eq!(boards(&page(1)), ["5 1 3"]);
    assert!(page(1).contains("2 at A9") && page(1).contains(">J<"));
}

#[test]
fn a_short_sheet_fills_one_page_and_a_longer_one_keeps_its_end_together() {
    let blocks = |figures: usize| {
        let page = html(&format!("(;{})", ";B[aa]FG[];AE[aa]".repeat(figures)));
        Vec::from_iter(page.split("<div").skip(1).map(|block| boards(block).len()))
    };
    assert_eq!([1, 6, 7, 13].map(blocks), [&[1][..], &[6], &[7], &[11, 2]]);
}

#[test]
fn variations_count_towards_the_limit_and_may_nest_to_any_depth() {
    let nested = |depth| {
        format!(
            "(;SZ[2]{}{})",
            "(;B[])(;W[]".repeat(depth),
            ")".repeat(depth)
        )
    };
    assert_eq!(html(&nested(3000)).matches("<figure>").count(), 3001);
    let sgf = format!("(;SZ[52]{})", "(;B[])".repeat(1400));
    let error = SheetOptions::new().sheet(&game(&sgf), ..).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLargeToDraw);
    assert!(error.to_string().contains("1335 diagrams"));
    assert!(
        SheetOptions::new()
            .variations(false)
            .sheet(&game(&sgf), ..)
            .is_ok()
    );
}

/// A tree in which each comment is a word of its own, and is followed by its node's label.
pub(crate) fn commented_tree() -> impl Strategy<Value = (String, Vec<(String, char)>)> {
    let content = "(|[BW]\\[[a-d][a-d]\\]|B\\[[a-d][a-d]\\]|W\\[[a-d]a\\]|A[BWE]\\[[a-d][a-d]\\])\
                   (FG\\[(0:)?\\]|VW\\[(aa:cc)?\\]|MN\\[1\\]|||||)";
    let label = prop::option::of(("[a-d][a-d]", prop::char::range('A', 'C')));
    prop::collection::vec((0..6u8, content, label), 1..30).prop_map(|nodes| {
        let (mut sgf, mut open, mut comments) = ("(;SZ[4](;".to_owned(), 2, Vec::new());
        for (index, (shape, content, label)) in nodes.into_iter().enumerate() {
            let (before, opened) = match shape {
                0 => ("(", 1),
                1 => (")(", 0),
                2 if open > 2 => ("))(", -1),
                _ => ("", 0),
            };
            open += opened;
            sgf += &format!("{before};{content}");
            if let Some((point, letter)) = label {
                sgf += &format!("LB[{point}:{letter}]C[said{index}.]");
                comments.push((format!("said{index}."), letter));
            }
        }
        (sgf + &")".repeat(open as usize), comments)
    })
}

proptest! {
    #![proptest_config(repeatable(100))]

    #[test]
    fn every_comment_is_there_once_and_its_letter_is_on_its_board(
        (sgf, comments) in commented_tree(),
        moves in 1..6u32,
    ) {
        let sheet = Sheet::new(&game(&sgf), .., NonZero::new(moves).unwrap())?.crop();
        let page = sheet.html().to_string();
        for (comment, letter) in comments {
            prop_assert_eq!(page.matches(&comment).count(), 1, "{}", comment);
            let before = page.split_once(&comment).unwrap().0;
            let is_under_diagram = before.rfind("<section") > before.rfind("</section>");
            let start = if is_under_diagram { "<section" } else { "<section class=\"figure" };
            let board = &boards(&before[before.rfind(start).unwrap()..])[0];
            prop_assert!(board.contains(letter), "{}", comment);
        }
    }
}
