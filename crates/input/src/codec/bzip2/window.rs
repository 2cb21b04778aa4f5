//! The stored bits that are being decoded, and the markers among them. Positions count bits.

use std::collections::VecDeque;
use std::io::{BufRead, Read};

use crate::error::Fault;
use crate::source::buffer::Buffered;

pub(super) const BLOCK_MARKER: u64 = 0x3141_5926_5359;
pub(super) const END_MARKER: u64 = 0x1772_4538_5090;
pub(super) const MARKER_BITS: u64 = 48;

/// More than the longest block: 900,000 symbols of 20 bits, and their tables.
pub(super) const MAX_BLOCK_BITS: u64 = 20_000_000;

/// Wherever in a byte a marker starts, it fills the next two. For each value of those, these have
/// a bit set for each marker and shift that give it. Few places pass both tables.
const SECOND_BYTE: [u16; 256] = shifts_with_byte(1);
const THIRD_BYTE: [u16; 256] = shifts_with_byte(2);

const fn shifts_with_byte(index: usize) -> [u16; 256] {
    let (mut table, mut case) = ([0; 256], 0);
    while case < 16 {
        let marker = if case < 8 { BLOCK_MARKER } else { END_MARKER };
        table[(marker << (16 - case % 8)).to_be_bytes()[index] as usize] |= 1 << case;
        case += 1;
    }
    table
}

pub(super) struct Window<'a, R> {
    input: &'a mut Buffered<R>,
    /// The bytes that were last taken from `input`.
    bytes: Vec<u8>,
    /// The position and the value of each marker in `bytes`, except in the last seven.
    markers: VecDeque<(u64, u64)>,
}

impl<'a, R: Read> Window<'a, R> {
    pub(super) fn new(input: &'a mut Buffered<R>) -> Self {
        Self {
            input,
            bytes: Vec::new(),
            markers: VecDeque::new(),
        }
    }

    /// The first marker from `from` on, if it is no further than a block can be long.
    pub(super) fn marker_from(&mut self, from: u64) -> Option<(u64, u64)> {
        let limit = from + MAX_BLOCK_BITS;
        loop {
            let index = self.markers.partition_point(|&(at, _)| at < from);
            if let Some(&marker) = self.markers.get(index) {
                return Some(marker).filter(|&(at, _)| at <= limit);
            }
            if self.end() > limit + 64 || !self.fill() {
                return None;
            }
        }
    }

    /// The next place after `position` at which a block may end.
    ///
    /// That is a marker, if there is one. If the input ends first, its last byte is a step of its
    /// own, since [`Self::bytes`] makes up some bits for it.
    pub(super) fn block_end_after(&mut self, position: u64) -> Option<u64> {
        let marker = self.marker_from(position + 1).map(|(at, _)| at);
        let end = self.end().min(position + MAX_BLOCK_BITS);
        marker.or_else(|| {
            [end.saturating_sub(8), end]
                .into_iter()
                .find(|&at| at > position)
        })
    }

    /// The bits from `start` to `end`, and as many more as make whole bytes. There are fewer if the
    /// input ends first, and then the last byte is filled up with zeros.
    pub(super) fn bytes(&mut self, start: u64, end: u64) -> Vec<u8> {
        let count = end.saturating_sub(start).div_ceil(8);
        self.reaches(start + 8 * count);
        let bytes = self.bytes_from(start);
        let join = |high: u8, low: u8| (u16::from_be_bytes([high, low]) << (start % 8) >> 8) as u8;
        let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
        let mut shifted: Vec<u8> = pairs
            .take(count as usize)
            .map(|(&high, &low)| join(high, low))
            .collect();
        if shifted.len() < count as usize {
            shifted.extend(bytes.last().map(|&last| join(last, 0)));
        }
        shifted
    }

    /// The number in the `bits` bits at `start`, which are a multiple of 8.
    pub(super) fn number(&mut self, start: u64, bits: u64) -> Option<u64> {
        self.reaches(start + bits).then(|| {
            let bytes = self.bytes(start, start + bits).into_iter();
            bytes.fold(0, |number, byte| number << 8 | u64::from(byte))
        })
    }

    /// Passes over the zero bytes at `position`, and gives the position of the next other byte.
    pub(super) fn skip_zeros(&mut self, mut position: u64) -> Option<u64> {
        while self.reaches(position + 8) {
            if let Some(zeros) = self.bytes_from(position).iter().position(|&byte| byte != 0) {
                return Some(position + 8 * zeros as u64);
            }
            position = self.end();
            self.forget_before(position);
        }
        None
    }

    /// Whether the input goes on up to `position`.
    pub(super) fn reaches(&mut self, position: u64) -> bool {
        while self.end() < position && self.fill() {}
        self.end() >= position
    }

    pub(super) fn forget_before(&mut self, position: u64) {
        // Moving the rest only when it is the smaller part keeps the cost linear.
        let used = self.bytes.len() - self.bytes_from(position).len();
        if used > self.bytes.len() / 2 {
            self.bytes.drain(..used);
            self.markers.retain(|&(at, _)| at >= position);
        }
    }

    /// The fault of the layer below, if that is what ended the input.
    pub(super) fn fault(&self) -> Option<Fault> {
        self.input.fault().cloned()
    }

    /// The position after the last bit that has been read.
    pub(super) fn end(&self) -> u64 {
        8 * self.input.position()
    }

    fn bytes_from(&self, position: u64) -> &[u8] {
        let count = self.input.position().saturating_sub(position / 8);
        &self.bytes[self.bytes.len() - count as usize..]
    }

    /// Reads and searches more of the input, and says whether there was any.
    fn fill(&mut self) -> bool {
        let searched = self.bytes.len().saturating_sub(7);
        let more = self.input.fill_buf().unwrap_or_default();
        let size = more.len();
        self.bytes.extend(more);
        self.input.consume(size);

        let fresh = &self.bytes[searched..];
        let start = self.end() - 8 * fresh.len() as u64;
        for (index, bytes) in fresh.array_windows::<8>().enumerate() {
            if SECOND_BYTE[usize::from(bytes[1])] & THIRD_BYTE[usize::from(bytes[2])] != 0 {
                let at = start + 8 * index as u64;
                let word = u64::from_be_bytes(*bytes);
                let places = (0..8).map(|shift| (at + shift, word << shift >> (64 - MARKER_BITS)));
                self.markers
                    .extend(places.filter(|&(_, bits)| matches!(bits, BLOCK_MARKER | END_MARKER)));
            }
        }
        size > 0
    }
}
