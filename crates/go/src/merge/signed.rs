//! The names that a merge writes into comments, and how a later merge knows them again.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::sources::{GameIndex, Names};

/// More sources of one comment than this are only counted.
const MOST_NAMED: usize = 3;

/// One of these is in the name of a source. A person's `Better:` has none.
const OF_SOURCES: [&str; 7] = [".sgf", ".gib", ".ngf", ".ugf", ".ugi", ".json", "stdin"];

/// The line above a passage that these games have.
pub(super) fn signature(games: &[GameIndex], names: &Names) -> String {
    let named = Vec::from_iter(games.iter().take(MOST_NAMED).map(|&game| names.of(game)));
    match games.len() - named.len() {
        0 => format!("{}:", named.join(", ")),
        more => format!("{} and {more} more:", named.join(", ")),
    }
}

/// The line that quotes some properties of a game.
pub(super) fn quote(game: GameIndex, properties: &str, names: &Names) -> String {
    format!("In {}: {properties}", names.of(game))
}

/// Whether a text starts by saying whose it is.
pub(super) fn has_source(text: &str) -> bool {
    let line = text.lines().next().unwrap_or_default();
    let quoted = || {
        line.strip_prefix("In ")?
            .split_once(": ")
            .filter(|_| line.ends_with(']'))
    };
    let name = (line.strip_suffix(':')).or_else(|| quoted().map(|(name, _)| name));
    name.map(str::to_ascii_lowercase)
        .is_some_and(|name| OF_SOURCES.iter().any(|it| name.contains(it)))
}

/// The passages at one node, of which some may be an earlier merge of the others.
pub(super) struct Said<'a> {
    /// Each with the first game that has it.
    passages: HashMap<&'a str, GameIndex>,
    signed: HashSet<&'a str>,
}

impl<'a> Said<'a> {
    pub(super) fn new(passages: impl Iterator<Item = (&'a str, GameIndex)>) -> Said<'a> {
        Said {
            passages: passages.collect(),
            signed: HashSet::new(),
        }
    }

    /// A passage without its signed sections that came earlier, or that their own game has brought.
    pub(super) fn news(&mut self, passage: &'a str, names: &Names) -> Cow<'a, str> {
        let all = Vec::from_iter(sections(passage));
        let is_new = |section: &&'a str| {
            let (signature, text) = section.split_once('\n').unwrap_or_default();
            let writer = self.passages.get(text.trim());
            let is_brought = writer.is_some_and(|&game| names.is_in(game, signature));
            !has_source(section) || (!is_brought && self.signed.insert(section))
        };
        match Vec::from_iter(all.iter().copied().filter(is_new)) {
            new if new.len() == all.len() => passage.into(),
            new => new.join("\n\n").into(),
        }
    }
}

/// Divides a text before each paragraph that [has a source](has_source).
fn sections(text: &str) -> impl Iterator<Item = &str> {
    let paragraphs = text.match_indices("\n\n").map(|(at, gap)| at + gap.len());
    let ends = paragraphs.filter(|&at| has_source(&text[at..]));
    let mut start = 0;
    ends.chain([text.len()])
        .map(move |end| text[std::mem::replace(&mut start, end)..end].trim_end_matches('\n'))
}
