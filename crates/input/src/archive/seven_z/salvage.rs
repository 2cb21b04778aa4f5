//! Reading an archive that has lost its table of members, as every unfinished download has.
//!
//! The table held the names, the sizes and the methods with their settings. LZMA2, 7-Zip's default,
//! describes itself, so its members can still be had: end to end, under the archive's own name.

use std::io::{self, Read};

use super::start::{self, StartHeader};
use crate::archive::item::{Flow, Item, Visit};
use crate::codec::decoding::Decoding;
use crate::codec::lzma::Lzma;
use crate::codec::step::MAX_WINDOW;
use crate::error::{ErrorKind, Fault};
use crate::source::buffer::{Buffered, ReadWith};
use crate::source::meter::Meter;
use crate::source::volume::Volume;

/// `cause` is why the table could not be read.
pub(super) fn read(
    volume: &Volume,
    meter: &Meter<'_>,
    cause: &Fault,
    visit: &mut Visit<'_>,
) -> Flow {
    let blocks = volume.after(start::SIZE);
    // A plain table starts as a block may.
    let table = StartHeader::read(volume).map_or(u64::MAX, |header| header.table_offset);
    let mut input = Buffered::new(blocks.cursor(Some(meter)).take(table));
    let window = window(&blocks);
    let mut block = None;
    let mut members = Buffered::new(ReadWith(|buf| {
        read_blocks(&mut input, window, &mut block, buf).or_else(|error| match Fault::from(error) {
            // That is only the end of what is left, and the message below says more.
            fault if matches!(fault.kind(), ErrorKind::Corrupt | ErrorKind::Truncated) => Ok(0),
            fault => Err(fault.into()),
        })
    }));
    let is_salvaged = !members.peek(1).is_empty();
    if is_salvaged || members.fault().is_some() {
        visit(Item::Unnamed(&mut members))?;
    }
    let loss = match is_salvaged {
        true => "the members' names are lost, so what is left of them was read as one file",
        false => "no member could be read",
    };
    visit(Item::Fault(match is_cut(volume) {
        true => volume.cut_short("7z", loss),
        false => Fault::new(cause.kind(), format_args!("{cause}; {loss}")),
    }))
}

/// Decodes one block after another.
fn read_blocks(
    input: &mut Buffered<impl Read>,
    window: u64,
    block: &mut Option<(Lzma, Decoding)>,
    buf: &mut [u8],
) -> io::Result<usize> {
    loop {
        if let Some((codec, decoding)) = block
            && let size @ 1.. = decoding.read(codec, input, buf)?
        {
            return Ok(size);
        }
        // The old window goes before the new one comes.
        *block = None;
        if !input
            .peek(1)
            .first()
            .is_some_and(|&control| empties_window(control))
        {
            return Ok(0);
        }
        *block = Some((Lzma::lzma2(window)?, Decoding::new(u64::MAX)));
    }
}

/// The window that is sure to be enough: the most that is unpacked before it is emptied again.
///
/// A chunk of LZMA2 starts with a control byte and with its sizes, each less one.
fn window(blocks: &Volume) -> u64 {
    let (mut at, mut filled, mut most) = (0, 0, 0);
    while let Some([control, a, b, c, d]) = blocks.bytes_at(at) {
        let size = |high, low| u64::from(u16::from_be_bytes([high, low])) + 1;
        let (unpacked, stored) = match control {
            // The end of a block, which only the start of another may follow.
            0 if empties_window(a) => (0, 1),
            1 | 2 => (size(a, b), 3 + size(a, b)),
            0x80.. => {
                let header = 5 + u64::from(control >= 0xC0);
                (
                    (u64::from(control & 0x1F) << 16) + size(a, b),
                    header + size(c, d),
                )
            }
            _ => break,
        };
        filled = unpacked + if empties_window(control) { 0 } else { filled };
        (at, most) = (at + stored, most.max(filled));
    }
    most.min(MAX_WINDOW)
}

/// Every block starts with such a chunk.
fn empties_window(control: u8) -> bool {
    matches!(control, 1 | 0xE0..)
}

fn is_cut(volume: &Volume) -> bool {
    match StartHeader::read(volume) {
        Some(header) => {
            header.table_offset.saturating_add(header.table_size) > volume.len() - start::SIZE
        }
        // The offset and the size stay 0 until the writer has finished.
        None if volume.bytes_at(0) == Some(*b"7z") => {
            volume.bytes_at(12).is_none_or(|fields| fields == [0; 20])
        }
        None => false,
    }
}
