//! Evaluations that stand in comments. Only the writer's whole form is taken for one.

use kifu::Color;
use memchr::memchr2_iter;

use super::value::{Evaluation, percent};

/// Whether a line of a comment, as it is written, starts as KataGo's do. People's comments are not
/// worth decoding.
pub(super) fn may_have_katago(raw: &[u8]) -> bool {
    let starts_so = |at: usize| matches!(raw[at..], [b'0' | b'1', b'.', ..] | [b'P', b'a', ..]);
    starts_so(0) || memchr2_iter(b'\n', b'\r', raw).any(|at| starts_so(at + 1))
}

/// KataGo's self-play and matches: `0.40 0.60 0.00 -1.5 v=100 weight=1.00`. These are White's
/// chances to win, to lose and of no result, and White's lead, before the node's move. It takes one
/// line, since a reviewer or a merge may have written above and below that.
pub(crate) fn katago(line: &str) -> Option<Evaluation> {
    let line = line.strip_prefix("Pass for ko ").unwrap_or(line);
    let mut words = line.split_ascii_whitespace();
    let mut number = || decimal(words.next()?);
    let numbers = [number()?, number()?, number()?, number()?];
    let [win, loss, no_result, score] = numbers.map(|(value, _)| value);
    let chances = [win, loss, no_result];
    // Each of the three is rounded to hundredths.
    if chances.iter().any(|&chance| chance < 0.0) || (win + loss + no_result - 1.0).abs() > 0.016 {
        return None;
    }
    let mut count = |key| words.next()?.strip_prefix(key)?.parse().ok();
    // After `rv=`, the values are those of a second search of that size.
    let visits = count("v=").map(|visits| count("rv=").unwrap_or(visits));
    // Until November 2020 it wrote no visits, so only the places and the end tell its numbers.
    let is_older = || {
        let mut rest = line.split_ascii_whitespace().skip(numbers.len());
        numbers.map(|(_, places)| places) == [2, 2, 2, 1]
            && rest.all(|word| word.starts_with("result=") || word.starts_with("weight="))
    };
    (visits.is_some() || is_older()).then(|| Evaluation::new(Some(loss), Some(-score), visits))
}

/// A number such as `-1.5`, and its decimal places.
fn decimal(word: &str) -> Option<(f64, usize)> {
    let (whole, fraction) = word.strip_prefix('-').unwrap_or(word).split_once('.')?;
    let mut digits = whole.bytes().chain(fraction.bytes());
    let is_decimal = digits.all(|byte| byte.is_ascii_digit());
    Some((word.parse().ok().filter(|_| is_decimal)?, fraction.len()))
}

/// The name of Fox's engine, Fine Art, in the code of its icon.
pub(crate) const FOX_ENGINE: &str = "jueyi";

/// Fox: `jueyi黑40.9%` is the chance of the colour that it names, before the node's move. A
/// commentator's words may follow.
pub(crate) fn fox(comment: &str) -> Option<Evaluation> {
    let (_, rest) = comment.split_once(FOX_ENGINE)?;
    let sides = [('黑', Color::Black), ('白', Color::White)];
    let (rest, side) =
        (sides.into_iter()).find_map(|(name, side)| Some((rest.strip_prefix(name)?, side)))?;
    let (chance, _) = rest.split_once('%')?;
    Some(Evaluation::new(percent(chance), None, None).of(side))
}
