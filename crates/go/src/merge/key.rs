//! What tells a node from its siblings.

use kifu::properties::Role;
use kifu::{Color, NodeRef};

use crate::board::rectangle::Rectangle;
use crate::board::set::PointSet;
use crate::board::size::Size;
use crate::board::symmetry::Symmetry;
use crate::property::effect::Effect;
use crate::property::information::role_of;
use crate::property::moves::{Move, Target};

/// Nodes that follow one position with equal keys are one node.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Key {
    Move(Move),
    Change(Box<Change>),
    /// A node that changes nothing, such as the title of a variation, with its names and values.
    Remark(Vec<(String, String)>),
}

/// All that a node does, if that is more than one move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Change {
    /// Each with its bytes, if those name no point.
    moves: Vec<(Move, Vec<u8>)>,
    /// The points that setup leaves black, white and empty.
    setup: [Vec<Rectangle>; 3],
    unreadable_setup: Vec<Vec<u8>>,
    turn: Option<Color>,
    /// Two problems of a book may have the same stones.
    name: String,
}

/// How a game lies to the tree that it is merged into.
#[derive(Clone, Copy, Debug)]
pub(super) struct Orientation {
    pub(super) symmetry: Symmetry,
    /// The game's own.
    pub(super) size: Size,
}

impl Orientation {
    /// The key that a node would have once its game was turned. A remark's points are not turned.
    pub(super) fn key(self, node: NodeRef<'_>) -> Key {
        let (mut change, mut setup) = (Change::default(), None);
        for (name, values) in node.properties() {
            match Effect::of(name) {
                Effect::Move(color) => {
                    (change.moves).extend(values.map(|value| self.played(color, value.raw())));
                }
                Effect::SetUp(stone) => {
                    let sets = setup.get_or_insert([const { PointSet::new() }; 3]);
                    for raw in values.map(|value| value.raw().trim_ascii()) {
                        match Rectangle::from_sgf(raw) {
                            Some(range) => self.set_up(sets, stone, range),
                            None if raw.is_empty() => {}
                            None => change.unreadable_setup.push(raw.into()),
                        }
                    }
                }
                Effect::Turn => change.turn = { values }.find_map(|value| value.color()),
                _ => {}
            }
        }
        match (&change.moves[..], setup) {
            ([], None) if change.turn.is_none() => return remark(node),
            ([(played, raw)], None) if raw.is_empty() => return Key::Move(*played),
            (_, None) => {}
            (_, Some(sets)) => change.setup = sets.map(|set| Rectangle::cover(set.points())),
        }
        change
            .name
            .extend(node.values("GN").map(|name| name.simple_text()));
        Key::Change(change.into())
    }

    fn played(self, color: Color, raw: &[u8]) -> (Move, Vec<u8>) {
        let Orientation { symmetry, size } = self;
        let played = Move::read(color, raw, size);
        match played.target() {
            Target::Point(point) => (
                Move::new(color, Some(symmetry.apply(point, size))),
                Vec::new(),
            ),
            Target::Unreadable => (played, raw.into()),
            Target::Pass | Target::OffBoard(_) => (played, Vec::new()),
        }
    }

    fn set_up(self, sets: &mut [PointSet; 3], stone: Option<Color>, range: Rectangle) {
        let own = stone.map_or(2, |color| usize::from(color == Color::White));
        for point in range.points(self.size) {
            let point = self.symmetry.apply(point, self.size);
            for (index, set) in sets.iter_mut().enumerate() {
                set.set(point, index == own);
            }
        }
    }
}

fn remark(node: NodeRef<'_>) -> Key {
    let properties = node
        .properties()
        .filter(|(name, _)| role_of(&name.name()) != Role::Root);
    let mut values = Vec::from_iter(properties.flat_map(|(name, values)| {
        values.map(move |value| (name.name().into_owned(), value.text().into_owned()))
    }));
    values.sort_unstable();
    Key::Remark(values)
}
