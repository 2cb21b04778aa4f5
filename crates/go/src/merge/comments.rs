//! The comments of the merged tree: each stands once, and says whose it is.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap, HashSet};

use kifu::internal::join_comments;
use kifu::{Document, EditError, NodeId, Value, ValueBuf};

use super::passages::{Lines, passages};
use super::properties::Property;
use super::signed::{Said, has_source, quote, signature};
use super::sources::{GameIndex, Names};

#[derive(Clone, Debug, Default)]
pub(super) struct Comments {
    nodes: HashMap<NodeId, Gathered>,
}

/// What the games say at one node.
#[derive(Clone, Debug, Default)]
struct Gathered {
    /// Each with its place in the order of their coming.
    comments: HashMap<String, (usize, Comment)>,
    quoted: Vec<(GameIndex, Vec<Quoted>)>,
    /// How many of the comments are the node's own, which came first.
    own: usize,
}

#[derive(Clone, Debug)]
struct Comment {
    value: ValueBuf,
    /// Those that have it, in order.
    games: Vec<GameIndex>,
}

#[derive(Clone, Debug)]
struct Quoted {
    text: String,
    /// Whether the node has the property too, so that only a comment needs to know whose it is.
    is_in_node: bool,
}

/// A passage, as it will be written.
struct Part {
    value: ValueBuf,
    /// Those that have it, in order.
    games: Vec<GameIndex>,
    is_own: bool,
    /// Whether an earlier merge has signed it.
    has_source: bool,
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
        self.add_quoted(node, game, property, false);
    }

    /// Says whose some letters or marks are, if the node gets a comment that may refer to them.
    pub(super) fn attribute(&mut self, node: NodeId, game: GameIndex, property: &Property) {
        self.add_quoted(node, game, property, true);
    }

    fn add_quoted(&mut self, node: NodeId, game: GameIndex, property: &Property, is_in_node: bool) {
        let text = property.quoted();
        let new = Quoted { text, is_in_node };
        let quoted = &mut self.nodes.entry(node).or_default().quoted;
        match quoted.last_mut().filter(|(last, _)| *last == game) {
            Some((_, of_game)) => of_game.push(new),
            None => quoted.push((game, vec![new])),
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
    /// The passages, and a line for each game's quoted properties. What an earlier merge has left in
    /// one of the comments is not said again.
    fn parts(&self, names: &Names) -> (Vec<Part>, Vec<String>) {
        let mut comments = Vec::from_iter(&self.comments);
        comments.sort_unstable_by_key(|(_, (place, _))| *place);
        let (texts, comments): (Vec<_>, Vec<_>) = (comments.into_iter())
            .map(|(text, (_, comment))| (text.as_str(), comment))
            .unzip();
        let own = LazyCell::new(|| Lines::from_iter(texts[..self.own].iter().copied()));
        let passages = passages(&texts);
        let mut said = Said::new(passages.iter().map(|passage| {
            let game = comments[passage.comments[0]].games[0];
            (&*passage.text, game)
        }));
        let parts = passages.iter().filter_map(|passage| {
            let (first, is_own) = (passage.comments[0], passage.comments[0] < self.own);
            let news = said.news(&passage.text, names);
            let text = if is_own { &passage.text } else { &news };
            let games = passage.comments.iter().flat_map(|&it| &comments[it].games);
            let part = || Part {
                // A whole comment keeps its escapes, and any bytes that are no character.
                value: if text == texts[first] {
                    comments[first].value.clone()
                } else {
                    (**text).into()
                },
                games: BTreeSet::from_iter(games.copied()).into_iter().collect(),
                is_own,
                has_source: has_source(text),
            };
            (is_own || !(text.is_empty() || own.contains(text))).then(part)
        });
        let parts = Vec::from_iter(parts);
        let all = LazyCell::new(|| Lines::from_iter(texts.iter().copied()));
        let quotes = self.quoted.iter().filter_map(|(game, quoted)| {
            let is_needed = |it: &&Quoted| !(it.is_in_node && texts.is_empty());
            let needed = Vec::from_iter(quoted.iter().filter(is_needed).map(|it| &*it.text));
            (!needed.is_empty()).then(|| quote(*game, &needed.join(" "), names))
        });
        (parts, quotes.filter(|it| !all.contains(it)).collect())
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
    parts
        .iter()
        .map(|it| !it.has_source && is_signed(it))
        .collect()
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
