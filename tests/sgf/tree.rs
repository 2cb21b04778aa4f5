//! The arena tree and its builder.

use kifu::{Arena, ErrorKind, Event, Ident, Node, TreeBuilder, Value};

use crate::RECOVER;

fn indices<'a>(nodes: impl Iterator<Item = Node<'a>>) -> Vec<usize> {
    nodes.map(|node| node.index()).collect()
}

#[test]
fn nodes_are_linked_in_file_order() {
    let arena = Arena::new();
    let tree = kifu::parse("(;;(;(;)(;;))(;)(;))", &arena).unwrap();
    let parents: Vec<_> = tree
        .nodes()
        .map(|node| node.parent().map(|node| node.index()))
        .collect();
    assert_eq!(
        parents,
        [
            None,
            Some(0),
            Some(1),
            Some(2),
            Some(2),
            Some(4),
            Some(1),
            Some(1)
        ]
    );
    assert_eq!(indices(tree.node(1).unwrap().children()), [2, 6, 7]);
    assert_eq!(indices(tree.main_line()), [0, 1, 2, 3]);
    assert!(tree.node(8).is_none());
}

#[test]
fn equality_ignores_spelling_but_not_shape() {
    let arena = Arena::new();
    let parse = |text: &'static str| kifu::parse(text, &arena).unwrap();
    assert_eq!(parse("(;A[x](;B[\\y](;C[z])))"), parse("(;A[x];B[y];C[z])"));
    assert_ne!(parse("(;A[x](;B[y])(;C[z]))"), parse("(;A[x];B[y];C[z])"));
}

#[test]
fn a_repeated_property_is_refused_with_its_place() {
    let error = kifu::parse("(;B[aa];AB[x]C[y]\nAB[z])", &Arena::new()).unwrap_err();
    assert_eq!(
        (error.kind(), error.span(), error.line()),
        (ErrorKind::RepeatedProperty, 18..20, 2)
    );
    // These share a bit in the quick test.
    assert!(kifu::parse("(;AXB[x]AYB[y]AB[z])", &Arena::new()).is_ok());
}

#[test]
fn recovery_merges_every_spelling_of_a_name() {
    let arena = Arena::new();
    let tree = RECOVER
        .parse("(;AB[a]AB[b]C[c]AddBlack[d][e])", &arena)
        .unwrap();
    assert_eq!(tree, kifu::parse("(;AB[a][b][d][e]C[c])", &arena).unwrap());
    assert_eq!(
        tree.repairs()
            .map(|repair| repair.span())
            .collect::<Vec<_>>(),
        [7..9, 16..24]
    );
}

#[test]
fn parse_refuses_to_drop_a_second_game() {
    let error = kifu::parse("(;)\n(;)", &Arena::new()).unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::ExtraGame, 2));
}

#[test]
fn the_builder_refuses_events_out_of_order() {
    use Event::{EndVariation as End, Node, StartVariation as Start};
    let (name, value) = (
        Event::Property(Ident::new("C").unwrap()),
        Event::Value(Value::literal("")),
    );
    let arena = Arena::new();
    for events in [
        &[Node][..],
        &[Start, End],
        &[Start, Node, value],
        &[Start, Node, name, Node],
        &[Start, Node, Start, Node, End, Node],
        &[Start, Node, End, Start],
        &[Start, Node, End, End],
    ] {
        let mut builder = TreeBuilder::new(&arena);
        let refused = events
            .iter()
            .position(|&event| builder.push(event).is_err());
        assert_eq!(refused, Some(events.len() - 1), "{events:?}");
    }
    assert_eq!(
        TreeBuilder::new(&arena).finish().unwrap_err().kind(),
        ErrorKind::MisplacedEvent
    );
}
