//! Replays a main line, and keeps a snapshot in step with the board.

use kifu::Game;

use super::features::Features;
use super::liberties::Liberties;
use super::snapshot::{LIBERTIES, Past, Snapshot, index_of, stone_bits};
use crate::board::cell::Place;
use crate::board::point::Point;
use crate::error::Error;
use crate::replay::step::Step;
use crate::replay::{MainLine, Replay};

/// Takes the snapshots that some features need. Keep one for many games.
#[derive(Debug)]
pub struct Snapshots {
    replay: Replay,
    current: Current,
}

#[derive(Debug)]
struct Current {
    snapshot: Snapshot,
    /// How many moves the snapshot remembers.
    moves_back: usize,
    /// `None` if no feature needs them.
    liberties: Option<Liberties>,
    changed: Vec<Place>,
}

impl Snapshots {
    /// Its snapshots serve only these features.
    pub fn new(features: &Features) -> Snapshots {
        let enough = features.enough_liberties();
        Snapshots {
            replay: Replay::new(),
            current: Current {
                snapshot: Snapshot::default(),
                moves_back: features.moves_back(),
                liberties: (enough > 0).then(|| Liberties::new(enough)),
                changed: Vec::new(),
            },
        }
    }

    /// Shows `visit` the position before each move of the main line, for as long as it returns true.
    ///
    /// # Errors
    ///
    /// The game has no Go board, or was read strictly and is not valid SGF.
    pub fn visit(
        &mut self,
        game: &Game<'_>,
        mut visit: impl FnMut(&Snapshot) -> bool,
    ) -> Result<(), Error> {
        let (mut line, current) = (self.replay.main_line(game)?, &mut self.current);
        current.start(&line);
        loop {
            let (ko, rules) = (line.referee().ko(), line.referee().rules());
            let Some(step) = line.next() else {
                return Ok(());
            };
            let snapshot = &mut current.snapshot;
            (snapshot.mover, snapshot.played) = (step.color(), step.point());
            snapshot.ko = ko.filter(|_| !step.is_out_of_turn());
            snapshot.rules = rules.unwrap_or_default();
            if !visit(snapshot) {
                return Ok(());
            }
            current.follow(&line, step);
        }
    }
}

impl Current {
    fn start(&mut self, line: &MainLine<'_, '_>) {
        self.snapshot.clear(line.board().size());
        self.copy_board(line);
        self.count_liberties(line);
        self.snapshot.forget_past();
    }

    /// Catches up with a move that has been played, and with any setup after it.
    #[inline]
    fn follow(&mut self, line: &MainLine<'_, '_>, step: Step) {
        let size = self.snapshot.size;
        let index = step.point().map(|point| index_of(point, size));
        self.snapshot.remember(Past::Move(index));
        if line.referee().last_mover().is_none() {
            self.copy_board(line);
        } else if let Some(point) = step.point() {
            self.copy_point(line, point);
            if step.captures() > 0 || line.board().get(point).is_none() {
                for stone in line.referee().lifted() {
                    self.copy_point(line, stone.point());
                }
            }
        }
        self.count_liberties(line);
        if step.number() as usize > self.moves_back {
            self.snapshot.forget_move();
        }
    }

    fn copy_board(&mut self, line: &MainLine<'_, '_>) {
        (self.snapshot.size.points()).for_each(|point| self.copy_point(line, point));
    }

    #[inline(always)]
    fn copy_point(&mut self, line: &MainLine<'_, '_>, point: Point) {
        let index = index_of(point, self.snapshot.size);
        let byte = &mut self.snapshot.points_mut()[index];
        let (before, now) = (*byte & !LIBERTIES, stone_bits(line.board().get(point)));
        if before != now {
            let liberties = self.liberties.as_ref().filter(|_| now != 0);
            *byte = now | liberties.map_or(0, Liberties::enough);
            self.snapshot.remember(Past::Change(index, before));
            self.changed.push(Place::of(point));
        }
    }

    #[inline]
    fn count_liberties(&mut self, line: &MainLine<'_, '_>) {
        if let Some(liberties) = &mut self.liberties {
            liberties.update(line.board(), &self.changed, self.snapshot.points_mut());
        }
        self.changed.clear();
    }
}
