//! Plays stones on a board, and lifts those without liberties.
//!
//! Walking the chains around each move is slow, because every step is a branch that the processor
//! cannot predict. So each stone belongs to a *block*: some stones of one chain, with a count of
//! their contacts with empty points. A new stone joins one block beside it and takes a contact
//! from each, which needs no branch. Only when a count runs out is the chain walked, to be lifted
//! or counted afresh.
//!
//! A count may be too low, which costs a walk, but is never too high. That keeps setup and taking
//! back simple: they change the cells, and mark every count as run out.

use std::fmt;
use std::hint::select_unpredictable;

use super::Board;
use super::cell::{BLACK, CELLS, Cell, EMPTY, Place, WHITE, count_empty};
use super::size::Size;

/// The number of a block. Numbers are not used again until all are given out afresh.
type Block = u8;
const BLOCKS: usize = 256;
/// A move numbers its own stone, and walks at most four chains of the opponent and its own.
const BLOCKS_PER_MOVE: usize = 6;
/// The first blocks are for the cells without a stone, and their counts never run out. With only
/// one such block, each change of its count would have to wait for the one before.
const VACANT_BLOCKS: Block = 16;
/// The blocks of an empty board. They differ for the four neighbours of any cell.
static VACANT: [Block; CELLS] = {
    let mut blocks = [0; CELLS];
    let mut index = 0;
    while index < CELLS {
        blocks[index] = (index + index / 64 * 5) as Block % VACANT_BLOCKS;
        index += 1;
    }
    blocks
};
/// The block of the stones that have not been counted, whose count has always run out.
const UNCOUNTED: Block = VACANT_BLOCKS;
const FIRST_BLOCK: Block = UNCOUNTED + 1;
/// More than a count can move by before the numbers are given out afresh. Every capture uses up a
/// number, so that takes no more than 256 times as many moves as a board has points.
const PLENTY: i32 = 1 << 30;

/// A walk ends once it has found so many. Finding more would save few walks later.
const ENOUGH_CONTACTS: i32 = 3;
/// Room for every stone. A remainder by a power of two is quicker than a bounds check.
const QUEUE: usize = 4096;

/// A board, and what is known of its chains.
#[derive(Clone)]
pub(crate) struct Position {
    board: Board,
    blocks: [Block; CELLS],
    /// Each block's count less one, so that the sign tells whether it has run out.
    spare: [i32; BLOCKS],
    /// The blocks before this one have been marked as run out.
    first_counted: Block,
    next_block: Block,
    /// The stones that the last move lifted, and after them the queue of a walk.
    stones: [Place; QUEUE],
    lifted: usize,
}

impl Position {
    pub(crate) fn new() -> Box<Position> {
        let mut position = Box::new(Position {
            board: Board::new(Size::STANDARD),
            blocks: VACANT,
            spare: [0; BLOCKS],
            first_counted: FIRST_BLOCK,
            next_block: FIRST_BLOCK,
            stones: [Place::NOWHERE; QUEUE],
            lifted: 0,
        });
        position.restart_numbers();
        position
    }

    pub(crate) fn clear(&mut self, size: Size) {
        let used = ..Place::row_start(self.board.size.height());
        self.blocks[used].copy_from_slice(&VACANT[used]);
        self.board.clear(size);
        self.restart_numbers();
    }

    #[inline]
    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    /// Fills or empties a point of the board, and lifts nothing.
    pub(crate) fn set(&mut self, place: Place, cell: Cell) {
        self.board.cells[place.index()] = cell;
        self.blocks[place.index()] = if cell == EMPTY {
            VACANT[place.index()]
        } else {
            UNCOUNTED
        };
        while self.first_counted < self.next_block {
            self.spare[usize::from(self.first_counted)] = -PLENTY;
            self.first_counted += 1;
        }
    }

    /// Plays on an empty point. It lifts what the stone captures or, failing that, its own chain if
    /// that has no liberty, and returns the colour of those stones if there are any.
    #[inline(always)]
    pub(crate) fn play(&mut self, place: Place, own: Cell) -> Option<Cell> {
        if usize::from(self.next_block) >= BLOCKS - BLOCKS_PER_MOVE {
            self.forget_blocks();
        }
        let cells = place.neighbours().map(|index| self.board.cells[index]);
        let blocks = place.neighbours().map(|index| self.blocks[index]);
        // The next number is made ready in any case, and used up only if the stone stands alone.
        let next = self.next_block;
        self.spare[usize::from(next)] = -1;
        let mut block = next;
        for (cell, neighbour) in cells.into_iter().zip(blocks) {
            block = select_unpredictable(cell == own, neighbour, block);
        }
        self.next_block += Block::from(block == next);
        self.board.cells[place.index()] = own;
        self.blocks[place.index()] = block;
        // The stone's own block goes last, since it is known last.
        let mut signs = 0;
        for (cell, neighbour) in cells.into_iter().zip(blocks) {
            signs |= select_unpredictable(cell == own, 0, self.add(neighbour, -1));
        }
        signs |= self.add(block, count_empty(cells));
        if signs < 0 { self.settle(place) } else { None }
    }

