//! What to read, and the iterators over its games and its files.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use kifu::internal::Mark;
use kifu_db::internal::{self, Copies, Divider, pack};
use kifu_db::{Entry, Item, Record, Repairs, Selection};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::copies::with_dedupe;
use crate::fault::{invalid, unreadable};
use crate::game::Game;
use crate::input::{Input, entries};
use crate::origin::{Stored, options};
use crate::packed::unpacked;
use crate::position::Position;
use crate::stream::{Note, Running, SIGNAL_INTERVAL};

/// The settings of a scan, checked. It can be started any number of times.
#[pyclass(frozen, module = "kifu._kifu")]
pub(crate) struct Scan {
    scan: kifu_db::Scan,
    pub(crate) is_strict: bool,
    wants_repairs: bool,
}

impl Scan {
    /// The scan, which reports these repairs if Python wants any.
    pub(crate) fn reporting(&self, repairs: Repairs) -> kifu_db::Scan {
        let repairs = if self.wants_repairs {
            repairs
        } else {
            Repairs::None
        };
        self.scan.clone().repairs(repairs)
    }
}

#[pymethods]
impl Scan {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "most are Python's keywords")]
    #[pyo3(signature = (inputs, criteria, position, *, strict, charset, max_game_size, jobs, repairs))]
    fn new(
        inputs: Vec<Input>,
        criteria: Vec<(String, String)>,
        position: Position,
        strict: bool,
        charset: Option<&str>,
        max_game_size: Option<u64>,
        jobs: usize,
        repairs: bool,
    ) -> PyResult<Self> {
        let mut selection = selection_of(&criteria)?;
        if let Some(pattern) = position.pattern(selection.board_size())? {
            selection = selection.pattern(pattern);
        }
        let options = options(strict, charset)?;
        let options = max_game_size.map_or(options, |size| options.max_game_size(size));
        Ok(Self {
            scan: kifu_db::Scan::from_entries(entries(inputs))
                .options(options)
                .selection(selection)
                .jobs(jobs),
            is_strict: strict,
            wants_repairs: repairs,
        })
    }

    /// Reads all the inputs, and gives a scan that leaves out their copies.
    fn dedupe(&self, py: Python<'_>, near: bool) -> PyResult<Self> {
        let scan = with_dedupe(py, near, |dedupe| self.scan.clone().dedupe(dedupe))?;
        Ok(Self { scan, ..*self })
    }

    /// Reads all the inputs, and gives what a `CopyFinder` must know of their games.
    fn candidates(&self, py: Python<'_>, near: bool) -> PyResult<Vec<u8>> {
        let mut packed = Vec::new();
        with_dedupe(py, near, |mut dedupe| {
            internal::visit_candidates(&self.scan, &mut dedupe, |game| {
                pack(&game, &mut packed);
                Ok(())
            })
        })?;
        Ok(packed)
    }

    /// The same scan, without the copies that a `CopyFinder` found in it.
    fn leave_out(&self, copies: &[u8]) -> PyResult<Self> {
        let scan = unpacked::<Copies>(copies)?.leave_out_of(self.scan.clone());
        Ok(Self { scan, ..*self })
    }

    /// Starts the scan.
    fn items(&self) -> Items {
        let is_strict = self.is_strict;
        let stream = self
            .reporting(Repairs::All)
            .stream(|| (), move |(), record, _| Ok(game_of(record, is_strict)));
        Items {
            running: Some(Running::new(stream)),
            notes: VecDeque::new(),
        }
    }

    /// Lists the files that the scan would open.
    fn files(&self) -> Files {
        Files(Mutex::new(Box::new(self.scan.files())))
    }

    /// `"sgf"` or `"ogs"`, if the one input is a file that can be divided.
    fn divisible_format(&self, py: Python<'_>) -> Option<&'static str> {
        let divider = py.detach(|| Divider::new(&self.scan))?;
        Some(if divider.is_ogs() { "ogs" } else { "sgf" })
    }

    /// Guesses where the games of a byte range start and end.
    fn guess(&self, py: Python<'_>, start: u64, end: u64) -> Option<[Numbers; 2]> {
        py.detach(|| Some(Divider::new(&self.scan)?.guess(start..end)?.map(numbers)))
    }

    /// The marks at which to divide the file, given each range's end and guess.
    fn confirm(&self, py: Python<'_>, guesses: Vec<(u64, Option<[Numbers; 2]>)>) -> Vec<Numbers> {
        let guess = |&(end, guess): &(_, Option<[_; 2]>)| (end, guess.map(|pair| pair.map(mark)));
        let guesses: Vec<_> = guesses.iter().map(guess).collect();
        let marks = py.detach(|| Some(Divider::new(&self.scan)?.confirm(&guesses)));
        marks.into_iter().flatten().map(numbers).collect()
    }

    /// The same scan, after some files that are read for their charsets, and between any marks.
    fn partition(
        &self,
        lead_in: Vec<Input>,
        after: Option<Numbers>,
        until: Option<Numbers>,
        is_ogs: bool,
    ) -> Self {
        let mut scan = internal::lead_in(self.scan.clone(), entries(lead_in));
        if after.or(until).is_some() {
            scan = internal::section(scan, after.map(mark), until.map(mark), is_ogs);
        }
        Self { scan, ..*self }
    }
}

