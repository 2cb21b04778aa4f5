//! A temporary file in which the results of a part wait for their reviewer.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use crate::scan::sync::lock;

/// The file is made at the first write, and is gone once all has been read back.
#[derive(Default)]
pub(super) struct Spill(Mutex<Option<File>>);

pub(super) struct Spilled(Arc<Spill>, Range<u64>);

impl Spill {
    pub(super) fn write(self: &Arc<Self>, bytes: &[u8]) -> io::Result<Spilled> {
        // Most of the bytes are the names of an archive's members, which are much alike.
        let packed = zstd::bulk::compress(bytes, 1)?;
        self.with_file(|file| {
            let start = file.seek(SeekFrom::End(0))?;
            file.write_all(&packed)?;
            Ok(Spilled(self.clone(), start..start + packed.len() as u64))
        })
    }

    fn with_file<T>(&self, act: impl FnOnce(&mut File) -> io::Result<T>) -> io::Result<T> {
        match &mut *lock(&self.0) {
            Some(file) => act(file),
            none => act(none.insert(tempfile::tempfile()?)),
        }
    }
}

impl Spilled {
    pub(super) fn read(self) -> io::Result<Vec<u8>> {
        let Self(spill, place) = self;
        spill.with_file(|file| {
            file.seek(SeekFrom::Start(place.start))?;
            zstd::decode_all(file.take(place.end - place.start))
        })
    }
}
