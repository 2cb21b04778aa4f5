//! What a referee remembers of a line of play, and of where it forked.

use std::num::NonZeroU8;

use kifu::{Color, Value};

use crate::board::cell::Place;
use crate::board::rectangle::Rectangle;
use crate::board::rules::Rules;
use crate::board::size::Size;
use crate::info::handicap;
use crate::property::blank::is_blank;

/// The most forks, changes or positions that are kept for going back: about 70 MB if all three are
/// reached. One `AB[aa:ZZ]` changes 2,704 cells, so a game's size alone would be no useful bound.
pub(super) const UNDO_LIMIT: usize = 1 << 21;

pub(super) const NO_EXCHANGE: [Place; 2] = [Place::NOWHERE; 2];

/// What a line of play has come to, besides its stones. Games that were merged into one tree each
/// have their own rules and handicap, so those are here too.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub(super) moves: u32,
    /// Who made the last move, unless setup has come since.
    pub(super) last_mover: Option<Color>,
    /// The last move's stone and the stone that it took, if it took exactly one.
    pub(super) exchange: [Place; 2],
    pub(super) rules: Option<Rules>,
    pub(super) handicap: Handicap,
    /// A bit for each of the board's handicap points that `AE` has named before the first move.
    pub(super) emptied: u16,
}

impl Line {
    pub(super) fn new(rules: Option<Rules>) -> Line {
        Line {
            moves: 0,
            last_mover: None,
            exchange: NO_EXCHANGE,
            rules,
            handicap: Handicap::UNSTATED,
            emptied: 0,
        }
    }
}

/// Where an open variation began, or a checkpoint.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fork {
    pub(super) line: Line,
    pub(super) changes: u32,
    pub(super) positions: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Progress {
    /// The game's own `(` is still to come. Nothing goes back to it, so it needs no fork.
    Unopened,
    Open,
    /// This variation has ended. Its moves are taken back only if another one starts.
    Ended(Fork),
    /// A variation with no fork has ended: the game itself, or one that was forgotten.
    Lost,
}

/// What a line has said that bears on its handicap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Handicap {
    /// What the first `HA` says, or 1 if that is no number of stones.
    pub(super) stated: Option<NonZeroU8>,
    /// The same for the first `HD` that gives a number.
    pub(super) portal: Option<NonZeroU8>,
    pub(super) stones: Stones,
}

/// These are one byte, since there is a copy of the line at each fork.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stones {
    /// None so far, and what the first `PL` says.
    Awaited(Option<Color>),
    ListedOrImplied,
}

impl Handicap {
    pub(super) const UNSTATED: Handicap = Handicap {
        stated: None,
        portal: None,
        stones: Stones::Awaited(None),
    };

    pub(super) fn state(&mut self, value: Value<'_>) {
        if self.stated.is_none() && !is_blank(value) {
            self.stated = stones(value).or(Some(NonZeroU8::MIN));
        }
    }

    pub(super) fn state_as_portal(&mut self, value: Value<'_>) {
        self.portal = self.portal.or_else(|| stones(value));
    }

    pub(super) fn state_turn(&mut self, value: Value<'_>) {
        if let Stones::Awaited(turn @ None) = &mut self.stones {
            *turn = value.color();
        }
    }

    pub(super) fn add_stones(&mut self) {
        self.stones = Stones::ListedOrImplied;
    }

    pub(super) fn has_stones(self) -> bool {
        matches!(self.stones, Stones::ListedOrImplied)
    }
}

/// The number that the value gives, as 1 if that is 0 or too large for a handicap.
fn stones(value: Value<'_>) -> Option<NonZeroU8> {
    let stones = u8::try_from(handicap::find(&value.simple_text())?);
    NonZeroU8::new(stones.unwrap_or(1).max(1))
}

/// A bit for each of the board's handicap points that lies in the range.
pub(super) fn bits(range: Rectangle, size: Size) -> u16 {
    size.all_handicap_points().fold(0, |bits, point| {
        bits << 1 | u16::from(range.contains(point))
    })
}
