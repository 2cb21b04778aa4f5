//! Choosing the reader for each layer.

use std::io::Read;
use std::path::Path;

use super::content::{self, Content};
use super::gathered::{Parts, Refusals};
use super::stream::Stream;
use crate::archive::item::{Flow, Item, Visit};
use crate::archive::{seven_z, tar, zip};
use crate::error::{Error, ErrorKind, Fault};
use crate::extension::{self, Claim};
use crate::member::{self, Relation};
use crate::options::Options;
use crate::source::buffer::{Buffered, Input};
use crate::source::meter::Meter;
use crate::source::volume::{self, Volume};

/// How many archives and compressions may lie around a stream. A `.tar.gz` counts as two.
pub const MAX_DEPTH: usize = 16;

#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    /// The bytes of this path, which can be opened again if the format needs to seek.
    File(&'a Path, &'a Meter<'a>),
    /// A pipe or a member.
    Stream,
    /// The output of a decompressor or a member with no name, which keeps the name around it.
    Unnamed,
}

/// The state of reading one entry.
///
/// Each layer reads from the one around it, so layers are calls on the stack. [`MAX_DEPTH`] bounds
/// them.
pub(super) struct Unpacker<'a> {
    pub(super) options: &'a Options,
    /// Spare buffers, which are too costly to make again for each small file.
    pub(super) buffers: &'a mut Vec<Box<[u8]>>,
    /// The name of the file or member that is being read.
    pub(super) name: &'a mut String,
    pub(super) passed_over: &'a mut u64,
    /// What is wanted of that file or member, unless all of it is.
    pub(super) wanted: Option<&'a str>,
    pub(super) depth: usize,
    /// Whether the entry is made of several parts.
    pub(super) is_joined: bool,
    pub(super) visit: &'a mut dyn FnMut(Result<Stream<'_>, Error>) -> Flow,
}

