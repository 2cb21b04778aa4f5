//! Taking the layers off an input, one at a time, until plain streams are left.

use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;

use crate::archive::{seven_z, tar, zip};
use crate::buffer::{self, Buffered, Input};
use crate::codec::Inflate;
use crate::decode::Decompressed;
use crate::error::Fault;
use crate::format::{self, Format};
use crate::options::{self, Claim};
use crate::volume::{self, Meter, Volume};
use crate::{Error, ErrorKind, MAX_DEPTH, Options, Stream};

/// Breaks when the visitor has had enough.
pub(crate) type Flow = ControlFlow<()>;

/// What is too costly to make again for each small file.
#[derive(Default)]
pub(crate) struct Pool {
    buffers: Vec<Box<[u8]>>,
    pub(crate) inflaters: Vec<Inflate>,
}

#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    /// The bytes of this path, which can be opened again if the format needs to seek.
    File(&'a Path, &'a Meter<'a>),
    /// A pipe or a member.
    Stream,
    /// The output of a decompressor, which keeps the name of its input.
    Decompressor,
}

/// The state of reading one entry.
///
/// Each layer reads from the one around it, so layers are calls on the stack. [`MAX_DEPTH`] bounds
/// them.
pub(crate) struct Unpacker<'a> {
    pub(crate) options: &'a Options,
    pub(crate) pool: &'a mut Pool,
    /// The name of the file or member that is being read.
    pub(crate) name: &'a mut String,
    pub(crate) passed_over: &'a mut u64,
    pub(crate) depth: usize,
    pub(crate) visit: &'a mut dyn FnMut(Result<Stream<'_>, Error>) -> Flow,
}

impl Unpacker<'_> {
    /// Shows the visitor every stream in `input`.
    pub(crate) fn open(&mut self, input: &mut dyn Read, origin: Origin<'_>) -> Flow {
        self.buffered(input, |this, input| {
            match this.identify(input.peek(format::HEAD), origin) {
                None if input.peek(1).is_empty() && input.fault().is_some() => Flow::Continue(()),
                None => (this.visit)(Ok(Stream {
                    name: this.name,
                    input,
                })),
                Some(format) => {
                    this.depth += 1;
                    let flow = this.unwrap(format, input, origin);
                    this.depth -= 1;
                    flow
                }
            }
        })
    }

    /// Lends `read` a buffer over `input`, and reports any fault that it leaves there.
    pub(crate) fn buffered<R: Read>(
        &mut self,
        input: R,
        read: impl FnOnce(&mut Self, &mut Buffered<R>) -> Flow,
    ) -> Flow {
        let buffer = self
            .pool
            .buffers
            .pop()
            .unwrap_or_else(|| vec![0; buffer::CAPACITY].into());
        let mut input = Buffered::new(input, buffer);
        let flow = read(self, &mut input);
        let fault = input.fault().cloned();
        self.pool.buffers.push(input.into_buffer());
        flow?;
        fault.map_or(Flow::Continue(()), |fault| self.report(&fault))
    }

    /// Tells the visitor of `fault`, unless it knows already.
    pub(crate) fn report(&mut self, fault: &Fault) -> Flow {
        if fault.is_reported() {
            return Flow::Continue(());
        }
        (self.visit)(Err(fault.report(self.name)))
    }

    /// Runs `read` under the name of a member of the current archive.
    pub(crate) fn within(&mut self, member: &str, read: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let len = self.name.len();
        self.name.extend(["!", member]);
        let flow = read(self);
        self.name.truncate(len);
        flow
    }

    fn identify(&self, head: &[u8], origin: Origin<'_>) -> Option<Format> {
        // An archive with a damaged start, or a self-extracting one, has only its name to go by.
        Format::of(head).or_else(|| {
            let claim = options::claim(self.name).filter(|_| format::is_binary(head))?;
            (claim == Claim::Tar || !matches!(origin, Origin::Decompressor))
                .then_some(Format::Archive(claim))
        })
    }

    fn unwrap(&mut self, format: Format, input: &mut Input<'_>, origin: Origin<'_>) -> Flow {
        match format {
            _ if self.depth > MAX_DEPTH => self.report(&Fault::new(
                ErrorKind::TooDeep,
                format_args!("more than {MAX_DEPTH} archives and compressions are nested here"),
            )),
            Format::Compressed(compression) => match Decompressed::new(input, compression) {
                Ok(mut output) => self.open(&mut output, Origin::Decompressor),
                Err(fault) => self.report(&fault),
            },
            Format::Archive(Claim::Tar) => tar::read(self, input),
            Format::Archive(Claim::Zip) => self.seeking(input, origin, zip::read),
            Format::Archive(Claim::SevenZ) => self.seeking(input, origin, seven_z::read),
            Format::Foreign(name) => self.report(&Fault::new(
                ErrorKind::Unsupported,
                format_args!("the {name} format is not supported; unpack the file first"),
            )),
        }
    }

    /// Reads an archive whose table of members is at its end.
    fn seeking(
        &mut self,
        input: &mut Input<'_>,
        origin: Origin<'_>,
        read: fn(&mut Unpacker<'_>, &Volume, Option<&Meter<'_>>) -> Flow,
    ) -> Flow {
        if let Origin::File(path, meter) = origin
            && let Ok(Some(volume)) = Volume::open(path)
        {
            read(self, &volume, Some(meter))?;
            meter.reach(volume.len());
            return Flow::Continue(());
        }
        let mut file = None;
        match volume::spool(input, &mut file) {
            Ok(len) => file.map_or(Flow::Continue(()), |file| {
                read(self, &Volume::whole(file, len), None)
            }),
            Err(fault) => self.report(&fault),
        }
    }
}
