//! What the clocks show of an overtime for which a record has neither a name nor counts, as on IGS.
//!
//! A clock's fall is the time of a move unless there is an increment, or a period that starts afresh
//! with each move. Both make it rise, as do a new Canadian period and time that is added by hand.

use super::nodes::{HABIT, Node, readings};

/// The seconds of the longest usual period of byo-yomi.
const LONGEST_PERIOD: f64 = 60.0;

/// Of so many moves, some would be quicker than any increment.
const MANY_MOVES: usize = 20;

/// Canadian periods have 5, 10, 15 stones and so on.
const STONES_STEP: usize = 5;

/// A reading without a count that is higher than the player's last.
struct Rise {
    side: usize,
    /// The player's moves before it.
    earlier_moves: usize,
    left: f64,
}

/// The fall of a clock is the time of a move if more than these seconds are left after it.
pub(super) fn measured_above(nodes: &[Node], main_time: Option<f64>) -> f64 {
    let rises = rises(nodes, main_time);
    let may_be_period = |rise: &Rise| rise.left <= LONGEST_PERIOD;
    let is_rare = rises.len() < HABIT;
    let long = readings(nodes).filter(|(.., reading)| reading.left > LONGEST_PERIOD);
    if (is_rare && !rises.iter().any(may_be_period)) || is_canadian(&rises) {
        f64::NEG_INFINITY
    } else if is_rare || (rises.iter().all(may_be_period) && long.count() >= MANY_MOVES) {
        LONGEST_PERIOD
    } else {
        f64::INFINITY
    }
}

fn rises(nodes: &[Node], main_time: Option<f64>) -> Vec<Rise> {
    // Any other main time may be in minutes.
    let mut last = [main_time.filter(|&seconds| seconds == 0.0); 2];
    let rises = readings(nodes).filter_map(|(side, earlier_moves, reading)| {
        let (before, left) = (last[side].replace(reading.left)?, reading.left);
        (left > before && reading.count.is_none()).then_some(Rise {
            side,
            earlier_moves,
            left,
        })
    });
    rises.collect()
}

/// Whether the clocks keep rising after one round number of stones, and at no other time.
fn is_canadian(rises: &[Rise]) -> bool {
    let mut last = [None; 2];
    let mut periods = rises
        .iter()
        .filter_map(|rise| Some(rise.earlier_moves - last[rise.side].replace(rise.earlier_moves)?));
    let is_round = |stones: &usize| stones.is_multiple_of(STONES_STEP);
    let first = periods.next().filter(is_round);
    rises.len() >= HABIT && first.is_some() && periods.all(|stones| Some(stones) == first)
}
