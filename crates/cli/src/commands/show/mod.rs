//! `kifu show`.

mod args;
mod found;
mod picture;

use std::io::{self, BufWriter, Write};
use std::ops::ControlFlow;

use kifu_go::{ErrorKind, Worksheet};
use kifu_output::{Output, printable};

pub(crate) use self::args::Args;
use self::args::PictureFormat;
use self::found::{Found, for_each_game};
use self::picture::Picture;
use crate::failure::{Failure, Outcome};
use crate::job::{Job, Results};
use crate::report::Report;

pub(crate) fn run(args: Args) -> Outcome {
    let (scan, mut job) = Job::start(&args.input, &args.output, Results::NotGames)?;
    let format = args.format()?;
    let mut first = None;
    let mut worksheet = Worksheet::new();
    let stop = for_each_game(scan, args.game, &mut job.report, |found, report| {
        if args.problems {
            return add_problems(&found, &mut worksheet, report);
        }
        first = Some(found);
        ControlFlow::Break(())
    });
    let picture = match &first {
        Some(found) => draw(found, &args, format, &mut job.report)?,
        None if stop.is_break() => None,
        None if !worksheet.is_empty() => Some(Picture::Worksheet(worksheet)),
        None => {
            job.report.say(match args.game {
                Some(number) if !args.problems => format!(
                    "error: no selected game is number {number} of its file; `kifu list` has the numbers"
                ),
                _ if args.problems => "error: there is no problem to show".to_owned(),
                _ => "error: there is no game to show".to_owned(),
            });
            None
        }
    };
    let Some(picture) = picture else {
        job.report.fail();
        return Ok(job.report.conclude());
    };
    let picture = if args.crop { picture.crop() } else { picture };
    let drawn = picture.drawn(format, job.wants_color());
    let mut output = BufWriter::new(Styled(&mut job.output));
    if let Some(found) = first.as_ref().filter(|_| format == PictureFormat::Text) {
        writeln!(output, "{}", printable(&found.name))?;
    }
    write!(output, "{drawn}")?;
    output.flush()?;
    drop(output);
    job.finish()
}

/// `None` if the game cannot be drawn, which has been reported.
fn draw<'a>(
    found: &'a Found,
    args: &Args,
    format: PictureFormat,
    report: &mut Report,
) -> Result<Option<Picture<'a>>, Failure> {
    let Some(game) = found.checked(report) else {
        return Ok(None);
    };
    match Picture::new(&game, args, format, found.matched_at) {
        Err(error) if error.kind() == ErrorKind::NoSuchMove => {
            Err(Failure::usage(format_args!("{}: {error}", found.name)))
        }
        picture => Ok(picture.map_err(|error| found.fail(&error, report)).ok()),
    }
}

/// A game that cannot be drawn costs only itself, but a worksheet that is too large is not written.
fn add_problems(found: &Found, worksheet: &mut Worksheet, report: &mut Report) -> ControlFlow<()> {
    if let Some(game) = found.checked(report)
        && let Err(error) = worksheet.add(&game)
    {
        found.fail(&error, report);
        if error.kind() == ErrorKind::TooLargeToDraw {
            return ControlFlow::Break(());
        }
    }
    ControlFlow::Continue(())
}

/// An output that lets colours through. A picture holds no other control character.
struct Styled<'a>(&'a mut Output);

impl Write for Styled<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write_styled(bytes).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
