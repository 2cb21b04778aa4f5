//! The moves and the setup that go into one figure.

use std::mem::take;
use std::ops::{Bound, RangeBounds, RangeInclusive};

use kifu::{Color, NodeRef};

use super::walk::{Played, Walk, setup_of};
use crate::board::Board;
use crate::board::rectangle::Rectangle;

/// The values of `AB`, `AW` and `AE` in order, each with the stone that it puts down.
pub(super) type Setup = Vec<(Option<Color>, Rectangle)>;

/// The nodes of a line that one figure shows.
pub(super) struct Stretch {
    /// The position in which the first move is played, or with no move that after the last node.
    pub(super) start: Board,
    /// Each with what was set up since the move before.
    pub(super) moves: Vec<(Played, Setup)>,
    /// What is set up after the line's last move. Any other stretch's last setup is in the position
    /// that the next one starts from.
    pub(super) last_setup: Setup,
    /// The moves of the line up to the stretch's end.
    count: u32,
}

impl Stretch {
    /// Reads on until `last` moves of the line have been played, or all of them, or until the walk
    /// stands before a node at which the stretch `ends`.
    pub(super) fn read<'d>(
        walk: &mut Walk<'d>,
        last: u32,
        mut ends: impl FnMut(&mut Walk<'d>, NodeRef<'d>) -> bool,
    ) -> Stretch {
        let (mut start, mut moves, mut setup) = (None, Vec::new(), Setup::new());
        while let Some(node) = walk.next_node() {
            let is_move = walk.is_before_move();
            if (is_move && walk.count() >= last) || ends(walk, node) {
                setup.clear();
                break;
            }
            if start.is_some() {
                setup.extend(setup_of(node));
            } else if is_move {
                start = Some(walk.board_for_next_move());
            }
            moves.extend(walk.read().map(|played| (played, take(&mut setup))));
        }
        Stretch {
            start: start.unwrap_or_else(|| walk.board()),
            moves,
            last_setup: setup,
            count: walk.count(),
        }
    }

    /// Which moves of a line of `total` these are.
    pub(super) fn progress(&self, total: u32) -> String {
        let (Some((first, _)), Some((last, _))) = (self.moves.first(), self.moves.last()) else {
            return format!("Move {} of {total}", self.count);
        };
        let counts = (first.numbering.count, last.numbering.count);
        let numbers = (first.numbering.number, last.numbering.number);
        let is_one = self.moves.len() == 1;
        let span = |(first, last): (u32, u32)| match is_one {
            true => first.to_string(),
            false => format!("{first} to {last}"),
        };
        let plural = if is_one { "" } else { "s" };
        let counted = format!("Move{plural} {} of {total}", span(counts));
        if numbers == counts {
            counted
        } else {
            format!("{counted}, numbered {}", span(numbers))
        }
    }

    pub(super) fn has_captures(&self) -> bool {
        (self.moves.iter()).any(|(played, _)| played.step.captures() > 0)
    }
}

pub(super) fn inclusive(moves: impl RangeBounds<u32>) -> RangeInclusive<u32> {
    let first = match moves.start_bound() {
        Bound::Included(&first) => first,
        Bound::Excluded(before) => before.saturating_add(1),
        Bound::Unbounded => 1,
    };
    let last = match moves.end_bound() {
        Bound::Included(&last) => last,
        Bound::Excluded(after) => after.saturating_sub(1),
        Bound::Unbounded => u32::MAX,
    };
    first..=last
}
