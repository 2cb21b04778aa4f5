//! From a snapshot to its planes.
//!
//! Only the snapshot's one byte for each point is turned. A plane is then a comparison of those
//! bytes, which is done with vectors, or a copy of another plane with a few points changed.

use super::features::{Feature, Features, Order};
use super::snapshot::{LIBERTIES, Past, Snapshot, area, index_of, stone_bits};
use crate::board::point::Point;
use crate::board::size::Size;
use crate::board::symmetry::Symmetry;

/// Points are turned so many at a time, which is twice as fast as a loop over single ones.
const STEP: usize = 8;

/// Where the points of a board go under one symmetry.
#[derive(Debug)]
struct Mapping {
    size: Size,
    /// The width afterwards.
    width: usize,
    indices: Vec<u16>,
    /// The inverse of `indices`: where each point afterwards comes from. Zeros fill the last `STEP`.
    origins: Vec<u16>,
    /// 1 for each point afterwards that has a neighbour on its left, and one more 0.
    has_left: Vec<u8>,
}

impl Mapping {
    fn new(size: Size, symmetry: Symmetry) -> Mapping {
        let turned = symmetry.apply_to_size(size);
        let width = turned.width().into();
        let mut has_left = vec![1; area(size) + 1];
        has_left.iter_mut().step_by(width).for_each(|has| *has = 0);
        let mut origins = turned_indices(turned, symmetry.inverse());
        origins.resize(area(size).next_multiple_of(STEP), 0);
        Mapping {
            size,
            width,
            indices: turned_indices(size, symmetry),
            origins,
            has_left,
        }
    }

    #[inline]
    fn turn(&self, index: usize) -> usize {
        self.indices[index].into()
    }

    fn turn_all<'a>(&self, points: &[u8], turned: &'a mut Vec<u8>) -> &'a [u8] {
        turned.resize(self.origins.len(), 0);
        let steps = turned.as_chunks_mut::<STEP>().0.iter_mut();
        for (step, origins) in steps.zip(self.origins.as_chunks::<STEP>().0) {
            for (point, &origin) in step.iter_mut().zip(origins) {
                *point = points[usize::from(origin)];
            }
        }
        &turned[..points.len()]
    }

    #[inline]
    fn index_of(&self, point: Point) -> usize {
        self.turn(index_of(point, self.size))
    }
}

/// For each point of a board, its index once the board is turned.
fn turned_indices(size: Size, symmetry: Symmetry) -> Vec<u16> {
    let turned = symmetry.apply_to_size(size);
    let index = |point| index_of(symmetry.apply(point, size), turned) as u16;
    size.points().map(index).collect()
}

/// Writes the planes of snapshots.
#[derive(Debug)]
pub struct PlaneWriter {
    features: Features,
    /// For each symmetry, that of the size which it was last used with.
    mappings: [Option<Mapping>; 8],
    turned: Vec<u8>,
    helps: Vec<u8>,
}

impl PlaneWriter {
    /// The snapshots must be taken for the same features.
    pub fn new(features: &Features) -> PlaneWriter {
        PlaneWriter {
            features: features.clone(),
            mappings: Default::default(),
            turned: Vec::new(),
            helps: Vec::new(),
        }
    }

    /// Fills `planes`, and gives the move as row × width + column, or width × height if it puts down
    /// no stone.
    ///
    /// # Panics
    ///
    /// `planes` is too short for one position.
    pub fn write(
        &mut self,
        snapshot: &Snapshot,
        symmetry: Symmetry,
        mut planes: &mut [u8],
    ) -> usize {
        let mapping = &mut self.mappings[usize::from(symmetry.index())];
        mapping.take_if(|mapping| mapping.size != snapshot.size);
        let mapping = mapping.get_or_insert_with(|| Mapping::new(snapshot.size, symmetry));
        let mut points = snapshot.points();
        if symmetry != Symmetry::IDENTITY {
            points = mapping.turn_all(points, &mut self.turned);
        }
        let view = View {
            snapshot,
            mapping,
            points,
        };
        for feature in self.features.iter() {
            let own;
            (own, planes) = planes.split_at_mut(feature.planes() * points.len());
            match feature {
                Feature::Stones(positions, order) => view.stones(positions.into(), order, own),
                Feature::Turn(color) => own.fill((snapshot.mover == color).into()),
                Feature::Liberties(most) => view.liberties(most, own),
                Feature::Ko => view.mark([snapshot.ko.map(|ko| index_of(ko, snapshot.size))], own),
                Feature::Legal => view.legal(&mut self.helps, own),
                Feature::Last(_) => view.mark(snapshot.last_moves(), own),
            }
        }
        (snapshot.played).map_or(points.len(), |point| mapping.index_of(point))
    }
}

