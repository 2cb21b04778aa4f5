//! The line of play that a game adds to the tree.

use kifu::Color;
use kifu_go::internal::{on_board, opening};
use kifu_go::{Matcher, Pattern, Point, Size};
use serde::{Deserialize, Serialize};

use crate::packed::pack;
use crate::record::Record;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Line {
    pub(super) winner: Option<Color>,
    /// The width and the height.
    size: (u8, u8),
    /// Whether it is White's, the row and the column.
    moves: Vec<(bool, u8, u8)>,
}

impl Line {
    pub(super) fn new(
        size: Size,
        winner: Option<Color>,
        moves: impl Iterator<Item = (Color, Point)>,
    ) -> Self {
        let moves = moves.map(|(color, at)| (color == Color::White, at.row(), at.column()));
        Self {
            winner,
            size: (size.width(), size.height()),
            moves: moves.collect(),
        }
    }

    /// Bytes whose order brings the lines with a common start together.
    pub(super) fn key(&self) -> Vec<u8> {
        let moves = self.moves.iter();
        moves
            .flat_map(|&(is_white, row, column)| [is_white.into(), row, column])
            .collect()
    }

    pub(super) fn size(&self) -> Size {
        Size::new(self.size.0, self.size.1).unwrap_or(Size::STANDARD)
    }

    pub(super) fn moves(&self) -> impl Iterator<Item = (Color, Point)> {
        self.moves.iter().filter_map(|&(is_white, row, column)| {
            let color = if is_white { Color::White } else { Color::Black };
            Some((color, Point::new(column, row)?))
        })
    }
}

/// The work of a scan that gives each game's opening, or else the line after each of its hits. The
/// latter lie on the board that the pattern is shown on, in the pattern's colours.
pub(super) fn work(
    pattern: Option<Pattern>,
    depth: usize,
) -> impl Fn(&mut Matcher, &Record<'_>, &mut Vec<u8>) -> Result<(), kifu::Error> {
    let shown = pattern.map(|pattern| (on_board(&pattern), pattern));
    move |matcher, record, output| {
        let Some(((size, area, _), pattern)) = &shown else {
            let info = record.info()?;
            if let Ok(Some((size, moves))) = opening(record.whole(), info) {
                pack(&Line::new(size, info.winner(), moves.take(depth)), output);
            }
            return Ok(());
        };
        let start = area.top_left();
        let shifted = |at: Point| Point::new(start.column() + at.column(), start.row() + at.row());
        for hit in matcher.hits(pattern, record.whole()).into_iter().flatten() {
            let mut moves = hit.next_moves().take(depth).peekable();
            // A pattern that is its own negative takes its colours from the first move.
            let is_swapped = moves.peek().map(|first| first.color() != first.player());
            let is_swapped = is_swapped.unwrap_or(hit.is_swapped());
            let winner = record.info()?.winner();
            let winner = winner.map(|winner| if is_swapped { !winner } else { winner });
            let moves = moves.filter_map(|next| Some((next.color(), shifted(next.point())?)));
            pack(&Line::new(*size, winner, moves), output);
        }
        Ok(())
    }
}
