//! Divides a file into its records, and converts each.

use std::borrow::Cow;

use kifu::Charset;

use super::charset::{self, Evidence};
use super::converted::{Converted, MAX_LEN};
use super::error::Error;
use super::format::Format;
use super::joined::{self, Notation};
use super::record::Record;
use super::{gib, line, ngf, ogs, ugf};

const NO_JSON: &str = "JSON is never a part of a joined file";

/// One of the [`parts`] of a file.
#[derive(Clone, Debug)]
pub enum Part {
    /// A record, or why it cannot be converted.
    Record(Result<Converted, Error>),
    /// Games that are SGF already.
    Sgf(SgfPart),
}

/// The SGF that stands between two records, or after the last.
#[derive(Clone, Debug)]
pub struct SgfPart {
    bytes: Vec<u8>,
    offset: u64,
    line: u64,
    charset: Option<Charset>,
}

impl SgfPart {
    /// The bytes as they are in the file, without a BOM. UTF-16 has become UTF-8.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Where in the file they start.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The line on which they start, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Their charset, if one was given or a BOM tells it.
    pub fn charset(&self) -> Option<Charset> {
        self.charset
    }
}

/// Converts each record of a file. There is one unless files were joined, and never none. `format`
/// is that of the first, and the others may be in any, except that JSON mixes with nothing else.
///
/// The text is read in `charset` if one is given and no BOM stands before the record. Otherwise the
/// charset is detected for each record. JSON is in UTF-8, or in UTF-16 with a BOM.
///
/// # Errors
///
/// A record whose board or moves cannot be read is an [`Error`], and the next one is read as usual.
/// So is input of more than [`MAX_LEN`] bytes, and SGF among the records, which [`parts`] gives.
pub fn convert(
    bytes: &[u8],
    format: Format,
    charset: Option<Charset>,
) -> impl Iterator<Item = Result<Converted, Error>> {
    parts(bytes, format, charset).map(|part| match part {
        Part::Record(record) => record,
        Part::Sgf(sgf) => Err(Error::damaged(sgf.line, "expected a record, found SGF")),
    })
}

/// As [`convert`], for a file that may have been joined with SGF too.
///
/// ```
/// use kifu_go::records::{self, Format, Part};
///
/// let joined = b"[Header]\nSize=9\n[Data]\nEE,B1,1,0\n(;GM[1];B[pd])";
/// let parts: Vec<_> = records::parts(joined, Format::Ugf, None).collect();
/// assert!(matches!(&parts[..], [Part::Record(Ok(_)), Part::Sgf(sgf)] if sgf.line() == 5));
/// ```
pub fn parts(bytes: &[u8], format: Format, charset: Option<Charset>) -> impl Iterator<Item = Part> {
    let (mut refusal, mut json, mut joined) = (None, None, None);
    if bytes.len() > MAX_LEN {
        let what = match format {
            Format::Ogs => "JSON that is in UTF-16, or is not read as a stream,",
            _ => "a GIB, NGF or UGF file",
        };
        refusal = Some(Err(Error::too_long(1, what, MAX_LEN)));
    } else {
        let (bytes, from_utf16) = charset::without_utf16(bytes);
        let charset = from_utf16.then_some(Charset::UTF_8).or(charset);
        match format {
            Format::Ogs => json = Some(ogs::convert_all(bytes)),
            _ => joined = Some(joined_parts(bytes, format, charset)),
        }
    }
    let records = refusal.into_iter().chain(json.into_iter().flatten());
    (records.map(Part::Record)).chain(joined.into_iter().flatten())
}

fn joined_parts(
    bytes: Cow<'_, [u8]>,
    format: Format,
    charset: Option<Charset>,
) -> impl Iterator<Item = Part> {
    let (mut starts, mut next_line) = (starts(&bytes, format).into_iter().peekable(), 1);
    std::iter::from_fn(move || {
        let (start, notation) = starts.next()?;
        let end = starts.peek().map_or(bytes.len(), |&(next, _)| next);
        let (part, line) = (&bytes[start..end], next_line);
        next_line += line::count_breaks(part);
        Some(match notation {
            Notation::Records(format) => Part::Record(convert_one(part, line, format, charset)),
            Notation::Sgf => {
                let after_bom = part.strip_prefix(line::BOM);
                let sgf = after_bom.unwrap_or(part);
                Part::Sgf(SgfPart {
                    bytes: sgf.to_vec(),
                    offset: (end - sgf.len()) as u64,
                    line,
                    charset: after_bom.map(|_| Charset::UTF_8).or(charset),
                })
            }
        })
    })
}

/// Where each part starts.
fn starts(bytes: &[u8], format: Format) -> Vec<(usize, Notation)> {
    let (stretches, mut starts) = (joined::stretches(bytes, format), Vec::new());
    let ends = stretches.iter().skip(1).map(|&(next, _)| next);
    for (&(start, notation), end) in stretches.iter().zip(ends.chain([bytes.len()])) {
        let stretch = &bytes[start..end];
        let later = match notation {
            Notation::Records(Format::Gib) => gib::later_starts(stretch),
            Notation::Records(Format::Ngf) => ngf::later_starts(stretch),
            Notation::Records(Format::Ugf) => ugf::later_starts(stretch),
            Notation::Records(Format::Ogs) | Notation::Sgf => Vec::new(),
        };
        starts.extend(
            [0].into_iter()
                .chain(later)
                .map(|at| (start + at, notation)),
        );
    }
    starts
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
    let mut record = Record::new();
    let evidence = match format {
        Format::Gib => gib::charset_evidence(bytes),
        Format::Ngf => Evidence::new(bytes),
        Format::Ugf => ugf::charset_evidence(bytes),
        Format::Ogs => unreachable!("{NO_JSON}"),
    };
    let text = charset::decode(bytes, charset, &evidence, first_line, &mut record.warnings);
    let lines = line::lines(&text, first_line);
    match format {
        Format::Gib => gib::read(lines, &mut record),
        Format::Ngf => ngf::read(lines, &mut record),
        Format::Ugf => ugf::read(lines, &mut record),
        Format::Ogs => unreachable!("{NO_JSON}"),
    }?;
    Ok(Converted::new(record.to_sgf(), record.warnings))
}
