//! Where each source's copy goes in an output folder.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use foldhash::HashSet;
use kifu_input::split_member;
use kifu_output::{LONGEST_NAME, portable_name, promises_compression, promises_packing};
use xxhash_rust::xxh3::xxh3_128;

use super::notice::{Notice, Tell};
use crate::export::folder::Folder;
use crate::scan::Scan;
use crate::scan::source::piece::Source;

/// An output folder that has the shape of the inputs.
pub(super) struct Copies {
    folder: Folder,
    working_folder: PathBuf,
    /// The innermost folder that holds all the inputs.
    base: PathBuf,
    /// Whether the only input is a file, so that its members need no folder of their own.
    is_one_file: bool,
    /// The inputs that lie in the output folder, as paths from there.
    inputs_inside: HashSet<PathBuf>,
    /// Whether games are read from the output folder, or from below it.
    is_beside_inputs: bool,
    /// The hashes of the paths of the files that have been copied.
    seen: HashSet<u128>,
}

impl Copies {
    /// Makes the folder, unless the run is dry, and keeps the scan from reading the copies.
    pub(super) fn create(
        path: &Path,
        mut scan: Scan,
        other_inputs: &[&Path],
        is_dry: bool,
    ) -> io::Result<(Self, Scan)> {
        let inputs: Vec<_> = scan
            .paths()
            .into_iter()
            .filter(|it| it.as_os_str() != "-")
            .map(|it| {
                split_member(it)
                    .map_or(it, |(archive, _)| archive)
                    .to_owned()
            })
            .collect();
        let working_folder = std::env::current_dir()?;
        let folders = inputs.iter().map(|input| {
            let absolute = absolute(&working_folder, input);
            let parent = absolute.parent().filter(|_| !input.is_dir());
            parent.unwrap_or(&absolute).to_owned()
        });
        let mut copies = Self {
            folder: Folder::new(path.to_owned()),
            base: folders.reduce(common_start).unwrap_or_default(),
            is_one_file: matches!(scan.paths()[..], [only] if !only.is_dir()),
            inputs_inside: HashSet::default(),
            is_beside_inputs: false,
            seen: HashSet::default(),
            working_folder,
        };
        if !is_dry {
            fs::create_dir_all(path)?;
        }
        copies.folder.ignores_case = !is_dry && ignores_case(path)?;
        let Ok(real) = fs::canonicalize(path) else {
            return Ok((copies, scan));
        };
        if fs::read_dir(&real)?.next().is_none() {
            let is_copy =
                move |file: &Path| file.canonicalize().is_ok_and(|it| it.starts_with(&real));
            scan = scan.leave_out(is_copy);
            return Ok((copies, scan));
        }
        for input in inputs.iter().flat_map(fs::canonicalize) {
            if real.starts_with(&input) {
                return Err(io::Error::other(
                    "the files in it are inputs; use a new folder, or --in-place",
                ));
            }
            copies.is_beside_inputs |= input.starts_with(&real);
        }
        copies.is_beside_inputs |= copies
            .base
            .canonicalize()
            .is_ok_and(|it| it.starts_with(&real));
        for input in inputs
            .iter()
            .map(PathBuf::as_path)
            .chain(other_inputs.iter().copied())
        {
            // An input that is a link lies both where it is and where it leads.
            let place = absolute(&copies.working_folder, input);
            let folder = place.parent().and_then(|folder| folder.canonicalize().ok());
            let link = folder
                .zip(place.file_name())
                .map(|(folder, name)| folder.join(name));
            for path in input.canonicalize().into_iter().chain(link) {
                (copies.inputs_inside).extend(path.strip_prefix(&real).map(Path::to_owned));
            }
        }
        Ok((copies, scan))
    }

