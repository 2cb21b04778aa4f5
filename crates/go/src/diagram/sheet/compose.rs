//! Turns a line and its variations into pictures and comments, in the order of a book.
//!
//! The nodes of each figure are read twice: for its moves, and then for its comments and variations.
//! Each variation comes straight after the move that it replaces, so the cursor only ever goes back
//! over one figure at a time, and the whole takes linear time.

use std::iter::successors;

use kifu::NodeRef;

use super::annotate::Annotator;
use super::division::{Division, FigureStyle};
use super::line::Line;
use super::part::{Part, Picture, PictureLimit};
use crate::diagram::caption::CAPTURED_ARE_OFF;
use crate::diagram::figure::{Figure, standing};
use crate::diagram::question::to_play;
use crate::diagram::stretch::Stretch;
use crate::diagram::walk::Walk;
use crate::error::Error;

/// The moves in a diagram, and in a figure unless others are asked for.
pub(super) const USUAL_MOVES: u32 = 50;

/// What is drawn of a game.
pub(super) struct Plan {
    pub(super) moves_in_figure: u32,
    /// The main line's last move that is drawn.
    pub(super) last: u32,
    pub(super) has_variations: bool,
    /// Whether the first figure is a problem's question.
    pub(super) is_problem: bool,
    /// What stands before the number of a diagram, such as `3.` for those of problem 3.
    pub(super) prefix: String,
}

/// What is still to come on the sheet.
enum Pending<'d> {
    Line(Box<Line<'d>>),
    Part(Part),
}

pub(super) struct Composer<'w, 'd> {
    walk: &'w mut Walk<'d>,
    plan: Plan,
    limit: &'w mut PictureLimit,
    figures: usize,
    diagrams: usize,
}

impl<'w, 'd> Composer<'w, 'd> {
    pub(super) fn new(walk: &'w mut Walk<'d>, plan: Plan, limit: &'w mut PictureLimit) -> Self {
        Composer {
            walk,
            plan,
            limit,
            figures: 0,
            diagrams: 0,
        }
    }

    pub(super) fn compose(mut self, line: Line<'d>) -> Result<Vec<Part>, Error> {
        let (mut parts, mut stack) = (Vec::new(), vec![self.postpone(line)?]);
        while let Some(pending) = stack.pop() {
            match pending {
                Pending::Line(line) => {
                    let (picture, following) = self.draw(*line)?;
                    parts.push(picture.into());
                    stack.extend(following.into_iter().rev());
                }
                Pending::Part(mut part) => {
                    if let Some(picture) = part.picture_mut() {
                        picture.title = self.next_title(false);
                    }
                    parts.push(part);
                }
            }
        }
        Ok(parts)
    }

