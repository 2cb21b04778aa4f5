//! A folder that takes one file a game.

mod source;
pub(crate) mod template;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use self::source::stem;
use super::folder::Folder;

/// Writes games to files of their own, named by a serial number and their source.
///
/// No file is ever overwritten, and none is made outside the folder, whatever a source is called.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// let mut splitter = kifu_db::Splitter::create(folder.path())?;
/// let path = splitter.write("games.zip!../../etc/final.sgf", b"(;B[pd])")?;
/// assert_eq!(path, folder.path().join("00000001-final.sgf"));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Splitter {
    folder: Folder,
    serial: u64,
    names_taken: u64,
}

impl Splitter {
    /// Makes the folder, if it does not exist.
    pub fn create(folder: impl Into<PathBuf>) -> io::Result<Self> {
        let folder = folder.into();
        fs::create_dir_all(&folder)?;
        Ok(Self {
            folder: Folder::new(folder),
            serial: 0,
            names_taken: 0,
        })
    }

    /// Writes a game under the next free name, and gives its path.
    pub fn write(&mut self, source: &str, game: &[u8]) -> io::Result<PathBuf> {
        let stem = stem(source);
        loop {
            // The number never goes back, so a full folder is passed once and not once a game.
            self.serial += 1;
            let name = format!("{:08}-{stem}.sgf", self.serial);
            let path = self.folder.path().join(name);
            if self.write_new(&path, game)? {
                return Ok(path);
            }
        }
    }

    /// Writes a game under a name from a [`NameTemplate`](crate::NameTemplate), and gives its path.
    /// A name that is taken, in any letter case, gets `-2`, `-3` and so on.
    pub fn write_as(&mut self, name: &Path, game: &[u8]) -> io::Result<PathBuf> {
        if !name
            .components()
            .all(|it| matches!(it, Component::Normal(_)))
        {
            let message = format!("{} does not lie inside the folder", name.display());
            return Err(io::Error::new(ErrorKind::InvalidInput, message));
        }
        loop {
            let name = self.folder.unique(name);
            let path = self.folder.prepare(&name)?;
            if self.write_new(&path, game)? {
                return Ok(path);
            }
        }
    }

    /// How many names were passed over because a file had them already.
    pub fn names_taken(&self) -> u64 {
        self.names_taken
    }

    /// Tells whether the name was free.
    fn write_new(&mut self, path: &Path, game: &[u8]) -> io::Result<bool> {
        // `create_new` also refuses a link, which could lead out of the folder.
        match File::create_new(path).map(|mut file| file.write_all(game)) {
            Ok(Ok(())) => Ok(true),
            Ok(Err(error)) => {
                // Half a game would pass for a whole one. The first error is the one to tell.
                let _ = fs::remove_file(path);
                Err(error)
            }
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                self.names_taken += 1;
                Ok(false)
            }
            Err(error) => Err(error),
        }
    }
}
