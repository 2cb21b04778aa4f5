//! What takes moves in runs says what the events do: a main line, and a tree.

use kifu::internal::{MainLineVisitor, ShortMove, count_and_visit_from, visit_main_line};
use kifu::{Arena, Event, Game, TreeBuilder};

/// Each node, property and value, as a letter and its bytes.
#[derive(Debug, Default, PartialEq)]
struct Seen(Vec<(char, Vec<u8>)>);

impl MainLineVisitor<'_> for Seen {
    fn moves(&mut self, moves: &[ShortMove]) {
        for &[name, _, column, row] in moves {
            (self.0).extend([('n', vec![]), ('p', vec![name]), ('v', vec![column, row])]);
        }
    }

    fn event(&mut self, event: Event<'_>) {
        self.0.push(match event {
            Event::Node => ('n', vec![]),
            Event::Property(name) => ('p', name.raw().into()),
            Event::Value(value) => ('v', value.raw().into()),
            Event::StartVariation | Event::EndVariation => panic!("{event:?} in a main line"),
        });
    }
}

/// Panics if they differ.
pub fn check(game: &Game<'_>) {
    check_main_line(game);
    if game.is_grammatical() {
        check_tree(game);
    }
}

fn check_tree(game: &Game<'_>) {
    let arena = Arena::new();
    let mut builder = TreeBuilder::new(&arena);
    (game.events()).for_each(|event| builder.push(event.unwrap()).unwrap());
    // Where a property is repeated, the builder fails.
    let tree = game.tree(&arena).ok();
    let tree = tree.filter(|tree| tree.repairs().next().is_none());
    assert_eq!(tree, builder.finish().ok());
}

fn check_main_line(game: &Game<'_>) {
    let (mut seen, mut expected) = (Seen::default(), Seen::default());
    visit_main_line(game, &mut seen);
    let events = || game.events().map_while(Result::ok);
    (events().take_while(|event| *event != Event::EndVariation))
        .filter(|event| *event != Event::StartVariation)
        .for_each(|event| expected.event(event));
    assert_eq!(seen, expected);
    let mut seen = Seen::default();
    if let Some(nodes) = count_and_visit_from(game, game.offset(), &mut seen) {
        assert_eq!(seen, expected);
        let all = events().filter(|event| *event == Event::Node);
        assert_eq!(nodes, all.count() as u64);
    }
}
