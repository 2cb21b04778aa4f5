//! What a text of assignments holds.

use std::fmt;

/// The lines of a text. `Display` writes them normalised: `key = value` or blank, each with LF.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document<'a> {
    /// A blank line is `None`.
    pub(super) lines: Vec<Option<Assignment<'a>>>,
}

impl<'a> Document<'a> {
    /// The assignments in order. A repeated key comes each time that it is written.
    pub fn assignments(&self) -> impl Iterator<Item = Assignment<'a>> {
        self.lines.iter().flatten().copied()
    }
}

impl fmt::Display for Document<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.lines.iter().try_for_each(|line| match line {
            Some(Assignment { key, raw_value }) => writeln!(f, "{key} = {raw_value}"),
            None => writeln!(f),
        })
    }
}

/// One `key = value`, borrowed from the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assignment<'a> {
    pub(super) key: &'a str,
    pub(super) raw_value: &'a str,
}

impl<'a> Assignment<'a> {
    /// The key.
    pub fn key(&self) -> &'a str {
        self.key
    }

    /// The value with its quotes, nothing decoded or trimmed.
    pub fn raw_value(&self) -> &'a str {
        self.raw_value
    }
}
