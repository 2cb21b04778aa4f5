//! Tests of `kifu-db` through its public interface.

mod batches;
mod collection;
mod copies;
mod dedupe;
mod edit;
mod encode;
mod loaded;
mod rows;
mod scan;
mod selection;
mod sources;
mod split;
mod stats;
mod threads;

use kifu_db::Record;

/// Calls `read` with the first game of `sgf`, recovered if need be.
fn with_record<T>(sgf: impl AsRef<[u8]>, read: impl FnOnce(&Record<'_>) -> T) -> T {
    let mut games = kifu::Options::new().recover(true).games(sgf.as_ref());
    read(&Record::new("a.sgf", games.next().unwrap().unwrap()))
}

/// A folder that holds these files.
fn folder<C: AsRef<[u8]>>(
    files: impl IntoIterator<Item = (impl AsRef<str>, C)>,
) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in files {
        std::fs::write(folder.path().join(name.as_ref()), contents).unwrap();
    }
    folder
}
