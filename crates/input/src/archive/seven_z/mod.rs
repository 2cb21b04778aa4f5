//! 7z archives.

mod block;
mod salvage;
pub(crate) mod start;

use std::io::{self, Read};
use std::ops::ControlFlow;

use sevenz_rust2::{Archive, ArchiveEntry, Password};

use self::start::StartHeader;
use super::item::{Flow, Item, Visit};
use crate::codec::checked::Checked;
use crate::error::ErrorKind;
use crate::options::Options;
use crate::source::meter::Meter;
use crate::source::volume::Volume;

pub(crate) fn read(
    volume: &Volume,
    meter: &Meter<'_>,
    options: &Options,
    visit: &mut Visit<'_>,
) -> Flow {
    // 7-Zip writes no table for an archive with no members, and the crate takes that for a cut.
    if StartHeader::read(volume).is_some_and(|header| header.table_size == 0) {
        return Flow::Continue(());
    }
    let table = Archive::read_with_memory_limit(
        &mut volume.cursor(None),
        &Password::empty(),
        block::MAX_KIB,
    );
    let mut archive = match table.map_err(block::fault) {
        Ok(archive) => archive,
        Err(fault) if fault.kind() == ErrorKind::Corrupt => {
            return salvage::read(volume, meter, &fault, visit);
        }
        Err(fault) => return visit(Item::Fault(fault)),
    };
    // The crate withholds the end of a member whose checksum is wrong, so `Checked` does its job.
    let files = archive.files.iter_mut();
    let checksums = files.map(|file| std::mem::take(&mut file.has_crc).then_some(file.crc as u32));
    let checksums = checksums.collect();
    let seven_z = SevenZ {
        archive,
        checksums,
        options,
    };
    let mut blocks = block::Blocks::new(&seven_z.archive, volume, meter);
    let mut index = 0;
    while let Some(file) = seven_z.archive.files.get(index) {
        index += match seven_z.archive.stream_map.file_block_index.get(index) {
            Some(&Some(block)) if file.has_stream => {
                seven_z.read_block(&mut blocks, block, index, visit)?.max(1)
            }
            _ => {
                seven_z.read_member(index, &mut io::empty(), visit)?;
                1
            }
        };
    }
    Flow::Continue(())
}

struct SevenZ<'a> {
    archive: Archive,
    checksums: Vec<Option<u32>>,
    options: &'a Options,
}

impl SevenZ<'_> {
    /// Reads the members that were compressed together, from `first` on, and gives their number.
    fn read_block(
        &self,
        blocks: &mut block::Blocks<'_>,
        block: usize,
        first: usize,
        visit: &mut Visit<'_>,
    ) -> ControlFlow<(), usize> {
        let count = blocks.member_count(block);
        let files = &self.archive.files[first..self.archive.files.len().min(first + count)];
        // Nothing after the last wanted member needs decoding.
        let needed = files
            .iter()
            .rposition(|file| self.wants(file))
            .map_or(0, |last| last + 1);

        let (mut done, mut flow, mut result) = (0, Flow::Continue(()), Ok(()));
        if needed > 0 {
            result = blocks.decode(block, &mut |content| {
                flow = self.read_member(first + done, content, visit);
                done += 1;
                flow.is_continue() && done < needed
            });
            flow?;
        }
        for file in files[done..].iter().filter(|file| !file.is_directory) {
            visit(match &result {
                Err(fault) if self.wants(file) => Item::Refused(&file.name, fault.clone()),
                _ => Item::PassedOver,
            })?;
        }
        ControlFlow::Continue(count)
    }

    fn read_member(&self, index: usize, content: &mut dyn Read, visit: &mut Visit<'_>) -> Flow {
        let file = &self.archive.files[index];
        let mut content = Checked::new(content, file.size, self.checksums[index]);
        match &*file.name {
            _ if file.is_directory => Flow::Continue(()),
            _ if !self.wants(file) => visit(Item::PassedOver),
            "" => visit(Item::Unnamed(&mut content)),
            name => visit(Item::Member(name, &mut content)),
        }
    }

    /// `7z a -si` stores no name. The high half of the attributes is the Unix mode.
    fn wants(&self, file: &ArchiveEntry) -> bool {
        const SYMBOLIC_LINK: u32 = 0o12;

        let is_link = file.windows_attributes >> 28 == SYMBOLIC_LINK;
        let is_file = !(file.is_directory || file.is_anti_item || is_link);
        is_file && (file.name.is_empty() || self.options.wants(&file.name))
    }
}
