//! The checksums of zip and 7z members.

use std::io::{self, Read};

use crate::error::{ErrorKind, Fault};
use crate::source::buffer::at_most;

/// A member of known size, whose checksum is compared after its last byte has been delivered.
pub(crate) struct Checked<R> {
    inner: R,
    left: u64,
    expected: Option<u32>,
    hasher: crc32fast::Hasher,
}

impl<R> Checked<R> {
    pub(crate) fn new(inner: R, size: u64, crc: Option<u32>) -> Self {
        Self {
            inner,
            left: size,
            expected: crc,
            hasher: crc32fast::Hasher::new(),
        }
    }
}

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        // Inflating is slow near the end of its buffer, so the size is cut only afterwards.
        let size = match self.left {
            0 => 0,
            left => at_most(self.inner.read(buf)?, left),
        };
        self.hasher.update(&buf[..size]);
        self.left -= size as u64;
        let at_end = size == 0 && !buf.is_empty();
        if at_end
            && self
                .expected
                .is_some_and(|crc| crc != self.hasher.clone().finalize())
        {
            let message = "the member is damaged: its checksum does not match";
            return Err(Fault::new(ErrorKind::Corrupt, message).into());
        }
        Ok(size)
    }
}
