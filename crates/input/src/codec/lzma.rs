//! xz, and the LZMA and LZMA2 that archives hold with no header.

use liblzma::stream::{Action, Error, Filters, LzmaOptions, MtStreamBuilder, Status, Stream};

use super::step::{Codec, Failure, MAX_MEMORY, MAX_WINDOW, Step};
use crate::error::Fault;

/// Each thread holds a whole block, 24 MiB at xz's default level. Fewer are used if they need more
/// than this together.
const THREADS_MEMORY: u64 = 1 << 30;

pub(crate) struct Lzma(&'static str, Stream);

impl Lzma {
    /// Several threads help only if the blocks state their sizes, as those of `xz -T0` and pixz do.
    pub(super) fn xz(threads: usize) -> Result<Self, Fault> {
        let stream = match threads {
            ..=1 => Stream::new_stream_decoder(MAX_MEMORY, 0),
            _ => MtStreamBuilder::new()
                .threads(threads.min(1024) as u32)
                .memlimit_threading(THREADS_MEMORY)
                .memlimit_stop(MAX_MEMORY)
                .decoder(),
        };
        Self::new("xz", stream)
    }

    /// `properties` are a byte of settings and the size of the window.
    pub(crate) fn lzma1(properties: [u8; 5]) -> Result<Self, Fault> {
        let [_, window @ ..] = properties;
        Self::raw("LZMA", u32::from_le_bytes(window).into(), |filters| {
            filters.lzma1_properties(&properties).map(drop)
        })
    }

    /// LZMA2 has all its other settings in its data.
    pub(crate) fn lzma2(window: u64) -> Result<Self, Fault> {
        Self::raw("LZMA2", window, |filters| {
            filters.lzma2(LzmaOptions::new().dict_size(window as u32));
            Ok(())
        })
    }

    fn raw(
        name: &'static str,
        window: u64,
        add: impl FnOnce(&mut Filters) -> Result<(), Error>,
    ) -> Result<Self, Fault> {
        if window > MAX_WINDOW {
            return Err(Failure::WindowTooLarge.in_format(name));
        }
        let mut filters = Filters::new();
        Self::new(
            name,
            add(&mut filters).and_then(|()| Stream::new_raw_decoder(&filters)),
        )
    }

    fn new(name: &'static str, stream: Result<Stream, Error>) -> Result<Self, Fault> {
        stream
            .map(|stream| Self(name, stream))
            .map_err(|error| failure(error).in_format(name))
    }
}

impl Codec for Lzma {
    fn name(&self) -> &'static str {
        self.0
    }

    fn step(&mut self, input: &[u8], output: &mut [u8]) -> Step {
        // Only `Finish` always waits for the threads, which may still hold the blocks before a cut.
        let action = if input.is_empty() {
            Action::Finish
        } else {
            Action::Run
        };
        let before = (self.1.total_in(), self.1.total_out());
        let status = self.1.process(input, output, action);
        let ended = status
            .map(|status| status == Status::StreamEnd)
            .map_err(failure);
        Step::between(before, (self.1.total_in(), self.1.total_out()), ended)
    }

    fn reads_ahead(&self) -> bool {
        self.0 == "xz"
    }
}

fn failure(error: Error) -> Failure {
    match error {
        Error::MemLimit => Failure::WindowTooLarge,
        Error::Mem => Failure::OutOfMemory,
        Error::Options => Failure::Unsupported("an unusual filter or setting"),
        _ => Failure::invalid(),
    }
}
