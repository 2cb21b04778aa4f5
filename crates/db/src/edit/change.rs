//! What was done to a game, in words.

use std::fmt::{self, Write};

use kifu::Value;

/// More of a value than this would not fit on a line.
const SHOWN_CHARACTERS: usize = 60;

/// Whether a game has changed and, if that is wanted, how.
pub(super) struct Changes {
    pub(super) any: bool,
    /// How many values a table has replaced.
    pub(super) replaced: u64,
    /// `None` spares the work of writing them.
    pub(super) texts: Option<Vec<String>>,
}

impl Changes {
    pub(super) fn new(are_listed: bool) -> Self {
        Self {
            any: false,
            replaced: 0,
            texts: are_listed.then(Vec::new),
        }
    }

    pub(super) fn add(&mut self, text: impl FnOnce() -> String) {
        self.any = true;
        if let Some(texts) = &mut self.texts {
            texts.push(text());
        }
    }
}

/// A property much as SGF has it, such as `PB[Ann]`, with a long one cut short.
pub(super) fn shown<'a>(name: &str, values: impl IntoIterator<Item = Value<'a>>) -> String {
    let mut text = name.to_owned();
    for value in values {
        let _: fmt::Result = write!(text, "[{}]", value.simple_text());
        if text.chars().count() > SHOWN_CHARACTERS {
            break;
        }
    }
    shortened(text)
}

/// Cuts a text that ends in a value, if it is long.
pub(super) fn shortened(mut text: String) -> String {
    if let Some((cut, _)) = text.char_indices().nth(SHOWN_CHARACTERS) {
        text.replace_range(cut.., "…]");
    }
    text
}
