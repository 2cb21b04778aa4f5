//! Merging games into one tree.

use std::fmt::Write;

use kifu::Document;
use kifu_go::{ErrorKind, Merger, Symmetry};
use proptest::prelude::*;

use crate::{document, repeatable};

/// The games are called `a`, `b` and so on.
fn merge(games: &[impl AsRef<[u8]>]) -> Document {
    let mut merger = Merger::new(document(&games[0]), "reviews/a").unwrap();
    for (game, name) in games[1..].iter().zip('b'..) {
        merger
            .add(document(game), &format!("reviews/{name}"))
            .unwrap();
    }
    merger.finish().unwrap()
}

fn assert_merges(cases: &[(&[&str], &str)]) {
    for (games, merged) in cases {
        assert_eq!(
            String::from_utf8(merge(games).save().unwrap()).unwrap(),
            *merged
        );
    }
}

#[test]
fn equal_moves_are_one_node_however_they_are_written() {
    #[rustfmt::skip]
    assert_merges(&[
        (&["(;GM[1] ;B[pd] ;W[])", "(;AP[x:1]SZ[19];B[pd];W[tt];B[aa])"], "(;GM[1] ;B[pd] ;W[];B[aa])"),
        (&["(;GM[1];B[pd](;W[dp];B[aa])(;W[dp];B[bb]))"], "(;GM[1];B[pd](;W[dp](;B[aa])(;B[bb])))"),
        (&["(;GM[1];B[qd];W[dp])", "(;GM[1];B[qd];C[Hm.];;W[dp];B[aa])"], "(;GM[1];B[qd]C[Hm.];W[dp];B[aa])"),
        (&["(;GM[1];B[qd];C[End.])", "(;GM[1];B[qd];W[dp])"], "(;GM[1];B[qd];C[End.];W[dp])"),
        (&["(;GM[1];B[qd])", "(;GM[1]B[qd]BL[9];W[dp])"], "(;GM[1];B[qd]BL[9];W[dp])"),
        (&["(;GM[1]B[qd])", "(;GM[1];B[qd];W[dp])"], "(;GM[1]B[qd];W[dp])"),
        (&["(;GM[1]B[qd])", "(;GM[1];B[jj])"], "(;GM[1](;B[qd])(;B[jj]))"),
        (&["(;HA[2];W[qf])", "(;HA[2];AB[pd][dp]PL[W];W[qf];B[aa])"], "(;HA[2];W[qf];B[aa])"),
        (&["(;GM[1];AB[aa:ab];W[qf])", "(;AB[ab][aa];W[jj])"], "(;GM[1];AB[aa:ab](;W[qf])(;W[jj]))"),
        (&["(;B[qd];AB[aa:ab];W[jj])", "(;B[qd];AB[ab][aa];W[kk])"], "(;B[qd];AB[aa:ab](;W[jj])(;W[kk]))"),
        (&["(;SZ[9](;GN[1]AB[ba])(;GN[2]AB[ba]))", "(;SZ[9](;GN[2]AB[ba];W[ee])(;GN[3]AB[cc]))"], "(;SZ[9](;GN[1]AB[ba])(;GN[2]AB[ba];W[ee])(;GN[3]AB[cc]))"),
        (&["(;B[qd](;W[aa])(;N[Plan];W[aa]))", "(;B[qd](;W[aa])(;N[Plan];W[bb]))"], "(;B[qd](;W[aa])(;N[Plan](;W[aa])(;W[bb])))"),
    ]);
}

