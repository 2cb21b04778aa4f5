//! Draws a diagram in characters.

use std::fmt::{self, Formatter};

use kifu::Color;

use super::caption::{Caption, Heading};
use super::drawing::Drawing;
use crate::board::point::Point;
use crate::board::size::column_label;

const WIDTH_OF_NOTES: usize = 78;

pub(super) struct Style {
    /// Black's and White's.
    stones: [&'static str; 2],
    /// What goes before and after the number of a move of Black's, and of White's. Each is one
    /// character wide.
    numbers: [[&'static str; 2]; 2],
    empty: char,
    /// What goes before and after anything drawn on the board.
    wood: [&'static str; 2],
}

pub(super) const PLAIN: Style = Style {
    stones: ["X", "O"],
    numbers: [["[", "]"], ["(", ")"]],
    empty: '.',
    wood: ["", ""],
};

/// A stone's own colours are followed by those of the board again.
pub(super) const ANSI: Style = Style {
    stones: [
        "\x1b[38;5;16m●\x1b[38;5;94m",
        "\x1b[38;5;231m●\x1b[38;5;94m",
    ],
    numbers: [
        [
            "\x1b[38;5;16m▐\x1b[48;5;16m\x1b[38;5;231m",
            "\x1b[48;5;179m\x1b[38;5;16m▌\x1b[38;5;94m",
        ],
        [
            "\x1b[38;5;231m▐\x1b[48;5;231m\x1b[38;5;16m",
            "\x1b[48;5;179m\x1b[38;5;231m▌\x1b[38;5;94m",
        ],
    ],
    empty: '·',
    wood: ["\x1b[48;5;179m\x1b[38;5;94m", "\x1b[0m"],
};

/// Turns what was drawn for a terminal into plain text.
pub(crate) fn without_colors(text: &str) -> String {
    let pieces = |style: &Style| [style.numbers[0], style.numbers[1], style.stones, style.wood];
    let pairs = (pieces(&ANSI).into_iter().flatten()).zip(pieces(&PLAIN).into_iter().flatten());
    pairs.fold(text.to_owned(), |text, (colored, plain)| {
        text.replace(colored, plain)
    })
}

pub(super) struct Text<'a> {
    heading: Option<&'a Heading>,
    drawing: &'a Drawing,
    caption: &'a Caption,
    style: &'a Style,
}

impl<'a> Text<'a> {
    pub(super) fn new(
        heading: Option<&'a Heading>,
        drawing: &'a Drawing,
        caption: &'a Caption,
        style: &'a Style,
    ) -> Text<'a> {
        Text {
            heading,
            drawing,
            caption,
            style,
        }
    }
}

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if let Some(heading) = self.heading {
            write_heading(heading, self.drawing.is_figure, self.style, f)?;
            writeln!(f)?;
        }
        match self.drawing {
            figure if figure.is_figure => write_figure(figure, self.style, f)?,
            position if position.has_coordinates => write_position(position, self.style, f)?,
            shape => write_shape(shape, self.style, f)?,
        }
        if !self.caption.progress.is_empty() {
            writeln!(f, "\n{}", self.caption.progress)?;
        }
        let notes = self.caption.lines_of_notes(WIDTH_OF_NOTES);
        notes.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}

pub(super) fn write_heading(
    heading: &Heading,
    has_numbers: bool,
    style: &Style,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    let [on, off] = style.wood;
    let pad = if on.is_empty() { "" } else { " " };
    for side in 0..2 {
        write!(f, "{on}{pad}{}{pad}{off} ", style.stones[side])?;
        // In colour, it is plain whose a number is.
        if has_numbers && on.is_empty() {
            write!(f, "{} ", style.numbers[side].join("n"))?;
        }
        f.write_str(&heading.players[side])?;
        if heading.captures[side] > 0 {
            write!(f, ", captured {}", heading.captures[side])?;
        }
        writeln!(f)?;
    }
    [&heading.occasion, &heading.terms]
        .into_iter()
        .filter(|line| !line.is_empty())
        .try_for_each(|line| writeln!(f, "{line}"))
}

fn write_position(drawing: &Drawing, style: &Style, f: &mut Formatter<'_>) -> fmt::Result {
    // Past column Z, labels have two letters.
    let cell = column_label(drawing.view.bottom_right().column).len();
    let labels: String = (drawing.columns())
        .map(|column| format!(" {:>cell$}", column_label(column)))
        .collect();
    let width = labels.len() + 1;
    write_with_coordinates(drawing, &labels, width, style, f, |row, f| {
        let mut gap = ' ';
        for point in drawing.columns().map(|column| Point { row, column }) {
            let is_last = drawing.last_move == Some(point);
            match (is_last, cell) {
                (true, 1) => write!(f, "(")?,
                (true, _) => write!(f, "{gap}(")?,
                (false, _) => write!(f, "{gap:<cell$}")?,
            }
            write_point(drawing, point, style, f)?;
            gap = if is_last { ')' } else { ' ' };
        }
        write!(f, "{gap}")
    })
}

/// Each point is as wide as the longest number in its brackets.
fn write_figure(drawing: &Drawing, style: &Style, f: &mut Formatter<'_>) -> fmt::Result {
    let highest = drawing.numbers.values().map(|it| it.number).max();
    let digits = highest.unwrap_or(0).to_string().len();
    let labels: String = (drawing.columns())
        .map(|column| format!("{:>1$} ", column_label(column), digits + 1))
        .collect();
    write_with_coordinates(drawing, &labels, labels.len(), style, f, |row, f| {
        for point in drawing.columns().map(|column| Point { row, column }) {
            if let Some((number, &color)) = drawing.number(point).zip(drawing.stones.get(&point)) {
                let [open, close] = style.numbers[usize::from(color == Color::White)];
                let padding = digits - number.to_string().len();
                write!(f, "{:padding$}{open}{number}{close}", "")?;
            } else {
                write!(f, "{:digits$}", "")?;
                write_point(drawing, point, style, f)?;
                f.write_str(" ")?;
            }
        }
        Ok(())
    })
}

/// Puts the coordinates around rows of this width. A part of the board has lines along those sides
/// that are edges, since its coordinates do not tell the board's size.
fn write_with_coordinates(
    drawing: &Drawing,
    labels: &str,
    width: usize,
    style: &Style,
    f: &mut Formatter<'_>,
    write_row: impl Fn(u8, &mut Formatter<'_>) -> fmt::Result,
) -> fmt::Result {
    let is_part = drawing.edges().contains(&false);
    let [left, top, right, bottom] = drawing.edges().map(|is_edge| is_edge && is_part);
    let ([before, after], edge) = outline([left, right], width);
    let [on, off] = style.wood;
    let labels = format!("   {:1$}{2}", "", before.len(), labels.trim_end());
    writeln!(f, "{labels}")?;
    if top {
        writeln!(f, "   {on}{edge}{off}")?;
    }
    for row in drawing.rows() {
        let label = drawing.size.height() - row;
        write!(f, "{label:>2} {on}{before}")?;
        write_row(row, f)?;
        writeln!(f, "{after}{off} {label}")?;
    }
    if bottom {
        writeln!(f, "   {on}{edge}{off}")?;
    }
    writeln!(f, "{labels}")
}

/// What stands on the left and the right of a row of this width, and the line above or below it.
fn outline(edges: [bool; 2], width: usize) -> ([&'static str; 2], String) {
    let sides = |mark| edges.map(|is_edge| if is_edge { mark } else { "" });
    (sides("|"), sides("+").join(&"-".repeat(width)))
}

/// A part of the board with no coordinates, and with lines along those sides that are edges.
fn write_shape(drawing: &Drawing, style: &Style, f: &mut Formatter<'_>) -> fmt::Result {
    let [left, top, right, bottom] = drawing.edges();
    let ([before, after], edge) = outline([left, right], 2 * drawing.columns().len() + 1);
    let [on, off] = style.wood;
    let end = if on.is_empty() && !right { "" } else { " " };
    if top {
        writeln!(f, "{on}{edge}{off}")?;
    }
    for row in drawing.rows() {
        write!(f, "{on}{before}")?;
        for column in drawing.columns() {
            f.write_str(" ")?;
            write_point(drawing, Point { row, column }, style, f)?;
        }
        writeln!(f, "{end}{after}{off}")?;
    }
    if bottom {
        writeln!(f, "{on}{edge}{off}")?;
    }
    Ok(())
}

/// One character: a stone, or else a label if a narrow character that is no stone can show it.
fn write_point(
    drawing: &Drawing,
    point: Point,
    style: &Style,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    if let Some(&color) = drawing.stones.get(&point) {
        return f.write_str(style.stones[usize::from(color == Color::White)]);
    }
    let symbol = match drawing.labels.get(&point).map(String::as_bytes) {
        Some(&[byte]) if byte.is_ascii_alphanumeric() || byte == b'?' => {
            char::from(byte.to_ascii_lowercase())
        }
        Some(_) => '*',
        None if drawing.hidden.contains(&point) => '?',
        None if drawing.marks.contains_key(&point) => '*',
        None if drawing.star_points().any(|star| star == point) => '+',
        None => style.empty,
    };
    write!(f, "{symbol}")
}
