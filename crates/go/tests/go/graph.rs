//! The graph of the win rate.

use kifu_go::{Evaluations, SheetOptions, WinrateGraph};

use crate::game;

/// A game in which Black's chance after each move is this many percent, where that is known.
fn evaluated(percents: &[Option<u32>]) -> String {
    let node = |(index, percent): (usize, &Option<u32>)| {
        let value = percent.map(|percent| format!("SBKV[{percent}]"));
        format!(";{}[]{}", ["B", "W"][index % 2], value.unwrap_or_default())
    };
    format!(
        "(;SZ[5]{})",
        String::from_iter(percents.iter().enumerate().map(node))
    )
}

fn graph(sgf: &str) -> Option<WinrateGraph> {
    WinrateGraph::new(&Evaluations::read(&game(sgf)).unwrap())
}

#[test]
fn the_five_largest_losses_are_marked_and_their_words_keep_apart() {
    let graph = graph(&evaluated(
        &[50, 90, 20, 26, 10, 60, 30, 80, 99, 99].map(Some),
    ))
    .unwrap();
    assert!(graph.mistakes().eq([2, 3, 6, 7, 8]));
    let svg = graph.svg().to_string();
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let mistakes = (svg.descendants()).filter(|node| node.attribute("class") == Some("mistake"));
    let mut last_label = f64::MIN;
    for (mistake, number) in mistakes.zip(graph.mistakes()) {
        let x = |tag, name| -> f64 {
            let part = mistake.children().find(|node| node.has_tag_name(tag));
            part.unwrap().attribute(name).unwrap().parse().unwrap()
        };
        assert_eq!(x("circle", "cx"), graph.svg_x(number));
        assert!(x("text", "x") > last_label + 100.0 && x("text", "x") < 670.0);
        last_label = x("text", "x");
    }
    assert!(last_label > 0.0);
}

#[test]
fn a_gap_is_nobodys_mistake_and_one_value_is_no_graph() {
    let gap = graph(&evaluated(&[Some(90), None, Some(10)])).unwrap();
    assert_eq!(gap.mistakes().count(), 0);
    assert!(graph(&evaluated(&[Some(90), None])).is_none());
}

#[test]
fn a_sheet_has_the_graph() {
    let sgf = evaluated(&[50, 90].map(Some));
    let sheet = SheetOptions::new().sheet(&game(&sgf), ..).unwrap();
    assert!((sheet.html().to_string()).contains(&graph(&sgf).unwrap().svg().to_string()));
    assert!((sheet.text().to_string()).contains("Largest mistakes: White 2 −40%\n"));
}
