//! Divides a file into its records, and converts each.

use kifu::Charset;

use super::charset::{self, Clues};
use super::error::{Error, Warning};
use super::format::Format;
use super::record::Record;
use super::{gib, line, ngf, ugf};

/// The most bytes that [`convert`] takes, 16 MiB. A game needs about 5 KiB.
pub const MAX_LEN: usize = 16 << 20;

/// One record as SGF.
#[derive(Clone, Debug)]
pub struct Converted {
    sgf: String,
    warnings: Vec<Warning>,
}

impl Converted {
    /// The game in FF\[4\], declared as UTF-8.
    pub fn sgf(&self) -> &str {
        &self.sgf
    }

    /// What was left out or guessed, in the order of the lines.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// Converts each record of a file. There is one unless files were joined, and never none.
///
/// The text is read in `charset` if one is given and no BOM stands before the record. Otherwise the
/// charset is detected for each record.
///
/// # Errors
///
/// A record whose board or moves cannot be read is an [`Error`], and the next one is read as usual.
/// So is input of more than [`MAX_LEN`] bytes.
pub fn convert(
    bytes: &[u8],
    format: Format,
    charset: Option<Charset>,
) -> impl Iterator<Item = Result<Converted, Error>> {
    let is_too_long = bytes.len() > MAX_LEN;
    let (bytes, from_utf16) = charset::without_utf16(if is_too_long { &[] } else { bytes });
    let charset = from_utf16.then_some(Charset::UTF_8).or(charset);
    let later_starts = match format {
        Format::Gib => gib::later_starts(&bytes),
        Format::Ngf => ngf::later_starts(&bytes),
        Format::Ugf => ugf::later_starts(&bytes),
    };
    let (mut start, mut first_line) = (0, 1);
    let ends = later_starts.into_iter().chain([bytes.len()]);
    ends.map(move |end| {
        if is_too_long {
            return Err(Error::too_long(MAX_LEN));
        }
        let record = &bytes[start..end];
        let converted = convert_one(record, first_line, format, charset);
        (start, first_line) = (end, first_line + line::count_breaks(record));
        converted
    })
}

fn convert_one(
    bytes: &[u8],
    first_line: u64,
    format: Format,
    charset: Option<Charset>,
) -> Result<Converted, Error> {
    if bytes.trim_ascii().is_empty() {
        return Err(Error::damaged(first_line, "the file is empty"));
    }
    let clues = match format {
        Format::Gib => gib::charset_clues(bytes),
        Format::Ngf => Clues::new(bytes),
        Format::Ugf => ugf::charset_clues(bytes),
    };
    let mut record = Record::new();
    let text = charset::decode(bytes, charset, &clues, first_line, &mut record.warnings);
    let lines = line::lines(&text, first_line);
    match format {
        Format::Gib => gib::read(lines, &mut record),
        Format::Ngf => ngf::read(lines, &mut record),
        Format::Ugf => ugf::read(lines, &mut record),
    }?;
    Ok(Converted {
        sgf: record.to_sgf(),
        warnings: record.warnings.into_sorted(),
    })
}
