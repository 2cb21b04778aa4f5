//! A game's first stones and moves, turned so that all the images of an opening are the same.

use std::cmp::Reverse;

use kifu::{Color, Game};

use super::orientation::{Orientation, Orientations};
use crate::board::handicap::ThirdStone;
use crate::board::point::Point;
use crate::board::size::Size;
use crate::error::Error;
use crate::info::GameInfo;
use crate::property::action::{Actions, NonMove};
use crate::property::blank::is_blank;
use crate::property::moves::Move;
use crate::replay::referee::Referee;

type Stone = (Color, Point);

/// The size of a game's board, the stones that it starts with, and the moves of its main line up to
/// the first later setup or the first move that places no stone.
///
/// # Errors
///
/// The game is not Go, or has an impossible size.
pub fn opening<'a>(
    game: &Game<'a>,
    info: &GameInfo<'a>,
) -> Result<(Size, Vec<Stone>, impl Iterator<Item = Stone> + use<'a>), Error> {
    let size = info.header().go_board()?;
    let mut actions = Actions::new(game);
    let implied = (info.header().start()).implied_stones(size, ThirdStone::default());
    let mut has_stones = implied.is_some();
    let first = actions.next_main_move(|non_move| {
        has_stones |= matches!(non_move, NonMove::SetUp(..) | NonMove::FurtherStone(_));
    });
    let later = std::iter::from_fn(move || {
        actions.next_move(|non_move| match non_move {
            NonMove::SetUp(_, value) => is_blank(value),
            _ => !matches!(non_move, NonMove::EndVariation),
        })
    });
    let mut symmetry =
        Orientations::all(false).filter(|turn| turn.symmetry.apply_to_size(size) == size);
    let setup = if has_stones {
        choose_setup(&mut symmetry, &first_stones(game, size), size)
    } else {
        Vec::new()
    };
    let mut written = std::iter::once(first).chain(later.map(Some));
    let moves = std::iter::from_fn(move || {
        let (color, raw) = written.next()??;
        Some(symmetry.choose(color, Move::read(color, raw, size).point()?, size))
    });
    Ok((size, setup, moves.fuse()))
}

/// Those on the board before the first move, as a replay has them.
fn first_stones(game: &Game<'_>, size: Size) -> Vec<Stone> {
    let mut referee = Referee::new(None);
    referee.start(size);
    let first = Actions::new(game).next_main_move(|non_move| _ = referee.apply(non_move));
    referee.look_ahead(game);
    referee.imply_handicap(first.map(|(color, _)| color));
    let stone = |point| Some((referee.board().get(point)?, point));
    size.points().filter_map(stone).collect()
}

/// As [`Orientations::choose`], for stones that come all at once. The order is one that leaves the
/// traditional handicaps as they lie, with their first stones at the upper right and the lower left.
fn choose_setup(symmetry: &mut Orientations, stones: &[Stone], size: Size) -> Vec<Stone> {
    let rank = |&(color, Point { row, column }): &Stone| {
        let is_white = color == Color::White;
        (is_white, Reverse((row.abs_diff(column), column)), row)
    };
    let image = |turn: Orientation| {
        let mut image = Vec::from_iter(stones.iter().map(|&stone| turn.apply(stone, size)));
        image.sort_unstable_by_key(rank);
        image
    };
    let order = |one: &Vec<_>, other: &Vec<_>| one.iter().map(rank).cmp(other.iter().map(rank));
    let chosen = symmetry.iter().map(image).min_by(order).unwrap_or_default();
    *symmetry = symmetry.filter(|turn| image(turn) == chosen);
    chosen
}
