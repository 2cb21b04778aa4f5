//! A line of play as bytes, which can be sorted and can [spill](crate::Scan::spill).
//!
//! A line is its number of moves and its winner, and then its key: the size of the board, and two
//! bytes for each move.

use kifu::Color;
use kifu_go::{Matcher, Pattern, Point, Size};

use crate::record::Record;

const BEFORE_KEY: usize = 3;
const BEFORE_MOVES: usize = BEFORE_KEY + 2;
/// The bit of a move's first byte that says it is White's.
const WHITE: u8 = 0x80;
const WINNERS: [Option<Color>; 3] = [None, Some(Color::Black), Some(Color::White)];

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a>(&'a [u8]);

impl<'a> Line<'a> {
    /// The bytes must be those of one line.
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    pub(super) fn bytes(self) -> &'a [u8] {
        self.0
    }

    pub(super) fn key(self) -> &'a [u8] {
        &self.0[BEFORE_KEY..]
    }

    pub(super) fn winner(self) -> Option<Color> {
        WINNERS[usize::from(self.0[2])]
    }

    pub(super) fn size(self) -> Size {
        Size::new(self.key()[0], self.key()[1]).unwrap_or(Size::STANDARD)
    }

    pub(super) fn moves(self) -> impl Iterator<Item = (Color, Point)> {
        let (moves, _) = self.0[BEFORE_MOVES..].as_chunks();
        moves.iter().filter_map(|&[row, column]| {
            let color = if row & WHITE == 0 {
                Color::Black
            } else {
                Color::White
            };
            Some((color, Point::new(column, row & !WHITE)?))
        })
    }
}

/// The lines of one game's output.
pub(super) fn split(mut output: &[u8]) -> impl Iterator<Item = Line<'_>> {
    std::iter::from_fn(move || {
        let moves = usize::from(u16::from_le_bytes(*output.first_chunk()?));
        output.split_off(..BEFORE_MOVES + 2 * moves).map(Line)
    })
}

/// Appends a line of no more than `u16::MAX` moves.
pub(super) fn pack(
    size: Size,
    winner: Option<Color>,
    moves: impl Iterator<Item = (Color, Point)>,
    output: &mut Vec<u8>,
) {
    let start = output.len();
    let winner = WINNERS.iter().position(|&known| known == winner);
    output.extend([0, 0, winner.unwrap_or(0) as u8, size.width(), size.height()]);
    for (color, point) in moves {
        let color = WHITE * u8::from(color == Color::White);
        output.extend([color | point.row(), point.column()]);
    }
    let moves = (output.len() - start - BEFORE_MOVES) / 2;
    output[start..][..2].copy_from_slice(&(moves as u16).to_le_bytes());
}

/// The work of a scan that gives each game's opening, or else the line after each of its hits. The
/// latter lie on the board that the pattern is shown on, in the pattern's colours.
pub(super) fn packer(
    pattern: Option<Pattern>,
    depth: usize,
) -> impl Fn(&mut Matcher, &Record<'_>, &mut Vec<u8>) -> Result<(), kifu::Error> {
    let shown = pattern.map(|pattern| (pattern.on_board(), pattern));
    move |matcher, record, output| {
        let Some(((size, area, _), pattern)) = &shown else {
            let info = record.info()?;
            if let Ok(Some((size, moves))) = kifu_go::opening(record.whole(), info) {
                pack(size, info.winner(), moves.take(depth), output);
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
            pack(*size, winner, moves, output);
        }
        Ok(())
    }
}
