//! A search as people read it: letters on the pattern, and a row for each frequent move.

use std::fmt;

use kifu::Color;
use kifu_go::{Diagram, Pattern, Point};

use super::Search;
use super::continuation::Continuation;
use crate::numbers::{count, grouped, percent};

/// There is a row for no more moves than there are letters.
const LETTERS: [char; 12] = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i', 'j', 'k', 'l'];

pub(super) const HEADINGS: [&str; 5] = ["Hits", "Share", "Win rate", "At once", "Years"];

pub(super) struct Table {
    pub(super) diagram: Diagram,
    /// The pattern's own, as `--moves-played` takes them. Only an image can number their stones.
    moves: Vec<String>,
    pub(super) totals: String,
    pub(super) rows: Vec<Row>,
}

pub(super) struct Row {
    /// A row that sums up other hits has none. Black and White share the letter of a point.
    pub(super) played: Option<(char, Color)>,
    /// Such as `Black Q16` or `No move`.
    pub(super) name: String,
    pub(super) hits: u64,
    /// One for each of the [`HEADINGS`].
    pub(super) cells: [String; 5],
}

impl Search {
    /// As it displays, with the diagram in ANSI colours.
    pub fn to_ansi(&self) -> String {
        let table = Table::new(self);
        format!("{}\n{table}", table.diagram.ansi())
    }
}

impl fmt::Display for Search {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let table = Table::new(self);
        write!(f, "{}\n{table}", table.diagram.text())
    }
}

impl Table {
    pub(super) fn new(search: &Search) -> Self {
        let (pattern, all) = (&search.pattern, search.continuations());
        let (shown, others) = all.split_at(all.len().min(LETTERS.len()));
        let mut points: Vec<Point> = Vec::new();
        let mut rows = Vec::new();
        for next in shown {
            let known = points.iter().position(|&point| point == next.point);
            let letter = LETTERS[known.unwrap_or(points.len())];
            points.extend(known.is_none().then_some(next.point));
            let name = move_name(pattern, next.player, next.point);
            rows.push(Row::of_move(letter, name, next, search.hits()));
        }
        let sum = |moves: &[Continuation]| moves.iter().map(Continuation::hits).sum::<u64>();
        let rest = [
            (count(others.len() as u64, "other move"), sum(others)),
            ("No move".to_owned(), search.hits() - sum(&all)),
        ];
        let rest = rest.into_iter().filter(|&(_, hits)| hits > 0);
        rows.extend(rest.map(|(name, hits)| Row::of_hits(name, hits, search.hits())));

        let mut games = count(search.searched(), "game");
        if search.games() < search.searched() {
            games = format!("{} of {games}", grouped(search.games()));
        }
        let moves = pattern.moves().iter();
        Self {
            diagram: pattern.diagram(points.into_iter().zip(LETTERS)),
            moves: moves
                .map(|&(color, point)| move_name(pattern, color, point))
                .collect(),
            totals: format!("{} in {games}", count(search.hits(), "hit")),
            rows,
        }
    }
}

pub(super) fn color_name(color: Color) -> &'static str {
    match color {
        Color::Black => "Black",
        Color::White => "White",
    }
}

fn move_name(pattern: &Pattern, color: Color, point: Point) -> String {
    let point = pattern.point_name(point).unwrap_or_default();
    format!("{} {point}", color_name(color))
}

impl Row {
    fn of_hits(name: String, hits: u64, all_hits: u64) -> Self {
        let mut cells: [String; 5] = Default::default();
        cells[0] = grouped(hits);
        cells[1] = percent(hits, all_hits).unwrap_or_default();
        Self {
            played: None,
            name,
            hits,
            cells,
        }
    }

    fn of_move(letter: char, name: String, next: &Continuation, all_hits: u64) -> Self {
        let years = next.years.map(|(first, last)| {
            if first == last {
                first.to_string()
            } else {
                format!("{first}-{last}")
            }
        });
        let cells = [
            Some(grouped(next.hits)),
            percent(next.hits, all_hits),
            percent(next.wins, next.wins + next.losses),
            percent(next.at_once, next.hits),
            years,
        ];
        Self {
            played: Some((letter, next.player)),
            name,
            hits: next.hits,
            cells: cells.map(|cell| cell.unwrap_or_else(|| "-".to_owned())),
        }
    }
}

/// The totals and the rows, without the diagram.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.moves.is_empty() {
            writeln!(f, "After {}", self.moves.join(", "))?;
        }
        writeln!(f, "{}", self.totals)?;
        if self.rows.is_empty() {
            return Ok(());
        }
        let mut lines = vec![(' ', "Next move", HEADINGS)];
        lines.extend(self.rows.iter().map(|row| {
            let letter = row.played.map_or(' ', |(letter, _)| letter);
            (letter, &*row.name, row.cells.each_ref().map(String::as_str))
        }));
        let name_width = lines.iter().map(|line| line.1.len()).max().unwrap_or(0);
        let width = |column: usize| lines.iter().map(|line| line.2[column].len()).max();
        writeln!(f)?;
        for (letter, name, cells) in &lines {
            let mut line = format!("{letter}  {name:name_width$}");
            for (column, cell) in cells.iter().enumerate() {
                line += &format!("  {cell:>0$}", width(column).unwrap_or(0));
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }
}
