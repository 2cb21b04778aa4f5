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
    /// The stones that it starts with, in one order for equal positions.
    setup: Vec<PackedStone>,
    moves: Vec<PackedStone>,
}

/// Whether it is White's, the row and the column.
type PackedStone = (bool, u8, u8);

/// What leads from one node of the tree to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Step {
    Setup(Box<[(Color, Point)]>),
    Move(Color, Point),
}

impl Line {
    pub(super) fn new(
        size: Size,
        winner: Option<Color>,
        setup: Vec<(Color, Point)>,
        moves: impl Iterator<Item = (Color, Point)>,
    ) -> Self {
        let packed = |(color, at): (Color, Point)| (color == Color::White, at.row(), at.column());
        Self {
            winner,
            size: (size.width(), size.height()),
            setup: setup.into_iter().map(packed).collect(),
            moves: moves.map(packed).collect(),
        }
    }

    /// Bytes whose order brings the lines with a common start together.
    pub(super) fn key(&self) -> Vec<u8> {
        let bytes = |kind: u8| {
            move |&(is_white, row, column): &PackedStone| [kind + u8::from(is_white), row, column]
        };
        let setup = self.setup.iter().flat_map(bytes(2));
        setup.chain(self.moves.iter().flat_map(bytes(0))).collect()
    }

    pub(super) fn size(&self) -> Size {
        Size::new(self.size.0, self.size.1).unwrap_or(Size::STANDARD)
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = Step> {
        let stone = |&(is_white, row, column): &PackedStone| {
            let color = if is_white { Color::White } else { Color::Black };
            Some((color, Point::new(column, row)?))
        };
        let setup = || Step::Setup(self.setup.iter().filter_map(stone).collect());
        let moves = self.moves.iter().filter_map(stone);
        let moves = moves.map(|(color, point)| Step::Move(color, point));
        ((!self.setup.is_empty()).then(setup).into_iter()).chain(moves)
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
            if let Ok((size, mut setup, moves)) = opening(record.whole(), info) {
                // Placing the handicap is Black's first turn.
                let turns = usize::from(!setup.is_empty());
                setup.retain(|_| turns <= depth);
                let moves = moves.take(depth.saturating_sub(turns));
                pack(&Line::new(size, info.winner(), setup, moves), output);
            }
            return Ok(());
        };
        let start = area.top_left();
        let shifted = |at: Point| Point::new(start.column() + at.column(), start.row() + at.row());
        for hit in matcher.hits(pattern, record.whole()).into_iter().flatten() {
            let winner = record.info()?.winner();
            let winner = winner.map(|winner| if hit.is_swapped() { !winner } else { winner });
            let moves = hit.next_moves().take(depth);
            let moves = moves.filter_map(|next| Some((next.color(), shifted(next.point())?)));
            pack(&Line::new(*size, winner, Vec::new(), moves), output);
        }
        Ok(())
    }
}
