//! A file of results that appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use crate::ending::{self, Compression};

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
pub struct OutputFile(BufWriter<Box<dyn Layer>>);

/// A writer that must be told when the bytes are complete.
trait Layer: Write + Send {
    fn close(self: Box<Self>) -> io::Result<()>;
}

impl OutputFile {
    /// Prepares to write the file at `path`. A link is followed, and permissions are kept.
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
        Ok(Self(BufWriter::with_capacity(BUFFER_SIZE, layer)))
    }

    /// Completes the file, and puts it in the place of any older one.
    pub fn finish(self) -> io::Result<()> {
        self.0
            .into_inner()
            .map_err(|error| error.into_error())?
            .close()
    }
}

fn open(path: &Path) -> io::Result<Box<dyn Layer>> {
    let Ok(existing) = fs::metadata(path) else {
        // A link that leads nowhere yet is followed too.
        let target = fs::read_link(path).map(|target| path.with_file_name(target));
        return Ok(Box::new(AtomicWriteFile::open(
            target.as_deref().unwrap_or(path),
        )?));
    };
    // Opening proves the right to write, which a rename would not ask for.
    let file = File::options().append(true).open(path)?;
    if existing.is_file() && !is_descriptor(path) {
        Ok(Box::new(AtomicWriteFile::open(fs::canonicalize(path)?)?))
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
    fn close(self: Box<Self>) -> io::Result<()> {
        Ok(())
    }
}

impl Layer for AtomicWriteFile {
    fn close(self: Box<Self>) -> io::Result<()> {
        self.commit()
    }
}

#[cfg(feature = "compress")]
impl Layer for flate2::write::GzEncoder<Box<dyn Layer>> {
    fn close(self: Box<Self>) -> io::Result<()> {
        self.finish()?.close()
    }
}

#[cfg(feature = "compress")]
impl Layer for zstd::Encoder<'static, Box<dyn Layer>> {
    fn close(self: Box<Self>) -> io::Result<()> {
        self.finish()?.close()
    }
}

impl Write for OutputFile {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl std::fmt::Debug for OutputFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("OutputFile").finish_non_exhaustive()
    }
}
