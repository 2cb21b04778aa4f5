//! Reads inputs to their end and records what the visitor saw.

use std::io::Read;
use std::ops::ControlFlow;
use std::path::Path;

use kifu_input::{Entries, Error, ErrorKind, Options, Reader, Stream};

#[derive(Debug, Default, PartialEq)]
pub(crate) struct Seen {
    pub(crate) streams: Vec<(String, Vec<u8>)>,
    pub(crate) errors: Vec<Error>,
    pub(crate) passed_over: u64,
}

pub(crate) fn options() -> Options {
    Options::new(["sgf", "sgfs"])
}

impl Seen {
    /// Reads `input` under the name `in`.
    pub(crate) fn reading(input: impl Read) -> Self {
        Self::named("in", input)
    }

    pub(crate) fn named(name: &str, input: impl Read) -> Self {
        Self::with(&options(), name, input)
    }

    pub(crate) fn with(options: &Options, name: &str, input: impl Read) -> Self {
        let (mut seen, mut reader) = (Self::default(), Reader::new(options));
        let _ = reader.read_from(name, input, |item| seen.visit(item));
        seen.passed_over = reader.passed_over();
        seen
    }

    /// Reads `paths` in `folder`, and leaves the folder out of the streams' names.
    pub(crate) fn paths(folder: impl AsRef<Path>, paths: &[&str]) -> Self {
        let folder = folder.as_ref();
        let (mut seen, mut reader) = (Self::default(), Reader::new(&options()));
        let mut entries = Entries::new(paths.iter().map(|path| folder.join(path)), &options());
        for entry in &mut entries {
            match entry {
                Ok(entry) => drop(reader.read(&entry, |item| seen.visit(item))),
                Err(error) => seen.errors.push(error),
            }
        }
        for (name, _) in &mut seen.streams {
            *name = name[folder.as_os_str().len() + 1..].replace(std::path::MAIN_SEPARATOR, "/");
        }
        seen.passed_over = entries.passed_over() + reader.passed_over();
        seen
    }

    fn visit(&mut self, item: Result<Stream<'_>, Error>) -> ControlFlow<()> {
        match item {
            Ok(mut stream) => {
                let mut bytes = Vec::new();
                if let Err(error) = stream.read_to_end(&mut bytes) {
                    self.errors.push(Error::from_io(&error).unwrap().clone());
                }
                self.streams.push((stream.name().into(), bytes));
            }
            Err(error) => self.errors.push(error),
        }
        ControlFlow::Continue(())
    }

    pub(crate) fn names(&self) -> Vec<&str> {
        self.streams.iter().map(|(name, _)| name.as_str()).collect()
    }

    pub(crate) fn kinds(&self) -> Vec<ErrorKind> {
        self.errors.iter().map(Error::kind).collect()
    }

    /// All the streams, end to end.
    pub(crate) fn bytes(&self) -> Vec<u8> {
        self.streams
            .iter()
            .flat_map(|(_, bytes)| bytes)
            .copied()
            .collect()
    }

    /// Asserts that exactly these members of `archive` were read, with no error.
    #[track_caller]
    pub(crate) fn assert_members(&self, archive: &str, members: &[(impl AsRef<str>, Vec<u8>)]) {
        assert_eq!(self.errors, []);
        let names = members
            .iter()
            .map(|(name, _)| format!("{archive}!{}", name.as_ref()));
        assert_eq!(self.names(), names.collect::<Vec<_>>());
        assert!(
            self.streams
                .iter()
                .zip(members)
                .all(|(seen, member)| seen.1 == member.1)
        );
    }
}
