//! What the caller asks for.

use std::sync::Arc;

use crate::extension;
use crate::member::{self, Relation};
use crate::threads::Threads;

/// The file extensions that the caller wants, and how many threads may unpack them. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Options {
    extensions: Arc<[Box<str>]>,
    /// The one member or folder that is wanted of an archive, as in `2015.tar!01/a.sgf`.
    member: Option<Arc<str>>,
    pub(crate) threads: Threads,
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
            member: None,
            threads: Threads::new(1),
        }
    }

    /// Lets up to `count` threads unpack the blocks of bzip2 and xz and the members of a zip. The
    /// default is one, the caller's own, and then none is started.
    ///
    /// The streams and the errors are the same for any count, and still reach the visitor in order,
    /// on the caller's thread. The threads start when an input needs them. All [readers](crate::Reader)
    /// that are made from this value or its clones share them.
    ///
    /// ```
    /// let cores = std::thread::available_parallelism().map_or(1, usize::from);
    /// let options = kifu_input::Options::new(["sgf"]).threads(cores);
    /// ```
    #[must_use]
    pub fn threads(mut self, count: usize) -> Self {
        self.threads = Threads::new(count);
        self
    }

    /// The same, for an archive of which only this member is wanted.
    pub(crate) fn only(&self, member: Option<&str>) -> Self {
        Self {
            member: member.map(Into::into),
            ..self.clone()
        }
    }

    /// Whether a file of this name in a folder or an archive is worth opening.
    pub fn wants(&self, name: &str) -> bool {
        match self.member.as_ref().map(|it| member::relate(name, it)) {
            None | Some(Relation::InFolder) => {
                extension::is_one_of(name, &self.extensions) && !extension::is_macos_metadata(name)
            }
            Some(Relation::Same | Relation::Holds(_)) => true,
            Some(Relation::Other) => false,
        }
    }
}
