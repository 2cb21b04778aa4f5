//! The work of `kifu.search` with `follow`.

use kifu_db::{Follow, Repairs};
use pyo3::prelude::*;

use crate::fault::invalid;
use crate::game::Game;
use crate::scan::Scan;
use crate::stream::Running;

/// Where a game leaves the others, as JSON and as text.
pub(crate) type Followed = (Vec<u8>, String);

pub(crate) fn followed(follow: &Follow) -> Followed {
    (follow.to_json(), follow.to_string())
}

pub(crate) fn new_follow(game: &Bound<'_, Game>, no_swap: bool) -> PyResult<Follow> {
    let stored = &game.get().stored;
    let follow = game.py().detach(|| Follow::new(&stored.game(), !no_swap));
    follow.map_err(|error| invalid("follow", error.message()))
}

/// Follows a game through those of a scan.
#[pyfunction]
pub(crate) fn follow(
    scan: &Scan,
    game: &Bound<'_, Game>,
    no_swap: bool,
    report: &Bound<'_, PyAny>,
) -> PyResult<Followed> {
    let mut follow = new_follow(game, no_swap)?;
    Running::new(follow.stream(scan.reporting(Repairs::All))).drain(report, |item| {
        follow.add(&item);
        Ok(item)
    })?;
    Ok(followed(&follow))
}
