//! Moves that have been read and wait to be played.
//!
//! Reading and playing by turns makes each spill the other's registers. In a loop of its own, each
//! takes far fewer instructions.

use kifu::Color;

use crate::property::action::NonMove;
use crate::property::effect::displaces;
use crate::property::moves::{Listed, Move};

const CAPACITY: usize = 256;

#[derive(Clone, Debug)]
pub(crate) struct Batch<T> {
    moves: [T; CAPACITY],
    /// The number of moves whose nodes have ended.
    ended: usize,
    /// Whether the current node has a move, which is then the next in `moves`. It must wait for
    /// the end of its node, to come after any setup there.
    has_open_move: bool,
    /// What the last value came to, if its node had a move already.
    further: Option<NonMove<'static>>,
}

impl<T: Listed> Batch<T> {
    pub(crate) fn new() -> Batch<T> {
        Batch {
            moves: [T::of(Move::pass(Color::Black)); CAPACITY],
            ended: 0,
            has_open_move: false,
            further: None,
        }
    }

    /// Takes a move of the current node. Returns true if the batch must then be drained at once,
    /// because it is full or the move is a further stone.
    #[inline(always)]
    pub(crate) fn hold(&mut self, listed: T) -> bool {
        let played = listed.played();
        let open = &mut self.moves[self.ended % CAPACITY];
        if !displaces(
            played.color(),
            self.has_open_move.then(|| open.played().color()),
        ) {
            return self.hold_further(played);
        }
        (*open, self.has_open_move) = (listed, true);
        self.ended == CAPACITY - 1
    }

    #[cold]
    fn hold_further(&mut self, further: Move) -> bool {
        let played = self.moves[self.ended % CAPACITY].played();
        self.further = NonMove::of_further_move(further.color(), further.point(), played.point());
        self.further.is_some()
    }

    #[inline(always)]
    pub(crate) fn end_node(&mut self) {
        self.ended += usize::from(std::mem::take(&mut self.has_open_move));
    }

    /// Hands over the moves whose nodes have ended, and returns the further stone that follows them.
    #[inline]
    pub(crate) fn drain(&mut self, play: impl FnOnce(&[T])) -> Option<NonMove<'static>> {
        if self.ended > 0 {
            play(&self.moves[..self.ended]);
            self.moves[0] = self.moves[std::mem::take(&mut self.ended) % CAPACITY];
        }
        self.further.take()
    }
}
