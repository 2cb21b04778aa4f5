//! Diagrams in text, of which those of Sensei's Library are one case.

use kifu::Color;

use super::line::{Line, Row, Symbol};
use crate::board::cell::{Place, cell_of};
use crate::board::position::Position;
use crate::board::size::Size;
use crate::pattern::error::PatternError;
use crate::pattern::shape::{Shape, Wanted};

/// The stones from 1 to 10, each as its index among the points.
type Numbered = [Option<usize>; 10];

const SIDES: [&str; 2] = ["left", "right"];

pub(super) fn read(text: &str) -> Result<Shape, PatternError> {
    let text = text.replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r']));
    let mut lines = lines.filter_map(|(number, line)| Line::new(number, line));
    let (first, second) = (lines.next(), lines.next());
    let title = first.and_then(|first| first.as_title(second.as_ref()));
    let first = first.filter(|_| title.is_none());
    let mut lines = first.into_iter().chain(second).chain(lines).peekable();

    let top = lines.next_if(|line| line.as_edge().is_some());
    let mut rows = Rows::default();
    while let Some(line) = lines.next_if(|line| line.as_edge().is_none()) {
        rows.push(&line)?;
    }
    let bottom = lines.next();
    let Some(size) = Size::new(rows.width as u8, rows.height) else {
        let message = "there is no diagram here: expected rows of X, O and . or an SGF position";
        return Err(match top {
            Some(line) => line.error(line.ends()[0], message),
            None => PatternError::new(1, 1, message),
        });
    };
    if let Some(line) = lines.next() {
        let message = "this lies below the bottom edge; a file holds one diagram";
        return Err(line.error(line.ends()[0], message));
    }
    for edge in top.iter().chain(&bottom) {
        check_corners(edge, rows.edges)?;
    }
    let [left, right] = rows.edges;
    let mut shape = Shape {
        size,
        edges: [top.is_some(), left, bottom.is_some(), right],
        points: rows.points,
    };
    play(&mut shape, rows.numbered, title.unwrap_or(Color::Black));
    Ok(shape)
}

/// The rows that have been read.
#[derive(Default)]
struct Rows {
    width: usize,
    height: u8,
    edges: [bool; 2],
    points: Vec<Wanted>,
    numbered: Numbered,
}

impl Rows {
    fn push(&mut self, line: &Line<'_>) -> Result<(), PatternError> {
        let row = line.as_row()?;
        match self.height {
            0 => (self.width, self.edges) = (row.symbols.len(), row.edges),
            Size::MAX => return Err(line.error(line.ends()[0], "there are more than 52 rows")),
            _ => self.check_fits(line, &row)?,
        }
        self.height += 1;
        for (column, symbol) in row.symbols {
            let index = self.points.len();
            self.points.push(match symbol {
                Symbol::Plain(wanted) => wanted,
                Symbol::Numbered(number) => {
                    if self.numbered[usize::from(number) - 1]
                        .replace(index)
                        .is_some()
                    {
                        let message = format!("a second stone has the number {number}");
                        return Err(line.error(column, message));
                    }
                    Wanted::Empty
                }
            });
        }
        Ok(())
    }

    fn check_fits(&self, line: &Line<'_>, row: &Row) -> Result<(), PatternError> {
        if let Some(side) = (0..2).find(|&side| row.edges[side] != self.edges[side]) {
            let (with, without) = if row.edges[side] {
                ("this row", "the first")
            } else {
                ("the first row", "this one")
            };
            let name = SIDES[side];
            let message = format!("{with} has an edge on the {name}, and {without} has none");
            return Err(line.error(line.ends()[side], message));
        }
        let (found, expected) = (row.symbols.len(), self.width);
        if found != expected {
            let extra = row.symbols.get(expected).map(|&(column, _)| column);
            let message = format!("this row's width is {found}, and the first row's is {expected}");
            return Err(line.error(extra.unwrap_or(line.ends()[1]), message));
        }
        Ok(())
    }
}

/// A corner beside rows with no edge may mean a corner or a side.
fn check_corners(edge: &Line<'_>, sides: [bool; 2]) -> Result<(), PatternError> {
    let corners = edge.as_edge().unwrap_or_default();
    match (0..2).find(|&side| corners[side] && !sides[side]) {
        None => Ok(()),
        Some(side) => Err(edge.error(
            edge.ends()[side],
            format_args!(
                "'+' is a corner, but the rows have no | on the {}; add that, or use '-'",
                SIDES[side]
            ),
        )),
    }
}

/// Plays the numbered stones. A diagram still shows what they capture, and the position does not.
fn play(shape: &mut Shape, numbered: Numbered, first: Color) {
    let (size, area) = shape.on_board();
    let places: Vec<Place> = area.points(size).map(Place::of).collect();
    let mut position = Position::new();
    position.clear(size);
    for (&place, &wanted) in places.iter().zip(&shape.points) {
        if let Wanted::Stone(color) = wanted {
            position.set(place, cell_of(Some(color)));
        }
    }
    for (index, color) in numbered
        .into_iter()
        .zip([first, !first].into_iter().cycle())
    {
        if let Some(index) = index {
            position.play(places[index], cell_of(Some(color)));
        }
    }
    for (place, wanted) in places.into_iter().zip(&mut shape.points) {
        if matches!(wanted, Wanted::Empty | Wanted::Stone(_)) {
            *wanted = Wanted::exactly(position.board().get(place.point()));
        }
    }
}