/// Each criterion is the name and the value of a flag.
pub(crate) fn selection_of(criteria: &[(String, String)]) -> PyResult<Selection> {
    (criteria.iter()).try_fold(Selection::new(), |selection, (name, value)| {
        (selection.with(name, value)).map_err(|error| invalid(name, error))
    })
}

/// A copy of a record's game, for Python.
pub(crate) fn game_of(record: &Record<'_>, is_strict: bool) -> Game {
    let mut stored = Stored::new(record.game(), Some(record.source()), is_strict);
    stored.matched_at = record.matched_at();
    Game::new(stored)
}

/// A [`Mark`] as Python holds it.
type Numbers = (u64, u64, u64, u64, u64);

fn numbers(mark: Mark) -> Numbers {
    (mark.games, mark.cuts, mark.offset, mark.line, mark.column)
}

fn mark((games, cuts, offset, line, column): Numbers) -> Mark {
    Mark {
        games,
        cuts,
        offset,
        line,
        column,
    }
}

/// The games, repairs and errors of a running scan, in input order.
#[pyclass(module = "kifu._kifu")]
pub(crate) struct Items {
    running: Option<Running<Game>>,
    notes: VecDeque<Note>,
}

#[pymethods]
impl Items {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(running) = &mut self.running else {
            return Ok(None);
        };
        loop {
            if let Some(note) = self.notes.pop_front() {
                return note.to_python(py).map(Some);
            }
            // The GIL is kept while items are ready: a busy thread would not give it back for 5 ms.
            let mut is_ready = running.wait(Duration::ZERO);
            while !is_ready {
                running.check_process()?;
                py.check_signals()?;
                is_ready = py.detach(|| running.wait(SIGNAL_INTERVAL));
            }
            match running.next_item() {
                None => return Ok(None),
                Some(Item::Game { value, .. }) => return value.into_bound_py_any(py).map(Some),
                Some(item) => {
                    Note::gather(item, &mut self.notes);
                    py.check_signals()?;
                }
            }
        }
    }

    /// Stops the scan's threads.
    fn close(&mut self) {
        self.running = None;
    }
}

type Entries = dyn Iterator<Item = Result<Entry, kifu_db::Error>> + Send;

/// Each file of a scan as a path, a size and whether it was found in a folder. A folder that cannot
/// be listed gives an error.
#[pyclass(frozen, module = "kifu._kifu")]
pub(crate) struct Files(Mutex<Box<Entries>>);

#[pymethods]
impl Files {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let next = py.detach(|| {
            let entry = self
                .0
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .next()?;
            Some(entry.map(|entry| (entry.size(), entry)))
        });
        next.map(|file| match file {
            Ok((size, entry)) => {
                let path = entry.path().map_or("-".as_ref(), |path| path.as_os_str());
                (path, size, entry.is_found(entry.name())).into_bound_py_any(py)
            }
            Err(error) => unreadable(py, &error),
        })
        .transpose()
    }
}
