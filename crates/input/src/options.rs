//! Which names in a folder or an archive are worth opening.

use std::sync::Arc;

const COMPRESSIONS: &[&str] = &["gz", "bz2", "xz", "zst", "zstd"];
const TARS: &[&str] = &["tar", "tgz", "tbz", "tbz2", "txz", "tzst"];

/// The file extensions that the caller wants. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Options {
    extensions: Arc<[Box<str>]>,
}

/// What a name promises. The content has the last word on the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role<'a> {
    Unwanted,
    Whole,
    /// `games.7z.002` is part 2 of `games.7z`.
    Part {
        of: &'a str,
        number: u32,
    },
}

/// The archive format that a name ends in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Tar,
    Zip,
    SevenZ,
}

impl Options {
    /// Takes from folders and archives the files with one of these extensions, in any letter case,
    /// compressed or not.
    ///
    /// ```
    /// let options = kifu_input::Options::new(["sgf", "sgfs"]);
    /// ```
    pub fn new(extensions: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let extensions = extensions.into_iter();
        Self {
            extensions: extensions
                .map(|e| e.as_ref().trim_start_matches('.').into())
                .collect(),
        }
    }

    pub(crate) fn role<'a>(&self, name: &'a str) -> Role<'a> {
        let (stem, part) = split_part(name).map_or((name, None), |(stem, n)| (stem, Some(n)));
        let bare = without_compression(stem);
        let wanted = self
            .extensions
            .iter()
            .any(|e| strip_extension(bare, e).is_some());
        if !(wanted || claim(bare).is_some()) || is_macos_metadata(name) {
            return Role::Unwanted;
        }
        part.map_or(Role::Whole, |number| Role::Part { of: stem, number })
    }
}

pub(crate) fn claim(name: &str) -> Option<Claim> {
    let name = without_compression(split_part(name).map_or(name, |(stem, _)| stem));
    [
        (TARS, Claim::Tar),
        (&["zip"], Claim::Zip),
        (&["7z"], Claim::SevenZ),
    ]
    .into_iter()
    .find_map(|(extensions, claim)| strip_any(name, extensions).and(Some(claim)))
}

/// Splits the number off a part of a packed file. `game.sgf.001` is more likely a numbered copy.
pub(crate) fn split_part(name: &str) -> Option<(&str, u32)> {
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

fn without_compression(mut name: &str) -> &str {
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
