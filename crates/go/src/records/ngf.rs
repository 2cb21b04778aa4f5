//! NGF, the format of WBaduk and Cyberoro: a header whose lines are known by their place, and then
//! one move a line.
//!
//! `PMABBREER` is `PM`, the move's number in base 26 (`AB` is 1), its colour, its column and row
//! from the top left (`B` is the first), and its row and column again. `AA` is a pass.
//! `IDB[12] text[EndTxt]` is a comment on move 12.

use kifu::Color;

use super::error::Error;
use super::header;
use super::line::{self, Line, Lines};
use super::record::Record;
use super::tree::Play;
use crate::board::handicap::ThirdStone;
use crate::info::outcome::Outcome;

/// On which of a header's lines each value stands. The title is on line 0.
struct HeaderLines {
    /// What every line starts with.
    prefix: &'static str,
    /// White's line, before Black's.
    white: usize,
    size: usize,
    handicap: usize,
    komi: usize,
    date: usize,
    site: Option<usize>,
    result: Option<usize>,
    /// The number of moves, which ends the header.
    moves: usize,
}

const USUAL: HeaderLines = HeaderLines {
    prefix: "",
    size: 1,
    white: 2,
    site: Some(4),
    handicap: 5,
    komi: 7,
    date: 8,
    result: Some(10),
    moves: 11,
};

const OLDER: HeaderLines = HeaderLines {
    prefix: "GI",
    white: 1,
    date: 5,
    size: 6,
    handicap: 7,
    komi: 9,
    site: None,
    result: None,
    moves: 10,
};

/// The words of the Thai client's results, which [`Outcome`] does not know.
const THAI: [(&str, &str); 4] = [
    ("ดำ", " black "),
    ("ขาว", " white "),
    ("ชนะ", " wins "),
    ("ด้วยแต้ม", " by "),
];
const MOVE_LEN: usize = "PMABBREER".len();
const IN_PLAY: &str = "Progressing!";

/// The layout of the header that these lines start with, judged by where its short numbers stand.
fn layout_at<'a>(lines: impl Iterator<Item = &'a [u8]> + Clone) -> Option<&'static HeaderLines> {
    [&OLDER, &USUAL].into_iter().find(|layout| {
        let prefix = layout.prefix.as_bytes();
        let header = lines.clone().map_while(|line| line.strip_prefix(prefix));
        let is_number = |index| {
            let line = header.clone().nth(index).unwrap_or_default().trim_ascii();
            matches!(line.len(), 1..=5) && line.iter().all(|byte| b"0123456789-.".contains(byte))
        };
        let numbers = [
            layout.size,
            layout.handicap,
            layout.handicap + 1,
            layout.komi,
        ];
        numbers.into_iter().all(is_number) && !is_number(layout.white) && !is_number(layout.date)
    })
}

fn is_move(line: &[u8]) -> bool {
    matches!(line, [b'P', b'M', _, _, b'B' | b'W', ..])
        && (line.get(..MOVE_LEN)).is_some_and(|letters| letters.iter().all(u8::is_ascii_uppercase))
}

/// The length of the move that this line starts with.
pub(super) fn move_len(line: &[u8]) -> Option<usize> {
    is_move(line).then_some(MOVE_LEN)
}

/// Whether these lines are the rest of a whole header, as text of another format never is.
pub(super) fn follow_title<'a>(lines: impl Iterator<Item = &'a [u8]> + Clone) -> bool {
    let older = OLDER.prefix.as_bytes();
    // This spares nearly every line the rest.
    let may_fit = |first: &[u8]| first.starts_with(older) || matches!(first.len(), 1..=5);
    if !lines.clone().next().is_some_and(may_fit) {
        return false;
    }
    let mut lines = [older].into_iter().chain(lines);
    let count = layout_at(lines.clone()).and_then(|layout| {
        lines
            .nth(layout.moves)?
            .strip_prefix(layout.prefix.as_bytes())
    });
    count.is_some_and(|count| count.first().is_some_and(u8::is_ascii_digit))
}

pub(super) fn is_start(bytes: &[u8]) -> bool {
    let mut lines = line::raw_lines(bytes).map(|(_, line)| line);
    if !lines.clone().any(is_move) {
        return false;
    }
    std::iter::from_fn(|| {
        let layout = layout_at(lines.clone());
        lines.next().map(|_| layout)
    })
    .any(|layout| layout.is_some())
}

