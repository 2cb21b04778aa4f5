//! What the merged games are called in comments.

use std::collections::HashMap;

/// A name is repeated for each of its comments, so it has no more characters than this.
const LONGEST: usize = 80;

/// A game's place among those that were merged, from 0.
pub(super) type GameIndex = usize;

#[derive(Clone, Debug, Default)]
pub(super) struct Sources {
    /// Each game's name, and its annotator or nothing.
    games: Vec<(String, String)>,
}

impl Sources {
    pub(super) fn add(&mut self, name: &str, annotator: &str) -> GameIndex {
        let annotator = annotator.trim().chars().take(LONGEST).collect();
        self.games.push((name.to_owned(), annotator));
        self.games.len() - 1
    }

    /// The names leave out the folders that they all share.
    pub(super) fn into_names(self) -> Names {
        let mut shared = self.games.first().map_or("", |(name, _)| folder(name));
        for (name, _) in &self.games {
            while !name.starts_with(shared) {
                shared = folder(&shared[..shared.len() - 1]);
            }
        }
        let (mut names, mut seen) = (Vec::new(), HashMap::new());
        for (game, (name, annotator)) in self.games.iter().enumerate() {
            let name = &name[shared.len()..];
            let end = name.char_indices().nth_back(LONGEST - 1);
            let text = match (&name[end.map_or(0, |(at, _)| at)..], &**annotator) {
                (name, "") => name.replace(char::is_control, " "),
                (name, annotator) => format!("{annotator} ({name})").replace(char::is_control, " "),
            };
            let (source, count) = seen.entry(text.clone()).or_insert((game, 0));
            *count += 1;
            names.push(Name {
                text,
                source: *source,
                number: *count,
            });
        }
        for name in names.iter_mut().filter(|name| seen[&name.text].1 == 1) {
            name.number = 0;
        }
        Names(names)
    }
}

/// The start of a path, up to and with its last separator.
fn folder(path: &str) -> &str {
    &path[..path.rfind(['/', '\\', '!']).map_or(0, |at| at + 1)]
}

#[derive(Debug)]
struct Name {
    text: String,
    /// The first game that has this text.
    source: GameIndex,
    /// Which of those games this is, from 1; or 0 if it is the only one.
    number: usize,
}

#[derive(Debug)]
pub(super) struct Names(Vec<Name>);

impl Names {
    /// A number that games share if they are from one file and by one annotator.
    pub(super) fn source(&self, game: GameIndex) -> usize {
        self.0[game].source
    }

    /// Whether a line of an earlier merge names this game's file, in whatever folder.
    pub(super) fn is_in(&self, game: GameIndex, line: &str) -> bool {
        let text = &self.0[game].text;
        line.contains(text[folder(text).len()..].trim_end_matches(')'))
    }

    /// Such as `a.sgf`, `Ann (a.sgf)`, or `reviews.sgf #2`.
    pub(super) fn of(&self, game: GameIndex) -> String {
        match &self.0[game] {
            Name {
                text, number: 0, ..
            } => text.clone(),
            Name { text, number, .. } => format!("{text} #{number}"),
        }
    }
}
