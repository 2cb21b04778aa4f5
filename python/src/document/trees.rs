//! Cutting, turning and merging a document, for its methods.

use std::fmt::Display;

use kifu_go::{Merger, Turn};
use pyo3::exceptions::{PyIndexError, PyUserWarning};
use pyo3::prelude::*;

use super::source::SourceFile;
use super::state::Document;
use crate::argument::{integer, read, text, wrong_form};
use crate::fault::{Fault, invalid, refused_play};

/// Makes a change to a copy, so that one that fails leaves the document as it was.
fn change<T>(
    document: &Bound<'_, Document>,
    change: impl FnOnce(&mut kifu::Document) -> Result<T, kifu_go::Error>,
) -> PyResult<T> {
    let mut copy = document.try_borrow()?.inner.clone();
    let done = change(&mut copy).map_err(|error| match error.kind() {
        kifu_go::ErrorKind::NoSuchMove => PyIndexError::new_err(error.to_string()),
        _ => refused_play(document.py(), &error),
    })?;
    let (mut document, root) = (document.try_borrow_mut()?, copy.root());
    *document.edit(root) = copy;
    document.known_board = None;
    Ok(done)
}

/// Tells of the values that a change had to leave as they were.
fn warn(py: Python<'_>, causes: &[impl Display]) -> PyResult<()> {
    let warn = py.import("kifu._report")?.getattr("warn")?;
    let mut warnings = causes
        .iter()
        .map(|cause| PyUserWarning::new_err(cause.to_string()));
    warnings.try_for_each(|warning| warn.call1((warning,)).map(drop))
}

pub(super) fn cut(
    document: &Bound<'_, Document>,
    start: Option<&Bound<'_, PyAny>>,
    stop: Option<&Bound<'_, PyAny>>,
) -> PyResult<()> {
    let moves = |name, given| match integer(name, given)? {
        ..0 => Err(invalid(name, "a number of moves cannot be negative")),
        moves => Ok(u32::try_from(moves).unwrap_or(u32::MAX)),
    };
    let start = start.map_or(Ok(0), |it| moves("start", it))?;
    let stop = stop.map_or(Ok(u32::MAX), |it| moves("stop", it))?;
    if stop < start {
        return Err(invalid("stop", "it comes before start"));
    }
    change(document, |game| kifu_go::cut(game, start..stop))
}

pub(super) fn swap_colors(document: &Bound<'_, Document>) -> PyResult<()> {
    warn(document.py(), &change(document, kifu_go::swap_colors)?)
}

pub(super) fn turn(document: &Bound<'_, Document>, how: &Bound<'_, PyAny>) -> PyResult<()> {
    let name = match how.extract::<i64>() {
        Ok(degrees) => degrees.to_string(),
        Err(_) => text("how", "90, 180, 270, 'mirror' or 'polite'", how)?.to_owned(),
    };
    let turn: Turn = name.parse().map_err(|error| invalid("how", error))?;
    warn(
        document.py(),
        change(document, |game| turn.apply(game))?.unturned(),
    )
}

pub(super) fn branches(py: Python<'_>, book: &Document) -> PyResult<Vec<Document>> {
    let as_document = |inner| Document {
        inner,
        source: book.source.clone().map(SourceFile::of_part),
        ..Document::default()
    };
    let games = kifu_go::branches(book.inner.clone())
        .and_then(|games| games.map(|game| game.map(as_document)).collect());
    games.map_err(|error| refused_play(py, &error))
}

pub(super) fn merge<'py>(
    document: &Bound<'py, Document>,
    others: impl Iterator<Item = Bound<'py, PyAny>>,
    names: Option<&Bound<'py, PyAny>>,
) -> PyResult<()> {
    let mut games = vec![document.clone()];
    for other in others {
        let game = other.cast::<Document>();
        games.push(
            game.map_err(|_| wrong_form("others", "Document", &other))?
                .clone(),
        );
    }
    let games = PyResult::<Vec<_>>::from_iter(games.iter().map(|it| Ok(it.try_borrow()?.clone())))?;
    let names: Vec<String> = match names {
        Some(names) => read("names", "a list of str", names)?,
        None => games.iter().zip(1..).map(default_name).collect(),
    };
    if names.len() != games.len() {
        return Err(invalid(
            "names",
            "give one for this document, and one for each other",
        ));
    }
    let (py, first) = (document.py(), games[0].inner.clone());
    let merger = Merger::new(first, &names[0]);
    let mut merger = merger.map_err(|error| refused_play(py, &error))?;
    let mut unturned = Vec::new();
    for (game, name) in games.into_iter().zip(&names).skip(1) {
        let refuse = |error: kifu_go::Error| {
            Fault::error(Some(name), error.code(), error).into_error(py, "EditError")
        };
        let turned = merger.add(game.inner, name).map_err(refuse)?;
        unturned.extend(turned.unturned().iter().map(|it| format!("{name}: {it}")));
    }
    change(document, |tree| {
        merger.finish().map(|merged| *tree = merged)
    })?;
    warn(py, &unturned)
}

fn default_name((game, number): (&Document, usize)) -> String {
    let path = game.source.as_ref().map(SourceFile::path_text);
    path.unwrap_or_else(|| format!("game {number}"))
}