/// A snapshot under a symmetry.
struct View<'a> {
    snapshot: &'a Snapshot,
    mapping: &'a Mapping,
    /// The snapshot's, turned.
    points: &'a [u8],
}

impl View<'_> {
    /// The stone bits of the mover and of the opponent.
    fn players(&self) -> [u8; 2] {
        [self.snapshot.mover, !self.snapshot.mover].map(|color| stone_bits(Some(color)))
    }

    fn stones(&self, positions: usize, order: Order, planes: &mut [u8]) {
        let (area, [own, other]) = (self.points.len(), self.players());
        // How far it is from a plane to the one for the position before, and to the opponent's.
        let (to_earlier, to_other) = match order {
            Order::ByPosition => (2 * area, area),
            Order::ByPlayer => (area, positions * area),
        };
        for (start, player) in [(0, own), (to_other, other)] {
            self.fill(&mut planes[start..][..area], |point| point & player != 0);
        }
        let mut past = self.snapshot.past().peekable();
        for start in (1..positions).map(|age| age * to_earlier) {
            for start in [start, start + to_other] {
                match past.peek() {
                    Some(_) => {
                        planes.copy_within(start - to_earlier..start - to_earlier + area, start)
                    }
                    None => planes[start..][..area].fill(0),
                }
            }
            while let Some(Past::Change(index, before)) = past.next() {
                let at = start + self.mapping.turn(index);
                planes[at] = (before == own).into();
                planes[at + to_other] = (before == other).into();
            }
        }
    }

    fn liberties(&self, most: u8, planes: &mut [u8]) {
        for (plane, count) in planes.chunks_exact_mut(self.points.len()).zip(1..) {
            if count < most {
                self.fill(plane, |point| point & LIBERTIES == count);
            } else {
                self.fill(plane, |point| point & LIBERTIES >= count);
            }
        }
    }

    /// Marks one of the snapshot's points, or none, on each plane.
    fn mark(&self, indices: impl IntoIterator<Item = Option<usize>>, planes: &mut [u8]) {
        planes.fill(0);
        for (plane, index) in planes.chunks_exact_mut(self.points.len()).zip(indices) {
            if let Some(index) = index {
                plane[self.mapping.turn(index)] = 1;
            }
        }
    }

    /// A move is no suicide if a neighbour helps it: an empty point, an opponent's stone with one
    /// liberty, or its own with more.
    fn legal(&self, helps: &mut Vec<u8>, plane: &mut [u8]) {
        let (area, width) = (self.points.len(), self.mapping.width);
        let ([own, other], rules) = (self.players(), self.snapshot.rules);
        if rules.allows_suicide_of(1) {
            self.fill(plane, |point| point == 0);
        } else {
            let least = if rules.allows_suicide_of(2) { 1 } else { 2 };
            // With a row of nothing above the board, and one below.
            helps.clear();
            helps.resize(area + 2 * width, 0);
            self.fill(&mut helps[width..][..area], |point| {
                let is_own_with_enough = point.wrapping_sub(own | least) <= LIBERTIES - least;
                (point == 0) | (point == other | 1) | is_own_with_enough
            });
            let [up, left, right, down] =
                [0, width - 1, width + 1, 2 * width].map(|start| &helps[start..][..area]);
            let [has_left, has_right] = [0, 1].map(|start| &self.mapping.has_left[start..][..area]);
            for (at, is_legal) in plane[..area].iter_mut().enumerate() {
                let beside = left[at] & has_left[at] | right[at] & has_right[at];
                *is_legal = u8::from(self.points[at] == 0) & (up[at] | down[at] | beside);
            }
        }
        if let Some(ko) = self.snapshot.ko {
            plane[self.mapping.index_of(ko)] = 0;
        }
    }

    #[inline(always)]
    fn fill(&self, plane: &mut [u8], is_marked: impl Fn(u8) -> bool) {
        for (mark, &point) in plane.iter_mut().zip(self.points) {
            *mark = is_marked(point).into();
        }
    }
}
