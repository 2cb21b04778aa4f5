//! From a file to a document.

use std::fs;

use kifu::{ErrorKind, Options};
use kifu_db::{Entry, Item, Repairs, Scan};
use pyo3::prelude::*;

use super::source::SourceFile;
use super::state::Document;
use crate::fault::{Fault, Place};
use crate::memory::{AS_TEXT, make_sure_of};
use crate::origin::Stored;
use crate::stream::Note;

const MANY_GAMES: &str = "kifu.games(path) gives them all, game.edit() the document of each, and kifu.Collection.load(path) a list to change and save";

/// Reads the one game of an input, and calls `report` with each repair and error.
pub(super) fn load(
    input: &Entry,
    options: Options,
    is_strict: bool,
    report: &Bound<'_, PyAny>,
) -> PyResult<Document> {
    let (py, name) = (report.py(), input.name());
    let (games, notes) = py.detach(|| first_two_games(input, options, is_strict));
    if let [first, second] = &games[..] {
        return Err(first.extra_game(py, second, MANY_GAMES));
    }
    for note in notes {
        report.call1((note.to_python(py)?,))?;
    }
    let Some(game) = games.first() else {
        let fault = Fault::error(
            Some(name),
            ErrorKind::TreeMissing.code(),
            "it holds no game",
        );
        return Err(fault.at(Place::START).into_error(py, "SgfError"));
    };
    let mut document = Document::of_game(py, game)?;
    let Some(path) = input.path() else {
        return Ok(document);
    };
    let source = SourceFile::of_game(path, game);
    document.source = Some(source.clone());

    // A scan gives only the game. Of a plain file, a BOM or a last line end is worth keeping too.
    if game.source.as_deref() == Some(name) && path.is_file() {
        let contents = fs::read(path)?;
        make_sure_of(contents.len(), AS_TEXT, "bytes of SGF")?;
        if let Ok(whole) = Document::of_bytes(&contents, options)
            && whole.inner == document.inner
        {
            document = Document {
                source: Some(source.whole(&contents)),
                ..whole
            };
        }
    }
    Ok(document)
}

fn first_two_games(input: &Entry, options: Options, is_strict: bool) -> (Vec<Stored>, Vec<Note>) {
    let (mut games, mut notes) = (Vec::new(), Vec::new());
    let scan = Scan::from_entries([input.clone()])
        .options(options)
        .repairs(Repairs::All);
    let _has_stopped = scan.jobs(1).run(
        move |record, _| Ok(Stored::new(record.game(), Some(record.source()), is_strict)),
        |item| {
            match item {
                Item::Game { value, .. } => games.push(value),
                item => Note::gather(item, &mut notes),
            }
            if games.len() < 2 { Ok(()) } else { Err(()) }
        },
    );
    (games, notes)
}