impl Unpacker<'_> {
    /// Shows the visitor every stream in `input`.
    pub(super) fn open(&mut self, input: &mut dyn Read, origin: Origin<'_>) -> Flow {
        self.buffered(input, |this, input| {
            let Some(format) = this.identify(input.peek(content::HEAD), origin) else {
                return this.show(input);
            };
            this.depth += 1;
            let flow = this.unwrap(format, input, origin);
            this.depth -= 1;
            flow
        })
    }

    /// Tells the visitor of `fault`, unless it knows already.
    pub(super) fn report(&mut self, fault: &Fault) -> Flow {
        if fault.is_reported() {
            return Flow::Continue(());
        }
        (self.visit)(Err(fault.report(self.name)))
    }

    /// Shows the visitor plain data. If there is only a fault, that is left for the caller.
    fn show(&mut self, input: &mut Buffered<impl Read>) -> Flow {
        if self.wanted.is_some() || (input.peek(1).is_empty() && input.fault().is_some()) {
            return Flow::Continue(());
        }
        let is_verbatim = self.depth == 0 && !self.is_joined;
        (self.visit)(Ok(Stream {
            name: self.name,
            input,
            is_verbatim,
        }))
    }

    /// Lends `read` a buffer over `input`, and reports any fault that it leaves there.
    fn buffered<R: Read>(
        &mut self,
        input: R,
        read: impl FnOnce(&mut Self, &mut Buffered<R>) -> Flow,
    ) -> Flow {
        let mut input = match self.buffers.pop() {
            Some(buffer) => Buffered::reusing(input, buffer),
            None => Buffered::new(input),
        };
        let flow = read(self, &mut input);
        let fault = input.fault().cloned();
        self.buffers.push(input.into_buffer());
        flow?;
        fault.map_or(Flow::Continue(()), |fault| self.report(&fault))
    }

    /// Runs `read` under the name of a member of the current archive.
    fn within(&mut self, member: &str, read: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let (len, outer) = (self.name.len(), self.wanted);
        self.wanted = match outer.map(|wanted| member::relate(member, wanted)) {
            Some(Relation::Holds(inner)) => Some(inner),
            Some(Relation::Other) => return Flow::Continue(()),
            _ => None,
        };
        self.name.extend(["!", member]);
        let flow = read(self);
        self.name.truncate(len);
        self.wanted = outer;
        flow
    }

    fn identify(&self, head: &[u8], origin: Origin<'_>) -> Option<Content> {
        // An archive with a damaged start has only its name to go by.
        Content::of(head).or_else(|| match self.claim(origin)? {
            claim if content::is_binary(head) => Some(Content::Archive(claim)),
            Claim::Zip if !head.is_empty() => Some(Content::TextNamedZip),
            _ => None,
        })
    }

    /// The format that the name promises. What lies in `a.zip` under no name is not itself a zip.
    fn claim(&self, origin: Origin<'_>) -> Option<Claim> {
        extension::claim(self.name)
            .filter(|&claim| claim == Claim::Tar || !matches!(origin, Origin::Unnamed))
    }

    fn unwrap(&mut self, format: Content, input: &mut Input<'_>, origin: Origin<'_>) -> Flow {
        let options = &self.options.only(self.wanted);
        match format {
            _ if self.depth > MAX_DEPTH => self.report(&Fault::new(
                ErrorKind::TooDeep,
                format_args!("more than {MAX_DEPTH} archives and compressions are nested here"),
            )),
            Content::Compressed(compression) => match compression.open(input, &options.threads) {
                Ok(mut output) => self.open(&mut output, Origin::Unnamed),
                Err(fault) => self.report(&fault),
            },
            Content::Archive(Claim::Tar) => self.members(|visit| tar::read(input, options, visit)),
            Content::Archive(Claim::Zip) => self.seeking(input, origin, Self::zip),
            Content::Archive(Claim::SevenZ) => self.seeking(input, origin, Self::seven_z),
            Content::Program => {
                let claim = self.claim(origin);
                self.seeking(input, origin, |this, volume, meter| {
                    this.program(volume, meter, claim)
                })
            }
            Content::TextNamedZip => self.seeking(input, origin, |this, volume, meter| {
                this.program(volume, meter, None)
            }),
            Content::Foreign(name) => self.report(&Fault::new(
                ErrorKind::Unsupported,
                format_args!("the {name} format is not supported; unpack the file first"),
            )),
        }
    }

    fn zip(&mut self, volume: &Volume, meter: &Meter<'_>) -> Flow {
        let options = &self.options.only(self.wanted);
        self.members(|visit| zip::read(volume, meter, options, visit))
    }

    fn seven_z(&mut self, volume: &Volume, meter: &Meter<'_>) -> Flow {
        let options = &self.options.only(self.wanted);
        self.members(|visit| seven_z::read(volume, meter, options, visit))
    }

    /// Reads a self-extractor. Either kind of archive may store the other, so the first counts.
    ///
    /// If none is found, it is a damaged archive of the kind that is claimed, or else plain data.
    fn program(&mut self, volume: &Volume, meter: &Meter<'_>, claim: Option<Claim>) -> Flow {
        let zip = zip::behind_program(volume, self.options);
        let seven_z = seven_z::start::behind_program(volume);
        match seven_z.filter(|&start| zip.is_none_or(|zip| start < zip)) {
            Some(start) => self.seven_z(&volume.after(start), meter),
            None if zip.is_some() || claim == Some(Claim::Zip) => self.zip(volume, meter),
            None if claim == Some(Claim::SevenZ) => self.seven_z(volume, meter),
            None => self.buffered(volume.cursor(Some(meter)), Self::show),
        }
    }

    /// Lends `read` the bytes of `input` in any order, for a table of members at the end.
    fn seeking(
        &mut self,
        input: &mut Input<'_>,
        origin: Origin<'_>,
        read: impl FnOnce(&mut Self, &Volume, &Meter<'_>) -> Flow,
    ) -> Flow {
        if let Origin::File(path, meter) = origin
            && let Ok(Some(volume)) = Volume::open(path)
        {
            read(self, &volume, meter)?;
            meter.reach(volume.len());
            return Flow::Continue(());
        }
        let mut file = None;
        match volume::spool(input, &mut file) {
            Ok(len) => file.map_or(Flow::Continue(()), |file| {
                read(self, &Volume::whole(file, len), &Meter::new(None))
            }),
            Err(fault) => self.report(&fault),
        }
    }

    /// Opens each member of the archive that `read` lists.
    fn members(&mut self, read: impl FnOnce(&mut Visit<'_>) -> Flow) -> Flow {
        let (mut parts, mut refusals) = (Parts::default(), Refusals::default());
        read(&mut |item| match item {
            Item::Member(name, content) => {
                self.within(name, |this| this.member(name, content, &mut parts))
            }
            Item::Unnamed(content) => self.open(content, Origin::Unnamed),
            Item::PassedOver => {
                *self.passed_over += u64::from(self.wanted.is_none());
                Flow::Continue(())
            }
            Item::Refused(name, reason) => {
                refusals.add(name, reason);
                Flow::Continue(())
            }
            Item::Unreadable(name, fault) => self.within(name, |this| this.report(&fault)),
            Item::Fault(fault) => self.report(&fault),
        })?;
        for (name, mut joined) in parts.joined() {
            self.within(&name, |this| this.open(&mut joined, Origin::Stream))?;
        }
        refusals.faults().try_for_each(|fault| self.report(&fault))
    }

    fn member(&mut self, name: &str, content: &mut dyn Read, parts: &mut Parts) -> Flow {
        let Some((of, number)) = extension::split_part(name) else {
            return self.open(content, Origin::Stream);
        };
        self.buffered(content, |this, content| {
            match parts.add(of, number, content) {
                Ok(()) => Flow::Continue(()),
                Err(fault) => this.report(&fault),
            }
        })
    }
}
