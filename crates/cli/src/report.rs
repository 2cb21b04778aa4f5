//! Warnings and errors on standard error, and the exit status that follows from them.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use kifu::{ErrorKind, Repair};
use kifu_db::rewrite::RewrittenInput;
use kifu_db::{Error, Item};
use kifu_go::Diagnostic;

use crate::progress::Progress;
use kifu_db::internal::{count, grouped};

const REPAIRS_SHOWN: u64 = 5;
/// More than of repairs, since each stands for a game that is missing from the results.
const ERRORS_SHOWN: u64 = 20;
/// The codes of errors that come of an edit or a merge, and not of the game.
const OF_EDITS: [&str; 5] = [
    "not-edited",
    "several-problems",
    "no-such-move",
    "other-size",
    "other-setup",
];
const SEE_CHECK: &str = "; `kifu check` shows each";

/// Prints the first few repairs and errors of a scan, and counts them all by code.
#[derive(Debug)]
pub(crate) struct Report {
    progress: Progress,
    /// The input that the results will replace, which is shown every item.
    pub(crate) rewritten: Option<RewrittenInput>,
    /// Whether repairs and fixes go unsaid.
    is_quiet: bool,
    games: u64,
    passed_over: u64,
    ranked_in_dan: u64,
    repairs: Tally,
    repairs_shown: u64,
    changes: Tally,
    errors: Tally,
    has_failed: bool,
}

#[derive(Debug, Default)]
struct Tally {
    total: u64,
    by_code: BTreeMap<&'static str, u64>,
}

impl Tally {
    /// Gives the new total.
    fn add(&mut self, code: &'static str, number: u64) -> u64 {
        *self.by_code.entry(code).or_default() += number;
        self.total += number;
        self.total
    }

    /// `7 repairs in all: 5 missing-close, 2 extra-close`, if some were not shown.
    fn summary(&self, noun: &str, shown: u64) -> Option<String> {
        let mut codes: Vec<_> = self.by_code.iter().collect();
        codes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let codes: Vec<_> = codes
            .iter()
            .map(|(code, n)| format!("{} {code}", grouped(**n)))
            .collect();
        (self.total > shown)
            .then(|| format!("{} in all: {}", count(self.total, noun), codes.join(", ")))
    }
}

impl Report {
    pub(crate) fn new(progress: Progress, is_quiet: bool) -> Self {
        let (repairs, changes, errors) = Default::default();
        Self {
            progress,
            rewritten: None,
            is_quiet,
            games: 0,
            passed_over: 0,
            ranked_in_dan: 0,
            repairs,
            repairs_shown: REPAIRS_SHOWN,
            changes,
            errors,
            has_failed: false,
        }
    }

    pub(crate) fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Counts an item, and prints it if it is among the first repairs or errors.
    ///
    /// A command that prints repairs or errors itself keeps those items from here.
    #[inline]
    pub(crate) fn note<T>(&mut self, item: &Item<'_, T>) {
        if let Some(input) = &mut self.rewritten {
            input.note(item);
        }
        match item {
            Item::Repair { .. } | Item::Converted { .. } if self.is_quiet => {}
            Item::Game { .. } => {
                self.games += 1;
                self.progress.set_games(self.games);
            }
            Item::Repair { source, repair, .. } => self.repair(source, repair),
            Item::Converted {
                source,
                number,
                warnings,
                ..
            } => {
                for warning in warnings {
                    if self.repairs.add(warning.code(), 1) <= self.repairs_shown {
                        self.tell("warning", source, &Diagnostic::of_record(*number, warning));
                    }
                }
            }
            Item::Error(error) => self.error(error),
            Item::PassedOver(files) => self.passed_over += files,
            Item::RankedInDan => self.ranked_in_dan += 1,
            _ => {}
        }
    }

    pub(crate) fn show_every_repair(&mut self) {
        self.repairs_shown = u64::MAX;
    }

