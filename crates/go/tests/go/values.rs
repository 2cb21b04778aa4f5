//! Points, symmetries and the typed values of properties.

use std::collections::BTreeSet;

use kifu::{Color, Event};
use kifu_go::{Label, Line, Move, Point, Rectangle, Size, Symmetry, Target};
use proptest::prelude::*;

use crate::{game, repeatable};

fn point(text: &str) -> Point {
    text.parse().unwrap()
}

#[test]
fn named_symmetries_turn_clockwise() {
    let size = Size::new(5, 3).unwrap();
    for (symmetry, turned, shape) in [
        (Symmetry::IDENTITY, "ba", "5x3"),
        (Symmetry::CLOCKWISE_90, "cb", "3x5"),
        (Symmetry::CLOCKWISE_180, "dc", "5x3"),
        (Symmetry::CLOCKWISE_270, "ad", "3x5"),
        (Symmetry::MIRROR, "da", "5x3"),
    ] {
        assert_eq!(symmetry.apply(point("ba"), size), point(turned));
        assert_eq!(symmetry.apply(point("ad"), size), point("ad"));
        assert_eq!(symmetry.apply_to_size(size).to_string(), shape);
    }
    assert_eq!(Symmetry::of(size).len(), 4);
    assert_eq!(Symmetry::new(8), None);
}

#[test]
fn symmetries_compose_and_invert() {
    let (size, start) = (Size::new(7, 5).unwrap(), point("ba"));
    for first in Symmetry::ALL {
        assert_eq!(Symmetry::new(first.index()), Some(first));
        assert_eq!(first.then(first.inverse()), Symmetry::IDENTITY);
        for second in Symmetry::ALL {
            let in_two_steps = second.apply(first.apply(start, size), first.apply_to_size(size));
            assert_eq!(first.then(second).apply(start, size), in_two_steps);
        }
    }
}

#[test]
fn gtp_names_go_both_ways() {
    let size = Size::STANDARD;
    for (name, letters) in [("A1", "as"), (" j10\r\n", "ij"), ("T19", "sa")] {
        assert_eq!(Point::from_gtp(name, size), Ok(point(letters)));
    }
    for name in [
        "", "I5", "A0", "A20", "U1", "A", "4", "A+4", "A4x", "A256", "pd", "é4",
    ] {
        assert!(Point::from_gtp(name, size).is_err(), "{name}");
    }
    assert_eq!(Target::from_gtp("PASS", size), Ok(Target::Pass));
    assert_eq!(point("tt").to_gtp(size), None);
    let largest = Size::new(52, 51).unwrap();
    for point in largest.points() {
        let name = point.to_gtp(largest).unwrap();
        assert_eq!(Point::from_gtp(&name, largest), Ok(point));
    }
}

#[test]
fn values_read_as_they_are_written() {
    assert!("Q16".parse::<Point>().is_err());
    let pass = Move::new(Color::Black, None);
    assert_eq!((pass.name(), pass.value()), ("B", String::new()));
    assert_eq!(pass.target(), Target::Pass);
    assert_eq!(Line::from_sgf(b"cc:aa").unwrap().to_string(), "cc:aa");
    assert_eq!(Line::from_sgf(b"aa:aa"), None);

    let labels = game(r"(;LB[pd:a\]:b][dd:][dd][d:x])").events();
    let labels = labels.filter_map(|event| match event.unwrap() {
        Event::Value(value) => Some(Label::from_value(value)),
        _ => None,
    });
    let label = |at, text| Some(Label::new(point(at), text));
    assert!(labels.eq([label("pd", "a]:b"), label("dd", ""), None, None]));
}

proptest! {
    #![proptest_config(repeatable(200))]

    #[test]
    fn a_compressed_list_names_each_point_once(
        points in prop::collection::vec((47..52u8, 47..52u8), 0..40),
    ) {
        let points: BTreeSet<_> = points.iter().flat_map(|&(x, y)| Point::new(x, y)).collect();
        let mut read = Vec::new();
        for range in Rectangle::cover(points.clone()) {
            let range = Rectangle::from_sgf(range.to_string().as_bytes()).unwrap();
            read.extend(range.points(Size::new(52, 52).unwrap()));
        }
        read.sort();
        prop_assert_eq!(read, Vec::from_iter(points));
    }
}
