//! Follows what a line says of its handicap, and puts down the stones that it implies.

use kifu::{Color, Game};

use super::Referee;
use super::line::{Handicap, Stones, bits};
use crate::board::handicap::{Start, ThirdStone};
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::info::handicap;
use crate::info::header::Header;
use crate::property::action::{Actions, WrittenMove};
use crate::property::moves::Move;

/// How many moves are searched for a sign of the third stone. A cursor searches after each edit.
const MOVES_AHEAD: usize = 400;

impl Referee {
    /// The handicap that the line states, or 1 if that is no number of stones.
    #[inline]
    pub(crate) fn handicap(&self) -> Option<u32> {
        let Handicap { stated, portal, .. } = self.line.handicap;
        let [stated, portal] = [stated, portal].map(|stones| Some(stones?.get().into()));
        handicap::of_both(stated, portal)
    }

    /// To be called between a `NonMove` and the next move. Only the moves to come tell where a third stone is.
    #[inline]
    pub(crate) fn look_ahead(&mut self, game: &Game<'_>) {
        let may_imply = self.line.moves == 0 && !self.line.handicap.has_stones();
        if may_imply && self.third_stone.is_none() && self.handicap() == Some(3) {
            self.find_third_stone(game);
        }
    }

    #[cold]
    fn find_third_stone(&mut self, game: &Game<'_>) {
        let mut actions = Actions::new(game);
        let moves = std::iter::from_fn(|| actions.next_main_move(|_| {}));
        let header = Header::before_error(game);
        self.set_third_stone(third_stone(&header, self.board().size(), moves));
    }

    pub(crate) fn set_third_stone(&mut self, third: ThirdStone) {
        self.third_stone = Some(third);
    }

    /// Puts down the handicap stones that a record leaves out because they go on the usual points,
    /// and tells whether there were any. `next` is `None` at the end of a line.
    #[inline]
    pub(crate) fn imply_handicap(&mut self, next: Option<Color>) -> bool {
        self.line.moves == 0 && self.imply_first_stones(next)
    }

    #[cold]
    fn imply_first_stones(&mut self, next: Option<Color>) -> bool {
        let (has_stones, turn) = match self.line.handicap.stones {
            Stones::Awaited(turn) => (false, turn),
            Stones::ListedOrImplied => (true, None),
        };
        let start = Start {
            handicap: self.handicap().unwrap_or(0),
            has_stones,
            first: next.or(turn),
        };
        let (size, emptied) = (self.board().size(), self.line.emptied);
        let Some(points) = start.implied_stones(size, self.third_stone.unwrap_or_default()) else {
            return false;
        };
        let stays = |&point: &Point| bits(Rectangle::new(point, point), size) & emptied == 0;
        self.set_up(points.filter(stays), Some(Color::Black));
        self.line.handicap.add_stones();
        true
    }
}

/// Where a game has the third of three implied stones, by its header and its main line. The
/// variations share the position before they part, so this holds for them all.
pub(crate) fn third_stone<'a>(
    header: &Header<'_>,
    size: Size,
    moves: impl Iterator<Item = WrittenMove<'a>>,
) -> ThirdStone {
    let (usual, mut start) = (ThirdStone::default(), header.start());
    if start.handicap != 3 {
        return usual;
    }
    let moves = moves.map(|(color, raw)| Move::read(color, raw, size));
    let mut moves = moves.take(MOVES_AHEAD).peekable();
    start.first = moves.peek().map(|first| first.color());
    match start.implied_stones(size, usual) {
        Some(_) => usual.unless_played_on(size, moves.filter_map(Move::point)),
        None => usual,
    }
}
