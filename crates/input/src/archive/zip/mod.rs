//! zip archives: a table of members, from the directory or rebuilt without it, and then their data.

mod directory;
mod local;
mod rebuild;

use std::borrow::Cow;
use std::io::BufRead;

use self::directory::Loss;
use self::local::LocalHeader;
use super::Members;
use crate::ErrorKind;
use crate::buffer::Buffered;
use crate::codec::{Codec, Inflate, Lzma, Stored};
use crate::decode::{Checked, Decoding, ReadWith};
use crate::error::Fault;
use crate::format::Compression;
use crate::names::Names;
use crate::unpack::{Flow, Unpacker};
use crate::volume::{Cursor, Meter, Volume};

type Source<'a> = Buffered<Cursor<'a>>;

const STORED: u16 = 0;
const DEFLATE: u16 = 8;
const DEFLATE64: u16 = 9;
const BZIP2: u16 = 12;
const LZMA: u16 = 14;
const ZSTD: u16 = 93;
const XZ: u16 = 95;

/// A size that the archive does not tell. The data then runs until it ends or fails.
const UNKNOWN: u64 = u64::MAX;

struct Member {
    name: Name,
    is_link: bool,
    /// Where its local header is.
    offset: u64,
    stored_size: u64,
    size: u64,
    crc: Option<u32>,
}

enum Name {
    Utf8(Box<str>),
    Undeclared(Box<[u8]>),
}

impl Name {
    fn new(stored: &[u8], is_utf8: bool, mut extra: rawzip::extra_fields::ExtraFields<'_>) -> Self {
        const UNICODE_PATH: u16 = 0x7075;

        // The field holds a version, a checksum of the name that it translates, and the name.
        let translated =
            extra
                .find(|(id, _)| id.as_u16() == UNICODE_PATH)
                .and_then(|(_, field)| {
                    let (crc, name) = field.strip_prefix(&[1])?.split_first_chunk()?;
                    (u32::from_le_bytes(*crc) == crc32fast::hash(stored) && !name.is_empty())
                        .then_some(name)
                });
        match translated.or(is_utf8.then_some(stored)).map(str::from_utf8) {
            Some(Ok(name)) => Self::Utf8(name.into()),
            _ => Self::Undeclared(stored.into()),
        }
    }
}

pub(crate) fn read(
    unpacker: &mut Unpacker<'_>,
    volume: &Volume,
    meter: Option<&Meter<'_>>,
) -> Flow {
    if directory::spans_disks(volume) {
        let message = "a zip that spans .z01 files is not supported; join it with `zip -s 0` first";
        return unpacker.report(&Fault::new(ErrorKind::Unsupported, message));
    }
    let mut inflate = unpacker.pool.inflaters.pop().unwrap_or_else(Inflate::raw);
    let (mut table, loss) = match directory::read(volume) {
        Ok(table) => (table, None),
        Err(loss) => (Vec::new(), Some(loss)),
    };
    if loss.is_some() {
        unpacker.buffered(volume.cursor(None), |_, source| {
            table = rebuild::table(source, &mut inflate);
            Flow::Continue(())
        })?;
    }
    let mut names = Names::default();
    for member in &table {
        if let Name::Undeclared(name) = &member.name {
            names.learn(name);
        }
    }
    let mut zip = Zip {
        members: Members::default(),
        inflate,
    };
    unpacker.buffered(volume.cursor(meter), |unpacker, source| {
        table.iter().try_for_each(|member| {
            let name = match &member.name {
                Name::Utf8(name) => Cow::Borrowed(&**name),
                Name::Undeclared(name) => names.decode(name),
            };
            if name.ends_with(['/', '\\']) || !Members::wants(unpacker, &name, !member.is_link) {
                return Flow::Continue(());
            }
            zip.read_member(unpacker, source, member, &name)
                .unwrap_or_else(|fault| unpacker.within(&name, |unpacker| unpacker.report(&fault)))
        })
    })?;
    unpacker.pool.inflaters.push(zip.inflate);
    zip.members.finish(unpacker)?;
    let Some(loss) = loss else {
        return Flow::Continue(());
    };
    let outcome = match table.len() {
        0 => "no member could be found",
        _ => "members were found by their own headers",
    };
    unpacker.report(&match loss {
        Loss::Missing => volume.cut_short("zip", outcome),
        Loss::Damaged => {
            Fault::corrupt("zip", format_args!("the directory is not valid; {outcome}"))
        }
    })
}

struct Zip {
    members: Members,
    inflate: Inflate,
}

impl Zip {
    fn read_member(
        &mut self,
        unpacker: &mut Unpacker<'_>,
        source: &mut Source<'_>,
        member: &Member,
        name: &str,
    ) -> Result<Flow, Fault> {
        source.seek_to(member.offset)?;
        let header = LocalHeader::take(source).ok_or_else(|| {
            Fault::corrupt(
                "zip",
                format_args!("the header at byte {} is not valid", member.offset),
            )
        })?;
        if header.is_encrypted() {
            self.members.refuse_encrypted(name);
            return Ok(Flow::Continue(()));
        }
        let start = source.position();
        let mut slot = None;
        let Some(codec) = codec(header.method, source, &mut self.inflate, &mut slot)? else {
            let method = rawzip::CompressionMethod::new(header.method);
            let reason = format!("the zip compression method {method} is not supported");
            self.members.refuse(name, ErrorKind::Unsupported, &reason);
            return Ok(Flow::Continue(()));
        };
        let mut decoding =
            Decoding::new(member.stored_size.saturating_sub(source.position() - start));
        let content = ReadWith(|buf: &mut [u8]| decoding.read(codec, source, buf));
        Ok(self.members.read(
            unpacker,
            name,
            &mut Checked::new(content, member.size, member.crc),
        ))
    }
}

/// The codec for a member whose data is next in `source`: the reused `inflate`, or one in `slot`.
fn codec<'a>(
    method: u16,
    source: &mut Source<'_>,
    inflate: &'a mut Inflate,
    slot: &'a mut Option<Box<dyn Codec>>,
) -> Result<Option<&'a mut dyn Codec>, Fault> {
    let codec: Box<dyn Codec> = match method {
        DEFLATE => {
            inflate.reset_raw();
            return Ok(Some(inflate));
        }
        STORED => Box::new(Stored),
        DEFLATE64 => Box::new(deflate64::InflaterManaged::new()),
        BZIP2 => Compression::Bzip2.codec()?,
        ZSTD => Compression::Zstd.codec()?,
        XZ => Compression::Xz.codec()?,
        LZMA => {
            // Two bytes of version and two of length come before five of properties.
            let codec = Lzma::raw(source.peek(9).get(4..9).unwrap_or_default())?;
            source.consume(9);
            Box::new(codec)
        }
        _ => return Ok(None),
    };
    Ok(Some(&mut **slot.insert(codec)))
}
