//! What the end of a file's name promises. The content has the last word on the format.

const COMPRESSIONS: &[&str] = &["gz", "bz2", "xz", "zst", "zstd"];
const TARS: &[&str] = &["tar", "tgz", "tbz", "tbz2", "txz", "tzst"];

/// The archive format that a name ends in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Tar,
    Zip,
    SevenZ,
}

/// Whether `name` ends in one of `extensions` or in that of an archive, compressed or split or not.
pub(crate) fn is_one_of(name: &str, extensions: &[Box<str>]) -> bool {
    has_extension(name, extensions) || claim(name).is_some()
}

/// Whether `name` ends in one of `extensions`, compressed or split or not.
pub fn has_extension(name: &str, extensions: &[impl AsRef<str>]) -> bool {
    let bare = bare(name);
    (extensions.iter()).any(|extension| strip_extension(bare, extension.as_ref()).is_some())
}

pub(crate) fn claim(name: &str) -> Option<Claim> {
    let name = bare(name);
    [
        (TARS, Claim::Tar),
        (&["zip"], Claim::Zip),
        (&["7z"], Claim::SevenZ),
    ]
    .into_iter()
    .find_map(|(extensions, claim)| strip_any(name, extensions).and(Some(claim)))
}

/// Splits the number off a part of a packed file. `game.sgf.001` is more likely a numbered copy.
pub fn split_part(name: &str) -> Option<(&str, u32)> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let (digits, stem) = (&name[stem.len()..], stem.strip_suffix('.')?);
    let number = digits.parse().ok().filter(|&n| n > 0)?;
    let packed = [COMPRESSIONS, TARS, &["zip", "7z"]]
        .iter()
        .any(|e| strip_any(stem, e).is_some());
    let padded = digits.len() == 3 || digits.len() > 3 && !digits.starts_with('0');
    (packed && padded).then_some((stem, number))
}

/// macOS keeps the attributes of `a.sgf` in a binary file, `._a.sgf`, often under `__MACOSX`.
pub(crate) fn is_macos_metadata(name: &str) -> bool {
    let mut components = name.as_bytes().rsplit(|&b| b == b'/' || b == b'\\');
    components
        .clone()
        .next()
        .is_some_and(|file| file.starts_with(b"._"))
        || components.any(|component| component == b"__MACOSX")
}

/// `a.sgf.gz.001` is `a.sgf`.
fn bare(name: &str) -> &str {
    let mut name = split_part(name).map_or(name, |(stem, _)| stem);
    while let Some(stem) = strip_any(name, COMPRESSIONS) {
        name = stem;
    }
    name
}

fn strip_any<'a>(name: &'a str, extensions: &[&str]) -> Option<&'a str> {
    extensions
        .iter()
        .find_map(|extension| strip_extension(name, extension))
}

fn strip_extension<'a>(name: &'a str, extension: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(extension.len())?)?;
    stem.strip_suffix('.')
        .filter(|_| end.eq_ignore_ascii_case(extension))
}
