//! Cutting a game, dividing it and swapping its colours keep its positions, and merging the games of an
//! input loses none of their lines, comments and marks.

use std::collections::{BTreeSet, HashMap};

use kifu::{Color, Document, NodeId, NodeRef, Options};
use kifu_go::{Board, Cursor, ErrorKind, Merger, Move, Rectangle, Size, Turn};

/// Each node's board takes 4 KB.
const MOST_NODES: usize = 500;

/// Panics if an invariant fails for the games in `data`.
pub fn check(data: &[u8]) {
    let games = Options::new().recover(true).games(data).flatten();
    let games = games.map(|game| game.edit().unwrap());
    let games = Vec::from_iter(
        games
            .filter(|game| game.nodes().count() <= MOST_NODES)
            .take(8),
    );
    for game in &games {
        branches_have_all_the_moves(game);
        if Cursor::new(game).is_ok() {
            cut_keeps_the_positions(game, data.len());
            swapping_swaps_each_position(game);
        }
    }
    merging_loses_nothing(&games);
}

/// The move and the board at each node that has a move, in file order.
fn positions(game: &Document) -> Vec<(Move, Board)> {
    let (mut cursor, mut positions) = (Cursor::new(game).unwrap(), Vec::new());
    loop {
        positions.extend(played(&cursor).map(|played| (played, cursor.board().clone())));
        if !cursor.next_node() {
            return positions;
        }
    }
}

fn played(cursor: &Cursor<&Document>) -> Option<Move> {
    (cursor.step()).map(|step| Move::new(step.color(), step.point()))
}

fn main_line(game: &Document) -> Vec<(Move, Board)> {
    let mut positions = positions(game);
    positions.truncate(game.main_line().filter(has_move).count());
    positions
}

fn has_move(node: &NodeRef<'_>) -> bool {
    node.get("B").or(node.get("W")).is_some()
}

/// Whether a node after the root says something of the board, which counts only in some places.
fn has_late_terms(game: &Document) -> bool {
    let has_terms = |node: NodeRef<'_>| {
        ["GM", "SZ", "HA", "HD"]
            .iter()
            .any(|it| node.get(it).is_some())
    };
    game.nodes().skip(1).any(has_terms)
}

/// Whether a node has more than one move, of which the colours decide what counts.
fn has_crowded_move(game: &Document) -> bool {
    (game.nodes()).any(|node| node.values("B").chain(node.values("W")).count() > 1)
}

fn branches_have_all_the_moves(book: &Document) {
    let moves = |game: &Document| game.nodes().skip(1).filter(has_move).count();
    let games = Vec::from_iter(kifu_go::branches(book.clone()).unwrap().map(Result::unwrap));
    assert!(games.is_empty() || games.iter().map(moves).sum::<usize>() == moves(book));
    for game in games {
        assert_reads_back(&game);
    }
}

fn assert_reads_back(game: &Document) {
    let saved = game.to_game();
    assert_eq!(saved.as_game().edit().unwrap(), *game);
}

fn cut_keeps_the_positions(game: &Document, seed: usize) {
    let line = main_line(game);
    let from = seed % (line.len() + 1);
    let to = from + seed / 3 % (line.len() - from + 1);
    let mut part = game.clone();
    if let Err(error) = kifu_go::cut(&mut part, from as u32..to as u32) {
        return assert_eq!((error.kind(), &part), (ErrorKind::Book, game));
    }
    assert_reads_back(&part);
    // Where the third of three implied stones is goes by the moves.
    if has_late_terms(game) || has_crowded_move(game) || (from == 0 && has_handicap(game)) {
        return;
    }
    assert_eq!(main_line(&part), line[from..to]);
    if from > 0 {
        assert_eq!(*Cursor::new(&part).unwrap().board(), line[from - 1].1);
    }
}

fn has_handicap(game: &Document) -> bool {
    (game.nodes()).any(|node| node.get("HA").or(node.get("HD")).is_some())
}

