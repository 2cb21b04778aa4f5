//! The board and what it is made of: points, sizes, stones and the rules of play.

pub(crate) mod cell;
pub(crate) mod color;
mod gtp;
pub(crate) mod handicap;
pub(crate) mod point;
pub(crate) mod position;
pub(crate) mod rectangle;
mod region;
pub(crate) mod rules;
pub(crate) mod set;
pub(crate) mod size;
pub(crate) mod stone;
pub(crate) mod symmetry;

use std::fmt;
use std::str::FromStr;

use kifu::Color;

use self::cell::{BLACK, CELLS, Cell, EDGE, EMPTY, Place, WHITE, cell_of, count_empty};
use self::point::Point;
use self::size::Size;
use crate::error::ParseError;

/// The stones on a board. It displays as rows of `.`, `X` (black) and `O` from the top, joined by
/// `/`. Cloning it allocates nothing.
///
/// ```
/// let game = kifu::games(b"(;SZ[3];B[ba];W[aa];B[ab])").next().unwrap()?;
/// let mut replay = kifu_go::Replay::new();
/// let board = replay.final_position(&game)?;
/// assert_eq!(board.to_string(), ".X./X../...");
/// assert_eq!(board.stones().flatten().count(), 2);
/// # Ok::<(), kifu_go::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    cells: [Cell; CELLS],
}

impl Board {
    fn new(size: Size) -> Board {
        let mut board = Board {
            size,
            cells: [EDGE; CELLS],
        };
        board.clear(size);
        board
    }

    fn clear(&mut self, size: Size) {
        if std::mem::replace(&mut self.size, size) != size {
            self.cells.fill(EDGE);
        }
        for row in 0..size.height() {
            self.cells[Place::row_start(row)..][..size.width().into()].fill(EMPTY);
        }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The stone on a point. There is none on a point outside the board.
    #[inline]
    pub fn get(&self, point: Point) -> Option<Color> {
        match self.cell(Place::of(point)) {
            BLACK => Some(Color::Black),
            WHITE => Some(Color::White),
            _ => None,
        }
    }

    /// What each point holds, row by row from the top left.
    pub fn stones(&self) -> impl Iterator<Item = Option<Color>> {
        self.size.points().map(|point| self.get(point))
    }

    pub(crate) fn count(&self, color: Color) -> u32 {
        let wanted = cell_of(Some(color));
        // Summing a row in bytes lets it be done with vectors.
        let in_row = |row: &[Cell]| row.iter().map(|&cell| u8::from(cell == wanted)).sum::<u8>();
        self.rows().map(|row| u32::from(in_row(row))).sum()
    }

    #[inline]
    pub(crate) fn cell(&self, place: Place) -> Cell {
        self.cells[place.index()]
    }

    /// Whether the stone on this place is a chain by itself, with one liberty.
    pub(crate) fn is_lone_in_atari(&self, place: Place) -> bool {
        let around = place.neighbours().map(|index| self.cells[index]);
        count_empty(around) == 1 && !around.contains(&self.cell(place))
    }

    fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        let width = self.size.width().into();
        (0..self.size.height()).map(move |row| &self.cells[Place::row_start(row)..][..width])
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// Whole pieces of this length are converted with vectors.
        const PIECE: usize = 32;
        const LONGEST: usize = Size::MAX as usize * (Size::MAX as usize + 1);
        const USUAL: usize = 19 * (19 + 1);
        // Clearing the larger buffer would take as long as all the rest.
        let (mut usual, mut longest);
        let text: &mut [u8] = if self.size.width().max(self.size.height()) <= 19 {
            usual = [0; USUAL + PIECE];
            &mut usual
        } else {
            longest = [0; LONGEST + PIECE];
            &mut longest
        };
        let line = usize::from(self.size.width()) + 1;
        for row in 0..self.size.height() {
            for column in (0..line).step_by(PIECE) {
                let cells = &self.cells[Place::row_start(row) + column..][..PIECE];
                // What a piece writes past the end of its row, the next row overwrites.
                let symbols = &mut text[usize::from(row) * line + column..][..PIECE];
                for (symbol, &cell) in symbols.iter_mut().zip(cells) {
                    let is = |wanted: Cell, symbol: u8| u8::from(cell == wanted) * symbol;
                    *symbol = is(EMPTY, b'.') | is(BLACK, b'X') | is(WHITE, b'O') | is(EDGE, b'/');
                }
            }
        }
        let text = &text[..line * usize::from(self.size.height()) - 1];
        f.pad(str::from_utf8(text).map_err(|_| fmt::Error)?)
    }
}

/// Reads what a board displays as. Rows may also be on lines of their own, and have spaces.
impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Board, ParseError> {
        const EXPECTED: ParseError = ParseError::expected(
            "1 to 52 rows of `.`, `X` and `O`, all of one length from 1 to 52",
        );
        let rows = text.trim().split(['/', '\n']);
        let rows = rows.map(|row| row.bytes().filter(|byte| !byte.is_ascii_whitespace()));
        let side = |count: usize| u8::try_from(count).map_err(|_| EXPECTED);
        let width = rows.clone().next().map_or(0, Iterator::count);
        let size = Size::new(side(width)?, side(rows.clone().count())?).ok_or(EXPECTED)?;
        if rows.clone().any(|row| row.count() != width) {
            return Err(EXPECTED);
        }
        let mut board = Board::new(size);
        for (point, symbol) in size.points().zip(rows.flatten()) {
            board.cells[Place::of(point).index()] = match symbol {
                b'.' => EMPTY,
                b'X' => BLACK,
                b'O' => WHITE,
                _ => return Err(EXPECTED),
            };
        }
        Ok(board)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}
