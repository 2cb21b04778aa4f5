//! tar archives, which are read as they stream by.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::{self, BufRead, Read, Seek, SeekFrom};
use std::ops::{ControlFlow, Range};

use tar::{Archive, Entry, EntryType, Header};

use super::Members;
use crate::ErrorKind;
use crate::buffer::{self, Input, at_most};
use crate::error::Fault;
use crate::names::Names;
use crate::unpack::{Flow, Unpacker};

pub(crate) const BLOCK: usize = 512;

/// Old writers fill up their last record, of this size, with whatever was in memory.
const RECORD: u64 = 20 * BLOCK as u64;

/// The `tar` crate holds a member's long name and attributes in memory, whatever their size.
const HEADER_BUDGET: u64 = 16 << 20;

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

pub(crate) fn read(unpacker: &mut Unpacker<'_>, input: &mut Input<'_>) -> Flow {
    let mut tar = Tar {
        members: Members::default(),
        names: Names::default(),
    };
    tar.learn_first_names(input.peek(buffer::CAPACITY));
    // Archives may be joined end to end, and after damage the next header starts afresh.
    loop {
        let fault = tar.read_run(unpacker, input)?;
        if let Some(fault) = &fault {
            unpacker.report(fault)?;
        }
        let gap = Gap::pass(input);
        if let Some(at) = gap.lost_data.filter(|_| fault.is_none()) {
            let cause = format_args!("there is data with no header at byte {at}");
            unpacker.report(&Fault::corrupt("tar", cause))?;
        }
        if !gap.ends_in_header {
            return tar.members.finish(unpacker);
        }
    }
}

/// What lies between the end of a run of members and the next header or the end of the input.
struct Gap {
    /// A zeroed header looks like the end of the archive, but the member's data follows it.
    lost_data: Option<u64>,
    ends_in_header: bool,
}

impl Gap {
    /// Moves over the gap. Reading to the very end also gets a compression's checksum checked.
    fn pass(input: &mut Input<'_>) -> Self {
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

struct Tar {
    members: Members,
    names: Names,
}

impl Tar {
    /// A tar has no table of names, so the first of them get their evidence from looking ahead.
    fn learn_first_names(&mut self, start: &[u8]) {
        for block in start.chunks(BLOCK).filter(|block| is_header(block)) {
            self.names
                .learn(&Header::from_byte_slice(block).path_bytes());
        }
    }

    /// Reads members up to a block of zeros, or up to the fault that it gives.
    fn read_run(
        &mut self,
        unpacker: &mut Unpacker<'_>,
        input: &mut Input<'_>,
    ) -> ControlFlow<(), Option<Fault>> {
        let (start, budget) = (input.position(), Cell::new(HEADER_BUDGET));
        let mut archive = Archive::new(Blocks {
            input,
            start,
            budget: &budget,
            cut: None,
        });
        let mut error = None;
        match archive.entries_with_seek() {
            Ok(entries) => {
                for entry in entries.map_while(|entry| entry.map_err(|e| error = Some(e)).ok()) {
                    budget.set(u64::MAX);
                    self.read_member(unpacker, entry)?;
                    budget.set(HEADER_BUDGET);
                }
            }
            Err(e) => error = Some(e),
        }
        // The crate's own messages quote the damaged bytes, which help nobody.
        let at = input.position().saturating_sub(BLOCK as u64);
        let bad_header =
            |_| Fault::corrupt("tar", format_args!("the header at byte {at} is not valid"));
        ControlFlow::Continue(error.map(|error| error.downcast().unwrap_or_else(bad_header)))
    }

    fn read_member(
        &mut self,
        unpacker: &mut Unpacker<'_>,
        mut entry: Entry<'_, impl Read>,
    ) -> Flow {
        let is_file = match entry.header().entry_type() {
            // GNU tar adds folder listings and volume labels.
            kind if kind.is_dir() || matches!(kind.as_byte(), b'g' | b'D' | b'V') => {
                return Flow::Continue(());
            }
            kind => matches!(
                kind,
                EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse
            ),
        };
        let (is_pax_sparse, real_name) = pax_sparse(&mut entry);
        let stored = real_name.map_or_else(|| entry.path_bytes(), Cow::Owned);
        self.names.learn(&stored);
        let name = self.names.decode(&stored).into_owned();
        // v7 tar marks a folder by its name alone.
        if name.ends_with('/') || !Members::wants(unpacker, &name, is_file) {
            return Flow::Continue(());
        }
        if is_pax_sparse {
            let reason = "sparse files in pax form are not supported; unpack them first";
            self.members.refuse(&name, ErrorKind::Unsupported, reason);
            return Flow::Continue(());
        }
        self.members.read(unpacker, &name, &mut entry)
    }
}

/// Whether pax attributes make this a sparse file, whose data the `tar` crate would give with its
/// holes closed up, and the name that they give it.
fn pax_sparse(entry: &mut Entry<'_, impl Read>) -> (bool, Option<Vec<u8>>) {
    let (mut is_sparse, mut name) = (false, None);
    // Asked for the attributes of an attribute header, the crate would read all its data.
    if entry.header().entry_type().is_file() {
        for attribute in entry
            .pax_extensions()
            .into_iter()
            .flatten()
            .flatten()
            .flatten()
        {
            let key = attribute.key_bytes().strip_prefix(b"GNU.sparse.");
            is_sparse |= key.is_some();
            if key == Some(b"name") {
                name = Some(attribute.value_bytes().into());
            }
        }
    }
    (is_sparse, name)
}

/// The input as the `tar` crate sees it.
///
/// An archive ends with a block of zeros, so running out of bytes is always a fault. Seeking only
/// goes forwards; without it the crate would clear a 32 KiB buffer for every member.
struct Blocks<'a, 'b> {
    input: &'a mut Input<'b>,
    start: u64,
    budget: &'a Cell<u64>,
    cut: Option<Fault>,
}

impl Blocks<'_, '_> {
    fn cut_short(&mut self) -> io::Error {
        let at = self.input.position();
        let message = format_args!("the tar archive is cut short at byte {at}");
        self.cut
            .get_or_insert_with(|| Fault::new(ErrorKind::Truncated, message))
            .clone()
            .into()
    }
}

impl Read for Blocks<'_, '_> {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        if self.budget.get() == 0 {
            return Err(io::ErrorKind::InvalidData.into());
        }
        let room = at_most(buf.len(), self.budget.get());
        match self.input.read(&mut buf[..room])? {
            0 if room > 0 => Err(self.cut_short()),
            size => {
                self.budget.update(|budget| budget - size as u64);
                Ok(size)
            }
        }
    }
}

impl Seek for Blocks<'_, '_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let SeekFrom::Current(ahead @ 0..) = to else {
            return Err(io::ErrorKind::Unsupported.into());
        };
        if !self.input.skip(ahead.cast_unsigned())? {
            return Err(self.cut_short());
        }
        Ok(self.input.position() - self.start)
    }
}