fn swapping_swaps_each_position(game: &Document) {
    let mut swapped = game.clone();
    if let Err(error) = kifu_go::swap_colors(&mut swapped) {
        return assert_eq!(error.kind(), ErrorKind::Edit);
    }
    assert_reads_back(&swapped);
    if has_crowded_move(game) {
        return;
    }
    let (before, after) = (positions(game), positions(&swapped));
    assert_eq!(before.len(), after.len());
    for ((old_move, old), (new_move, new)) in before.iter().zip(&after) {
        assert_eq!(Move::new(!old_move.color(), old_move.point()), *new_move);
        assert!(
            old.stones()
                .map(|stone| stone.map(|it: Color| !it))
                .eq(new.stones())
        );
    }
}

/// What a tree has after each sequence of moves: the lines of its comments, and its marked points.
type Contents = HashMap<Vec<Move>, BTreeSet<String>>;

fn contents(game: &Document) -> Contents {
    let (mut cursor, mut contents) = (Cursor::new(game).unwrap(), Contents::new());
    let mut lines = HashMap::<NodeId, Vec<Move>>::new();
    loop {
        let node = cursor.node();
        let mut line = (node.parent()).map_or_else(Vec::new, |parent| lines[&parent.id()].clone());
        line.extend(played(&cursor));
        // What a root says beside its move may be of the position before that.
        let place = if node.parent().is_some() {
            line.clone()
        } else {
            Vec::new()
        };
        contents.entry(line.clone()).or_default();
        let said = said(node, cursor.board().size());
        contents.entry(place).or_default().extend(said);
        lines.insert(node.id(), line);
        if !cursor.next_node() {
            return contents;
        }
    }
}

fn said(node: NodeRef<'_>, size: Size) -> Vec<String> {
    let mut said = Vec::new();
    for comment in node.values("C").map(|value| value.text()) {
        said.extend(comment.lines().map(|line| line.trim().to_owned()));
    }
    for name in ["TR", "SQ", "CR", "MA"] {
        let ranges = node
            .values(name)
            .filter_map(|it| Rectangle::from_sgf(it.raw()));
        let points = ranges.flat_map(|range| range.points(size));
        said.extend(points.map(|point| format!("{name}[{point}]")));
    }
    let labels = node.values("LB").map(|label| label.simple_text());
    said.extend(labels.map(|label| format!("LB[{}]", label.trim())));
    said.retain(|text| !text.is_empty() && text != "LB[]");
    said
}

fn merging_loses_nothing(games: &[Document]) {
    let Some(Ok(mut merger)) = games.first().map(|it| Merger::new(it.clone(), "a")) else {
        return;
    };
    let mut added = vec![games[0].clone()];
    for (game, name) in games[1..].iter().zip(["a", "b", "c"].iter().cycle()) {
        match merger.add(game.clone(), name) {
            Ok(turned) => {
                let mut game = game.clone();
                Turn::from(turned.symmetry()).apply(&mut game).unwrap();
                added.push(game);
            }
            Err(error) if error.kind() == ErrorKind::Edit => return,
            Err(_) => {}
        }
    }
    let Ok(tree) = merger.finish() else { return };
    assert_reads_back(&tree);
    if added
        .iter()
        .any(|game| has_late_terms(game) || has_crowded_move(game))
    {
        return;
    }
    let moves = |game| Vec::from_iter(main_line(game).into_iter().map(|(played, _)| played));
    assert!(moves(&tree).starts_with(&moves(&games[0])));
    let merged = contents(&tree);
    for (line, said) in added.iter().flat_map(contents) {
        let kept = &merged[&line];
        let is_quoted = |text: &str| {
            let name = text.get(..3).filter(|it| it.ends_with('['));
            name.is_some_and(|name| {
                kept.iter()
                    .any(|it| it.contains(name) && it.starts_with("In "))
            })
        };
        for text in said {
            assert!(
                kept.contains(&text) || is_quoted(&text),
                "{text} after {line:?} in {tree}"
            );
        }
    }
    assert!(merged.len() <= added.iter().map(|game| contents(game).len()).sum());
}
