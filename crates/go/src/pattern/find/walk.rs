//! Plays a game's main line, and looks for a pattern around whatever changes.

use kifu::{Color, Event, Game};

use super::candidates::Change;
use super::outlook::Outlook;
use super::plan::Plan;
use super::stones::Stones;
use crate::board::cell::{EMPTY, Place};
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::set::PointSet;
use crate::board::size::Size;
use crate::pattern::orientation::Orientation;
use crate::property::action::Interlude;
use crate::property::effect::{Effect, displaces};
use crate::property::moves::Move;
use crate::replay::referee::Referee;

/// How many moves are played before it is asked again whether to go on.
const STRETCH: usize = 8;

/// An image that holds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Found {
    /// How many moves have been played.
    pub(super) moves: usize,
    pub(super) image: usize,
    /// Where its top left is.
    pub(super) start: Point,
}

/// The hits of one game, in the order of play.
#[derive(Clone, Debug)]
pub(super) struct Finds {
    pub(super) list: Vec<Found>,
    /// For each image, the places at which it has held.
    places: [PointSet; Orientation::COUNT],
}

impl Finds {
    #[inline(never)]
    fn try_image(&mut self, plan: &Plan, stones: &Stones, found: Found) {
        if plan.images[found.image].holds(stones, found.start)
            && self.places[found.image].insert(found.start)
        {
            self.list.push(found);
        }
    }
}

/// The memory of a walk, and what the last one found.
#[derive(Clone, Debug)]
pub(super) struct Memory {
    referee: Referee,
    stones: Stones,
    /// The main line, as far as it has been read.
    pub(super) moves: Vec<Move>,
    pub(super) finds: Finds,
}

impl Memory {
    pub(super) fn new() -> Memory {
        Memory {
            referee: Referee::new(None),
            stones: Stones::NONE,
            moves: Vec::new(),
            finds: Finds {
                list: Vec::new(),
                places: [const { PointSet::new() }; Orientation::COUNT],
            },
        }
    }

    /// Finds the game's hits, or at least the first `enough` of them.
    pub(super) fn walk(&mut self, plan: &Plan, game: &Game<'_>, size: Size, enough: usize) {
        self.referee.start(size);
        self.stones = Stones::NONE;
        self.moves.clear();
        for found in self.finds.list.drain(..) {
            self.finds.places[found.image].remove(found.start);
        }
        let mut walk = Walk {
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
    }
}

/// What has been read of the current node. Its move waits for its end, to come after any setup.
#[derive(Clone, Copy, Default)]
struct Node {
    effect: Effect,
    played: Option<Move>,
    has_setup: bool,
}

/// Moves are only listed as they are read. They are played when setup follows them or the main
/// line ends, for then it is known what is still to come, and the rest may be left unplayed.
struct Walk<'a> {
    memory: &'a mut Memory,
    plan: &'a Plan,
    size: Size,
    enough: usize,
    /// How many of the listed moves have been played.
    played: usize,
    /// The points that have been set up since the last position was looked at.
    set_up: Option<PointSet>,
    /// Whether any position has been looked at.
    has_looked: bool,
    is_over: bool,
}

