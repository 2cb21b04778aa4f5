//! Files that do not have their names yet, and the list from which a signal removes them.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use atomic_write_file::AtomicWriteFile;
use tempfile::TempPath;

use crate::name::LONGEST_NAME;

/// A file in the folder of `path`. On most of Linux's file systems it has no name at all until
/// [`rename`](Self::rename), so that not even a crash leaves it behind.
pub(super) struct Temporary {
    file: AtomicWriteFile,
    path: PathBuf,
    /// `AtomicWriteFile` adds to the name that it is given, so a long name is reached by way of
    /// this short one.
    short_path: Option<TempPath>,
}

impl Temporary {
    fn open(path: PathBuf) -> io::Result<Self> {
        let is_long = path.file_name().unwrap_or_default().len() > LONGEST_NAME;
        let free_path = || tempfile::Builder::new().make_in(folder(&path), |_| Ok(()));
        let short_path = is_long.then(free_path).transpose()?;
        let short_path = short_path.map(|it| it.into_temp_path());
        let mut options = AtomicWriteFile::options();
        // It would give up in silence on what it cannot keep.
        #[cfg(unix)]
        atomic_write_file::unix::OpenOptionsExt::preserve_owner(&mut options, false);
        Ok(Self {
            file: options.open(short_path.as_deref().unwrap_or(&path))?,
            path,
            short_path,
        })
    }

    pub(super) fn file(&self) -> &File {
        self.file.as_file()
    }

    /// The name that it will have.
    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn rename(self) -> io::Result<()> {
        self.file.commit()?;
        if let Some(short_path) = self.short_path {
            short_path.persist(&self.path)?;
            #[cfg(unix)]
            File::open(folder(&self.path))?.sync_all()?;
        }
        Ok(())
    }
}

fn folder(path: &Path) -> PathBuf {
    path.with_file_name(".")
}

/// Empty once the file has been renamed or removed. It is locked until either is done.
type Slot = Mutex<Option<Temporary>>;

static OPEN: Mutex<Vec<Weak<Slot>>> = Mutex::new(Vec::new());

/// A temporary file that [`remove_all`] can take away from the thread that writes it.
pub(super) struct Shared(Arc<Slot>);

impl Shared {
    pub(super) fn open(path: PathBuf) -> io::Result<Self> {
        let mut open = lock(&OPEN);
        let slot = Arc::new(Mutex::new(Some(Temporary::open(path)?)));
        open.retain(|slot| slot.strong_count() > 0);
        open.push(Arc::downgrade(&slot));
        Ok(Self(slot))
    }

    pub(super) fn with<T>(&self, act: impl FnOnce(&Temporary) -> io::Result<T>) -> io::Result<T> {
        act(lock(&self.0).as_ref().ok_or(ErrorKind::NotFound)?)
    }

    pub(super) fn finish(self, act: impl FnOnce(Temporary) -> io::Result<()>) -> io::Result<()> {
        let mut slot = lock(&self.0);
        act(slot.take().ok_or(ErrorKind::NotFound)?)
    }
}

impl Drop for Shared {
    fn drop(&mut self) {
        // Under the lock, so that `remove_all` waits for the removal.
        *lock(&self.0) = None;
    }
}

/// Removes every temporary file that is not being renamed, and waits for those that are. Other
/// threads can neither open nor write one until `end` returns.
#[cfg(feature = "signals")]
pub(super) fn remove_all(end: impl FnOnce()) {
    let open = lock(&OPEN);
    let slots: Vec<_> = open.iter().filter_map(Weak::upgrade).collect();
    let mut slots: Vec<_> = slots.iter().map(|slot| lock(slot)).collect();
    slots.iter_mut().for_each(|slot| **slot = None);
    end();
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
