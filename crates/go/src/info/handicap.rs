//! The number of handicap stones, as `HA` states it and as the record shows it.

use kifu::{Color, Game};

use super::amount::Unit;
use super::scanner::{Vocabulary, narrow};
use super::token::{Token, Tokens};
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::set::PointSet;
use crate::board::size::Size;
use crate::property::action::{Actions, NonMove};
use crate::property::blank::is_blank;
use crate::property::moves::Move;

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

/// The handicap of a record with `HA` and a portal's `HD`. Two or more in `HA` settle it.
pub(crate) fn of_both(stated: Option<u32>, portal: Option<u32>) -> Option<u32> {
    stated.max(portal.filter(|_| stated < Some(2)))
}

/// The largest handicap that is given in practice. More black stones are a diagram.
pub(crate) const MOST_STONES: usize = 25;

/// The number of handicap stones that the main line starts with, if it has any: two or more black
/// stones alone on the board when White starts, whether listed or played one by one.
pub(super) fn shown(game: &Game<'_>, size: Size, has_result: bool) -> Option<u32> {
    let (mut black, mut white) = (PointSet::new(), PointSet::new());
    let (mut actions, mut turn, mut has_started) = (Actions::new(game), None, false);
    loop {
        let next = actions.next_main_move(|non_move| match non_move {
            NonMove::SetUp(stone, value) => {
                has_started |= stone.is_some() && !is_blank(value);
                let points = Rectangle::from_sgf(value.raw()).map(|range| range.points(size));
                for point in points.into_iter().flatten() {
                    black.set(point, stone == Some(Color::Black));
                    white.set(point, stone == Some(Color::White));
                }
            }
            NonMove::FurtherStone(at) if !has_started && size.contains(at) => black.set(at, true),
            NonMove::Turn(value) => turn = value.color().or(turn),
            _ => {}
        });
        match next {
            Some((Color::Black, raw)) => black.insert(Move::read(Color::Black, raw, size).point()?),
            None if turn == Some(Color::Black) => return None,
            _ => break,
        };
        (turn, has_started) = (Some(Color::Black), true);
    }
    let is_handicap = white.is_empty() && (2..=MOST_STONES).contains(&(black.len() as usize));
    let are_spread = || are_spread(&Vec::from_iter(black.points()), size);
    (is_handicap && (has_result || are_spread())).then(|| black.len())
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
