//! The central directory, at the end of a zip archive.

use std::io::Read;

use rawzip::ZipLocator;

use super::{Member, Name, local};
use crate::ErrorKind;
use crate::error::Fault;
use crate::volume::Volume;

/// Room for the longest name, extra field and comment.
const LARGEST_RECORD: usize = 3 << 16;

const LOSS: &str = "members were found by their own headers";

/// Lists the members, or says why the directory cannot be trusted.
pub(super) fn read(volume: &Volume) -> Result<Vec<Member>, Fault> {
    let cut = || volume.cut_short("zip", LOSS);
    let damaged = || {
        Fault::new(
            ErrorKind::Corrupt,
            format_args!("the zip directory is damaged; {LOSS}"),
        )
    };

    let mut buffer = vec![0; crate::buffer::at_most(LARGEST_RECORD, volume.len().max(1024))];
    let archive = ZipLocator::new().locate_in_reader(volume, &mut buffer, volume.len());
    let archive = archive.map_err(|_| cut())?;
    let mut records = archive.entries(&mut buffer);
    let mut table = Vec::new();
    while let Some(record) = records.next_entry().map_err(|_| damaged())? {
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
        return Err(damaged());
    }
    // A directory that leaves out the first member belongs to a zip that is stored in this one.
    let mut signature = [0; 4];
    let starts_with_member =
        volume.cursor(None).read_exact(&mut signature).is_ok() && signature == *local::SIGNATURE;
    if starts_with_member && !table.iter().any(|member| member.offset == 0) {
        return Err(cut());
    }
    Ok(table)
}
