//! Where a command's output and its inputs are the same files.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Once;

use kifu_db::{Entry, Scan};
use kifu_output::Redirect;

use crate::arguments::path::is_standard;
use crate::failure::Failure;
use crate::progress::Progress;

/// Keeps a scan from reading the file that the results are being appended to.
///
/// If the user asked for that very file, the command is refused. The exception is the empty file in
/// `kifu filter *.sgf > out.sgf`, which a wildcard finds when the command is run again.
pub(crate) fn leave_out_redirect(
    scan: Scan,
    inputs: &[PathBuf],
    redirect: Redirect,
    progress: Progress,
) -> Result<Scan, Failure> {
    let named: Vec<_> = inputs
        .iter()
        .filter(|input| redirect.leads_to(stored(input)))
        .collect();
    if let Some(input) = named.first() {
        let name = input.display();
        if !redirect.was_empty() {
            return Err(Failure::usage(format_args!(
                "{name} is both an input and the output; write to another file"
            )));
        }
        if named.len() == inputs.len() || named.iter().any(|input| is_standard(input)) {
            return Err(Failure::usage(format_args!(
                "{name} is both an input and the output, so the shell emptied it before it could \
                 be read; to rewrite a file, use -o"
            )));
        }
    }
    let (is_worth_telling, once) = (!named.is_empty() || !redirect.was_empty(), Once::new());
    Ok(scan.leave_out(move |path| {
        let is_output = redirect.leads_to(path);
        if is_output && is_worth_telling {
            let name = path.display();
            once.call_once(|| {
                progress.say(format_args!(
                    "warning: {name} is the output, so it is not read"
                ));
            });
        }
        is_output
    }))
}

/// Keeps a scan from reading the files that appear from now on, `depth` folders below `folder`.
pub(crate) fn leave_out_new_files(scan: Scan, folder: &Path, depth: usize) -> io::Result<Scan> {
    let folder = folder.canonicalize()?;
    let paths = |entries: fs::ReadDir| entries.flatten().map(|entry| entry.path());
    let mut older: HashSet<_> = paths(fs::read_dir(&folder)?).collect();
    for _ in 0..depth {
        older = older
            .iter()
            .flat_map(fs::read_dir)
            .flat_map(paths)
            .collect();
    }
    Ok(scan.leave_out(move |path| {
        path.canonicalize().is_ok_and(|path| {
            path.ancestors().nth(depth + 1) == Some(&folder) && !older.contains(&path)
        })
    }))
}

/// Whether `file` exists, and is one of the inputs or lies in one.
pub(crate) fn is_among(inputs: &[PathBuf], file: &Path) -> bool {
    let mut inputs = inputs.iter().flat_map(|input| real_path(input));
    file.canonicalize()
        .is_ok_and(|file| inputs.any(|input| file.starts_with(input)))
}

/// The name under which a scan of the inputs would read games from `file`, if it would.
pub(crate) fn source_name(inputs: &[PathBuf], file: &Path) -> Option<String> {
    let size = file.metadata().ok()?.len();
    if let Some(input) = inputs.iter().find(|input| is_same(input, file)) {
        return Some(Entry::file(input).name().to_owned());
    }
    let mut entries = is_among(inputs, file).then(|| Scan::new(inputs).files().flatten())?;
    let is_file = |entry: &Entry| entry.path().is_some_and(|path| is_same(path, file));
    let entry = entries.find(|entry| entry.size() == Some(size) && is_file(entry))?;
    Some(entry.name().to_owned())
}

/// Refuses an `output` that is the file of a flag, such as `--pattern`.
pub(crate) fn spare_file(flag: &str, file: &Path, output: Option<&Path>) -> Result<(), Failure> {
    match output.filter(|output| output.is_file() && is_same(file, output)) {
        Some(output) => Err(Failure::usage(format_args!(
            "{} is the file of --{flag}, and would be lost; write to another file",
            output.display()
        ))),
        None => Ok(()),
    }
}

/// Whether both paths lead to one name, which exists.
pub(crate) fn is_same(input: &Path, file: &Path) -> bool {
    real_path(input).is_ok_and(|input| file.canonicalize().is_ok_and(|file| file == input))
}

/// Standard input may be a file too, after `< file`.
fn real_path(input: &Path) -> io::Result<PathBuf> {
    if is_standard(input) {
        fs::canonicalize("/dev/stdin")
    } else {
        stored(input).canonicalize()
    }
}

/// The file on disk behind an input, which for a member is its archive.
fn stored(input: &Path) -> &Path {
    kifu_input::split_member(input).map_or(input, |(archive, _)| archive)
}
