//! Plays a game's main line, and looks for a pattern around whatever changes.

use kifu::{Event, Game};

use super::candidates::Change;
use super::finds::{Finds, Found};
use super::plan::Plan;
use super::rest::RestOfGame;
use super::stones::Stones;
use crate::board::cell::{EMPTY, Place};
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::set::PointSet;
use crate::board::size::Size;
use crate::property::action::NonMove;
use crate::property::effect::{Effect, displaces};
use crate::property::moves::Move;
use crate::replay::referee::Referee;

/// How many moves are played before it is asked again whether to go on.
const STRETCH: usize = 8;
/// After more changes than this, it is quicker to try every place than to look around each.
const MANY_CHANGES: usize = 64;

/// The memory of a walk, and what the last one found.
#[derive(Clone, Debug)]
pub(super) struct Memory {
    referee: Referee,
    stones: Stones,
    /// The main line.
    pub(super) moves: Vec<Move>,
    /// What has become of `stones` since they were last looked at.
    changes: Vec<(Change, Point)>,
    pub(super) finds: Finds,
}

impl Memory {
    pub(super) fn new() -> Memory {
        Memory {
            referee: Referee::new(None),
            stones: Stones::NONE,
            moves: Vec::new(),
            changes: Vec::new(),
            finds: Finds::new(),
        }
    }

    /// Finds the game's hits, or at least the first `enough` of them.
    pub(super) fn walk(&mut self, plan: &Plan, game: &Game<'_>, size: Size, enough: usize) {
        self.referee.start(size);
        self.stones = Stones::NONE;
        self.moves.clear();
        self.finds.clear();
        let mut walk = Walk {
            moves: std::mem::take(&mut self.moves),
            ended: 0,
            memory: self,
            plan,
            size,
            enough,
            played: 0,
            set_up: None,
            has_looked: false,
            is_over: false,
        };
        walk.read(game);
        self.moves = walk.moves;
    }

    /// Makes the bit boards agree with the board at one point.
    fn update(&mut self, point: Point) {
        let (before, now) = (self.stones.get(point), self.referee.board().get(point));
        if before != now {
            self.stones.set(point, now);
            let changes = [before.map(|_| Change::Lifted), now.map(Change::Placed)];
            let changes = changes.into_iter().flatten();
            self.changes.extend(changes.map(|change| (change, point)));
        }
    }
}

/// Moves are only listed as they are read. They are played when setup follows them or the main
/// line ends, for then it is known what is still to come, and the rest may be left unplayed.
struct Walk<'a> {
    memory: &'a mut Memory,
    plan: &'a Plan,
    size: Size,
    enough: usize,
    /// The main line, as far as it has been read.
    moves: Vec<Move>,
    /// How many of them are in nodes that have ended. A move comes after any setup in its node.
    ended: usize,
    /// How many of them have been played.
    played: usize,
    /// The points that have been set up since the last position was looked at.
    set_up: Option<PointSet>,
    /// Whether any position has been looked at.
    has_looked: bool,
    is_over: bool,
}

