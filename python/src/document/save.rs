//! From a document to a file, which is replaced whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use kifu::Options;
use kifu_db::rewrite::{Rewrite, RewrittenInput};
use kifu_db::{Item, Scan};
use kifu_output::{OutputFile, Stamp, cannot_write};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use super::source::{SourceFile, name};
use super::state::Document;
use crate::fault::Fault;
use crate::origin::options;

pub(super) fn save(document: &Bound<'_, Document>, path: &Path) -> PyResult<()> {
    let py = document.py();
    let refuse = |cause: String| {
        Fault::error(Some(&name(path)), "not-replaced", cause).into_error(py, "EditError")
    };
    if kifu_input::split_member(path).is_some() {
        return Err(refuse("it is in an archive; write to another file".into()));
    }
    let (bytes, charset, source) = {
        let document = document.try_borrow()?;
        let source = document.source.clone();
        (document.to_bytes(py)?, document.inner.charset(), source)
    };
    let (mut own, mut stamp) = (None, None);
    if let Some(source) = source {
        let options = options(source.is_strict, Some(&source.charset))?.max_game_size(u64::MAX);
        let is_own = source.is_at(path)
            || (source.is_lost() && path.is_file() && py.detach(|| holds(path, &source, options)));
        if is_own && path.is_file() {
            stamp = py
                .detach(|| check(&source, path, options))
                .map_err(refuse)?;
        }
        own = is_own.then_some(source);
    }
    let written = py.detach(|| write(path, &bytes, stamp));
    written.map_err(|error| os_error(py, path, &error))?;

    if let Some(mut source) = own.filter(|_| path.is_file()) {
        source.charset = charset.name().into();
        // They differ from `bytes` if the file is compressed.
        let contents = fs::read(path)?;
        document.try_borrow_mut()?.source = Some(source.whole(&contents));
    }
    Ok(())
}

/// Gives the stamp of a document's own file, or else why the document must not replace it.
fn check(source: &SourceFile, path: &Path, options: Options) -> Result<Option<Stamp>, String> {
    if source.is_of_part() {
        return Err("its other branches would be lost; write to another file".into());
    }
    let rewrite = if source.is_whole {
        Rewrite::Edited
    } else {
        Rewrite::Copied
    };
    let mut input = RewrittenInput::new(path, name(path), options, rewrite);
    let mut games = 0;
    Scan::new([path]).options(options).jobs(1).run(
        |_, _| Ok(()),
        |item| {
            input.note(&item);
            games += u64::from(matches!(item, Item::Game { .. }));
            match games {
                0 | 1 => Ok(()),
                _ => Err("its other games would be lost; write to another file"),
            }
        },
    )?;
    let is_same = holds(path, source, options);
    let stamp = input
        .check()
        .map_err(|refusal| refusal.without_flags().to_string())?;
    let changed = "it has changed since it was read; load it again, or write to another file";
    is_same.then_some(stamp).ok_or_else(|| changed.into())
}

/// Whether the file has what the document was read from.
fn holds(path: &Path, source: &SourceFile, options: Options) -> bool {
    if source.is_whole {
        return fs::read(path).is_ok_and(|contents| source.had(&contents));
    }
    let source = source.clone();
    let stopped = Scan::new([path]).options(options).jobs(1).run(
        move |record, _| Ok(source.had(record.game().bytes())),
        |item| match item {
            Item::Game { value: true, .. } => Err(()),
            _ => Ok(()),
        },
    );
    stopped.is_err()
}

fn write(path: &Path, bytes: &[u8], stamp: Option<Stamp>) -> io::Result<()> {
    let mut file = OutputFile::create(path)?;
    if let Some(stamp) = stamp {
        file.replace_only(stamp);
    }
    file.write_all(bytes)?;
    file.finish()
}

/// The exception that `open` would raise, if the system gave a number.
pub(super) fn os_error(py: Python<'_>, path: &Path, error: &io::Error) -> PyErr {
    let Some(number) = error.raw_os_error().filter(|_| cfg!(unix)) else {
        return cannot_write(path.display(), error).into();
    };
    let text = py
        .import("os")
        .and_then(|os| os.call_method1("strerror", (number,)));
    text.map_or_else(
        |failure| failure,
        |text| PyOSError::new_err((number, text.unbind(), path.as_os_str().to_owned())),
    )
}
