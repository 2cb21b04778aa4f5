//! What the directory or a local header says of a member.

use crate::names::Names;

/// A size that the archive does not tell. The data then runs until it ends or fails.
pub(super) const UNKNOWN: u64 = u64::MAX;

pub(super) struct Member {
    pub(super) name: Name,
    pub(super) is_link: bool,
    pub(super) extent: Extent,
}

/// All that is needed to unpack a member.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// Where its local header is.
    pub(super) offset: u64,
    pub(super) stored_size: u64,
    pub(super) size: u64,
    pub(super) crc: Option<u32>,
}

#[derive(Clone)]
pub(super) enum Name {
    Utf8(Box<str>),
    Undeclared(Box<[u8]>),
}

impl Name {
    pub(super) fn new(
        stored: &[u8],
        is_utf8: bool,
        mut extra: rawzip::extra_fields::ExtraFields<'_>,
    ) -> Self {
        const UNICODE_PATH: u16 = 0x7075;

        // The field holds a version, a checksum of the name that it translates, and the name.
        let translated =
            extra
                .find(|(id, _)| id.as_u16() == UNICODE_PATH)
                .and_then(|(_, field)| {
                    let (crc, name) = field.strip_prefix(&[1])?.split_first_chunk()?;
                    (u32::from_le_bytes(*crc) == crc32fast::hash(stored) && !name.is_empty())
                        .then_some(name)
                });
        match translated.or(is_utf8.then_some(stored)).map(str::from_utf8) {
            Some(Ok(name)) => Self::Utf8(name.into()),
            _ => Self::Undeclared(stored.into()),
        }
    }

    pub(super) fn decode(self, names: &mut Names) -> Box<str> {
        match self {
            Self::Utf8(name) => name,
            Self::Undeclared(name) => names.decode(&name).into(),
        }
    }
}
