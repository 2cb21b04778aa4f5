//! Draws a diagram as SVG.
//!
//! Only presentation attributes are used, since a style sheet would leak into a page that holds
//! the image inline. Several images in a page share their ids, which always define the same.

use std::fmt::{self, Formatter};

use kifu::Color;

use super::Diagram;
use super::markup::{Line, Mark};
use crate::board::point::Point;
use crate::board::size::{Size, column_label};

/// The distance between lines.
const PITCH: i32 = 32;
/// From the edge of the wood to the first line, with room for coordinates.
const BORDER: i32 = 42;
/// Around the wood.
const PADDING: i32 = 14;
const HEADER: i32 = 46;
const CAPTION_LINE: i32 = 20;
/// A small board still needs room for its caption.
const LEAST_WIDTH: i32 = 368;
/// Long words shrink to this size, and then the image widens.
const LEAST_FONT: f32 = 11.0;
/// What a name's half of the header holds besides the name.
const NAME_MARGIN: i32 = PADDING + 34;

const PAPER: &str = "#fbf8f1";
const WOOD: &str = "#e3bb70";
const INK: &str = "#2e2416";
const FADED: &str = "#75654a";
const ACCENT: &str = "#c62828";
const ACCENT_ON_BLACK: &str = "#ff9c8a";
const POINTER: &str = "#1558b0";

const DEFINITIONS: &str = r##"<defs>
<radialGradient id="kifu-slate" cx=".36" cy=".3" r=".7"><stop stop-color="#5c5c60"/><stop offset=".55" stop-color="#202022"/><stop offset="1" stop-color="#0b0b0c"/></radialGradient>
<radialGradient id="kifu-shell" cx=".36" cy=".3" r=".8"><stop stop-color="#fff"/><stop offset=".6" stop-color="#f3f1ea"/><stop offset="1" stop-color="#cbc7bb"/></radialGradient>
</defs>"##;

/// Where things go in the image.
#[derive(Clone, Copy)]
struct Layout {
    size: Size,
    width: i32,
    wood_left: i32,
    wood_width: i32,
    wood_height: i32,
}

impl Layout {
    fn new(size: Size, players: &[String], lines: &[&String]) -> Layout {
        let span = |lines: u8| (i32::from(lines) - 1) * PITCH + 2 * BORDER;
        let (wood_width, wood_height) = (span(size.width()), span(size.height()));
        let least = |text: &str| (ems(text) * LEAST_FONT).ceil() as i32;
        let width = (players.iter().map(|name| 2 * (least(name) + NAME_MARGIN)))
            .chain(lines.iter().map(|line| least(line) + 2 * PADDING))
            .fold(LEAST_WIDTH.max(wood_width + 2 * PADDING), i32::max);
        Layout {
            size,
            width,
            wood_left: (width - wood_width) / 2,
            wood_width,
            wood_height,
        }
    }

    fn x(self, column: u8) -> i32 {
        self.wood_left + BORDER + i32::from(column) * PITCH
    }

    fn y(self, row: u8) -> i32 {
        HEADER + BORDER + i32::from(row) * PITCH
    }

    fn at(self, point: Point) -> (i32, i32) {
        (self.x(point.column), self.y(point.row))
    }
}

impl Diagram {
    /// An SVG image that needs no other file and can stand inline in HTML.
    pub fn svg(&self) -> impl fmt::Display {
        Svg(self)
    }
}

struct Svg<'a>(&'a Diagram);

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write(self.0, f)
    }
}

fn write(diagram: &Diagram, f: &mut Formatter<'_>) -> fmt::Result {
    let caption = &diagram.caption;
    let mut lines = vec![&caption.progress, &caption.terms, &caption.occasion];
    lines.retain(|line| !line.is_empty());
    let layout = Layout::new(diagram.board.size(), &caption.players, &lines);
    let (width, footer) = (layout.width, HEADER + layout.wood_height + 4);
    let height = footer + CAPTION_LINE * lines.len() as i32 + PADDING;

    writeln!(
        f,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">"#
    )?;
    let [black, white] = &caption.players;
    writeln!(
        f,
        "<title>{} against {}. {}</title>",
        escaped(black),
        escaped(white),
        caption.progress
    )?;
    writeln!(f, "{DEFINITIONS}")?;
    writeln!(
        f,
        r#"<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>"#
    )?;
    write_players(diagram, layout, f)?;
    write_grid(layout, f)?;
    write_stones(diagram, layout, f)?;
    write_markup(diagram, layout, f)?;
    for (line, number) in lines.into_iter().zip(1..) {
        let (y, fill) = (
            footer + CAPTION_LINE * number,
            if number == 1 { INK } else { FADED },
        );
        let font = fitting(line, 13.0, width - 2 * PADDING);
        writeln!(
            f,
            r#"<text x="{}" y="{y}" font-size="{font:.1}" fill="{fill}">{}</text>"#,
            width / 2,
            escaped(line)
        )?;
    }
    writeln!(f, "</svg>")
}

