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
    pub(crate) fn open(entry: &Entry) -> io::Result<Self> {
        let file = SyncFile::open(entry.path().ok_or(io::ErrorKind::NotSeekable)?)?;
        Ok(Self {
            name: entry.name().into(),
            size: file.metadata()?.len(),
            file,
        })
    }

    /// Opens the file that the unread `stream` comes from, if the offsets of its games are those
    /// of the file, and it has more than `least` bytes.
    pub(crate) fn behind(stream: &mut Stream<'_>, entry: &Entry, least: u64) -> Option<Self> {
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
    pub(crate) fn after(&self, mark: Option<Mark>) -> SyncFile {
        let mut file = self.file.clone();
        let offset = mark.map_or(0, |mark| mark.offset);
        // This only sets the clone's own offset.
        let _ = file.seek(SeekFrom::Start(offset));
        file
    }
}
