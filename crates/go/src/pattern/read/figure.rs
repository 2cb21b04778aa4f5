//! The moves of a figure that kifu has drawn, from its numbers and its notes.

use std::collections::{BTreeMap, BTreeSet};

use kifu::Color;

use super::line::Line;
use super::rows::Change;
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::{Size, column_label};
use crate::pattern::error::PatternError;
use crate::pattern::shape::Edges;

/// What `kifu show` writes beneath a board.
#[derive(Clone, Copy)]
pub(super) struct Caption<'l, 'a> {
    pub(super) is_of_sheet: bool,
    /// The numbers that the first and the last move are drawn with. A position has none.
    numbers: Option<(u32, u32)>,
    /// The caption's own line, and all that follow it.
    lines: &'l [Line<'a>],
}

impl<'l, 'a> Caption<'l, 'a> {
    /// Reads `Move 2 of 3: White D3`, or `Figure 2. Moves 3 to 4 of 9, numbered 1 to 2`.
    pub(super) fn read(lines: &'l [Line<'a>]) -> Option<Self> {
        let line = lines.first()?;
        let in_sheet = line
            .text
            .strip_prefix("Figure ")
            .and_then(|it| it.split_once(". "));
        let text = in_sheet.map_or(line.text, |(_, text)| text);
        let text = text.strip_prefix("Moves ").or(text.strip_prefix("Move "))?;
        let (counted, after) = text.split_once(" of ")?;
        let span = after
            .split_once(", numbered ")
            .map_or(counted, |(_, span)| span);
        let (first, last) = span.split_once(" to ").unwrap_or((span, span));
        let numbers = first.parse().ok().zip(last.parse().ok());
        Some(Caption {
            is_of_sheet: in_sheet.is_some(),
            numbers: numbers.filter(|_| counted != "0" && !after.contains(':')),
            lines,
        })
    }

    /// They end at a blank line.
    fn notes(self) -> &'l [Line<'a>] {
        let mut adjacent = self
            .lines
            .chunk_by(|one, next| one.number + 1 == next.number);
        &adjacent.next().unwrap_or(self.lines)[1..]
    }
}

/// What a figure does to the stones that have no number. A fault is reported at its notes, or else
/// at its `first_row`.
pub(super) fn changes(
    stones: &[(u32, Point, Color)],
    caption: Option<Caption<'_, '_>>,
    size: Size,
    edges: Edges,
    first_row: &Line<'_>,
) -> Result<Vec<Change>, PatternError> {
    let drawn = stones.iter().map(|&(number, ..)| number);
    let (numbers, lines) = match caption.and_then(|it| Some((it.numbers?, it.notes()))) {
        Some((numbers, lines)) => (Some(numbers), lines),
        None => (drawn.clone().min().zip(drawn.max()), &[][..]),
    };
    let Some((first, last)) = numbers else {
        return Ok(Vec::new());
    };
    let line = lines.first().unwrap_or(first_row);
    let error = |message: String| line.error(line.column, message);
    if !lines.is_empty() && edges != [true; 4] {
        return Err(error(
            "a figure with notes must keep its whole board".to_owned(),
        ));
    }
    let text = Vec::from_iter(lines.iter().map(|line| line.text)).join(" ");
    // Labels come last, and may hold anything.
    let notes = text
        .split(", ")
        .take_while(|note| !note.is_empty() && !note.starts_with("label "));
    let mut figure = Figure {
        size,
        stones: stones
            .iter()
            .map(|&(number, point, color)| ((number, point), color))
            .collect(),
        repeats: BTreeSet::new(),
        next: first.into(),
        turn: Color::Black,
        changes: Vec::new(),
    };
    let words = notes.map(|note| Vec::from_iter(note.split_whitespace()));
    figure.repeats = words
        .clone()
        .filter_map(|words| figure.repeat(&words))
        .collect();
    for words in words {
        if figure.follow(&words).is_none() {
            let note: String = words.join(" ").chars().take(40).collect();
            return Err(error(format!("the note {note:?} does not fit this figure")));
        }
    }
    match figure.play_before(u64::from(last) + 1) {
        Some(()) => Ok(figure.changes),
        None => Err(error(format!(
            "move {} is neither on the board nor in a note",
            figure.next
        ))),
    }
}