fn write_players(diagram: &Diagram, layout: Layout, f: &mut Formatter<'_>) -> fmt::Result {
    let sides = [
        (Color::Black, PADDING + 11, 17, "start"),
        (Color::White, layout.width - PADDING - 11, -17, "end"),
    ];
    for ((color, x, inward, anchor), player) in sides.into_iter().zip(&diagram.caption.players) {
        write_stone(color, (x, HEADER / 2 + 1), 10.0, f)?;
        let font = fitting(player, 16.0, layout.width / 2 - NAME_MARGIN);
        writeln!(
            f,
            r#"<text x="{}" y="{}" font-size="{font:.1}" text-anchor="{anchor}" fill="{INK}">{}</text>"#,
            x + inward,
            HEADER / 2 + 6,
            escaped(player),
        )?;
    }
    Ok(())
}

fn write_grid(layout: Layout, f: &mut Formatter<'_>) -> fmt::Result {
    let Layout {
        size,
        wood_left,
        wood_width,
        wood_height,
        ..
    } = layout;
    let (left, top) = (layout.x(0), layout.y(0));
    let (right, bottom) = (layout.x(size.width() - 1), layout.y(size.height() - 1));
    writeln!(
        f,
        r#"<rect x="{wood_left}" y="{HEADER}" width="{wood_width}" height="{wood_height}" rx="5" fill="{WOOD}"/>"#
    )?;
    write!(f, r#"<path stroke="{INK}" stroke-width=".9" d=""#)?;
    (0..size.width()).try_for_each(|column| write!(f, "M{} {top}V{bottom}", layout.x(column)))?;
    (0..size.height()).try_for_each(|row| write!(f, "M{left} {}H{right}", layout.y(row)))?;
    writeln!(f, r#""/>"#)?;
    writeln!(
        f,
        r#"<path fill="none" stroke="{INK}" stroke-width="1.8" d="M{left} {top}H{right}V{bottom}H{left}Z"/>"#
    )?;
    for (x, y) in size.star_points().map(|point| layout.at(point)) {
        writeln!(f, r#"<circle cx="{x}" cy="{y}" r="3.3" fill="{INK}"/>"#)?;
    }

    writeln!(f, r##"<g font-size="11" fill="#5d4620">"##)?;
    for column in 0..size.width() {
        for y in [top - 24, bottom + 32] {
            write!(
                f,
                r#"<text x="{}" y="{y}">{}</text>"#,
                layout.x(column),
                column_label(column)
            )?;
        }
    }
    for row in 0..size.height() {
        for x in [left - 28, right + 28] {
            write!(
                f,
                r#"<text x="{x}" y="{}">{}</text>"#,
                layout.y(row) + 4,
                size.height() - row
            )?;
        }
    }
    writeln!(f, "\n</g>")
}

fn write_stones(diagram: &Diagram, layout: Layout, f: &mut Formatter<'_>) -> fmt::Result {
    let stones = || {
        layout
            .size
            .points()
            .filter_map(|point| Some((point, diagram.board.get(point)?)))
    };
    // Shadows go first, so that none falls on a stone.
    writeln!(f, r##"<g fill="#3a2705" fill-opacity=".3">"##)?;
    for (x, y) in stones().map(|(point, _)| layout.at(point)) {
        write!(f, r#"<circle cx="{}" cy="{}" r="15.3"/>"#, x + 1, y + 2)?;
    }
    writeln!(f, "\n</g>")?;
    for (point, color) in stones() {
        let (x, y) = layout.at(point);
        write_stone(color, (x, y), 15.3, f)?;
        if diagram.markup.marks.contains_key(&point) {
            continue;
        }
        let is_last = diagram.last_point() == Some(point);
        let ink = match (is_last, color) {
            (true, Color::Black) => ACCENT_ON_BLACK,
            (true, Color::White) => ACCENT,
            (false, _) => ink_on(Some(color)),
        };
        match diagram.number(point) {
            Some(number) => write_label(&number.to_string(), (x, y), ink, f)?,
            None if is_last => writeln!(f, r#"<circle cx="{x}" cy="{y}" r="4.5" fill="{ink}"/>"#)?,
            None => {}
        }
    }
    Ok(())
}

fn write_stone(
    color: Color,
    (x, y): (i32, i32),
    radius: f32,
    f: &mut Formatter<'_>,
) -> fmt::Result {
    let paint = match color {
        Color::Black => r##"fill="url(#kifu-slate) #111""##,
        Color::White => r##"fill="url(#kifu-shell) #fff" stroke="#8b8574" stroke-width=".6""##,
    };
    writeln!(f, r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#)
}

fn write_markup(diagram: &Diagram, layout: Layout, f: &mut Formatter<'_>) -> fmt::Result {
    let square =
        |(x, y): (i32, i32), side: i32, paint: fmt::Arguments<'_>, f: &mut Formatter<'_>| {
            writeln!(
                f,
                r#"<rect x="{}" y="{}" width="{side}" height="{side}" {paint}/>"#,
                x - side / 2,
                y - side / 2
            )
        };
    for (&point, mark) in &diagram.markup.marks {
        let (x, y) = layout.at(point);
        let stone = diagram.board.get(point);
        let ink = ink_on(stone);
        let outline = format!(r#"fill="none" stroke="{ink}" stroke-width="2""#);
        match mark {
            Mark::Circle => writeln!(f, r#"<circle cx="{x}" cy="{y}" r="8" {outline}/>"#)?,
            Mark::Cross => writeln!(f, r#"<path d="M{x} {y}m-7-7 14 14m0-14-14 14" {outline}/>"#)?,
            Mark::Triangle => writeln!(f, r#"<path d="M{x} {y}m0-10 8.7 15h-17.4z" {outline}/>"#)?,
            Mark::Square => square((x, y), 14, format_args!("{outline}"), f)?,
            Mark::Selected => square(
                (x, y),
                PITCH,
                format_args!(r#"fill="{POINTER}" fill-opacity=".3""#),
                f,
            )?,
            Mark::Territory(owner) => {
                let fill = if *owner == Color::Black {
                    "#111"
                } else {
                    "#fff"
                };
                square((x, y), 10, format_args!(r#"fill="{fill}""#), f)?;
            }
            Mark::Label(text) => {
                if stone.is_none() {
                    writeln!(f, r#"<circle cx="{x}" cy="{y}" r="12" fill="{WOOD}"/>"#)?;
                }
                write_label(text, (x, y), ink, f)?;
            }
        }
    }
    for &point in &diagram.markup.dimmed {
        square(
            layout.at(point),
            PITCH,
            format_args!(r#"fill="{WOOD}" fill-opacity=".6""#),
            f,
        )?;
    }
    diagram
        .markup
        .lines
        .iter()
        .try_for_each(|&line| write_line(line, layout, f))
}

fn write_line(line: Line, layout: Layout, f: &mut Formatter<'_>) -> fmt::Result {
    let ((x1, y1), (x2, y2)) = (layout.at(line.from), layout.at(line.to));
    write!(f, r#"<path d="M{x1} {y1}L{x2} {y2}"#)?;
    if line.is_arrow {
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
    writeln!(
        f,
        r#"" fill="none" stroke="{POINTER}" stroke-width="2.5" stroke-linecap="round"/>"#
    )
}

fn write_label(text: &str, (x, y): (i32, i32), ink: &str, f: &mut Formatter<'_>) -> fmt::Result {
    let font = fitting(text, 15.0, PITCH - 8).max(8.0);
    let baseline = y as f32 + font * 0.36;
    writeln!(
        f,
        r#"<text x="{x}" y="{baseline:.1}" font-size="{font:.1}" fill="{ink}">{}</text>"#,
        escaped(text)
    )
}

fn ink_on(stone: Option<Color>) -> &'static str {
    if stone == Some(Color::Black) {
        "#fff"
    } else {
        INK
    }
}

/// The largest font size, up to `preferred`, at which the text is likely to fit the width.
fn fitting(text: &str, preferred: f32, width: i32) -> f32 {
    preferred.min(width as f32 / ems(text).max(1.0))
}

/// The likely width of a text at font size 1. East Asian characters are square.
fn ems(text: &str) -> f32 {
    let width = |c| if c < '\u{1100}' { 0.62 } else { 1.0 };
    text.chars().map(width).sum()
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}
