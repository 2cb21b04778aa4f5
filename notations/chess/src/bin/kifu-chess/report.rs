//! Standard error, and the exit status.

use std::collections::BTreeMap;
use std::io;
use std::process::ExitCode;

use kifu_chess::{Error, Game};
use kifu_output::{Output, say};

use crate::diagnostic::Diagnostic;

/// How many faults of one code are printed, so that a million games cannot flood a terminal.
const SHOWN_OF_EACH: u64 = 10;

/// The faults of a run.
#[derive(Default)]
pub(crate) struct Report {
    by_code: BTreeMap<&'static str, u64>,
    has_error: bool,
}

impl Report {
    /// Counts a fault, and gives how many there now are of its code.
    pub(crate) fn count(&mut self, diagnostic: &Diagnostic) -> u64 {
        self.has_error |= diagnostic.is_error;
        let count = self.by_code.entry(diagnostic.code).or_default();
        *count += 1;
        *count
    }

    /// Counts a fault, and prints it if it is among the first.
    pub(crate) fn tell(&mut self, diagnostic: &Diagnostic) {
        if self.count(diagnostic) <= SHOWN_OF_EACH {
            say(diagnostic);
        }
    }

    /// Reads a game with `read`, and warns of each repair that this needs. Few games need any, so
    /// it is first read strictly.
    pub(crate) fn read<'a, T>(
        &mut self,
        source: &str,
        game: Game<'a>,
        read: impl Fn(Game<'a>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        read(game.recover(false)).or_else(|_| {
            let mended = read(game)?;
            for repair in game.repairs() {
                self.tell(&Diagnostic::from_pgn(source, &repair).into_warning());
            }
            Ok(mended)
        })
    }

    pub(crate) fn has_error(&self) -> bool {
        self.has_error
    }

    pub(crate) fn faults(&self) -> u64 {
        self.by_code.values().sum()
    }

    /// `2 bad-token, 1 illegal-move`, or `no faults`.
    pub(crate) fn summary(&self) -> String {
        let counts = self.by_code.iter().map(|(code, n)| format!("{n} {code}"));
        (counts.reduce(|all, one| all + ", " + &one)).unwrap_or_else(|| "no faults".to_owned())
    }

    pub(crate) fn status(&self) -> ExitCode {
        ExitCode::from(u8::from(self.has_error))
    }

    /// Sums up, and completes the output unless that would destroy what could not be read.
    pub(crate) fn finish(self, output: Output, would_lose: bool) -> io::Result<ExitCode> {
        if self.by_code.values().any(|&count| count > SHOWN_OF_EACH) {
            let summary = self.summary();
            say(format_args!(
                "note: in all {summary}; `kifu-chess check` shows each"
            ));
        }
        if would_lose && output.replaces_file() {
            say(format_args!(
                "error: {} is unchanged, because not all of the input could be read for certain; \
                 name a new file to get the rest",
                output.name()
            ));
            return Ok(ExitCode::FAILURE);
        }
        output.finish()?;
        Ok(self.status())
    }
}
