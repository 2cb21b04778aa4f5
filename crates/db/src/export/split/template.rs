//! File names that are made of a game's fields.

use std::path::PathBuf;
use std::str::FromStr;

use kifu_output::{LONGEST_NAME, is_unfit_for_name, portable_name, promises_packing};

use super::source::bare_name;
use crate::error::ParseError;
use crate::field::Field;
use crate::record::Record;

/// Stands for a value that is null or blank.
const MISSING: &str = "unknown";
/// A name's own text must leave each of its fields so many bytes.
const SHORTEST_FIELD: usize = 8;

/// A path with fields in braces, such as `{event}/{date}-{black}.sgf`. It parses from that text.
///
/// Only the template's own slashes make folders, whatever the games hold.
///
/// ```
/// use kifu_db::{NameTemplate, Record};
///
/// let template: NameTemplate = "{date}/{black}-{white}".parse()?;
/// let game = kifu::games(b"(;DT[1933]PB[Go/Wu])").next().unwrap()?;
/// let name = template.name(&Record::new("a.sgf", game));
/// assert_eq!(name, std::path::Path::new("1933/Go_Wu-unknown.sgf"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct NameTemplate {
    /// The folders, and then the file.
    parts: Vec<Vec<Piece>>,
}

#[derive(Clone, Debug)]
enum Piece {
    Text(String),
    Field(Field),
}

impl NameTemplate {
    /// The game's relative path.
    pub fn name(&self, record: &Record<'_>) -> PathBuf {
        self.parts.iter().map(|part| fill(part, record)).collect()
    }

    /// How many folders come before the file's name.
    pub fn depth(&self) -> usize {
        self.parts.len() - 1
    }

    /// The fields in it.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        self.parts.iter().flatten().filter_map(Piece::field)
    }
}

impl Piece {
    fn field(&self) -> Option<&Field> {
        match self {
            Self::Text(_) => None,
            Self::Field(field) => Some(field),
        }
    }
}

fn fill(part: &[Piece], record: &Record<'_>) -> String {
    let fields = part.iter().filter_map(Piece::field);
    let values: Vec<_> = fields.map(|field| value(field, record)).collect();
    let longest = longest_value(&values, LONGEST_NAME - own_length(part));
    let (mut name, mut values) = (String::new(), values.iter());
    for piece in part {
        match piece {
            Piece::Text(text) => name.push_str(text),
            Piece::Field(_) => {
                let cut = |value: &'_ String| value.floor_char_boundary(longest);
                name.extend(values.next().map(|value| &value[..cut(value)]));
            }
        }
    }
    // A dot would hide the file, and commands would take a hyphen for a flag.
    if part[0].field().is_some() && name.starts_with(['.', '-']) {
        name.replace_range(..1, "_");
    }
    portable_name(&name)
}

fn value(field: &Field, record: &Record<'_>) -> String {
    let text = match field.name() {
        "source" => bare_name(record.source()).to_owned(),
        _ => record.field(field).to_string(),
    };
    match text.trim() {
        "" => MISSING.to_owned(),
        trimmed => trimmed.to_owned(),
    }
}

/// The length to cut values to, so that they fit together and the short ones stay whole.
fn longest_value(values: &[String], mut room: usize) -> usize {
    let mut lengths: Vec<_> = values.iter().map(String::len).collect();
    lengths.sort_unstable();
    for (index, &length) in lengths.iter().enumerate() {
        let share = room / (lengths.len() - index);
        if length > share {
            return share;
        }
        room -= length;
    }
    usize::MAX
}

fn own_length(part: &[Piece]) -> usize {
    let length = |piece: &Piece| match piece {
        Piece::Text(text) => text.len(),
        Piece::Field(_) => 0,
    };
    part.iter().map(length).sum()
}

impl FromStr for NameTemplate {
    type Err = ParseError;

    fn from_str(template: &str) -> Result<Self, ParseError> {
        let mut path = template.trim().trim_start_matches("./").to_owned();
        if promises_packing(path.as_ref()) {
            return Err(ParseError::new(
                "the files are plain SGF, so end the name in .sgf",
            ));
        }
        let extension = path.rsplit_once('.').map_or("", |(_, end)| end);
        let has_extension = !extension.is_empty() && extension.chars().all(char::is_alphanumeric);
        if !has_extension && path.ends_with(|c| !matches!(c, '/' | '\\' | '.')) {
            path.push_str(".sgf");
        }
        let parts = path.split(['/', '\\']).map(|part| match part {
            "" | "." | ".." => Err(ParseError::expected(
                "a file's path inside the output folder, such as {event}/{black}-{white}.sgf",
                template,
            )),
            _ => pieces(part),
        });
        let parts = parts.collect::<Result<_, _>>()?;
        Ok(Self { parts })
    }
}

fn pieces(part: &str) -> Result<Vec<Piece>, ParseError> {
    let unpaired = || ParseError::expected("each field between { and }, such as {black}", part);
    let (mut pieces, mut rest) = (Vec::new(), part);
    while !rest.is_empty() {
        let (text, braced) = rest.split_at(rest.find(['{', '}']).unwrap_or(rest.len()));
        if let Some(unfit) = text.chars().find(|&c| is_unfit_for_name(c)) {
            let message = format_args!("not every system allows {unfit:?} in a name");
            return Err(ParseError::new(message));
        }
        pieces.extend((!text.is_empty()).then(|| Piece::Text(text.to_owned())));
        if braced.is_empty() {
            break;
        }
        let inside = braced.strip_prefix('{').and_then(|it| it.split_once('}'));
        let (name, after) = inside.ok_or_else(unpaired)?;
        pieces.push(Piece::Field(name.parse()?));
        rest = after;
    }
    let fields = pieces.iter().filter_map(Piece::field).count();
    if own_length(&pieces) + fields * SHORTEST_FIELD > LONGEST_NAME {
        let message = format_args!("a name has room for only {LONGEST_NAME} bytes");
        return Err(ParseError::new(message));
    }
    Ok(pieces)
}
