//! A file of uncompressed SGF, in which reading can start anywhere.

use std::io::{self, BufRead, Seek, SeekFrom};

use kifu::internal::Mark;
use kifu_input::{Entry, Stream};
use sync_file::SyncFile;

#[derive(Debug)]
pub(crate) struct PlainFile {
    pub(crate) name: String,
    pub(crate) size: u64,
    file: SyncFile,
}

impl PlainFile {
    fn open(entry: &Entry) -> io::Result<Self> {
        let file = SyncFile::open(entry.path().ok_or(io::ErrorKind::NotSeekable)?)?;
        Ok(Self {
            name: entry.name().into(),
            size: file.metadata()?.len(),
            file,
        })
    }

    /// Opens the file on disk that the unread `stream` comes from, if it [is plain](is_plain) and has
    /// more than `least` bytes.
    pub(crate) fn behind(stream: &mut Stream<'_>, entry: &Entry, least: u64) -> Option<Self> {
        let start = stream.is_verbatim().then(|| stream.fill_buf())?.ok()?;
        // Most files fit in the first read, and need no system call to tell their size.
        let is_large = start.len() as u64 >= least.min(8 << 10) && entry.size()? > least;
        (is_large && is_plain(stream)).then(|| Self::open(entry).ok())?
    }

    /// The bytes that follow a mark, or else all of them.
    pub(crate) fn after(&self, mark: Option<Mark>) -> SyncFile {
        let mut file = self.file.clone();
        let offset = mark.map_or(0, |mark| mark.offset);
        // This only sets the clone's own offset.
        let _ = file.seek(SeekFrom::Start(offset));
        file
    }
}

/// Whether the offsets of an unread stream's games are those of its file.
pub(crate) fn is_plain(stream: &mut Stream<'_>) -> bool {
    let is_utf16 = |start: &[u8]| {
        matches!(start, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
            || start.iter().take(8).any(|&byte| byte == 0)
    };
    stream.is_verbatim() && stream.fill_buf().is_ok_and(|start| !is_utf16(start))
}
