//! Divides the comments at one node so that no text stands twice.
//!
//! Reviewers write on under the comment that a game came with. So the lines that comments start with
//! in common are a passage of their own, and so is the rest of each.

use std::borrow::Cow;
use std::collections::HashMap;

#[derive(Debug)]
pub(super) struct Passage<'a> {
    pub(super) text: Cow<'a, str>,
    /// The indexes of the comments that have it, in order.
    pub(super) comments: Vec<usize>,
}

/// The passages of some different comments, in their order.
pub(super) fn passages<'a>(comments: &[&'a str]) -> Vec<Passage<'a>> {
    match *comments {
        [only] => vec![Passage {
            text: only.into(),
            comments: vec![0],
        }],
        _ => by_common_starts(comments).collect(),
    }
}

fn by_common_starts<'a>(comments: &[&'a str]) -> impl Iterator<Item = Passage<'a>> {
    // A trie: each line with the one before it, and the comments that have both.
    let (mut trie, mut lines) = (HashMap::new(), Vec::<(_, &str, Vec<usize>)>::new());
    for (index, comment) in comments.iter().enumerate() {
        let mut before = None;
        for line in comment.lines() {
            let at = *trie.entry((before, line.trim_end())).or_insert_with(|| {
                lines.push((before, line, Vec::new()));
                lines.len() - 1
            });
            lines[at].2.push(index);
            before = Some(at);
        }
    }
    let mut passages = Vec::<(String, Vec<usize>)>::new();
    for (at, (before, line, comments)) in lines.into_iter().enumerate() {
        match passages.last_mut() {
            Some((text, last)) if before == at.checked_sub(1) && *last == comments => {
                text.extend(["\n", line]);
            }
            _ => passages.push((line.into(), comments)),
        }
    }
    let passages = passages.into_iter().map(|(text, comments)| Passage {
        text: text.trim_matches('\n').to_owned().into(),
        comments,
    });
    passages.filter(|passage| !passage.text.trim().is_empty())
}

/// Texts, to be searched for whole lines in a row.
pub(super) struct Lines<'a> {
    lines: Vec<&'a str>,
    /// Where each line first stands. Looking only there keeps the time linear.
    firsts: HashMap<&'a str, usize>,
}

impl Lines<'_> {
    pub(super) fn contains(&self, text: &str) -> bool {
        let first = text.lines().next().and_then(|line| self.firsts.get(line));
        first.is_some_and(|&at| {
            let mut own = self.lines[at..].iter();
            text.lines().all(|line| own.next() == Some(&line))
        })
    }
}

impl<'a> FromIterator<&'a str> for Lines<'a> {
    fn from_iter<I: IntoIterator<Item = &'a str>>(texts: I) -> Self {
        let lines = Vec::from_iter(texts.into_iter().flat_map(str::lines));
        let places = lines.iter().enumerate().rev();
        let firsts = places.map(|(at, &line)| (line, at)).collect();
        Lines { lines, firsts }
    }
}
