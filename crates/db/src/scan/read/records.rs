//! GIB, NGF and UGF records, as games.

use std::io::{self, BufRead, Read};
use std::path::Path;

use kifu::Charset;
use kifu::internal::Mark;
use kifu_go::internal::format_after_sgf;
use kifu_go::records::{self, Format, Part};
use kifu_input::Stream;

use super::sgf::SgfReader;
use super::sink::{Flow, Found};
use crate::error::Error;
use crate::scan::item::Note;

/// How many bytes [`Format::from_start`] looks at.
const START: usize = 4096;

/// The most bytes of a file that starts with SGF and may go on with a record.
const LARGEST_JOINED: usize = 64 << 10;

/// Tells whether a stream is a record. Whatever has to be read for that, or all of a record, is
/// put in `taken`.
pub(crate) fn identify(stream: &mut Stream<'_>, taken: &mut Vec<u8>) -> io::Result<Option<Format>> {
    let name = Path::new(stream.name());
    let start = stream.fill_buf()?;
    let by_content = if start.starts_with(b"(;") {
        // Only a small file that does not end as SGF does is worth the search.
        let may_go_on = start.len() < LARGEST_JOINED && !start.trim_ascii_end().ends_with(b")");
        match may_go_on.then(|| format_after_sgf(start)).flatten() {
            None => return Ok(None),
            format => format,
        }
    } else if start.len() >= START {
        Format::from_start(start)
    } else {
        stream.take(START as u64).read_to_end(taken)?;
        Format::from_start(taken)
    };
    // The second try is for `game.gib.gz`.
    let by_name =
        || Format::from_path(name).or_else(|| Format::from_path(name.file_stem()?.as_ref()));
    let Some(format) = by_content.or_else(by_name) else {
        return Ok(None);
    };
    // One byte too many makes the converter refuse it.
    let rest = records::MAX_LEN + 1 - taken.len();
    stream.take(rest as u64).read_to_end(taken)?;
    // Servers send SGF under their own endings.
    let is_sgf = by_content.is_none() && has_game(taken);
    Ok((!is_sgf).then_some(format))
}

fn has_game(bytes: &[u8]) -> bool {
    let mut games = kifu::Options::new().recover(true).game_reader(bytes);
    matches!(games.next_game(), Some(Ok(game)) if game.bytes().starts_with(b"("))
}

/// Shows `visit` the game or the error of each record in `bytes`, and the games of any SGF that was
/// joined with them.
pub(crate) fn read(
    source: &str,
    bytes: &[u8],
    format: Format,
    options: kifu::Options,
    mut visit: impl FnMut(Found<'_>) -> Flow,
) -> Flow {
    let mut sgf_reader = SgfReader::new(options.charset(Charset::UTF_8));
    let mut games = 0;
    for part in records::parts(bytes, format, options.given_charset()) {
        let before = Mark {
            games,
            ..Mark::START
        };
        match part {
            Part::Record(Ok(record)) => {
                games += 1;
                let warnings = record.warnings().into();
                visit(Found::Note(Note::Converted(games, warnings)))?;
                sgf_reader.read(source, record.sgf().as_bytes(), Some(before), &mut visit)?;
            }
            Part::Record(Err(error)) => {
                games += 1;
                visit(Found::error(Error::in_record(source, games, error)))?;
            }
            Part::Sgf(sgf) => {
                let before = Mark {
                    offset: sgf.offset(),
                    line: sgf.line(),
                    ..before
                };
                let options = sgf.charset().map_or(options, |it| options.charset(it));
                SgfReader::new(options).read(source, sgf.bytes(), Some(before), |found| {
                    games += u64::from(matches!(
                        found,
                        Found::Game(_) | Found::Note(Note::Error(_))
                    ));
                    visit(found)
                })?;
            }
        }
    }
    Flow::Continue(())
}
