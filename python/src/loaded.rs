//! The work of `kifu.load`, and the searches of what it gives.

use kifu_db::{LoadedGames, Repairs, TooManyGames};
use pyo3::exceptions::{PyIndexError, PyMemoryError};
use pyo3::prelude::*;

use crate::follow::{Followed, followed, new_follow};
use crate::game::Game;
use crate::position::Position;
use crate::scan::{Scan, game_of, selection_of};
use crate::search::{Found, found, no_pattern};
use crate::stream::{Note, Running, check_signals_at_intervals};

/// Games in memory.
#[pyclass(frozen, module = "kifu._kifu")]
pub(crate) struct Loaded {
    games: LoadedGames,
    is_strict: bool,
}

#[pymethods]
impl Loaded {
    /// Runs the scan to its end.
    #[new]
    fn new(scan: &Scan, max_memory: Option<u64>, report: &Bound<'_, PyAny>) -> PyResult<Self> {
        let mut games =
            LoadedGames::new().max_memory(max_memory.unwrap_or(LoadedGames::MAX_MEMORY));
        let mut running = Running::new(LoadedGames::stream(scan.reporting(Repairs::All)));
        running.drain(report, |item| {
            let too_many = |error: TooManyGames| {
                let advice =
                    "select fewer, as by `since`, `rank` or `sample`, or raise `max_memory`";
                PyMemoryError::new_err(format!("{error}; {advice}"))
            };
            games.add(item).map_err(too_many)
        })?;
        let is_strict = scan.is_strict;
        Ok(Self { games, is_strict })
    }

    fn __len__(&self) -> usize {
        self.games.len()
    }

    #[getter]
    fn memory(&self) -> u64 {
        self.games.memory()
    }

    fn game(&self, index: usize) -> PyResult<Game> {
        let record = (self.games.get(index)).ok_or_else(|| PyIndexError::new_err(index))?;
        Ok(game_of(&record, self.is_strict))
    }

    fn search(
        &self,
        criteria: Vec<(String, String)>,
        position: Position,
        jobs: usize,
        report: &Bound<'_, PyAny>,
    ) -> PyResult<Found> {
        let (py, selection) = (report.py(), selection_of(&criteria)?);
        let pattern = (position.pattern(selection.board_size())?).ok_or_else(no_pattern)?;
        // As for a scan, a limit counts the games that have the pattern.
        let mut selection = selection.pattern(pattern);
        let pattern = selection.take_pattern().ok_or_else(no_pattern)?;
        let go_on = check_signals_at_intervals();
        let search = py.detach(|| self.games.try_search(&pattern, &selection, jobs, go_on))?;
        report_ranked_in_dan(search.ranked_in_dan(), report)?;
        Ok(found(&search))
    }

    fn follow(
        &self,
        criteria: Vec<(String, String)>,
        position: Position,
        game: &Bound<'_, Game>,
        no_swap: bool,
        jobs: usize,
        report: &Bound<'_, PyAny>,
    ) -> PyResult<Followed> {
        let (follow, mut selection) = (new_follow(game, no_swap)?, selection_of(&criteria)?);
        if let Some(pattern) = position.pattern(selection.board_size())? {
            selection = selection.pattern(pattern);
        }
        let go_on = check_signals_at_intervals();
        let follow =
            (report.py()).detach(|| self.games.follow(&follow, &selection, jobs, go_on))?;
        report_ranked_in_dan(follow.ranked_in_dan(), report)?;
        Ok(followed(&follow))
    }
}

fn report_ranked_in_dan(games: u64, report: &Bound<'_, PyAny>) -> PyResult<()> {
    if games > 0 {
        report.call1((Note::RankedInDan.to_python(report.py())?,))?;
    }
    Ok(())
}
