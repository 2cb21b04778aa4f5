//! Pictures of a position, and of a stretch of moves.

pub(crate) mod caption;
mod drawing;
pub(crate) mod escape;
mod figure;
pub(crate) mod graph;
mod question;
pub(crate) mod sheet;
mod stretch;
pub(crate) mod svg;
pub(crate) mod text;
mod view;
mod walk;

use std::fmt;
use std::iter::from_fn;
use std::ops::RangeBounds;

use kifu::{Color, Game};

use self::caption::{Caption, Heading};
use self::drawing::Drawing;
use self::escape::printable;
use self::figure::{Figure, standing};
use self::question::{Question, is_problem, to_play};
use self::stretch::{Stretch, inclusive};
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
use crate::play::cursor::Cursor;
use crate::play::nodes::Nodes;
use crate::property::moves::Target;

/// How much of a problem's comment stands beneath its position.
const LONGEST_QUESTION: usize = 600;

/// A position or a [figure](Self::figure) of a game's main line, with its move numbers, markup and
/// game information, ready to be drawn.
///
/// Moves are asked for by their count from the start. The numbers that are drawn follow `MN`, and
/// the part of the board that is drawn follows `VW`.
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

    /// The whole board at a cursor's node, with its markup and a dot on its move. Points that `VW`
    /// leaves out are dimmed.
    ///
    /// ```
    /// let document = kifu::Document::parse("(;SZ[3](;B[aa])(;B[bb]LB[cc:A]))")?;
    /// let mut cursor = kifu_go::Cursor::new(&document)?;
    /// cursor.forward();
    /// cursor.next_variation();
    /// let text = kifu_go::Diagram::at_cursor(&cursor).text().to_string();
    /// assert!(text.contains(" 2  .(X).  2\n 1  . . a  1"));
    /// # Ok::<(), kifu_go::Error>(())
    /// ```
    pub fn at_cursor<N: Nodes>(cursor: &Cursor<N>) -> Diagram {
        let (mut diagram, markup) = (Diagram::new(cursor.board()), cursor.markup());
        let drawing = &mut diagram.drawing;
        drawing.add_markup(&markup);
        let points = drawing.size.points();
        (drawing.dimmed).extend(points.filter(|&point| !markup.is_visible(point)));
        drawing.last_move = cursor.step().and_then(|step| step.point());
        diagram
    }

    /// What stands for the game as a whole: the question of a problem, with who is to play and its
    /// comment, and of any other game the [end](Self::at_end).
    ///
    /// A problem starts from stones that are no handicap. It is taken for a played game if it has
    /// a result and more than 10 moves, or more than 100 moves from fewer than 20 stones.
    ///
    /// ```
    /// let game = kifu::games(b"(;SZ[3]AB[ba]AW[aa]C[Take it.];B[ab])").next().unwrap()?;
    /// let text = kifu_go::Diagram::of_game(&game)?.text().to_string();
    /// assert!(text.ends_with("Move 0 of 1: Black to play\nTake it.\n"));
    /// # Ok::<(), kifu_go::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`at_end`](Self::at_end).
    pub fn of_game(game: &Game<'_>) -> Result<Diagram, Error> {
        let (drawn, info) = (DrawnGame::new(game, 0)?, GameInfo::read(game)?);
        if !is_problem(&drawn, &info) {
            return Diagram::position(game, &drawn, drawn.moves);
        }
        let mut walk = drawn.walk();
        let question = Question::read(&mut walk, |_| false);
        let comment = printable(&question.lines.join(" "), LONGEST_QUESTION);
        let caption = Caption {
            progress: format!("Move 0 of {}: {}", drawn.moves, to_play(question.turn)),
            notes: Vec::from_iter((!comment.is_empty()).then_some(comment)),
        };
        Diagram::of_walk(game, &mut walk, question.drawing, caption)
    }

    /// The position at the end of the main line.
    ///
    /// # Errors
    ///
    /// The game is not Go, has an impossible size or more than two million nodes, or was read
    /// strictly and is not valid SGF.
    pub fn at_end(game: &Game<'_>) -> Result<Diagram, Error> {
        let drawn = DrawnGame::new(game, 0)?;
        Diagram::position(game, &drawn, drawn.moves)
    }

    /// The position after so many moves of the main line, and any setup before the next.
    ///
    /// # Errors
    ///
    /// As for [`at_end`](Self::at_end), and if the main line is shorter.
    pub fn at_move(game: &Game<'_>, number: u32) -> Result<Diagram, Error> {
        Diagram::position(game, &DrawnGame::new(game, number)?, number)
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
        let mut walk = drawn.walk();
        walk.skip(moves.start().saturating_sub(1));
        let stretch = Stretch::read(&mut walk, *moves.end(), |_, _| false);
        let markup = walk.markup();
        let mut figure = Figure::new(&stretch, &markup);
        figure.drawing.add_markup(&markup);
        figure.note_labels();
        let caption = Caption {
            progress: stretch.progress(drawn.moves),
            notes: figure.notes,
        };
        Diagram::of_walk(game, &mut walk, figure.drawing, caption)
    }

    fn position(game: &Game<'_>, drawn: &DrawnGame, moves: u32) -> Result<Diagram, Error> {
        let mut walk = drawn.walk();
        let played = Vec::from_iter(from_fn(|| walk.play()).take(moves as usize));
        walk.skip(0);
        let (board, markup) = (walk.board_for_next_move(), walk.markup());
        let mut drawing = Drawing::in_view(&board, &markup);
        drawing.numbers = standing(played.into_iter(), &board);
        drawing.numbers.retain(|&point, _| markup.is_visible(point));
        drawing.last_move = walk.last().and_then(|last| last.step.point());
        drawing.add_markup(&markup);
        let caption = Caption {
            progress: progress(drawing.size, walk.last(), drawn.moves),
            notes: Vec::new(),
        };
        Diagram::of_walk(game, &mut walk, drawing, caption)
    }

    fn of_walk(
        game: &Game<'_>,
        walk: &mut Walk<'_>,
        drawing: Drawing,
        caption: Caption,
    ) -> Result<Diagram, Error> {
        Ok(Diagram {
            board: walk.board_for_next_move(),
            moves: walk.count(),
            heading: Some(Heading::new(&GameInfo::read(game)?, walk.captures())),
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

    /// Draws only the part of the board that has stones or markup, and two lines around it. An edge
    /// that is nearly in view is kept, and so are the coordinates.
    #[must_use]
    pub fn crop(mut self) -> Diagram {
        self.drawing.crop();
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

    /// Where a point lies in the [SVG](Self::svg), from its top left corner. Lines are 32 apart. The
    /// board, and whatever is drawn in its colour, has the class `wood`.
    pub fn svg_position(&self, point: Point) -> (i32, i32) {
        self.image().position(point)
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

    /// Also draws the star points, which would only mislead where the view could lie anywhere.
    pub(crate) fn coordinates(mut self, has_coordinates: bool) -> Diagram {
        self.drawing.has_coordinates = has_coordinates;
        self.drawing.has_star_points = has_coordinates;
        self
    }
}

fn progress(size: Size, last: Option<Played>, total: u32) -> String {
    let Some(Played { step, numbering }) = last else {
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
