//! The members of an archive that must wait for its end.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;

use rawzip::ReaderAt;

use crate::error::{ErrorKind, Fault};
use crate::source::buffer::{Buffered, ReadWith, at_most};
use crate::source::volume::{self, Volume};

/// The parts of split archives, which may come in any order.
#[derive(Default)]
pub(super) struct Parts {
    /// For each split archive, the place of each part in `spool`.
    archives: BTreeMap<String, BTreeMap<u32, Range<u64>>>,
    spool: Option<File>,
    spooled: u64,
}

impl Parts {
    pub(super) fn add(
        &mut self,
        of: &str,
        number: u32,
        content: &mut Buffered<impl Read>,
    ) -> Result<(), Fault> {
        self.spooled = volume::spool(content, &mut self.spool)?;
        let place = self.spooled - content.position()..self.spooled;
        self.archives
            .entry(of.into())
            .or_default()
            .insert(number, place);
        Ok(())
    }

    /// The name of each archive's first part, and its parts end to end.
    pub(super) fn joined(self) -> impl Iterator<Item = (String, impl Read)> {
        let spool = self.spool.map(|file| Volume::whole(file, self.spooled));
        let archives = self.archives.into_iter();
        archives
            .filter_map(move |(of, parts)| Some((format!("{of}.001"), join(spool.clone()?, parts))))
    }
}

/// Reads the parts of a split archive as one, up to the first that is missing.
fn join(spool: Volume, mut parts: BTreeMap<u32, Range<u64>>) -> impl Read {
    let (mut next, mut part) = (1, 0..0);
    ReadWith(move |buf| -> io::Result<usize> {
        while part.is_empty() {
            match parts.remove(&next) {
                Some(range) => (next, part) = (next + 1, range),
                None if parts.is_empty() => return Ok(0),
                None => {
                    let message = format_args!("part {next} of the split archive is missing");
                    return Err(Fault::new(ErrorKind::MissingPart, message).into());
                }
            }
        }
        let room = at_most(buf.len(), part.end - part.start);
        let size = spool.read_at(&mut buf[..room], part.start)?;
        part.start += size as u64;
        Ok(size)
    })
}

/// The members that cannot be read. A million encrypted ones make one error, not a million.
#[derive(Default)]
pub(super) struct Refusals(Vec<Refusal>);

struct Refusal {
    first: String,
    others: u64,
    reason: Fault,
}

impl Refusals {
    pub(super) fn add(&mut self, name: &str, reason: Fault) {
        match self
            .0
            .iter_mut()
            .find(|refusal| refusal.reason.kind() == reason.kind())
        {
            Some(refusal) => refusal.others += 1,
            None => {
                let first = if name.is_empty() {
                    "a member with no name"
                } else {
                    name
                };
                self.0.push(Refusal {
                    first: first.into(),
                    others: 0,
                    reason,
                });
            }
        }
    }

    /// One fault for each kind of reason.
    pub(super) fn faults(self) -> impl Iterator<Item = Fault> {
        self.0.into_iter().map(
            |Refusal {
                 first,
                 others,
                 reason,
             }| {
                let message = match others {
                    0 => format!("cannot read {first}: {reason}"),
                    _ => format!("cannot read {first} and {others} more: {reason}"),
                };
                Fault::new(reason.kind(), message)
            },
        )
    }
}
