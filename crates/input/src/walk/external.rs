//! Files that have no path.

use std::fmt::Debug;
use std::io::{self, Read};
use std::panic::RefUnwindSafe;

/// A file that is not on disk, such as one in memory or in cloud storage.
///
/// It is read as a stream, so a zip or a 7z is first copied to a temporary file.
///
/// ```
/// use std::io::{self, Read};
/// use kifu_input::{Entry, External};
///
/// #[derive(Debug)]
/// struct Constant(&'static [u8]);
///
/// impl External for Constant {
///     fn open(&self, offset: u64) -> io::Result<Box<dyn Read + Send>> {
///         Ok(Box::new(self.0.get(offset as usize..).unwrap_or_default()))
///     }
/// }
///
/// let entry = Entry::external("a.sgf", Constant(b"(;B[pd])"));
/// assert_eq!(io::read_to_string(entry.open(2)?)?, "B[pd])");
/// # Ok::<(), io::Error>(())
/// ```
pub trait External: Debug + Send + Sync + RefUnwindSafe {
    /// Its bytes from `offset` on. Several threads may ask at once.
    fn open(&self, offset: u64) -> io::Result<Box<dyn Read + Send>>;

    /// Its stored size, if that is known.
    fn size(&self) -> Option<u64> {
        None
    }

    /// Whether it can be read only once.
    fn is_pipe(&self) -> bool {
        false
    }
}
