//! Splits free text into amounts and the words of a table.

use super::amount::Amount;
use super::scanner::{Scanner, Vocabulary};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<T> {
    Word(T),
    Amount(Amount),
    /// The first character of anything else: a space, a sign or an unknown word.
    Other(char),
}

/// The tokens of a text that has been through `fold`.
#[derive(Clone)]
pub(super) struct Tokens<'t, T: 'static> {
    scanner: Scanner<'t>,
    vocabulary: &'static Vocabulary<T>,
}

impl<'t, T> Tokens<'t, T> {
    pub(super) fn new(text: &'t str, vocabulary: &'static Vocabulary<T>) -> Self {
        Tokens {
            scanner: Scanner { rest: text },
            vocabulary,
        }
    }
}

impl<T: Copy> Iterator for Tokens<'_, T> {
    type Item = Token<T>;

    fn next(&mut self) -> Option<Token<T>> {
        // Words go first, because some begin like a number: 반칙 is a foul, 반 a half.
        (self.scanner.word(self.vocabulary).map(Token::Word))
            .or_else(|| self.scanner.attempt(Amount::read).map(Token::Amount))
            .or_else(|| self.scanner.other().map(Token::Other))
    }
}
