//! The central directory, at the end of a zip archive.

use rawzip::{ReaderAt, ZipLocator};

use super::{Member, Name, local};
use crate::buffer::at_most;
use crate::volume::Volume;

/// Room for the longest name, extra field and comment.
const LARGEST_RECORD: usize = 3 << 16;

/// The record that ends the archive, when no comment follows it.
const END_RECORD: usize = 22;

/// Why the directory cannot be used.
#[derive(Clone, Copy)]
pub(super) enum Loss {
    Missing,
    Damaged,
}

/// Whether this is the last file of a set made by `zip -s`, whose offsets are into the other files.
pub(super) fn spans_disks(volume: &Volume) -> bool {
    let mut end = [0; END_RECORD];
    let read = volume.read_exact_at(&mut end, volume.len().saturating_sub(END_RECORD as u64));
    // The number of this disk is 0xFFFF when the zip64 record holds it.
    let disk = u16::from_le_bytes([end[4], end[5]]);
    read.is_ok() && end.starts_with(b"PK\x05\x06") && !matches!(disk, 0 | u16::MAX)
}

/// Lists the members.
pub(super) fn read(volume: &Volume) -> Result<Vec<Member>, Loss> {
    let mut buffer = vec![0; at_most(LARGEST_RECORD, volume.len().max(1024))];
    let archive = ZipLocator::new().locate_in_reader(volume, &mut buffer, volume.len());
    let archive = archive.map_err(|_| Loss::Missing)?;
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
            offset: record.local_header_offset(),
            stored_size: record.compressed_size_hint(),
            size: record.uncompressed_size_hint(),
            crc: Some(record.crc32()),
        });
    }
    // Writers without zip64 let the count wrap at 65,536, so more members than it says are fine.
    if (table.len() as u64) < archive.entries_hint() {
        return Err(Loss::Damaged);
    }
    // A directory that leaves out the first member belongs to a zip that is stored in this one.
    let mut signature = [0; 4];
    let starts_with_member =
        volume.read_exact_at(&mut signature, 0).is_ok() && signature == *local::SIGNATURE;
    if starts_with_member && !table.iter().any(|member| member.offset == 0) {
        return Err(Loss::Missing);
    }
    Ok(table)
}
