//! Reads the positions of the game that is followed.

use kifu::{Color, Game};

use crate::board::Board;
use crate::board::cell::{Place, cell_of};
use crate::board::point::Point;
use crate::board::position::Position;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::board::stone::Stone;
use crate::pattern::Pattern;
use crate::pattern::error::PatternError;
use crate::pattern::find::play::{Watcher, play};
use crate::pattern::query::Query;
use crate::pattern::shape::Shape;
use crate::property::moves::Move;
use crate::replay::referee::Referee;

/// Each move takes about 20 KB on 19 by 19, and 100 KB on the largest board.
const MOST_MOVES: usize = 1000;

/// What the board or a corner holds, from one move until another changes it.
#[derive(Debug)]
pub struct FollowedPosition {
    /// The board or the corner.
    pub area: Rectangle,
    /// The move that changes it, with its number. Only an area's last position has none.
    pub next: Option<(u32, Move)>,
    /// Its stones, with the player of that move to play.
    pub pattern: Pattern,
}

/// The largest squares in the corners that leave any centre lines out, in reading order.
pub(super) fn corners(size: Size) -> impl Iterator<Item = Rectangle> {
    let side = size.width().min(size.height()) / 2;
    let (rows, columns) = ([0, size.height() - side], [0, size.width() - side]);
    let starts = rows.map(|row| columns.map(|column| Point { row, column }));
    starts.into_iter().flatten().filter_map(move |start| {
        let last = side.checked_sub(1)?;
        let end = Point::new(start.column + last, start.row + last)?;
        Some(Rectangle::new(start, end))
    })
}

/// The number of moves, and the positions of the board and then of each corner.
pub(super) fn read(
    game: &Game<'_>,
    size: Size,
    swaps_colors: bool,
) -> Result<(u32, Vec<FollowedPosition>), PatternError> {
    let mut boards = Boards {
        position: Position::new(),
        before_moves: Vec::new(),
    };
    boards.position.clear(size);
    let (mut referee, mut moves) = (Referee::new(None), Vec::new());
    play((game, size), &mut referee, &mut moves, &mut boards);
    if moves.len() > MOST_MOVES {
        let cause = "a game that is followed may have up to 1,000 moves";
        return Err(PatternError::of_game(game, cause));
    }
    let mut all = boards.before_moves;
    all.push(boards.position.board().clone());

    let whole = Shape::of(&all[0], None).area(Point { row: 0, column: 0 });
    let mut positions = Vec::new();
    for area in std::iter::once(whole).chain(corners(size)) {
        let shapes = Vec::from_iter(all.iter().map(|board| Shape::of(board, Some(area))));
        let mut count = 0;
        for same in shapes.chunk_by(Shape::eq) {
            count += same.len();
            let next = moves.get(count - 1).map(|&next| (count as u32, next));
            let pattern = Pattern::new(Query {
                to_play: next.map(|(_, next)| next.color()),
                swaps_colors,
                board: size,
                ..Query::new(same[0].clone())
            });
            positions.push(FollowedPosition {
                area,
                next,
                pattern,
            });
        }
    }
    Ok((moves.len() as u32, positions))
}

/// A watcher that keeps the board before each move.
struct Boards {
    position: Box<Position>,
    before_moves: Vec<Board>,
}

impl Watcher for Boards {
    fn add_stone(&mut self, stone: Stone) {
        self.count_move(Move::of_stone(stone));
        self.set(stone.place().point(), Some(stone.color()));
    }

    fn count_move(&mut self, _: Move) {
        self.before_moves.push(self.position.board().clone());
    }

    fn set(&mut self, point: Point, stone: Option<Color>) {
        self.position.set(Place::of(point), cell_of(stone));
    }

    fn end_position(&mut self) {}

    fn is_done(&self) -> bool {
        self.before_moves.len() > MOST_MOVES
    }
}
