//! `kifu explore`.

use std::io::{self, Write};

use clap::ArgMatches;
use clap::parser::ValueSource;
use kifu_db::LoadedGames;
use kifu_db::internal::count;
use kifu_explore::{Explorer, Inputs};

use crate::arguments::input::{InputArgs, READING, size};
use crate::failure::{Failure, Outcome};
use crate::progress::Progress;
use crate::report::Report;

/// Search the games from a board in a browser
///
/// It loads the games into memory, prints the address of its page, and opens that. Only this
/// machine can reach the page, and only with that address. It writes no file. Ctrl-C ends it.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu explore games.7z
  kifu explore kgs/ --rank 6d.. --handicap 0
  kifu explore games.7z --port 8000 --no-open    Behind ssh -L 8000:localhost:8000")]
pub(crate) struct Args {
    /// Listen on this port [default: 19019 if it is free, or else any]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,

    /// Stop if the games take more memory than this; 4G holds 1.8 million [default: 4G]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    max_memory: Option<u64>,

    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: Args, definition: clap::Command) -> Outcome {
    let scan = args.input.scan()?;
    let explorer = Explorer::start(args.port, inputs(definition)).map_err(|error| {
        let port = args
            .port
            .map_or("any port".to_owned(), |it| format!("port {it}"));
        Failure::usage(format_args!(
            "cannot listen on {port}: {error}; try another --port"
        ))
    })?;
    writeln!(io::stdout(), "{}", explorer.url())?;
    let mut report = Report::new(Progress::hidden(), args.input.quiet);
    if !args.no_open
        && let Err(error) = open::that_detached(explorer.url_for_one_use())
    {
        report.say(format_args!(
            "warning: no browser could be started ({error}); open the address above"
        ));
    }

    let games = LoadedGames::new().max_memory(args.max_memory.unwrap_or(LoadedGames::MAX_MEMORY));
    let loaded = explorer.load(scan, games, |item| report.note(item));
    let status = report.conclude();
    loaded.map_err(|error| {
        let advice = "select fewer, as by --since, --rank or --sample, or raise --max-memory";
        Failure::usage(format_args!("{error}; {advice}"))
    })?;
    let games = count(report.games(), "game");
    report.say(format_args!(
        "note: loaded {games}; Ctrl-C ends the explorer"
    ));
    explorer.wait()?;
    Ok(status)
}

/// The arguments that other commands take too, as they were given.
fn inputs(definition: clap::Command) -> Inputs {
    let matches = definition.clone().get_matches_from(wild::args_os());
    let (name, matches) = matches.subcommand().expect("this is a subcommand");
    let mut inputs = Inputs::default();
    for arg in definition
        .find_subcommand(name)
        .into_iter()
        .flat_map(|it| it.get_arguments())
    {
        let words = match arg.get_help_heading() {
            None if arg.is_positional() => &mut inputs.paths,
            None => continue,
            Some(READING) => &mut inputs.reading,
            Some(_) => &mut inputs.selection,
        };
        words.extend(words_of(arg, matches));
    }
    inputs
}

fn words_of(arg: &clap::Arg, matches: &ArgMatches) -> impl Iterator<Item = String> {
    let id = arg.get_id().as_str();
    let is_given = matches.value_source(id) == Some(ValueSource::CommandLine);
    let values = matches
        .get_raw(id)
        .filter(|_| is_given)
        .into_iter()
        .flatten();
    values.map(|value| match arg.get_long() {
        Some(long) if arg.get_action().takes_values() => format!("--{long}={}", value.display()),
        Some(long) => format!("--{long}"),
        None => value.display().to_string(),
    })
}