/// A record starts at a header. If its header is damaged, it is known by its first move.
pub(super) fn later_starts(bytes: &[u8]) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut lines = line::raw_lines(bytes);
    let (mut has_header, mut after_moves) = (false, None);
    loop {
        let is_header = layout_at(lines.clone().map(|(_, line)| line)).is_some();
        let Some((start, line)) = lines.next() else {
            return starts;
        };
        let next = lines.clone().next().map_or(bytes.len(), |(next, _)| next);
        if is_header {
            if has_header || after_moves.is_some() {
                // A file with no last line break leaves its last move before the next one's title.
                let text = bytes[start..].trim_ascii_start();
                let after_move = bytes.len() - text.len() + MOVE_LEN;
                starts.push(if is_move(line) { after_move } else { start });
            }
            (has_header, after_moves) = (true, None);
        } else if is_move(line) {
            if line.starts_with(b"PMAB") {
                starts.extend(after_moves);
            }
            after_moves = Some(next);
        }
    }
}

pub(super) fn read<'a>(lines: impl Lines<'a>, record: &mut Record) -> Result<(), Error> {
    let (layout, mut lines) = find_header(lines, record);
    let header: Vec<_> = (lines.by_ref().take(layout.moves + 1))
        .map(|line| line.with(line.text.strip_prefix(layout.prefix).unwrap_or(line.text)))
        .collect();
    let early_move = header.iter().find(|line| is_move(line.text.as_bytes()));
    if let Some(line) = early_move.or(header.last().filter(|_| header.len() <= layout.moves)) {
        let lines = layout.moves + 1;
        let message = format!("the header ends early: it should have {lines} lines");
        return Err(Error::damaged(line.number, message));
    }
    record.size = header::size(header[layout.size])?;
    let stones = header::handicap(header[layout.handicap])?;
    read_info(&header, layout, stones, record);

    read_body(lines, record)?;
    let third = third_stone(header[layout.handicap], stones, record);
    record.place_handicap(header[layout.handicap], stones, third)?;
    check_count(header[layout.moves], record);
    if layout.result.is_none() {
        guess_older_info(header[layout.white], record);
    }
    Ok(())
}

/// The lines from the title on. If nothing looks like a header, one is expected at the start, so
/// that the error names the line that is wrong.
fn find_header<'a, L: Lines<'a>>(lines: L, record: &mut Record) -> (&'static HeaderLines, L) {
    let mut rest = lines.clone();
    for skipped in 0.. {
        if let Some(layout) = layout_at(rest.clone().map(|line| line.text.as_bytes())) {
            lines.take(skipped).for_each(|line| record.skip(line));
            return (layout, rest);
        }
        if rest.next().is_none() {
            break;
        }
    }
    let is_older = (lines.clone().take(2)).all(|line| line.text.starts_with(OLDER.prefix));
    (if is_older { &OLDER } else { &USUAL }, lines)
}

