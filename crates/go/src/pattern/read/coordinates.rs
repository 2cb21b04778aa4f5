//! A board with coordinates, among whatever else a program has printed.
//!
//! ```text
//!     A B C         A B C            A  B  C
//!  2  . X(O) 2    2 . X1O2        2  . [1](2) 2
//!  1  . + .  1    1 . . .         1  .  +  .  1
//!     A B C                          A  B  C
//! kifu, GNU Go     KataGo        a figure of kifu's
//! ```

use kifu::Color;

use super::figure::{self, Area, Caption};
use super::line::{Line, Row, Symbol, unknown};
use super::rows::Rows;
use crate::board::size::{Size, column_label};
use crate::pattern::error::PatternError;
use crate::pattern::query::Query;
use crate::pattern::shape::{Edges, Wanted};

/// The lines of one board.
pub(super) struct PrintedBoard<'l, 'a> {
    rows: &'l [Line<'a>],
    columns: Option<Columns>,
    /// Whether an edge is drawn above the rows, and below them.
    edges: [bool; 2],
    /// What `kifu show` writes beneath it.
    caption: Option<Caption<'l, 'a>>,
}

/// The board of these lines, if they have one. Of a sheet it is the last figure.
pub(super) fn find<'l, 'a>(
    lines: &'l [Line<'a>],
) -> Result<Option<PrintedBoard<'l, 'a>>, PatternError> {
    let (mut boards, mut start) = (Vec::new(), 0);
    while let Some(skipped) = lines[start..].iter().position(may_start_board) {
        let (above, rest) = lines.split_at(start + skipped);
        let height = rest.iter().map_while(split_number).count();
        let (rows, below) = rest.split_at(height);
        boards.extend(PrintedBoard::new(above, rows, below));
        start += skipped + height;
    }
    if let Some(shown) = boards.iter().rposition(|board| board.caption.is_some()) {
        // A sheet's comments may draw boards of their own.
        if boards[shown].caption.is_some_and(|it| it.is_of_sheet) {
            return Ok(Some(boards.swap_remove(shown)));
        }
        boards.retain(|board| board.caption.is_some() || board.rows.len() > 1);
    }
    match boards.get(1).map(|second| second.rows[0]) {
        Some(row) => Err(row.error(row.column, "a second board starts here; a file holds one")),
        None => Ok(boards.pop()),
    }
}

/// A row's number, and what follows it.
fn split_number<'a>(line: &Line<'a>) -> Option<(u8, Line<'a>)> {
    let digits = line.text.bytes().take_while(u8::is_ascii_digit).count();
    let number = line.text[..digits].parse().ok()?;
    Some((number, line.after(digits))).filter(|(_, rest)| !rest.text.is_empty())
}

/// Whether a line has a number, and is not prose such as `3 hits`.
fn may_start_board(line: &Line<'_>) -> bool {
    split_number(line).is_some_and(|(_, rest)| {
        let is_letter = |it: char| it.is_alphabetic() && !"XOxo".contains(it);
        !rest.text.chars().take(2).all(is_letter) || rest.text.len() == 1
    })
}

/// What a line of letters tells.
#[derive(Clone, Copy)]
struct Columns {
    first: u8,
    count: u8,
    is_spaced: bool,
}

