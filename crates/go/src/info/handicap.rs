//! The number of handicap stones.

use super::amount::Unit;
use super::cursor::{Vocabulary, fold};
use super::token::{Token, Tokens};

#[derive(Clone, Copy, PartialEq)]
enum Word {
    /// Terms of play that put no stones down.
    Even,
    /// What may stand beside the number.
    Handicap,
}

#[rustfmt::skip]
const WORDS: &Vocabulary<Word> = &[
    (Word::Even, &[
        "even", "none", "no", "sen", "互先", "分先", "定先", "让先", "讓先", "受先", "先相先", "先番", ".先",
        "なし", "无", "無", "호선", "정선",
    ]),
    (Word::Handicap, &["handicap", "ha", "h", "점", "접바둑"]),
];

pub(super) fn find(text: &str) -> Option<u32> {
    if let Ok(stones) = text.trim().parse() {
        return Some(stones);
    }
    let (mut bare, mut amounts, mut even, mut unknown) = (None, 0, false, false);
    for token in Tokens::new(&fold(text), WORDS) {
        match token {
            // In `二三二.二子` the terms of the match come first, and then this game's stones.
            Token::Amount(amount) if amount.unit == Some(Unit::Stones) => {
                return amount.whole()?.try_into().ok();
            }
            Token::Amount(amount) => {
                bare = amount.whole().filter(|_| amount.unit.is_none());
                amounts += 1;
            }
            Token::Word(Word::Even) => even = true,
            Token::Word(Word::Handicap) => {}
            Token::Other(c) => unknown |= c.is_alphabetic() || c == '-',
        }
    }
    match (even, amounts, unknown) {
        (false, 1, false) => bare?.try_into().ok(),
        _ => even.then_some(0),
    }
}
