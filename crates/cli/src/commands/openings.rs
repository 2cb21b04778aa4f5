//! `kifu openings`.

use std::io::{BufWriter, Write};

use kifu_db::internal::{count, grouped};
use kifu_db::{Openings, OpeningsSummary};

use crate::arguments::input::InputArgs;
use crate::arguments::output::{FileType, OutputArgs};
use crate::failure::Outcome;
use crate::job::{Job, Results};

/// Write one SGF tree of how the games open, or of how they go on from a pattern
///
/// Openings that a symmetry maps onto each other are one. Each node has its number of games in
/// GAMES, its win rate in a comment, and labels on its children, which come most played first. Games
/// that start with stones have a branch for each setup; --handicap 0 takes the even games alone. All
/// but the most frequent size of board are left out.
///
/// With --pattern or --moves-played, the tree starts from that position and has the moves that are
/// played inside it: a dictionary of joseki.
///
/// Counts are exact. Sorting takes 32 MB, and a temporary file beyond that. A tree has at most
/// 500,000 stones, and --min-games is raised, with a warning, if it would have more.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu openings games.7z --depth 12 --min-games 10 -o fuseki.sgf
  kifu openings games/ --player 'Go Seigen' --min-games 1 -o seigen.sgf
  kifu openings games.7z --pattern corner.txt -o joseki.sgf")]
pub(crate) struct Args {
    /// The most moves in a line, up to 1000; a setup counts as one
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u16).range(..=1000))]
    depth: u16,
    /// Leave out the moves that fewer games have
    #[arg(long, value_name = "K", default_value_t = 2)]
    min_games: u64,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

pub(crate) fn run(args: Args) -> Outcome {
    let (mut scan, mut job) = Job::start(&args.input, &args.output, Results::NotGames)?;
    args.output.require(FileType::Sgf)?;
    let pattern = scan.take_pattern();
    let has_pattern = pattern.is_some();
    let mut openings = Openings::new(pattern, args.depth);
    openings.read(scan, |item| job.report.note(item))?;
    let mut output = BufWriter::new(&mut job.output);
    let summary = openings.write_sgf(args.min_games, &mut output)?;
    output.flush()?;
    drop(output);

    if summary.min_games > args.min_games {
        job.report.say(format_args!(
            "warning: --min-games was raised to {}, since the tree would be too large; its counts \
             are still exact",
            summary.min_games
        ));
    }
    if !has_pattern && summary.lines < summary.games {
        job.report.say(left_out(&summary));
    }
    job.finish()
}

fn left_out(summary: &OpeningsSummary) -> String {
    let unfit = summary.games - summary.lines - summary.other_sizes;
    let other_size = format!(
        "on another board than {} (choose with --size)",
        summary.size
    );
    let causes = [
        (unfit, "with no Go board"),
        (summary.other_sizes, &other_size),
    ];
    let causes = causes.into_iter().filter(|&(games, _)| games > 0);
    let causes: Vec<_> = causes
        .map(|(games, cause)| format!("{} {cause}", grouped(games)))
        .collect();
    let games = count(summary.lines, "game");
    format!("the tree has {games}; left out: {}", causes.join(", "))
}
