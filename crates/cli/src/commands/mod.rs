//! The commands, each with its arguments in a file of its own.

mod check;
mod completions;
mod dedupe;
mod edit;
mod events;
mod explore;
mod filter;
mod fmt;
mod json;
mod list;
mod merge;
mod names;
mod openings;
mod search;
mod show;
mod split;
mod stats;

use crate::failure::Outcome;

// Each command's help is the doc comment of its `Args`.
#[derive(Debug, clap::Subcommand)]
pub(crate) enum Command {
    Stats(stats::Args),
    List(list::Args),
    Search(search::Args),
    Explore(explore::Args),
    Openings(openings::Args),
    Filter(filter::Args),
    Split(split::Args),
    Merge(merge::Args),
    Dedupe(dedupe::Args),
    Check(check::Args),
    Fmt(fmt::Args),
    Edit(edit::Args),
    Names(names::Args),
    Show(show::Args),
    Json(json::Args),
    Events(events::Args),
    Completions(completions::Args),
}

impl Command {
    /// `definition` makes the whole command line, from which completions and other commands are generated.
    pub(crate) fn run(self, definition: fn() -> clap::Command) -> Outcome {
        match self {
            Self::Stats(args) => stats::run(args),
            Self::List(args) => list::run(args),
            Self::Search(args) => search::run(args),
            Self::Explore(args) => explore::run(args, definition()),
            Self::Openings(args) => openings::run(args),
            Self::Filter(args) => filter::run(args),
            Self::Split(args) => split::run(args),
            Self::Merge(args) => merge::run(args),
            Self::Dedupe(args) => dedupe::run(args),
            Self::Check(args) => check::run(args),
            Self::Fmt(args) => fmt::run(args),
            Self::Edit(args) => edit::run(args),
            Self::Names(args) => names::run(args),
            Self::Show(args) => show::run(args),
            Self::Json(args) => json::run(args),
            Self::Events(args) => events::run(args),
            Self::Completions(args) => completions::run(args, definition()),
        }
    }
}
