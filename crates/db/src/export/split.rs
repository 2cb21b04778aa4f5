//! A folder that takes one file a game.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

/// File systems allow 255 bytes in a name.
const LONGEST_STEM: usize = 160;
/// Endings of a source's name that say how it was stored, from the outside in.
const ENDINGS: [&str; 7] = [".gz", ".bz2", ".xz", ".zst", ".zstd", ".sgf", ".sgfs"];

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
    folder: PathBuf,
    serial: u64,
    names_taken: u64,
}

impl Splitter {
    /// Makes the folder, if it does not exist.
    pub fn create(folder: impl Into<PathBuf>) -> io::Result<Self> {
        let folder = folder.into();
        fs::create_dir_all(&folder)?;
        Ok(Self {
            folder,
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
            let path = self.folder.join(format!("{:08}-{stem}.sgf", self.serial));
            // `create_new` also refuses a link, which could lead out of the folder.
            match File::create_new(&path).map(|mut file| file.write_all(game)) {
                Ok(Ok(())) => return Ok(path),
                Ok(Err(error)) => {
                    // Half a game would pass for a whole one. The first error is the one to tell.
                    let _ = fs::remove_file(&path);
                    return Err(error);
                }
                Err(error) if error.kind() == ErrorKind::AlreadyExists => self.names_taken += 1,
                Err(error) => return Err(error),
            }
        }
    }

    /// How many names were passed over because a file had them already.
    pub fn names_taken(&self) -> u64 {
        self.names_taken
    }
}

/// The last part of a source's name, in characters that every file system and shell takes as text.
fn stem(source: &str) -> String {
    let mut name = source.rsplit(['/', '\\', '!']).next().unwrap_or(source);
    for ending in ENDINGS {
        if let Some((start, end)) = name.split_at_checked(name.len().saturating_sub(ending.len()))
            && end.eq_ignore_ascii_case(ending)
        {
            name = start;
        }
    }
    let name = &name[..name.floor_char_boundary(LONGEST_STEM)];
    let stem = name.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '.', "_");
    match stem.trim_matches(['-', '.', '_']) {
        "" => "game".into(),
        trimmed => trimmed.into(),
    }
}
