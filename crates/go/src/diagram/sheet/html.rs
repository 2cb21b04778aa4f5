//! Writes the parts of a printable page.

use std::fmt::{self, Formatter};

use super::layout::columns::Columns;
use super::layout::{Scale, rows};
use super::part::{Comment, Part, Picture};
use crate::diagram::caption::Heading;
use crate::diagram::escape::escaped;
use crate::diagram::graph::WinrateGraph;
use crate::diagram::svg::Image;

const STYLE: &str = include_str!("page.css");

pub(super) fn write_start(title: &str, f: &mut Formatter<'_>) -> fmt::Result {
    writeln!(
        f,
        r#"<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>
{STYLE}</style>
</head>
<body>"#,
        escaped(title)
    )
}

pub(super) fn write_end(f: &mut Formatter<'_>) -> fmt::Result {
    writeln!(f, "</body>\n</html>")
}

pub(super) fn write_heading(
    heading: &Heading,
    summary: &[String],
    f: &mut Formatter<'_>,
) -> fmt::Result {
    let [black, white] = heading.players.each_ref().map(|name| escaped(name));
    writeln!(
        f,
        r#"<header>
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

pub(super) fn write_columns(
    graph: Option<&WinrateGraph>,
    parts: &[Part],
    f: &mut Formatter<'_>,
) -> fmt::Result {
    if let Some(graph) = graph {
        write!(f, "{}", graph.svg())?;
    }
    let layout = Columns::new(parts, graph.is_some());
    let class = if layout.count == 1 {
        "column"
    } else {
        "columns"
    };
    for parts in <[_; 2]>::from(parts.split_at(layout.end)) {
        if parts.is_empty() {
            continue;
        }
        writeln!(f, r#"<div class="{class}">"#)?;
        (parts.iter()).try_for_each(|part| write_part(part, layout.scale, f))?;
        writeln!(f, "</div>")?;
    }
    Ok(())
}

/// Each but the first starts a page.
pub(super) fn write_rows(title: &str, parts: &[Part], f: &mut Formatter<'_>) -> fmt::Result {
    writeln!(f, "<article>\n<header><h1>{}</h1></header>", escaped(title))?;
    for rows in rows::pages(parts) {
        writeln!(f, r#"<div class="page">"#)?;
        for row in rows {
            let height = row.board_height();
            writeln!(f, r#"<div class="row" style="--height:{height:.1}">"#)?;
            (row.parts.iter()).try_for_each(|part| write_part(part, row.scale, f))?;
            writeln!(f, "</div>")?;
        }
        writeln!(f, "</div>")?;
    }
    writeln!(f, "</article>")
}

fn write_part(part: &Part, scale: Scale, f: &mut Formatter<'_>) -> fmt::Result {
    match part {
        Part::Picture(picture) => write_picture(picture, scale, f),
        Part::Comment(comment) => write_comment(comment, f),
    }
}

fn write_picture(picture: &Picture, scale: Scale, f: &mut Formatter<'_>) -> fmt::Result {
    let class = if picture.is_of_main_line {
        "figure"
    } else {
        "diagram"
    };
    write!(
        f,
        "<section class=\"{class}\" style=\"--width:{:.1}\">\n<figure>\n{}<figcaption><b>{}</b> {}",
        scale.size(picture).0,
        Image::in_print(&picture.drawing),
        picture.title,
        picture.caption.progress,
    )?;
    if !picture.name.is_empty() {
        write!(f, "<br><cite>{}</cite>", escaped(&picture.name))?;
    }
    let notes = picture
        .caption
        .notes
        .iter()
        .filter(|_| picture.prints_notes);
    for (index, note) in notes.enumerate() {
        let before = if index == 0 { "<br>" } else { ", " };
        write!(f, "{before}<span>{}</span>", escaped(note))?;
    }
    writeln!(f, "</figcaption>\n</figure>")?;
    (picture.comments.iter()).try_for_each(|comment| write_comment(comment, f))?;
    writeln!(f, "</section>")
}

fn write_comment(comment: &Comment, f: &mut Formatter<'_>) -> fmt::Result {
    let text = escaped(&comment.lines.join("\n"));
    match comment.subject.as_str() {
        "" => writeln!(f, "<p>{text}</p>"),
        subject => writeln!(f, "<p><b>{}</b> {text}</p>", escaped(subject)),
    }
}
