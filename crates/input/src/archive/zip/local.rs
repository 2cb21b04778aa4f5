//! The header that stands before each member's data.

use std::io::BufRead;

use rawzip::extra_fields::ExtraFields;

use super::member::{Extent, Member, Name, UNKNOWN};
use crate::source::buffer::Buffered;
use crate::source::volume::VolumeReader;

pub(super) type Source<'a> = Buffered<VolumeReader<'a>>;

pub(super) const SIGNATURE: &[u8; 4] = b"PK\x03\x04";

const FIXED_SIZE: usize = 30;

const ENCRYPTED: u16 = 1;
const HAS_DESCRIPTOR: u16 = 1 << 3;
const UTF8: u16 = 1 << 11;

pub(super) struct LocalHeader {
    flags: u16,
    pub(super) method: u16,
    crc: u32,
    stored_size: u32,
    size: u32,
    name_len: usize,
    len: usize,
}

impl LocalHeader {
    /// The header that is next in `source`, if it is all there.
    pub(super) fn peek(source: &mut Source<'_>) -> Option<Self> {
        let fixed: &[u8; FIXED_SIZE] = source.peek(FIXED_SIZE).first_chunk()?;
        let short = |at: usize| u16::from_le_bytes([fixed[at], fixed[at + 1]]);
        let long = |at: usize| u32::from(short(at)) | u32::from(short(at + 2)) << 16;
        let header = fixed.starts_with(SIGNATURE).then(|| Self {
            flags: short(6),
            method: short(8),
            crc: long(14),
            stored_size: long(18),
            size: long(22),
            name_len: short(26).into(),
            len: FIXED_SIZE + usize::from(short(26)) + usize::from(short(28)),
        })?;
        (source.peek(header.len).len() == header.len).then_some(header)
    }

    /// As `peek`, and moves on to the data.
    pub(super) fn take(source: &mut Source<'_>) -> Option<Self> {
        Self::peek(source).inspect(|header| source.consume(header.len))
    }

    pub(super) fn is_encrypted(&self) -> bool {
        self.flags & ENCRYPTED != 0
    }

    /// What a header that was just peeked says of its member. Moves on to the data.
    pub(super) fn take_member(&self, source: &mut Source<'_>) -> Member {
        const ZIP64: u16 = 1;

        let offset = source.position();
        let (name, extra) = source.peek(self.len)[FIXED_SIZE..].split_at(self.name_len);
        let zip64 = ExtraFields::new(extra).find(|(id, _)| id.as_u16() == ZIP64);
        let widen = |size: u32, at: usize| {
            let wide = zip64.and_then(|(_, field)| field.get(at..)?.first_chunk());
            wide.filter(|_| size == u32::MAX)
                .map_or(size.into(), |wide| u64::from_le_bytes(*wide))
        };
        // A writer that cannot seek puts the sizes and the checksum in a descriptor after the data.
        let (stored_size, size, crc) = match self.flags & HAS_DESCRIPTOR {
            0 => (
                widen(self.stored_size, 8),
                widen(self.size, 0),
                Some(self.crc),
            ),
            _ => (UNKNOWN, UNKNOWN, None),
        };
        let name = Name::new(name, self.flags & UTF8 != 0, ExtraFields::new(extra));
        source.consume(self.len);
        Member {
            name,
            is_link: false,
            extent: Extent {
                offset,
                stored_size,
                size,
                crc,
            },
        }
    }
}
