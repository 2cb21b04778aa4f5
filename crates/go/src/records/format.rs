//! The formats, and the endings of their files.

use std::path::Path;

/// A Go server's own format for game records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Tygem's and eweiqi's `.gib`.
    Gib,
    /// WBaduk's and Cyberoro's `.ngf`.
    Ngf,
    /// Pandanet's `.ugf` and `.ugi`.
    Ugf,
    /// The JSON of OGS. No ending names it, since most `.json` is something else.
    Ogs,
}

const ENDINGS: [(&str, Format); 4] = [
    ("gib", Format::Gib),
    ("ngf", Format::Ngf),
    ("ugf", Format::Ugf),
    ("ugi", Format::Ugf),
];

impl Format {
    /// The format that a file's ending names, in upper or lower case.
    pub fn from_path(path: &Path) -> Option<Format> {
        let ending = path.extension()?;
        ENDINGS
            .into_iter()
            .find_map(|(known, format)| ending.eq_ignore_ascii_case(known).then_some(format))
    }
}
