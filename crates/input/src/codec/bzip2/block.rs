//! Decoding one block.

use bzip2::{Decompress, Status};

use crate::codec::step::{Codec, Failure, Step};

/// A stream header of the highest level, which admits a block of any size.
const HEADER: &[u8] = b"BZh9";

/// Most blocks unpack to about 1 MB, but runs of one byte can make that 46 MB. Past this size a
/// block is decoded as it is read.
const MAX_OUTPUT: usize = 4 << 20;

pub(super) struct Block {
    /// The bit of the file at which its marker starts.
    pub(super) start: u64,
    /// The bit up to which it has been fed.
    pub(super) end: u64,
    pub(super) output: Vec<u8>,
    pub(super) state: State,
}

pub(super) enum State {
    NeedsInput(Decoder),
    HasMoreOutput(Decoder),
    Whole,
    Failed(Failure),
}

pub(super) struct Decoder {
    library: Decompress,
    input: Vec<u8>,
}

impl Block {
    /// Decodes `bytes`, which hold the bits from `start` to `end`.
    pub(super) fn decode(start: u64, end: u64, bytes: &[u8]) -> Self {
        let library = Decompress::new(false);
        Decoder {
            library,
            input: HEADER.into(),
        }
        .feed(start, end, bytes)
    }
}

impl Decoder {
    /// How many bytes of the block it has been given.
    pub(super) fn fed(&self) -> u64 {
        (self.input.len() - HEADER.len()) as u64
    }

    /// Goes on decoding the block at `start`, with `bytes` that take its input up to `end`.
    pub(super) fn feed(mut self, start: u64, end: u64, bytes: &[u8]) -> Block {
        self.input.extend(bytes);
        let is_first_output = self.library.total_out() == 0;
        // Room that is not written to takes no memory, whereas growing leaves gaps in the heap.
        let mut output = Vec::with_capacity(if is_first_output {
            MAX_OUTPUT
        } else {
            MAX_OUTPUT / 16
        });
        let input = &self.input[self.library.total_in() as usize..];
        let state = match ended(self.library.decompress_vec(input, &mut output)) {
            Err(failure) => {
                // Damage garbles all of a block. It is intact if only the next marker is hit.
                if is_first_output && !self.has_checksum_of(&output) {
                    output.clear();
                }
                State::Failed(failure)
            }
            // The library gives nothing until it has read the whole block.
            Ok(_) if self.library.total_out() == 0 => State::NeedsInput(self),
            Ok(_) if output.len() < output.capacity() => State::Whole,
            Ok(_) => State::HasMoreOutput(self),
        };
        Block {
            start,
            end,
            output,
            state,
        }
    }

    /// bzip2's checksum is the usual CRC-32 with all bits in the reverse order.
    fn has_checksum_of(&self, output: &[u8]) -> bool {
        let reversed: Vec<u8> = output.iter().map(|byte| byte.reverse_bits()).collect();
        let checksum = crc32fast::hash(&reversed).reverse_bits().to_be_bytes();
        self.input
            .get(HEADER.len() + 6..)
            .is_some_and(|stored| stored.starts_with(&checksum))
    }
}

/// A whole stream on one thread, as a zip member needs.
impl Codec for Decompress {
    fn name(&self) -> &'static str {
        "bzip2"
    }

    fn step(&mut self, input: &[u8], output: &mut [u8]) -> Step {
        let before = (self.total_in(), self.total_out());
        let ended = ended(self.decompress(input, output));
        Step::between(before, (self.total_in(), self.total_out()), ended)
    }
}

fn ended(result: Result<Status, bzip2::Error>) -> Result<bool, Failure> {
    match result {
        Ok(Status::MemNeeded) => Err(Failure::OutOfMemory),
        Ok(status) => Ok(status == Status::StreamEnd),
        Err(_) => Err(Failure::invalid()),
    }
}
