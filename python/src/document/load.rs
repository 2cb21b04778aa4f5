//! From a file to a document.

use std::io::Read;
use std::path::Path;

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
    if let Some(path) = input.path() {
        document.source = Some(SourceFile::of_game(path, game));
    }

    // A scan gives only the game. Of a plain file, a BOM or a last line end is worth keeping too.
    let is_file = input.path().map_or(!input.is_pipe(), Path::is_file);
    if game.source.as_deref() == Some(name) && is_file {
        let mut contents = Vec::new();
        py.detach(|| input.open(0)?.read_to_end(&mut contents))?;
        make_sure_of(contents.len(), AS_TEXT, "bytes of SGF")?;
        if let Ok(whole) = Document::of_bytes(&contents, options)
            && whole.inner == document.inner
        {
            // The name of an open file may be that of other bytes, as after `gzip.open`.
            let source = match input.path() {
                Some(_) => document.source.map(|source| source.whole(&contents)),
                None => document.source,
            };
            document = Document { source, ..whole };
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
