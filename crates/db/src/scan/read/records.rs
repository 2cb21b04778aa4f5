//! Records in a server's own format that are converted whole, as games.

use kifu::Charset;
use kifu::internal::Mark;
use kifu_go::records::{self, Converted, Format, Part};

use super::sgf::SgfReader;
use super::sink::{Flow, Found};
use crate::error::Error;
use crate::scan::item::Note;

/// Reads the SGF that records are converted to.
pub(crate) struct ConvertedReader(SgfReader);

impl ConvertedReader {
    pub(crate) fn new(options: kifu::Options) -> Self {
        Self(SgfReader::new(options.charset(Charset::UTF_8)))
    }

    /// Shows `visit` the game or the error of the record that comes after a mark.
    pub(crate) fn read(
        &mut self,
        source: &str,
        record: Result<Converted, records::Error>,
        before: Mark,
        mut visit: impl FnMut(Found<'_>) -> Flow,
    ) -> Flow {
        let number = before.games + 1;
        match record {
            Ok(record) => {
                visit(Found::Note(Note::Converted(
                    number,
                    record.warnings().into(),
                )))?;
                self.0
                    .read(source, record.sgf().as_bytes(), Some(before), visit)
            }
            Err(error) => visit(Found::error(Error::in_record(source, number, error))),
        }
    }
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
    let mut converted = ConvertedReader::new(options);
    let mut games = 0;
    for part in records::parts(bytes, format, options.given_charset()) {
        let before = Mark {
            games,
            ..Mark::START
        };
        match part {
            Part::Record(record) => {
                games += 1;
                converted.read(source, record, before, &mut visit)?;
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
