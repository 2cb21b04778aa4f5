//! Writes a tree of openings as SGF.

use std::collections::BTreeMap;
use std::io::{self, Write};

use kifu::{Color, Event, Ident, ValueBuf, Writer};
use kifu_go::internal::on_board;
use kifu_go::{Goban, Pattern, Point, Rectangle, Rules, Size};

use super::line::Step;
use super::tree::{Node, Tree};
use crate::numbers::{count, percent};

/// A node whose children are being written.
struct Parent {
    games: u64,
    children: std::vec::IntoIter<usize>,
    has_variations: bool,
}

/// The moves are played as they are written, and one that is illegal there is left out with what
/// follows it. A game may have such a move, and in a pattern's tree so is the retaking of a ko whose
/// threat was played elsewhere.
pub(super) fn write(
    tree: &Tree,
    size: Size,
    pattern: Option<&Pattern>,
    output: impl Write,
) -> io::Result<()> {
    let mut sgf = TreeWriter {
        writer: Writer::new(output),
        goban: Goban::new(size, Rules::default()),
        tree,
        noun: if pattern.is_some() { "hit" } else { "game" },
    };
    sgf.writer.write_event(Event::StartVariation)?;
    sgf.start_root(size, pattern)?;
    let mut path = vec![sgf.describe(tree.root(), None)?];
    while let Some(parent) = path.last_mut() {
        let Some(child) = parent.children.next() else {
            path.pop();
            sgf.goban.undo();
            if path.last().is_none_or(|parent| parent.has_variations) {
                sgf.writer.write_event(Event::EndVariation)?;
            }
            continue;
        };
        if parent.has_variations {
            sgf.writer.write_event(Event::StartVariation)?;
        }
        sgf.start_step(&tree.nodes[child])?;
        let games = parent.games;
        path.push(sgf.describe(child, Some(games))?);
    }
    Ok(())
}

struct TreeWriter<'a, W> {
    writer: Writer<W>,
    goban: Goban,
    tree: &'a Tree,
    /// What a line is.
    noun: &'static str,
}

impl<W: Write> TreeWriter<'_, W> {
    fn start_root(&mut self, size: Size, pattern: Option<&Pattern>) -> io::Result<()> {
        self.writer.write_event(Event::Node)?;
        for (name, value) in [("GM", "1"), ("FF", "4"), ("CA", "UTF-8")] {
            self.property(name, [value])?;
        }
        match size.side() {
            Some(side) => self.property("SZ", [side.to_string()])?,
            None => self.property("SZ", [format!("{}:{}", size.width(), size.height())])?,
        }
        let Some(pattern) = pattern else {
            return Ok(());
        };
        let (_, area, stones) = on_board(pattern);
        self.set_up(stones.iter().copied())?;
        self.property("VW", (!pattern.is_whole_board()).then(|| area.to_string()))
    }

    fn start_step(&mut self, node: &Node) -> io::Result<()> {
        self.writer.write_event(Event::Node)?;
        match &node.step {
            Some(Step::Setup(stones)) => self.set_up(stones.iter().map(|it| (it.1, it.0))),
            &Some(Step::Move(color, point)) => {
                self.goban.force(color, Some(point));
                self.property(&color.to_string(), [point.to_string()])
            }
            None => Ok(()),
        }
    }

    fn set_up(&mut self, stones: impl Iterator<Item = (Point, Color)> + Clone) -> io::Result<()> {
        for (name, color) in [("AB", Color::Black), ("AW", Color::White)] {
            let own = stones.clone().filter(|stone| stone.1 == color);
            let ranges = Rectangle::cover(own.map(|stone| stone.0));
            self.property(name, ranges.iter().map(Rectangle::to_string))?;
        }
        let stones = stones.map(|(point, color)| (point, Some(color)));
        self.goban.set_up(stones).map_err(io::Error::other)
    }

    /// Writes a node's counts, and the labels of its children.
    fn describe(&mut self, index: usize, parent_games: Option<u64>) -> io::Result<Parent> {
        let nodes = &self.tree.nodes;
        let (node, mut children) = (&nodes[index], self.tree.children(index));
        let played = |child: usize| match nodes[child].step {
            Some(Step::Move(color, point)) => Some((color, point)),
            _ => None,
        };
        let is_legal = |(color, point)| self.goban.check(color, Some(point)).is_ok();
        children.retain(|&child| played(child).is_none_or(is_legal));

        self.property("GAMES", [node.games.to_string()])?;
        self.property("C", [comment(node, parent_games, self.noun)])?;
        let points = children.iter().filter_map(|&child| played(child));
        self.property("LB", labels(points.map(|(_, point)| point)))?;
        Ok(Parent {
            games: node.games,
            has_variations: children.len() > 1,
            children: children.into_iter(),
        })
    }

    /// Writes nothing if there is no value.
    fn property(
        &mut self,
        name: &str,
        values: impl IntoIterator<Item = impl Into<ValueBuf>>,
    ) -> io::Result<()> {
        let mut name = Ident::new(name);
        for value in values {
            if let Some(name) = name.take() {
                self.writer.write_event(Event::Property(name))?;
            }
            self.writer
                .write_event(Event::Value(value.into().as_value()))?;
        }
        Ok(())
    }
}

/// `3,311 games (66.1%). Black won 47.9%, White 52.1%.`
fn comment(node: &Node, parent_games: Option<u64>, noun: &str) -> String {
    let mut text = count(node.games, noun);
    if let Some(share) = parent_games.and_then(|all| percent(node.games, all)) {
        text += &format!(" ({share})");
    }
    match node.wins.map(|wins| percent(wins, node.wins.iter().sum())) {
        [Some(black), Some(white)] => format!("{text}. Black won {black}, White {white}."),
        _ => format!("{text}. No winner is known."),
    }
}

/// The moves are `a` to `z`, and then numbered. A point at which both players go on has both
/// names, as in `a/c`.
fn labels(points: impl Iterator<Item = Point>) -> Vec<String> {
    let names = ('a'..='z').map(String::from);
    let names = names.chain((27u32..).map(|number| number.to_string()));
    let (mut labels, mut indices) = (Vec::new(), BTreeMap::new());
    for (point, name) in points.zip(names) {
        let index = *indices.entry(point).or_insert(labels.len());
        match labels.get_mut(index) {
            None => labels.push(format!("{point}:{name}")),
            Some(label) => *label = format!("{label}/{name}"),
        }
    }
    labels
}
