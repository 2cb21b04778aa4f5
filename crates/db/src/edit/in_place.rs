//! Which files can be rewritten where they are.

use std::fs;
use std::io::{self, ErrorKind, Read, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use foldhash::HashSet;
use kifu_output::{Stamp, promises_compression, promises_packing};
use xxhash_rust::xxh3::xxh3_128;

use super::notice::{Notice, Tell};
use crate::scan::source::piece::Source;

const ARCHIVE: &str = "a member of an archive cannot be edited in place";
const PACKING: &str = "of compressed files, only those named .gz or .zst can be edited in place";
const RECORD: &str =
    "a GIB, NGF, UGF or OGS record cannot be edited in place, since it would become SGF";
const STREAM: &str = "standard input or a pipe cannot be edited in place";

#[derive(Default)]
pub(super) struct InPlace {
    /// The hashes of the real paths that have been dealt with.
    seen: HashSet<u128>,
}

/// Refuses an input that its name alone rules out, before any file is changed.
pub(super) fn check_input(path: &Path) -> io::Result<()> {
    let cause = if kifu_input::split_member(path).is_some() {
        Some(ARCHIVE)
    } else if !path.is_file() {
        (!path.is_dir() || path.as_os_str() == "-").then_some(STREAM)
    } else if promises_packing(path) && !promises_compression(path) {
        let inner = Path::new(path.file_stem().unwrap_or_default());
        let is_single = inner.extension().is_some() && !promises_packing(inner);
        let is_compressed = ["bz2", "xz"]
            .iter()
            .any(|it| path.extension() == Some(it.as_ref()));
        Some(if is_single && is_compressed {
            PACKING
        } else {
            ARCHIVE
        })
    } else {
        None
    };
    cause.map_or(Ok(()), |cause| {
        Err(kifu_output::cannot_write(path.display(), &refusal(cause)))
    })
}

impl InPlace {
    /// The path to rewrite for a source that changes, or `None` if its file has been met before,
    /// by this name or through a link. A second turn would undo or double the first.
    pub(super) fn place(&mut self, source: &Source, tell: Tell<'_>) -> io::Result<Option<PathBuf>> {
        let path = source.entry.path().filter(|_| source.stamp.is_some());
        let path = path.ok_or_else(|| refusal(STREAM))?;
        let real = fs::canonicalize(path)?;
        if !self
            .seen
            .insert(xxh3_128(real.as_os_str().as_encoded_bytes()))
        {
            return Ok(None);
        }
        let is_true_to_name = match source.is_verbatim {
            true => !promises_packing(path),
            false => promises_compression(path),
        };
        let causes = [
            (source.member().is_some(), ARCHIVE),
            (source.is_converted, RECORD),
            (!is_true_to_name, PACKING),
        ];
        if let Some((_, cause)) = causes.into_iter().find(|(holds, _)| *holds) {
            return Err(refusal(cause));
        }
        check_writable(&real)?;
        if source.stamp.is_some_and(Stamp::has_hard_links) {
            let name = &source.name;
            tell(Notice::Warning(format_args!(
                "{name} has hard links, which the new file does not share"
            )))?;
        }
        Ok(Some(path.to_owned()))
    }
}

/// Refuses a read-only file, which the system would let an administrator write.
pub(super) fn check_writable(path: &Path) -> io::Result<()> {
    if fs::metadata(path)?.permissions().readonly() {
        return Err(io::Error::new(
            ErrorKind::PermissionDenied,
            "it is read-only",
        ));
    }
    Ok(())
}

fn refusal(cause: &str) -> io::Error {
    io::Error::new(
        ErrorKind::Unsupported,
        format!("{cause}; use -o DIR/ to write an edited copy"),
    )
}

/// Reads the start of a source again. It was not kept, since most files have no change at all.
pub(super) fn copy_start(source: &Source, length: u64, output: &mut dyn Write) -> io::Result<()> {
    let mut reader = kifu_input::Reader::new(&kifu_input::Options::new(["sgf"]));
    let copied = reader.read(&source.entry, |stream| {
        let stream = stream.map_err(io::Error::from);
        ControlFlow::Break(stream.and_then(|stream| io::copy(&mut stream.take(length), output)))
    });
    match copied.break_value().transpose()? {
        Some(copied) if copied == length => Ok(()),
        _ => Err(io::Error::other("it has changed since it was read")),
    }
}
