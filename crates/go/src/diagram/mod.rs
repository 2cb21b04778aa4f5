//! Pictures of a position.

mod caption;
mod markup;
mod svg;
mod text;

use kifu::Game;

use self::caption::Caption;
use self::markup::Markup;
use crate::board::Board;
use crate::board::cell::{CELLS, Place};
use crate::board::point::Point;
use crate::error::Error;
use crate::info::GameInfo;
use crate::replay::Replay;
use crate::replay::step::Step;

/// A position of a game's main line with its move numbers, markup and game information, ready to
/// be drawn.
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
    /// For each place, the number of the move whose stone stands there, or 0.
    numbers: Vec<u32>,
    numbered: u32,
    last: Option<Step>,
    markup: Markup,
    caption: Caption,
}

impl Diagram {
    /// The position at the end of the main line.
    ///
    /// # Errors
    ///
    /// The game is not Go, has an impossible size, or was read strictly and is not valid SGF.
    pub fn at_end(game: &Game<'_>) -> Result<Diagram, Error> {
        Diagram::after_at_most(game, u32::MAX)
    }

    /// The position after so many moves of the main line, and any setup before the next.
    ///
    /// # Errors
    ///
    /// As for [`at_end`](Self::at_end), and if the main line is shorter.
    pub fn at_move(game: &Game<'_>, number: u32) -> Result<Diagram, Error> {
        let diagram = Diagram::after_at_most(game, number)?;
        match diagram.moves() {
            moves if moves < number => Err(Error::no_such_move(number, moves)),
            _ => Ok(diagram),
        }
    }

    fn after_at_most(game: &Game<'_>, limit: u32) -> Result<Diagram, Error> {
        let mut replay = Replay::new();
        let mut line = replay.main_line(game)?;
        let (mut latest, mut last, mut captures) = (vec![None; CELLS], None, [0u32; 2]);
        for step in line.by_ref().take(limit as usize) {
            if let Some(point) = step.point() {
                latest[Place::of(point).index()] = Some(step);
            }
            let taken = &mut captures[usize::from(step.color() == kifu::Color::White)];
            *taken = taken.saturating_add(step.captures());
            last = Some(step);
        }
        let board = line.board().clone();
        let still_stands =
            |step: &Step| step.point().and_then(|point| board.get(point)) == Some(step.color());
        let numbers = latest
            .into_iter()
            .map(|step| step.filter(still_stands).map_or(0, Step::number))
            .collect();
        let moves = last.map_or(0, Step::number);
        let total = line.last().map_or(moves, Step::number);
        Ok(Diagram {
            numbers,
            numbered: u32::MAX,
            last,
            markup: Markup::read(game, board.size(), moves),
            caption: Caption::new(&GameInfo::read(game)?, board.size(), last, total, captures),
            board,
        })
    }

    /// Numbers only the stones of the last so many moves in the SVG, instead of all.
    #[must_use]
    pub fn number_last(mut self, moves: u32) -> Diagram {
        self.numbered = moves;
        self
    }

    /// The position.
    pub fn board(&self) -> &Board {
        &self.board
    }

    fn moves(&self) -> u32 {
        self.last.map_or(0, Step::number)
    }

    fn last_point(&self) -> Option<Point> {
        self.last?.point()
    }

    /// The number to write on the stone at this point.
    fn number(&self, point: Point) -> Option<u32> {
        let number = self.numbers[Place::of(point).index()];
        (number > self.moves().saturating_sub(self.numbered)).then_some(number)
    }
}
