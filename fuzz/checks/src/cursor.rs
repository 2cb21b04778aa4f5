//! A cursor sees what a replay does, on a tree as on a document, and a turned game is the same game.

use kifu::{Arena, Document, Game};
use kifu_go::{Board, Cursor, Nodes, Replay, Step, Symmetry, Turn};

/// Each node's board takes 4 KB.
const MOST_NODES: usize = 1000;

/// The move and the board at each node, in file order.
fn walk<N: Nodes>(nodes: N) -> Vec<(Option<Step>, Board)> {
    let mut cursor = Cursor::new(nodes).unwrap();
    let mut seen = Vec::new();
    loop {
        seen.push((cursor.id(), (cursor.step(), cursor.board().clone())));
        if cursor.next_variation() {
            assert!(cursor.previous_variation());
            assert_eq!(cursor.id(), seen[seen.len() - 1].0);
        }
        if !cursor.next_node() {
            break;
        }
    }
    for (id, (step, board)) in seen.iter().rev() {
        assert!(cursor.go_to(*id));
        assert_eq!((cursor.step(), cursor.board()), (*step, board));
    }
    seen.into_iter().map(|(_, found)| found).collect()
}

/// The game must be one that can be replayed.
pub(crate) fn check(game: &Game<'_>) {
    let document = game.edit().unwrap();
    if document.nodes().count() > MOST_NODES {
        return;
    }
    let seen = walk(&document);
    let mut replay = Replay::new();
    let saved = document.to_game();
    let mut lines = replay.all_lines(&saved.as_game()).unwrap();
    for (step, board) in seen.iter().filter(|(step, _)| step.is_some()) {
        assert_eq!(lines.next().map(Result::unwrap), *step);
        assert_eq!(lines.board(), board);
    }
    assert!(lines.next().is_none());

    // A tree merges a repeated property, which changes the order of a node's setup.
    let arena = Arena::new();
    if let Some(tree) = game
        .tree(&arena)
        .ok()
        .filter(|tree| tree.repairs().count() == 0)
    {
        assert_eq!(walk(tree), seen);
    }
    let symmetry = Symmetry::ALL[game.bytes().len() % 8];
    positions_turn_with_the_game(document, symmetry, &seen);
}

fn positions_turn_with_the_game(
    mut document: Document,
    symmetry: Symmetry,
    before: &[(Option<Step>, Board)],
) {
    let turned = Turn::from(symmetry).apply(&mut document).unwrap();
    for unturned in turned.unturned() {
        assert!(!unturned.to_string().contains(char::is_control));
    }
    let after = walk(&document);
    assert_eq!(after.len(), before.len());
    for ((step, board), (turned_step, turned_board)) in before.iter().zip(&after) {
        let verdict = |step: Step| (step.illegal(), step.captures());
        assert_eq!(step.map(verdict), turned_step.map(verdict));
        let size = board.size();
        assert_eq!(turned_board.size(), symmetry.apply_to_size(size));
        // Handicap stones that were implied may now be listed, some nodes before the first move.
        for point in size.points().filter(|_| step.is_some()) {
            assert_eq!(
                board.get(point),
                turned_board.get(symmetry.apply(point, size))
            );
        }
    }
}
