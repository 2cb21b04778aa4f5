//! zstd.

use std::io;

use zstd::stream::raw::{DParameter, Decoder, Operation};
use zstd::zstd_safe::zstd_sys::ZSTD_ErrorCode as Code;

use super::step::{Codec, Failure, MAX_WINDOW, Step};
use crate::error::Fault;

/// zstd does not say how much it wrote in a call that fails. So each call does one thing: it
/// decodes one block, reads a byte of a header or checksum, or hands over what is already decoded.
pub(super) struct Zstd {
    decoder: Decoder<'static>,
    /// How much input the next call may see.
    next_input_len: usize,
}

impl Zstd {
    const BLOCK_HEADER: usize = 3;

    pub(super) fn new() -> Result<Self, Fault> {
        let fault = |error| failure(&error).in_format("zstd");
        let mut decoder = Decoder::new().map_err(fault)?;
        decoder
            .set_parameter(DParameter::WindowLogMax(MAX_WINDOW.ilog2()))
            .map_err(fault)?;
        Ok(Self {
            decoder,
            next_input_len: 1,
        })
    }
}

impl Codec for Zstd {
    fn name(&self) -> &'static str {
        "zstd"
    }

    fn step(&mut self, input: &[u8], output: &mut [u8]) -> Step {
        loop {
            let flushing = self.next_input_len == 0;
            let status = match self
                .decoder
                .run_on_buffers(&input[..self.next_input_len.min(input.len())], output)
            {
                Ok(status) => status,
                Err(error) => {
                    return Step {
                        consumed: 0,
                        produced: 0,
                        ended: Err(failure(&error)),
                    };
                }
            };
            let (consumed, produced) = (status.bytes_read, status.bytes_written);
            // The hint covers the rest of this block and the header of the next.
            let block = status.remaining.saturating_sub(Self::BLOCK_HEADER).max(1);
            self.next_input_len = if produced == output.len() { 0 } else { block };
            if !flushing || produced > 0 || status.remaining == 0 {
                return Step {
                    consumed,
                    produced,
                    ended: Ok(status.remaining == 0),
                };
            }
        }
    }
}

/// Tells why a call to the library failed.
pub(crate) fn failure(error: &io::Error) -> Failure {
    let cause = error
        .get_ref()
        .and_then(|cause| cause.downcast_ref::<zstd::Error>());
    let is = |code| cause.is_some_and(|cause| cause.is(code));
    if error.kind() == io::ErrorKind::OutOfMemory {
        Failure::OutOfMemory
    } else if is(Code::ZSTD_error_frameParameter_windowTooLarge) {
        Failure::WindowTooLarge
    } else if is(Code::ZSTD_error_dictionary_wrong) {
        Failure::Unsupported("a separate dictionary")
    } else {
        Failure::Damaged(error.to_string())
    }
}
