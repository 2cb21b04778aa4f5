//! The comments of the merged tree: each stands once, and says whose it is.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap, HashSet};

use kifu::internal::join_comments;
use kifu::{Document, EditError, NodeId, Value, ValueBuf};

use super::passages::{Lines, passages};
use super::properties::Property;
use super::sources::{GameIndex, Names};

/// More sources of one comment than this are only counted.
const MOST_NAMED: usize = 3;

#[derive(Clone, Debug, Default)]
pub(super) struct Comments {
    nodes: HashMap<NodeId, Gathered>,
}

/// What the games say at one node.
#[derive(Clone, Debug, Default)]
struct Gathered {
    /// Each with its place in the order of their coming.
    comments: HashMap<String, (usize, Comment)>,
    /// What the node had no room for, by game.
    refused: Vec<(GameIndex, String)>,
    /// How many of the comments are the node's own, which came first.
    own: usize,
}

#[derive(Clone, Debug)]
struct Comment {
    value: ValueBuf,
    /// Those that have it, in order.
    games: Vec<GameIndex>,
}

/// A passage, as it will be written.
struct Part {
    value: ValueBuf,
    /// Those that have it, in order.
    games: Vec<GameIndex>,
    is_own: bool,
}

impl Comments {
    /// `is_own` says that the node has it already.
    pub(super) fn add(&mut self, node: NodeId, game: GameIndex, value: Value<'_>, is_own: bool) {
        let text = value.text();
        if text.trim().is_empty() {
            return;
        }
        let gathered = self.nodes.entry(node).or_default();
        let place = gathered.comments.len();
        let (_, comment) = (gathered.comments.entry(text.trim().into())).or_insert_with(|| {
            let (value, games) = (value.to_buf(), Vec::new());
            (place, Comment { value, games })
        });
        if comment.games.last() != Some(&game) {
            comment.games.push(game);
        }
        if is_own {
            gathered.own = gathered.comments.len();
        }
    }

    /// Keeps a property that the node has no room for.
    pub(super) fn quote(&mut self, node: NodeId, game: GameIndex, property: &Property) {
        let refused = &mut self.nodes.entry(node).or_default().refused;
        match refused.last_mut().filter(|(last, _)| *last == game) {
            Some((_, text)) => text.extend([" ", &property.quoted()]),
            None => refused.push((game, property.quoted())),
        }
    }

    pub(super) fn write(&self, tree: &mut Document, names: &Names) -> Result<(), EditError> {
        let nodes = tree.nodes().map(|node| node.id());
        let nodes = nodes.filter_map(|id| Some((id, self.nodes.get(&id)?.parts(names))));
        let nodes = Vec::from_iter(nodes);
        let parts = nodes.iter().flat_map(|(_, (parts, _))| parts);
        let authors: HashSet<_> = parts.map(|part| names.source(part.games[0])).collect();
        for (id, (parts, quotes)) in nodes {
            let signed = are_signed(&parts, &authors, names);
            if parts.iter().all(|it| it.is_own) && !signed.contains(&true) && quotes.is_empty() {
                continue;
            }
            let mut lines = Vec::<ValueBuf>::new();
            for (part, is_signed) in parts.into_iter().zip(signed) {
                start_paragraph(&mut lines);
                lines.extend(is_signed.then(|| signature(&part.games, names).into()));
                lines.push(part.value);
            }
            if !quotes.is_empty() {
                start_paragraph(&mut lines);
                lines.push(quotes.join("\n").into());
            }
            tree.set_all(id, "C", lines)?;
            join_comments(tree, id)?;
        }
        Ok(())
    }
}

impl Gathered {
    /// The passages, and a line for each game's refused properties. What an earlier merge has left in
    /// the node's own comment is not said again.
    fn parts(&self, names: &Names) -> (Vec<Part>, Vec<String>) {
        let mut comments = Vec::from_iter(&self.comments);
        comments.sort_unstable_by_key(|(_, (place, _))| *place);
        let (texts, comments): (Vec<_>, Vec<_>) = (comments.into_iter())
            .map(|(text, (_, comment))| (text.as_str(), comment))
            .unzip();
        let own = LazyCell::new(|| Lines::from_iter(texts[..self.own].iter().copied()));
        let parts = passages(&texts).into_iter().filter_map(|passage| {
            let (first, is_own) = (passage.comments[0], passage.comments[0] < self.own);
            let games = passage.comments.iter().flat_map(|&it| &comments[it].games);
            let part = || Part {
                // A whole comment keeps its escapes, and any bytes that are no character.
                value: if passage.text == texts[first] {
                    comments[first].value.clone()
                } else {
                    (*passage.text).into()
                },
                games: BTreeSet::from_iter(games.copied()).into_iter().collect(),
                is_own,
            };
            (is_own || !own.contains(&passage.text)).then(part)
        });
        let quotes = self.refused.iter();
        let quotes = quotes.map(|(game, text)| format!("In {}: {text}", names.of(*game)));
        (
            parts.collect(),
            quotes.filter(|it| !own.contains(it)).collect(),
        )
    }
}

/// A passage is signed unless all the `authors` have it, which are the sources that have brought any.
/// If that is only one, the passages are signed where its games disagree.
fn are_signed(parts: &[Part], authors: &HashSet<usize>, names: &Names) -> Vec<bool> {
    let writers = HashSet::<_>::from_iter(parts.iter().map(|part| part.games[0]));
    let is_signed = |part: &Part| {
        let games = part.games.iter();
        if authors.len() == 1 {
            return games.filter(|game| writers.contains(game)).count() < writers.len();
        }
        let sources = games.map(|&game| names.source(game));
        HashSet::<_>::from_iter(sources.filter(|it| authors.contains(it))).len() < authors.len()
    };
    parts.iter().map(is_signed).collect()
}

/// Leaves one empty line after those that there are.
fn start_paragraph(lines: &mut Vec<ValueBuf>) {
    if lines
        .last()
        .is_some_and(|last| !last.as_value().text().ends_with('\n'))
    {
        lines.push("".into());
    }
}

fn signature(games: &[GameIndex], names: &Names) -> String {
    let named = Vec::from_iter(games.iter().take(MOST_NAMED).map(|&game| names.of(game)));
    match games.len() - named.len() {
        0 => format!("{}:", named.join(", ")),
        more => format!("{} and {more} more:", named.join(", ")),
    }
}
