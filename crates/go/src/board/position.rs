//! Plays stones on a board, and lifts those without liberties.
//!
//! Walking the chains around each move is slow, because every step is a branch that the processor
//! cannot predict. So each stone belongs to a *block*: some stones of one chain, with a count of
//! their contacts with empty points. A new stone joins one block beside it and takes a contact
//! from each, which needs no branch. Only when a count runs out is the chain walked, to be lifted
//! or made into one block.
//!
//! A count may be too low, which costs a walk, but is never too high. That keeps setup and taking
//! back simple: they change the cells, and mark every count as run out.

use std::fmt;
use std::hint::select_unpredictable;

use super::Board;
use super::cell::{BLACK, CELLS, Cell, EMPTY, Place, WHITE};
use super::size::Size;

/// The number of a block. Numbers are not used again until all are given out afresh.
type Block = u16;
const BLOCKS: usize = 1024;
/// A move numbers its own stone, and walks at most four chains of the opponent and its own.
const BLOCKS_PER_MOVE: usize = 6;
/// The block of the cells without a stone, whose count never runs out.
const NO_STONE: Block = 0;
/// The block of the stones that have not been counted, whose count has always run out.
const UNCOUNTED: Block = 1;
const FIRST_BLOCK: Block = 2;
/// More than any count can move by before the numbers are given out afresh.
const PLENTY: i32 = 1 << 30;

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
    stones: [Place; CELLS],
    lifted: usize,
}

impl Position {
    pub(crate) fn new() -> Box<Position> {
        let mut position = Box::new(Position {
            board: Board::new(Size::STANDARD),
            blocks: [NO_STONE; CELLS],
            spare: [0; BLOCKS],
            first_counted: FIRST_BLOCK,
            next_block: FIRST_BLOCK,
            stones: [Place::NOWHERE; CELLS],
            lifted: 0,
        });
        position.restart_numbers();
        position
    }

    pub(crate) fn clear(&mut self, size: Size) {
        self.blocks[..Place::row_start(self.board.size.height())].fill(NO_STONE);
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
        self.blocks[place.index()] = if cell == EMPTY { NO_STONE } else { UNCOUNTED };
        self.spare[self.first_counted.into()..self.next_block.into()].fill(-PLENTY);
        self.first_counted = self.next_block;
    }

    /// Plays on an empty point. It lifts what the stone captures or, failing that, its own chain if
    /// that has no liberty, and returns the colour of those stones if there are any.
    #[inline(always)]
    pub(crate) fn play(&mut self, place: Place, own: Cell) -> Option<Cell> {
        if usize::from(self.next_block) > BLOCKS - BLOCKS_PER_MOVE {
            self.forget_blocks();
        }
        let mut block = self.new_block();
        let around = place
            .neighbours()
            .map(|index| (self.board.cells[index], self.blocks[index]));
        let mut contacts = 0;
        for (cell, neighbour) in around {
            block = select_unpredictable(cell == own, neighbour, block);
            contacts += cell & EMPTY;
        }
        self.board.cells[place.index()] = own;
        self.blocks[place.index()] = block;
        let mut signs = self.add(block, contacts.into());
        for (_, neighbour) in around {
            signs |= self.add(neighbour, -1);
        }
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
        for index in place.neighbours() {
            if self.has_run_out(index) & (self.board.cells[index] == other) {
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

    /// Makes one block of a whole chain, and lifts it if it has no liberty.
    fn recount(&mut self, start: Place) {
        let (color, block) = (self.board.cell(start), self.new_block());
        let (mut next, mut end, mut contacts) = (self.lifted, self.lifted + 1, 0);
        self.stones[next] = start;
        self.blocks[start.index()] = block;
        while next < end {
            for index in self.stones[next].neighbours() {
                let (cell, before) = (self.board.cells[index], self.blocks[index]);
                let after = select_unpredictable(cell == color, block, before);
                self.blocks[index] = after;
                self.stones[end] = Place::at(index);
                end += usize::from(after != before);
                contacts += i32::from(cell & EMPTY);
            }
            next += 1;
        }
        if self.add(block, contacts) < 0 {
            self.lift(end);
        }
    }

    /// Lifts the queued stones, up to `end`.
    fn lift(&mut self, end: usize) {
        for queued in self.lifted..end {
            let stone = self.stones[queued];
            self.board.cells[stone.index()] = EMPTY;
            self.blocks[stone.index()] = NO_STONE;
            for index in stone.neighbours() {
                self.add(self.blocks[index], 1);
            }
        }
        self.lifted = end;
    }

    /// Changes a block's count, and returns a negative number if it has run out.
    #[inline(always)]
    fn add(&mut self, block: Block, contacts: i32) -> i32 {
        let spare = &mut self.spare[usize::from(block) % BLOCKS];
        *spare += contacts;
        *spare
    }

    fn has_run_out(&self, index: usize) -> bool {
        self.spare[usize::from(self.blocks[index]) % BLOCKS] < 0
    }

    #[inline(always)]
    fn new_block(&mut self) -> Block {
        let block = self.next_block;
        self.next_block += 1;
        self.spare[usize::from(block) % BLOCKS] = -1;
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
        self.spare[usize::from(NO_STONE)] = PLENTY;
        self.spare[usize::from(UNCOUNTED)] = -PLENTY;
        (self.first_counted, self.next_block) = (FIRST_BLOCK, FIRST_BLOCK);
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board.fmt(f)
    }
}
