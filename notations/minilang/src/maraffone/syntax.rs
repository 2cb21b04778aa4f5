//! A record as it is written, whether or not it keeps the rules.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

use super::card::{Card, Suit};
use super::lex::APOSTROPHES;
use crate::cursor::Position;

/// A grammatical record. It borrows the players' names from the text.
#[derive(Clone, Debug)]
pub struct Match<'a> {
    pub(super) pairs: [[Name<'a>; 2]; 2],
    pub(super) target: u32,
    /// At least one.
    pub(super) deals: Vec<Deal<'a>>,
}

#[derive(Clone, Debug)]
pub(super) struct Deal<'a> {
    pub(super) at: Position,
    /// The number after `PARTITA`.
    pub(super) label: Option<u32>,
    pub(super) hands: Vec<Hand<'a>>,
    /// Who names trumps.
    pub(super) caller: Name<'a>,
    pub(super) trump: Suit,
    pub(super) tricks: Vec<Trick<'a>>,
}

#[derive(Clone, Debug)]
pub(super) struct Hand<'a> {
    pub(super) player: Name<'a>,
    pub(super) cards: Vec<(Card, Position)>,
}

#[derive(Clone, Debug)]
pub(super) struct Trick<'a> {
    /// What the leader declares.
    pub(super) signal: Option<&'static str>,
    pub(super) plays: [Play<'a>; 4],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Play<'a> {
    pub(super) player: Name<'a>,
    pub(super) card: Card,
    pub(super) card_at: Position,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Name<'a> {
    pub(super) text: &'a str,
    pub(super) at: Position,
}

impl Name<'_> {
    /// Whether the names are one player's: letter case, the encoding of accents and the kind of
    /// apostrophe do not count.
    pub(super) fn is(self, other: Name<'_>) -> bool {
        fn folded(text: &str) -> impl Iterator<Item = char> {
            let plain = |c| if APOSTROPHES.contains(&c) { '\'' } else { c };
            text.nfd().map(plain).flat_map(char::to_uppercase)
        }
        self.text == other.text || folded(self.text).eq(folded(other.text))
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text)
    }
}

/// How messages name a deal: by its place in the record, and by its label if that differs.
pub(super) fn deal_name(number: usize, label: Option<u32>) -> String {
    match label {
        Some(label) if label as usize != number => format!("{number} (PARTITA {label})"),
        _ => number.to_string(),
    }
}
