//! The headers before a member's data: its own, and those that extend it.

use std::io::Read;

use tar::Header;

use super::blocks::{BLOCK, Blocks, is_header};
use super::sparse::{SparseMap, decimal};
use crate::error::{ErrorKind, Fault};

/// A long name and the attributes of a member are held in memory, up to this size.
const MAX_EXTENSION: u64 = 16 << 20;

pub(super) struct Member {
    pub(super) name: Vec<u8>,
    pub(super) kind: Kind,
    /// Where its data ends.
    pub(super) end: u64,
    pub(super) sparse: Option<SparseMap>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    File,
    /// A link, a device or a pipe.
    Special,
    /// A folder, or a record such as GNU's volume label.
    Other,
}

/// What the headers before a member's own say of it.
#[derive(Default)]
struct Extensions {
    name: Option<Vec<u8>>,
    size: Option<u64>,
    /// The name in the header of a sparse file is made up.
    sparse_name: Option<Vec<u8>>,
    sparse: Option<SparseMap>,
}

impl Member {
    /// Moves to the data of the next member. `None` is a block of zeros.
    pub(super) fn read(blocks: &mut Blocks<'_, '_>) -> Result<Option<Self>, Fault> {
        let (first, mut extensions) = (blocks.input.position(), Extensions::default());
        loop {
            let (at, mut block) = (blocks.input.position(), [0; BLOCK]);
            let invalid =
                || Fault::corrupt("tar", format_args!("the header at byte {at} is not valid"));
            blocks.read_exact(&mut block)?;
            if !is_header(&block) {
                return if at == first && block == [0; BLOCK] {
                    Ok(None)
                } else {
                    Err(invalid())
                };
            }
            let header = Header::from_byte_slice(&block);
            let size = size(header).ok_or_else(invalid)?;
            let kind = match header.as_old().linkflag[0] {
                b'L' => {
                    let mut name = extension(blocks, size)?;
                    name.truncate(memchr::memchr(0, &name).unwrap_or(name.len()));
                    extensions.name = Some(name);
                    continue;
                }
                b'x' | b'X' => {
                    extensions
                        .add_pax(&extension(blocks, size)?)
                        .ok_or_else(invalid)?;
                    continue;
                }
                // A link's long target, attributes of the whole archive, and Solaris's access list.
                b'K' | b'g' | b'A' => {
                    blocks.skip_to(blocks.input.position().saturating_add(size))?;
                    continue;
                }
                b'1'..=b'4' | b'6' => Kind::Special,
                b'5' | b'D' | b'N' | b'V' => Kind::Other,
                b'S' => {
                    extensions.sparse = Some(SparseMap::gnu(header, blocks)?.ok_or_else(invalid)?);
                    Kind::File
                }
                // POSIX has an unknown type read as a file. GNU's `M` is the rest of one.
                _ => Kind::File,
            };
            // Some writers give a link or a folder a size, and no data.
            let has_data = kind == Kind::File || {
                let next = blocks.input.peek(BLOCK);
                !is_header(next) && next != [0; BLOCK]
            };
            let size = if has_data {
                extensions.size.unwrap_or(size)
            } else {
                0
            };
            let end = blocks.input.position().saturating_add(size);
            if let Some(map) = &mut extensions.sparse {
                map.read_from_data(blocks)?.ok_or_else(invalid)?;
            }
            let name = extensions.sparse_name.or(extensions.name);
            let name = name.unwrap_or_else(|| header.path_bytes().into());
            return Ok(Some(Self {
                name,
                kind,
                end,
                sparse: extensions.sparse,
            }));
        }
    }
}

impl Extensions {
    /// Takes pax records. Each is `LENGTH KEY=VALUE` and a line break; a value may hold any byte.
    fn add_pax(&mut self, mut records: &[u8]) -> Option<()> {
        while !matches!(records, [] | [0, ..]) {
            let space = memchr::memchr(b' ', records)?;
            let length = decimal(&records[..space])?.try_into().ok()?;
            let (record, rest) = records.split_at_checked(length)?;
            let record = record.get(space + 1..)?.strip_suffix(b"\n")?;
            let equals = memchr::memchr(b'=', record)?;
            match (&record[..equals], &record[equals + 1..]) {
                (_, []) => {}
                (b"path", name) => self.name = Some(name.into()),
                (b"size", size) => self.size = Some(decimal(size)?),
                (b"GNU.sparse.name", name) => self.sparse_name = Some(name.into()),
                (key, value) => {
                    if let Some(key) = key.strip_prefix(b"GNU.sparse.") {
                        self.sparse.get_or_insert_default().add_pax(key, value)?;
                    }
                }
            }
            records = rest;
        }
        Some(())
    }
}

/// A volume label leaves the size blank.
fn size(header: &Header) -> Option<u64> {
    let is_blank = || {
        header
            .as_old()
            .size
            .iter()
            .all(|byte| matches!(byte, 0 | b' '))
    };
    header.entry_size().ok().or_else(|| is_blank().then_some(0))
}

/// Reads the data of a header that extends the next.
fn extension(blocks: &mut Blocks<'_, '_>, size: u64) -> Result<Vec<u8>, Fault> {
    let at = blocks.input.position();
    if size > MAX_EXTENSION {
        let limit = MAX_EXTENSION >> 20;
        let message =
            format_args!("the name or attributes at byte {at} take more than {limit} MiB");
        return Err(Fault::new(ErrorKind::Unsupported, message));
    }
    let mut data = Vec::new();
    blocks.take(size).read_to_end(&mut data)?;
    blocks.skip_to(at + size)?;
    Ok(data)
}
