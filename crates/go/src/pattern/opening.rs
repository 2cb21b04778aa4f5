//! A game's first moves, turned so that all the images of an opening are the same.

use kifu::{Color, Game};

use super::orientation::Orientations;
use crate::board::handicap::ThirdStone;
use crate::board::point::Point;
use crate::board::size::Size;
use crate::error::Error;
use crate::info::GameInfo;
use crate::property::action::{Actions, NonMove};
use crate::property::blank::is_blank;
use crate::property::moves::Move;

type Stone = (Color, Point);

/// The size of a game's board and the moves of its main line, up to the first setup or the first
/// move that places no stone. It is `None` for a game that starts with stones on the board.
///
/// # Errors
///
/// The game is not Go, or has an impossible size.
pub fn opening<'a>(
    game: &Game<'a>,
    info: &GameInfo<'a>,
) -> Result<Option<(Size, impl Iterator<Item = Stone> + use<'a>)>, Error> {
    let size = info.header().go_board()?;
    let mut actions = Actions::new(game);
    let implied = (info.header().start()).implied_stones(size, ThirdStone::default());
    let mut has_stones = implied.is_some();
    let first = actions.next_main_move(|non_move| {
        has_stones |= matches!(non_move, NonMove::SetUp(Some(_), value) if !is_blank(value));
        has_stones |= matches!(non_move, NonMove::FurtherStone(point) if size.contains(point));
    });
    let later = std::iter::from_fn(move || {
        actions.next_move(|non_move| match non_move {
            NonMove::SetUp(_, value) => is_blank(value),
            _ => !matches!(non_move, NonMove::EndVariation),
        })
    });
    let mut symmetry =
        Orientations::all(false).filter(|turn| turn.symmetry.apply_to_size(size) == size);
    let mut written = std::iter::once(first).chain(later.map(Some));
    let moves = std::iter::from_fn(move || {
        let (color, raw) = written.next()??;
        Some(symmetry.choose(color, Move::read(color, raw, size).point()?, size))
    });
    Ok((!has_stones).then_some((size, moves.fuse())))
}
