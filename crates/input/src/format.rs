//! Telling a format by its first bytes.

use crate::archive::tar;
use crate::options::Claim;

/// How many bytes [`Format::of`] needs: one tar header.
pub(crate) const HEAD: usize = tar::BLOCK;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Compressed(Compression),
    Archive(Claim),
    /// Recognised only so that the error can name it.
    Foreign(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compression {
    Gzip,
    Bzip2,
    Xz,
    Zstd,
}

const SIGNATURES: &[(&[u8], Format)] = &[
    (b"\x1F\x8B", Format::Compressed(Compression::Gzip)),
    (b"\xFD7zXZ\0", Format::Compressed(Compression::Xz)),
    (b"\x28\xB5\x2F\xFD", Format::Compressed(Compression::Zstd)),
    (b"PK\x03\x04", Format::Archive(Claim::Zip)),
    // An empty zip, and two markers of one that was meant to span disks.
    (b"PK\x05\x06", Format::Archive(Claim::Zip)),
    (b"PK\x07\x08", Format::Archive(Claim::Zip)),
    (b"PK00PK\x03\x04", Format::Archive(Claim::Zip)),
    (b"7z\xBC\xAF\x27\x1C", Format::Archive(Claim::SevenZ)),
    (b"Rar!\x1A\x07", Format::Foreign("RAR")),
    (b"\x04\x22\x4D\x18", Format::Foreign("LZ4")),
    (b"LZIP\x01", Format::Foreign("lzip")),
    (b"\x1F\x9D", Format::Foreign("compress (.Z)")),
];

impl Format {
    /// `None` means plain data.
    pub(crate) fn of(head: &[u8]) -> Option<Self> {
        match head {
            // A tar starts with a file name, which could look like any signature.
            _ if tar::is_header(head) => Some(Self::Archive(Claim::Tar)),
            // `BZh9` is text, so the first byte of a block or of the end marker must follow.
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => {
                Some(Self::Compressed(Compression::Bzip2))
            }
            // A skippable frame, with which pzstd starts every file.
            [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => Some(Self::Compressed(Compression::Zstd)),
            _ => SIGNATURES
                .iter()
                .find(|(magic, _)| head.starts_with(magic))
                .map(|&(_, it)| it),
        }
    }
}

/// Whether `head` cannot be the start of a text, not even in UTF-16.
pub(crate) fn is_binary(head: &[u8]) -> bool {
    !matches!(head, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) && head.iter().any(|&byte| byte < b'\t')
}
