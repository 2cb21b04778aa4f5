//! Where a sheet starts a new figure, and what `FG` asks of it.

use kifu::{NodeRef, Value};

use super::part::Picture;
use crate::diagram::escape::{has_text, short_name};
use crate::diagram::stretch::Stretch;
use crate::diagram::walk::{DrawnGame, Walk, has_markup, has_setup};

/// The bits of the number in `FG`.
const NO_COORDINATES: i64 = 1;
const NO_NAME: i64 = 2;
const NO_NOTES: i64 = 4;
const KEEP_CAPTURED: i64 = 256;
const NO_STAR_POINTS: i64 = 512;
const IGNORE_FLAGS: i64 = 32768;

/// What a figure's `FG` says.
pub(super) struct FigureStyle {
    flags: i64,
    name: String,
}

impl FigureStyle {
    fn new(value: Option<Value<'_>>) -> FigureStyle {
        let composed = value.and_then(|value| value.compose());
        let composed = composed.and_then(|(flags, name)| Some((flags.number()?, name)));
        // Some programs write only the flags, and some only a name.
        let (flags, name) = match (composed, value.and_then(|value| value.number())) {
            (Some((flags, name)), _) => (Some(flags), Some(name)),
            (None, Some(flags)) => (Some(flags), None),
            (None, None) => (None, value),
        };
        let flags = (flags.filter(|flags| flags & IGNORE_FLAGS == 0)).unwrap_or(KEEP_CAPTURED);
        let name = name.map(short_name).unwrap_or_default();
        FigureStyle { flags, name }
    }

    fn has(&self, flag: i64) -> bool {
        self.flags & flag != 0
    }

    pub(super) fn takes_stones_off(&self, stretch: &Stretch) -> bool {
        !self.has(KEEP_CAPTURED) && stretch.has_captures()
    }

    /// The coordinates stay if a note needs them.
    pub(super) fn apply(self, picture: &mut Picture) {
        let drawing = &mut picture.drawing;
        picture.prints_notes = !self.has(NO_NOTES);
        drawing.has_star_points = !self.has(NO_STAR_POINTS);
        drawing.has_coordinates =
            !self.has(NO_COORDINATES) || (picture.prints_notes && !drawing.noted.is_empty());
        if !self.has(NO_NAME) {
            picture.name = self.name;
        }
    }
}

/// Whether `FG` divides the main line's moves.
pub(super) fn is_divided(drawn: &DrawnGame) -> bool {
    let from_first_move = (drawn.document.main_line()).skip_while(|&it| drawn.mover(it).is_none());
    (from_first_move.skip(1)).any(|node| node.get("FG").is_some())
}

/// What the nodes of a figure have had so far.
#[derive(Default)]
pub(super) struct Division<'d> {
    /// Whether the figure is a problem's question, which shows no move.
    is_question: bool,
    has_nodes: bool,
    has_moves: bool,
    /// Whether the last move's node, or any since, has a comment.
    is_commented: bool,
    has_markup: bool,
    figure: Option<Value<'d>>,
}

impl<'d> Division<'d> {
    pub(super) fn new(is_question: bool) -> Division<'d> {
        Division {
            is_question,
            ..Division::default()
        }
    }

    /// Whether the walk's next node starts another figure. If not, it becomes a part of this one.
    ///
    /// Besides `FG`, a new view does so, and setup next to a comment, which would otherwise speak of
    /// a position that is nowhere to be seen. One position that is marked in several ways is
    /// drawn once for each.
    pub(super) fn ends_before(&mut self, walk: &mut Walk<'d>, node: NodeRef<'d>) -> bool {
        let (is_move, figure, has_text) = (walk.is_before_move(), node.get("FG"), has_text(node));
        let changes_board =
            walk.has_other_view(node) || ((has_text || self.is_commented) && has_setup(node));
        let is_marked = has_markup(node);
        let marks_again = has_text && is_marked && self.has_markup && !(is_move || self.has_moves);
        let mut has_stones = || walk.board().stones().any(|stone| stone.is_some());
        let ends = marks_again
            || (figure.is_some() && (self.has_moves || self.figure.is_some()))
            || (changes_board && (self.has_moves || (self.is_commented && has_stones())))
            || (is_move && self.is_question && self.has_nodes && !self.has_moves && has_stones());
        if !ends {
            self.has_nodes = true;
            self.has_moves |= is_move;
            self.has_markup |= is_marked;
            self.is_commented = has_text || (self.is_commented && !is_move);
            self.figure = self.figure.or(figure);
        }
        ends
    }

    pub(super) fn style(&self) -> FigureStyle {
        FigureStyle::new(self.figure)
    }
}
