//! Unpacking one member.

use std::io::{BufRead, Read};

use super::local::{LocalHeader, Source};
use super::member::{Extent, Name};
use crate::archive::item::encrypted;
use crate::codec::checked::Checked;
use crate::codec::compression::Compression;
use crate::codec::decoding::Decoding;
use crate::codec::deflate::Inflate;
use crate::codec::lzma::Lzma;
use crate::codec::step::{Codec, Stored};
use crate::error::{ErrorKind, Fault};
use crate::source::buffer::{Buffered, ReadWith};
use crate::source::volume::VolumeReader;

const STORED: u16 = 0;
pub(super) const DEFLATE: u16 = 8;
const DEFLATE64: u16 = 9;
const BZIP2: u16 = 12;
const LZMA: u16 = 14;
const ZSTD: u16 = 93;
const XZ: u16 = 95;

/// Reads members, with one buffer and one inflater for them all.
pub(super) struct Data<'a> {
    source: Source<'a>,
    inflate: Inflate,
}

impl<'a> Data<'a> {
    pub(super) fn new(cursor: VolumeReader<'a>) -> Self {
        Self {
            source: Buffered::new(cursor),
            inflate: Inflate::raw(),
        }
    }

    /// The name in the member's own header.
    pub(super) fn local_name(&mut self, extent: Extent) -> Option<Name> {
        self.source.seek_to(extent.offset).ok()?;
        Some(
            LocalHeader::peek(&mut self.source)?
                .take_member(&mut self.source)
                .name,
        )
    }

    /// Lends `read` the member's content.
    pub(super) fn open<T>(
        &mut self,
        extent: Extent,
        read: impl FnOnce(&mut dyn Read) -> T,
    ) -> Result<T, Fault> {
        let source = &mut self.source;
        source.seek_to(extent.offset)?;
        let Some(header) = LocalHeader::take(source) else {
            let cause = format_args!("the header at byte {} is not valid", extent.offset);
            return Err(source
                .fault()
                .cloned()
                .unwrap_or_else(|| Fault::corrupt("zip", cause)));
        };
        if header.is_encrypted() {
            return Err(encrypted());
        }
        let start = source.position();
        let codec: &mut dyn Codec = match header.method {
            DEFLATE => {
                self.inflate.reset_raw();
                &mut self.inflate
            }
            method => &mut *codec(method, source)?,
        };
        let mut decoding =
            Decoding::new(extent.stored_size.saturating_sub(source.position() - start));
        let content = ReadWith(|buf| decoding.read(codec, source, buf));
        Ok(read(&mut Checked::new(content, extent.size, extent.crc)))
    }
}

/// The codec for a member whose data is next in `source`.
fn codec(method: u16, source: &mut Source<'_>) -> Result<Box<dyn Codec>, Fault> {
    match method {
        STORED => Ok(Box::new(Stored)),
        DEFLATE64 => Ok(Box::new(deflate64::InflaterManaged::new())),
        BZIP2 => Compression::Bzip2.codec(1),
        ZSTD => Compression::Zstd.codec(1),
        XZ => Compression::Xz.codec(1),
        LZMA => {
            // Two bytes of version and two of length come before five of properties.
            let Some(&properties) = source.peek(9).get(4..).and_then(<[u8]>::first_chunk) else {
                return Err(Fault::cut_short("LZMA data", source.position()));
            };
            let codec = Lzma::lzma1(properties)?;
            source.consume(9);
            Ok(Box::new(codec))
        }
        _ => {
            let method = rawzip::CompressionMethod::new(method);
            let message = format_args!("the zip compression method {method} is not supported");
            Err(Fault::new(ErrorKind::Unsupported, message))
        }
    }
}
