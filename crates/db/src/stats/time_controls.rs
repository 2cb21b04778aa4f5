//! How many games have each time control, in bounded memory.

use std::fmt;

use foldhash::HashMap;
use kifu_go::{GameInfo, Overtime, OvertimeKind};
use serde::{Deserialize, Serialize};

use super::rows::{UNKNOWN, by_count};

/// Later ones are counted together.
const MOST_CONTROLS: usize = 4096;

/// It displays as `600s + 5x30 byo-yomi`, or as whichever part is known.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct TimeControl {
    main_time: Option<f64>,
    overtime: Option<Overtime>,
}

/// A time control with the bits of its real numbers, which can be hashed.
type Key = (
    Option<u64>,
    Option<(OvertimeKind, Option<u32>, Option<u64>)>,
);

impl TimeControl {
    /// `None` if no part is known.
    #[inline]
    pub(super) fn of(info: &GameInfo<'_>) -> Option<Self> {
        let (main_time, overtime) = (info.main_time(), info.overtime());
        (main_time.is_some() || overtime.is_some()).then_some(Self {
            main_time,
            overtime,
        })
    }

    fn key(self) -> Key {
        let overtime = |it: Overtime| (it.kind(), it.periods(), it.period_time().map(f64::to_bits));
        (
            self.main_time.map(f64::to_bits),
            self.overtime.map(overtime),
        )
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let main_time = self.main_time.map(|seconds| format!("{seconds}s"));
        let parts = main_time
            .into_iter()
            .chain(self.overtime.map(|it| it.to_string()));
        f.write_str(&parts.collect::<Vec<_>>().join(" + "))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct TimeControls {
    counts: HashMap<Key, (TimeControl, u64)>,
    unknown: u64,
    others: u64,
}

impl TimeControls {
    #[inline]
    pub(super) fn add(&mut self, control: Option<TimeControl>) {
        let Some(control) = control else {
            return self.unknown += 1;
        };
        if let Some((_, count)) = self.counts.get_mut(&control.key()) {
            *count += 1;
        } else if self.counts.len() < MOST_CONTROLS {
            self.counts.insert(control.key(), (control, 1));
        } else {
            self.others += 1;
        }
    }

    /// The most frequent first, and `others` last.
    pub(super) fn rows(&self) -> Vec<(String, u64)> {
        let row = |label: &str, count| (count > 0).then(|| (label.to_owned(), count));
        let known = (self.counts.values()).map(|(control, count)| (control.to_string(), *count));
        let mut rows = by_count(known.chain(row(UNKNOWN, self.unknown)));
        rows.extend(row("others", self.others));
        rows
    }
}
