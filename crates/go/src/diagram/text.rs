//! Draws a diagram in characters.

use std::fmt::{self, Formatter};

use kifu::Color;

use super::Diagram;
use super::markup::Mark;
use crate::board::point::Point;
use crate::board::size::column_label;

struct Style {
    /// Black's and White's.
    stones: [&'static str; 2],
    empty: char,
    /// What goes before and after anything drawn on the board.
    wood: [&'static str; 2],
}

const PLAIN: Style = Style {
    stones: ["X", "O"],
    empty: '.',
    wood: ["", ""],
};

/// A stone's own colour is followed by that of the lines again.
const ANSI: Style = Style {
    stones: [
        "\x1b[38;5;16m●\x1b[38;5;94m",
        "\x1b[38;5;231m●\x1b[38;5;94m",
    ],
    empty: '·',
    wood: ["\x1b[48;5;179m\x1b[38;5;94m", "\x1b[0m"],
};

impl Diagram {
    /// Plain text: `X` is black, `O` is white, and the last move is in parentheses.
    pub fn text(&self) -> impl fmt::Display {
        Text(self, &PLAIN)
    }

    /// Text for a terminal, with round stones on a board in ANSI colours.
    pub fn ansi(&self) -> impl fmt::Display {
        Text(self, &ANSI)
    }
}

struct Text<'a>(&'a Diagram, &'a Style);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write(self.0, self.1, f)
    }
}

fn write(diagram: &Diagram, style: &Style, f: &mut Formatter<'_>) -> fmt::Result {
    let caption = &diagram.caption;
    let [on, off] = style.wood;
    for ((stone, player), captures) in style
        .stones
        .iter()
        .zip(&caption.players)
        .zip(caption.captures)
    {
        let pad = if on.is_empty() { "" } else { " " };
        write!(f, "{on}{pad}{stone}{pad}{off} {player}")?;
        if captures > 0 {
            write!(f, ", captured {captures}")?;
        }
        writeln!(f)?;
    }
    for line in [&caption.occasion, &caption.terms]
        .into_iter()
        .filter(|line| !line.is_empty())
    {
        writeln!(f, "{line}")?;
    }
    writeln!(f)?;
    write_board(diagram, style, f)?;
    writeln!(f, "\n{}", caption.progress)
}

fn write_board(diagram: &Diagram, style: &Style, f: &mut Formatter<'_>) -> fmt::Result {
    let size = diagram.board.size();
    // Past column Z, labels have two letters.
    let cell = column_label(size.width() - 1).len();
    let labels: String = (0..size.width())
        .map(|column| format!(" {:>cell$}", column_label(column)))
        .collect();
    let stars: Vec<Point> = size.star_points().collect();
    let [on, off] = style.wood;

    writeln!(f, "   {labels}")?;
    for row in 0..size.height() {
        let label = size.height() - row;
        write!(f, "{label:>2} {on}")?;
        let mut gap = ' ';
        for point in (0..size.width()).map(|column| Point { row, column }) {
            let is_last = diagram.last_point() == Some(point);
            match (is_last, cell) {
                (true, 1) => write!(f, "(")?,
                (true, _) => write!(f, "{gap}(")?,
                (false, _) => write!(f, "{gap:<cell$}")?,
            }
            match diagram.board.get(point) {
                Some(color) => f.write_str(style.stones[usize::from(color == Color::White)])?,
                None => {
                    let plain = if stars.contains(&point) {
                        '+'
                    } else {
                        style.empty
                    };
                    write!(
                        f,
                        "{}",
                        diagram
                            .markup
                            .marks
                            .get(&point)
                            .and_then(symbol)
                            .unwrap_or(plain)
                    )?;
                }
            }
            gap = if is_last { ')' } else { ' ' };
        }
        writeln!(f, "{gap}{off} {label}")?;
    }
    writeln!(f, "   {labels}")
}

/// How a mark on an empty point is shown, if one narrow character that is no stone can do it.
fn symbol(mark: &Mark) -> Option<char> {
    match mark {
        Mark::Label(text) => match *text.as_bytes() {
            [byte] if byte.is_ascii_alphanumeric() => Some(char::from(byte.to_ascii_lowercase())),
            _ => Some('*'),
        },
        Mark::Territory(_) => None,
        _ => Some('*'),
    }
}
