//! A position as the values of `--pattern` and `--moves-played`.

use kifu_go::Point;

use super::position::Position;
use crate::refusal::Refusal;

/// The diagram and the moves, of which at least one is there.
pub(super) fn describe(
    position: &Position,
    is_in_order: bool,
) -> Result<(Option<String>, Option<String>), Refusal> {
    let (placed, moves) = (position.without_moves()?, moves(position));
    Ok(if is_in_order {
        (Some(diagram(position)), moves)
    } else if moves.is_some() && position.points.is_empty() && position.region.is_none() {
        (None, moves)
    } else {
        (Some(diagram(&placed)), None)
    })
}

/// Whether the area's left, top, right and bottom sides are edges of the board.
fn edges(position: &Position) -> [bool; 4] {
    let (first, last) = (position.area().top_left(), position.area().bottom_right());
    [
        first.column() == 0,
        first.row() == 0,
        last.column() + 1 == position.size.width(),
        last.row() + 1 == position.size.height(),
    ]
}

/// The area, before the moves.
fn diagram(position: &Position) -> String {
    let (area, [left, top, right, bottom]) = (position.area(), edges(position));
    let width = usize::from(area.bottom_right().column() - area.top_left().column()) + 1;
    let line = |edge: &str, middle: &str| {
        let side = |is_edge| if is_edge { edge } else { "" };
        format!("{}{middle}{}\n", side(left), side(right))
    };
    let letter = |point| position.points.get(&point).map_or('.', |it| it.letter());
    let letters = Vec::from_iter(area.points(position.size).map(letter));
    let rows = (letters.chunks(width)).map(|row| line("|", &String::from_iter(row)));
    let edge = |is_edge: bool| is_edge.then(|| line("+", &"-".repeat(width)));
    edge(top)
        .into_iter()
        .chain(rows)
        .chain(edge(bottom))
        .collect()
}

/// The moves inside the area. They are named as if it lay against its edges, and else at the top left.
fn moves(position: &Position) -> Option<String> {
    let (area, [_, _, right, bottom]) = (position.area(), edges(position));
    let columns = if right { 0 } else { area.top_left().column() };
    let rows = if bottom { 0 } else { area.top_left().row() };
    let inside = position
        .moves
        .iter()
        .filter(|(_, point)| area.contains(*point));
    let words = inside.filter_map(|(color, point)| {
        let point = Point::new(point.column() - columns, point.row() - rows)?;
        Some(format!("{color} {}", position.name(point)))
    });
    Some(Vec::from_iter(words).join(" ")).filter(|moves| !moves.is_empty())
}
