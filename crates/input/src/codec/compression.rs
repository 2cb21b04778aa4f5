//! Compressed files: any number of streams end to end, as `cat`, pigz and pbzip2 write them.

use std::io::{self, Read};

use super::bzip2::streams::Bzip2Streams;
use super::decoding::{Decoding, foreign_tail};
use super::deflate::Inflate;
use super::lzma::Lzma;
use super::step::Codec;
use super::zstd::Zstd;
use crate::error::Fault;
use crate::source::buffer::Buffered;
use crate::threads::{Permit, Threads, WORTH_THREADS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compression {
    Gzip,
    Bzip2,
    Xz,
    Zstd,
}

impl Compression {
    const LONGEST_SIGNATURE: usize = 6;

    /// The compression of a stream that starts with `head`.
    pub(crate) fn of(head: &[u8]) -> Option<Self> {
        match head {
            [0x1F, 0x8B, ..] => Some(Self::Gzip),
            // `BZh9` is text, so the first byte of a block or of the end marker must follow.
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => Some(Self::Bzip2),
            [0xFD, b'7', b'z', b'X', b'Z', 0, ..] => Some(Self::Xz),
            // The second is a skippable frame, with which pzstd starts every file.
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => Some(Self::Zstd),
            _ => None,
        }
    }

    /// A codec for one stream. Only that of xz can use more than one thread.
    pub(crate) fn codec(self, threads: usize) -> Result<Box<dyn Codec>, Fault> {
        Ok(match self {
            Self::Gzip => Box::new(Inflate::gzip()),
            Self::Bzip2 => Box::new(bzip2::Decompress::new(false)),
            Self::Xz => Box::new(Lzma::xz(threads)?),
            Self::Zstd => Box::new(Zstd::new()?),
        })
    }

    /// Reads all the streams in `input` as one.
    pub(crate) fn open<'a>(
        self,
        input: &'a mut Buffered<impl Read>,
        threads: &'a Threads,
    ) -> Result<Box<dyn Read + 'a>, Fault> {
        let has_blocks = matches!(self, Self::Bzip2 | Self::Xz);
        let threads = Some(threads).filter(|threads| {
            has_blocks && threads.are_several() && input.peek(WORTH_THREADS).len() == WORTH_THREADS
        });
        if self == Self::Bzip2 {
            return Ok(Box::new(Bzip2Streams::new(input, threads)));
        }
        let permit = threads.and_then(Threads::permit);
        Ok(Box::new(Streams {
            input,
            compression: self,
            codec: self.codec(permit.as_ref().map_or(1, |permit| permit.count))?,
            decoding: Decoding::new(u64::MAX),
            permit,
        }))
    }
}

struct Streams<'a, R> {
    input: &'a mut Buffered<R>,
    compression: Compression,
    codec: Box<dyn Codec>,
    decoding: Decoding,
    permit: Option<Permit<'a>>,
}

impl<R: Read> Streams<'_, R> {
    /// Starts on the next stream, if there is one.
    fn advance(&mut self) -> io::Result<bool> {
        // Tapes and `tar czf -` pad the file to a whole block.
        self.input.skip_zeros()?;
        let head = self.input.peek(Compression::LONGEST_SIGNATURE);
        if head.is_empty() {
            return Ok(false);
        }
        if Compression::of(head) != Some(self.compression) {
            return Err(foreign_tail(self.codec.name(), self.input.position()).into());
        }
        let threads = self.permit.as_ref().map_or(1, |permit| permit.count);
        self.codec = self.compression.codec(threads)?;
        self.decoding.resume();
        Ok(true)
    }
}

impl<R: Read> Read for Streams<'_, R> {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        loop {
            let size = self.decoding.read(&mut *self.codec, self.input, buf)?;
            if size > 0 || buf.is_empty() || !self.advance()? {
                return Ok(size);
            }
        }
    }
}
