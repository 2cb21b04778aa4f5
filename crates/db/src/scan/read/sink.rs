//! What reading finds, and who takes it.

use std::ops::ControlFlow;
use std::sync::Arc;

use kifu::Game;
use kifu_go::records::OgsRecord;
use kifu_input::{Entry, Stream};

use crate::error::Error;
use crate::scan::item::Note;
use crate::scan::source::evidence::Reviewer;

/// Breaks when no more games are wanted.
pub(crate) type Flow = ControlFlow<()>;

pub(crate) fn go_on_if(is_wanted: bool) -> Flow {
    if is_wanted {
        Flow::Continue(())
    } else {
        Flow::Break(())
    }
}

pub(crate) enum Found<'a> {
    Game(Game<'a>),
    Note(Note),
}

impl Found<'_> {
    pub(crate) fn error(error: impl Into<Error>) -> Self {
        Self::Note(Note::Error(error.into()))
    }
}

/// Takes what reading finds, in order.
pub(crate) trait Sink {
    /// A game must be [reviewed](Reviewer::review) before it is used.
    fn take(&mut self, source: &str, found: Found<'_>, reviewer: &Arc<Reviewer>) -> Flow;

    /// Takes a note that is of no source.
    fn note(&mut self, note: Note) -> Flow;

    /// More bytes are about to be read. If that `may_stall`, they may never come, and the caller may
    /// need no more games than those found so far.
    fn before_read(&mut self, _may_stall: bool) -> Flow {
        Flow::Continue(())
    }

    /// Reads an entry's unread stream in a way of its own, or gives `None`.
    fn divide(&mut self, _: &mut Stream<'_>, _: &Entry, _: &Arc<Reviewer>) -> Option<Flow> {
        None
    }

    /// Takes a record and its number, to have another thread convert it, or gives `None`.
    fn defer(&mut self, _source: &str, _: (u64, OgsRecord<'_>)) -> Option<Flow> {
        None
    }
}

/// For games that only add to the evidence of their charset.
pub(super) struct OnlyReview;

impl Sink for OnlyReview {
    fn take(&mut self, _: &str, found: Found<'_>, reviewer: &Arc<Reviewer>) -> Flow {
        if let Found::Game(game) = found {
            reviewer.review(game);
        }
        Flow::Continue(())
    }

    fn note(&mut self, _: Note) -> Flow {
        Flow::Continue(())
    }

    fn defer(&mut self, _: &str, _: (u64, OgsRecord<'_>)) -> Option<Flow> {
        Some(Flow::Continue(()))
    }
}
