//! Reads a game node by node, and finds the properties that stand in the wrong node.

use std::iter::{Enumerate, Peekable};

use kifu::properties::Role;
use kifu::{Event, Game, Reader};

use super::names::rename_portal_properties;
use super::node::{Item, Node, Property};
use crate::check::dialect::Dialect;
use crate::check::finding::{FindingKind, Findings};
use crate::info::header::Header;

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
    },
}

pub(super) struct Walk<'a> {
    events: Peekable<Enumerate<Reader<'a>>>,
    dialect: Dialect,
    depth: u64,
    /// The depth of the variation that holds this line's game information.
    game_info: Option<u64>,
    has_root: bool,
    on_main_line: bool,
    /// Whether the next node is on the main line, with no move before it.
    in_header: bool,
}

impl<'a> Walk<'a> {
    pub(super) fn new(game: &Game<'a>, dialect: Dialect) -> Walk<'a> {
        Walk {
            events: game.events().enumerate().peekable(),
            dialect,
            depth: 0,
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

        let had_game_info = self.game_info.is_some();
        let is_misplaced = |property: &mut Property<'a>| match property.role() {
            Role::Root => !is_root,
            Role::GameInfo => had_game_info,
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
            self.game_info = Some(self.depth);
        }
        Part::Node {
            node,
            misplaced,
            is_root,
            takes_game_info: has_game_info && on_main_line,
        }
    }

    pub(super) fn next(&mut self, header: &Header<'_>, changes: &mut Findings) -> Option<Part<'a>> {
        Some(match self.events.next()? {
            (_, Ok(Event::StartVariation)) => {
                self.depth += 1;
                Part::StartVariation
            }
            (_, Ok(Event::EndVariation)) => {
                self.game_info.take_if(|depth| *depth == self.depth);
                self.depth -= 1;
                (self.on_main_line, self.in_header) = (false, false);
                Part::EndVariation
            }
            (event, Ok(Event::Node)) => {
                let mut properties = self.read_properties();
                if !self.has_root {
                    rename_portal_properties(&mut properties, header, changes);
                }
                self.place(Node {
                    event,
                    properties,
                    ..Node::default()
                })
            }
            _ => return None,
        })
    }
}
