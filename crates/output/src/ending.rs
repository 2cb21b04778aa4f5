//! What the ending of a file's name promises.

use std::io::{self, ErrorKind};
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compression {
    Gzip,
    Zstd,
}

const COMPRESSIONS: [(&str, Compression); 4] = [
    ("gz", Compression::Gzip),
    ("gzip", Compression::Gzip),
    ("zst", Compression::Zstd),
    ("zstd", Compression::Zstd),
];

/// Archives and compressions that are not written.
#[rustfmt::skip]
const UNWRITABLE: [&str; 33] = [
    "7z", "7zip", "alz", "arj", "br", "bz", "bz2", "bzip2", "cab", "cpio", "lha", "lz", "lz4", "lzh",
    "lzma", "lzo", "rar", "snappy", "svgz", "sz", "tar", "taz", "tb2", "tbz", "tbz2", "tgz", "tlz",
    "txz", "tzst", "xz", "z", "zip", "zipx",
];

/// The extension that tells a file's format, in lower case, under any that asks for compression.
///
/// ```
/// use kifu_output::format_extension;
///
/// assert_eq!(format_extension("games.CSV.gz".as_ref()).as_deref(), Some("csv"));
/// assert_eq!(format_extension("games.gz".as_ref()), None);
/// ```
pub fn format_extension(path: &Path) -> Option<String> {
    match asked_compression(path) {
        Some(_) => extension(path.file_stem()?.as_ref()),
        None => extension(path),
    }
}

/// Whether a name ends as an archive's or a compressed file's does.
pub fn promises_packing(path: &Path) -> bool {
    !matches!(compression(path), Ok(None))
}

/// Whether a file of this name is written compressed.
pub fn promises_compression(path: &Path) -> bool {
    matches!(compression(path), Ok(Some(_)))
}

/// The compression that a name asks for, or an error if it promises what is not written.
pub(crate) fn compression(path: &Path) -> io::Result<Option<Compression>> {
    match format_extension(path).filter(|ending| UNWRITABLE.contains(&ending.as_str())) {
        Some(ending) => Err(io::Error::new(
            ErrorKind::Unsupported,
            format!(".{ending} is not written; to compress, end the name in .gz or .zst"),
        )),
        None => Ok(asked_compression(path)),
    }
}

fn asked_compression(path: &Path) -> Option<Compression> {
    let ending = extension(path)?;
    let found = COMPRESSIONS.iter().find(|(known, _)| *known == ending);
    found.map(|&(_, compression)| compression)
}

/// Unlike [`Path::extension`], this finds one in `.gz`, as a script with an empty variable makes it.
fn extension(path: &Path) -> Option<String> {
    let name = path.file_name()?.to_string_lossy();
    Some(name.rsplit_once('.')?.1.to_lowercase())
}
