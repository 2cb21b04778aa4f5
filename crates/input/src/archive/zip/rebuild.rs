//! Finding the members of a zip archive whose directory is lost.

use std::io::{self, BufRead};

use super::data::DEFLATE;
use super::local::{self, LocalHeader, Source};
use super::member::{Extent, Member, UNKNOWN};
use crate::codec::decoding::Decoding;
use crate::codec::deflate::Inflate;
use crate::source::buffer::{Buffered, ReadWith};
use crate::source::volume::Volume;

const DESCRIPTOR: &[u8; 4] = b"PK\x07\x08";

/// Walks from each local header to the next. A fault ends a member or the walk, and is left for
/// the reading of the members to report.
pub(super) fn table(volume: &Volume) -> Vec<Member> {
    let (source, inflate) = (&mut Buffered::new(volume.cursor(None)), &mut Inflate::raw());
    let mut table = Vec::new();
    while source.find(local::SIGNATURE) {
        let Some(header) = LocalHeader::peek(source) else {
            source.consume(1);
            continue;
        };
        let mut member = header.take_member(source);
        if member.extent.stored_size != UNKNOWN {
            let _ = source.skip(member.extent.stored_size);
        } else if header.method == DEFLATE && !header.is_encrypted() {
            measure_deflated(source, inflate, &mut member.extent);
        } else {
            measure_by_descriptor(source, &mut member.extent);
        }
        table.push(member);
    }
    table
}

/// Deflate marks its own end, which is surer than a descriptor, whose signature is optional.
fn measure_deflated(source: &mut Source<'_>, inflate: &mut Inflate, extent: &mut Extent) {
    inflate.reset_raw();
    let mut decoding = Decoding::new(UNKNOWN);
    let mut content = ReadWith(|buf| decoding.read(inflate, source, buf));
    if io::copy(&mut content, &mut io::sink()).is_ok() {
        let descriptor = source.peek(8);
        let crc = descriptor
            .strip_prefix(DESCRIPTOR)
            .unwrap_or(descriptor)
            .first_chunk();
        extent.crc = crc
            .filter(|_| descriptor.len() == 8)
            .map(|crc| u32::from_le_bytes(*crc));
    }
}

/// The member's own descriptor is the one whose stored size is its distance from the header.
fn measure_by_descriptor(source: &mut Source<'_>, extent: &mut Extent) {
    let start = source.position();
    while source.find(DESCRIPTOR) {
        let distance = source.position() - start;
        let fields = source.peek(24);
        let field = |at: usize| {
            fields
                .get(at..)?
                .first_chunk()
                .map(|it| u32::from_le_bytes(*it))
        };
        if field(8) == Some(distance as u32) {
            // In zip64 form the sizes are twice as wide, so the second starts later.
            let size = field(12)
                .filter(|&size| size != 0 || distance == 0)
                .or(field(16));
            (extent.stored_size, extent.crc) = (distance, field(4));
            extent.size = size
                .filter(|_| distance <= u32::MAX.into())
                .map_or(distance, u64::from);
            return;
        }
        source.consume(1);
    }
}
