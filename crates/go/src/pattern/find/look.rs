//! Looks for a pattern around whatever changes on a board.

use kifu::Color;

use super::candidates::{Candidates, Change};
use super::finds::{Finds, Found};
use super::fixed::{FixedImages, Images};
use super::plan::Plan;
use super::play::Watcher;
use super::rest::RestOfGame;
use super::stones::Stones;
use crate::board::point::Point;
use crate::board::size::Size;
use crate::board::stone::Stone;
use crate::property::moves::Move;

/// After more changes than this, it is quicker to try every place than to look around each.
const MANY_CHANGES: usize = 64;

/// The memory of a [`Looker`], and what the last one found.
#[derive(Clone, Debug)]
pub(super) struct Memory {
    stones: Stones,
    /// What has become of `stones` since they were last looked at.
    changes: Vec<(Change, Point)>,
    rest: RestOfGame,
    pub(super) finds: Finds,
}

impl Memory {
    pub(super) fn new() -> Memory {
        Memory {
            stones: Stones::NONE,
            changes: Vec::new(),
            rest: RestOfGame::new(),
            finds: Finds::new(),
        }
    }

    /// Starts on a game, to find its hits, or at least the first `enough` of them.
    #[inline]
    pub(super) fn start<'a>(&'a mut self, plan: &'a Plan, size: Size, enough: usize) -> Looker<'a> {
        self.stones.clear();
        self.changes.clear();
        self.finds.clear();
        Looker {
            memory: self,
            plan,
            candidates: plan.candidates(),
            fixed: plan.fixed_on(size),
            size,
            enough,
            moves: 0,
            has_looked: false,
            images: Images::MAX,
            knows_rest: false,
        }
    }
}

pub(super) struct Looker<'a> {
    memory: &'a mut Memory,
    plan: &'a Plan,
    candidates: &'a Candidates,
    fixed: Option<&'a FixedImages>,
    size: Size,
    enough: usize,
    /// How many have been played.
    moves: usize,
    has_looked: bool,
    /// Those that may still have a hit.
    images: Images,
    knows_rest: bool,
}

impl Watcher for Looker<'_> {
    #[inline(always)]
    fn add_stone(&mut self, stone: Stone) {
        let (point, color) = (stone.place().point(), stone.color());
        self.moves += 1;
        self.memory.stones.insert(point, color);
        if let Some(fixed) = self.fixed {
            let forbidding = fixed.forbidding(stone) & self.images;
            if self.knows_rest && forbidding != 0 && self.memory.rest.keeps(stone, self.size) {
                self.images &= !forbidding;
            }
            if fixed.requiring(stone) & self.images == 0 {
                return;
            }
        }
        self.look_around(Change::Placed(color), point);
    }

    #[inline]
    fn count_move(&mut self, _: Move) {
        self.moves += 1;
    }

    #[inline]
    fn set(&mut self, point: Point, stone: Option<Color>) {
        let Memory {
            stones, changes, ..
        } = &mut *self.memory;
        let before = stones.get(point);
        if before != stone {
            stones.set(point, stone);
            if before.is_some() {
                changes.push((Change::Lifted, point));
            }
            if let Some(color) = stone {
                changes.push((Change::Placed(color), point));
            }
        }
    }

    fn end_position(&mut self) {
        let is_first = !std::mem::replace(&mut self.has_looked, true);
        let count = self.memory.changes.len();
        if (is_first && self.plan.fits_empty_board)
            || count > MANY_CHANGES
            || (count > 0 && self.plan.is_fixed)
        {
            let Memory { stones, finds, .. } = &mut *self.memory;
            finds.try_all((self.plan, self.images), (stones, self.size), self.moves);
            self.memory.changes.clear();
        }
        while let Some((change, point)) = self.memory.changes.pop() {
            self.look_around(change, point);
        }
    }

    fn take_rest(&mut self, moves: &[Move]) {
        let (Some(fixed), size) = (self.fixed, self.size) else {
            return;
        };
        let Memory { rest, stones, .. } = &mut *self.memory;
        rest.read(stones, size, moves);
        self.images &= fixed.possible(|required| rest.has(required.stone));
        self.knows_rest = true;
        if self.images != 0 {
            stones.for_each(size, |stone| {
                if rest.keeps(stone, size) {
                    self.images &= !fixed.forbidding(stone);
                }
            });
        }
    }

    #[inline(always)]
    fn take_staying(&mut self, stone: Stone) {
        if let Some(fixed) = self.fixed {
            self.images &= !fixed.forbidding(stone);
        }
    }

    #[inline]
    fn is_done(&self) -> bool {
        self.images == 0 || self.memory.finds.list.len() >= self.enough
    }
}

impl Looker<'_> {
    /// Looks for no other images.
    #[inline]
    pub(super) fn only(self, images: Images) -> Self {
        Looker { images, ..self }
    }

    #[inline(always)]
    fn look_around(&mut self, change: Change, point: Point) {
        let (plan, moves, images) = (self.plan, self.moves, &mut self.images);
        let Memory { stones, finds, .. } = &mut *self.memory;
        let try_image = |image: usize, start| {
            let found = Found::new(plan, moves, image, start);
            // A fixed image has one place, and so one hit.
            if *images >> image & 1 == 1 && finds.try_one(plan, stones, found) && plan.is_fixed {
                *images &= !(1 << image);
            }
        };
        (self.candidates).visit(change, point, (stones, self.size), try_image);
    }
}
