//! One line of a diagram: an edge, a row of points, or a title.

use kifu::Color;

use crate::board::size::Size;
use crate::pattern::error::PatternError;
use crate::pattern::shape::Wanted;

/// What is drawn on a point.
#[derive(Clone, Copy, Debug)]
pub(super) enum Symbol {
    Plain(Wanted),
    /// A stone that is played, from 1 to 10.
    Numbered(u8),
    /// A move of one of kifu's figures, which is `[12]` if it is Black's and else `(12)`.
    InFigure(u32, Color),
}

impl Symbol {
    /// Beyond the symbols that a pattern needs, these are the marked stones, the marked points and
    /// the letters of Sensei's Library.
    pub(super) fn of(character: char) -> Option<Symbol> {
        Some(Symbol::Plain(match character {
            'X' | 'B' | '#' | 'Y' | 'Z' => Wanted::Stone(Color::Black),
            'O' | 'W' | '@' | 'Q' | 'P' => Wanted::Stone(Color::White),
            'x' => Wanted::Not(Color::White),
            'o' => Wanted::Not(Color::Black),
            '?' | '*' | '_' => Wanted::Anything,
            '.' | ',' | '+' | '·' | 'C' | 'S' | 'T' | 'M' | 'a'..='z' => Wanted::Empty,
            '1'..='9' => return Some(Symbol::Numbered(character as u8 - b'0')),
            '0' => return Some(Symbol::Numbered(10)),
            _ => return None,
        }))
    }
}

/// Editors turn `--` into a longer dash.
fn is_dash(character: char) -> bool {
    matches!(character, '-' | '–' | '—')
}

fn is_edge(character: char) -> bool {
    is_dash(character) || matches!(character, '|' | '+')
}

/// A line that has something on it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub(super) number: u64,
    /// The column at which `text` starts.
    pub(super) column: u64,
    /// Without `$$` and the white space at its ends.
    pub(super) text: &'a str,
    pub(super) has_dollars: bool,
    /// Whether `text` follows `$$` with no space between.
    follows_dollars: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Row {
    /// Whether it has an edge on the left and on the right.
    pub(super) edges: [bool; 2],
    /// Each with its column in the line.
    pub(super) symbols: Vec<(u64, Symbol)>,
}

impl<'a> Line<'a> {
    /// Gives `None` for a line that is blank, or only opens or closes a block.
    pub(super) fn new(number: u64, whole: &'a str) -> Option<Line<'a>> {
        // Forums put a diagram between these tags.
        let text = whole.trim_start();
        let text = text.strip_prefix("[go]").unwrap_or(text).trim_start();
        let after_dollars = text.strip_prefix("$$");
        let text = after_dollars.unwrap_or(text).trim_start();
        let before = &whole[..whole.len() - text.len()];
        let text = text.trim_end();
        let text = text.strip_suffix("[/go]").unwrap_or(text).trim_end();
        let is_blank = text.is_empty() && after_dollars.is_none();
        (!is_blank && !text.starts_with("```")).then(|| Line {
            number,
            column: before.chars().count() as u64 + 1,
            text,
            has_dollars: after_dollars.is_some(),
            follows_dollars: before.ends_with('$'),
        })
    }

    /// Whether it has more than `$$`, a link or an arrow.
    pub(super) fn is_drawn(&self) -> bool {
        !(self.text.is_empty() || self.has_dollars && self.text.starts_with(['[', '{']))
    }

    /// What follows the first so many bytes, and the white space after them.
    pub(super) fn after(&self, len: usize) -> Line<'a> {
        let text = self.text[len..].trim_start();
        let before = &self.text[..self.text.len() - text.len()];
        Line {
            column: self.column + before.chars().count() as u64,
            text,
            ..*self
        }
    }

    pub(super) fn error(&self, column: u64, message: impl std::fmt::Display) -> PatternError {
        PatternError::new(self.number, column, message)
    }

    /// The columns of its first and its last character.
    pub(super) fn ends(&self) -> [u64; 2] {
        let length = self.text.chars().count() as u64;
        [self.column, self.column + length - 1]
    }

    /// If it is the top or bottom edge, whether it has a corner on the left and on the right.
    pub(super) fn as_edge(&self) -> Option<[bool; 2]> {
        let is_all_edge = self.characters().all(|(_, character)| is_edge(character));
        (is_all_edge && self.text.contains(is_dash))
            .then(|| [self.text.starts_with('+'), self.text.ends_with('+')])
    }

    pub(super) fn may_have_edges(&self) -> [bool; 2] {
        [self.text.starts_with(is_edge), self.text.ends_with(is_edge)]
    }

    /// A `+` is an edge only on those `sides` that are known to have one.
    pub(super) fn as_row(&self, sides: [bool; 2]) -> Result<Row, PatternError> {
        let is_plus = [self.text.starts_with('+'), self.text.ends_with('+')];
        let edges =
            [0, 1].map(|side| self.may_have_edges()[side] && (sides[side] || !is_plus[side]));
        let ends = self.ends();
        let mut symbols = Vec::new();
        for (column, character) in self.characters() {
            if (0..2).any(|side| edges[side] && ends[side] == column) {
                continue;
            }
            let Some(symbol) = Symbol::of(character) else {
                return Err(self.error(column, unknown(character)));
            };
            if symbols.len() == usize::from(Size::MAX) {
                return Err(self.error(column, "a row has more than 52 points"));
            }
            symbols.push((column, symbol));
        }
        if symbols.is_empty() {
            return Err(self.error(self.column, "this row has no points"));
        }
        Ok(Row { edges, symbols })
    }

    /// If a diagram's first line is its title, as `$$Wc The taisha` is, the colour of stone 1.
    ///
    /// In Sensei's Library the first line is always the title, but it is often left behind in
    /// copying. So an edge stays one, and so does a row that can be nothing else or is laid out as
    /// the next, such as `$$B . O`.
    pub(super) fn as_title(&self, following: &[Line<'_>]) -> Option<Color> {
        let layout = |line: &Line<'_>| {
            let points = line.as_row([false; 2]).ok()?.symbols.len();
            Some((points, line.text.split_whitespace().count()))
        };
        let is_spaced = (self.text.split_whitespace()).all(|word| word.chars().count() == 1);
        let has_only_points = self.characters().all(|(_, it)| ".,+|?*XOxo".contains(it));
        let is_part = match following {
            [top, _, ..] if top.as_edge().is_some() => false,
            [next, ..] if next.as_edge().is_none() => {
                self.as_edge().is_some()
                    || (self.text.contains(['.', '|']) && (is_spaced || has_only_points))
                    || layout(self).is_some_and(|own| layout(next) == Some(own))
            }
            _ => self.is_drawn(),
        };
        let is_white = self.follows_dollars && self.text.starts_with('W');
        let first = if is_white { Color::White } else { Color::Black };
        (self.has_dollars && !is_part).then_some(first)
    }

    fn characters(&self) -> impl Iterator<Item = (u64, char)> {
        let all = (self.column..).zip(self.text.chars());
        all.filter(|(_, character)| !character.is_whitespace())
    }
}

pub(super) fn unknown(character: char) -> String {
    match character {
        '\0' | char::REPLACEMENT_CHARACTER => "this is not text in UTF-8".to_owned(),
        '●' | '▐' => {
            "a stone that is copied from a terminal has lost its colour; use X and O, \
                      as `kifu show -o FILE` does"
                .to_owned()
        }
        _ if is_edge(character) => format!("{character:?} is an edge, but lies inside the row"),
        _ => format!(
            "{character:?} is no point; use X for black, O for white, . for empty and ? for anything"
        ),
    }
}
