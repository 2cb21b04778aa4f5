//! The number of handicap stones, as `HA` states it and as the record shows it.

use kifu::{Color, Game};

use super::amount::Unit;
use super::cursor::{Vocabulary, narrow};
use super::token::{Token, Tokens};
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::property::action::{Actions, Interlude};
use crate::property::moves::Target;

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
        "nigiri", "tagaisen", "tagai", "josen", "sente", "nil", "对子", "對子", "平下", "平手", "猜先", "饶先", "饒先",
        "不让", "不讓", "常先", "互戦", "互戰", "ニギリ", "握り", "맞바둑", "선상선", "없음",
    ]),
    (Word::Handicap, &["handicap", "ha", "h", "점", "접바둑"]),
];

/// The number that a value of `HA` states. It decides on implied stones, which are part of the
/// fingerprint, so no text may start or cease to give a number from 2 to 9.
pub(crate) fn find(text: &str) -> Option<u32> {
    if let Ok(stones) = text.trim().parse() {
        return Some(stones);
    }
    let (mut bare, mut amounts, mut even, mut unknown) = (None, 0, false, false);
    for token in Tokens::new(&narrow(text), WORDS) {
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

/// The largest handicap that is given in practice. More black stones are a diagram.
pub(crate) const MOST_STONES: usize = 25;

/// The number of handicap stones that the main line starts with, if it has any: two or more black
/// stones alone on the board when White starts, whether listed or played one by one.
pub(super) fn shown(game: &Game<'_>, size: Size, has_result: bool) -> Option<u32> {
    let (mut stones, mut is_played, mut is_position) = (Vec::new(), false, false);
    let mut actions = Actions::new(game);
    loop {
        let mut turn = None;
        let next = actions.next_main_move(|interlude| match interlude {
            Interlude::SetUp(stone, value) if !is_position => {
                let points = Rectangle::from_sgf(value.raw()).map(|range| range.points(size));
                for point in points.into_iter().flatten() {
                    is_position |=
                        is_played || stone != Some(Color::Black) || stones.len() > MOST_STONES;
                    if !is_position && !stones.contains(&point) {
                        stones.push(point);
                    }
                }
            }
            Interlude::Turn(value) => turn = value.color(),
            _ => {}
        });
        if is_position || stones.len() > MOST_STONES {
            return None;
        }
        match next.map(|(color, raw)| (color, Target::from_sgf(raw, size))) {
            Some((Color::Black, Target::Point(point))) if is_played || stones.is_empty() => {
                is_played = true;
                stones.push(point);
            }
            Some((Color::White, _)) => break,
            None if !is_played && turn != Some(Color::Black) => break,
            _ => return None,
        }
    }
    let is_handicap = stones.len() >= 2 && (has_result || are_spread(&stones, size));
    is_handicap.then_some(stones.len() as u32)
}

/// Tells a handicap from a problem that has only black stones, such as `AB[ba][bb][ab]` or the
/// enclosure `AB[pd][qf]`. Handicap stones keep off the edge and apart, and cover the board.
fn are_spread(stones: &[Point], size: Size) -> bool {
    let is_inside = |stone: &Point| {
        (1..size.width() - 1).contains(&stone.column) && (1..size.height() - 1).contains(&stone.row)
    };
    let distances = stones.iter().enumerate().flat_map(|(index, a)| {
        stones[..index]
            .iter()
            .map(|b| a.column.abs_diff(b.column) + a.row.abs_diff(b.row))
    });
    let third = size.width().min(size.height()) / 3;
    stones.iter().all(is_inside)
        && distances.clone().min() > Some(1)
        && distances.max() > Some(third)
}
