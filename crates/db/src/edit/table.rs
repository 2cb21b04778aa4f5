//! A table of old and new values, as a spreadsheet saves it.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use encoding_rs::{Encoding, UTF_8};
use foldhash::HashMap;
use kifu_output::printable;
use unicode_normalization::UnicodeNormalization;

use crate::error::ParseError;
use crate::numbers::grouped;

/// The rarest in a name comes first: `Ann;Lee, Ann` is from a spreadsheet that writes semicolons.
const DELIMITERS: [u8; 3] = [b'\t', b';', b','];

/// How many rows the delimiter is chosen by.
const SAMPLE_ROWS: usize = 1000;

/// Old values, each with the new one that replaces it.
///
/// ```
/// let table = kifu_db::edit::Table::parse(b"\xEF\xBB\xBFAnn;Lee, Ann\r\n")?;
/// assert_eq!(table.get("Ann"), Some("Lee, Ann"));
/// # Ok::<(), kifu_db::ParseError>(())
/// ```
#[derive(Debug)]
pub struct Table(HashMap<Box<str>, Row>);

#[derive(Debug)]
struct Row {
    line: u32,
    new: Box<str>,
    has_matched: AtomicBool,
}

/// A line's number, and its cells as they are written, up to the last that is not blank.
type Cells = (usize, Vec<String>);

impl Table {
    /// The most bytes that a table may have.
    pub const MAX_LEN: usize = 256 << 20;
    /// The most lines that a table may have. Each takes about 130 bytes of memory.
    pub const MAX_LINES: usize = 7_000_000;

    /// Reads two columns with no heading, in UTF-8 or UTF-16, with commas, semicolons or tabs. Any
    /// further columns are notes.
    pub fn parse(bytes: &[u8]) -> Result<Self, ParseError> {
        if bytes.len() > Self::MAX_LEN {
            return Err(ParseError::new("a table may have up to 256 MiB"));
        }
        let mut text = decode(bytes)?;
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n").into();
        }
        let lines = text.lines().count();
        if lines > Self::MAX_LINES {
            let most = grouped(Self::MAX_LINES as u64);
            return Err(ParseError::new(format_args!(
                "a table may have up to {most} lines"
            )));
        }
        if text.matches('"').count() % 2 == 1 {
            let is_odd = |line: &str| line.matches('"').count() % 2 == 1;
            let line = 1 + text.lines().position(is_odd).unwrap_or(0);
            return Err(at(line, "a quotation mark is not closed"));
        }
        let (text, delimiter) = delimiter(&text)?;
        let mut table = Self(HashMap::default());
        table.0.reserve(lines);
        for (line, cells) in rows(text, delimiter) {
            let [old, new] = values(&cells, delimiter).map_err(|problem| at(line, &problem))?;
            table.insert(line, old, new)?;
        }
        if table.0.is_empty() {
            return Err(ParseError::new("the table has no rows"));
        }
        Ok(table)
    }

    /// The new value. Spaces around the old one do not count, nor does how its accents and spaces
    /// are encoded.
    pub fn get(&self, old: &str) -> Option<&str> {
        let row = self.0.get(&*key(old))?;
        row.has_matched.store(true, Relaxed);
        Some(&row.new)
    }

    /// The line and the old value of each row that [`get`](Self::get) has never found, in order.
    pub fn unmatched(&self) -> Vec<(u32, &str)> {
        let rows = self
            .0
            .iter()
            .filter(|(_, row)| !row.has_matched.load(Relaxed));
        let mut rows: Vec<_> = rows.map(|(old, row)| (row.line, &**old)).collect();
        rows.sort_unstable();
        rows
    }

    fn insert(&mut self, line: usize, old: &str, new: &str) -> Result<(), ParseError> {
        let row = self.0.entry(key(old).into()).or_insert_with(|| Row {
            line: line as u32,
            new: new.into(),
            has_matched: AtomicBool::new(false),
        });
        if *row.new != *new {
            let (old, first) = (printable(old), row.line);
            return Err(at(
                line,
                &format!("'{old}' has another new value on line {first}"),
            ));
        }
        Ok(())
    }
}

/// Old values with the same key are one.
pub(crate) fn key(value: &str) -> Cow<'_, str> {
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

/// The text of the rows, and the delimiter that divides the most of them.
fn delimiter(text: &str) -> Result<(&str, u8), ParseError> {
    // Excel's own way to name the delimiter.
    if let [b's', b'e', b'p', b'=', delimiter, b'\n', ..] = *text.as_bytes() {
        return Ok((&text[5..], delimiter));
    }
    // A quotation mark that is left in a cell most likely belongs to another delimiter's cell.
    let fit = |delimiter| {
        let (mut divided, mut quotes) = (0, 0);
        for (_, cells) in rows(text, delimiter).take(SAMPLE_ROWS) {
            divided += usize::from(cells.len() >= 2);
            quotes += cells.concat().matches('"').count();
        }
        ((divided, Reverse(quotes)), delimiter)
    };
    let [tabs, semicolons, commas] = DELIMITERS.map(fit);
    let is_tie = semicolons.0 == commas.0 && commas.0.0 > tabs.0.0;
    if is_tie && text.matches(',').count() > text.matches(", ").count() {
        return Err(ParseError::new(
            "both commas and semicolons could divide the columns; add a first line sep=, or sep=;",
        ));
    }
    let best = [commas, semicolons, tabs].into_iter().max_by_key(|it| it.0);
    Ok((text, best.unwrap_or(commas).1))
}

/// The rows that are not blank.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Cells> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter);
    let records = builder.from_reader(text.as_bytes()).into_byte_records();
    records.flatten().filter_map(|record| {
        // A record's position is that of the blank lines before it.
        let position = record.position()?;
        let rest = text.as_bytes()[position.byte() as usize..].iter();
        let line = position.line() as usize + rest.take_while(|&&byte| byte == b'\n').count();
        let cell = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let mut cells: Vec<_> = record.iter().map(cell).collect();
        while cells.pop_if(|cell| cell.trim().is_empty()).is_some() {}
        (!cells.is_empty()).then_some((line, cells))
    })
}

/// A row's old and new value.
fn values(cells: &[String], delimiter: u8) -> Result<[&str; 2], String> {
    // No spreadsheet writes a space after its comma, but `Lee, Ann` has one.
    let may_be_name = |cell: &String| delimiter == b',' && cell.starts_with(' ');
    match cells {
        [_, second, third, ..] if may_be_name(second) || may_be_name(third) => Err(format!(
            "expected an old and a new value, not {} values; write a value with a comma as \"Lee, \
             Ann\", and a note as a further column, each with no space before it",
            cells.len()
        )),
        [old, new, ..] if !new.trim().is_empty() => Ok([value(old), value(new)]),
        _ => Err(format!(
            "'{}' has no new value after it",
            printable(value(&cells[0]))
        )),
    }
}

/// `kifu list` puts a `'` before what a spreadsheet would run, so a table made from it may have one.
fn value(cell: &str) -> &str {
    let formula = cell.trim().strip_prefix('\'');
    let formula = formula.filter(|rest| rest.starts_with(['=', '@', '+', '-']));
    formula.unwrap_or(cell.trim())
}

fn at(line: usize, problem: &str) -> ParseError {
    ParseError::new(format_args!("line {line}: {problem}"))
}
