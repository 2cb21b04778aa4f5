//! Deflate, alone and in gzip, and deflate64.

use super::step::{Codec, Failure, Step};

pub(crate) struct Inflate(&'static str, flate2::Decompress);

impl Inflate {
    /// Deflate with no header, as zip stores it.
    pub(crate) fn raw() -> Self {
        Self("deflate", flate2::Decompress::new(false))
    }

    pub(super) fn gzip() -> Self {
        Self("gzip", flate2::Decompress::new_gzip(15))
    }

    pub(crate) fn reset_raw(&mut self) {
        self.1.reset(false);
    }
}

impl Codec for Inflate {
    fn name(&self) -> &'static str {
        self.0
    }

    fn step(&mut self, input: &[u8], output: &mut [u8]) -> Step {
        let before = (self.1.total_in(), self.1.total_out());
        let status = self
            .1
            .decompress(input, output, flate2::FlushDecompress::None);
        let ended = status
            .map(|status| status == flate2::Status::StreamEnd)
            .map_err(|error| {
                error
                    .message()
                    .map_or_else(Failure::invalid, |cause| Failure::Damaged(cause.into()))
            });
        Step::between(before, (self.1.total_in(), self.1.total_out()), ended)
    }
}

impl Codec for deflate64::InflaterManaged {
    fn name(&self) -> &'static str {
        "deflate64"
    }

    fn step(&mut self, input: &[u8], output: &mut [u8]) -> Step {
        let result = self.inflate(input, output);
        let ended = if result.data_error {
            Err(Failure::invalid())
        } else {
            Ok(self.finished())
        };
        Step {
            consumed: result.bytes_consumed,
            produced: result.bytes_written,
            ended,
        }
    }
}