impl Columns {
    /// Reads letters in order, in either case and with or without `I`, up to any other word.
    fn read(line: &Line<'_>) -> Option<Columns> {
        let without_i: fn(u8) -> String = column_label;
        let with_i: fn(u8) -> String = |column| char::from(b'A' + column).into();
        // A part of a wide board may start at a column with two letters.
        let ways = [
            (without_i, 1, 0..25),
            (with_i, 1, 0..25),
            (without_i, 2, 25..Size::MAX),
        ];
        let readings = ways
            .into_iter()
            .filter_map(|(label, letters, mut columns)| {
                let initial = line.text.get(..letters)?.to_ascii_uppercase();
                let first = columns.find(|&column| label(column) == initial)?;
                let (mut end, mut words) = (first, 0);
                for word in line.text.split_whitespace() {
                    let (mut letters, mut next) = (String::new(), end);
                    while letters.len() < word.len() && next < Size::MAX {
                        letters += &label(next);
                        next += 1;
                    }
                    if !letters.eq_ignore_ascii_case(word) {
                        break;
                    }
                    (end, words) = (next, words + 1);
                }
                let (count, is_spaced) = (end - first, words > 1 || end - first == 1);
                (count > 0).then_some(Columns {
                    first,
                    count,
                    is_spaced,
                })
            });
        let columns = readings.rev().max_by_key(|columns| columns.count)?;
        // A title such as `$$Bc` or `$$ A ko` starts with letters in order too.
        let is_only_letter = line.text.len() == 1 && !line.has_dollars;
        let least = if line.has_dollars && !columns.is_spaced {
            3
        } else {
            2
        };
        (is_only_letter || columns.count >= least).then_some(columns)
    }
}

