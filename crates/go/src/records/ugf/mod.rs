//! UGF and UGI, the format of Pandanet, whose sections are in the style of an INI file.
//!
//! `[Header]` has `Key=value` lines, and `[Data]` the moves. `QP,B1,1,0` is the column and row from
//! `A`, the colour and player, the move's number, and the seconds taken. Handicap stones have the
//! number 0, and a column of `Y` or `Z` is a pass, which may have no number.

mod commentary;
mod fields;

use kifu::{Charset, Color};

use self::commentary::Commentary;
use self::fields::Fields;
use super::charset::Evidence;
use super::error::{Error, Quoted};
use super::header;
use super::line::{self, Line, Lines};
use super::record::Record;
use super::tree::Play;
use crate::board::handicap::ThirdStone;

pub(super) const OPENING: &str = "[Header]";

/// A move has so many fields, unless its writer leaves out the seconds throughout.
const FIELDS_OF_MOVE: usize = 4;

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Header,
    Data,
    ReviewNode,
    ReviewComment,
    Figure,
    /// Addresses on the server.
    Remote,
    /// Nothing should follow it.
    End,
    /// Photographs, or a section that is not known.
    LeftOut,
}

const SECTIONS: [(&str, Section); 8] = [
    (OPENING, Section::Header),
    ("[Data]", Section::Data),
    ("[ReviewNode]", Section::ReviewNode),
    ("[ReviewComment]", Section::ReviewComment),
    ("[Figure]", Section::Figure),
    ("[Remote]", Section::Remote),
    ("[End]", Section::End),
    ("[Files]", Section::LeftOut),
];

pub(super) fn is_start(bytes: &[u8]) -> bool {
    let mut lines = line::raw_lines(bytes).map(|(_, line)| line);
    lines.any(|line| line.eq_ignore_ascii_case(OPENING.as_bytes()))
        && ["Hdcp", "PlayerB", "CoordinateType"]
            .iter()
            .any(|key| raw_value(bytes, key).is_some())
}

pub(super) fn later_starts(bytes: &[u8]) -> Vec<usize> {
    line::later_starts(bytes, OPENING)
}

pub(super) fn charset_evidence(bytes: &[u8]) -> Evidence<'_> {
    let name = raw_value(bytes, "Lang").filter(|name| !name.is_empty());
    let name = String::from_utf8_lossy(name.unwrap_or(b"SJIS"));
    Evidence {
        declared: Charset::from_name(&name),
        ..Evidence::new(bytes)
    }
}

fn raw_value<'a>(bytes: &'a [u8], key: &str) -> Option<&'a [u8]> {
    line::raw_lines(bytes).find_map(|(_, line)| {
        let (name, rest) = line.split_at_checked(key.len())?;
        let value = rest.trim_ascii().strip_prefix(b"=")?.trim_ascii();
        name.eq_ignore_ascii_case(key.as_bytes()).then_some(value)
    })
}

pub(super) fn read<'a>(lines: impl Lines<'a>, record: &mut Record) -> Result<(), Error> {
    let first = lines.clone().next().map_or(1, |line| line.number);
    let lines = in_sections(lines);
    // A line that no line break ends, if it has any text.
    let unended = lines.clone().last().filter(|(_, line)| has_content(line));
    let section = |wanted| {
        let lines = lines
            .clone()
            .filter(move |&(section, _)| section == Some(wanted));
        // The first line is the section's name.
        lines
            .map(|(_, line)| line)
            .filter(|line| known_section(line.text).is_none())
    };
    let has = |wanted| lines.clone().any(|(section, _)| section == Some(wanted));
    let missing =
        |name| Error::damaged(first, format_args!("this UGF record has no {name} section"));

    if !has(Section::Header) {
        return Err(missing(OPENING));
    }
    let fields = Fields::gather(section(Section::Header).filter(has_content), record);
    fields.read(record)?;
    if !has(Section::Data) {
        return Err(missing("[Data]"));
    }
    let rows = Rows {
        from_bottom: fields.counts_rows_from_bottom(),
        height: record.size.height().into(),
    };
    let mut fields_before = FIELDS_OF_MOVE;
    for line in section(Section::Data).filter(has_content) {
        let fields = line.text.trim_end_matches(',').split(',').count();
        let is_unended = unended.is_some_and(|(_, last)| last.number == line.number);
        if is_unended && fields < fields_before && !is_stray(line) {
            let (moves, quoted) = (record.tree.last(), Quoted(line.text));
            let message =
                format!("the record is cut short: it ends after {moves} moves, within {quoted}");
            return Err(Error::damaged(line.number, message));
        }
        fields_before = fields.min(FIELDS_OF_MOVE);
        read_move(line, rows, record)?;
    }
    if let Some((Some(Section::ReviewNode), line)) = unended
        && line.text.starts_with("NODE")
    {
        let message = "the review ends with no line break; took its last move for whole";
        record.warnings.guess(line.number, message);
    }
    if let Some(handicap) = fields.handicap() {
        read_handicap(handicap, record)?;
    }

    let mut commentary = Commentary::new(record, |row| rows.to_top(row - 1));
    commentary.read_nodes(section(Section::ReviewNode).filter(has_content));
    commentary.read_comments(section(Section::ReviewComment));
    commentary.read_figures(section(Section::Figure));
    for (section, line) in lines.clone().filter(|(_, line)| has_content(line)) {
        if section.is_none()
            || (section == Some(Section::End) && known_section(line.text).is_none())
        {
            record.skip(line);
        } else if section == Some(Section::LeftOut) && is_section_name(line.text) {
            let name = Quoted(line.text);
            record
                .warnings
                .left_out(line.number, format_args!("the section {name}"));
        }
    }
    Ok(())
}

