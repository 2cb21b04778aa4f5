//! A temporary file with an entry for each game, written in order and read in any.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::ops::Range;

use sync_file::{RandomAccessFile, ReadAt};

use crate::error::in_temporary_file;

const BUFFER_SIZE: usize = 64 << 10;
/// An entry that starts within so many bytes after the last one shows that they are read in order.
const SMALL_GAP: u64 = 4 << 10;

#[derive(Debug)]
pub(super) struct Spool {
    file: BufWriter<File>,
    /// Where each entry starts, and then where the last ends.
    offsets: Vec<u64>,
}

impl Spool {
    pub(super) fn new() -> io::Result<Self> {
        let file = tempfile::tempfile().map_err(in_temporary_file)?;
        Ok(Self {
            file: BufWriter::with_capacity(BUFFER_SIZE, file),
            offsets: vec![0],
        })
    }

    /// Entries are numbered from 0.
    pub(super) fn push(&mut self, entry: &[u8]) -> io::Result<()> {
        let start = self.offsets[self.offsets.len() - 1];
        self.offsets.push(start + entry.len() as u64);
        self.file.write_all(entry).map_err(in_temporary_file)
    }

    pub(super) fn into_reader(self) -> io::Result<SpoolReader> {
        let file = self.file.into_inner();
        let file = file.map_err(|error| in_temporary_file(error.into_error()))?;
        Ok(SpoolReader {
            file: file.into(),
            offsets: self.offsets,
            buffer: Vec::new(),
            buffered: 0..0,
            last_end: 0,
        })
    }
}

#[derive(Debug)]
pub(super) struct SpoolReader {
    file: RandomAccessFile,
    offsets: Vec<u64>,
    buffer: Vec<u8>,
    /// The part of the file that the buffer starts with.
    buffered: Range<u64>,
    last_end: u64,
}

impl SpoolReader {
    pub(super) fn len(&self) -> u32 {
        (self.offsets.len() - 1) as u32
    }

    fn span(&self, entry: u32) -> Range<u64> {
        self.offsets[entry as usize]..self.offsets[entry as usize + 1]
    }

    pub(super) fn read(&mut self, entry: u32) -> io::Result<&[u8]> {
        let Range { start, end } = self.span(entry);
        if start < self.buffered.start || end > self.buffered.end {
            // Reading further ahead the longer the order holds wastes little when it ends.
            let is_in_order = (self.last_end..self.last_end + SMALL_GAP).contains(&start);
            let ahead = (self.buffered.end - self.buffered.start).min(BUFFER_SIZE as u64);
            let file_end = self.offsets[self.offsets.len() - 1];
            self.fill(start..file_end.min(end + if is_in_order { ahead } else { 0 }))?;
        }
        self.last_end = end;
        Ok(&self.buffer[(start - self.buffered.start) as usize..][..(end - start) as usize])
    }

    fn fill(&mut self, span: Range<u64>) -> io::Result<()> {
        let length = (span.end - span.start) as usize;
        self.buffer.resize(length.max(self.buffer.len()), 0);
        self.buffered = 0..0;
        let buffer = &mut self.buffer[..length];
        self.file.read_exact_at(buffer, span.start)?;
        self.buffered = span;
        Ok(())
    }
}
