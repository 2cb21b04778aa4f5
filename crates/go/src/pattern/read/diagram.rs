//! Diagrams in text, of which those of Sensei's Library are one case.

use kifu::Color;

use super::coordinates;
use super::line::Line;
use super::rows::{Rows, SIDES};
use crate::diagram::text::without_colors;
use crate::pattern::error::PatternError;
use crate::pattern::query::Query;

pub(super) fn read(text: &str) -> Result<Query, PatternError> {
    let text = without_colors(text).replace("\r\n", "\n");
    let lines = (1..).zip(text.split(['\n', '\r']));
    let mut lines: Vec<_> = lines
        .filter_map(|(number, line)| Line::new(number, line))
        .collect();
    let opening = lines.first().copied();
    lines.retain(Line::is_drawn);
    let has_opening = opening.is_some_and(|line| line.is_drawn());
    let after_opening = &lines[usize::from(has_opening)..];
    let title = opening.and_then(|line| line.as_title(after_opening));
    let first = title.unwrap_or(Color::Black);
    match coordinates::find(&lines)? {
        Some(board) => board.read(first),
        None if title.is_some() => read_plain(after_opening, first),
        None => read_plain(&lines, first),
    }
}

/// Lines that are all rows or edges. `first` is the colour of stone 1.
fn read_plain(mut lines: &[Line<'_>], first: Color) -> Result<Query, PatternError> {
    let is_edge = |line: &Line<'_>| line.as_edge().is_some();
    let top = lines.first().filter(|line| is_edge(line));
    lines = &lines[usize::from(top.is_some())..];
    let (lines, below) = lines.split_at(lines.iter().take_while(|line| !is_edge(line)).count());
    // Otherwise a `+` at the end of a row is a star point.
    let sides = [0, 1].map(|side| lines.iter().all(|line| line.may_have_edges()[side]));
    let mut rows = Rows::default();
    for line in lines {
        rows.push(line, line.as_row(sides)?)?;
    }
    let Some(size) = rows.size() else {
        let message = "there is no diagram here: expected rows of X, O and . or an SGF position";
        return Err(match top {
            Some(line) => line.error(line.column, message),
            None => PatternError::new(1, 1, message),
        });
    };
    if let Some(line) = below.get(1) {
        let message = "this lies below the bottom edge; a file holds one diagram";
        return Err(line.error(line.column, message));
    }
    for edge in top.into_iter().chain(below) {
        check_corners(edge, rows.edges)?;
    }
    let [left, right] = rows.edges;
    let edges = [top.is_some(), left, !below.is_empty(), right];
    Ok(rows.into_query(size, edges, Vec::new(), first))
}

/// A corner beside rows with no edge may mean a corner or a side.
fn check_corners(edge: &Line<'_>, sides: [bool; 2]) -> Result<(), PatternError> {
    let corners = edge.as_edge().unwrap_or_default();
    match (0..2).find(|&side| corners[side] && !sides[side]) {
        None => Ok(()),
        Some(side) => Err(edge.error(
            edge.ends()[side],
            format_args!(
                "'+' is a corner, but the rows have no | on the {}; add that, or use '-'",
                SIDES[side]
            ),
        )),
    }
}
