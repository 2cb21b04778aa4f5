//! Draws a diagram as SVG.
//!
//! Only presentation attributes are used, since a style sheet would leak into a page that holds
//! the image inline. Several images in a page share their ids, which always define the same.

mod board;
pub(crate) mod paint;

use std::fmt::{self, Formatter};

use kifu::Color;

use self::board::BoardImage;
use self::paint::{DEFINITIONS, FADED, IN_PRINT, INK, ON_WOOD, PAPER, ems, fitting};
use super::caption::{Caption, Heading};
use super::drawing::Drawing;
use super::escape::escaped;
use crate::board::point::Point;

/// Around the wood.
const PADDING: i32 = 14;
const HEADER: i32 = 46;
const CAPTION_LINE: i32 = 20;
const CAPTION_FONT: f32 = 13.0;
/// A small board still needs room for its caption.
const LEAST_WIDTH: i32 = 368;
/// Long words shrink to this size, and then the image widens.
const LEAST_FONT: f32 = 11.0;
/// What a name's half of the header holds besides the name.
const NAME_MARGIN: i32 = PADDING + 34;

pub(super) struct Image<'a> {
    heading: Option<&'a Heading>,
    wood: BoardImage<'a>,
    /// What stands beneath the board, each line with its colour.
    lines: Vec<(String, &'static str)>,
    width: i32,
}

impl<'a> Image<'a> {
    pub(super) fn new(
        heading: Option<&'a Heading>,
        drawing: &'a Drawing,
        caption: &Caption,
    ) -> Image<'a> {
        let mut wood = BoardImage::new(drawing, &ON_WOOD);
        let mut width = wood.size().0;
        let mut lines = vec![(caption.progress.clone(), INK)];
        if let Some(heading) = heading {
            lines.extend([&heading.terms, &heading.occasion].map(|line| (line.clone(), FADED)));
            let least = |text: &str| (ems(text) * LEAST_FONT).ceil() as i32;
            width = (heading
                .players
                .iter()
                .map(|name| 2 * (least(name) + NAME_MARGIN)))
            .chain(lines.iter().map(|(line, _)| least(line) + 2 * PADDING))
            .fold(LEAST_WIDTH.max(width + 2 * PADDING), i32::max);
        }
        let letters = (width - 2 * PADDING) as f32 / (ems("0") * CAPTION_FONT);
        let notes = caption.lines_of_notes(letters as usize);
        lines.splice(1..1, notes.into_iter().map(|line| (line, INK)));
        lines.retain(|(line, _)| !line.is_empty());
        wood.left = (width - wood.size().0) / 2;
        wood.top = if heading.is_some() { HEADER } else { 0 };
        Image {
            heading,
            wood,
            lines,
            width,
        }
    }

    /// The board alone, in black and white.
    pub(super) fn in_print(drawing: &'a Drawing) -> Image<'a> {
        let wood = BoardImage::new(drawing, &IN_PRINT);
        Image {
            heading: None,
            wood,
            lines: Vec::new(),
            width: wood.size().0,
        }
    }

    pub(super) fn position(&self, point: Point) -> (i32, i32) {
        self.wood.at(point)
    }

    /// With no heading, it is that of the wood alone.
    pub(super) fn size(&self) -> (i32, i32) {
        let margin = if self.heading.is_some() {
            PADDING + 4
        } else {
            0
        };
        let lines = CAPTION_LINE.saturating_mul(self.lines.len() as i32);
        (
            self.width,
            lines.saturating_add(self.end_of_wood() + margin),
        )
    }

    fn end_of_wood(&self) -> i32 {
        self.wood.top + self.wood.size().1
    }

    fn write_heading(&self, heading: &Heading, f: &mut Formatter<'_>) -> fmt::Result {
        let sides = [
            (Color::Black, PADDING + 11, 17, "start"),
            (Color::White, self.width - PADDING - 11, -17, "end"),
        ];
        for ((color, x, inward, anchor), player) in sides.into_iter().zip(&heading.players) {
            ON_WOOD.write_stone(color, (x, HEADER / 2 + 1), 10.0, f)?;
            let font = fitting(player, 16.0, self.width / 2 - NAME_MARGIN);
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
}

impl fmt::Display for Image<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (width, height) = self.size();
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">"#
        )?;
        if let Some((heading, (progress, _))) = self.heading.zip(self.lines.first()) {
            let [black, white] = heading.players.each_ref().map(|name| escaped(name));
            writeln!(f, "<title>{black} against {white}. {progress}</title>")?;
        }
        if !self.wood.look.is_printed {
            writeln!(f, "{DEFINITIONS}")?;
        }
        if let Some(heading) = self.heading {
            writeln!(
                f,
                r#"<rect width="{width}" height="{height}" rx="10" fill="{PAPER}"/>"#
            )?;
            self.write_heading(heading, f)?;
        }
        self.wood.write(f)?;
        let mut y = self.end_of_wood() + 4;
        for (line, fill) in &self.lines {
            y = y.saturating_add(CAPTION_LINE);
            let font = fitting(line, CAPTION_FONT, width - 2 * PADDING);
            writeln!(
                f,
                r#"<text x="{}" y="{y}" font-size="{font:.1}" fill="{fill}">{}</text>"#,
                width / 2,
                escaped(line)
            )?;
        }
        writeln!(f, "</svg>")
    }
}
