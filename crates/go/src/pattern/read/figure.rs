//! The moves of a figure that kifu has drawn, from its numbers and its notes.

use std::collections::{BTreeMap, BTreeSet};

use kifu::Color;

use super::line::Line;
use super::rows::Change;
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::{Size, column_label};
use crate::diagram::caption::CAPTURED_ARE_OFF;
use crate::pattern::error::PatternError;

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

/// Where a figure lies on its board.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) size: Size,
    pub(super) first_column: u8,
    /// The number of its top row.
    pub(super) top: u8,
    pub(super) is_whole_board: bool,
}

impl Area {
    /// The figure's own points between two corners, which are each a column and a row's number.
    fn clip(self, [one, other]: [(u8, u8); 2]) -> Option<Rectangle> {
        let last_column =
            (self.size.width() - 1).min(one.0.max(other.0).checked_sub(self.first_column)?);
        let last_row = (self.size.height() - 1).min(self.top.checked_sub(one.1.min(other.1))?);
        let column = one.0.min(other.0).saturating_sub(self.first_column);
        let row = self.top.saturating_sub(one.1.max(other.1));
        let corners = Point::new(column, row).zip(Point::new(last_column, last_row))?;
        (column <= last_column && row <= last_row).then(|| Rectangle::new(corners.0, corners.1))
    }
}

/// What a figure does to the stones that have no number. A fault is reported at its notes, or else
/// at its `first_row`. What the notes put outside the `area` is passed over.
pub(super) fn changes(
    stones: &[(u32, Point, Color)],
    caption: Option<Caption<'_, '_>>,
    area: Area,
    first_row: &Line<'_>,
) -> Result<Vec<Change>, PatternError> {
    if caption.is_some_and(|it| it.lines[0].text.ends_with(CAPTURED_ARE_OFF)) {
        let played = stones
            .iter()
            .map(|&(_, point, color)| Change::Move(color, point));
        return Ok(played.collect());
    }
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
    let text = Vec::from_iter(lines.iter().map(|line| line.text)).join(" ");
    // Labels come last, and may hold anything.
    let notes = text
        .split(", ")
        .take_while(|note| !note.is_empty() && !note.starts_with("label "));
    let mut figure = Figure {
        area,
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
    area: Area,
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
        Some((number.parse().ok()?, self.point(place)??))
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
                    let range = self.range(one, other)?;
                    self.changes
                        .extend(range.map(|range| Change::Setup(stone, range)));
                }
            }
            _ => {
                let player = color(words.first()?);
                let (at, what) = words[player.is_some().into()..].split_first()?;
                self.play_before(number(at)?)?;
                let point = match what.strip_prefix(&["again"]).unwrap_or(what) {
                    ["at", place] => self.point(place)?,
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

    /// A point that is named as `Q16`, or by the number on it, if the figure shows it.
    fn point(&self, name: &str) -> Option<Option<Point>> {
        match name.parse() {
            Ok(number) => Some(Some(self.stone(number)?.0)),
            Err(_) => Some(self.range(name, name)?.map(Rectangle::top_left)),
        }
    }

    /// What the figure shows of the points between two corners.
    fn range(&self, one: &str, other: &str) -> Option<Option<Rectangle>> {
        let range = self.area.clip([coordinates(one)?, coordinates(other)?]);
        (range.is_some() || !self.area.is_whole_board).then_some(range)
    }
}

/// The column and the row's number of `Q16`.
fn coordinates(name: &str) -> Option<(u8, u8)> {
    let (letters, digits) = name.split_at(name.find(|it: char| it.is_ascii_digit())?);
    let column = (0..Size::MAX).find(|&column| column_label(column) == letters)?;
    Some((column, digits.parse().ok()?))
}

fn color(name: &str) -> Option<Color> {
    match name {
        "Black" => Some(Color::Black),
        "White" => Some(Color::White),
        _ => None,
    }
}
