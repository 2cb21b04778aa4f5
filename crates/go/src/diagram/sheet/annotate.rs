//! Gives a figure its comments and their signs, and finds the variations that leave it.

use std::collections::BTreeSet;

use kifu::NodeRef;

use super::line::Line;
use super::part::{Comment, Part, Picture};
use super::signs::Signs;
use crate::board::point::Point;
use crate::diagram::drawing::Drawing;
use crate::diagram::escape::lines_of_node;
use crate::diagram::figure::{Figure, standing};
use crate::diagram::walk::{Played, Walk, has_markup};
use crate::property::markup::Markup;

/// Takes a walk through the nodes of a figure for the second time, when all its moves are drawn.
pub(super) struct Annotator<'f> {
    figure: &'f mut Figure,
    /// The figure's title, or `None` on the main line, whose numbers name its moves well enough.
    title: Option<&'f str>,
    /// The moves of the line up to the figure's end.
    last: u32,
    /// Whether a move of the figure's has been read.
    has_moves: bool,
    /// The labels on the figure, and on the diagrams of its nodes.
    drawn: BTreeSet<(Point, String)>,
}

impl<'f> Annotator<'f> {
    pub(super) fn new(figure: &'f mut Figure, title: Option<&'f str>, last: u32) -> Annotator<'f> {
        Annotator {
            figure,
            title,
            last,
            has_moves: false,
            drawn: BTreeSet::new(),
        }
    }

    /// Such as `After White 24`, for the position that this move has led to.
    pub(super) fn after(&self, played: Option<Played>) -> String {
        match (played, self.title) {
            (_, Some(title)) if !self.has_moves => format!("From {title}"),
            (Some(played), _) => self.cite("After", played),
            (None, _) => "From the start".to_owned(),
        }
    }

    fn cite(&self, relation: &str, played: Played) -> String {
        match self.title {
            Some(title) => format!("{relation} {} in {title}", played.name()),
            None => format!("{relation} {}", played.name()),
        }
    }

    /// Reads the next node. It gives its comment, or a diagram with that comment if the figure has
    /// no room for the node's markup.
    pub(super) fn read(&mut self, walk: &mut Walk<'_>, node: NodeRef<'_>) -> Option<Part> {
        let played = walk.read();
        self.has_moves |= played.is_some();
        let subject = match walk.last() {
            _ if self.title.is_some() && !self.has_moves => String::new(),
            Some(last) => last.name(),
            None => "Start".to_owned(),
        };
        let mut comment = Comment {
            subject,
            lines: lines_of_node(node),
            markup: String::new(),
        };
        let has_text = !comment.lines.is_empty();
        if has_markup(node) {
            let markup = walk.markup_of(node);
            let signs = Signs::new(&markup, played.and_then(|it| it.step.point()), self.figure);
            comment.markup = signs.in_words(|point| self.figure.name(point));
            if !self.add_markup(walk, &markup, signs, has_text) {
                return Some(
                    self.diagram(walk, &markup, has_text.then_some(comment))
                        .into(),
                );
            }
        }
        has_text.then_some(Part::Comment(comment))
    }

    /// Tells whether the figure has all of a node's markup that must be seen. Without a comment, that
    /// is only its letters, which the comment of another node may refer to.
    fn add_markup(
        &mut self,
        walk: &mut Walk<'_>,
        markup: &Markup,
        mut signs: Signs,
        has_text: bool,
    ) -> bool {
        let (board, drawing) = (walk.board(), &mut self.figure.drawing);
        let is_at_end = walk.count() == self.last;
        let has_room_for_areas = is_at_end && !drawing.has_areas();
        let has_areas = markup.territory().next().is_some()
            || markup.arrows().chain(markup.lines()).next().is_some();
        let mut fits =
            !has_text || (drawing.is_dimmed_as(markup) && (has_room_for_areas || !has_areas));
        if fits && !((has_text || is_at_end) && signs.add_to(self.figure, &board)) {
            if !has_text {
                signs = signs.new_letters(&self.drawn);
            }
            fits = !has_text && signs.add_to(self.figure, &board);
        }
        if fits && has_room_for_areas && has_areas {
            self.figure.drawing.add_areas(markup);
        }
        self.drawn.extend(signs.labels);
        fits
    }

    /// The position that the walk has come to.
    fn diagram(&self, walk: &mut Walk<'_>, markup: &Markup, comment: Option<Comment>) -> Picture {
        let board = walk.board();
        let mut drawing = Drawing::with_all_labels(&board, markup);
        drawing.numbers = standing(walk.last().into_iter(), &board);
        drawing.last_move = walk.last().and_then(|last| last.step.point());
        let mut picture = Picture::new(drawing, self.after(walk.last()));
        picture.comments.extend(comment);
        picture
    }

    /// The line that starts at the walk's next node, whose first sibling has this move. One that
    /// leaves the main line is numbered from 1, and any other goes on from the figure's numbers.
    pub(super) fn variation<'d>(&self, walk: &Walk<'d>, instead_of: Option<Played>) -> Line<'d> {
        let origin = match instead_of.filter(|it| walk.next_mover() == Some(it.step.color())) {
            Some(played) => self.cite("Instead of", played),
            None => self.after(walk.last()),
        };
        let start = walk.bookmark.clone();
        if self.title.is_none() {
            return Line::variation(start.numbered_from_one(), origin, Vec::new());
        }
        let drawing = &self.figure.drawing;
        let earlier = drawing
            .numbers
            .iter()
            .filter(|(_, it)| it.count <= walk.count());
        let earlier = earlier.filter_map(|(&at, &it)| Some((at, drawing.stone(at)?, it)));
        Line::variation(start, origin, earlier.collect())
    }
}
