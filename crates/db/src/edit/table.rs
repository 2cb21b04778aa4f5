//! A table of old and new values, as a spreadsheet saves it.

use std::borrow::Cow;
use std::collections::hash_map::Entry;

use encoding_rs::{Encoding, UTF_8};
use foldhash::HashMap;
use kifu_output::printable;
use unicode_normalization::UnicodeNormalization;

use crate::error::ParseError;

/// The rarest in a name comes first: `Ann;Lee, Ann` is from a spreadsheet that writes semicolons.
const DELIMITERS: [u8; 3] = [b'\t', b';', b','];

/// Old values, each with the new one that replaces it.
///
/// ```
/// let table = kifu_db::edit::Table::parse(b"\xEF\xBB\xBFAnn;Lee, Ann\r\n")?;
/// assert_eq!(table.get("Ann"), Some("Lee, Ann"));
/// # Ok::<(), kifu_db::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table(HashMap<String, Row>);

#[derive(Clone, Debug)]
struct Row {
    line: usize,
    new: String,
}

/// A line's number, and its cells up to the last that is not empty.
type Cells = (usize, Vec<String>);

impl Table {
    /// Reads two columns with no heading, in UTF-8 or UTF-16, with commas, semicolons or tabs.
    pub fn parse(bytes: &[u8]) -> Result<Self, ParseError> {
        let text = decode(bytes)?.replace("\r\n", "\n").replace('\r', "\n");
        if text.matches('"').count() % 2 == 1 {
            let is_odd = |line: &str| line.matches('"').count() % 2 == 1;
            let line = 1 + text.lines().position(is_odd).unwrap_or(0);
            return Err(at(line, "a quotation mark is not closed"));
        }
        let mut table = HashMap::<String, Row>::default();
        for (line, cells) in split(&text)? {
            let [old, new] = <[String; 2]>::try_from(cells).map_err(|it| miscounted(line, &it))?;
            match table.entry(key(&old).into_owned()) {
                Entry::Vacant(free) => _ = free.insert(Row { line, new }),
                Entry::Occupied(row) if row.get().new == new => {}
                Entry::Occupied(row) => {
                    let (old, first) = (printable(&old), row.get().line);
                    return Err(at(
                        line,
                        &format!("'{old}' has another new value on line {first}"),
                    ));
                }
            }
        }
        if table.is_empty() {
            return Err(ParseError::new("the table has no rows"));
        }
        Ok(Self(table))
    }

    /// The new value. Spaces around the old one do not count, nor does how its accents and spaces
    /// are encoded.
    pub fn get(&self, old: &str) -> Option<&str> {
        self.0.get(&*key(old)).map(|row| &*row.new)
    }
}

fn key(value: &str) -> Cow<'_, str> {
    match value.trim() {
        ascii if ascii.is_ascii() => ascii.into(),
        other => other.replace('\u{a0}', " ").nfc().collect(),
    }
}

/// A legacy charset is not guessed at, since a wrong guess would be written into the games.
fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ParseError> {
    let (encoding, bom) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let (text, is_damaged) = encoding.decode_without_bom_handling(&bytes[bom..]);
    match text.find(|c| c == '\0' || (is_damaged && c == char::REPLACEMENT_CHARACTER)) {
        Some(place) => Err(at(
            1 + text[..place].matches('\n').count(),
            "this is not text in UTF-8; save the table as \"CSV UTF-8\"",
        )),
        None => Ok(text),
    }
}

/// Divides the text at the delimiter that gives the most rows of two cells.
fn split(text: &str) -> Result<Vec<Cells>, ParseError> {
    // Excel's own way to name the delimiter.
    if let [b's', b'e', b'p', b'=', delimiter, b'\n', ..] = *text.as_bytes() {
        return Ok(read(&text[5..], delimiter));
    }
    let [tabs, semicolons, commas] = DELIMITERS.map(|delimiter| read(text, delimiter));
    // A quotation mark that is left in a cell most likely belongs to another delimiter's cell.
    let fit = |rows: &Vec<Cells>| {
        let pairs = rows.iter().filter(|(_, cells)| cells.len() == 2).count();
        let cells = rows.iter().flat_map(|(_, cells)| cells);
        let quotes: usize = cells.map(|cell| cell.matches('"').count()).sum();
        (pairs, std::cmp::Reverse(quotes))
    };
    let is_tie = fit(&semicolons) == fit(&commas) && fit(&commas).0 > fit(&tabs).0;
    if is_tie && text.matches(',').count() > text.matches(", ").count() {
        return Err(ParseError::new(
            "both commas and semicolons could divide the columns; add a first line sep=, or sep=;",
        ));
    }
    let best = [commas, semicolons, tabs].into_iter().max_by_key(fit);
    Ok(best.unwrap_or_default())
}

/// The rows that are not empty.
fn read(text: &str, delimiter: u8) -> Vec<Cells> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter);
    let (mut rows, mut line, mut counted) = (Vec::new(), 1, 0);
    for record in builder
        .from_reader(text.as_bytes())
        .byte_records()
        .flatten()
    {
        // A record's position is that of the blank lines before it.
        let start = record.position().map_or(0, |at| at.byte() as usize);
        let rest = text.as_bytes()[start..].iter();
        let start = start + rest.take_while(|&&byte| byte == b'\n').count();
        line += text.as_bytes()[counted..start]
            .iter()
            .filter(|&&it| it == b'\n')
            .count();
        counted = start;
        let mut cells: Vec<_> = record.iter().map(cell).collect();
        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
        rows.extend((!cells.is_empty()).then_some((line, cells)));
    }
    rows
}

/// `kifu list` puts a `'` before what a spreadsheet would run, so a table made from it may have one.
fn cell(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    let formula = text.trim().strip_prefix('\'');
    let formula = formula.filter(|rest| rest.starts_with(['=', '@', '+', '-']));
    formula.unwrap_or(text.trim()).to_owned()
}

fn miscounted(line: usize, cells: &[String]) -> ParseError {
    let problem = match cells {
        [old] => format!("'{}' has no new value after it", printable(old)),
        _ => format!(
            "expected an old and a new value, not {} values; remove any further column, and write a \
             value with a comma as \"Lee, Ann\", with no space before it",
            cells.len()
        ),
    };
    at(line, &problem)
}

fn at(line: usize, problem: &str) -> ParseError {
    ParseError::new(format_args!("line {line}: {problem}"))
}