    /// The copy's path inside the folder, or `None` for a file that has been named before.
    pub(super) fn place(&mut self, source: &Source, tell: Tell<'_>) -> io::Result<Option<PathBuf>> {
        let mut name = match source.entry.path() {
            Some(path) => {
                let path = absolute(&self.working_folder, path);
                let hash = xxh3_128(path.as_os_str().as_encoded_bytes());
                if source.member().is_none() && !self.seen.insert(hash) {
                    return Ok(None);
                }
                let inside = path.strip_prefix(&self.base).unwrap_or(&path).components();
                inside
                    .filter(|it| matches!(it, Component::Normal(_)))
                    .collect()
            }
            None => PathBuf::from("stdin.sgf"),
        };
        if let Some(member) = source.member() {
            name = if self.is_one_file {
                PathBuf::new()
            } else {
                unpacked(name)
            };
            name = member_path(name, member);
        }
        let wanted = with_true_ending(name, source);
        if wanted.ancestors().any(|it| self.inputs_inside.contains(it)) {
            return Err(io::Error::other(format!(
                "its copy {} would lie among the inputs; use another folder, or --in-place",
                self.folder.path().join(wanted).display()
            )));
        }
        let name = self.folder.unique(&wanted);
        // Among the user's own files, one of that name is no copy from an earlier run.
        let path = self.folder.path().join(&name);
        if self.is_beside_inputs && path.exists() {
            return Err(io::Error::other(format!(
                "its copy would replace {}; use another folder",
                path.display()
            )));
        }
        if name != wanted {
            tell(Notice::Warning(format_args!(
                "{} is written to {}, since another copy has its name",
                source.name,
                path.display()
            )))?;
        }
        Ok(Some(name))
    }

    /// Makes the folders for a name from [`place`](Self::place), and gives its whole path.
    pub(super) fn prepare(&mut self, name: &Path) -> io::Result<PathBuf> {
        let path = self.folder.prepare(name)?;
        if path.symlink_metadata().is_ok_and(|older| !older.is_file()) {
            let message = format!("{} is a link or a folder", path.display());
            return Err(io::Error::new(ErrorKind::AlreadyExists, message));
        }
        Ok(path)
    }
}

/// Goes by the names alone, so that a link keeps its own name in the copy.
fn absolute(working_folder: &Path, path: &Path) -> PathBuf {
    let mut absolute = PathBuf::new();
    for part in working_folder.join(path).components() {
        match part {
            Component::ParentDir => _ = absolute.pop(),
            _ => absolute.push(part),
        }
    }
    absolute
}

fn common_start(mut path: PathBuf, other: PathBuf) -> PathBuf {
    while !other.starts_with(&path) && path.pop() {}
    path
}

fn ignores_case(folder: &Path) -> io::Result<bool> {
    let probe = tempfile::Builder::new()
        .prefix(".kifu")
        .tempfile_in(folder)?;
    let name = probe.path().file_name().unwrap_or_default();
    Ok(folder.join(name.to_ascii_uppercase()).exists())
}

/// Adds a member's folders and name to `path`. An archive inside the archive is one more folder.
fn member_path(mut path: PathBuf, member: &str) -> PathBuf {
    let start = path.clone();
    for part in member.split(['/', '\\']) {
        let mut rest = part;
        while let Some((archive, inside)) = split_archive(rest) {
            path.push(unpacked(plain_name(archive).into()));
            rest = inside;
        }
        if !matches!(rest, "" | "." | "..") {
            path.push(plain_name(rest));
        }
    }
    if path == start {
        path.push("game.sgf");
    }
    path
}

/// A `!` may also be part of a name, as in `ko!.sgf`.
fn split_archive(name: &str) -> Option<(&str, &str)> {
    let mut splits = name
        .match_indices('!')
        .map(|(at, _)| (&name[..at], &name[at + 1..]));
    splits.find(|(archive, _)| promises_packing(archive.as_ref()))
}

/// Keeps a name that this system can hold.
fn plain_name(name: &str) -> String {
    let is_fit = cfg!(unix) && name.len() <= LONGEST_NAME && !name.contains(char::is_control);
    if is_fit {
        name.to_owned()
    } else {
        portable_name(name)
    }
}

/// `games.tar.gz` and `games.7z.001` are `games`.
fn unpacked(mut path: PathBuf) -> PathBuf {
    let is_packed =
        |path: &Path| promises_packing(path) || path.extension() == Some("001".as_ref());
    while is_packed(&path) {
        // The stems of `.zip` and `...zip` are no names.
        match path.file_stem().map(ToOwned::to_owned) {
            Some(stem) if !stem.as_encoded_bytes().starts_with(b".") => path.set_file_name(stem),
            _ => path.set_file_name("_"),
        }
    }
    path
}

/// Makes the name tell what the copy is, which is SGF with no packing but gzip or zstd.
fn with_true_ending(name: PathBuf, source: &Source) -> PathBuf {
    let stays_packed = !source.is_verbatim && promises_compression(&name);
    let is_plain = source.is_verbatim && !promises_packing(&name);
    if !source.is_converted && (stays_packed || is_plain) {
        return name;
    }
    let mut name = unpacked(name);
    if source.is_converted || name.extension().is_none() {
        name.add_extension("sgf");
    }
    name
}
