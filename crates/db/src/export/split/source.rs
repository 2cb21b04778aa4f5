//! A source's name as part of a file's.

/// File systems allow 255 bytes in a name.
const LONGEST_STEM: usize = 160;
/// Endings of a source's name that say how it was stored, from the outside in.
const ENDINGS: [&str; 9] = [
    ".gz", ".bz2", ".xz", ".zst", ".zstd", ".sgf", ".sgfs", ".json", ".jsonl",
];

/// The last part of a source's name, without its endings.
pub(super) fn bare_name(source: &str) -> &str {
    let mut name = source.rsplit(['/', '\\', '!']).next().unwrap_or(source);
    for ending in ENDINGS {
        if let Some((start, end)) = name.split_at_checked(name.len().saturating_sub(ending.len()))
            && end.eq_ignore_ascii_case(ending)
        {
            name = start;
        }
    }
    name
}

/// The same, in characters that every file system and shell takes as text.
pub(super) fn stem(source: &str) -> String {
    let name = bare_name(source);
    let name = &name[..name.floor_char_boundary(LONGEST_STEM)];
    let stem = name.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '.', "_");
    match stem.trim_matches(['-', '.', '_']) {
        "" => "game".into(),
        trimmed => trimmed.into(),
    }
}
