//! The work of `kifu.search` with `follow`.

use kifu_db::{Follow, Repairs};
use pyo3::prelude::*;

use crate::fault::invalid;
use crate::game::Game;
use crate::packed::{packed, unpacked};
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

/// Follows a game through those of a scan, and gives the counts for [`sum_followed`].
#[pyfunction]
pub(crate) fn count_followed(
    game: &Bound<'_, Game>,
    no_swap: bool,
    scan: &Scan,
    report: &Bound<'_, PyAny>,
) -> PyResult<Vec<u8>> {
    let mut follow = new_follow(game, no_swap)?;
    Running::new(follow.stream(scan.reporting(Repairs::All))).drain(report, |item| {
        follow.add(&item);
        Ok(item)
    })?;
    Ok(packed(follow.counts()))
}

/// The result of following one game through some scans.
#[pyfunction]
pub(crate) fn sum_followed(
    game: &Bound<'_, Game>,
    no_swap: bool,
    counts: &Bound<'_, PyAny>,
) -> PyResult<Followed> {
    let mut follow = new_follow(game, no_swap)?;
    for each in counts.try_iter()? {
        follow.add_counts(&unpacked(each?.extract()?)?);
    }
    Ok(followed(&follow))
}
