//! Finding the members of a zip archive whose directory is lost.

use std::io::{self, BufRead};

use memchr::memmem;

use super::local::{self, LocalHeader};
use super::{DEFLATE, Member, Source, UNKNOWN};
use crate::codec::Inflate;
use crate::decode::{Decoding, ReadWith};

const DESCRIPTOR: &[u8; 4] = b"PK\x07\x08";

/// Walks from each local header to the next. A fault ends a member or the walk, and is left for
/// the reading of the members to report.
pub(super) fn table(source: &mut Source<'_>, inflate: &mut Inflate) -> Vec<Member> {
    let mut table = Vec::new();
    while find(source, local::SIGNATURE) {
        let Some(header) = LocalHeader::peek(source) else {
            source.consume(1);
            continue;
        };
        let mut member = header.take_member(source);
        if member.stored_size != UNKNOWN {
            let _ = source.skip(member.stored_size);
        } else if header.method == DEFLATE && !header.is_encrypted() {
            measure_deflated(source, inflate, &mut member);
        } else {
            measure_by_descriptor(source, &mut member);
        }
        table.push(member);
    }
    table
}

/// Deflate marks its own end, which is surer than a descriptor, whose signature is optional.
fn measure_deflated(source: &mut Source<'_>, inflate: &mut Inflate, member: &mut Member) {
    inflate.reset_raw();
    let mut decoding = Decoding::new(UNKNOWN);
    let mut content = ReadWith(|buf: &mut [u8]| decoding.read(inflate, source, buf));
    if io::copy(&mut content, &mut io::sink()).is_ok() {
        let descriptor = source.peek(8);
        let crc = descriptor
            .strip_prefix(DESCRIPTOR)
            .unwrap_or(descriptor)
            .first_chunk();
        member.crc = crc
            .filter(|_| descriptor.len() == 8)
            .map(|crc| u32::from_le_bytes(*crc));
    }
}

/// The member's own descriptor is the one whose stored size is its distance from the header.
fn measure_by_descriptor(source: &mut Source<'_>, member: &mut Member) {
    let start = source.position();
    while find(source, DESCRIPTOR) {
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
            (member.stored_size, member.crc) = (distance, field(4));
            member.size = size
                .filter(|_| distance <= u32::MAX.into())
                .map_or(distance, u64::from);
            return;
        }
        source.consume(1);
    }
}

/// Moves to the next `signature`, and says whether there is one.
fn find(source: &mut Source<'_>, signature: &[u8; 4]) -> bool {
    while source.peek(signature.len()).len() == signature.len() {
        let bytes = source.fill_buf().unwrap_or_default();
        let found = memmem::find(bytes, signature);
        let passed = found.unwrap_or(bytes.len() + 1 - signature.len());
        source.consume(passed);
        if found.is_some() {
            return true;
        }
    }
    false
}
