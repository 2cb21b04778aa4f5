//! All that the planes of one position are made from, in little more than a byte for each point.

use kifu::Color;

use super::features::MOST_LIBERTIES;
use crate::board::point::Point;
use crate::board::rules::Rules;
use crate::board::size::Size;

/// The bits of a point's byte that hold its chain's liberties, as far as they are counted. The
/// other two are its [`stone_bits`].
pub(super) const LIBERTIES: u8 = MOST_LIBERTIES;

#[inline]
pub(super) fn stone_bits(stone: Option<Color>) -> u8 {
    match stone {
        None => 0,
        Some(Color::Black) => 0x40,
        Some(Color::White) => 0x80,
    }
}

/// A point's place in reading order.
#[inline]
pub(super) fn index_of(point: Point, size: Size) -> usize {
    usize::from(point.row) * usize::from(size.width()) + usize::from(point.column)
}

#[inline]
pub(super) fn area(size: Size) -> usize {
    usize::from(size.width()) * usize::from(size.height())
}

/// One thing that happened on the way to a position. Points are given by their [`index_of`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Past {
    /// A move, on this point if it put down a stone. The changes that follow it lead to the position
    /// of the next move.
    Move(Option<usize>),
    /// A point changed, and had these [`stone_bits`] before.
    Change(usize, u8),
}

impl Past {
    /// The index takes twelve bits, and the top two hold a stone or else this.
    const MOVE: u8 = !LIBERTIES;
    const NO_POINT: usize = 0xfff;

    #[inline]
    fn pack(self) -> [u8; 2] {
        let (index, tag) = match self {
            Past::Move(index) => (index.unwrap_or(Past::NO_POINT), Past::MOVE),
            Past::Change(index, stone) => (index, stone),
        };
        [index as u8, (index >> 8) as u8 | tag]
    }

    #[inline]
    fn unpack(bytes: [u8; 2]) -> Past {
        let index = usize::from(u16::from_le_bytes(bytes)) & Past::NO_POINT;
        match bytes[1] & Past::MOVE {
            Past::MOVE => Past::Move((index != Past::NO_POINT).then_some(index)),
            stone => Past::Change(index, stone),
        }
    }
}

/// A position, its last few moves, and the move that is played in it.
#[derive(Debug)]
pub struct Snapshot {
    pub(super) size: Size,
    pub(super) mover: Color,
    pub(super) played: Option<Point>,
    pub(super) ko: Option<Point>,
    pub(super) rules: Rules,
    /// A byte for each point, and then two for each [`Past`], oldest first.
    bytes: Vec<u8>,
}

impl Snapshot {
    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Who is to move.
    pub fn mover(&self) -> Color {
        self.mover
    }

    /// Becomes equal to another, in its own memory if that is enough.
    pub fn copy_from(&mut self, other: &Snapshot) {
        let mut bytes = std::mem::take(&mut self.bytes);
        bytes.clear();
        // Rounded up so that it seldom grows again. Doubling would waste too much of a shuffle buffer.
        bytes.reserve_exact(other.bytes.len().next_multiple_of(32));
        bytes.extend_from_slice(&other.bytes);
        *self = Snapshot { bytes, ..*other };
    }

    /// Brings it into the processor's cache. Doing so for many in a row lets their waits overlap.
    #[inline]
    pub fn prefetch(&self) {
        let lines = self.bytes.iter().step_by(64).chain(self.bytes.last());
        std::hint::black_box(lines.fold(0, |sum, byte| sum ^ byte));
    }

    /// Becomes an empty board with no past.
    pub(super) fn clear(&mut self, size: Size) {
        self.size = size;
        self.bytes.clear();
        self.bytes.resize(area(size), 0);
    }

    #[inline]
    pub(super) fn points(&self) -> &[u8] {
        &self.bytes[..area(self.size)]
    }

    #[inline]
    pub(super) fn points_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[..area(self.size)]
    }

    /// Newest first.
    #[inline]
    pub(super) fn past(&self) -> impl DoubleEndedIterator<Item = Past> {
        let (packed, _) = self.bytes[area(self.size)..].as_chunks();
        packed.iter().rev().copied().map(Past::unpack)
    }

    /// The index of each move that it remembers, newest first. A pass has none.
    pub(super) fn last_moves(&self) -> impl Iterator<Item = Option<usize>> {
        self.past().filter_map(|past| match past {
            Past::Move(index) => Some(index),
            Past::Change(..) => None,
        })
    }

    #[inline]
    pub(super) fn remember(&mut self, past: Past) {
        self.bytes.extend_from_slice(&past.pack());
    }

    pub(super) fn forget_past(&mut self) {
        self.bytes.truncate(area(self.size));
    }

    /// Forgets the oldest move, and its changes.
    #[inline]
    pub(super) fn forget_move(&mut self) {
        let is_change = |past: &Past| matches!(past, Past::Change(..));
        let count = 1 + self.past().rev().skip(1).take_while(is_change).count();
        let start = area(self.size);
        self.bytes.drain(start..start + 2 * count);
    }
}

/// It takes no memory, and has no points until another is [copied](Snapshot::copy_from) into it.
impl Default for Snapshot {
    fn default() -> Snapshot {
        Snapshot {
            size: Size::STANDARD,
            mover: Color::Black,
            played: None,
            ko: None,
            rules: Rules::default(),
            bytes: Vec::new(),
        }
    }
}