#[test]
fn a_comment_stands_once_and_says_whose_it_is() {
    #[rustfmt::skip]
    assert_merges(&[
        (&["(;GM[1];B[qd])", "(;GM[1];B[qd]C[One.])"], "(;GM[1];B[qd]C[One.])"),
        (&["(;C[All.];B[qd]C[One.])", "(;C[All. ];B[qd]C[Two.];W[aa]C[Three.])"], "(;C[All.];B[qd]C[a:\nOne.\n\nb:\nTwo.];W[aa]C[b:\nThree.])"),
        (&["(;C[Chat\nOne.])", "(;C[Chat\n\nTwo.])", "(;C[Chat])"], "(;C[Chat\n\na:\nOne.\n\nb:\nTwo.])"),
        (&["(;C[Chat\nMore])", "(;C[Chat])"], "(;C[Chat\nMore])"),
        (&["(;C[a:\nOne.\n\nb:\nTwo.])", "(;C[Two.])"], "(;C[a:\nOne.\n\nb:\nTwo.])"),
        (&["(;AN[Ann]C[x])", "(;AN[Bo]C[y])"], "(;AN[Ann]C[Ann (a):\nx\n\nBo (b):\ny\n\nIn Bo (b): AN[Bo\\]])"),
        (&["(;C[x])", "(;C[y])", "(;C[y])", "(;C[y])", "(;C[y])"], "(;C[a:\nx\n\nb, c, d and 1 more:\ny])"),
    ]);
    let mut merger = Merger::new(document("(;C[x];B[qd]C[Mine.])"), "both").unwrap();
    merger.add(document("(;C[y])"), "both").unwrap();
    let merged = merger.finish().unwrap().to_string();
    assert_eq!(merged, "(;C[both #1:\nx\n\nboth #2:\ny];B[qd]C[Mine.])");
}

#[test]
fn what_a_node_has_no_room_for_is_quoted() {
    #[rustfmt::skip]
    assert_merges(&[
        (&["(;;B[qd]TR[aa]LB[bb:A]LN[aa:bb])", "(;;B[qd]TR[aa:ab]LB[bb:A][cc:B]LN[bb:aa]XY[z])"], "(;;B[qd]TR[aa][ab]LB[bb:A][cc:B]LN[aa:bb]XY[z])"),
        (&["(;GM[1];B[qd]TR[aa]LB[bb:A]TE[1]BL[30])", "(;GM[1];B[qd]SQ[aa:ba]LB[bb:1]BM[1]BL[30.0])"], "(;GM[1];B[qd]TR[aa]LB[bb:A]TE[1]BL[30]SQ[ba]C[In b: SQ[aa\\] LB[bb:1\\] BM[1\\]])"),
        (&["(;PB[Ann]PW[]RE[B+R]KM[6.5];B[qd])", "(;PW[Bo]RE[B+Resign]KM[7.5]EV[Cup];B[qd])"], "(;PB[Ann]PW[Bo]RE[B+R]KM[6.5]EV[Cup]C[In b: KM[7.5\\]];B[qd])"),
        (&["(;PB[Ann];B[qd];W[aa])", "(;PB[Cy]RE[W+R];B[qd];W[bb];B[cc])"], "(;PB[Ann];B[qd](;W[aa])(;W[bb]C[In b: PB[Cy\\] RE[W+R\\]];B[cc]))"),
        (&["(;PB[Ann];B[qd])", "(;PB[Cy]RE[W+R])"], "(;PB[Ann]C[In b: PB[Cy\\] RE[W+R\\]];B[qd])"),
        (&["(;PB[Ann];B[qd])", "(;GM[1];B[qd];W[aa]RE[W+R])"], "(;PB[Ann];B[qd];W[aa]C[In b: RE[W+R\\]])"),
    ]);
}

#[test]
fn a_letter_or_a_mark_that_two_games_use_says_whose_it_is() {
    #[rustfmt::skip]
    assert_merges(&[
        (&["(;LB[aa:A]C[A is good.])", "(;LB[bb:A][cc:B]C[A is bad.])"], "(;LB[aa:A][bb:A][cc:B]C[a:\nA is good.\n\nb:\nA is bad.\n\nIn b: LB[bb:A\\]])"),
        (&["(;TR[aa]C[Weak.])", "(;TR[aa][bb]SQ[cc])"], "(;TR[aa][bb]C[Weak.\n\nIn b: TR[bb\\]]SQ[cc])"),
        (&["(;LB[aa:A])", "(;LB[bb:A])"], "(;LB[aa:A][bb:A])"),
    ]);
}

