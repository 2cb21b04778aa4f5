//! The games that `show` is to draw.

use std::ops::ControlFlow;

use kifu::{Game, GameBuf};
use kifu_db::{Item, Scan};

use crate::limit::check_nodes;
use crate::report::Report;

pub(super) struct Found {
    /// Such as `games.sgf, game 2`.
    pub(super) name: String,
    game: GameBuf,
    /// The move at which the pattern first matched.
    pub(super) matched_at: Option<u32>,
}

impl Found {
    /// The game, unless it is too large to hold, which is reported.
    pub(super) fn checked(&self, report: &mut Report) -> Option<Game<'_>> {
        let game = self.game.as_game();
        if let Err(error) = check_nodes(&game) {
            report.say(format_args!("error: {}: {error}", self.name));
            report.fail();
            return None;
        }
        Some(game)
    }

    pub(super) fn fail(&self, error: &kifu_go::Error, report: &mut Report) {
        report.say(format_args!(
            "error: {}: {error} [{}]",
            self.name,
            error.code()
        ));
        report.fail();
    }
}

/// Reads the selected games that have this number, or all of them, for as long as `visit` goes on. It
/// reports their repairs and any errors on the way.
pub(super) fn for_each_game(
    scan: Scan,
    number: Option<u64>,
    report: &mut Report,
    mut visit: impl FnMut(Found, &mut Report) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let is_wanted = move |game: u64| number.is_none_or(|number| number == game);
    let flow = scan.run(
        move |record, _| {
            let found = || (record.game().to_buf(), record.matched_at());
            Ok(is_wanted(record.game().number()).then(found))
        },
        |item| {
            if !matches!(&item, Item::Repair { repair, .. } if !is_wanted(repair.game())) {
                report.note(&item);
            }
            let Item::Game {
                source,
                value: Some((game, matched_at)),
                ..
            } = item
            else {
                return Ok(());
            };
            let found = Found {
                name: format!("{source}, game {}", game.as_game().number()),
                game,
                matched_at,
            };
            // A scan stops at the first `Err`.
            visit(found, report).break_value().map_or(Ok(()), Err)
        },
    );
    flow.err()
        .map_or(ControlFlow::Continue(()), ControlFlow::Break)
}
