//! Where an image may have come to hold, given one point that has changed.
//!
//! An image that holds now and did not before covers a point that has changed, with a point of its
//! own that asks for the change. Each such point of each image is a *candidate*, and has one bit in
//! a word. Tables give the candidates that fit at a distance from each edge, and that agree with
//! each row of the stones around. So 14 lookups try 64 candidates at once, and seldom leave any.

use kifu::Color;

use super::image::Image;
use super::stones::{COLORS, REACH, SPAN, Stones, index_of};
use crate::board::point::Point;
use crate::board::size::Size;
use crate::pattern::shape::Wanted;

/// A remainder by this changes no distance, but spares it a bounds check.
const DISTANCES: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(super) enum Change {
    Placed(Color),
    Lifted,
}

impl Change {
    fn is_asked_for_by(self, wanted: Wanted) -> bool {
        match self {
            Change::Placed(color) => wanted == Wanted::Stone(color),
            Change::Lifted => matches!(wanted, Wanted::Empty | Wanted::Not(_)),
        }
    }
}

/// Those for a black stone, for a white stone, and for a stone that is lifted.
#[derive(Debug)]
pub(super) struct Candidates([Vec<Group>; 3]);

impl Candidates {
    /// A fixed image has none for a lifted stone. It would have one for each of its empty points,
    /// and is sooner tried at its one place.
    pub(super) fn new(images: &[Image]) -> Candidates {
        let [black, white] = COLORS.map(Change::Placed);
        Candidates([black, white, Change::Lifted].map(|change| {
            let mut all = Vec::new();
            for (index, Image { shape, .. }) in images.iter().enumerate() {
                if matches!(change, Change::Lifted) && shape.is_fixed() {
                    continue;
                }
                let asks = |&point: &Point| change.is_asked_for_by(shape.get(point));
                all.extend(shape.size.points().filter(asks).map(|point| (index, point)));
            }
            let group = |members| Group::new(members, images);
            all.chunks(u64::BITS as usize).map(group).collect()
        }))
    }

    /// Visits the index of each image that fits the board and may hold, with its top left point.
    #[inline(always)]
    pub(super) fn visit(
        &self,
        change: Change,
        point: Point,
        (stones, size): (&Stones, Size),
        mut visit: impl FnMut(usize, Point),
    ) {
        let groups = match change {
            Change::Placed(color) => &self.0[index_of(color)],
            Change::Lifted => &self.0[2],
        };
        for group in groups {
            let mut left = group.fitting(point, size);
            if left != 0 {
                left &= group.agreeing(point, stones);
            }
            while left != 0 {
                let (image, own) = group.members[left.trailing_zeros() as usize];
                left &= left - 1;
                let (row, column) = (point.row - own.row, point.column - own.column);
                visit(image, Point { row, column });
            }
        }
    }
}

/// Up to 64 candidates.
#[derive(Debug)]
struct Group {
    /// The index of an image, and a point of it.
    members: Vec<(usize, Point)>,
    /// By the side of the board, and the distance from it.
    fitting: [[u64; DISTANCES]; 4],
    /// By the row of the surroundings, the colour, and that colour's stones there.
    agreeing: [[[u64; 1 << SPAN]; 2]; SPAN],
}

impl Group {
    fn new(members: &[(usize, Point)], images: &[Image]) -> Group {
        let mut fitting = [[0; DISTANCES]; 4];
        // The candidates that have no edge on a side, and so also fit further from it.
        let mut open = [0; 4];
        // By row, colour and column: the candidates that forbid a stone, and that require one.
        let mut asking = [[[[0; 2]; SPAN]; 2]; SPAN];
        for (index, &(image, point)) in members.iter().enumerate() {
            let (bit, image) = (1 << index, &images[image]);
            for (side, distance) in distances(point, image.shape.size).into_iter().enumerate() {
                fitting[side][distance] |= bit;
                open[side] |= if image.shape.edges[side] { 0 } else { bit };
            }
            for (row, asking) in asking.iter_mut().enumerate() {
                let row = (usize::from(point.row) + row).checked_sub(REACH.into());
                let Some(masks) = row.and_then(|row| image.rows.get(row)) else {
                    continue;
                };
                for (color, asking) in asking.iter_mut().enumerate() {
                    let near = [masks.forbidden[color], masks.required[color]]
                        .map(|mask| mask << REACH >> point.column);
                    for (column, asking) in asking.iter_mut().enumerate() {
                        asking[0] |= (near[0] >> column & 1) << index;
                        asking[1] |= (near[1] >> column & 1) << index;
                    }
                }
            }
        }
        for (table, open) in fitting.iter_mut().zip(open) {
            for distance in 1..DISTANCES {
                table[distance] |= table[distance - 1] & open;
            }
        }
        Group {
            members: members.to_vec(),
            fitting,
            agreeing: asking.map(|row| row.map(agreeing)),
        }
    }

    #[inline(always)]
    fn fitting(&self, point: Point, size: Size) -> u64 {
        let sides = self.fitting.iter().zip(distances(point, size));
        sides.fold(u64::MAX, |left, (table, distance)| left & table[distance])
    }

    #[inline(always)]
    fn agreeing(&self, point: Point, stones: &Stones) -> u64 {
        let mut left = u64::MAX;
        for (row, tables) in self.agreeing.iter().enumerate() {
            let [black, white] = stones.surroundings(point, row);
            left &= tables[0][black] & tables[1][white];
        }
        left
    }
}

/// The table for one row and colour, from who forbids and who requires a stone in each column.
fn agreeing(asking: [[u64; 2]; SPAN]) -> [u64; 1 << SPAN] {
    std::array::from_fn(|stones| {
        let mut left = u64::MAX;
        for (column, [forbidding, requiring]) in asking.into_iter().enumerate() {
            let has_stone = stones >> column & 1 == 1;
            left &= !if has_stone { forbidding } else { requiring };
        }
        left
    })
}

/// From the top, the left, the bottom and the right.
#[inline(always)]
fn distances(point: Point, size: Size) -> [usize; 4] {
    let (below, beside) = (
        size.height() - 1 - point.row,
        size.width() - 1 - point.column,
    );
    [point.row, point.column, below, beside].map(|distance| usize::from(distance) % DISTANCES)
}
