//! What one game adds to the statistics.

use kifu::Color;
use kifu_go::{Ending, Outcome};
use serde::{Deserialize, Serialize};

use super::players::LONGEST_NAME;
use super::time_controls::TimeControl;
use crate::packed::pack;
use crate::record::Record;

/// The labels of results. Those with a winner come in pairs.
#[rustfmt::skip]
pub(super) const RESULTS: [&str; 13] = [
    "B+points", "W+points", "B+R", "W+R", "B+T", "W+T", "B+F", "W+F", "B+", "W+",
    "Draw", "Void", "unknown",
];

fn result_index(result: Option<Outcome>) -> u8 {
    let Some(result) = result else { return 12 };
    let white = u8::from(result.winner() == Some(Color::White));
    match result.ending() {
        Ending::Points => white,
        Ending::Resignation => 2 + white,
        Ending::Time => 4 + white,
        Ending::Forfeit => 6 + white,
        Ending::Draw => 10,
        Ending::Void => 11,
        _ => 8 + white,
    }
}

/// The value of a game that [`Tally::read`] has read for [`Stats`](crate::Stats).
///
/// It takes no memory. All is in the game's output, which can [wait on disk](crate::Scan::spill).
#[derive(Clone, Copy, Debug)]
pub struct Tally(());

/// The output of a game.
#[derive(Serialize, Deserialize)]
pub(super) struct Tallied<'a> {
    pub(super) nodes: u64,
    pub(super) moves: u64,
    pub(super) bytes: u64,
    pub(super) charset: &'a str,
    pub(super) year: Option<u16>,
    /// The width and the height.
    pub(super) size: Option<(u8, u8)>,
    /// An index into [`RESULTS`].
    pub(super) result: u8,
    pub(super) time_control: Option<TimeControl>,
    pub(super) black: &'a str,
    pub(super) white: &'a str,
}

impl Tally {
    /// Reads the game. This is the work of a [`Scan`](crate::Scan) for
    /// [`Stats`](crate::Stats).
    pub fn read(record: &Record<'_>, output: &mut Vec<u8>) -> Result<Self, kifu::Error> {
        let (game, info, counts) = (record.game(), record.info()?, record.counts()?);
        let (black, white) = (info.black(), info.white());
        let tallied = Tallied {
            nodes: counts.nodes(),
            moves: counts.moves(),
            bytes: game.bytes().len() as u64,
            charset: game.charset().name(),
            year: info.date().map(|date| date.year()),
            size: info.size().map(|size| (size.width(), size.height())),
            result: result_index(info.result()),
            time_control: TimeControl::of(info),
            black: black.as_deref().unwrap_or_default(),
            white: white.as_deref().unwrap_or_default(),
        };
        pack(&tallied, output);
        Ok(Self(()))
    }
}

impl Tallied<'_> {
    pub(super) fn winner(&self) -> Option<Color> {
        match RESULTS[usize::from(self.result)].as_bytes() {
            [b'B', b'+', ..] => Some(Color::Black),
            [b'W', b'+', ..] => Some(Color::White),
            _ => None,
        }
    }

    pub(super) fn has_ended_on_time(&self) -> bool {
        RESULTS[usize::from(self.result)].ends_with("+T")
    }

    /// Black's and White's, as they are counted.
    pub(super) fn short_names(&self) -> [&str; 2] {
        let names = [self.black, self.white].map(str::trim_ascii);
        names.map(|name| &name[..name.floor_char_boundary(LONGEST_NAME)])
    }
}