    /// Prints and counts the changes to the game that starts on `first_line`.
    pub(crate) fn changes(&mut self, source: &str, first_line: u64, changes: &[Diagnostic]) {
        for change in changes.iter().filter(|_| !self.is_quiet) {
            if let Some((kind, number)) = change.omitted() {
                let (more, code) = (grouped(number), kind.code());
                self.changes.add(code, number);
                self.say(format_args!(
                    "fixed: {source}:{first_line}: {more} more in this game [{code}]"
                ));
            } else {
                self.changes.add(change.code(), 1);
                self.tell("fixed", source, change);
            }
        }
    }

    pub(crate) fn games(&self) -> u64 {
        self.games
    }

    /// Whether a game or a source could not be read.
    pub(crate) fn has_errors(&self) -> bool {
        self.errors.total > 0
    }

    fn repair(&mut self, source: &str, repair: &Repair) {
        let is_among_first = self.repairs.add(repair.code(), 1) <= self.repairs_shown;
        // It changes what the repairs before it mean.
        let is_first_doubt =
            repair.kind() == ErrorKind::DoubtfulCut && self.repairs.by_code[repair.code()] == 1;
        if is_among_first || is_first_doubt {
            self.tell("warning", source, &repair.into());
        }
    }

    fn tell(&self, level: &str, source: &str, fault: &Diagnostic) {
        let numbers = fault.line().into_iter().chain(fault.column());
        let place = String::from_iter(numbers.map(|number| format!(":{number}")));
        let (message, code) = (fault.message(), fault.code());
        self.say(format_args!("{level}: {source}{place}: {message} [{code}]"));
    }

    fn error(&mut self, error: &Error) {
        self.fail();
        if self.errors.add(error.code(), 1) <= ERRORS_SHOWN {
            self.say(format_args!("error: {error} [{}]", error.code()));
        }
    }

    /// Tells that a file is not replaced, which makes the exit status 1.
    pub(crate) fn refuse(&mut self, file: &str, cause: impl Display) {
        self.fail();
        self.say(format_args!(
            "error: {file} was left as it was, since {cause}"
        ));
    }

    /// Makes the exit status 1.
    pub(crate) fn fail(&mut self) {
        self.has_failed = true;
    }

    /// Prints one line on standard error.
    pub(crate) fn say(&self, line: impl Display) {
        self.progress.say(line);
    }

    /// Prints the counts, and gives the exit status.
    pub(crate) fn conclude(&self) -> ExitCode {
        self.progress.finish();
        if let Some(summary) = self.changes.summary("change", 1) {
            self.say(format_args!("fixed: {summary}"));
        }
        if let Some(summary) = self.repairs.summary("repair", 1) {
            let hint = if self.repairs.total > self.repairs_shown {
                SEE_CHECK
            } else {
                ""
            };
            self.say(format_args!("warning: {summary}{hint}"));
        }
        if let Some(summary) = self.errors.summary("error", ERRORS_SHOWN) {
            // `check` makes no edits, so it cannot show one that failed.
            let is_of_edit = OF_EDITS
                .iter()
                .any(|code| self.errors.by_code.contains_key(code));
            let hint = if is_of_edit { "" } else { SEE_CHECK };
            self.say(format_args!("error: {summary}{hint}"));
        }
        if self.ranked_in_dan > 0 {
            self.say(format_args!(
                "note: left out {} with amateur ranks such as 9d; if these are professionals, as \
                 in many collections, ask for d in place of p, as in --rank 1d..",
                count(self.ranked_in_dan, "game")
            ));
        }
        // A read-me in an archive is no fault, so only a person is told of it, unless that was all.
        if self.passed_over > 0 && (self.games == 0 || io::stderr().is_terminal()) {
            let level = if self.games == 0 { "warning" } else { "note" };
            let files = count(self.passed_over, "file");
            self.say(format_args!(
                "{level}: passed over {files} not named .sgf, .sgfs, .gib, .ngf, .ugf or .ugi, and \
                 not the .json or .jsonl of OGS"
            ));
        }
        ExitCode::from(u8::from(self.has_failed))
    }
}

impl Drop for Report {
    fn drop(&mut self) {
        self.progress.finish();
    }
}
