//! The blocks of 512 bytes that a tar is made of.

use std::io::{self, BufRead, Read};
use std::ops::Range;

use tar::Header;

use crate::error::Fault;
use crate::source::buffer::Input;

pub(crate) const BLOCK: usize = 512;

/// Old writers fill up their last record, of this size, with whatever was in memory.
const RECORD: u64 = 20 * BLOCK as u64;

/// Whether `block` starts with a header. Only the checksum can tell, as v7 tar has no signature.
pub(crate) fn is_header(block: &[u8]) -> bool {
    const CHECKSUM: Range<usize> = 148..156;

    let Some(block) = block.get(..BLOCK) else {
        return false;
    };
    let octal = |byte: &u8| matches!(byte, b'0'..=b'7' | b' ' | 0);
    if !block[CHECKSUM].iter().all(octal) || !block.contains(&0) {
        return false;
    }
    let summed = block[..CHECKSUM.start]
        .iter()
        .chain(b"        ")
        .chain(&block[CHECKSUM.end..]);
    // Some writers summed signed bytes.
    let (unsigned, signed) = summed.fold((0, 0), |(u, s), &b| {
        (u + i64::from(b), s + i64::from(b.cast_signed()))
    });
    Header::from_byte_slice(block)
        .cksum()
        .is_ok_and(|sum| [unsigned, signed].contains(&sum.into()))
}

/// The input of a tar. It ends with a block of zeros, so running out of bytes is always a fault.
pub(super) struct Blocks<'a, 'b> {
    pub(super) input: &'a mut Input<'b>,
    /// The member and the archive meet the same cut, which is to be reported once.
    cut: Option<Fault>,
}

impl<'a, 'b> Blocks<'a, 'b> {
    pub(super) fn new(input: &'a mut Input<'b>) -> Self {
        Self { input, cut: None }
    }

    /// Moves to the first block that starts at `position` or after it.
    pub(super) fn skip_to(&mut self, position: u64) -> Result<(), Fault> {
        let start = position
            .checked_next_multiple_of(BLOCK as u64)
            .unwrap_or(u64::MAX);
        match self
            .input
            .skip(start.saturating_sub(self.input.position()))?
        {
            true => Ok(()),
            false => Err(self.cut_short()),
        }
    }

    fn cut_short(&mut self) -> Fault {
        let at = self.input.position();
        self.cut
            .get_or_insert_with(|| Fault::cut_short("tar archive", at))
            .clone()
    }
}

impl Read for Blocks<'_, '_> {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        match self.input.read(buf)? {
            0 if !buf.is_empty() => Err(self.cut_short().into()),
            size => Ok(size),
        }
    }
}

/// What lies between the end of a run of members and the next header or the end of the input.
pub(super) struct Gap {
    /// A zeroed header looks like the end of the archive, but the member's data follows it.
    pub(super) lost_data: Option<u64>,
    pub(super) ends_in_header: bool,
}

impl Gap {
    /// Moves over the gap. Reading to the very end also gets a compression's checksum checked.
    pub(super) fn pass(input: &mut Input<'_>) -> Self {
        let start = input.position().next_multiple_of(BLOCK as u64);
        // `input` keeps any fault for its owner to report.
        let _ = input.skip(start - input.position());
        let (mut data, mut ends_in_data) = (None, false);
        loop {
            let at = input.position();
            let block = input.peek(BLOCK);
            if block.is_empty() || is_header(block) {
                // Leftovers come after both blocks of zeros, and have no end marker of their own.
                let leftovers = block.is_empty() && ends_in_data && at - start <= RECORD;
                let lost_data = data.filter(|&data| data == start || !leftovers);
                return Self {
                    lost_data,
                    ends_in_header: !block.is_empty(),
                };
            }
            ends_in_data = block.iter().any(|&byte| byte != 0);
            data = data.or(ends_in_data.then_some(at));
            input.consume(BLOCK);
        }
    }
}
