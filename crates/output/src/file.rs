//! A file of results that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use crate::ending::{self, Compression};
use crate::replace::Replacement;
use crate::replace::stamp::Stamp;

const BUFFER_SIZE: usize = 128 << 10;

/// A buffered file that takes its name only at [`finish`](Self::finish).
///
/// Until then the bytes go to a temporary file in the same folder, so a failure or an interruption
/// leaves an existing file as it was. A name that ends in `.gz` or `.zst` is compressed. A device
/// or a pipe is written directly.
///
/// ```
/// use std::io::Write;
///
/// # let folder = tempfile::tempdir()?;
/// let path = folder.path().join("games.sgf");
/// let mut file = kifu_output::OutputFile::create(&path)?;
/// file.write_all(b"(;B[pd])")?;
/// assert!(!path.exists());
/// file.finish()?;
/// assert_eq!(std::fs::read(&path)?, b"(;B[pd])");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct OutputFile {
    writer: BufWriter<Box<dyn Layer>>,
    expected: Option<Stamp>,
}

/// A writer that must be told when the bytes are complete.
trait Layer: Write + Send {
    fn close(self: Box<Self>, expected: Option<Stamp>) -> io::Result<()>;
}

impl OutputFile {
    /// Prepares to write the file at `path`. A link is followed.
    ///
    /// On Unix, the new file gets an older one's owner, group, mode and extended attributes, which
    /// on Linux hold its ACL. If it cannot, that is an error. Hard links keep the older file.
    ///
    /// A folder's name is refused, as is one that promises an archive or another compression.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        // `Path` forgets a last `/`, and a file would take the name that was meant for a folder.
        let name = path.to_string_lossy();
        let last_part = name.rsplit(std::path::is_separator).next();
        if matches!(last_part, Some("" | ".")) || path.is_dir() {
            let message = "that names a folder, and the results are one file; add the file's name";
            return Err(io::Error::new(ErrorKind::IsADirectory, message));
        }
        let compression = ending::compression(path)?;
        let layer = compress(open(path)?, compression)?;
        Ok(Self {
            writer: BufWriter::with_capacity(BUFFER_SIZE, layer),
            expected: None,
        })
    }

    /// Makes [`finish`](Self::finish) fail unless the older file still has this stamp, so that what
    /// another program has written since is not lost. Take the stamp before reading the file.
    pub fn replace_only(&mut self, stamp: Stamp) {
        self.expected = Some(stamp);
    }

    /// Completes the file, and puts it in the place of any older one.
    pub fn finish(self) -> io::Result<()> {
        let layer = self.writer.into_inner();
        layer.map_err(|it| it.into_error())?.close(self.expected)
    }
}

fn open(path: &Path) -> io::Result<Box<dyn Layer>> {
    let Ok(existing) = fs::metadata(path) else {
        // A link that leads nowhere yet is followed too.
        let target = fs::read_link(path).map(|target| path.with_file_name(target));
        let target = target.unwrap_or_else(|_| path.to_owned());
        return Ok(Box::new(Replacement::open(target)?));
    };
    // Opening proves the right to write, which a rename would not ask for.
    let file = File::options().append(true).open(path)?;
    if existing.is_file() && !is_descriptor(path) {
        Ok(Box::new(Replacement::open(fs::canonicalize(path)?)?))
    } else {
        Ok(Box::new(file))
    }
}

/// These lead to a file that the shell has opened, and that must keep its identity.
pub(crate) fn is_descriptor(path: &Path) -> bool {
    let starts = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
    starts.iter().any(|start| path.starts_with(start))
}

fn compress(file: Box<dyn Layer>, compression: Option<Compression>) -> io::Result<Box<dyn Layer>> {
    match compression {
        #[cfg(feature = "compress")]
        Some(Compression::Gzip) => Ok(Box::new(flate2::write::GzEncoder::new(
            file,
            Default::default(),
        ))),
        #[cfg(feature = "compress")]
        Some(Compression::Zstd) => {
            let mut encoder = zstd::Encoder::new(file, zstd::DEFAULT_COMPRESSION_LEVEL)?;
            encoder.include_checksum(true)?;
            Ok(Box::new(encoder))
        }
        #[cfg(not(feature = "compress"))]
        Some(_) => {
            let message = "compressed output needs the `compress` feature";
            Err(io::Error::new(ErrorKind::Unsupported, message))
        }
        None => Ok(file),
    }
}

impl Layer for File {
    fn close(self: Box<Self>, _: Option<Stamp>) -> io::Result<()> {
        Ok(())
    }
}

impl Layer for Replacement {
    fn close(self: Box<Self>, expected: Option<Stamp>) -> io::Result<()> {
        self.commit(expected)
    }
}

#[cfg(feature = "compress")]
impl Layer for flate2::write::GzEncoder<Box<dyn Layer>> {
    fn close(self: Box<Self>, expected: Option<Stamp>) -> io::Result<()> {
        self.finish()?.close(expected)
    }
}

#[cfg(feature = "compress")]
impl Layer for zstd::Encoder<'static, Box<dyn Layer>> {
    fn close(self: Box<Self>, expected: Option<Stamp>) -> io::Result<()> {
        self.finish()?.close(expected)
    }
}

impl Write for OutputFile {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

impl std::fmt::Debug for OutputFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("OutputFile").finish_non_exhaustive()
    }
}
