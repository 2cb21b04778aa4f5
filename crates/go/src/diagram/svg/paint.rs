//! Colours, stones and lettering.

use std::fmt::{self, Formatter};

use kifu::Color;

use crate::diagram::caption::is_wide;

/// The distance between lines.
pub(in crate::diagram) const PITCH: i32 = 32;

/// The background.
pub const PAPER: &str = "#fbf8f1";
/// Lines and text.
pub const INK: &str = "#2e2416";
/// Text that matters less.
pub const FADED: &str = "#75654a";
pub(in crate::diagram) const ACCENT: &str = "#c62828";

/// How a board looks.
pub(super) struct Look {
    pub(super) board: &'static str,
    pub(super) coordinates: &'static str,
    /// Arrows, lines and selected points.
    pub(super) pointer: &'static str,
    /// On a black stone, and on anything else. The same goes for the next.
    inks: [&'static str; 2],
    /// For the last move, and for a mark around a text.
    accents: [&'static str; 2],
    /// The attributes of a black stone, and of a white one.
    stones: [&'static str; 2],
    /// The font size of a number or a label.
    pub(super) font: f32,
    /// In print there are no shadows, coordinates are on two sides, and long numbers are narrowed.
    pub(super) is_printed: bool,
}

pub(super) const ON_WOOD: Look = Look {
    board: "#e3bb70",
    coordinates: "#5d4620",
    pointer: "#1558b0",
    inks: ["#fff", INK],
    accents: ["#ff9c8a", ACCENT],
    stones: [
        r##"fill="url(#kifu-slate) #111""##,
        r##"fill="url(#kifu-shell) #fff" stroke="#8b8574" stroke-width=".6""##,
    ],
    font: 15.0,
    is_printed: false,
};

pub(super) const IN_PRINT: Look = Look {
    board: "#fff",
    coordinates: "#555",
    pointer: "#666",
    inks: ["#fff", "#000"],
    accents: ["#bbb", "#777"],
    stones: [
        r##"fill="#000" stroke="#000""##,
        r##"fill="#fff" stroke="#000" stroke-width="1.3""##,
    ],
    font: 20.0,
    is_printed: true,
};

pub(super) const DEFINITIONS: &str = r##"<defs>
<radialGradient id="kifu-slate" cx=".36" cy=".3" r=".7"><stop stop-color="#5c5c60"/><stop offset=".55" stop-color="#202022"/><stop offset="1" stop-color="#0b0b0c"/></radialGradient>
<radialGradient id="kifu-shell" cx=".36" cy=".3" r=".8"><stop stop-color="#fff"/><stop offset=".6" stop-color="#f3f1ea"/><stop offset="1" stop-color="#cbc7bb"/></radialGradient>
</defs>"##;

impl Look {
    pub(super) fn write_stone(
        &self,
        color: Color,
        (x, y): (i32, i32),
        radius: f32,
        f: &mut Formatter<'_>,
    ) -> fmt::Result {
        let paint = self.stones[usize::from(color == Color::White)];
        writeln!(f, r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#)
    }

    pub(super) fn ink_on(&self, stone: Option<Color>) -> &'static str {
        self.inks[usize::from(stone != Some(Color::Black))]
    }

    pub(super) fn accent_on(&self, stone: Option<Color>) -> &'static str {
        self.accents[usize::from(stone != Some(Color::Black))]
    }
}

/// The largest font size, up to `preferred`, at which the text is likely to fit the width.
pub(super) fn fitting(text: &str, preferred: f32, width: i32) -> f32 {
    preferred.min(width as f32 / ems(text).max(1.0))
}

/// The likely width of a text at font size 1.
pub(super) fn ems(text: &str) -> f32 {
    let width = |c| if is_wide(c) { 1.0 } else { 0.62 };
    text.chars().map(width).sum()
}
