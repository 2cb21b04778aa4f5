//! Reads a game node by node, and finds the properties that stand in the wrong node.

use std::iter::{Enumerate, Peekable};

use kifu::properties::Role;
use kifu::{Event, Game, Reader};

use super::moves::lists_stones;
use super::names::{portal_names, rename_portal_properties};
use super::node::{Item, Node, Property};
use crate::check::dialect::Dialect;
use crate::check::finding::{FindingKind, Findings};
use crate::info::GameInfo;

/// The node that takes a misplaced property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Home {
    Root,
    /// The first node of the main line that has game information.
    GameInfo,
}

pub(super) struct Misplaced<'a> {
    pub(super) property: Property<'a>,
    pub(super) kind: FindingKind,
    /// `None` if the property would mean something else in the node where its kind belongs.
    pub(super) home: Option<Home>,
}

pub(super) enum Part<'a> {
    StartVariation,
    EndVariation,
    Node {
        node: Node<'a>,
        /// What was taken out of the node.
        misplaced: Vec<Misplaced<'a>>,
        is_root: bool,
        /// Whether this is [`Home::GameInfo`].
        takes_game_info: bool,
        /// Whether the line has had neither a move nor stones before this node.
        is_at_start: bool,
    },
}

#[derive(Clone)]
pub(super) struct Walk<'a> {
    events: Peekable<Enumerate<Reader<'a>>>,
    dialect: Dialect,
    portal_names: Vec<(&'static str, &'static str)>,
    shape: Shape,
    depth: u64,
    /// The depth of the variation that holds this line's game information.
    game_info: Option<u64>,
    /// The depth of the variation that holds this line's first move or stones.
    start: Option<u64>,
    has_root: bool,
    on_main_line: bool,
    /// Whether the next node is on the main line, with no move before it.
    in_header: bool,
}

impl<'a> Walk<'a> {
    pub(super) fn new(game: &Game<'a>, info: &GameInfo<'_>, dialect: Dialect) -> Walk<'a> {
        Walk {
            events: game.events().enumerate().peekable(),
            dialect,
            portal_names: portal_names(info),
            shape: Shape::of(game),
            depth: 0,
            start: None,
            game_info: None,
            has_root: false,
            on_main_line: true,
            in_header: true,
        }
    }

    fn read_properties(&mut self) -> Vec<Property<'a>> {
        let mut properties: Vec<Property<'a>> = Vec::new();
        loop {
            match self.events.peek() {
                Some(&(event, Ok(Event::Property(ident)))) => properties.push(Property {
                    name: ident.name(),
                    definition: self.dialect.definition(&ident.name_bytes()),
                    event,
                    items: Vec::with_capacity(1),
                }),
                Some(&(event, Ok(Event::Value(value)))) => {
                    if let Some(property) = properties.last_mut() {
                        property.items.push(Item::stored(value, event));
                    }
                }
                _ => return properties,
            }
            self.events.next();
        }
    }

    fn place(&mut self, mut node: Node<'a>) -> Part<'a> {
        let is_root = !std::mem::replace(&mut self.has_root, true);
        let (in_header, on_main_line) = (self.in_header, self.on_main_line);
        self.in_header &= !node.properties.iter().any(Property::is_move);

        let is_at_start = self.start.is_none();
        let starts = |property| Property::is_move(property) || lists_stones(property);
        if is_at_start && node.properties.iter().any(starts) {
            self.start = Some(self.depth);
        }

        // Moved up, a variation's own terms or players would be those of all.
        let (is_variation, is_merged) =
            (self.shape.forks && self.depth > 1, self.shape.has_players);
        let is_own = |name: &str| is_variation && (is_merged || matches!(name, "HA" | "RU"));
        let had_game_info = self.game_info.is_some();
        let is_misplaced = |property: &mut Property<'a>| match property.role() {
            Role::Root => !is_root,
            Role::GameInfo => had_game_info && !is_own(&property.name),
            _ => false,
        };
        // Further down, `SZ` and `HA` have no effect on the play, and must not gain one.
        let misplaced = node
            .properties
            .extract_if(.., is_misplaced)
            .map(|property| {
                let (kind, home, may_move) = match property.role() {
                    Role::Root => (FindingKind::MisplacedRootProperty, Home::Root, in_header),
                    _ => (
                        FindingKind::RepeatedGameInfo,
                        Home::GameInfo,
                        in_header || (on_main_line && property.name != "HA"),
                    ),
                };
                Misplaced {
                    property,
                    kind,
                    home: may_move.then_some(home),
                }
            });
        let misplaced = misplaced.collect();
        let has_game_info = node
            .properties
            .iter()
            .any(|property| property.role() == Role::GameInfo);
        if has_game_info {
            self.game_info.get_or_insert(self.depth);
        }
        Part::Node {
            node,
            misplaced,
            is_root,
            takes_game_info: has_game_info && on_main_line,
            is_at_start,
        }
    }

    pub(super) fn next(&mut self, changes: &mut Findings) -> Option<Part<'a>> {
        Some(match self.events.next()? {
            (_, Ok(Event::StartVariation)) => {
                self.depth += 1;
                Part::StartVariation
            }
            (_, Ok(Event::EndVariation)) => {
                self.game_info.take_if(|depth| *depth == self.depth);
                self.start.take_if(|depth| *depth == self.depth);
                self.depth -= 1;
                (self.on_main_line, self.in_header) = (false, false);
                Part::EndVariation
            }
            (event, Ok(Event::Node)) => {
                let mut node = Node {
                    event,
                    properties: self.read_properties(),
                    ..Node::default()
                };
                if self.in_header {
                    rename_portal_properties(&mut node, &self.portal_names, changes);
                }
                self.place(node)
            }
            _ => return None,
        })
    }
}

/// What tells that several games were merged into one tree.
#[derive(Clone, Copy, Default)]
struct Shape {
    forks: bool,
    /// Whether a variation names a player.
    has_players: bool,
}

impl Shape {
    fn of(game: &Game<'_>) -> Shape {
        let (mut shape, mut depth, mut has_ended) = (Shape::default(), 0_u64, false);
        for event in game.events().flatten() {
            match event {
                Event::StartVariation => (depth, shape.forks) = (depth + 1, has_ended),
                Event::EndVariation => (depth, has_ended) = (depth - 1, true),
                Event::Property(name) => {
                    shape.has_players |= depth > 1 && (name == "PB" || name == "PW");
                }
                _ => {}
            }
        }
        shape
    }
}
