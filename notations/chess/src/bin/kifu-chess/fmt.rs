//! `kifu-chess fmt`.

use std::io::{self, Write};
use std::process::ExitCode;

use kifu_chess::{Error, ErrorKind, Event, Game, Writer};

use crate::destination::Destination;
use crate::diagnostic::Diagnostic;
use crate::input::Inputs;
use crate::report::Report;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    inputs: Inputs,

    /// Leave out variations
    #[arg(long)]
    main_line: bool,

    /// Leave out comments, with the clock times and evaluations in them
    #[arg(long)]
    no_comments: bool,

    #[command(flatten)]
    destination: Destination,
}

pub(crate) fn run(args: &Args) -> io::Result<ExitCode> {
    let files = args.inputs.find()?;
    let (mut output, is_input) = args.destination.open_for_games(&args.inputs)?;
    let (mut report, mut unplayable_games) = (Report::default(), 0);
    files.games(|item| {
        let (source, game) = match item {
            Ok(found) => found,
            Err(diagnostic) => {
                report.tell(&diagnostic);
                return Ok(());
            }
        };
        let read = |game| Ok((export(args, game)?, first_unplayable(args, game)));
        let (text, unplayable) = match report.read(source, game, read) {
            Ok(read) => read,
            Err(error) => {
                report.tell(&Diagnostic::from_pgn(source, &error));
                return Ok(());
            }
        };
        if let Some(error) = unplayable {
            unplayable_games += 1;
            report.tell(&Diagnostic::from_pgn(source, &error).into_warning());
        }
        output.write_all(&text)
    })?;
    // Moves that cannot be played are written as they stand. Any other warning is of a guess.
    let would_lose = report.has_error() || (is_input && report.faults() > unplayable_games);
    report.finish(output, would_lose)
}

fn export(args: &Args, game: Game<'_>) -> Result<Vec<u8>, Error> {
    let mut writer = Writer::new(Vec::new());
    for event in chosen_events(args, game) {
        (writer.write_event(event?)).expect("a reader's events are in order, and a Vec takes them");
    }
    Ok(writer.into_inner())
}

fn chosen_events<'a>(
    args: &Args,
    game: Game<'a>,
) -> impl Iterator<Item = Result<Event<'a>, Error>> {
    let mut events = game.events();
    std::iter::from_fn(move || {
        loop {
            match events.next()? {
                Ok(Event::Comment(_)) if args.no_comments => {}
                Ok(Event::StartVariation) if args.main_line => {
                    if let Err(error) = events.skip_variation() {
                        return Some(Err(error));
                    }
                }
                other => return Some(other),
            }
        }
    })
}

/// Why some moves were written as they stood. For a variant that is only to be expected.
fn first_unplayable(args: &Args, game: Game<'_>) -> Option<Error> {
    let replay = if args.main_line {
        game.main_line()
    } else {
        game.replay()
    };
    (replay.map_or_else(Some, |mut replay| replay.find_map(Result::err)))
        .filter(|error| error.kind() != ErrorKind::UnsupportedVariant)
}
