//! Arbitrary trees come back whole through the writer and the reader.

use arbitrary::Unstructured;
use kifu::{Arena, ErrorKind, Options, TreeBuilder};

use super::generate;

/// Makes a game from the bytes, and checks it as events and as a tree.
pub fn check(data: &[u8]) {
    let Ok(events) = generate::game(&mut Unstructured::new(data), "FF") else {
        return;
    };
    let arena = Arena::new();
    let mut builder = TreeBuilder::new(&arena);
    events
        .iter()
        .for_each(|&event| builder.push(event).unwrap());
    let tree = builder.finish().unwrap();
    for node in tree.nodes() {
        assert!(
            node.children()
                .all(|child| child.parent().unwrap().index() == node.index())
        );
    }
    assert_eq!(
        tree.nodes()
            .map(|node| node.children().count())
            .sum::<usize>(),
        tree.nodes().len() - 1
    );

    let (from_events, from_tree) = (
        generate::write(events.iter().copied()),
        generate::write(tree.events()),
    );
    for options in [Options::new(), Options::new().recover(true)] {
        assert_eq!(
            options
                .events(&from_events)
                .collect::<Result<Vec<_>, _>>()
                .unwrap(),
            events
        );
        for written in [&from_events, &from_tree] {
            let again = options.parse(written, &arena).unwrap();
            assert_eq!(again, tree);
            let parents = |tree: kifu::Tree<'_>| -> Vec<_> {
                tree.nodes()
                    .map(|node| node.parent().map(|parent| parent.index()))
                    .collect()
            };
            assert_eq!(parents(again), parents(tree));
            assert_eq!(
                options
                    .games(written)
                    .flat_map(|game| game.unwrap().repairs())
                    .find(|repair| repair.kind() != ErrorKind::GuessedCharset),
                None
            );
        }
    }
}
