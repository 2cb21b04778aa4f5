//! Standard output, or a file that appears whole or not at all.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use flate2::write::GzEncoder;

#[derive(clap::Args)]
pub(crate) struct Destination {
    /// Write to this file, compressed if it ends in .gz or .zst
    #[arg(short, long = "output", value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Destination {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != "-")
    }

    pub(crate) fn open(&self) -> io::Result<Output> {
        let Some(path) = self.path() else {
            let stdout = io::stdout().lock();
            return Ok(Output {
                name: "standard output".to_owned(),
                is_terminal: stdout.is_terminal(),
                replaces_file: false,
                sink: BufWriter::new(Sink::Direct(Box::new(stdout))),
            });
        };
        let name = path.display().to_string();
        let (sink, is_terminal) = Sink::create(path).map_err(|error| blame(&name, &error))?;
        Ok(Output {
            name,
            is_terminal,
            replaces_file: path.is_file() && !matches!(sink, Sink::Direct(_)),
            sink: BufWriter::new(sink),
        })
    }
}

/// Where results go. If it is dropped before [`Output::close`], an older file stays as it was.
pub(crate) struct Output {
    name: String,
    is_terminal: bool,
    replaces_file: bool,
    sink: BufWriter<Sink>,
}

impl Output {
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn replaces_file(&self) -> bool {
        self.replaces_file
    }

    pub(crate) fn put(&mut self, text: &str) -> io::Result<()> {
        let text = match self.is_terminal {
            true => escape(text, |c| c != '\n' && is_unsafe(c)),
            false => Cow::Borrowed(text),
        };
        (self.sink.write_all(text.as_bytes())).map_err(|error| blame(&self.name, &error))
    }

    pub(crate) fn close(self) -> io::Result<()> {
        (self.sink.into_inner().map_err(io::Error::from))
            .and_then(Sink::close)
            .map_err(|error| blame(&self.name, &error))
    }
}

fn blame(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write to {name}: {error}"))
}

enum Sink {
    Direct(Box<dyn Write>),
    Plain(AtomicWriteFile),
    Gzip(Box<GzEncoder<AtomicWriteFile>>),
    Zstd(zstd::Encoder<'static, AtomicWriteFile>),
}

impl Sink {
    /// The sink, and whether it is a terminal.
    fn create(path: &Path) -> io::Result<(Self, bool)> {
        if path.exists() {
            // Opening it also refuses a read-only file, which a rename would replace.
            let file = File::options().append(true).open(path)?;
            if !path.is_file() || path.starts_with("/dev/fd") || path == "/dev/stdout" {
                let is_terminal = file.is_terminal();
                return Ok((Self::Direct(Box::new(file)), is_terminal));
            }
        }
        let file = || AtomicWriteFile::open(fs::canonicalize(path).as_deref().unwrap_or(path));
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let sink = match extension.to_str() {
            Some("gz") => Self::Gzip(Box::new(GzEncoder::new(file()?, Default::default()))),
            Some("zst") => Self::Zstd(zstd::Encoder::new(file()?, 0)?),
            Some("7z" | "bz2" | "tar" | "tgz" | "xz" | "zip") => {
                return Err(io::Error::other("only .gz and .zst can be written"));
            }
            _ => Self::Plain(file()?),
        };
        Ok((sink, false))
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Direct(writer) => writer,
            Self::Plain(file) => file,
            Self::Gzip(encoder) => encoder,
            Self::Zstd(encoder) => encoder,
        }
    }

    fn close(self) -> io::Result<()> {
        match self {
            Self::Direct(mut writer) => writer.flush(),
            Self::Plain(file) => file.commit(),
            Self::Gzip(encoder) => encoder.finish()?.commit(),
            Self::Zstd(encoder) => encoder.finish()?.commit(),
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

/// One line of text that cannot command a terminal.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    escape(text, is_unsafe)
}

/// Control characters, and those that reverse the direction of text.
fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The escapes are JSON's, so that JSON on a terminal still means the same.
fn escape(text: &str, wanted: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&wanted) {
        return Cow::Borrowed(text);
    }
    let spell = |c: char| match wanted(c) {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.to_string(),
    };
    text.chars().map(spell).collect()
}
