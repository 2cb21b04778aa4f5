//! One way to lex a game, and how well its text fits a charset.

use std::borrow::Cow;

use super::Charset;
use super::coding::Coding;
use super::pairs::Pairs;

/// One way to lex a game. Readings differ on whether a `\` or `]` is part of a character.
#[derive(Debug)]
pub(crate) struct Reading<'a> {
    pub(crate) pairs: Pairs,
    pub(crate) game: &'a [u8],
    pub(crate) faults: usize,
    pub(crate) values: usize,
    /// The values that are not plain ASCII.
    pub(crate) texts: Vec<&'a [u8]>,
}

impl<'a> Reading<'a> {
    /// The only reading of a grammatical game.
    pub(crate) fn faultless(game: &'a [u8], pairs: Pairs, texts: Vec<&'a [u8]>) -> Self {
        Self {
            pairs,
            game,
            faults: 0,
            values: 0,
            texts,
        }
    }

    /// Any charset can be read byte by byte, but only its own pairs can be stepped over.
    pub(super) fn allows(&self, charset: Charset) -> bool {
        self.pairs == Pairs::None || self.pairs == charset.pairs()
    }

    pub(super) fn coding(&self, charset: Charset) -> Coding {
        Coding::new(charset, self.pairs)
    }

    pub(super) fn decoded(&self, charset: Charset) -> impl Iterator<Item = Cow<'_, str>> {
        let coding = self.coding(charset);
        self.texts.iter().map(move |raw| coding.to_utf8(raw))
    }

    pub(super) fn fit(&self, charset: Charset) -> Fit {
        let mut fit = Fit::default();
        // With no tables to test it by, a charset is believed, so that the error can name it.
        if charset.can_decode(self.game) {
            self.decoded(charset).for_each(|text| fit.add(&text));
        }
        fit
    }
}

/// How well some text decodes in a charset.
#[derive(Clone, Copy, Default)]
pub(super) struct Fit {
    /// Characters that are not ASCII, the damaged ones included.
    pub(super) characters: usize,
    damaged: usize,
}

impl Fit {
    pub(super) fn add(&mut self, text: &str) {
        for c in text.chars().filter(|c| !c.is_ascii()) {
            self.characters += 1;
            // Single-byte charsets decode anything, but no text holds C1 controls.
            self.damaged += usize::from(c == char::REPLACEMENT_CHARACTER || c.is_control());
        }
    }

    pub(super) fn is_exact(self) -> bool {
        self.damaged == 0
    }

    /// Allows for the odd name that was cut in the middle of a character.
    pub(super) fn is_close(self) -> bool {
        self.damaged * 5 <= self.characters
    }
}
