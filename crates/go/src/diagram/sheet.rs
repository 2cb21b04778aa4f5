//! A game as a series of figures, with its comments.

use std::fmt::{self, Formatter};
use std::mem::take;
use std::num::NonZeroU32;
use std::ops::{RangeBounds, RangeInclusive};

use kifu::{Color, Game, NodeRef, Value};

use super::caption::Heading;
use super::drawing::{Numbering, labels};
use super::escape::printable;
use super::figure::{Figure, inclusive};
use super::html::{self, Comment};
use super::text::{ANSI, PLAIN, Style, Text, write_heading};
use super::walk::{DrawnGame, add_markup};
use crate::board::color::color_name;
use crate::board::size::Size;
use crate::error::Error;
use crate::info::GameInfo;
use crate::property::markup::{Mark, Markup};

/// Each figure repeats the board, so a few bytes of moves can make a large one. A board with more
/// points than the standard one has fewer figures in proportion.
const MOST_FIGURES: usize = 1000;

/// More marks than this shade an area, and no comment speaks of each.
const MOST_NAMED: usize = 40;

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
    drawn: DrawnGame,
    moves: RangeInclusive<u32>,
    moves_in_figure: NonZeroU32,
    heading: Heading,
    /// `GC`.
    summary: Option<Value<'a>>,
}

impl<'a> Sheet<'a> {
    /// These moves, counted from 1, with so many in each figure.
    ///
    /// # Errors
    ///
    /// As for [`Diagram::figure`](crate::Diagram::figure), and if there would be more than 1,000
    /// figures, or on a board larger than 19 by 19 as many points as those have.
    pub fn new(
        game: &Game<'a>,
        moves: impl RangeBounds<u32>,
        moves_in_figure: NonZeroU32,
    ) -> Result<Sheet<'a>, Error> {
        let moves = inclusive(moves);
        let drawn = DrawnGame::for_figures(game, *moves.start())?;
        let moves = *moves.start().max(&1)..=drawn.moves.min(*moves.end());
        let points = |size: Size| usize::from(size.width()) * usize::from(size.height());
        let most = MOST_FIGURES * points(Size::STANDARD) / points(drawn.start.size());
        let most = most.min(MOST_FIGURES);
        if (moves.clone().step_by(moves_in_figure.get() as usize)).count() > most {
            return Err(Error::too_many_figures(most));
        }
        let info = GameInfo::read(game)?;
        Ok(Sheet {
            drawn,
            moves,
            moves_in_figure,
            heading: Heading::new(&info, [0; 2]),
            summary: info.get("GC"),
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
        let mut walk = self.drawn.walk(self.moves.start() - 1);
        let end = *self.moves.end();
        for number in 1.. {
            let last = walk.count().saturating_add(self.moves_in_figure.get());
            let mut figure = Figure::play(&mut walk, last.min(end));
            figure.caption.progress = format!("Figure {number}. {}", figure.caption.progress);
            let commented = take(&mut walk.commented).into_iter();
            let comments = commented.map(|(node, after)| comment(node, after, &figure));
            write(&figure, &comments.collect::<Vec<_>>())?;
            if walk.count() >= end {
                break;
            }
        }
        Ok(())
    }
}

/// A figure draws only its last move's markup, so a comment says where its own is.
fn comment(node: NodeRef<'_>, after: Option<(Color, Numbering)>, figure: &Figure) -> Comment {
    let mut markup = Markup::new(figure.drawing.size);
    add_markup(node, &mut markup);
    let labels = labels(&markup).filter(|(point, label)| !figure.shows(*point, label));
    let marks = markup
        .marks()
        .map(|(point, mark)| (point, name_of(mark).to_owned()));
    let named = labels.chain(marks).take(MOST_NAMED);
    let places = named.map(|(point, name)| format!("{name} at {}", figure.name(point)));
    let texts = (node.properties()).filter(|(name, _)| *name == "N" || *name == "C");
    Comment {
        subject: match after {
            Some((color, numbering)) => format!("{} {}", color_name(color), numbering.number),
            None => "Start".to_owned(),
        },
        lines: lines(texts.flat_map(|(_, values)| values)),
        markup: places.collect::<Vec<_>>().join(", "),
    }
}

fn name_of(mark: Mark) -> &'static str {
    match mark {
        Mark::Circle => "circle",
        Mark::Cross => "cross",
        Mark::Square => "square",
        Mark::Triangle => "triangle",
        Mark::Selected => "selection",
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
        html::write_start(&self.0.heading, &lines(self.0.summary), f)?;
        (self.0).for_each_figure(|figure, comments| html::write_figure(figure, comments, f))?;
        html::write_end(f)
    }
}

struct Listing<'s, 'a>(&'s Sheet<'a>, &'static Style);

impl fmt::Display for Listing<'_, '_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let &Listing(sheet, style) = self;
        write_heading(&sheet.heading, true, style, f)?;
        (lines(sheet.summary).iter()).try_for_each(|line| writeln!(f, "{line}"))?;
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
