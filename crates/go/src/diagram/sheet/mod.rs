//! A game as a book prints it: figures, comments, and diagrams of its variations.

mod annotate;
mod book;
mod compose;
mod division;
mod html;
mod layout;
mod line;
mod listing;
mod part;
mod signs;
pub(crate) mod worksheet;

use std::fmt::{self, Formatter};
use std::num::NonZeroU32;
use std::ops::RangeBounds;

use kifu::{Game, Value};

use self::compose::{Composer, Plan, USUAL_MOVES};
use self::division::is_divided;
use self::line::Line;
use self::part::{Part, PictureLimit};
use super::caption::Heading;
use super::escape::lines;
use super::graph::WinrateGraph;
use super::question::is_problem;
use super::stretch::inclusive;
use super::text::{ANSI, PLAIN, Style, write_heading};
use super::walk::DrawnGame;
use crate::error::Error;
use crate::evaluation::Evaluations;
use crate::info::GameInfo;

/// A game as a series of [figures](crate::Diagram::figure), each followed by the comments on its
/// moves and a diagram of each variation, and with the [graph](WinrateGraph) of any evaluations.
///
/// A figure has the labels and marks of its comments. One for which it has no room gets a diagram
/// of its own. A new figure starts at each `FG`, at a new `VW`, and at setup next to a comment.
///
/// ```
/// use std::num::NonZero;
///
/// let sgf = b"(;SZ[9];B[cc](;W[gg]C[Solid.];B[cg])(;W[cd]C[Too close.]))";
/// let game = kifu::games(sgf).next().unwrap()?;
/// let sheet = kifu_go::Sheet::new(&game, .., NonZero::new(2).unwrap())?;
/// let text = sheet.text().to_string();
/// assert!(text.contains("White 2: Solid."));
/// assert!(text.contains("Diagram 1. Instead of White 2\n\nWhite 1: Too close."));
/// assert_eq!(sheet.html().to_string().matches("<figure>").count(), 3);
/// # Ok::<(), kifu_go::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sheet<'a> {
    heading: Heading,
    /// `GC`.
    summary: Option<Value<'a>>,
    graph: Option<WinrateGraph>,
    parts: Vec<Part>,
}

/// What goes on a [`Sheet`].
///
/// ```
/// let game = kifu::games(b"(;SZ[9];B[cc](;W[gg]FG[];B[cg])(;W[cd]))").next().unwrap()?;
/// let sheet = kifu_go::SheetOptions::new().variations(false).sheet(&game, ..)?;
/// assert!(sheet.text().to_string().ends_with("Figure 2. Moves 2 to 3 of 3\n"));
/// # Ok::<(), kifu_go::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct SheetOptions {
    moves_in_figure: Option<NonZeroU32>,
    is_main_line_only: bool,
}

impl SheetOptions {
    /// Every variation, and figures as `FG` divides the game, or else of 50 moves.
    pub fn new() -> SheetOptions {
        SheetOptions::default()
    }

    /// The most moves in a figure.
    pub fn moves_in_figure(mut self, moves: NonZeroU32) -> SheetOptions {
        self.moves_in_figure = Some(moves);
        self
    }

    /// Whether variations and their comments are drawn.
    pub fn variations(mut self, has_variations: bool) -> SheetOptions {
        self.is_main_line_only = !has_variations;
        self
    }

    /// The sheet of these moves, counted from 1.
    ///
    /// # Errors
    ///
    /// As for [`Diagram::figure`](crate::Diagram::figure), and if there would be more than 10,000
    /// figures and diagrams, or on a board larger than 19 by 19 as many points as those have.
    pub fn sheet<'a>(
        self,
        game: &Game<'a>,
        moves: impl RangeBounds<u32>,
    ) -> Result<Sheet<'a>, Error> {
        let (first, last) = inclusive(moves).into_inner();
        let (drawn, info) = (DrawnGame::for_figures(game, first)?, GameInfo::read(game)?);
        let usual = || {
            if is_divided(&drawn) {
                u32::MAX
            } else {
                USUAL_MOVES
            }
        };
        let plan = Plan {
            moves_in_figure: self.moves_in_figure.map_or_else(usual, NonZeroU32::get),
            last: if last < drawn.moves { last } else { u32::MAX },
            has_variations: !self.is_main_line_only,
            is_problem: first <= 1 && is_problem(&drawn, &info),
            prefix: String::new(),
        };
        let mut walk = drawn.walk();
        if first > 1 {
            walk.skip(first - 1);
        }
        let line = Line::new(walk.bookmark.clone(), None);
        Ok(Sheet {
            heading: Heading::new(&info, [0; 2]),
            summary: info.get("GC"),
            graph: WinrateGraph::new(&Evaluations::read(game)?),
            parts: Composer::new(&mut walk, plan, &mut PictureLimit::default()).compose(line)?,
        })
    }
}

impl<'a> Sheet<'a> {
    /// These moves, counted from 1, with at most so many in each figure.
    ///
    /// # Errors
    ///
    /// As for [`SheetOptions::sheet`].
    pub fn new(
        game: &Game<'a>,
        moves: impl RangeBounds<u32>,
        moves_in_figure: NonZeroU32,
    ) -> Result<Sheet<'a>, Error> {
        (SheetOptions::new().moves_in_figure(moves_in_figure)).sheet(game, moves)
    }

    /// [Crops](crate::Diagram::crop) each figure and diagram to its own stones.
    #[must_use]
    pub fn crop(mut self) -> Sheet<'a> {
        let pictures = self.parts.iter_mut().filter_map(Part::picture_mut);
        pictures.for_each(|picture| picture.drawing.crop());
        self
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
}

struct Page<'s, 'a>(&'s Sheet<'a>);

impl fmt::Display for Page<'_, '_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Page(sheet) = self;
        html::write_start(&sheet.heading.players.join(" against "), f)?;
        html::write_heading(&sheet.heading, &lines(sheet.summary), f)?;
        html::write_columns(sheet.graph.as_ref(), &sheet.parts, f)?;
        html::write_end(f)
    }
}

struct Listing<'s, 'a>(&'s Sheet<'a>, &'static Style);

impl fmt::Display for Listing<'_, '_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let &Listing(sheet, style) = self;
        write_heading(&sheet.heading, true, style, f)?;
        (lines(sheet.summary).iter()).try_for_each(|line| writeln!(f, "{line}"))?;
        let mistakes = sheet.graph.as_ref().map(WinrateGraph::mistakes_in_words);
        if let Some(mistakes) = mistakes.filter(|words| !words.is_empty()) {
            writeln!(f, "Largest mistakes: {mistakes}")?;
        }
        listing::write_parts(&sheet.parts, style, f)
    }
}
