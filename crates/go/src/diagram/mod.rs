//! Pictures of a position, and of a stretch of moves.

mod caption;
mod drawing;
pub(crate) mod escape;
mod figure;
mod html;
pub(crate) mod sheet;
pub(crate) mod svg;
pub(crate) mod text;
mod walk;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeBounds;

use kifu::{Color, Game};

use self::caption::{Caption, Heading};
use self::drawing::Drawing;
use self::figure::{Figure, inclusive};
use self::svg::Image;
use self::text::{ANSI, PLAIN, Text};
use self::walk::{DrawnGame, Played, Walk};
use crate::board::Board;
use crate::board::cell::{Place, cell_of};
use crate::board::color::color_name;
use crate::board::point::Point;
use crate::board::position::Position;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::error::Error;
use crate::info::GameInfo;
use crate::property::moves::Target;

/// A position or a [figure](Self::figure) of a game's main line, with its move numbers, markup and
/// game information, ready to be drawn.
///
/// Moves are asked for by their count from the start. The numbers that are drawn follow `MN`.
///
/// ```
/// let game = kifu::games(b"(;SZ[5]PB[Ann]PW[Bo];B[cc];W[dc]TR[cc];B[db])").next().unwrap()?;
/// let diagram = kifu_go::Diagram::at_move(&game, 2)?;
/// assert!(diagram.text().to_string().contains("3  . . X(O).  3"));
/// assert!(diagram.svg().to_string().starts_with("<svg"));
/// # Ok::<(), kifu_go::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagram {
    board: Board,
    /// The moves that led to the board.
    moves: u32,
    heading: Option<Heading>,
    drawing: Drawing,
    caption: Caption,
}

impl Diagram {
    /// A board by itself, such as that of a [`Cursor`](crate::Cursor) or a [`Goban`](crate::Goban).
    pub fn new(board: &Board) -> Diagram {
        Diagram {
            board: board.clone(),
            moves: 0,
            heading: None,
            drawing: Drawing::new(board),
            caption: Caption::default(),
        }
    }

    /// The position at the end of the main line.
    ///
    /// # Errors
    ///
    /// The game is not Go, has an impossible size or more than two million nodes, or was read
    /// strictly and is not valid SGF.
    pub fn at_end(game: &Game<'_>) -> Result<Diagram, Error> {
        Diagram::position(game, None)
    }

    /// The position after so many moves of the main line, and any setup before the next.
    ///
    /// # Errors
    ///
    /// As for [`at_end`](Self::at_end), and if the main line is shorter.
    pub fn at_move(game: &Game<'_>, number: u32) -> Result<Diagram, Error> {
        Diagram::position(game, Some(number))
    }

    /// These moves, counted from 1, on the position before them. As in a book, captured stones stay,
    /// and notes such as `43 at 33` give the moves that cannot be drawn.
    ///
    /// ```
    /// let game = kifu::games(b"(;SZ[3];B[ba];W[aa];B[ab];W[];B[aa])").next().unwrap()?;
    /// let text = kifu_go::Diagram::figure(&game, 2..=50)?.text().to_string();
    /// assert!(text.ends_with("Moves 2 to 5 of 5\n4 passes, 5 at 2\n"));
    /// # Ok::<(), kifu_go::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`at_end`](Self::at_end), and if the main line ends before the first of the moves.
    pub fn figure(game: &Game<'_>, moves: impl RangeBounds<u32>) -> Result<Diagram, Error> {
        let moves = inclusive(moves);
        let drawn = DrawnGame::for_figures(game, *moves.start())?;
        let mut walk = drawn.walk(moves.start().saturating_sub(1));
        let figure = Figure::play(&mut walk, *moves.end());
        Diagram::of_game(game, &mut walk, figure.drawing, figure.caption)
    }

