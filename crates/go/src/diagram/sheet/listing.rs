//! Writes the parts of a sheet as text.

use std::fmt::{self, Formatter};

use super::part::{Comment, Part, Picture};
use crate::diagram::text::{Style, Text};

pub(super) fn write_parts(parts: &[Part], style: &Style, f: &mut Formatter<'_>) -> fmt::Result {
    parts.iter().try_for_each(|part| match part {
        Part::Picture(picture) => write_picture(picture, style, f),
        Part::Comment(comment) => write_comment(comment, f),
    })
}

/// It has its coordinates and notes whatever `FG` says, so that it can be read as a pattern.
fn write_picture(picture: &Picture, style: &Style, f: &mut Formatter<'_>) -> fmt::Result {
    if !picture.name.is_empty() {
        writeln!(f, "\n{}", picture.name)?;
    }
    let mut caption = picture.caption.clone();
    caption.progress = match caption.progress.as_str() {
        "" => picture.title.clone(),
        progress => format!("{}. {progress}", picture.title),
    };
    write!(
        f,
        "\n{}",
        Text::new(None, &picture.drawing, &caption, style)
    )?;
    (picture.comments.iter()).try_for_each(|comment| write_comment(comment, f))
}

fn write_comment(comment: &Comment, f: &mut Formatter<'_>) -> fmt::Result {
    let colon = if comment.subject.is_empty() { "" } else { ": " };
    writeln!(
        f,
        "\n{}{colon}{}",
        comment.subject,
        comment.lines.join("\n")
    )?;
    if !comment.markup.is_empty() {
        writeln!(f, "({})", comment.markup)?;
    }
    Ok(())
}
