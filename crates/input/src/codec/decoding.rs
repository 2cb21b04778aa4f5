//! Running a [`Codec`] over buffered input, delivering every byte before a fault.

use std::io::{self, BufRead, Read};

use super::step::Codec;
use crate::error::Fault;
use crate::source::buffer::{Buffered, at_most};

/// The state of one compressed stream.
pub(crate) struct Decoding {
    /// How many more stored bytes belong to the stream.
    limit: u64,
    unpacked: u64,
    ended: Result<bool, Fault>,
}

impl Decoding {
    pub(crate) fn new(limit: u64) -> Self {
        Self {
            limit,
            unpacked: 0,
            ended: Ok(false),
        }
    }

    /// Goes on after the end of a stream, for another that follows it.
    pub(crate) fn resume(&mut self) {
        self.ended = Ok(false);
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
            self.unpacked += step.produced as u64;
            let (name, at) = (codec.name(), input.position());
            self.ended = match step.ended {
                Ok(false) if step.consumed + step.produced == 0 => Err(match input.fill_buf() {
                    Err(error) => error.into(),
                    Ok([]) => Fault::cut_short(&format!("{name} data"), at),
                    Ok(_) => Fault::corrupt(name, format_args!("it breaks off at byte {at}")),
                }),
                Ok(ended) => Ok(ended),
                Err(failure) if codec.reads_ahead() => Err(failure
                    .at(format_args!("after {} unpacked bytes", self.unpacked))
                    .in_format(name)),
                Err(failure) => Err(failure.at(format_args!("before byte {at}")).in_format(name)),
            };
            if step.produced > 0 {
                return Ok(step.produced);
            }
        }
        Ok(0)
    }
}

/// The fault of bytes after a stream that start no other. They may be a stream with a damaged
/// header, so they cannot pass in silence.
pub(super) fn foreign_tail(format: &str, at: u64) -> Fault {
    Fault::corrupt(
        format,
        format_args!("what follows byte {at} is not {format}"),
    )
}