/// A figure that is being replayed. Each method gives `None` for what makes no sense.
struct Figure {
    size: Size,
    stones: BTreeMap<(u32, Point), Color>,
    /// The moves whose number `MN` has brought back.
    repeats: BTreeSet<(u32, Point)>,
    /// The number of the next move.
    next: u64,
    turn: Color,
    changes: Vec<Change>,
}

impl Figure {
    fn repeat(&self, words: &[&str]) -> Option<(u32, Point)> {
        let [.., number, "again", "at", place] = words else {
            return None;
        };
        Some((number.parse().ok()?, self.point(place)?))
    }

    /// Plays up to a note, and then does what it says.
    fn follow(&mut self, words: &[&str]) -> Option<()> {
        let number = |word: &str| word.parse::<u32>().ok().map(u64::from);
        match *words {
            [last, "is", "followed", "by", next] => {
                self.play_before(number(last)? + 1)?;
                self.next = number(next)?;
            }
            [when @ ("before" | "after"), at, ref setup @ ..] => {
                self.play_before(number(at)? + u64::from(when == "after"))?;
                let (stone, places) = match setup {
                    ["remove", places @ ..] => (None, places),
                    ["add", player, "at", places @ ..] => (Some(color(player)?), places),
                    _ => return None,
                };
                for place in places {
                    let (one, other) = place.split_once('-').unwrap_or((place, place));
                    let range = Rectangle::new(self.point(one)?, self.point(other)?);
                    self.changes.push(Change::Setup(stone, range));
                }
            }
            _ => {
                let player = color(words.first()?);
                let (at, what) = words[player.is_some().into()..].split_first()?;
                self.play_before(number(at)?)?;
                let point = match what.strip_prefix(&["again"]).unwrap_or(what) {
                    ["at", place] => Some(self.point(place)?),
                    ["passes"] | ["is", "unreadable"] | ["is", "off", "the", "board"] => None,
                    _ => return None,
                };
                self.play(player.unwrap_or(self.turn), point);
            }
        }
        Some(())
    }

    /// Plays the stones on the board, from the next one to that before this number.
    fn play_before(&mut self, number: u64) -> Option<()> {
        while self.next < number {
            let (point, color) = self.stone(self.next.try_into().ok()?)?;
            self.play(color, Some(point));
        }
        Some(())
    }

    fn play(&mut self, color: Color, point: Option<Point>) {
        self.changes
            .extend(point.map(|point| Change::Move(color, point)));
        (self.next, self.turn) = (self.next + 1, !color);
    }

    /// The first move that was drawn with this number.
    fn stone(&self, number: u32) -> Option<(Point, Color)> {
        let from = self.stones.range((number, Point { row: 0, column: 0 })..);
        let drawn = from.take_while(|((drawn, _), _)| *drawn == number);
        let (&(_, point), &color) = drawn.min_by_key(|(stone, _)| self.repeats.contains(stone))?;
        Some((point, color))
    }

    /// A point that is named as `Q16`, or by the number on it.
    fn point(&self, name: &str) -> Option<Point> {
        let (letters, digits) = name.split_at(name.find(|it: char| it.is_ascii_digit())?);
        if letters.is_empty() {
            return Some(self.stone(digits.parse().ok()?)?.0);
        }
        let column = (0..self.size.width()).find(|&column| column_label(column) == letters)?;
        let row = self.size.height().checked_sub(digits.parse().ok()?)?;
        Some(Point { row, column }).filter(|&point| self.size.contains(point))
    }
}

fn color(name: &str) -> Option<Color> {
    match name {
        "Black" => Some(Color::Black),
        "White" => Some(Color::White),
        _ => None,
    }
}
