//! Reading one entry.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::stream::Stream;
use super::unpacker::{Origin, Unpacker};
use crate::archive::item::Flow;
use crate::error::{Error, ErrorKind};
use crate::extension::split_part;
use crate::options::Options;
use crate::source::meter::Meter;
use crate::source::volume::Volume;
use crate::walk::entry::{Entry, Place};

/// Opens entries and finds the streams in them.
///
/// It keeps its buffers from one entry to the next, so make one for each thread.
pub struct Reader {
    options: Options,
    buffers: Vec<Box<[u8]>>,
    name: String,
    passed_over: u64,
    progress: Option<Arc<AtomicU64>>,
}

impl Reader {
    /// A reader that takes from archives the members that `options` asks for.
    pub fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            buffers: Vec::new(),
            name: String::new(),
            passed_over: 0,
            progress: None,
        }
    }

    /// Adds to `counter` as stored bytes are read. An entry that is read to its end adds its
    /// [size](Entry::size). Readers on several threads may share one counter.
    #[must_use]
    pub fn progress(mut self, counter: Arc<AtomicU64>) -> Self {
        self.progress = Some(counter);
        self
    }

    /// How many members of archives have been passed over so far. Folders do not count.
    pub fn passed_over(&self) -> u64 {
        self.passed_over
    }

    /// Calls `visit` with each stream in `entry`, in stored order, until it breaks.
    ///
    /// Each fault is reported once: by the stream's `read` if the visitor reads that far, and
    /// otherwise as an `Err` item. Streams that can still be reached follow it. The visitor need
    /// not read a stream to its end. The [crate documentation](crate) has an example.
    pub fn read<B>(
        &mut self,
        entry: &Entry,
        visit: impl FnMut(Result<Stream<'_>, Error>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.run(
            entry.name(),
            entry.member(),
            visit,
            &mut |unpacker, meter| {
                let path = match &entry.place {
                    Place::Path(path) => path,
                    Place::Stdin => {
                        return unpacker.open(&mut meter.watch(io::stdin().lock()), Origin::Stream);
                    }
                    Place::External(file) => {
                        return match file.open(0) {
                            Ok(file) => unpacker.open(&mut meter.watch(file), Origin::Stream),
                            Err(error) => unpacker.report(&error.into()),
                        };
                    }
                };
                let origin = Origin::File(path, meter);
                if split_part(entry.name()).is_some()
                    && let Ok(Some(parts)) = Volume::open(path)
                {
                    unpacker.is_joined = true;
                    return unpacker.open(&mut parts.cursor(Some(meter)), origin);
                }
                match File::open(path) {
                    Ok(file) => unpacker.open(&mut meter.watch(file), origin),
                    Err(error) => unpacker.report(&error.into()),
                }
            },
        )
    }

    /// As [`read`](Self::read), for bytes that come from elsewhere, such as a download.
    ///
    /// ```
    /// use std::{io, ops::ControlFlow};
    /// use kifu_input::{Options, Reader};
    ///
    /// let packed = zstd::encode_all(&b"(;B[pd])"[..], 0)?;
    /// let mut reader = Reader::new(&Options::new(["sgf"]));
    /// let first = reader.read_from("download", &packed[..], |stream| {
    ///     ControlFlow::Break(stream.map(io::read_to_string))
    /// });
    /// assert_eq!(first.break_value().unwrap()??, "(;B[pd])");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read_from<B>(
        &mut self,
        name: &str,
        mut input: impl Read,
        visit: impl FnMut(Result<Stream<'_>, Error>) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.run(name, None, visit, &mut |unpacker, meter| {
            unpacker.open(&mut meter.watch(&mut input), Origin::Stream)
        })
    }

    /// Erases the visitor's type, so that the unpacker is compiled once.
    fn run<B>(
        &mut self,
        name: &str,
        member: Option<&str>,
        mut visit: impl FnMut(Result<Stream<'_>, Error>) -> ControlFlow<B>,
        open: &mut dyn FnMut(&mut Unpacker<'_>, &Meter<'_>) -> Flow,
    ) -> ControlFlow<B> {
        name.clone_into(&mut self.name);
        let mut outcome = ControlFlow::Continue(());
        let mut is_empty = true;
        let mut unpacker = Unpacker {
            options: &self.options,
            buffers: &mut self.buffers,
            name: &mut self.name,
            passed_over: &mut self.passed_over,
            wanted: member,
            depth: 0,
            is_joined: false,
            visit: &mut |item| {
                is_empty = false;
                visit(item).map_break(|value| outcome = ControlFlow::Break(value))
            },
        };
        let _ = open(&mut unpacker, &Meter::new(self.progress.as_deref()));
        match member {
            Some(member) if is_empty => visit(Err(Error::new(
                ErrorKind::MissingMember,
                &format!("{name}!{member}"),
                "no such member",
            ))),
            _ => outcome,
        }
    }
}

impl fmt::Debug for Reader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader")
            .field("options", &self.options)
            .field("passed_over", &self.passed_over)
            .finish_non_exhaustive()
    }
}
