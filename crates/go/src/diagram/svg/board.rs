//! Draws the wood and everything on it.

use std::fmt::{self, Formatter};

use kifu::Color;

use super::paint::{Look, PITCH, ems, fitting};
use crate::board::point::Point;
use crate::board::size::column_label;
use crate::diagram::drawing::Drawing;
use crate::diagram::escape::escaped;
use crate::property::line::Line;
use crate::property::markup::Mark;

/// The width of a number in print, which has to lie within its stone.
const NARROWED: f32 = 23.0;

/// A drawing, and where in the image its wood has its top left corner.
#[derive(Clone, Copy)]
pub(super) struct BoardImage<'a> {
    pub(super) drawing: &'a Drawing,
    pub(super) look: &'a Look,
    pub(super) left: i32,
    pub(super) top: i32,
}

impl<'a> BoardImage<'a> {
    pub(super) fn new(drawing: &'a Drawing, look: &'a Look) -> BoardImage<'a> {
        BoardImage {
            drawing,
            look,
            left: 0,
            top: 0,
        }
    }

    pub(super) fn size(self) -> (i32, i32) {
        let [before, after] = self.borders();
        let span = |lines: usize| before + (lines as i32 - 1) * PITCH + after;
        (
            span(self.drawing.columns().len()),
            span(self.drawing.rows().len()),
        )
    }

    /// From the edge of the wood to the first line, and from the last line to the other edge.
    fn borders(self) -> [i32; 2] {
        match (self.look.is_printed, self.drawing.has_coordinates) {
            (false, true) => [42, 42],
            (false, false) => [24, 24],
            (true, true) => [38, 18],
            (true, false) => [18, 18],
        }
    }

    fn x(self, column: u8) -> i32 {
        let lines = i32::from(column) - i32::from(*self.drawing.columns().start());
        self.left + self.borders()[0] + lines * PITCH
    }

    fn y(self, row: u8) -> i32 {
        let lines = i32::from(row) - i32::from(*self.drawing.rows().start());
        self.top + self.borders()[0] + lines * PITCH
    }

    pub(super) fn at(self, point: Point) -> (i32, i32) {
        (self.x(point.column), self.y(point.row))
    }

    pub(super) fn write(self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_grid(f)?;
        if self.drawing.has_coordinates {
            self.write_coordinates(f)?;
        }
        if !self.look.is_printed {
            self.write_shadows(f)?;
        }
        self.write_stones(f)?;
        self.write_markup(f)
    }

    /// The lines run on past a side that is not the board's edge.
    fn write_grid(self, f: &mut Formatter<'_>) -> fmt::Result {
        let (drawing, (width, height)) = (self.drawing, self.size());
        let (wood, ink) = (self.look.board, self.look.ink_on(None));
        writeln!(
            f,
            r#"<rect class="wood" x="{}" y="{}" width="{width}" height="{height}" rx="5" fill="{wood}"/>"#,
            self.left, self.top
        )?;
        let edges = drawing.edges();
        let beyond = edges.map(|is_edge| if is_edge { 0 } else { PITCH / 2 });
        let (left, top) = self.at(drawing.view.top_left());
        let (right, bottom) = self.at(drawing.view.bottom_right());
        let (left, top) = (left - beyond[0], top - beyond[1]);
        let (right, bottom) = (right + beyond[2], bottom + beyond[3]);
        let (down, across) = (
            |x| format!("M{x} {top}V{bottom}"),
            |y| format!("M{left} {y}H{right}"),
        );

        let columns = drawing.columns().map(|column| down(self.x(column)));
        let lines: String = columns
            .chain(drawing.rows().map(|row| across(self.y(row))))
            .collect();
        writeln!(f, r#"<path stroke="{ink}" stroke-width=".9" d="{lines}"/>"#)?;
        let sides = [down(left), across(top), down(right), across(bottom)];
        let sides = sides.into_iter().zip(edges).filter(|&(_, is_edge)| is_edge);
        let thickness = if self.look.is_printed { 2.6 } else { 1.8 };
        writeln!(
            f,
            r#"<path fill="none" stroke="{ink}" stroke-width="{thickness}" stroke-linecap="square" d="{}"/>"#,
            sides.map(|(side, _)| side).collect::<String>()
        )?;
        for &point in &drawing.hidden {
            let paint = format!(r#"class="wood" fill="{wood}""#);
            write_square(self.at(point), PITCH + 1, &paint, f)?;
        }
        for (x, y) in drawing.star_points().map(|point| self.at(point)) {
            writeln!(f, r#"<circle cx="{x}" cy="{y}" r="3.3" fill="{ink}"/>"#)?;
        }
        Ok(())
    }

    fn write_coordinates(self, f: &mut Formatter<'_>) -> fmt::Result {
        let (left, top) = self.at(self.drawing.view.top_left());
        let (right, bottom) = self.at(self.drawing.view.bottom_right());
        let (sides, font) = if self.look.is_printed {
            (1, 16)
        } else {
            (2, 11)
        };
        let fill = self.look.coordinates;
        writeln!(f, r#"<g font-size="{font}" fill="{fill}">"#)?;
        for column in self.drawing.columns() {
            let (x, label) = (self.x(column), column_label(column));
            for y in &[top - 24, bottom + 32][..sides] {
                write!(f, r#"<text x="{x}" y="{y}">{label}</text>"#)?;
            }
        }
        for row in self.drawing.rows() {
            let (y, label) = (self.y(row) + 4, self.drawing.size.height() - row);
            for x in &[left - 28, right + 28][..sides] {
                write!(f, r#"<text x="{x}" y="{y}">{label}</text>"#)?;
            }
        }
        writeln!(f, "\n</g>")
    }

    /// They go first, so that none falls on a stone.
    fn write_shadows(self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, r##"<g fill="#3a2705" fill-opacity=".3">"##)?;
        for (x, y) in self.drawing.stones.keys().map(|&point| self.at(point)) {
            write!(f, r#"<circle cx="{}" cy="{}" r="15.3"/>"#, x + 1, y + 2)?;
        }
        writeln!(f, "\n</g>")
    }

    fn write_stones(self, f: &mut Formatter<'_>) -> fmt::Result {
        let (drawing, look) = (self.drawing, self.look);
        for (&point, &color) in &drawing.stones {
            let (x, y) = self.at(point);
            look.write_stone(color, (x, y), 15.3, f)?;
            let is_last = drawing.last_move == Some(point);
            let ink = if is_last && !look.is_printed {
                look.accent_on(Some(color))
            } else {
                look.ink_on(Some(color))
            };
            match drawing.number(point) {
                Some(number) if drawing.is_figure => {
                    self.write_text(&number.to_string(), point, ink, f)?
                }
                _ if drawing.has_markup(point) => {}
                Some(number) => self.write_text(&number.to_string(), point, ink, f)?,
                None if is_last => {
                    writeln!(f, r#"<circle cx="{x}" cy="{y}" r="4.5" fill="{ink}"/>"#)?
                }
                None => {}
            }
        }
        Ok(())
    }

    fn write_markup(self, f: &mut Formatter<'_>) -> fmt::Result {
        let (drawing, look, wood) = (self.drawing, self.look, self.look.board);
        for (&point, &owner) in &drawing.territory {
            let paint = match owner {
                Color::Black => r##"fill="#111""##,
                Color::White if look.is_printed => r##"fill="#fff" stroke="#000""##,
                Color::White => r##"fill="#fff""##,
            };
            if !drawing.has_text(point) {
                write_square(self.at(point), 10, paint, f)?;
            }
        }
        for (&point, &mark) in &drawing.marks {
            if !drawing.has_text(point) {
                self.write_mark(mark, point, 1.0, look.ink_on(drawing.stone(point)), f)?;
            }
        }
        for (&point, text) in &drawing.labels {
            let ((x, y), stone) = (self.at(point), drawing.stone(point));
            if stone.is_none() {
                writeln!(
                    f,
                    r#"<circle class="wood" cx="{x}" cy="{y}" r="12" fill="{wood}"/>"#
                )?;
            }
            self.write_text(text, point, look.ink_on(stone), f)?;
        }
        let dimming = format!(r#"class="wood" fill="{wood}" fill-opacity=".6""#);
        for &point in &drawing.dimmed {
            write_square(self.at(point), PITCH, &dimming, f)?;
        }
        (drawing.lines.iter()).try_for_each(|&line| self.write_line(line, false, f))?;
        (drawing.arrows.iter()).try_for_each(|&line| self.write_line(line, true, f))
    }

    /// A number or a label. A mark on the same point goes round it, larger and in another colour.
    fn write_text(self, text: &str, point: Point, ink: &str, f: &mut Formatter<'_>) -> fmt::Result {
        let (x, y) = self.at(point);
        let mark = self.drawing.marks.get(&point);
        if let Some(&mark) = mark {
            let accent = self.look.accent_on(self.drawing.stone(point));
            self.write_mark(mark, point, 1.5, accent, f)?;
        }
        let preferred = self.look.font - if mark.is_some() { 2.0 } else { 0.0 };
        let room = if self.look.is_printed {
            PITCH
        } else {
            PITCH - 8
        };
        let font = fitting(text, preferred, room).max(8.0);
        let baseline = y as f32 + font * 0.36;
        write!(
            f,
            r#"<text x="{x}" y="{baseline:.1}" font-size="{font:.1}" fill="{ink}""#
        )?;
        if self.look.is_printed && ems(text) * font > NARROWED {
            write!(
                f,
                r#" textLength="{NARROWED}" lengthAdjust="spacingAndGlyphs""#
            )?;
        }
        writeln!(f, ">{}</text>", escaped(text))
    }

    fn write_line(self, line: Line, is_arrow: bool, f: &mut Formatter<'_>) -> fmt::Result {
        let ((x1, y1), (x2, y2)) = (self.at(line.from()), self.at(line.to()));
        write!(f, r#"<path d="M{x1} {y1}L{x2} {y2}"#)?;
        if is_arrow {
            let (dx, dy) = (f64::from(x1 - x2), f64::from(y1 - y2));
            let length = (dx * dx + dy * dy).sqrt();
            let (dx, dy) = (dx / length, dy / length);
            for side in [-5.0, 5.0] {
                write!(
                    f,
                    "M{x2} {y2}l{:.1} {:.1}",
                    11.0 * dx - side * dy,
                    11.0 * dy + side * dx
                )?;
            }
        }
        let pointer = self.look.pointer;
        writeln!(
            f,
            r#"" fill="none" stroke="{pointer}" stroke-width="2.5" stroke-linecap="round"/>"#
        )
    }

    fn write_mark(
        self,
        mark: Mark,
        point: Point,
        scale: f32,
        ink: &str,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        let (x, y) = self.at(point);
        let path = match mark {
            Mark::Circle => "M-8 0a8 8 0 0 0 16 0a8 8 0 0 0-16 0",
            // The text needs the middle.
            Mark::Cross if scale > 1.0 => "M-8-8-5-5M8 8 5 5M8-8 5-5M-8 8-5 5",
            Mark::Cross => "M-7-7 7 7M7-7-7 7",
            Mark::Square => "M-7-7H7V7H-7z",
            Mark::Triangle => "M0-10 8.7 5H-8.7z",
            Mark::Selected => {
                let paint = format!(r#"fill="{}" fill-opacity=".3""#, self.look.pointer);
                return write_square((x, y), PITCH, &paint, f);
            }
        };
        writeln!(
            f,
            r#"<path transform="translate({x} {y}) scale({scale})" d="{path}" fill="none" stroke="{ink}" stroke-width="{:.1}"/>"#,
            2.0 / scale / scale
        )
    }
}

fn write_square((x, y): (i32, i32), side: i32, paint: &str, f: &mut Formatter<'_>) -> fmt::Result {
    let (x, y) = (x - side / 2, y - side / 2);
    writeln!(
        f,
        r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" {paint}/>"#
    )
}
