//! The central directory, at the end of a zip archive.

use rawzip::{ReaderAt, ZipLocator};

use super::local;
use super::member::{Extent, Member, Name};
use crate::source::buffer::at_most;
use crate::source::volume::Volume;

/// Room for the longest name, extra field and comment.
const LARGEST_RECORD: usize = 3 << 16;

/// The record that ends the archive, without the comment of up to 64 KiB that may follow it.
const END_RECORD: u64 = 22;

/// In zip64 these two come before it. The second says where the first is.
const ZIP64_RECORD: u64 = 56;
const ZIP64_LOCATOR: u64 = 20;

/// Why the directory cannot be used.
#[derive(Clone, Copy)]
pub(super) enum Loss {
    Missing,
    Damaged,
}

/// Whether this is the last file of a set made by `zip -s`, whose offsets are into the other files.
pub(super) fn spans_disks(volume: &Volume) -> bool {
    match volume.bytes_at(volume.len().saturating_sub(END_RECORD)) {
        // The number of this disk is 0xFFFF when the zip64 record holds it.
        Some([b'P', b'K', 5, 6, low, high]) => {
            !matches!(u16::from_le_bytes([low, high]), 0 | u16::MAX)
        }
        _ => false,
    }
}

/// Lists the members.
pub(super) fn read(volume: &Volume) -> Result<Vec<Member>, Loss> {
    let prefix = zip64_prefix(volume).unwrap_or(0);
    let zip = volume.after(prefix);
    let mut buffer = vec![0; at_most(LARGEST_RECORD, zip.len().max(1024))];
    let archive = ZipLocator::new().locate_in_reader(&zip, &mut buffer, zip.len());
    let archive = archive.map_err(|_| Loss::Missing)?;

    // Offsets that do not count from the start mean that something precedes the zip. If that is a
    // member, this is the directory of a zip that is stored in a larger one, which has been cut.
    let stated = zip
        .bytes_at(archive.eocd_offset() + 16)
        .map(u32::from_le_bytes);
    let is_shifted =
        stated.is_some_and(|at| at != u32::MAX && u64::from(at) != archive.directory_offset());
    let may_be_inner = (prefix > 0 || is_shifted) && volume.bytes_at(0) == Some(*local::SIGNATURE);

    let mut records = archive.entries(&mut buffer);
    let mut table = Vec::new();
    while let Some(record) = records.next_entry().map_err(|_| Loss::Damaged)? {
        let name = record.file_path();
        table.push(Member {
            name: Name::new(
                name.as_ref(),
                record.flags().is_utf8(),
                record.extra_fields(),
            ),
            is_link: record.mode().is_symlink(),
            extent: Extent {
                offset: record.local_header_offset().saturating_add(prefix),
                stored_size: record.compressed_size_hint(),
                size: record.uncompressed_size_hint(),
                crc: Some(record.crc32()),
            },
        });
    }
    // Writers without zip64 let the count wrap at 65,536, so more members than it says are fine.
    if (table.len() as u64) < archive.entries_hint() {
        return Err(Loss::Damaged);
    }
    if may_be_inner && table.iter().all(|member| member.extent.offset > 0) {
        return Err(Loss::Missing);
    }
    Ok(table)
}

/// How many bytes were put before a zip64 archive without mending its offsets, as `cat` does.
/// `rawzip` allows for that only in the older form.
fn zip64_prefix(volume: &Volume) -> Option<u64> {
    let tail_start = volume
        .len()
        .saturating_sub(END_RECORD + u64::from(u16::MAX));
    let mut tail = vec![0; (volume.len() - tail_start) as usize];
    volume.read_exact_at(&mut tail, tail_start).ok()?;
    let end = tail_start + memchr::memmem::rfind(&tail, b"PK\x05\x06")? as u64;
    let record = end.checked_sub(ZIP64_RECORD + ZIP64_LOCATOR)?;
    let locator = record + ZIP64_RECORD;
    if volume.bytes_at(record)? != *b"PK\x06\x06" || volume.bytes_at(locator)? != *b"PK\x06\x07" {
        return None;
    }
    record.checked_sub(u64::from_le_bytes(volume.bytes_at(locator + 8)?))
}
