//! Stored bytes that can be read in any order: a file, the parts of a split one, or a spooled pipe.

use std::fs::{self, File};
use std::io::{self, BufRead, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rawzip::ReaderAt;

use super::buffer::at_most;
use super::meter::Meter;
use crate::error::{ErrorKind, Fault};

/// Clones share the open file.
#[derive(Clone)]
pub(crate) struct Volume {
    /// The offset at which each part ends.
    ends: Vec<u64>,
    /// How many bytes at the start are left out.
    prefix: u64,
    /// The path of part 1, if the file is split.
    first_part: Option<PathBuf>,
    /// Only one part is open at a time: there can be more parts than a process may open.
    open: Arc<Mutex<(usize, File)>>,
}

impl Volume {
    /// Opens `path` and, if it ends in `.001`, the parts after it. `None` if it is not a file.
    pub(crate) fn open(path: &Path) -> io::Result<Option<Self>> {
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() {
            return Ok(None);
        }
        let mut volume = Self::whole(File::open(path)?, metadata.len());
        volume.first_part = (path.extension() == Some("001".as_ref())).then(|| path.into());
        while let Some(Ok(part)) = volume.part(volume.ends.len()).map(fs::metadata) {
            volume.ends.push(volume.len() + part.len());
        }
        Ok(Some(volume))
    }

    /// The first `len` bytes of an open file.
    pub(crate) fn whole(file: File, len: u64) -> Self {
        Self {
            ends: vec![len],
            first_part: None,
            prefix: 0,
            open: Arc::new(Mutex::new((0, file))),
        }
    }

    /// The bytes from `start` on, such as the archive that follows a self-extractor's program.
    pub(crate) fn after(&self, start: u64) -> Self {
        Self {
            prefix: self.prefix + start.min(self.len()),
            ..self.clone()
        }
    }

    pub(crate) fn len(&self) -> u64 {
        self.ends.last().map_or(0, |end| end - self.prefix)
    }

    pub(crate) fn cursor<'a>(&'a self, meter: Option<&'a Meter<'a>>) -> VolumeReader<'a> {
        VolumeReader {
            volume: self,
            position: 0,
            meter,
        }
    }

    /// The `N` bytes at `offset`, if they can be read.
    pub(crate) fn bytes_at<const N: usize>(&self, offset: u64) -> Option<[u8; N]> {
        let mut bytes = [0; N];
        self.read_exact_at(&mut bytes, offset).ok().map(|()| bytes)
    }

    /// The fault of an archive whose end is not there. `loss` says what that means for the caller.
    pub(crate) fn cut_short(&self, format: &str, loss: &str) -> Fault {
        let cut = Fault::cut_short(&format!("{format} archive"), self.prefix + self.len());
        match self.part(self.ends.len()) {
            Some(next) => Fault::new(
                ErrorKind::MissingPart,
                format_args!("{cut}, and there is no {}; {loss}", next.display()),
            ),
            None => Fault::new(ErrorKind::Truncated, format_args!("{cut}; {loss}")),
        }
    }

    fn part(&self, index: usize) -> Option<PathBuf> {
        Some(
            self.first_part
                .as_ref()?
                .with_extension(format!("{:03}", index + 1)),
        )
    }
}

impl ReaderAt for Volume {
    fn read_at(&self, buf: &mut [u8], offset: u64) -> io::Result<usize> {
        let offset = offset.saturating_add(self.prefix);
        let index = self.ends.partition_point(|&end| end <= offset);
        let Some(&end) = self.ends.get(index) else {
            return Ok(0);
        };
        let start = index
            .checked_sub(1)
            .map_or(0, |previous| self.ends[previous]);
        let (open_index, file) = &mut *self.open.lock().unwrap_or_else(PoisonError::into_inner);
        if *open_index != index
            && let Some(path) = self.part(index)
        {
            (*file, *open_index) = (File::open(path)?, index);
        }
        file.seek(SeekFrom::Start(offset - start))?;
        let room = at_most(buf.len(), end - offset);
        file.read(&mut buf[..room])
    }
}

pub(crate) struct VolumeReader<'a> {
    volume: &'a Volume,
    position: u64,
    meter: Option<&'a Meter<'a>>,
}

impl Read for VolumeReader<'_> {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        // As a `Fault`, a failing disk cannot be mistaken for a damaged archive further up.
        let size = self
            .volume
            .read_at(buf, self.position)
            .map_err(Fault::from)?;
        self.position += size as u64;
        if let Some(meter) = self.meter.filter(|_| size > 0) {
            meter.reach(self.position);
        }
        Ok(size)
    }
}

impl Seek for VolumeReader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.volume.len().checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// Appends `input` to a temporary file, which is made on first use and has no name to clean up.
/// Gives the file's new length. A fault of `input` only ends the copy: `input` remembers it.
pub(crate) fn spool(input: &mut impl BufRead, file: &mut Option<File>) -> Result<u64, Fault> {
    let mut copy = || {
        let file = match file {
            Some(file) => file,
            None => file.insert(tempfile::tempfile()?),
        };
        while let Ok(bytes @ [_, ..]) = input.fill_buf() {
            let size = bytes.len();
            file.write_all(bytes)?;
            input.consume(size);
        }
        file.stream_position()
    };
    copy().map_err(|error| {
        let folder = std::env::temp_dir();
        let message = format!(
            "cannot write a temporary copy in {}: {error}",
            folder.display()
        );
        Fault::new(ErrorKind::Io, message)
    })
}
