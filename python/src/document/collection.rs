//! The file behind a `kifu.Collection`, which holds the documents and checks the indexes.

use std::path::PathBuf;

use kifu::{ErrorKind, Repair};
use kifu_db::edit::{Collection, SaveError};
use kifu_go::Diagnostic;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::save::os_error;
use super::source::{SourceFile, name};
use super::state::Document;
use crate::fault::{Fault, unreadable};
use crate::game::Game;
use crate::input::Input;
use crate::memory::{AS_TEXT, make_sure_of, to_bytes};
use crate::origin::{Stored, options};

#[pyclass(module = "kifu._kifu")]
#[derive(Default)]
pub(crate) struct CollectionFile {
    games: Collection,
    path: PathBuf,
    is_strict: bool,
}

impl CollectionFile {
    fn stored(&self, index: usize) -> Stored {
        let game = self.games.game(index);
        Stored::new(&game.as_game(), Some(&name(&self.path)), self.is_strict)
    }
}

#[pymethods]
impl CollectionFile {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    #[staticmethod]
    fn open(py: Python<'_>, input: Input, strict: bool, charset: Option<&str>) -> PyResult<Self> {
        let (Input(input), options) = (input, options(strict, charset)?);
        match py.detach(|| Collection::read(&input, options)) {
            Ok(games) => Ok(Self {
                games,
                path: input.path().unwrap_or(input.name().as_ref()).into(),
                is_strict: strict,
            }),
            Err(error) => Err(PyErr::from_value(unreadable(py, &error)?)),
        }
    }

    fn __len__(&self) -> usize {
        self.games.len()
    }

    /// A game that has not been loaded.
    fn game(&self, index: usize) -> Game {
        Game::new(self.stored(index))
    }

    /// Gives a game's document away, so it must be [put back](Self::replace) before any saving.
    fn load(&mut self, index: usize, report: &Bound<'_, PyAny>) -> PyResult<Document> {
        let (py, stored) = (report.py(), self.stored(index));
        make_sure_of(stored.size(), AS_TEXT, "bytes of SGF")?;
        // The text between games is kept, so skipping it is no repair.
        let is_of_game = |repair: &Repair| repair.kind() != ErrorKind::TextOutsideGame;
        for repair in stored.game().repairs().filter(is_of_game) {
            let fault = Fault::new(stored.source.as_deref(), Diagnostic::from(&repair));
            report.call1((fault.into_repair(py)?,))?;
        }
        let document = self.games.edit(index);
        Ok(Document {
            inner: std::mem::take(document.map_err(|error| stored.error(py, &error))?),
            source: Some(SourceFile::of_game(&self.path, &stored)),
            ..Document::default()
        })
    }

    fn replace(&mut self, index: usize, document: &Document) {
        self.games.replace(index, document.inner.clone());
    }

    /// Makes a place for a document.
    fn insert(&mut self, index: usize) {
        self.games.insert(index, kifu::Document::new());
    }

    fn remove(&mut self, index: usize) {
        self.games.remove(index);
    }

    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let bytes = py.detach(|| self.games.to_bytes());
        to_bytes(py, &bytes.map_err(|error| unsaved(py, None, &error))?)
    }

    fn save(&mut self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        let saved = py.detach(|| self.games.save(&path));
        saved.map_err(|error| match error {
            SaveError::Io(error) => os_error(py, &path, &error),
            error => unsaved(py, Some(&name(&path)), &error),
        })
    }
}

fn unsaved(py: Python<'_>, file: Option<&str>, error: &SaveError) -> PyErr {
    Fault::error(file, error.code(), error).into_error(py, "EditError")
}