impl Walk<'_> {
    fn read(&mut self, game: &Game<'_>) {
        let size = self.size;
        // `fold` takes a whole move at a time, which is much faster than pulling its three events.
        game.events().fold(
            Node::default(),
            #[inline(always)]
            |mut node, event| {
                match (event, node.effect) {
                    (Ok(Event::Node), _) => {
                        self.list(node.played);
                        return Node::default();
                    }
                    (Ok(Event::Property(ident)), _) => node.effect = Effect::of(ident),
                    (Ok(Event::Value(value)), Effect::Move(color)) => {
                        if displaces(color, node.played.map(Move::color)) {
                            node.played = Some(Move::read(color, value.raw(), size));
                        }
                    }
                    (Ok(Event::Value(value)), effect) => {
                        if let Some(interlude) = Interlude::of(effect, value) {
                            self.apply(interlude, node.has_setup);
                            node.has_setup |= matches!(effect, Effect::SetUp(_));
                        }
                    }
                    (Ok(Event::EndVariation), _) if !self.is_over => self.finish(node.played),
                    _ => {}
                }
                node
            },
        );
    }

    #[inline(always)]
    fn list(&mut self, played: Option<Move>) {
        if let Some(played) = played.filter(|_| !self.is_over) {
            self.memory.moves.push(played);
        }
    }

    /// `follows_setup` says that the same node has set up points already.
    #[inline(never)]
    fn apply(&mut self, interlude: Interlude<'_>, follows_setup: bool) {
        match interlude {
            _ if self.is_over => return,
            Interlude::SetUp(_, value) => {
                if self.played < self.memory.moves.len() {
                    self.play_listed(false);
                } else if !follows_setup && self.set_up.is_some() {
                    self.look_after_setup();
                }
                let points = self.set_up.get_or_insert(PointSet::new());
                if let Some(range) = Rectangle::from_sgf(value.raw()) {
                    points.extend(range.points(self.size));
                }
            }
            Interlude::Handicap(_) | Interlude::Turn(_) if self.memory.moves.is_empty() => {}
            // No other changes the stones.
            _ => return,
        }
        self.memory.referee.apply(interlude);
    }

    #[inline(never)]
    fn finish(&mut self, last: Option<Move>) {
        self.list(last);
        self.play_listed(true);
        self.is_over = true;
    }

    /// `is_rest` says that nothing follows the listed moves.
    fn play_listed(&mut self, is_rest: bool) {
        let first_mover = self.memory.moves.first().map(|played| played.color());
        if self.memory.referee.imply_handicap(first_mover) {
            let points = self.set_up.get_or_insert(PointSet::new());
            points.extend(self.size.points());
        }
        self.look_after_setup();
        let outlook = (is_rest && self.plan.is_fixed).then(|| {
            let rest = &self.memory.moves[self.played..];
            Outlook::new(&self.memory.stones, self.size, rest)
        });
        let mut images = self.plan.images.iter().enumerate().peekable();
        while self.played < self.memory.moves.len() && self.memory.finds.list.len() < self.enough {
            if let Some(outlook) = &outlook {
                let Memory { stones, finds, .. } = &*self.memory;
                let is_done = |&(index, image): &(usize, _)| {
                    let place = outlook.place_left(image, stones);
                    place.is_none_or(|start| finds.places[index].contains(start))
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
        for index in self.played..self.memory.moves.len().min(self.played + STRETCH) {
            let played = self.memory.moves[index];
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
                self.look_after_lifting(place, played.color(), has_lifted);
            } else {
                stones.insert(place.point(), played.color());
                self.look_around(Change::Placed(played.color()), place.point());
            }
        }
    }

    /// After a move that captured, was a suicide, or replaced a stone.
    #[inline(never)]
    fn look_after_lifting(&mut self, place: Place, color: Color, has_lifted: bool) {
        let Memory {
            referee, stones, ..
        } = &mut *self.memory;
        let point = place.point();
        let has_replaced = stones.set(point, referee.board().get(point));
        let lifted = if has_lifted { referee.lifted() } else { &[] };
        for stone in lifted {
            stones.set(stone.point(), None);
        }
        for index in 0..lifted.len() {
            let stone = self.memory.referee.lifted()[index];
            self.look_around(Change::Lifted, stone.point());
        }
        if has_replaced {
            self.look_around(Change::Lifted, point);
        }
        self.look_around(Change::Placed(color), point);
    }

    /// Looks at the position that setup has made, or at the empty board if a game starts with none.
    fn look_after_setup(&mut self) {
        if let Some(points) = self.set_up.take() {
            let mut lifted = PointSet::new();
            for point in points.points() {
                let stone = self.memory.referee.board().get(point);
                lifted.extend(self.memory.stones.set(point, stone).then_some(point));
            }
            for point in points.points() {
                if lifted.contains(point) {
                    self.look_around(Change::Lifted, point);
                }
                if let Some(color) = self.memory.referee.board().get(point) {
                    self.look_around(Change::Placed(color), point);
                }
            }
        }
        if !std::mem::replace(&mut self.has_looked, true) && self.plan.fits_empty_board {
            self.look_everywhere();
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
            finds.try_image(plan, stones, found);
        };
        (plan.candidates).visit(change, point, (stones, self.size), try_image);
    }

    fn look_everywhere(&mut self) {
        let Memory { stones, finds, .. } = &mut *self.memory;
        for (index, image) in self.plan.images.iter().enumerate() {
            let [rows, columns] = image.shape.starts(self.size);
            for row in rows {
                for column in columns.clone() {
                    let found = Found {
                        moves: self.played,
                        image: index,
                        start: Point { row, column },
                    };
                    finds.try_image(self.plan, stones, found);
                }
            }
        }
    }
}
