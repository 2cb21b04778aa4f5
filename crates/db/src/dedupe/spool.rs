//! A temporary file of something about each game, written in order and read in any.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};

use kifu_go::Fingerprint;

use crate::error::in_temporary_file;

/// Each record is a fingerprint, a length, and that many bytes.
#[derive(Debug)]
pub(super) struct Spool {
    file: BufWriter<File>,
    length: u64,
}

impl Spool {
    pub(super) fn new() -> io::Result<Self> {
        let file = tempfile::tempfile().map_err(in_temporary_file)?;
        Ok(Self {
            file: BufWriter::with_capacity(64 << 10, file),
            length: 0,
        })
    }

    /// Returns the record's offset.
    pub(super) fn push(&mut self, fingerprint: Fingerprint, bytes: &[u8]) -> io::Result<u64> {
        let offset = self.length;
        let length = (bytes.len() as u64).to_le_bytes();
        for part in [&fingerprint.to_bytes()[..], &length, bytes] {
            self.file.write_all(part).map_err(in_temporary_file)?;
            self.length += part.len() as u64;
        }
        Ok(offset)
    }

    pub(super) fn into_reader(self) -> io::Result<SpoolReader> {
        let file = self
            .file
            .into_inner()
            .map_err(|error| in_temporary_file(error.into_error()))?;
        // Enough for one record, since the next is seldom the one that is wanted.
        Ok(SpoolReader(BufReader::with_capacity(2048, file)))
    }
}

#[derive(Debug)]
pub(super) struct SpoolReader(BufReader<File>);

impl SpoolReader {
    pub(super) fn read(&mut self, offset: u64, bytes: &mut Vec<u8>) -> io::Result<Fingerprint> {
        self.read_start(offset, usize::MAX, bytes)
    }

    /// Reads no more than the `most` first of a record's bytes.
    pub(super) fn read_start(
        &mut self,
        offset: u64,
        most: usize,
        bytes: &mut Vec<u8>,
    ) -> io::Result<Fingerprint> {
        let (mut fingerprint, mut length) = ([0; 16], [0; 8]);
        self.0.seek(SeekFrom::Start(offset))?;
        self.0.read_exact(&mut fingerprint)?;
        self.0.read_exact(&mut length)?;
        bytes.resize(most.min(u64::from_le_bytes(length) as usize), 0);
        self.0.read_exact(bytes)?;
        Ok(Fingerprint::from_bytes(fingerprint))
    }
}