fn read_info(header: &[Line<'_>], layout: &HeaderLines, stones: u32, record: &mut Record) {
    for (color, index) in [
        (Color::Black, layout.white + 1),
        (Color::White, layout.white),
    ] {
        let player = header[index];
        let words = player.text.rsplit_once(char::is_whitespace);
        match words.and_then(|(name, rank)| Some((name, header::rank(rank)?))) {
            Some((name, rank)) => record.set_player(color, player.with(name), &rank.to_string()),
            None => record.set_player(color, player, ""),
        }
    }
    record.set_date(header[layout.date]);
    // The half point of an even game's komi is not written.
    let lacks_half = |komi: f64| stones == 0 && komi.fract() == 0.0;
    record.set_komi(header[layout.komi], |komi| {
        if lacks_half(komi) { komi + 0.5 } else { komi }
    });
    if let Some(result) = layout.result.map(|index| header[index]) {
        match outcome(result.text) {
            Some(outcome) => record.set("RE", result.with(&outcome.to_string())),
            None if ["", IN_PLAY].contains(&result.text) => {}
            None => record.keep_unread("result", result),
        }
    }
    record.set("GN", header[0]);
    if let Some(site) = layout.site {
        record.set("PC", header[site]);
    }
}

fn outcome(text: &str) -> Option<Outcome> {
    let text = (THAI.iter()).fold(text.to_owned(), |text, (thai, word)| {
        text.replace(thai, word)
    });
    match text.split_once(">>") {
        // In `白棋12子 >> 白方(94):黑方(82)` the totals show that 子 is a point, and White won.
        Some((margin, _)) => {
            let margin = margin.replace('子', "目");
            Outcome::find(&margin).or_else(|| Outcome::find(&format!("{margin} wins")))
        }
        None => Outcome::find(&text),
    }
}

fn read_body<'a>(lines: impl Lines<'a>, record: &mut Record) -> Result<(), Error> {
    let mut commented = None;
    for mut line in lines {
        if let Some(comment) = line.text.strip_prefix("IDB[")
            && let Some((number, text)) = comment.split_once(']')
            && let Ok(number) = number.parse::<usize>()
        {
            (commented, line) = (Some(number.min(record.tree.last())), line.with(text));
        } else if is_move(line.text.as_bytes()) {
            commented = None;
        }
        if let Some(node) = commented {
            let closed = line.text.strip_suffix("[EndTxt]");
            record.comment(node, line.with(closed.unwrap_or(line.text)));
            commented = commented.filter(|_| closed.is_none());
        } else if line.text.starts_with("PM") {
            read_move(line, record)?;
        } else if !is_comment_count(line.text) {
            record.skip(line);
        }
    }
    Ok(())
}

fn is_comment_count(text: &str) -> bool {
    (text.strip_prefix(OLDER.prefix)).is_some_and(|count| count.parse::<u32>().is_ok())
}

fn read_move(line: Line<'_>, record: &mut Record) -> Result<(), Error> {
    let bytes = line.text.as_bytes();
    let (high, low, color, column, row) = match *bytes {
        [_, _, high, low, color, column, row, row_again, column_again]
            if is_move(bytes) && (column, row) == (column_again, row_again) =>
        {
            (high - b'A', low - b'A', color, column - b'A', row - b'A')
        }
        _ => {
            return Err(Error::expected(
                line.number,
                "a move such as PMABBREER",
                line.text,
            ));
        }
    };
    let point = match (column, row) {
        (0, 0) => None,
        _ => Some(record.point(line, i64::from(column) - 1, i64::from(row) - 1)?),
    };
    let color = if color == b'B' {
        Color::Black
    } else {
        Color::White
    };
    record.play(
        line,
        u32::from(high) * 26 + u32::from(low),
        Play { color, point },
    );
    Ok(())
}

/// Converters disagree on the third of three stones, so it goes in the top left unless the game
/// shows that to be empty.
fn third_stone(line: Line<'_>, stones: u32, record: &mut Record) -> ThirdStone {
    let played = record.tree.plays().filter_map(|play| play.point);
    let third = ThirdStone::TopLeft.unless_played_on(record.size, played);
    let corner = match third {
        ThirdStone::BottomRight => "bottom right",
        ThirdStone::TopLeft => "top left",
    };
    if stones == 3 {
        let message =
            format!("put the third handicap stone in the {corner}; NGF does not say where");
        record.warnings.guess(line.number, message);
    }
    third
}

/// The header's count may or may not include passes.
fn check_count(count: Line<'_>, record: &mut Record) {
    let moves = record.tree.last();
    let stones = record.tree.plays().filter_map(|play| play.point).count();
    match count.text.parse::<usize>() {
        Ok(count) if (stones..=moves).contains(&count) => {}
        Ok(stated) => record.warnings.numbering(
            count.number,
            format_args!("the header counts {stated} moves, but the record has {moves}"),
        ),
        Err(_) => record.skip(count),
    }
}

/// The older layout does not say who is White, and only its last comment has the result.
fn guess_older_info(white: Line<'_>, record: &mut Record) {
    let message = "took the first player for White, as in newer NGF records";
    record.warnings.guess(white.number, message);
    if let Some(outcome) = outcome(record.tree[record.tree.last()].comment.trim()) {
        record.set("RE", white.with(&outcome.to_string()));
        let message = format!("took the result {outcome} from the comment on the last move");
        record.warnings.guess(white.number, message);
    }
}