#[test]
fn an_earlier_merge_is_neither_repeated_nor_signed_again() {
    let merge = |games: &[(&str, &str)]| {
        let mut merger = Merger::new(document(games[0].1), games[0].0).unwrap();
        for (name, game) in &games[1..] {
            merger.add(document(game), name).unwrap();
        }
        merger.finish().unwrap().to_string()
    };
    let ann = (
        "ann.sgf",
        "(;C[Chat\nOne.\n\nBetter:\nA];B[qd]BL[1]C[Hers.])",
    );
    let bo = ("bo.sgf", "(;C[Chat\nTwo.];B[qd]BL[2])");
    let merged = merge(&[ann, bo]);
    let both = ("both.sgf", &*merged);
    for games in [
        &[ann, bo, both][..],
        &[ann, both, bo],
        &[both, ann, bo],
        &[ann, both],
    ] {
        assert_eq!(merge(games), merged, "{games:?}");
    }
    let three = merge(&[both, ("cy.sgf", "(;C[Chat\nThree.])")]);
    assert_eq!(three, merged.replace("Two.", "Two.\n\ncy.sgf:\nThree."));

    // A heading that only looks like a signature is text like any other.
    let other = merge(&[("ann.sgf", "(;C[x])"), ("bo.sgf", "(;C[See cy.sgf:\nx])")]);
    assert!(other.contains("See cy.sgf:\nx"), "{other}");
}

#[test]
fn a_copy_is_turned_to_fit() {
    let mut merger = Merger::new(document("(;SZ[5:3]AB[aa];W[bb])"), "a").unwrap();
    let turned = merger.add(document("(;SZ[3:5]AB[ca];W[bb]TR[ae];B[cb])"), "b");
    assert_eq!(turned.unwrap().symmetry(), Symmetry::CLOCKWISE_270);
    let merged = merger.finish().unwrap().to_string();
    assert_eq!(merged, "(;SZ[5:3]AB[aa];W[bb]TR[ec];B[ba])");
}

#[test]
fn charsets_may_differ() {
    let merged = merge(&[&b"(;CA[Latin-1]C[\xe9])"[..], b"(;CA[GBK]C[\xba\xda])"]);
    assert_eq!(
        merged.save().unwrap(),
        "(;CA[UTF-8]C[a:\né\n\nb:\n黑])".as_bytes()
    );
}

#[test]
fn another_board_is_refused_and_changes_nothing() {
    let mut merger = Merger::new(document("(;SZ[9]AB[aa];W[bb])"), "a").unwrap();
    let mut refusal = |sgf: &str| merger.add(document(sgf), "b").unwrap_err();
    let expected = "the board is 13x13, but that of the first game is 9x9";
    assert_eq!(refusal("(;SZ[13]AB[aa])").to_string(), expected);
    assert_eq!(refusal("(;SZ[9]AB[bb]C[x])").code(), "other-setup");
    assert_eq!(refusal("(;GM[2])").kind(), ErrorKind::NotGo);
    assert_eq!(merger.finish().unwrap().revision(), 0);
}

/// In quadratic time, each of these would take minutes.
#[test]
fn many_children_copies_and_names_are_merged() {
    const MANY: usize = 5_000;
    let repeated = |part: &dyn Fn(usize) -> String| String::from_iter((0..MANY).map(part));
    let wide = format!("(;GM[1]{})", repeated(&|it| format!("(;N[{it}];B[aa])")));
    assert_eq!(merge(&[&wide, &wide]).nodes().count(), 2 * MANY + 1);

    let letter = |digit: u8| char::from(digit - b'0' + b'A');
    let letters = |it: usize| String::from_iter(format!("{it:05}").bytes().map(letter));
    let names = format!("(;{})", repeated(&|it| format!("{}[{it}]", letters(it))));
    let merged = merge(&["(;GM[1])", &names]).to_string();
    assert!(merged.len() >= names.len());

    let mut merger = Merger::new(document("(;SZ[3];B[aa])"), "first").unwrap();
    for copy in 0..MANY {
        let sgf = format!("(;SZ[3];B[aa]C[All\n{copy}]LB[bb:{copy}])");
        merger.add(document(&sgf), "copies").unwrap();
    }
    let merged = merger.finish().unwrap().to_string();
    assert_eq!(merged.matches("All").count(), 1);
    assert_eq!(merged.matches("[bb:").count(), MANY);
}

