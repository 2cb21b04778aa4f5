//! Colours, stones and lettering.

use std::fmt::{self, Formatter};

use kifu::Color;

/// The background.
pub const PAPER: &str = "#fbf8f1";
pub(crate) const WOOD: &str = "#e3bb70";
/// Lines and text.
pub const INK: &str = "#2e2416";
/// Text that matters less.
pub const FADED: &str = "#75654a";
pub(crate) const ACCENT: &str = "#c62828";
pub(crate) const ACCENT_ON_BLACK: &str = "#ff9c8a";
pub(crate) const POINTER: &str = "#1558b0";

pub(crate) const DEFINITIONS: &str = r##"<defs>
<radialGradient id="kifu-slate" cx=".36" cy=".3" r=".7"><stop stop-color="#5c5c60"/><stop offset=".55" stop-color="#202022"/><stop offset="1" stop-color="#0b0b0c"/></radialGradient>
<radialGradient id="kifu-shell" cx=".36" cy=".3" r=".8"><stop stop-color="#fff"/><stop offset=".6" stop-color="#f3f1ea"/><stop offset="1" stop-color="#cbc7bb"/></radialGradient>
</defs>"##;

pub(super) fn write_stone(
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

pub(super) fn ink_on(stone: Option<Color>) -> &'static str {
    if stone == Some(Color::Black) {
        "#fff"
    } else {
        INK
    }
}

/// The largest font size, up to `preferred`, at which the text is likely to fit the width.
pub(super) fn fitting(text: &str, preferred: f32, width: i32) -> f32 {
    preferred.min(width as f32 / ems(text).max(1.0))
}

/// The likely width of a text at font size 1. East Asian characters are square.
pub(super) fn ems(text: &str) -> f32 {
    let width = |c| if c < '\u{1100}' { 0.62 } else { 1.0 };
    text.chars().map(width).sum()
}
