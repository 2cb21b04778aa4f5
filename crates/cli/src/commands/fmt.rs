//! `kifu fmt`.

use kifu::Arena;
use kifu_db::encode::Tidy;

use crate::failure::Outcome;
use crate::input::InputArgs;
use crate::output::OutputArgs;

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
    let name = text.trim();
    let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_name
        .then(|| name.to_owned())
        .ok_or("expected the name of a property, such as C")
}

pub(crate) fn run(args: Args) -> Outcome {
    let (scan, mut report) = args.input.open()?;
    let mut output = args.output.open_for_games(&args.input, &report)?;
    let tidy = Tidy::new().main_line(args.main_line).strip(args.strip);
    scan.run_with(
        Arena::new,
        move |arena, record, bytes| tidy.encode(arena, record, bytes),
        |item| report.pass(item, &mut output),
    )?;
    report.finish_if_whole(output)
}