    /// A picture is counted as soon as it is known of, so that what waits is limited too.
    fn postpone(&mut self, line: Line<'d>) -> Result<Pending<'d>, Error> {
        self.limit.count(self.walk.drawn.size)?;
        Ok(Pending::Line(Box::new(line)))
    }

    fn next_title(&mut self, is_of_main_line: bool) -> String {
        if is_of_main_line {
            self.figures += 1;
            format!("Figure {}", self.figures)
        } else {
            self.diagrams += 1;
            format!("Diagram {}{}", self.plan.prefix, self.diagrams)
        }
    }

    /// The first picture of a line, and all that follows from it.
    fn draw(&mut self, line: Line<'d>) -> Result<(Picture, Vec<Pending<'d>>), Error> {
        let is_main = line.origin.is_none();
        let (most, last) = match is_main {
            true => (self.plan.moves_in_figure, self.plan.last),
            false => (USUAL_MOVES, u32::MAX),
        };
        self.walk.bookmark = line.start.clone();
        let mut division = Division::new(is_main && self.plan.is_problem && self.figures == 0);
        let end = self.walk.count().saturating_add(most).min(last);
        let stretch = Stretch::read(self.walk, end, |walk, node| {
            division.ends_before(walk, node)
        });
        let style = division.style();
        let mut figure = self.figure(&stretch, &style, &line);
        let progress = (line.origin.clone()).unwrap_or_else(|| self.progress(&stretch, &style));

        let title = self.next_title(is_main);
        let cited = (!is_main).then_some(title.as_str());
        let mut annotator = Annotator::new(&mut figure, cited, self.walk.count());
        let mut following = self.annotate(&mut annotator, &line)?;
        if self.walk.next_node().is_some() && self.walk.count() < last {
            let origin = (!is_main).then(|| annotator.after(self.walk.last()));
            following.push(self.postpone(Line::new(self.walk.bookmark.clone(), origin))?);
        }

        let mut picture = Picture::new(figure.drawing, progress);
        (picture.is_of_main_line, picture.title) = (is_main, title);
        picture.caption.notes = figure.notes;
        style.apply(&mut picture);
        if !is_main {
            // Its comments stay with a diagram, ahead of its own variations.
            let is_comment = |it: &mut Pending<'_>| matches!(it, Pending::Part(Part::Comment(_)));
            for pending in following.extract_if(.., is_comment) {
                if let Pending::Part(Part::Comment(comment)) = pending {
                    picture.comments.push(comment);
                }
            }
        }
        Ok((picture, following))
    }

    /// The moves of a stretch that has just been read.
    fn figure(&mut self, stretch: &Stretch, style: &FigureStyle, line: &Line<'_>) -> Figure {
        let (board, inherited) = (self.walk.board(), self.walk.inherited());
        let mut figure = match style.takes_stones_off(stretch) {
            true => Figure::without_captured(stretch, inherited, &board),
            false => Figure::new(stretch, inherited),
        };
        let drawing = &mut figure.drawing;
        drawing.add_areas(inherited);
        let first = (stretch.moves.first()).map_or(u32::MAX, |(first, _)| first.numbering.number);
        for &(point, color, numbering) in &line.earlier {
            if drawing.stone(point) == Some(color) && numbering.number < first {
                drawing.numbers.entry(point).or_insert(numbering);
            }
        }
        if stretch.moves.is_empty() && line.origin.is_some() {
            (drawing.numbers).extend(standing(self.walk.last().into_iter(), &board));
        }
        figure
    }

    /// A colon tells a reader of patterns that the figure is a position, and not to be replayed.
    fn progress(&mut self, stretch: &Stretch, style: &FigureStyle) -> String {
        let progress = stretch.progress(self.walk.drawn.moves);
        if stretch.moves.is_empty() {
            format!("{progress}: {}", to_play(self.walk.turn()))
        } else if style.takes_stones_off(stretch) {
            format!("{progress}{CAPTURED_ARE_OFF}")
        } else {
            progress
        }
    }

    /// Reads the line again, up to where the walk stands.
    fn annotate(
        &mut self,
        annotator: &mut Annotator<'_>,
        line: &Line<'d>,
    ) -> Result<Vec<Pending<'d>>, Error> {
        let end = self.walk.next_node().map(|node| node.id());
        self.walk.bookmark = line.start.clone();
        let (mut following, mut has_siblings) = (Vec::new(), line.has_siblings);
        while let Some(node) = self.walk.next_node().filter(|node| Some(node.id()) != end) {
            let sibling =
                (node.next_sibling()).filter(|_| has_siblings && self.plan.has_variations);
            let fork = sibling.map(|_| (self.walk.bookmark.clone(), self.walk.is_before_move()));
            has_siblings = true;
            if let Some(part) = annotator.read(self.walk, node) {
                if part.picture().is_some() {
                    self.limit.count(self.walk.drawn.size)?;
                }
                following.push(Pending::Part(part));
            }
            let Some((fork, is_move)) = fork else {
                continue;
            };
            let (after, played) = (self.walk.bookmark.clone(), self.walk.last());
            for sibling in successors(sibling, NodeRef::next_sibling) {
                self.walk.bookmark = fork.before(sibling);
                let variation = annotator.variation(self.walk, played.filter(|_| is_move));
                following.push(self.postpone(variation)?);
            }
            self.walk.bookmark = after;
        }
        Ok(following)
    }
}
