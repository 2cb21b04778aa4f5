//! Putting a new file in the place of an old one, whole or not at all.

#[cfg(unix)]
mod attributes;
#[cfg(feature = "signals")]
mod signals;
pub(crate) mod stamp;
mod temporary;

use std::io::{self, Write};
use std::path::PathBuf;

use stamp::Stamp;
use temporary::{Shared, Temporary};

/// The new contents of a path. If it is dropped before [`commit`](Self::commit), it leaves no trace.
pub(crate) struct Replacement {
    temporary: Shared,
}

impl Replacement {
    /// `path` must not be a link. A file that cannot be replaced is refused before any work is done.
    pub(crate) fn open(path: PathBuf) -> io::Result<Self> {
        #[cfg(feature = "signals")]
        signals::watch();
        let temporary = Shared::open(path)?;
        temporary.with(take_attributes)?;
        Ok(Self { temporary })
    }

    /// Fails if the old file does not have the `expected` stamp.
    pub(crate) fn commit(self, expected: Option<Stamp>) -> io::Result<()> {
        // Ctrl-C also ends the program that feeds this one, which looks like the end of the input.
        #[cfg(feature = "signals")]
        signals::obey();
        self.temporary.finish(|temporary| {
            // The wait for the disk comes first, so that the checks are close to the renaming.
            temporary.file().sync_all()?;
            if expected.is_some() && expected != Stamp::of(temporary.path()) {
                let message = "it has changed since it was read; run the command again";
                return Err(io::Error::other(message));
            }
            // They may have changed meanwhile, and a write clears the set-user-ID bit.
            take_attributes(&temporary)?;
            temporary.rename()
        })
    }
}

#[cfg(unix)]
fn take_attributes(temporary: &Temporary) -> io::Result<()> {
    attributes::copy(temporary.path(), temporary.file())
}

/// On Windows, a new file gets the permissions of its folder.
#[cfg(not(unix))]
fn take_attributes(_: &Temporary) -> io::Result<()> {
    Ok(())
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.temporary.with(|it| it.file().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
