//! A game as a series of figures, with its comments.

use std::fmt::{self, Formatter};
use std::mem::take;
use std::num::NonZeroU32;
use std::ops::{RangeBounds, RangeInclusive};

use kifu::{Game, Value};

use super::caption::Heading;
use super::escape::printable;
use super::figure::{Figure, inclusive};
use super::html::{self, Comment};
use super::text::{ANSI, PLAIN, Style, Text, write_heading};
use super::walk::{Detail, Remark, Walk};
use crate::board::color::color_name;
use crate::error::Error;
use crate::info::GameInfo;
use crate::replay::Replay;

/// A game's main line as a series of [figures](crate::Diagram::figure), each with the comments on
/// its moves. It holds only one figure at a time, while it is being written.
///
/// ```
/// use std::num::NonZero;
///
/// let game = kifu::games(b"(;SZ[9];B[cc];W[gg]C[Solid.];B[cg])").next().unwrap()?;
/// let sheet = kifu_go::Sheet::new(&game, .., NonZero::new(2).unwrap())?;
/// assert!(sheet.text().to_string().contains("White 2: Solid."));
/// assert_eq!(sheet.html().to_string().matches("<figure>").count(), 2);
/// # Ok::<(), kifu_go::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet<'a> {
    game: Game<'a>,
    moves: RangeInclusive<u32>,
    moves_in_figure: NonZeroU32,
    heading: Heading,
    /// The lines of `GC`.
    summary: Vec<String>,
}

impl<'a> Sheet<'a> {
    /// These moves, counted from 1, with so many in each figure.
    ///
    /// # Errors
    ///
    /// As for [`Diagram::figure`](crate::Diagram::figure).
    pub fn new(
        game: &Game<'a>,
        moves: impl RangeBounds<u32>,
        moves_in_figure: NonZeroU32,
    ) -> Result<Sheet<'a>, Error> {
        let moves = inclusive(moves);
        Walk::before(game, &mut Replay::new(), *moves.start(), Detail::Inherited)?;
        let info = GameInfo::read(game)?;
        Ok(Sheet {
            game: *game,
            moves,
            moves_in_figure,
            heading: Heading::new(&info, [0; 2]),
            summary: lines(info.get("GC")),
        })
    }

    /// A page that needs no other file, and prints in black and white.
    pub fn html(&self) -> impl fmt::Display {
        Page(self)
    }

    /// Plain text, with each figure as [`Diagram::text`](crate::Diagram::text) draws it.
    pub fn text(&self) -> impl fmt::Display {
        Listing(self, &PLAIN)
    }

    /// Text for a terminal, in ANSI colours.
    pub fn ansi(&self) -> impl fmt::Display {
        Listing(self, &ANSI)
    }

    fn for_each_figure(
        &self,
        mut write: impl FnMut(&Figure, &[Comment]) -> fmt::Result,
    ) -> fmt::Result {
        let mut replay = Replay::new();
        let mut walk = Walk::before(
            &self.game,
            &mut replay,
            *self.moves.start(),
            Detail::Remarks,
        )
        .expect("the game was walked when the sheet was made");
        let end = walk.total.min(*self.moves.end());
        for number in 1.. {
            let last = walk.count().saturating_add(self.moves_in_figure.get());
            let mut figure = Figure::play(&mut walk, last.min(end), Detail::Remarks);
            figure.caption.progress = format!("Figure {number}. {}", figure.caption.progress);
            let remarks = take(&mut walk.remarks).into_iter();
            let comments: Vec<_> = remarks.map(|remark| comment(&remark, &figure)).collect();
            write(&figure, &comments)?;
            if walk.count() >= end {
                break;
            }
        }
        Ok(())
    }
}

/// A figure draws only its last move's markup, so a comment says where its own is.
fn comment(remark: &Remark<'_>, figure: &Figure) -> Comment {
    let places = remark
        .named
        .iter()
        .map(|(point, name)| format!("{name} at {}", figure.name(*point)));
    Comment {
        subject: match remark.after {
            Some((color, numbering)) => format!("{} {}", color_name(color), numbering.number),
            None => "Start".to_owned(),
        },
        lines: lines(remark.texts.iter().copied()),
        markup: places.collect::<Vec<_>>().join(", "),
    }
}

fn lines<'a>(texts: impl IntoIterator<Item = Value<'a>>) -> Vec<String> {
    let mut lines = Vec::new();
    for text in texts.into_iter().map(|text| text.text()) {
        lines.extend(text.trim().lines().map(|line| printable(line, usize::MAX)));
    }
    lines
}

struct Page<'s, 'a>(&'s Sheet<'a>);

impl fmt::Display for Page<'_, '_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        html::write_start(&self.0.heading, &self.0.summary, f)?;
        (self.0).for_each_figure(|figure, comments| html::write_figure(figure, comments, f))?;
        html::write_end(f)
    }
}

struct Listing<'s, 'a>(&'s Sheet<'a>, &'static Style);

impl fmt::Display for Listing<'_, '_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let &Listing(sheet, style) = self;
        write_heading(&sheet.heading, true, style, f)?;
        (sheet.summary.iter()).try_for_each(|line| writeln!(f, "{line}"))?;
        sheet.for_each_figure(|figure, comments| {
            let text = Text::new(None, &figure.drawing, &figure.caption, style);
            write!(f, "\n{text}")?;
            for comment in comments {
                writeln!(f, "\n{}: {}", comment.subject, comment.lines.join("\n"))?;
                if !comment.markup.is_empty() {
                    writeln!(f, "({})", comment.markup)?;
                }
            }
            Ok(())
        })
    }
}
