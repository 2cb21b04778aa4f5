//! One player's clock, and what two of its readings tell of the move between them.

use super::overtime::{OvertimeKind, Stated};

/// What a node says of a clock.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    /// The seconds of `BL` or `WL`.
    pub(super) left: f64,
    /// The periods or stones of `OB` or `OW`.
    pub(super) count: Option<u32>,
}

pub(super) struct Clock {
    overtime: Stated,
    /// The latest reading, with the number of moves that the player had made by then.
    last: Option<(usize, Reading)>,
    /// Whether periods of byo-yomi or simple time may have begun.
    is_in_periods: bool,
}

impl Clock {
    pub(super) fn new(main_time: Option<f64>, overtime: Stated) -> Clock {
        Clock {
            overtime,
            last: main_time.map(|left| (0, Reading { left, count: None })),
            is_in_periods: main_time.is_none_or(|seconds| seconds == 0.0),
        }
    }

    /// Takes the reading after so many of the player's moves. It gives the seconds since the last
    /// one, if they are certain and no move in between lacks a reading.
    pub(super) fn advance(&mut self, moves: usize, mut after: Reading) -> Option<f64> {
        let last = self.last.filter(|&(earlier, _)| earlier + 1 >= moves);
        let before = last.map(|(_, reading)| reading);
        // Programs that follow GTP write a count of 0 during the main time.
        let ends_period = before.is_some_and(|before| before.count == Some(1));
        after.count = after.count.filter(|&count| count > 0 || ends_period);
        self.last = Some((moves, after));
        let used = match self.overtime {
            Stated::NotUnderstood => None,
            Stated::Nothing => without_overtime(before?, after),
            Stated::Overtime(overtime) => match (overtime.kind(), overtime.period_time()) {
                (OvertimeKind::ByoYomi | OvertimeKind::Simple, period) => {
                    self.before_periods(before, after, period.unwrap_or(f64::INFINITY))
                }
                (OvertimeKind::Canadian, period) => {
                    canadian(before?, after, overtime.periods().zip(period))
                }
                (OvertimeKind::Fischer, increment) => Some(before?.left + increment? - after.left),
            },
        };
        // Time that was added by hand hides that which was used, and no clock runs on below zero.
        used.map(to_microseconds)
            .filter(|&used| used >= 0.0 && after.left >= 0.0)
    }

    /// A period starts afresh with each move, so only the main time can be measured. Not every
    /// program writes the count, and some write it from the first move on.
    fn before_periods(
        &mut self,
        before: Option<Reading>,
        after: Reading,
        period: f64,
    ) -> Option<f64> {
        let has_risen = before.is_some_and(|before| after.left > before.left);
        let has_begun = after.count.is_some() || has_risen || after.left == period;
        self.is_in_periods = after.left <= period && (self.is_in_periods || has_begun);
        (!self.is_in_periods).then_some(before?.left - after.left)
    }
}

/// Some records name no overtime, but count Canadian stones. Byo-yomi counts down too, and then leaves the
/// time as it was.
fn without_overtime(before: Reading, after: Reading) -> Option<f64> {
    canadian(before, after, None).filter(|&used| used > 0.0 || after.count.is_none())
}

/// `period` has the stones and the seconds of a whole one. Most programs show the next period as
/// soon as the last stone is played, which hides the time of that stone.
fn canadian(before: Reading, after: Reading, period: Option<(u32, f64)>) -> Option<f64> {
    let fall = before.left - after.left;
    let is_main_time = |reading: Reading| {
        reading.count.is_none() || period.is_some_and(|(_, seconds)| reading.left > seconds)
    };
    if is_main_time(after) {
        return is_main_time(before).then_some(fall);
    }
    let stones_before = after.count?.checked_add(1)?;
    match period {
        // The first stone of a period.
        Some((stones, seconds)) if stones == stones_before => match before.count {
            _ if is_main_time(before) => Some(seconds + fall),
            Some(0) => Some(seconds - after.left),
            count => (count == Some(stones) && before.left == seconds).then_some(fall),
        },
        _ => (before.count == Some(stones_before)).then_some(fall),
    }
}

/// `600 - 599.9` is `0.10000000000002274`. The sum makes -0 into 0.
fn to_microseconds(seconds: f64) -> f64 {
    (seconds * 1e6).round() / 1e6 + 0.0
}
