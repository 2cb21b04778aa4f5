//! What one game adds to a search.

use kifu::Color;
use kifu_go::{Matcher, Pattern, Point};
use serde::{Deserialize, Serialize};

use super::continuation::Continuation;
use crate::information::Information;
use crate::packed::pack;
use crate::record::Record;

/// The move that follows a hit. A game's output has an `Option` of one for each of its hits.
#[derive(Serialize, Deserialize)]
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
        visit_next_moves(record, &pattern, matcher, |next| pack(&next, output));
        Ok(())
    }
}

/// Shows `visit` the move that follows each hit in the game, and gives the moves before the first.
#[inline]
pub(super) fn visit_next_moves(
    record: &Record<'_>,
    pattern: &Pattern,
    matcher: &mut Matcher,
    mut visit: impl FnMut(Option<NextMove>),
) -> Option<u32> {
    let (mut known, mut first) = (None, None);
    record.visit_hits(matcher, pattern, |hit| {
        first.get_or_insert(hit.moves());
        visit(hit.next_moves().next().map(|next| {
            let (winner, year) = *known.get_or_insert_with(|| {
                let info = record.information();
                let year = info.and_then(Information::date).map(|date| date.year());
                (info.and_then(Information::winner), year)
            });
            NextMove {
                color: next.color(),
                column: next.point().column(),
                row: next.point().row(),
                has_won: winner.map(|winner| winner == next.player()),
                is_at_once: next.number() - 1 == hit.moves(),
                year,
            }
        }));
    });
    first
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
