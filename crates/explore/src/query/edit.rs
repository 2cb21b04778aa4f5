//! The changes that a click can make to the query's board.

use kifu::Color;
use kifu_go::{Point, Rectangle, Size, Symmetry};
use serde::Deserialize;

use super::position::{Position, Symbol};
use crate::refusal::Refusal;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(tag = "edit", rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Edit {
    /// With no colour, it is the move of the one whose turn it is.
    Play {
        point: Point,
        color: Option<Color>,
    },
    /// With no symbol, or with the one that is there, it empties the point.
    Place {
        point: Point,
        symbol: Option<Symbol>,
    },
    Region {
        from: Point,
        to: Point,
    },
    WholeBoard,
    /// Takes back all but the first moves.
    Keep {
        moves: usize,
    },
    /// Lets the other colour play next.
    Pass,
    /// By a quarter, clockwise. A board that is not square is turned by a half.
    Turn,
    Mirror,
    /// The region stays, for another joseki.
    Clear,
    Size {
        size: Size,
    },
}

impl Edit {
    pub(crate) fn apply(self, mut position: Position) -> Result<Position, Refusal> {
        let size = position.size;
        let on_board = |point| match size.contains(point) {
            true => Ok(point),
            false => Err(Refusal::new(format_args!(
                "a board of {size} has no point {point}"
            ))),
        };
        match self {
            Self::Play { point, color } => {
                let color = color.unwrap_or(position.turn);
                // A wildcard gives way to the move.
                (position.points).retain(|&at, symbol| at != point || symbol.stone().is_some());
                position.moves.push((color, on_board(point)?));
                position.turn = !color;
            }
            Self::Place { point, symbol } => return place(&position, on_board(point)?, symbol),
            Self::Region { from, to } => {
                let region = Rectangle::new(on_board(from)?, on_board(to)?);
                return with_region(position, Some(region));
            }
            Self::WholeBoard => return with_region(position, None),
            Self::Keep { moves } => {
                position.turn = position
                    .moves
                    .get(moves)
                    .map_or(position.turn, |next| next.0);
                position.moves.truncate(moves);
            }
            Self::Pass => position.turn = !position.turn,
            Self::Turn if size.side().is_some() => turn(&mut position, Symmetry::CLOCKWISE_90),
            Self::Turn => turn(&mut position, Symmetry::CLOCKWISE_180),
            Self::Mirror => turn(&mut position, Symmetry::MIRROR),
            Self::Clear => return with_region(Position::new(size), position.region),
            Self::Size { size } => position = Position::new(size),
        }
        Ok(position)
    }
}

/// Moves that are legal only in a region become stones on the whole board.
fn with_region(mut position: Position, region: Option<Rectangle>) -> Result<Position, Refusal> {
    let mut seen = position.without_moves()?;
    position.set_region(region);
    seen.set_region(region);
    Ok(if position.goban().is_ok() {
        position
    } else {
        seen
    })
}

/// Changes what is seen at one point, and nothing else. The moves stay moves if they allow that.
fn place(position: &Position, point: Point, symbol: Option<Symbol>) -> Result<Position, Refusal> {
    let seen = position.without_moves()?;
    let symbol = symbol.filter(|symbol| seen.points.get(&point) != Some(symbol));
    let change = |mut position: Position| {
        position.points.remove(&point);
        position.points.extend(symbol.map(|symbol| (point, symbol)));
        position
    };
    let (wanted, mut with_moves) = (change(seen), change(position.clone()));
    with_moves.moves.retain(|&(_, played)| played != point);
    let is_alike = with_moves.without_moves().is_ok_and(|seen| seen == wanted);
    Ok(if is_alike { with_moves } else { wanted })
}

fn turn(position: &mut Position, symmetry: Symmetry) {
    let size = position.size;
    let turn = |point| symmetry.apply(point, size);
    position.points = position
        .points
        .iter()
        .map(|(&at, &it)| (turn(at), it))
        .collect();
    position
        .moves
        .iter_mut()
        .for_each(|(_, at)| *at = turn(*at));
    let region = |it: Rectangle| Rectangle::new(turn(it.top_left()), turn(it.bottom_right()));
    position.region = position.region.map(region);
}
