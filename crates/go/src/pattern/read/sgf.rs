//! The position at the end of a game's main line, within its view.

use kifu::{Event, Game};

use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::set::PointSet;
use crate::board::size::Size;
use crate::pattern::error::PatternError;
use crate::pattern::shape::{Shape, Wanted};
use crate::property::blank::is_blank;
use crate::property::effect::Effect;
use crate::property::moves::Target;
use crate::replay::{Replay, read_go_board};

/// It reads strictly, since a repaired pattern might not be the one that was meant.
pub(super) fn read(bytes: &[u8]) -> Result<Shape, PatternError> {
    let mut games = kifu::games(bytes);
    let game = match games.next() {
        Some(game) => game.map_err(ungrammatical)?,
        None => return Err(PatternError::new(1, 1, "there is no game here")),
    };
    if let Some(error) = game.error() {
        return Err(ungrammatical(error));
    }
    if let Some(second) = games.next().transpose().map_err(ungrammatical)? {
        let message = "a second game starts here; a file holds one position";
        return Err(PatternError::of_game(&second, message));
    }
    let unplayable = |error| PatternError::of_game(&game, error);
    let size = read_go_board(&game).map_err(unplayable)?;
    let view = read_view(&game, size)?;
    let mut replay = Replay::new();
    let board = replay.final_position(&game).map_err(unplayable)?;

    let area = bounds(&view);
    let mut shape = Shape::of(board, area);
    let points = area.into_iter().flat_map(|area| area.points(size));
    for (point, wanted) in points.zip(&mut shape.points) {
        if !view.contains(point) {
            *wanted = Wanted::Anything;
        }
    }
    Ok(shape)
}

/// The points of the main line's last `VW`. It also refuses a stone that replay would pass over.
fn read_view(game: &Game<'_>, size: Size) -> Result<PointSet, PatternError> {
    let (mut events, mut name) = (game.events(), None);
    let (mut view, mut is_ff4) = (Vec::new(), false);
    while let Some(Ok(event)) = events.next() {
        match (event, name) {
            (Event::EndVariation, _) => break,
            (Event::Property(ident), _) => {
                name = Some(ident);
                view.retain(|_| ident != "VW");
            }
            (Event::Value(value), Some(name)) if !is_blank(value) => {
                let range = Rectangle::from_sgf(value.raw());
                let range = range.filter(|range| size.contains(range.bottom_right));
                let is_on_board = match Effect::of(name) {
                    Effect::Move(_) => matches!(
                        Target::from_sgf(value.raw(), size),
                        Target::Point(_) | Target::Pass
                    ),
                    Effect::SetUp(_) => range.is_some(),
                    _ => name != "VW" || range.is_some(),
                };
                if !is_on_board {
                    let message = format!("this value names no point of a {size} board");
                    return Err(PatternError::at(game, events.span().start, message));
                }
                view.extend(range.filter(|_| name == "VW"));
                is_ff4 |= name == "FF" && value.raw().trim_ascii() == b"4";
            }
            _ => {}
        }
    }
    // Before FF[4], `VW[aa][gg]` gave two corners.
    if let ([one, other], false) = (&view[..], is_ff4)
        && view
            .iter()
            .all(|range| range.top_left == range.bottom_right)
    {
        view = vec![Rectangle::new(one.top_left, other.top_left)];
    }
    let mut points = PointSet::new();
    points.extend(view.into_iter().flat_map(|range| range.points(size)));
    Ok(points)
}

/// The smallest rectangle around the points.
fn bounds(points: &PointSet) -> Option<Rectangle> {
    let corner = |pick: fn(u8, u8) -> u8| {
        points.points().reduce(|one, other| Point {
            row: pick(one.row, other.row),
            column: pick(one.column, other.column),
        })
    };
    Some(Rectangle::new(corner(u8::min)?, corner(u8::max)?))
}

fn ungrammatical(error: kifu::Error) -> PatternError {
    PatternError::new(error.line(), error.column(), error.message())
}
