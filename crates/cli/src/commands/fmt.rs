//! `kifu fmt`.

use kifu::{Arena, Ident};
use kifu_db::encode::Tidy;

use crate::arguments::input::InputArgs;
use crate::arguments::output::OutputArgs;
use crate::failure::Outcome;
use crate::job::{Job, Results};

/// Write games afresh as valid FF[4] in UTF-8, with repairs applied
///
/// Unknown properties are kept, and running it twice changes nothing. If anything cannot be read,
/// -o leaves an existing file as it was.
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  kifu fmt old.sgf -o old.sgf
  kifu fmt reviews/ --main-line --strip C,LZ -o bare.sgf")]
pub(crate) struct Args {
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
    let (scan, mut job) = Job::start(&args.input, &args.output, Results::AllGames)?;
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
    scan.run_with(
        Arena::new,
        move |arena, record, bytes| tidy.encode(arena, record, bytes),
        |item| job.pass(&item),
    )?;
    job.finish()
}
