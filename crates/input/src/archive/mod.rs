//! The archive formats, and what they share: deciding the fate of each member.

pub(crate) mod seven_z;
pub(crate) mod tar;
pub(crate) mod zip;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;

use rawzip::ReaderAt;

use crate::ErrorKind;
use crate::buffer::at_most;
use crate::decode::ReadWith;
use crate::error::Fault;
use crate::options::Role;
use crate::unpack::{Flow, Origin, Unpacker};
use crate::volume::{self, Volume};

/// The members of one archive that must wait for its end.
#[derive(Default)]
struct Members {
    /// The parts of split archives, which may come in any order, by their place in `spool`.
    parts: BTreeMap<String, BTreeMap<u32, Range<u64>>>,
    spool: Option<File>,
    spooled: u64,
    /// A million encrypted members make one error, not a million.
    refusals: Vec<Refusal>,
}

struct Refusal {
    kind: ErrorKind,
    reason: String,
    first: String,
    count: u64,
}

impl Members {
    /// Whether a member is to be read. One that is not is counted.
    fn wants(unpacker: &mut Unpacker<'_>, name: &str, is_file: bool) -> bool {
        let wanted = is_file && unpacker.options.role(name) != Role::Unwanted;
        *unpacker.passed_over += u64::from(!wanted);
        wanted
    }

    /// Reads a wanted member.
    fn read(&mut self, unpacker: &mut Unpacker<'_>, name: &str, content: &mut dyn Read) -> Flow {
        unpacker.within(name, |unpacker| {
            let Some((of, number)) = crate::options::split_part(name) else {
                return unpacker.open(content, Origin::Stream);
            };
            unpacker.buffered(content, |unpacker, content| {
                match volume::spool(content, &mut self.spool) {
                    Ok(end) => {
                        let start = end - content.position();
                        self.parts
                            .entry(of.into())
                            .or_default()
                            .insert(number, start..end);
                        self.spooled = end;
                        Flow::Continue(())
                    }
                    Err(fault) => unpacker.report(&fault),
                }
            })
        })
    }

    /// Notes that a wanted member cannot be read.
    fn refuse(&mut self, name: &str, kind: ErrorKind, reason: &str) {
        match self
            .refusals
            .iter_mut()
            .find(|refusal| refusal.kind == kind)
        {
            Some(refusal) => refusal.count += 1,
            None => self.refusals.push(Refusal {
                kind,
                reason: reason.into(),
                first: name.into(),
                count: 1,
            }),
        }
    }

    fn refuse_encrypted(&mut self, name: &str) {
        self.refuse(
            name,
            ErrorKind::Encrypted,
            "the data is encrypted; unpack it with its password first",
        );
    }

    fn finish(self, unpacker: &mut Unpacker<'_>) -> Flow {
        if let Some(file) = self.spool {
            let spool = Volume::whole(file, self.spooled);
            for (of, parts) in self.parts {
                unpacker.within(&format!("{of}.001"), |unpacker| {
                    join(unpacker, &spool, parts)
                })?;
            }
        }
        self.refusals.into_iter().try_for_each(
            |Refusal {
                 kind,
                 reason,
                 first,
                 count,
             }| {
                let message = match count - 1 {
                    0 => format!("cannot read {first}: {reason}"),
                    others => format!("cannot read {first} and {others} more: {reason}"),
                };
                unpacker.report(&Fault::new(kind, message))
            },
        )
    }
}

/// Reads the parts of a split archive as one, up to the first that is missing.
fn join(unpacker: &mut Unpacker<'_>, spool: &Volume, mut parts: BTreeMap<u32, Range<u64>>) -> Flow {
    let (mut next, mut part) = (1, 0..0);
    let mut joined = ReadWith(|buf: &mut [u8]| -> io::Result<usize> {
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
    });
    unpacker.open(&mut joined, Origin::Stream)
}
