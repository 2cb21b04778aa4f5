//! The moves of a game's main line, read into a buffer. All that replays it starts from here.

use kifu::internal::{MainLineVisitor, ShortMove, visit_main_line};
use kifu::{Color, Event, Game};

use super::action::NonMove;
use super::effect::{Effect, displaces};
use super::moves::Move;
use crate::board::size::Size;

/// Something that bears on the play and is no move, with its place in the main line.
pub(crate) struct Between<'m, 'a> {
    pub(crate) non_move: NonMove<'a>,
    /// The moves of the nodes before its own. A node's move comes after its setup.
    pub(crate) earlier: &'m [Move],
    /// Whether its node has set up points already.
    pub(crate) follows_setup: bool,
}

/// Replaces `moves` with those of the main line, and shows `visit` what else bears on the play.
#[inline]
pub(crate) fn read_main_line<'a>(
    game: &Game<'a>,
    size: Size,
    moves: &mut Vec<Move>,
    visit: impl FnMut(Between<'_, 'a>),
) {
    read_main_line_with(game, size, Move::read, moves, visit);
}

/// As [`read_main_line`], with another way to `read` a move that is not on the board.
#[inline]
pub(crate) fn read_main_line_with<'a>(
    game: &Game<'a>,
    size: Size,
    read: impl Fn(Color, &[u8], Size) -> Move,
    moves: &mut Vec<Move>,
    visit: impl FnMut(Between<'_, 'a>),
) {
    moves.clear();
    let mut lister = Lister {
        size,
        read,
        visit,
        moves,
        ended: 0,
        effect: Effect::Nothing,
        has_setup: false,
    };
    visit_main_line(game, &mut lister);
}

struct Lister<'m, R, V> {
    size: Size,
    read: R,
    visit: V,
    moves: &'m mut Vec<Move>,
    /// How many of the moves are in nodes that have ended.
    ended: usize,
    effect: Effect,
    /// Whether the current node has set up points.
    has_setup: bool,
}

impl<'a, R, V> MainLineVisitor<'a> for Lister<'_, R, V>
where
    R: Fn(Color, &[u8], Size) -> Move,
    V: FnMut(Between<'_, 'a>),
{
    #[inline(always)]
    fn moves(&mut self, moves: &[ShortMove]) {
        let size = self.size;
        let read = |&[name, _, column, row]: &ShortMove| {
            let color = [Color::Black, Color::White][usize::from(name == b'W')];
            (self.read)(color, &[column, row], size)
        };
        // With no branch in them, both of these loops take eight moves at a time.
        let is_on_board = |all, &played| all & Move::is_on_board(played, size);
        match moves {
            [only] => self.moves.push(read(only)),
            _ if moves.iter().fold(true, is_on_board) => {
                self.moves.extend(moves.iter().map(Move::of_letters));
            }
            _ => self.moves.extend(moves.iter().map(read)),
        }
        if let Some((last, ended)) = self.moves.split_last() {
            (self.ended, self.has_setup) = (ended.len(), false);
            self.effect = Effect::Move(last.color());
        }
    }

    #[inline(always)]
    fn event(&mut self, event: Event<'a>) {
        match (event, self.effect) {
            (Event::Node, _) => (self.ended, self.has_setup) = (self.moves.len(), false),
            (Event::Property(name), _) => self.effect = Effect::of(name),
            (Event::Value(_), Effect::Nothing) => {}
            (Event::Value(value), Effect::Move(color)) => self.add(color, value.raw()),
            (Event::Value(value), effect) => {
                self.show(NonMove::of(effect, value));
                self.has_setup |= matches!(effect, Effect::SetUp(_));
            }
            (Event::StartVariation | Event::EndVariation, _) => {}
        }
    }
}

impl<'a, R, V> Lister<'_, R, V>
where
    R: Fn(Color, &[u8], Size) -> Move,
    V: FnMut(Between<'_, 'a>),
{
    /// Takes a value of `B` or `W`, of which a node may have several.
    #[inline(never)]
    fn add(&mut self, color: Color, raw: &[u8]) {
        let played = (self.read)(color, raw, self.size);
        match self.moves.get_mut(self.ended) {
            None => self.moves.push(played),
            Some(own) if displaces(color, Some(own.color())) => *own = played,
            Some(own) => {
                let further = NonMove::of_further_move(color, played.point(), own.point());
                self.show(further);
            }
        }
    }

    #[inline(never)]
    fn show(&mut self, non_move: Option<NonMove<'a>>) {
        if let Some(non_move) = non_move {
            (self.visit)(Between {
                non_move,
                earlier: &self.moves[..self.ended],
                follows_setup: self.has_setup,
            });
        }
    }
}