impl<'l, 'a> PrintedBoard<'l, 'a> {
    /// `None` if the numbers are more likely stones, as in a diagram that starts with `1 2 .`.
    fn new(above: &[Line<'_>], rows: &'l [Line<'a>], below: &'l [Line<'a>]) -> Option<Self> {
        let edges =
            [above.last(), below.first()].map(|line| line.and_then(Line::as_edge).is_some());
        let below = &below[edges[1].into()..];
        let width = |line: &Line<'_>| Some(line.as_row([false; 2]).ok()?.symbols.len());
        // `a b c` above `1 . .` is a row of points.
        let is_letters = |line: &&Line<'_>| width(line).is_none() || width(line) != width(&rows[0]);
        let [upper, lower] = [above.iter().nth_back(edges[0].into()), below.first()]
            .map(|line| line.filter(is_letters).and_then(Columns::read));
        let numbers = || rows.iter().filter_map(split_number);
        let is_twice = |(number, rest): (u8, Line<'_>)| rest.text.ends_with(&format!(" {number}"));
        let are_no_stones = numbers().all(is_twice) || numbers().any(|(number, _)| number == 11);
        let columns = upper.or(lower);
        (columns.is_some() || (rows.len() > 2 && are_no_stones)).then(|| PrintedBoard {
            rows,
            columns,
            edges,
            caption: upper.and(lower).and_then(|_| Caption::read(&below[1..])),
        })
    }

    /// `first` is the colour of stone 1.
    pub(super) fn read(&self, first: Color) -> Result<Query, PatternError> {
        let (mut rows, mut numbers) = (Rows::default(), Vec::<u8>::new());
        let has_hashes =
            (self.rows.iter()).any(|line| !line.has_dollars && line.text.contains('#'));
        for line in self.rows {
            let Some((number, rest)) = split_number(line) else {
                continue;
            };
            let follows = match numbers[..] {
                [] => true,
                [last] => number.abs_diff(last) == 1,
                [.., before, last] => number.abs_diff(last) == 1 && number != before,
            };
            if !follows {
                let message = format!("row {number} does not follow the row before it");
                return Err(line.error(line.column, message));
            }
            numbers.push(number);
            rows.push(line, self.read_row(number, rest, has_hashes)?)?;
        }
        let size = rows
            .size()
            .expect("a board has a row, and a row has a point");
        let edges = self.edges(size, rows.edges, [numbers[0], numbers[numbers.len() - 1]]);
        let area = Area {
            size,
            first_column: self.columns.map_or(0, |columns| columns.first),
            top: numbers[0],
            is_whole_board: edges == [true; 4],
        };
        let changes = figure::changes(&rows.in_figure, self.caption, area, &self.rows[0])?;
        Ok(rows.into_query(size, edges, changes, first))
    }

    /// Reads the points in what follows a row's number.
    fn read_row(
        &self,
        number: u8,
        mut rest: Line<'_>,
        has_hashes: bool,
    ) -> Result<Row, PatternError> {
        let (whole, number) = (rest, number.to_string());
        let width = self.columns.map(|columns| usize::from(columns.count));
        let left = take(&mut rest, "|");
        let mut symbols = Vec::new();
        while Some(symbols.len()) != width
            && let Some(character) = rest.text.chars().next().filter(|&it| it != '|')
            && !(rest.text == number && (width.is_none() || self.caption.is_some()))
        {
            let column = rest.column;
            if symbols.len() == usize::from(Size::MAX) {
                return Err(rest.error(column, "a row has more than 52 points"));
            }
            let (len, symbol) = match (character, in_figure(rest.text), rest.text.as_bytes()) {
                (_, Some(found), _) => found,
                ('(' | ')', ..) => {
                    rest = rest.after(1);
                    continue;
                }
                // KataGo numbers the last three moves.
                ('X' | 'O', _, [_, b'1'..=b'3', ..])
                    if self.columns.is_some_and(|it| it.is_spaced) =>
                {
                    (2, Symbol::of(character))
                }
                // `kifu show` draws marks and labels so.
                ('*' | '0'..='9', ..) if self.caption.is_some() => (1, Symbol::of('.')),
                // sgfmill draws `#` and `o`.
                ('o', ..) if has_hashes => (1, Some(Symbol::Plain(Wanted::Stone(Color::White)))),
                _ => (character.len_utf8(), Symbol::of(character)),
            };
            symbols.push((
                column,
                symbol.ok_or_else(|| rest.error(column, unknown(character)))?,
            ));
            rest = rest.after(len);
        }
        take(&mut rest, ")");
        let right = take(&mut rest, "|");
        // GNU Go goes on with the captures.
        let has_ended = right || rest.text.is_empty() || rest.text.starts_with(&number);
        let message = match width {
            Some(width) if width != symbols.len() || !has_ended => {
                format!("this row should have {width} points, one for each letter")
            }
            _ if symbols.is_empty() => "this row has no points".to_owned(),
            _ => {
                return Ok(Row {
                    edges: [left, right],
                    symbols,
                });
            }
        };
        Err(whole.error(whole.column, message))
    }

    /// Edges that are drawn count. Otherwise the coordinates tell: a board from A1 on is whole, and
    /// any other is a part of 19 by 19. So are some rows or columns that were cut out of that.
    fn edges(&self, size: Size, [left, right]: [bool; 2], [top, bottom]: [u8; 2]) -> Edges {
        let drawn = [self.edges[0], left, self.edges[1], right];
        if drawn.contains(&true) {
            return drawn;
        }
        let (side, width) = (Size::STANDARD.width(), size.width());
        let has_all_columns = width == side || width == top.max(bottom);
        let first = (self.columns.map(|it| it.first)).or(has_all_columns.then_some(0));
        let is_strip = (width == side) != (size.height() == side) && self.caption.is_none();
        if first == Some(0) && top.min(bottom) == 1 && !is_strip {
            return [true; 4];
        }
        let (highest, lowest) = if top < bottom { (1, side) } else { (side, 1) };
        let (top, bottom) = (top == highest, bottom == lowest);
        [
            top,
            first == Some(0),
            bottom,
            first.is_some_and(|first| first + width == side),
        ]
    }
}

fn take(line: &mut Line<'_>, start: &str) -> bool {
    let is_there = line.text.starts_with(start);
    if is_there {
        *line = line.after(start.len());
    }
    is_there
}

/// The `[12]` or `(12)` that the text starts with, and its length.
fn in_figure(text: &str) -> Option<(usize, Option<Symbol>)> {
    let (color, closing) = match text.as_bytes() {
        [b'[', ..] => (Color::Black, ']'),
        [b'(', ..] => (Color::White, ')'),
        _ => return None,
    };
    let end = 1 + text[1..].bytes().take_while(u8::is_ascii_digit).count();
    let number = text[1..end]
        .parse()
        .ok()
        .filter(|_| text[end..].starts_with(closing))?;
    Some((end + 1, Some(Symbol::InFigure(number, color))))
}