/// A small tree on a small board, so that many lines are shared. Each comment is the node's own.
fn tree(name: char) -> impl Strategy<Value = String> {
    const EXTRAS: [&str; 8] = [
        "",
        "",
        "",
        "TR[ab]",
        "SQ[aa:ab]",
        "LB[ba:A]",
        "LB[ba:B]",
        "GB[1]",
    ];
    let node = (0..12_usize, 0..8_usize, any::<bool>(), 0..6_u8);
    prop::collection::vec(node, 0..14).prop_map(move |nodes| {
        let (mut sgf, mut depth) = (String::from("(;SZ[3]"), 0);
        for (index, (kind, extra, has_comment, shape)) in nodes.into_iter().enumerate() {
            if shape < 2 && depth > 0 {
                let closed = 1 + usize::from(shape == 0 && depth > 1);
                sgf += &")".repeat(closed);
                depth -= closed;
            }
            let point = ["aa", "ba", "bb", "cb", ""][kind % 5];
            _ = match kind {
                0..5 => write!(sgf, "(;B[{point}]"),
                5..10 => write!(sgf, "(;W[{point}]"),
                10 if index > 0 => write!(sgf, "(;AW[cc]"),
                _ => write!(sgf, "(;"),
            };
            sgf += EXTRAS[extra];
            if has_comment {
                _ = write!(sgf, "C[<{name}{index}>]");
            }
            depth += 1;
        }
        sgf + &")".repeat(depth + 1)
    })
}

/// A game of any properties, wherever they may or may not stand.
fn odd_game() -> impl Strategy<Value = String> {
    #[rustfmt::skip]
    const PARTS: [&str; 40] = [
        ";B[aa]", ";W[ba]", ";B[bb]", ";W[ab]", ";B[cc]", ";W[]", ";B[zz]", ";W[?]", ";", ";", "(;", "(;", ")(;", ")(;",
        "B[cb]", "AB[ca]", "AW[aa:bb]", "AE[aa]", "AB[]", "PL[W]", "HA[2]", "SZ[7]", "CA[GBK]", "PB[x]", "RE[B+R]",
        "GN[y]", "C[1]", "C[1\n2]", "C[黑]", "C[]", "TR[aa:cc]", "SQ[bb][zz]", "LB[aa:A]", "LB[aa:B]", "VW[]",
        "MN[7]", "TE[1]", "KM[5]", "Odd[x]", "b[x]",
    ];
    let parts = prop::collection::vec(prop::sample::select(&PARTS[..]), 0..16);
    parts.prop_map(|parts| {
        let sgf = String::from("(;SZ[7](;") + &parts.concat();
        let open = sgf.matches('(').count() - sgf.matches(')').count();
        // Without the first variation, the parts start in the root.
        let is_plain = parts.len() % 2 == 0 && !parts.contains(&")(;");
        sgf.replacen(
            "(;SZ[7](;",
            if is_plain { "(;SZ[7]" } else { "(;SZ[7](;" },
            1,
        ) + &")".repeat(open - usize::from(is_plain))
    })
}

proptest! {
    #![proptest_config(repeatable(200))]

    #[test]
    fn odd_games_lose_nothing(a in odd_game(), b in odd_game()) {
        kifu_checks::trees::check([&*a, &b, &a].concat().as_bytes());
    }

    /// The check holds that each line, comment and mark of each game is in the tree.
    #[test]
    fn every_line_of_every_game_is_in_the_tree(a in tree('a'), b in tree('b'), c in tree('c')) {
        kifu_checks::trees::check([&*a, &b, &c].concat().as_bytes());
        let mut merger = Merger::new(document(&a), "a").unwrap();
        let added = [b, c].into_iter().filter(|it| merger.add(document(it), "other").is_ok());
        let all = String::from_iter(added) + &a;
        let merged = merger.finish().unwrap().to_string();
        for comment in all.split(['[', ']']).filter(|it| it.starts_with('<')) {
            prop_assert_eq!(merged.matches(comment).count(), 1, "{} in {}", comment, merged);
        }
    }
}

#[test]
fn fuzz_seeds() {
    for seed in kifu_checks::seeds("trees") {
        kifu_checks::trees::check(&seed);
    }
}
