//! Telling a format by its first bytes.

use crate::archive::seven_z::start;
use crate::archive::tar::blocks;
use crate::codec::compression::Compression;
use crate::extension::Claim;

/// How many bytes [`Content::of`] needs: one tar header.
pub(super) const HEAD: usize = blocks::BLOCK;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Compressed(Compression),
    Archive(Claim),
    /// A program or a script, which may be a self-extractor with a zip or a 7z behind it.
    Program,
    /// Text under the name of a zip: a misnamed file, or a zip with something put before it.
    TextNamedZip,
    /// Recognised only so that the error can name it.
    Foreign(&'static str),
}

const SIGNATURES: &[(&[u8], Content)] = &[
    (b"PK\x03\x04", Content::Archive(Claim::Zip)),
    // An empty zip, and two markers of one that was meant to span disks.
    (b"PK\x05\x06", Content::Archive(Claim::Zip)),
    (b"PK\x07\x08", Content::Archive(Claim::Zip)),
    (b"PK00PK\x03\x04", Content::Archive(Claim::Zip)),
    (start::SIGNATURE, Content::Archive(Claim::SevenZ)),
    (b"\x7FELF", Content::Program),
    (b"#!/", Content::Program),
    (b"Rar!\x1A\x07", Content::Foreign("RAR")),
    (b"\x04\x22\x4D\x18", Content::Foreign("LZ4")),
    (b"LZIP\x01", Content::Foreign("lzip")),
    (b"\x1F\x9D", Content::Foreign("compress (.Z)")),
    // The settings that `lzma` writes at every level, and the low bytes of the window's size.
    (b"\x5D\0\0", Content::Foreign(".lzma")),
];

impl Content {
    /// `None` means plain data.
    pub(super) fn of(head: &[u8]) -> Option<Self> {
        // A tar starts with a file name, which could look like any signature.
        if blocks::is_header(head) {
            return Some(Self::Archive(Claim::Tar));
        }
        if head.starts_with(b"MZ") && is_binary(head) {
            return Some(Self::Program);
        }
        let known = || {
            SIGNATURES
                .iter()
                .find(|(signature, _)| head.starts_with(signature))
        };
        Compression::of(head)
            .map(Self::Compressed)
            .or_else(|| Some(known()?.1))
    }
}

/// Whether `head` cannot be the start of a text, not even in UTF-16.
pub(super) fn is_binary(head: &[u8]) -> bool {
    !matches!(head, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) && head.iter().any(|&byte| byte < b'\t')
}
