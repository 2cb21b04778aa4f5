//! The number of faults of each code.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use kifu_go::Severity;

use kifu_db::internal::{count, grouped};

#[derive(Debug, Default)]
pub(super) struct Counts {
    games: u64,
    faulty_games: u64,
    by_code: BTreeMap<(String, Severity), u64>,
}

impl Counts {
    pub(super) fn add_game(&mut self, is_faulty: bool) {
        self.games += 1;
        self.faulty_games += u64::from(is_faulty);
    }

    pub(super) fn add(&mut self, code: &str, severity: Severity, number: u64) {
        *self.by_code.entry((code.to_owned(), severity)).or_default() += number;
    }

    pub(super) fn total(&self, wanted: Severity) -> u64 {
        let rows = self.by_code.iter();
        rows.filter(|((_, severity), _)| *severity == wanted)
            .map(|(_, number)| number)
            .sum()
    }

    /// A line for each code, errors first, and then the totals.
    pub(super) fn write(&self, output: &mut impl Write) -> io::Result<()> {
        let mut rows: Vec<_> = self.by_code.iter().collect();
        rows.sort_by_key(|&(&(_, severity), &number)| Reverse((severity, number)));
        let most = self.by_code.values().max();
        let width = most.map_or(0, |&most| grouped(most).len());
        for ((code, severity), number) in rows {
            writeln!(output, "{:>width$}  {severity:7}  {code}", grouped(*number))?;
        }
        let games = count(self.games, "game");
        if self.by_code.is_empty() {
            return writeln!(output, "Checked {games}: no faults.");
        }
        writeln!(
            output,
            "Checked {games}, {} with faults: {}, {}.",
            grouped(self.faulty_games),
            count(self.total(Severity::Error), "error"),
            count(self.total(Severity::Warning), "warning"),
        )
    }
}
