//! One run of a command, from its arguments to its exit status.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;

use kifu::Arena;
use kifu_db::encode::Dump;
use kifu_db::rewrite::{Rewrite, RewrittenInput};
use kifu_db::{Item, Scan};
use kifu_output::{Output, Redirect, Stamp};

use crate::arguments::input::InputArgs;
use crate::arguments::output::{FileType, OutputArgs};
use crate::failure::{Failure, Outcome};
use crate::overlap;
use crate::progress::Progress;
use crate::report::Report;

/// What a command's results are, which decides the files that they may replace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Results {
    /// Not SGF, so they cannot stand in for an input.
    NotGames,
    /// The selected games. They may replace an input, if nothing else in it is lost.
    Selection,
    /// They may replace an input, if nothing in it is lost.
    Games,
    /// As `Games`, but if a game is missing from them, they replace no file at all.
    AllGames,
    /// As `AllGames`, in UTF-8.
    Converted,
}

impl Results {
    fn rewrite(self) -> Option<Rewrite> {
        match self {
            Self::NotGames => None,
            Self::Selection => Some(Rewrite::Selected),
            Self::Games | Self::AllGames => Some(Rewrite::Copied),
            Self::Converted => Some(Rewrite::Converted),
        }
    }
}

/// The output of a scan, and the report that its items pass through. It must end in
/// [`finish`](Self::finish).
#[derive(Debug)]
pub(crate) struct Job {
    pub(crate) output: Output,
    pub(crate) report: Report,
    results: Results,
    /// Whether the output will replace an input, or any other file in an input folder.
    is_among_inputs: bool,
}

/// Checks the arguments, and starts the progress bar. `file` is the value of `-o`.
pub(crate) fn start_scan(
    input: &InputArgs,
    file: Option<&Path>,
) -> Result<(Scan, Report), Failure> {
    let mut scan = input.scan()?;
    if let Some(pattern) = input.pattern_file() {
        overlap::spare_file("pattern", pattern, file)?;
    }
    let progress = if input.wants_progress() && io::stderr().is_terminal() {
        Progress::new()
    } else {
        Progress::hidden()
    };
    let descriptor = file.and_then(Redirect::of_descriptor);
    for redirect in [Redirect::of_stdout(), descriptor].into_iter().flatten() {
        scan = overlap::leave_out_redirect(scan, &input.paths, redirect, progress.clone())?;
    }
    Ok((progress.follow(scan), Report::new(progress, input.quiet)))
}

impl Job {
    pub(crate) fn start(
        input: &InputArgs,
        output: &OutputArgs,
        results: Results,
    ) -> Result<(Scan, Self), Failure> {
        let (scan, mut report) = start_scan(input, output.path())?;
        let older = output.path().filter(|path| path.is_file());
        if let Some(file) = older
            && let Some(source) = overlap::source_name(&input.paths, file)
        {
            let rewrite = results.rewrite().ok_or_else(|| {
                Failure::usage(format_args!(
                    "{} is an input, and its games would be lost; write to another file",
                    file.display()
                ))
            })?;
            report.rewritten = Some(RewrittenInput::new(file, source, input.options(), rewrite));
        } else if results != Results::NotGames {
            output.require(FileType::Sgf)?;
        }
        let progress = report.progress().clone();
        let job = Self {
            output: Output::open(output.path())?.share_terminal(move |write| progress.aside(write)),
            report,
            results,
            is_among_inputs: older.is_some_and(|file| overlap::is_among(&input.paths, file)),
        };
        Ok((scan, job))
    }

    /// Whether the output is a terminal that should get colours.
    pub(crate) fn wants_color(&self) -> bool {
        self.output.is_terminal()
            && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && env::var_os("TERM").is_none_or(|name| name != "dumb")
    }

    /// [Notes](Report::note) an item, and if it is a game, writes its output.
    #[inline]
    pub(crate) fn pass<T>(&mut self, item: &Item<'_, T>) -> io::Result<()> {
        self.report.note(item);
        match item {
            Item::Game { output, .. } => self.output.write_all(output),
            _ => Ok(()),
        }
    }

    /// Writes every game in one form, and finishes.
    pub(crate) fn dump(mut self, scan: Scan, dump: Dump) -> Outcome {
        scan.run_with(
            Arena::new,
            move |arena, record, bytes| dump.encode(arena, record, bytes),
            |item| {
                self.pass(&item)?;
                match item {
                    Item::Game {
                        value: Some(huge), ..
                    } => huge.write(&mut self.output),
                    _ => Ok(()),
                }
            },
        )?;
        self.finish()
    }

    /// Completes the output, prints the counts, and gives the exit status.
    pub(crate) fn finish(mut self) -> Outcome {
        let cause = match self.report.rewritten.take().map(RewrittenInput::check) {
            Some(Ok(stamp)) => {
                stamp.inspect(|stamp| self.output.replace_only(*stamp));
                if stamp.is_some_and(Stamp::has_hard_links) {
                    self.report.say(format_args!(
                        "warning: {} has hard links, which the new file does not share",
                        self.output.name()
                    ));
                }
                None
            }
            Some(Err(refusal)) => Some(refusal.to_string()),
            None => self.lacks_older_games().then(|| {
                "not everything could be read; write to a new file to get the rest".to_owned()
            }),
        };
        let Some(cause) = cause else {
            self.output.finish()?;
            return Ok(self.report.conclude());
        };
        self.report.conclude();
        self.report.refuse(self.output.name(), cause);
        Ok(ExitCode::FAILURE)
    }

    /// A file that is no input may still be the only copy of a game that is missing from the
    /// results. And results with no game at all are more likely a mistake than wanted.
    fn lacks_older_games(&self) -> bool {
        let is_precious = self.is_among_inputs
            || matches!(self.results, Results::AllGames | Results::Converted)
            || self.report.games() == 0;
        self.output.replaces_file() && is_precious && self.report.has_errors()
    }
}
