//! Paths that name a member of an archive, such as `games.zip!2015.tar!01/a.sgf`.

use std::path::Path;

use crate::extension::split_part;

/// The archive on disk and the member that a path names; `None` if the path names no member.
///
/// A file that really has the `!` in its name comes first. The archive is not opened, so the member
/// may be missing.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// let archive = folder.path().join("games.zip");
/// std::fs::write(&archive, "")?;
/// let path = folder.path().join("games.zip!2015.tar!a.sgf");
/// assert_eq!(kifu_input::split_member(&path), Some((&*archive, "2015.tar!a.sgf")));
/// assert_eq!(kifu_input::split_member(&archive), None);
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn split_member(path: &Path) -> Option<(&Path, &str)> {
    let text = path.to_str()?;
    if !text.contains('!') || path.exists() {
        return None;
    }
    let splits = text.rmatch_indices('!');
    splits
        .map(|(at, _)| (Path::new(&text[..at]), &text[at + 1..]))
        .find(|(archive, member)| !member.is_empty() && archive.is_file())
}

/// What a member of an archive is to the one that is wanted.
pub(crate) enum Relation<'a> {
    Same,
    /// What is wanted is a folder, and the member lies in it.
    InFolder,
    /// The member is an archive, and this is wanted of it.
    Holds(&'a str),
    Other,
}

pub(crate) fn relate<'a>(name: &str, wanted: &'a str) -> Relation<'a> {
    const SEPARATORS: [char; 2] = ['/', '\\'];
    // `tar -c .` puts this before every name.
    let (name, wanted) = (
        name.trim_start_matches("./"),
        wanted.trim_start_matches("./"),
    );
    // The first part of a split archive stands for all of them.
    let first_part = split_part(name).map(|(of, _)| format!("{of}.001"));
    let name = first_part.as_deref().unwrap_or(name);
    if name == wanted {
        return Relation::Same;
    }
    if let Some(inner) = wanted
        .strip_prefix(name)
        .and_then(|it| it.strip_prefix('!'))
    {
        return Relation::Holds(inner);
    }
    match name.strip_prefix(wanted.trim_end_matches(SEPARATORS)) {
        Some(rest) if rest.starts_with(SEPARATORS) => Relation::InFolder,
        _ => Relation::Other,
    }
}
