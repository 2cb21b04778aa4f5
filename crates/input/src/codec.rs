//! The decompression libraries behind one interface.
//!
//! Their own `Read` adapters drop what they decoded in a call that fails, which can be many games.
//! Their low-level interfaces say how far they came.

use std::fmt::Display;

use liblzma::stream as lzma;
use zstd::stream::raw::{self as zstd_raw, Operation};

use crate::error::Fault;
use crate::format::Compression;

pub(crate) trait Codec {
    /// The format's name, for messages.
    fn name(&self) -> &'static str;

    /// Decodes some of `input` into `output`, which is not empty.
    fn step(&mut self, input: &[u8], output: &mut [u8]) -> Step;
}

pub(crate) struct Step {
    pub(crate) consumed: usize,
    pub(crate) produced: usize,
    /// Whether the stream has ended, or why it cannot go on.
    pub(crate) ended: Result<bool, String>,
}

impl Step {
    /// For libraries that count the bytes in and out since the start of the stream.
    fn between(before: (u64, u64), after: (u64, u64), ended: Result<bool, impl Display>) -> Self {
        Self {
            consumed: (after.0 - before.0) as usize,
            produced: (after.1 - before.1) as usize,
            ended: ended.map_err(|error| error.to_string()),
        }
    }
}

impl Compression {
    /// A codec for one stream of this format.
    pub(crate) fn codec(self) -> Result<Box<dyn Codec>, Fault> {
        Ok(match self {
            Self::Gzip => Box::new(Inflate("gzip", flate2::Decompress::new_gzip(15))),
            Self::Bzip2 => Box::new(bzip2::Decompress::new(false)),
            Self::Xz => Box::new(Lzma::new(
                "xz",
                lzma::Stream::new_stream_decoder(u64::MAX, 0),
            )?),
            Self::Zstd => Box::new(Zstd::new()?),
        })
    }
}

/// Bytes that are not compressed. Only the end of the input ends them.
pub(crate) struct Stored;

impl Codec for Stored {
    fn name(&self) -> &'static str {
        "stored"
    }

    fn step(&mut self, input: &[u8], output: &mut [u8]) -> Step {
        let size = input.len().min(output.len());
        output[..size].copy_from_slice(&input[..size]);
        Step {
            consumed: size,
            produced: size,
            ended: Ok(false),
        }
    }
}

pub(crate) struct Inflate(&'static str, flate2::Decompress);

impl Inflate {
    /// Deflate with no header, as zip stores it.
    pub(crate) fn raw() -> Self {
        Self("deflate", flate2::Decompress::new(false))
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
            .map_err(|error| error.message().unwrap_or("invalid data").to_owned());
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
            Err("invalid data".into())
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

impl Codec for bzip2::Decompress {
    fn name(&self) -> &'static str {
        "bzip2"
    }

    fn step(&mut self, input: &[u8], output: &mut [u8]) -> Step {
        let before = (self.total_in(), self.total_out());
        let ended = match self.decompress(input, output) {
            Ok(bzip2::Status::MemNeeded) => Err("out of memory"),
            Ok(status) => Ok(status == bzip2::Status::StreamEnd),
            Err(_) => Err("invalid data"),
        };
        Step::between(before, (self.total_in(), self.total_out()), ended)
    }
}

pub(crate) struct Lzma(&'static str, lzma::Stream);

impl Lzma {
    fn new(name: &'static str, stream: Result<lzma::Stream, lzma::Error>) -> Result<Self, Fault> {
        stream
            .map(|stream| Self(name, stream))
            .map_err(|error| Fault::corrupt(name, error))
    }

    /// LZMA with no header. It has five bytes of properties, and LZMA2 has one.
    pub(crate) fn raw(properties: &[u8]) -> Result<Self, Fault> {
        let mut filters = lzma::Filters::new();
        let filters = match properties.len() {
            1 => filters.lzma2_properties(properties),
            _ => filters.lzma1_properties(properties),
        };
        Self::new(
            "LZMA",
            filters.and_then(|filters| lzma::Stream::new_raw_decoder(filters)),
        )
    }
}

impl Codec for Lzma {
    fn name(&self) -> &'static str {
        self.0
    }

    fn step(&mut self, input: &[u8], output: &mut [u8]) -> Step {
        let before = (self.1.total_in(), self.1.total_out());
        let status = self.1.process(input, output, lzma::Action::Run);
        let ended = status.map(|status| status == lzma::Status::StreamEnd);
        Step::between(before, (self.1.total_in(), self.1.total_out()), ended)
    }
}

/// zstd does not say how much it wrote in a call that fails. So each call does one thing: it
/// decodes one block, reads a byte of a header or checksum, or hands over what is already decoded.
struct Zstd {
    decoder: zstd_raw::Decoder<'static>,
    /// How much input the next call may see.
    ration: usize,
}

impl Zstd {
    const BLOCK_HEADER: usize = 3;
    /// `zstd --long=31` writes windows of 2 GiB, which the library refuses by default.
    const WINDOW_LOG_MAX: u32 = if usize::BITS < 64 { 30 } else { 31 };

    fn new() -> Result<Self, Fault> {
        let mut decoder = zstd_raw::Decoder::new()?;
        decoder.set_parameter(zstd_raw::DParameter::WindowLogMax(Self::WINDOW_LOG_MAX))?;
        Ok(Self { decoder, ration: 1 })
    }
}

impl Codec for Zstd {
    fn name(&self) -> &'static str {
        "zstd"
    }

    fn step(&mut self, input: &[u8], output: &mut [u8]) -> Step {
        loop {
            let flushing = self.ration == 0;
            let status = match self
                .decoder
                .run_on_buffers(&input[..self.ration.min(input.len())], output)
            {
                Ok(status) => status,
                Err(error) => {
                    return Step {
                        consumed: 0,
                        produced: 0,
                        ended: Err(error.to_string()),
                    };
                }
            };
            let (consumed, produced) = (status.bytes_read, status.bytes_written);
            // The hint covers the rest of this block and the header of the next.
            let block = status.remaining.saturating_sub(Self::BLOCK_HEADER).max(1);
            self.ration = if produced == output.len() { 0 } else { block };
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
