//! The nodes of a converted game, and how they are written as SGF.

use std::collections::BTreeMap;
use std::io;
use std::ops::{Index, IndexMut};

use kifu::{Color, Event, Ident, Value, Writer};

use crate::board::point::Point;

/// A stone, or without a point a pass.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Play {
    pub(super) color: Color,
    pub(super) point: Option<Point>,
}

#[derive(Default)]
pub(super) struct Node {
    pub(super) play: Option<Play>,
    pub(super) comment: String,
    pub(super) labels: BTreeMap<Point, String>,
    /// The main line comes first.
    pub(super) children: Vec<usize>,
}

/// Nodes by index. The root is 0, and the game's moves follow it in order.
pub(super) struct Tree(Vec<Node>);

/// A property's name and one value. Neighbours of one name make a list.
pub(super) type Property = (&'static str, String);

impl Tree {
    pub(super) fn new() -> Tree {
        Tree(vec![Node::default()])
    }

    /// The node that was added last.
    pub(super) fn last(&self) -> usize {
        self.0.len() - 1
    }

    /// Adds a last child to `parent`.
    pub(super) fn add(&mut self, parent: usize, play: Option<Play>) -> usize {
        let child = self.0.len();
        self.0.push(Node {
            play,
            ..Node::default()
        });
        self[parent].children.push(child);
        child
    }

    /// Adds a move of the commentary to a game of so many `moves`. After the game's last move it
    /// follows an empty node, so that the game as it was played stays the main line.
    pub(super) fn add_variation(&mut self, parent: usize, play: Play, moves: usize) -> usize {
        if parent == moves && self[parent].children.is_empty() {
            self.add(parent, None);
        }
        self.add(parent, Some(play))
    }

    /// Removes the last move of a tree that has no variations.
    pub(super) fn take_back(&mut self) {
        if let Some(parent) = self.last().checked_sub(1) {
            self.0.pop();
            self[parent].children.clear();
        }
    }

    pub(super) fn plays(&self) -> impl Iterator<Item = Play> {
        self.0.iter().filter_map(|node| node.play)
    }

    /// Writes the game, with these properties in its root.
    pub(super) fn write(
        &self,
        root: impl Iterator<Item = (&'static str, impl AsRef<str>)>,
        out: impl io::Write,
    ) -> io::Result<()> {
        enum Task {
            Open(usize),
            Continue(usize),
            Close,
        }
        let mut writer = Writer::new(out);
        let mut tasks = vec![Task::Close, Task::Continue(0)];
        start_game(&mut writer, root)?;
        while let Some(task) = tasks.pop() {
            match task {
                Task::Open(node) => {
                    writer.write_event(Event::StartVariation)?;
                    tasks.extend([Task::Close, Task::Continue(node)]);
                }
                Task::Continue(node) => {
                    if node != 0 {
                        writer.write_event(Event::Node)?;
                    }
                    write_properties(&mut writer, self[node].properties().into_iter())?;
                    match &self[node].children[..] {
                        &[only] => tasks.push(Task::Continue(only)),
                        several => tasks.extend(several.iter().rev().copied().map(Task::Open)),
                    }
                }
                Task::Close => writer.write_event(Event::EndVariation)?,
            }
        }
        Ok(())
    }
}

impl Index<usize> for Tree {
    type Output = Node;

    fn index(&self, node: usize) -> &Node {
        &self.0[node]
    }
}

impl IndexMut<usize> for Tree {
    fn index_mut(&mut self, node: usize) -> &mut Node {
        &mut self.0[node]
    }
}

impl Node {
    fn properties(&self) -> Vec<Property> {
        let play = self.play.map(|Play { color, point }| {
            let name = if color == Color::Black { "B" } else { "W" };
            (name, point.map(|at| at.to_string()).unwrap_or_default())
        });
        let labels = (self.labels.iter()).map(|(at, label)| ("LB", format!("{at}:{label}")));
        let comment = self.comment.trim();
        let comment = (!comment.is_empty()).then(|| ("C", comment.to_owned()));
        play.into_iter().chain(labels).chain(comment).collect()
    }
}

/// Writes the start of a game, and these properties in its root.
pub(super) fn start_game(
    writer: &mut Writer<impl io::Write>,
    root: impl Iterator<Item = (&'static str, impl AsRef<str>)>,
) -> io::Result<()> {
    writer.write_event(Event::StartVariation)?;
    writer.write_event(Event::Node)?;
    write_properties(writer, root)
}

/// Values in a row under one name are a list.
fn write_properties(
    writer: &mut Writer<impl io::Write>,
    properties: impl Iterator<Item = (&'static str, impl AsRef<str>)>,
) -> io::Result<()> {
    let mut last = "";
    for (name, value) in properties {
        if name != last {
            let name = Ident::new(name).ok_or(io::ErrorKind::InvalidInput)?;
            writer.write_event(Event::Property(name))?;
        }
        writer.write_event(Event::Value(Value::literal(value.as_ref())))?;
        last = name;
    }
    Ok(())
}
