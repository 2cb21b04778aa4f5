//! Following the blocks of a file in order, while threads decode those that lie ahead.

use std::io::{self, Read};
use std::mem;

use super::block::{Block, State};
use super::window::{BLOCK_MARKER, END_MARKER, MARKER_BITS, MAX_BLOCK_BITS, Window};
use crate::codec::decoding::foreign_tail;
use crate::codec::step::Failure;
use crate::error::Fault;
use crate::source::buffer::Buffered;
use crate::threads::{Queue, Threads};

const HEADER_BITS: u64 = 32;
const CHECKSUM_BITS: u64 = 32;

pub(crate) struct Bzip2Streams<'a, R> {
    window: Window<'a, R>,
    queue: Queue<'a, Block>,
    /// The blocks that start before this bit have been queued.
    planned: u64,
    /// The block that is being read, and how much of its output has been.
    block: Block,
    delivered: usize,
    /// The checksum of the stream's blocks so far, or `None` between streams.
    checksum: Option<u32>,
}

impl<'a, R: Read> Bzip2Streams<'a, R> {
    pub(crate) fn new(input: &'a mut Buffered<R>, threads: Option<&'a Threads>) -> Self {
        let start = 8 * input.position();
        Self {
            window: Window::new(input),
            queue: Queue::new(threads),
            planned: start,
            block: Block {
                start,
                end: start,
                output: Vec::new(),
                state: State::Whole,
            },
            delivered: 0,
            checksum: None,
        }
    }

    /// Takes one step after the block's output has been read, and says whether there are more.
    fn advance(&mut self) -> Result<bool, Fault> {
        let Block { start, end, .. } = self.block;
        (self.block.output, self.delivered) = (Vec::new(), 0);
        self.block = match mem::replace(&mut self.block.state, State::Whole) {
            State::Whole => return self.next_block(),
            State::HasMoreOutput(decoder) => decoder.feed(start, end, &[]),
            State::NeedsInput(_) if end - start >= MAX_BLOCK_BITS => {
                return Err(damaged(Failure::invalid(), start));
            }
            State::NeedsInput(decoder) => {
                let end = self
                    .window
                    .block_end_after(end)
                    .ok_or_else(|| self.cut_short())?;
                let bytes = self.window.bytes(start + 8 * decoder.fed(), end);
                decoder.feed(start, end, &bytes)
            }
            // What failed may be the bits that were made up for the last byte.
            State::Failed(Failure::Damaged(_)) if !self.window.reaches(end + 1) => {
                return Err(self.cut_short());
            }
            State::Failed(failure) => return Err(damaged(failure, start)),
        };
        Ok(true)
    }

    /// Reads the headers and markers that follow the current block, up to the next block.
    fn next_block(&mut self) -> Result<bool, Fault> {
        let mut position = self.block.end;
        loop {
            self.window.forget_before(position);
            let Some(checksum) = self.checksum else {
                // Tapes and `tar cjf -` pad the file to a whole block.
                let Some(start) = self.window.skip_zeros(position.next_multiple_of(8)) else {
                    self.block.end = self.window.end();
                    return self.window.fault().map_or(Ok(false), Err);
                };
                position = start + HEADER_BITS;
                if !matches!(
                    self.window.bytes(start, position)[..],
                    [b'B', b'Z', b'h', b'1'..=b'9']
                ) {
                    return Err(foreign_tail("bzip2", start / 8));
                }
                self.checksum = Some(0);
                continue;
            };
            let marker = self.window.number(position, MARKER_BITS);
            let stored = self.window.number(position + MARKER_BITS, CHECKSUM_BITS);
            match marker.zip(stored).ok_or_else(|| self.cut_short())? {
                (BLOCK_MARKER, stored) => {
                    self.checksum = Some(checksum.rotate_left(1) ^ stored as u32);
                    self.block = self.block_at(position).ok_or_else(|| self.cut_short())?;
                    return Ok(true);
                }
                (END_MARKER, stored) if stored == u64::from(checksum) => {
                    self.checksum = None;
                    position += MARKER_BITS + CHECKSUM_BITS;
                }
                (END_MARKER, _) => {
                    return Err(damaged(
                        Failure::Damaged("a wrong checksum".into()),
                        position,
                    ));
                }
                _ => return Err(damaged(Failure::invalid(), position)),
            }
        }
    }

    /// Takes the block at `position` from the queue. Any before it started at a false marker.
    fn block_at(&mut self, position: u64) -> Option<Block> {
        self.planned = self.planned.max(position);
        loop {
            let block = self.queue.next(|| {
                let (start, end, bytes) = plan(&mut self.window, &mut self.planned)?;
                Some(move || Block::decode(start, end, &bytes))
            })?;
            if block.start == position {
                return Some(block);
            }
        }
    }

    fn cut_short(&self) -> Fault {
        let cut = || Fault::cut_short("bzip2 data", self.window.end() / 8);
        self.window.fault().unwrap_or_else(cut)
    }
}

/// The start, the end and the bytes of what seems to be the next block, if one is near.
fn plan(window: &mut Window<'_, impl Read>, planned: &mut u64) -> Option<(u64, u64, Vec<u8>)> {
    let (mut start, mut marker) = window.marker_from(*planned)?;
    while marker == END_MARKER {
        (start, marker) = window
            .marker_from(start + 1)
            .filter(|&(at, _)| at - *planned <= MAX_BLOCK_BITS)?;
    }
    let end = window.block_end_after(start)?;
    *planned = start + 1;
    Some((start, end, window.bytes(start, end)))
}

fn damaged(failure: Failure, position: u64) -> Fault {
    failure
        .at(format_args!("after byte {}", position / 8))
        .in_format("bzip2")
}

impl<R: Read> Read for Bzip2Streams<'_, R> {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        while self.delivered == self.block.output.len() && self.advance()? {}
        let size = (&self.block.output[self.delivered..]).read(buf)?;
        self.delivered += size;
        Ok(size)
    }
}
