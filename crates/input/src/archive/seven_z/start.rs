//! The start header, which says where the table of members is.

use std::io::{BufRead, Read};

use crate::source::buffer::Buffered;
use crate::source::volume::Volume;

pub(crate) const SIGNATURE: &[u8] = b"7z\xBC\xAF\x27\x1C";

/// The first block follows it.
pub(super) const SIZE: u64 = 32;

/// How far 7-Zip looks for an archive behind a program.
const MAX_PROGRAM: u64 = 8 << 20;

pub(super) struct StartHeader {
    pub(super) table_offset: u64,
    pub(super) table_size: u64,
}

impl StartHeader {
    /// `None` if it is damaged, or still blank because the writer did not finish.
    pub(super) fn read(volume: &Volume) -> Option<Self> {
        Self::parse(&volume.bytes_at::<{ SIZE as usize }>(0)?)
    }

    fn parse(bytes: &[u8]) -> Option<Self> {
        let (checksum, fields) = bytes
            .strip_prefix(SIGNATURE)?
            .get(2..)?
            .split_first_chunk()?;
        let field = |at: usize| Some(u64::from_le_bytes(*fields.get(at..)?.first_chunk()?));
        let header = Self {
            table_offset: field(0)?,
            table_size: field(8)?,
        };
        (u32::from_le_bytes(*checksum) == crc32fast::hash(fields)).then_some(header)
    }
}

/// Where the archive in a self-extractor starts. The program holds the signature too, but with no checksum.
pub(crate) fn behind_program(volume: &Volume) -> Option<u64> {
    let mut input = Buffered::new(volume.cursor(None).take(MAX_PROGRAM));
    while input.find(SIGNATURE) {
        if StartHeader::parse(input.peek(SIZE as usize)).is_some() {
            return Some(input.position());
        }
        input.consume(1);
    }
    None
}
