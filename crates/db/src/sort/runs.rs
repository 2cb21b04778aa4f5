//! Sorted runs in a temporary file, and their merge.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, SeekFrom, Take, Write};

use sync_file::SyncFile;

use crate::error::in_temporary_file;

const SMALLEST_BUFFER: usize = 4 << 10;
const LARGEST_BUFFER: usize = 256 << 10;

/// The runs follow each other in one file, so that any number of them takes one descriptor. An
/// entry is a key and an output, each after its length.
pub(super) struct Runs {
    file: BufWriter<File>,
    ends: Vec<u64>,
}

type Run = BufReader<Take<SyncFile>>;

impl Runs {
    pub(super) fn new() -> io::Result<Self> {
        let file = tempfile::tempfile().map_err(in_temporary_file)?;
        Ok(Self {
            file: BufWriter::with_capacity(LARGEST_BUFFER, file),
            ends: Vec::new(),
        })
    }

    pub(super) fn push<'a>(
        &mut self,
        entries: impl Iterator<Item = (&'a [u8], &'a [u8])>,
    ) -> io::Result<()> {
        let write = || {
            for bytes in entries.flat_map(|(key, output)| [key, output]) {
                self.file.write_all(&(bytes.len() as u64).to_le_bytes())?;
                self.file.write_all(bytes)?;
            }
            // This also flushes.
            self.file.stream_position()
        };
        let end = write().map_err(in_temporary_file)?;
        self.ends.push(end);
        Ok(())
    }

    /// Gives `write` the first `limit` outputs. Of equal keys, the earlier run's comes first.
    pub(super) fn merge(
        self,
        memory: usize,
        limit: usize,
        mut write: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let buffer = (memory / self.ends.len()).clamp(SMALLEST_BUFFER, LARGEST_BUFFER);
        let mut file = SyncFile::from(self.file.into_parts().0);
        let (mut runs, mut heads, mut start) = (Vec::new(), BinaryHeap::new(), 0);
        for end in self.ends {
            file.seek(SeekFrom::Start(start))?;
            let mut run = Run::with_capacity(buffer, file.clone().take(end - start));
            let mut key = Vec::new();
            if read_next(&mut run, &mut key)? {
                heads.push(Reverse((key, runs.len())));
                runs.push(run);
            }
            start = end;
        }
        let mut output = Vec::new();
        for _ in 0..limit {
            let Some(Reverse((mut key, index))) = heads.pop() else {
                break;
            };
            read_next(&mut runs[index], &mut output)?;
            write(&output)?;
            if read_next(&mut runs[index], &mut key)? {
                heads.push(Reverse((key, index)));
            }
        }
        Ok(())
    }
}

/// Reads a key or an output, and tells whether the run had one.
fn read_next(run: &mut Run, bytes: &mut Vec<u8>) -> io::Result<bool> {
    if run.fill_buf()?.is_empty() {
        return Ok(false);
    }
    let mut length = [0; 8];
    run.read_exact(&mut length)?;
    bytes.resize(u64::from_le_bytes(length) as usize, 0);
    run.read_exact(bytes)?;
    Ok(true)
}