fn has_content(line: &Line<'_>) -> bool {
    !line.text.is_empty() && !line.text.starts_with(['#', ';'])
}

fn known_section(text: &str) -> Option<Section> {
    (SECTIONS.into_iter())
        .find_map(|(name, section)| name.eq_ignore_ascii_case(text).then_some(section))
}

fn is_section_name(text: &str) -> bool {
    text.starts_with('[') && text.ends_with(']')
}

/// Each line, with the section that it is in or starts.
fn in_sections<'a>(
    lines: impl Lines<'a>,
) -> impl Iterator<Item = (Option<Section>, Line<'a>)> + Clone {
    lines.scan(None, |section, line| {
        if is_section_name(line.text) {
            // A comment may have a line such as `[laughs]`.
            let has_prose = matches!(section, Some(Section::ReviewComment | Section::Figure));
            let unknown = if has_prose {
                *section
            } else {
                Some(Section::LeftOut)
            };
            *section = known_section(line.text).or(unknown);
        }
        Some((*section, line))
    })
}

/// Which way the record counts rows.
#[derive(Clone, Copy)]
struct Rows {
    from_bottom: bool,
    height: i64,
}

impl Rows {
    fn to_top(self, row: i64) -> i64 {
        if self.from_bottom {
            self.height - 1 - row
        } else {
            row
        }
    }
}

/// The length of the move that this line starts with.
pub(super) fn move_len(line: &[u8]) -> Option<usize> {
    let [
        b'A'..=b'Z',
        b'A'..=b'Z',
        b',',
        b'B' | b'W' | b'M',
        _,
        b',',
        numbers @ ..,
    ] = line
    else {
        return None;
    };
    let numbers_len = (numbers.iter()).take_while(|byte| byte.is_ascii_digit() || **byte == b',');
    Some(line.len() - numbers.len() + numbers_len.count())
}

/// Whether a line among the moves is one of the commentary, such as `.EndFig` or an advertisement.
fn is_stray(line: Line<'_>) -> bool {
    line.text.starts_with('.')
}

fn read_move(line: Line<'_>, rows: Rows, record: &mut Record) -> Result<(), Error> {
    if is_stray(line) {
        record.skip(line);
        return Ok(());
    }
    let expected = || Error::expected(line.number, "a move such as QP,B1,1,0", line.text);
    let mut parts = line.text.split(',').map(str::trim);
    let mut part = || parts.next().unwrap_or_default();
    let (point, player, number) = (part(), part(), part());
    let point = match *point.as_bytes() {
        [column @ (b'Y' | b'Z'), _] if column - b'A' >= record.size.width() => None,
        [column @ b'A'..=b'Z', row @ b'A'..=b'Z'] => {
            let [column, row] = [column, row].map(|letter| i64::from(letter - b'A'));
            Some(record.point(line, column, rows.to_top(row))?)
        }
        _ => return Err(expected()),
    };
    let color = match player.as_bytes() {
        [b'B', ..] => Color::Black,
        [b'W', ..] => Color::White,
        b"MK" if point.is_none() => record.to_play(record.tree.last()),
        _ => return Err(expected()),
    };
    let play = Play { color, point };
    match (point, number, number.parse()) {
        (None, "", _) | (None, _, Ok(0)) => record.play_unnumbered(play),
        (Some(point), _, Ok(0)) if record.tree.last() == 0 => {
            record.setup.insert(point, color);
        }
        (_, _, Ok(number)) => record.play(line, number, play),
        (_, _, Err(_)) => return Err(expected()),
    }
    Ok(())
}

fn read_handicap(value: Line<'_>, record: &mut Record) -> Result<(), Error> {
    let stones = header::handicap(value)?;
    let white_starts = (record.tree.plays().next()).is_some_and(|play| play.color == Color::White);
    if stones >= 2 && record.setup.is_empty() && white_starts {
        let message = "no handicap stones are listed, so they were put on the traditional points";
        record.warnings.guess(value.number, message);
        return record.place_handicap(value, stones, ThirdStone::BottomRight);
    }
    if stones >= 2 {
        record.set("HA", value.with(&stones.to_string()));
    }
    Ok(())
}
