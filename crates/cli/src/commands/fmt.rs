//! `kifu fmt`.

use kifu::{Arena, Charset, Ident, Options};
use kifu_db::encode::Tidy;
use kifu_db::{Item, Record};
use kifu_go::Fixer;

use crate::arguments::input::InputArgs;
use crate::arguments::output::OutputArgs;
use crate::failure::Outcome;
use crate::job::{Job, Results};
use crate::limit::check_nodes;

/// Write games afresh in UTF-8, with their grammar repaired; with --fix, as valid FF[4]
///
/// Without --fix no value is changed, so the output may still break FF[4]'s rules for properties, as
/// TM[8h] does. Unknown properties are kept, and running it twice changes nothing. If anything cannot
/// be read, -o leaves an existing file as it was.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu fmt old.sgf -o old.sgf
  kifu fmt --fix old.zip -o clean.sgf 2> changes.txt
  kifu fmt reviews/ --main-line --strip C,LZ -o bare.sgf")]
pub(crate) struct Args {
    /// Also mend what breaks FF[4]'s rules, and report each change on standard error
    ///
    /// What cannot be mended is kept in a comment. Illegal moves stay as they are.
    #[arg(long)]
    fix: bool,
    /// Leave out every variation but the first
    #[arg(long)]
    main_line: bool,
    /// Leave out these properties, such as C,LZ
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = property_name)]
    strip: Vec<String>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    input: InputArgs,
}

fn property_name(text: &str) -> Result<String, &'static str> {
    Ident::new(text.trim())
        .map(|name| name.to_string())
        .ok_or("expected the name of a property, such as C")
}

pub(crate) fn run(args: Args) -> Outcome {
    let (scan, mut job) = Job::start(&args.input, &args.output, Results::Converted)?;
    // Lower-case names are those of other games, such as Twixt, but more often a slip.
    for name in &args.strip {
        let capitals = name.to_ascii_uppercase();
        if *name != capitals && !args.strip.contains(&capitals) {
            job.report.say(format_args!(
                "warning: `{name}` is not `{capitals}` in SGF; to leave that out, use --strip {capitals}"
            ));
        }
    }
    let tidy = Tidy::new().main_line(args.main_line).strip(args.strip);
    if !args.fix {
        scan.run_with(
            Arena::new,
            move |arena, record, bytes| tidy.encode(arena, record, bytes),
            |item| job.pass(&item),
        )?;
        return job.finish();
    }
    job.report.show_every_repair();
    scan.try_run(
        || (Arena::new(), Fixer::new(), Vec::new()),
        move |(arena, fixer, fixed), record, bytes| {
            let game = record.game();
            check_nodes(game)?;
            fixed.clear();
            let changes = fixer.fix(game, fixed)?.diagnostics(game);
            let options = Options::new().recover(true).charset(Charset::UTF_8);
            for game in options.games(fixed) {
                tidy.encode(arena, &Record::new(record.source(), game?), bytes)?;
            }
            Ok((game.position(game.offset()).line(), changes))
        },
        |item| {
            if let Item::Game {
                source,
                value: (line, changes),
                ..
            } = &item
            {
                job.report.changes(source, *line, changes);
            }
            job.pass(&item)
        },
    )?;
    job.finish()
}
