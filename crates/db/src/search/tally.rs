//! What one game adds to a search.

use kifu::Color;
use kifu_go::{Hit, Matcher, Pattern, Point};
use serde::{Deserialize, Serialize};

use super::continuation::Continuation;
use crate::information::Information;
use crate::packed::pack;
use crate::record::Record;

/// The move that follows a hit. A game's output has an `Option` of one for each of its hits.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct NextMove {
    color: Color,
    column: u8,
    row: u8,
    has_won: Option<bool>,
    is_at_once: bool,
    year: Option<u16>,
}

/// The work of a scan that searches for this pattern.
pub(super) fn work(
    pattern: Pattern,
) -> impl Fn(&mut Matcher, &Record<'_>, &mut Vec<u8>) -> Result<(), kifu::Error> {
    move |matcher, record, output| {
        let mut next_moves = NextMoves::new(record);
        record.visit_hits(matcher, &pattern, |hit| {
            pack(&next_moves.after(&hit), output)
        });
        Ok(())
    }
}

/// Gives the moves that follow the hits of one game, whose information it reads only if there is one.
pub(super) struct NextMoves<'r, 'a> {
    record: &'r Record<'a>,
    winner_and_year: Option<(Option<Color>, Option<u16>)>,
}

impl<'r, 'a> NextMoves<'r, 'a> {
    #[inline]
    pub(super) fn new(record: &'r Record<'a>) -> Self {
        Self {
            record,
            winner_and_year: None,
        }
    }

    #[inline]
    pub(super) fn after(&mut self, hit: &Hit<'_>) -> Option<NextMove> {
        let next = hit.next_moves().next()?;
        let (winner, year) = *self.winner_and_year.get_or_insert_with(|| {
            let info = self.record.information();
            let year = info.and_then(Information::date).map(|date| date.year());
            (info.and_then(Information::winner), year)
        });
        Some(NextMove {
            color: next.color(),
            column: next.point().column(),
            row: next.point().row(),
            has_won: winner.map(|winner| winner == next.player()),
            is_at_once: next.number() - 1 == hit.moves(),
            year,
        })
    }
}

impl NextMove {
    /// The continuation of this hit alone.
    pub(super) fn continuation(self) -> Option<Continuation> {
        Some(Continuation {
            player: self.color,
            point: Point::new(self.column, self.row)?,
            hits: 1,
            wins: (self.has_won == Some(true)).into(),
            losses: (self.has_won == Some(false)).into(),
            at_once: self.is_at_once.into(),
            years: self.year.map(|year| (year, year)),
        })
    }
}
