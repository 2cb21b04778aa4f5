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
}

impl Symbol {
    /// Beyond the symbols that a pattern needs, these are the marked stones, the marked points and
    /// the letters of Sensei's Library.
    fn of(character: char) -> Option<Symbol> {
        Some(Symbol::Plain(match character {
            'X' | 'B' | '#' | 'Y' | 'Z' => Wanted::Stone(Color::Black),
            'O' | 'W' | '@' | 'Q' | 'P' => Wanted::Stone(Color::White),
            'x' => Wanted::Not(Color::White),
            'o' => Wanted::Not(Color::Black),
            '?' | '*' | '_' => Wanted::Anything,
            '.' | ',' | 'C' | 'S' | 'T' | 'M' | 'a'..='z' => Wanted::Empty,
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
    number: u64,
    /// The column at which `text` starts.
    column: u64,
    /// Without `$$` and the white space at its ends.
    text: &'a str,
    has_dollars: bool,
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
    /// Gives `None` for a line that says nothing about the position.
    pub(super) fn new(number: u64, whole: &'a str) -> Option<Line<'a>> {
        // Forums put a diagram between these tags.
        let text = whole.trim_start();
        let text = text.strip_prefix("[go]").unwrap_or(text).trim_start();
        let after_dollars = text.strip_prefix("$$");
        let text = after_dollars.unwrap_or(text).trim_start();
        let before = &whole[..whole.len() - text.len()];
        let text = text.trim_end();
        let text = text.strip_suffix("[/go]").unwrap_or(text).trim_end();
        let is_link_or_arrow = after_dollars.is_some() && text.starts_with(['[', '{']);
        (!text.is_empty() && !is_link_or_arrow && !text.starts_with("```")).then(|| Line {
            number,
            column: before.chars().count() as u64 + 1,
            text,
            has_dollars: after_dollars.is_some(),
            follows_dollars: before.ends_with('$'),
        })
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

    pub(super) fn as_row(&self) -> Result<Row, PatternError> {
        let edges = [self.text.starts_with(is_edge), self.text.ends_with(is_edge)];
        let ends = self.ends();
        let mut symbols = Vec::new();
        for (column, character) in self.characters() {
            if is_edge(character) && ends.contains(&column) {
                continue;
            }
            let Some(symbol) = Symbol::of(character) else {
                return Err(self.error(column, unknown(character)));
            };
            if symbols.len() == Size::MAX.into() {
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
    /// Sensei's Library always has one, but it is often left behind in copying. So a line that is
    /// laid out as the next one is, such as `$$B . O`, is a row.
    pub(super) fn as_title(&self, next: Option<&Line<'_>>) -> Option<Color> {
        let options = self.text.split_whitespace().next().unwrap_or_default();
        let is_option = |character| matches!(character, 'B' | 'W' | 'c' | 'm' | '0'..='9');
        let has_options = self.follows_dollars && options.chars().all(is_option);
        let is_word = |word: &str| {
            let is_letter = |letter: char| letter.is_alphabetic() && !"XOxo".contains(letter);
            word.starts_with(char::is_alphanumeric)
                && word.chars().any(is_letter)
                && word.chars().count() > 1
        };
        let has_word = !self.text.starts_with(['|', '.', ',', '?'])
            && self.text.split([' ', '\t', '(', '"', '[']).any(is_word);
        let layout = |line: &Line<'_>| {
            let points = line.as_row().ok()?.symbols.len();
            Some((points, line.text.split_whitespace().count()))
        };
        let is_row = layout(self).is_some_and(|own| next.and_then(layout) == Some(own));
        let first = if has_options && options.starts_with('W') {
            Color::White
        } else {
            Color::Black
        };
        (self.has_dollars && (has_options || has_word) && !is_row).then_some(first)
    }

    fn characters(&self) -> impl Iterator<Item = (u64, char)> {
        let all = (self.column..).zip(self.text.chars());
        all.filter(|(_, character)| !character.is_whitespace())
    }
}

fn unknown(character: char) -> String {
    match character {
        '\0' | char::REPLACEMENT_CHARACTER => "this is not text in UTF-8".to_owned(),
        _ if is_edge(character) => {
            format!("{character:?} is an edge, but lies inside the row; a star point is ','")
        }
        _ => format!(
            "{character:?} is no point; use X for black, O for white, . for empty and ? for anything"
        ),
    }
}