    /// The stones that were lifted, after [`play`](Self::play) has said that there are some.
    pub(crate) fn lifted(&self) -> &[Place] {
        &self.stones[..self.lifted]
    }

    #[inline(never)]
    fn settle(&mut self, place: Place) -> Option<Cell> {
        let own = self.board.cell(place);
        let other = own ^ (BLACK | WHITE);
        self.lifted = 0;
        // Which neighbour it is cannot be predicted, so one loop takes only those in doubt.
        let is_in_doubt = |position: &Position, index| {
            position.has_run_out(index) & (position.board.cells[index] == other)
        };
        let around = place.neighbours();
        let mut sides = around.iter().rev().fold(0u32, |sides, &index| {
            sides << 1 | u32::from(is_in_doubt(self, index))
        });
        while sides != 0 {
            let index = around[sides.trailing_zeros() as usize % 4];
            sides &= sides - 1;
            // It is settled already if it belongs to the same chain as another neighbour.
            if is_in_doubt(self, index) {
                self.recount(Place::at(index));
            }
        }
        if self.lifted > 0 {
            return Some(other);
        }
        if self.has_run_out(place.index()) {
            self.recount(place);
        }
        (self.lifted > 0).then_some(own)
    }

    /// Walks from a stone over the stones of its chain whose counts have run out. Those that it
    /// reaches join a block that has not, if they touch one, or else become a block of their own.
    /// If they have no liberty either, they are the whole chain, and are lifted.
    fn recount(&mut self, start: Place) {
        let (color, walked) = (self.board.cell(start), self.new_block());
        let (mut next, mut end) = (self.lifted, self.lifted + 1);
        let (mut contacts, mut joined) = (0, usize::from(walked));
        self.stones[next] = start;
        self.blocks[start.index()] = walked;
        while next < end && joined == usize::from(walked) && contacts < ENOUGH_CONTACTS {
            for index in self.stones[next % QUEUE].neighbours() {
                let (cell, block) = (self.board.cells[index], self.blocks[index]);
                let has_run_out = self.has_run_out(index);
                let is_new = (cell == color) & has_run_out & (block != walked);
                joined = select_unpredictable((cell == color) & !has_run_out, block.into(), joined);
                // Every neighbour is written, with no branch, but only a new stone to any effect.
                self.blocks[select_unpredictable(is_new, index, Place::NOWHERE.index())] = walked;
                self.stones[end % QUEUE] = Place::at(index);
                end += usize::from(is_new);
                contacts += i32::from(cell & EMPTY);
            }
            next += 1;
        }
        if self.add(joined as Block, contacts) < 0 {
            return self.lift(end);
        }
        for stone in &self.stones[self.lifted..end] {
            self.blocks[stone.index()] = joined as Block;
        }
    }

    /// Lifts the queued stones, up to `end`.
    fn lift(&mut self, end: usize) {
        for queued in self.lifted..end {
            let stone = self.stones[queued];
            self.board.cells[stone.index()] = EMPTY;
            self.blocks[stone.index()] = VACANT[stone.index()];
            for index in stone.neighbours() {
                self.add(self.blocks[index], 1);
            }
        }
        self.lifted = end;
    }

    /// Changes a block's count, and returns a negative number if it has run out.
    #[inline(always)]
    fn add(&mut self, block: Block, contacts: i32) -> i32 {
        let spare = &mut self.spare[usize::from(block)];
        *spare += contacts;
        *spare
    }

    fn has_run_out(&self, index: usize) -> bool {
        self.spare[usize::from(self.blocks[index])] < 0
    }

    fn new_block(&mut self) -> Block {
        let block = self.next_block;
        self.next_block += 1;
        self.spare[usize::from(block)] = -1;
        block
    }

    #[cold]
    fn forget_blocks(&mut self) {
        for block in &mut self.blocks {
            *block = UNCOUNTED.min(*block);
        }
        self.restart_numbers();
    }

    fn restart_numbers(&mut self) {
        self.spare[..VACANT_BLOCKS.into()].fill(PLENTY);
        self.spare[usize::from(UNCOUNTED)] = -PLENTY;
        (self.first_counted, self.next_block) = (FIRST_BLOCK, FIRST_BLOCK);
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.fmt(f)
    }
}