    fn position(game: &Game<'_>, moves: Option<u32>) -> Result<Diagram, Error> {
        let drawn = DrawnGame::new(game, moves.unwrap_or(0))?;
        let (mut walk, mut latest, mut last) = (drawn.walk(0), BTreeMap::new(), None);
        for _ in 0..moves.unwrap_or(drawn.moves) {
            last = walk.play();
            if let Some(played) = &last {
                let stone = (played.step.color(), played.numbering);
                latest.extend(played.step.point().map(|point| (point, stone)));
            }
        }
        let mut drawing = Drawing::new(&walk.board());
        latest.retain(|&point, &mut (color, _)| drawing.stone(point) == Some(color));
        drawing.numbers = (latest.into_iter().map(|(at, (_, number))| (at, number))).collect();
        drawing.last_move = last.as_ref().and_then(|last| last.step.point());
        drawing.set_markup(&walk.markup());
        let caption = Caption {
            progress: progress(drawing.size, last, drawn.moves),
            notes: Vec::new(),
        };
        Diagram::of_game(game, &mut walk, drawing, caption)
    }

    fn of_game(
        game: &Game<'_>,
        walk: &mut Walk<'_>,
        drawing: Drawing,
        caption: Caption,
    ) -> Result<Diagram, Error> {
        Ok(Diagram {
            board: walk.board(),
            moves: walk.count(),
            heading: Some(Heading::new(&GameInfo::read(game)?, walk.captures)),
            drawing,
            caption,
        })
    }

    /// Numbers only the stones of the last so many moves in the SVG, instead of all. A figure keeps
    /// all its numbers.
    #[must_use]
    pub fn number_last(mut self, moves: u32) -> Diagram {
        if !self.drawing.is_figure {
            self.drawing.unnumbered = self.moves.saturating_sub(moves);
        }
        self
    }

    /// The position. For a figure, it is that after the last move.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Plain text: `X` is black, `O` is white, and the last move is in parentheses. In a figure,
    /// `[1]` is a move of Black's and `(2)` one of White's.
    pub fn text(&self) -> impl fmt::Display {
        Text::new(self.heading.as_ref(), &self.drawing, &self.caption, &PLAIN)
    }

    /// Text for a terminal, with round stones on a board in ANSI colours.
    pub fn ansi(&self) -> impl fmt::Display {
        Text::new(self.heading.as_ref(), &self.drawing, &self.caption, &ANSI)
    }

    /// An SVG image that needs no other file and can stand inline in HTML.
    pub fn svg(&self) -> impl fmt::Display {
        self.image()
    }

    /// The width and the height of the [SVG](Self::svg), to lay out a page that has it as a part.
    pub fn svg_size(&self) -> (i32, i32) {
        self.image().size()
    }

    fn image(&self) -> Image<'_> {
        Image::new(self.heading.as_ref(), &self.drawing, &self.caption)
    }
}

/// Diagrams of a part of the board, which belong to no game. Every point must lie in the view.
impl Diagram {
    pub(crate) fn of_stones(
        size: Size,
        view: Rectangle,
        stones: impl IntoIterator<Item = (Point, Color)>,
    ) -> Diagram {
        let mut position = Position::new();
        position.clear(size);
        for (point, color) in stones {
            position.set(Place::of(point), cell_of(Some(color)));
        }
        let mut diagram = Diagram::new(position.board()).coordinates(false);
        diagram.drawing.view = view;
        diagram
    }

    /// The text must be printable.
    pub(crate) fn label(mut self, point: Point, text: &str) -> Diagram {
        self.drawing.labels.insert(point, text.to_owned());
        self
    }

    pub(crate) fn dim(mut self, point: Point) -> Diagram {
        self.drawing.dimmed.insert(point);
        self
    }

    /// Also draws the star points.
    pub(crate) fn coordinates(mut self, has_coordinates: bool) -> Diagram {
        self.drawing.has_coordinates = has_coordinates;
        self
    }
}

fn progress(size: Size, last: Option<Played>, total: u32) -> String {
    let Some(Played {
        step, numbering, ..
    }) = last
    else {
        return format!("Move 0 of {total}");
    };
    let target = match step.target() {
        Target::Point(point) => size.label(point),
        Target::Pass => "passes".to_owned(),
        Target::OffBoard(_) => "plays off the board".to_owned(),
        Target::Unreadable => "has an unreadable move".to_owned(),
    };
    let (count, player) = (numbering.count, color_name(step.color()));
    match numbering.number {
        number if number == count => format!("Move {count} of {total}: {player} {target}"),
        number => format!("Move {count} of {total}, numbered {number}: {player} {target}"),
    }
}
