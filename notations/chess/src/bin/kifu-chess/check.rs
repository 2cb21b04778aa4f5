//! `kifu-chess check`.

use std::io::{self, Write};
use std::process::ExitCode;

use kifu_chess::{Error, Game, Outcome, Replay};
use kifu_output::{Output, printable, write_json};
use serde_json::json;

use crate::destination::Destination;
use crate::diagnostic::{Diagnostic, is_about_play};
use crate::input::Inputs;
use crate::report::Report;

/// How many bytes of its line are shown on each side of a fault.
const CONTEXT: usize = 36;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// Text for people, or one JSON object a fault
    #[arg(long, default_value = "text")]
    format: Format,

    #[command(flatten)]
    destination: Destination,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Text,
    Jsonl,
}

pub(crate) fn run(args: &Args) -> io::Result<ExitCode> {
    let files = args.inputs.find()?;
    let mut checker = Checker {
        format: args.format,
        is_strict: args.inputs.strict,
        output: args.destination.open(&args.inputs)?,
        report: Report::default(),
    };
    let mut games = 0u64;
    files.games(|item| match item {
        Ok((source, game)) => {
            games += 1;
            checker.check(source, &game)
        }
        Err(diagnostic) => checker.print(&diagnostic, None),
    })?;
    if args.format == Format::Text {
        let plural = if games == 1 { "" } else { "s" };
        let summary = checker.report.summary();
        writeln!(checker.output, "{games} game{plural}: {summary}")?;
    }
    checker.output.finish()?;
    Ok(checker.report.status())
}

struct Checker {
    format: Format,
    is_strict: bool,
    output: Output,
    report: Report,
}

impl Checker {
    fn check(&mut self, source: &str, game: &Game<'_>) -> io::Result<()> {
        // Nearly every game is sound, and is then read only once.
        if let Ok(mut replay) = game.recover(false).replay()
            && next_error(&mut replay).is_none()
        {
            return match doubt_result(game, &replay) {
                Some((code, message)) => {
                    let diagnostic = Diagnostic::new(source, code, message).at(game);
                    self.print(&diagnostic.into_warning(), None)
                }
                None => Ok(()),
            };
        }
        // The other commands only warn of what they mend, but here it is an error.
        let repairs = (!self.is_strict).then(|| game.repairs());
        let mut print = |error| self.print(&Diagnostic::from_pgn(source, &error), Some(game));
        repairs.into_iter().flatten().try_for_each(&mut print)?;
        match game.replay() {
            Ok(mut replay) => std::iter::from_fn(|| next_error(&mut replay)).try_for_each(print),
            Err(error) => {
                // The moves cannot be played, but they can still be read.
                let later = (game.events().find_map(Result::err)).filter(|_| is_about_play(&error));
                [error].into_iter().chain(later).try_for_each(print)
            }
        }
    }

    fn print(&mut self, diagnostic: &Diagnostic, game: Option<&Game<'_>>) -> io::Result<()> {
        self.report.count(diagnostic);
        let mut line = Vec::new();
        match self.format {
            Format::Text => {
                let excerpt = game.and_then(|game| excerpt(diagnostic, game));
                line.extend(printable(&diagnostic.to_string()).bytes());
                line.extend(excerpt.unwrap_or_default().bytes());
            }
            Format::Jsonl => {
                let object = json!({
                    "source": diagnostic.source,
                    "game": diagnostic.game,
                    "severity": diagnostic.severity(),
                    "code": diagnostic.code,
                    "line": diagnostic.line,
                    "column": diagnostic.column,
                    "message": diagnostic.message,
                    "move": diagnostic.ply,
                });
                write_json(&object, &mut line)?;
            }
        }
        line.push(b'\n');
        self.output.write_all(&line)
    }
}

/// Plays on to the next error. The replay is inlined only if it has just this one caller.
#[inline(never)]
fn next_error(replay: &mut Replay<'_>) -> Option<Error> {
    replay.find_map(Result::err)
}

/// The code and message of what is wrong with the result of a game that has been played out.
fn doubt_result(game: &Game<'_>, replay: &Replay<'_>) -> Option<(&'static str, String)> {
    let Some(marker) = replay.outcome() else {
        let message = "the moves end with no result, so the game may be cut short";
        return Some(("missing-result", message.to_owned()));
    };
    let tagged = game
        .tag("Result")
        .and_then(|tag| Outcome::from_marker(&tag));
    let mated = replay.board().position().turn();
    let message = if let Some(tagged) = tagged.filter(|&tagged| tagged != marker) {
        format!("the Result tag says {tagged}, but the moves end with {marker}")
    } else if [Outcome::Draw, Outcome::Win(mated)].contains(&marker)
        && replay.board().is_checkmate()
    {
        format!("{mated} is checkmated, but the result is {marker}")
    } else {
        return None;
    };
    Some(("wrong-result", message))
}

/// The text round a fault and a line that points at it, each after a line break.
fn excerpt(diagnostic: &Diagnostic, game: &Game<'_>) -> Option<String> {
    let span = diagnostic.span.as_ref()?;
    let (before, rest) = game.bytes().split_at((span.start - game.offset()) as usize);
    let (within, after) = rest.split_at(((span.end - span.start) as usize).min(2 * CONTEXT));
    let ends_line = |byte: &u8| matches!(byte, b'\n' | b'\r');
    let before = before[before.len().saturating_sub(CONTEXT)..]
        .rsplit(ends_line)
        .next()?;
    let after = after[..after.len().min(CONTEXT)].split(ends_line).next()?;
    let [before, within, after] = [before, within, after]
        .map(|bytes| printable(&String::from_utf8_lossy(bytes).replace('\t', " ")).into_owned());
    let indent = " ".repeat(before.chars().count());
    let carets = "^".repeat(within.chars().count());
    Some(format!(
        "\n    {before}{within}{after}\n    {indent}{carets}"
    ))
}
