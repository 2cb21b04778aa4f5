//! Where a command's output and its inputs are the same files.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Once;

use kifu::{Options, Repair};
use kifu_db::edit::find_skipped_game;
use kifu_db::{Item, Scan};
use kifu_output::Redirect;

use crate::arguments::input::is_standard;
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
        .filter(|input| redirect.leads_to(input))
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

/// Whether a scan of the inputs would read games from `file`.
pub(crate) fn is_read(inputs: &[PathBuf], file: &Path) -> bool {
    let (Ok(real), Ok(metadata)) = (file.canonicalize(), file.metadata()) else {
        return false;
    };
    let is_file = |path: &Path| real_path(path).is_ok_and(|path| path == real);
    let is_found = || {
        let entries = Scan::new(inputs).files().flatten();
        let mut alike = entries.filter(|entry| entry.size() == Some(metadata.len()));
        alike.any(|entry| entry.path().is_some_and(is_file))
    };
    inputs.iter().any(|input| is_file(input)) || (is_among(inputs, file) && is_found())
}

/// Standard input may be a file too, after `< file`.
fn real_path(input: &Path) -> io::Result<PathBuf> {
    if is_standard(input) {
        fs::canonicalize("/dev/stdin")
    } else {
        input.canonicalize()
    }
}

/// Says what in `file` may be a game that does not come out, and so would be lost with the file.
///
/// The file is read afresh, since a command's own scan says nothing of the games that it does not
/// select, nor of the text before them.
pub(crate) fn find_loss(file: &Path, options: Options) -> Option<String> {
    let skipped = |repair: &Repair| {
        let (line, column) = (repair.line(), repair.column());
        format!("the text skipped at {line}:{column} may hold a game")
    };
    let scanned = Scan::new([file]).options(options).jobs(1).run(
        |record, _| Ok(find_skipped_game(record.game())),
        |item| match item {
            Item::Game {
                value: Some(repair),
                ..
            } => Err(skipped(&repair)),
            Item::Repair { repair, .. } if repair.may_hide_game() => Err(skipped(&repair)),
            Item::Error(_) | Item::PassedOver(_) => Err("not all of it could be read".to_owned()),
            Item::Converted { .. } => Err("it is not SGF".to_owned()),
            _ => Ok(()),
        },
    );
    scanned.err()
}
