//! Writes the parts of a printable page.

use std::fmt::{self, Formatter};

use super::caption::{Caption, Heading};
use super::escape::escaped;
use super::figure::Figure;
use super::svg::Image;
use super::svg::paint::WOOD;

const STYLE: &str = include_str!("sheet.css");

/// What is said about a move. It holds no control character.
pub(super) struct Comment {
    /// Such as `Black 43`.
    pub(super) subject: String,
    pub(super) lines: Vec<String>,
    /// Where its labels and marks are. It may be empty.
    pub(super) markup: String,
}

pub(super) fn write_start(
    heading: &Heading,
    summary: &[String],
    f: &mut Formatter<'_>,
) -> fmt::Result {
    let [black, white] = heading.players.each_ref().map(|name| escaped(name));
    writeln!(
        f,
        r#"<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{black} against {white}</title>
<style>
{STYLE}@media print {{ [fill="{WOOD}"] {{ fill: #fff }} }}
</style>
</head>
<body>
<header>
<h1><bdi class="black">{black}</bdi> <bdi class="white">{white}</bdi></h1>"#
    )?;
    let facts = [&heading.occasion, &heading.terms].map(|line| escaped(line));
    let facts: Vec<_> = facts.into_iter().filter(|line| !line.is_empty()).collect();
    for paragraph in [facts.join("; "), escaped(&summary.join("\n"))] {
        if !paragraph.is_empty() {
            writeln!(f, "<p>{paragraph}</p>")?;
        }
    }
    writeln!(f, "</header>")
}

pub(super) fn write_figure(
    figure: &Figure,
    comments: &[Comment],
    f: &mut Formatter<'_>,
) -> fmt::Result {
    let Caption { progress, notes } = &figure.caption;
    let image = Image::new(None, &figure.drawing, &Caption::default());
    write!(
        f,
        "<section>\n<figure>\n{image}<figcaption><b>{progress}</b>"
    )?;
    for (index, note) in notes.iter().enumerate() {
        let before = if index == 0 { "<br>" } else { ", " };
        write!(f, "{before}<span>{}</span>", escaped(note))?;
    }
    writeln!(f, "</figcaption>\n</figure>")?;
    for comment in comments {
        let text = escaped(&comment.lines.join("\n"));
        write!(f, "<p><b>{}</b> {text}", comment.subject)?;
        if !comment.markup.is_empty() {
            write!(f, " <i>({})</i>", escaped(&comment.markup))?;
        }
        writeln!(f, "</p>")?;
    }
    writeln!(f, "</section>")
}

pub(super) fn write_end(f: &mut Formatter<'_>) -> fmt::Result {
    writeln!(f, "</body>\n</html>")
}
