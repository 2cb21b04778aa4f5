//! A diagram's rows of points, and the moves that are played on them.

use kifu::Color;

use super::line::{Line, Row, Symbol};
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::pattern::error::PatternError;
use crate::pattern::local::LocalBoard;
use crate::pattern::query::Query;
use crate::pattern::shape::{Edges, Shape, Wanted};

pub(super) const SIDES: [&str; 2] = ["left", "right"];

/// What happens to the stones that a diagram draws. Points count from its top left.
#[derive(Clone, Copy)]
pub(super) enum Change {
    Move(Color, Point),
    Setup(Option<Color>, Rectangle),
}

/// The rows that have been read.
#[derive(Default)]
pub(super) struct Rows {
    width: usize,
    height: u8,
    /// Whether they have an edge on the left and on the right.
    pub(super) edges: [bool; 2],
    points: Vec<Wanted>,
    /// The stones from 1 to 10.
    numbered: [Option<Point>; 10],
    /// The stones of a figure, each with its number.
    pub(super) in_figure: Vec<(u32, Point, Color)>,
}

impl Rows {
    pub(super) fn push(&mut self, line: &Line<'_>, row: Row) -> Result<(), PatternError> {
        match self.height {
            0 => (self.width, self.edges) = (row.symbols.len(), row.edges),
            Size::MAX => return Err(line.error(line.column, "there are more than 52 rows")),
            _ => self.check_fits(line, &row)?,
        }
        for (index, (column, symbol)) in (0..).zip(row.symbols) {
            let point = Point {
                row: self.height,
                column: index,
            };
            self.points.push(match symbol {
                Symbol::Plain(wanted) => wanted,
                Symbol::Numbered(number) => {
                    if self.numbered[usize::from(number) - 1]
                        .replace(point)
                        .is_some()
                    {
                        let message = format!("a second stone has the number {number}");
                        return Err(line.error(column, message));
                    }
                    Wanted::Empty
                }
                Symbol::InFigure(number, color) => {
                    self.in_figure.push((number, point, color));
                    Wanted::Empty
                }
            });
        }
        self.height += 1;
        Ok(())
    }

    /// `None` if there is no row.
    pub(super) fn size(&self) -> Option<Size> {
        Size::new(self.width as u8, self.height)
    }

    /// The position after the `changes` of a figure, followed by the moves from 1 to 10, of which
    /// the `first` has this colour. A number that is missing was played elsewhere.
    pub(super) fn into_query(
        self,
        size: Size,
        edges: Edges,
        changes: Vec<Change>,
        first: Color,
    ) -> Query {
        let mut board = LocalBoard::new(Shape {
            size,
            edges,
            points: self.points,
        });
        for change in changes {
            match change {
                Change::Move(color, point) => _ = board.force(color, point),
                Change::Setup(stone, range) => {
                    range.points(size).for_each(|point| board.set(point, stone));
                }
            }
        }
        let mut query = Query::new(board.into_shape());
        let colors = [first, !first].into_iter().cycle();
        for (point, color) in self.numbered.into_iter().zip(colors) {
            if point.is_some() {
                query.push(color, point);
            }
        }
        query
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
