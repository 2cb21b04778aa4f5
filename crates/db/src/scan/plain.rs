//! A file of uncompressed SGF, in which reading can start anywhere.

use std::io::{self, BufRead, Seek, SeekFrom};

use kifu::{ErrorKind, Mark};
use kifu_input::{Entry, Stream};
use sync_file::SyncFile;

use super::frame::Found;
use super::item::Note;

#[derive(Debug)]
pub(super) struct PlainFile {
    pub(super) name: String,
    pub(super) size: u64,
    file: SyncFile,
}

impl PlainFile {
    pub(super) fn open(entry: &Entry) -> io::Result<Self> {
        let file = SyncFile::open(entry.path().ok_or(io::ErrorKind::NotSeekable)?)?;
        Ok(Self {
            name: entry.name().into(),
            size: file.metadata()?.len(),
            file,
        })
    }

    /// Opens the file that the unread `stream` comes from, if the offsets of its games are those
    /// of the file, and it has more than `least` bytes.
    pub(super) fn behind(stream: &mut Stream<'_>, entry: &Entry, least: u64) -> Option<Self> {
        let is_verbatim = stream.is_verbatim();
        let start = stream.fill_buf().ok().filter(|_| is_verbatim)?;
        // Most files fit in the first read, and need no system call to tell their size.
        let is_large = start.len() as u64 >= least.min(8 << 10) && entry.size()? > least;
        let is_utf16 = || {
            matches!(start, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
                || start.iter().take(8).any(|&byte| byte == 0)
        };
        (is_large && !is_utf16()).then(|| Self::open(entry).ok())?
    }

    /// The bytes that follow a mark, or else all of them.
    pub(super) fn after(&self, mark: Option<Mark>) -> SyncFile {
        let mut file = self.file.clone();
        let offset = mark.map_or(0, |mark| mark.offset);
        // This only sets the clone's own offset.
        let _ = file.seek(SeekFrom::Start(offset));
        file
    }
}

/// Pretends that a game ends at `offset`.
///
/// A reader that resumes there skips the rest of a game as it would any damage, or takes its
/// variations for games. But once it has given a game that ends where a true one does, all that
/// follows is true too, except that numbers, lines and columns need [`Mark::rebased`].
pub(super) fn guess_at(offset: u64) -> Mark {
    Mark {
        games: 1,
        cuts: 0,
        offset,
        line: 1,
        column: 1,
    }
}

/// Whether a reader that has found this may remember more than a mark holds. A strict one notes how
/// far the grammar failed.
pub(super) fn leaves_state(found: &Found<'_>) -> bool {
    match found {
        Found::Game(game) => game.error().is_some(),
        Found::Note(Note::Error(error)) => error.code() == ErrorKind::GameTooLarge.code(),
        Found::Note(_) => false,
    }
}