impl Walk<'_> {
    #[inline(never)]
    fn read(&mut self, game: &Game<'_>) {
        let size = self.size;
        let mut has_setup = false;
        // `fold` takes a whole move at a time, which is much faster than pulling its three events.
        game.events().fold(
            Effect::Nothing,
            #[inline(always)]
            |effect, event| {
                match (event, effect) {
                    (Ok(Event::Node), _) => (self.ended, has_setup) = (self.moves.len(), false),
                    (Ok(Event::Property(ident)), _) => return Effect::of(ident),
                    (Ok(Event::Value(value)), Effect::Move(color)) => {
                        self.list(Move::read(color, value.raw(), size));
                    }
                    (Ok(Event::Value(value)), _) => {
                        if let Some(non_move) = NonMove::of(effect, value) {
                            self.apply(non_move, has_setup);
                            self.memory.referee.look_ahead(game);
                            has_setup |= matches!(effect, Effect::SetUp(_));
                        }
                    }
                    (Ok(Event::EndVariation), _) if !self.is_over => self.finish(),
                    _ => {}
                }
                effect
            },
        );
    }

    #[inline(always)]
    fn list(&mut self, played: Move) {
        match self.moves.get_mut(self.ended) {
            _ if self.is_over => {}
            None => self.moves.push(played),
            Some(own) if displaces(played.color(), Some(own.color())) => *own = played,
            Some(own) => {
                let own = own.point();
                if let Some(stone) = NonMove::of_further_move(played.color(), played.point(), own) {
                    self.apply(stone, true);
                }
            }
        }
    }

    /// `follows_setup` says that the same node has set up points already.
    #[inline(never)]
    fn apply(&mut self, non_move: NonMove<'_>, follows_setup: bool) {
        match non_move {
            _ if self.is_over => return,
            NonMove::SetUp(_, value) => {
                if self.played < self.ended {
                    self.play_listed(false);
                } else if !follows_setup && self.set_up.is_some() {
                    self.look_after_setup();
                }
                let points = self.set_up.get_or_insert(PointSet::new());
                if let Some(range) = Rectangle::from_sgf(value.raw()) {
                    points.extend(range.points(self.size));
                }
            }
            _ if self.ended > 0 => return,
            NonMove::FurtherStone(point) => {
                self.set_up.get_or_insert(PointSet::new()).insert(point);
            }
            NonMove::Handicap(_) | NonMove::PortalHandicap(_) | NonMove::Turn(_) => {}
            // No other changes the stones.
            _ => return,
        }
        self.memory.referee.apply(non_move);
    }

    #[inline(never)]
    fn finish(&mut self) {
        self.ended = self.moves.len();
        self.play_listed(true);
        self.is_over = true;
    }

    /// `is_rest` says that nothing follows the listed moves.
    fn play_listed(&mut self, is_rest: bool) {
        let first_mover = self.moves[..self.ended]
            .first()
            .map(|played| played.color());
        if self.memory.referee.imply_handicap(first_mover) {
            let points = self.set_up.get_or_insert(PointSet::new());
            points.extend(self.size.points());
        }
        self.look_after_setup();
        let rest = (is_rest && self.plan.is_fixed).then(|| {
            let moves = &self.moves[self.played..];
            RestOfGame::new(&self.memory.stones, self.size, moves)
        });
        let mut images = self.plan.images.iter().enumerate().peekable();
        while self.played < self.ended && self.memory.finds.list.len() < self.enough {
            if let Some(rest) = &rest {
                let Memory { stones, finds, .. } = &*self.memory;
                if rest.has_lasting_stone(&self.plan.always_empty, stones) {
                    return;
                }
                let is_done = |&(index, image): &(usize, _)| {
                    let place = rest.place_left(image, stones);
                    place.is_none_or(|start| finds.has(index, start))
                };
                while images.next_if(is_done).is_some() {}
                if images.peek().is_none() {
                    return;
                }
            }
            self.play_stretch();
        }
    }

    #[inline(never)]
    fn play_stretch(&mut self) {
        for index in self.played..self.ended.min(self.played + STRETCH) {
            let played = self.moves[index];
            self.played = index + 1;
            let Memory {
                referee, stones, ..
            } = &mut *self.memory;
            let step = referee.play(played);
            let Some(place) = played.place() else {
                continue;
            };
            let has_lifted = step.captures() > 0 || referee.board().cell(place) == EMPTY;
            if has_lifted || step.illegal().is_some() {
                self.look_after_lifting(place, has_lifted);
            } else {
                stones.insert(place.point(), played.color());
                self.look_around(Change::Placed(played.color()), place.point());
            }
        }
    }

    /// After a move that captured, was a suicide, or replaced a stone.
    #[inline(never)]
    fn look_after_lifting(&mut self, place: Place, has_lifted: bool) {
        self.memory.update(place.point());
        if has_lifted {
            for index in 0..self.memory.referee.lifted().len() {
                let stone = self.memory.referee.lifted()[index];
                self.memory.update(stone.point());
            }
        }
        self.look_at_changes();
    }

    /// Looks at the position that setup has made, or at the empty board if a game starts with none.
    fn look_after_setup(&mut self) {
        if let Some(points) = self.set_up.take() {
            points.points().for_each(|point| self.memory.update(point));
        }
        if !std::mem::replace(&mut self.has_looked, true) && self.plan.fits_empty_board {
            self.look_everywhere();
        }
        self.look_at_changes();
    }

    fn look_at_changes(&mut self) {
        let count = self.memory.changes.len();
        if count > MANY_CHANGES || (count > 0 && self.plan.is_fixed) {
            self.look_everywhere();
        }
        while let Some((change, point)) = self.memory.changes.pop() {
            self.look_around(change, point);
        }
    }

    #[inline(always)]
    fn look_around(&mut self, change: Change, point: Point) {
        let (plan, moves) = (self.plan, self.played);
        let Memory { stones, finds, .. } = &mut *self.memory;
        let try_image = |image, start| {
            let found = Found {
                moves,
                image,
                start,
            };
            finds.try_one(plan, stones, found);
        };
        (plan.candidates).visit(change, point, (stones, self.size), try_image);
    }

    fn look_everywhere(&mut self) {
        let Memory { stones, finds, .. } = &mut *self.memory;
        finds.try_all(self.plan, (stones, self.size), self.played);
        self.memory.changes.clear();
    }
}
