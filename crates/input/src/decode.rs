//! Readers that run a [`Codec`] and check its result, delivering every byte before a fault.

use std::io::{self, BufRead, Read};

use crate::ErrorKind;
use crate::buffer::{Buffered, Input, at_most};
use crate::codec::Codec;
use crate::error::Fault;
use crate::format::{Compression, Format};

/// The state of one compressed stream.
pub(crate) struct Decoding {
    /// How many more stored bytes belong to the stream.
    limit: u64,
    ended: Result<bool, Fault>,
}

impl Decoding {
    pub(crate) fn new(limit: u64) -> Self {
        Self {
            limit,
            ended: Ok(false),
        }
    }

    /// As [`Read::read`]. It leaves `input` just after the stream's last byte.
    pub(crate) fn read(
        &mut self,
        codec: &mut dyn Codec,
        input: &mut Buffered<impl Read>,
        buf: &mut [u8],
    ) -> io::Result<usize> {
        while !self.ended.clone()? && !buf.is_empty() {
            // The codec may hold output back, so it runs even when the input has ended or failed.
            let stored = input.fill_buf().unwrap_or_default();
            let step = codec.step(&stored[..at_most(stored.len(), self.limit)], buf);
            input.consume(step.consumed);
            self.limit -= step.consumed as u64;
            let (name, at) = (codec.name(), input.position());
            self.ended = match step.ended {
                Ok(false) if step.consumed + step.produced == 0 => Err(match input.fill_buf() {
                    Err(error) => error.into(),
                    Ok([]) => Fault::new(
                        ErrorKind::Truncated,
                        format_args!("the {name} data is cut short at byte {at}"),
                    ),
                    Ok(_) => Fault::corrupt(name, format_args!("it breaks off at byte {at}")),
                }),
                Ok(ended) => Ok(ended),
                Err(cause) => Err(Fault::corrupt(
                    name,
                    format_args!("{cause} before byte {at}"),
                )),
            };
            if step.produced > 0 {
                return Ok(step.produced);
            }
        }
        Ok(0)
    }
}

/// A compressed file: any number of streams end to end, as `cat`, pigz and pbzip2 write them.
pub(crate) struct Decompressed<'a, 'b> {
    input: &'a mut Input<'b>,
    compression: Compression,
    codec: Box<dyn Codec>,
    decoding: Decoding,
}

impl<'a, 'b> Decompressed<'a, 'b> {
    pub(crate) fn new(input: &'a mut Input<'b>, compression: Compression) -> Result<Self, Fault> {
        Ok(Self {
            input,
            compression,
            codec: compression.codec()?,
            decoding: Decoding::new(u64::MAX),
        })
    }

    /// Starts on the next stream, if there is one.
    fn advance(&mut self) -> io::Result<bool> {
        const LONGEST_SIGNATURE: usize = 6;

        // Tapes and `tar czf -` pad the file to a whole block.
        self.input.skip_zeros()?;
        let (name, at) = (self.codec.name(), self.input.position());
        let head = self.input.peek(LONGEST_SIGNATURE);
        if head.is_empty() {
            return Ok(false);
        }
        if Format::of(head) != Some(Format::Compressed(self.compression)) {
            // This may be a stream with a damaged header, so it cannot pass in silence.
            let cause = format_args!("what follows byte {at} is not {name}");
            return Err(Fault::corrupt(name, cause).into());
        }
        (self.codec, self.decoding) = (self.compression.codec()?, Decoding::new(u64::MAX));
        Ok(true)
    }
}

impl Read for Decompressed<'_, '_> {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        loop {
            let size = self.decoding.read(&mut *self.codec, self.input, buf)?;
            if size > 0 || buf.is_empty() || !self.advance()? {
                return Ok(size);
            }
        }
    }
}

/// Makes a reader of a closure.
pub(crate) struct ReadWith<F>(pub(crate) F);

impl<F: FnMut(&mut [u8]) -> io::Result<usize>> Read for ReadWith<F> {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        self.0(buf)
    }
}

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
        let room = at_most(buf.len(), self.left);
        let size = if room == 0 {
            0
        } else {
            self.inner.read(&mut buf[..room])?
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
