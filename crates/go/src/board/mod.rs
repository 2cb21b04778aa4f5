//! The board and what it is made of: points, sizes, stones and the rules of play.

pub(crate) mod color;
pub(crate) mod point;
pub(crate) mod rectangle;
pub(crate) mod rules;
pub(crate) mod size;

use std::fmt;

use kifu::Color;

use self::point::Point;
use self::size::Size;

/// Rows are a power of two apart, and two rings of edge cells surround the largest board, so that
/// looking at a neighbour's neighbour needs no test of coordinates.
const STRIDE: usize = 64;
const MARGIN: usize = 2;
pub(crate) const CELLS: usize = STRIDE * STRIDE;

/// What a point holds. Each is a bit, so that several cells are tested by one OR.
pub(crate) type Cell = u8;
const EDGE: Cell = 0;
pub(crate) const EMPTY: Cell = 1;
const BLACK: Cell = 2;
const WHITE: Cell = 4;

#[inline]
pub(crate) fn cell_of(stone: Option<Color>) -> Cell {
    match stone {
        None => EMPTY,
        Some(Color::Black) => BLACK,
        Some(Color::White) => WHITE,
    }
}

/// Where a cell is in the array.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Place(u16);

impl Place {
    #[inline]
    pub(crate) fn of(point: Point) -> Place {
        Place(
            ((usize::from(point.row) + MARGIN) * STRIDE + usize::from(point.column) + MARGIN)
                as u16,
        )
    }

    /// The remainder changes nothing, but spares a bounds check.
    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % CELLS
    }

    #[inline]
    fn neighbours(self) -> [Place; 4] {
        const ROW: i16 = STRIDE as i16;
        [-ROW, -1, 1, ROW].map(|step| Place(self.0.wrapping_add_signed(step)))
    }
}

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
    pub(crate) fn new(size: Size) -> Board {
        let mut cells = [EDGE; CELLS];
        for row in cells
            .chunks_exact_mut(STRIDE)
            .skip(MARGIN)
            .take(size.height().into())
        {
            row[MARGIN..][..size.width().into()].fill(EMPTY);
        }
        Board { size, cells }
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
        let rows = self
            .cells
            .chunks_exact(STRIDE)
            .skip(MARGIN)
            .take(self.size.height().into());
        // Summing a row in bytes lets it be done with vectors.
        rows.map(|row| u32::from(row.iter().map(|&cell| u8::from(cell == wanted)).sum::<u8>()))
            .sum()
    }

    #[inline]
    pub(crate) fn cell(&self, place: Place) -> Cell {
        self.cells[place.index()]
    }

    /// Returns what the cell held.
    #[inline]
    pub(crate) fn replace(&mut self, place: Place, cell: Cell) -> Cell {
        std::mem::replace(&mut self.cells[place.index()], cell)
    }

    /// Lifts what the stone at `place` captures or, failing that, its own chain if that has no
    /// liberty. Returns the colour of the stones lifted, which are then in `chains.lifted()`.
    #[inline]
    pub(crate) fn settle(&mut self, place: Place, chains: &mut Chains) -> Cell {
        let own = self.cell(place);
        let other = own ^ (BLACK | WHITE);
        let neighbours = place.neighbours();
        chains.lifted = 0;

        // Which neighbours are enemies is a coin toss to the branch predictor. Most have a liberty
        // right beside them, so those are ruled out without a branch.
        const MIDDLE: usize = MARGIN * STRIDE;
        let near = &self.cells[place.index() - MIDDLE..][..=2 * MIDDLE];
        let around =
            |at: usize| near[at - STRIDE] | near[at - 1] | near[at + 1] | near[at + STRIDE];
        let is_pressed = |at: usize| u8::from(near[at] | (around(at) & EMPTY) == other);
        let is_free = around(MIDDLE) & EMPTY != 0;
        let mut pressed = is_pressed(MIDDLE - STRIDE)
            | is_pressed(MIDDLE - 1) << 1
            | is_pressed(MIDDLE + 1) << 2
            | is_pressed(MIDDLE + STRIDE) << 3;
        while pressed != 0 {
            let next = neighbours[pressed.trailing_zeros() as usize % 4];
            pressed &= pressed - 1;
            // It is gone already if it belonged to the same chain as another neighbour.
            if self.cell(next) == other {
                self.lift_if_dead(next, chains);
            }
        }
        if is_free | (chains.lifted > 0) {
            return other;
        }
        self.lift_if_dead(place, chains);
        own
    }

    /// Searches breadth first, since the nearest liberty ends the search.
    fn lift_if_dead(&mut self, start: Place, chains: &mut Chains) {
        let color = self.cell(start);
        let search = chains.next_search();
        let (mut visited, mut end) = (chains.lifted, chains.lifted + 1);
        chains.stones[visited % CELLS] = start;
        chains.seen[start.index()] = search;
        while visited < end {
            let mut around = 0;
            for next in chains.stones[visited % CELLS].neighbours() {
                let cell = self.cell(next);
                let is_new = std::mem::replace(&mut chains.seen[next.index()], search) != search;
                around |= cell;
                chains.stones[end % CELLS] = next;
                end += usize::from(is_new & (cell == color));
            }
            if around & EMPTY != 0 {
                return;
            }
            visited += 1;
        }
        for &stone in &chains.stones[chains.lifted..end] {
            self.replace(stone, EMPTY);
        }
        chains.lifted = end;
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = usize::from(self.size.width());
        let rows = self
            .cells
            .chunks_exact(STRIDE)
            .skip(MARGIN)
            .take(self.size.height().into());
        for (number, row) in rows.enumerate() {
            let mut text = [b'/'; STRIDE];
            for (symbol, &cell) in text[1..].iter_mut().zip(&row[MARGIN..][..width]) {
                *symbol = match cell {
                    BLACK => b'X',
                    WHITE => b'O',
                    _ => b'.',
                };
            }
            let text = &text[usize::from(number == 0)..=width];
            f.write_str(str::from_utf8(text).map_err(|_| fmt::Error)?)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({self})")
    }
}

/// Room to search a board's chains in.
#[derive(Clone)]
pub(crate) struct Chains {
    /// The stones that the last move lifted, and after them the queue of a search.
    stones: [Place; CELLS],
    lifted: usize,
    /// The number of the search that last saw each cell, which spares clearing it.
    seen: [u16; CELLS],
    search: u16,
}

impl Chains {
    pub(crate) fn new() -> Box<Chains> {
        Box::new(Chains {
            stones: [Place::default(); CELLS],
            lifted: 0,
            seen: [0; CELLS],
            search: 0,
        })
    }

    #[inline]
    pub(crate) fn lifted(&self) -> &[Place] {
        &self.stones[..self.lifted]
    }

    fn next_search(&mut self) -> u16 {
        if self.search == u16::MAX {
            self.seen.fill(0);
            self.search = 0;
        }
        self.search += 1;
        self.search
    }
}

impl fmt::Debug for Chains {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chains")
            .field("lifted", &self.lifted())
            .finish_non_exhaustive()
    }
}
