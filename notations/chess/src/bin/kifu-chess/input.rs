//! From paths to games.

use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use kifu_chess::{ErrorKind, Game, Position};
use kifu_input::{Entries, Entry};
use kifu_output::Redirect;

use crate::charset::Converter;
use crate::diagnostic::Diagnostic;

/// How files that are not PGN begin, and what to call them. A web page is not here, because it may
/// well hold games.
const LOOKALIKES: &[(&[u8], &str)] = &[
    (b"(;", "SGF, which `kifu` reads"),
    (b"{\"", "JSON"),
    (b"[{", "JSON"),
    (b"%PDF", "PDF"),
    (b"Scid.s", "a SCID database; export it as PGN"),
];

#[derive(clap::Args)]
pub(crate) struct Inputs {
    /// PGN files, folders or archives, compressed or not; - is standard input
    #[arg(required = true, value_name = "INPUT")]
    pub(crate) paths: Vec<PathBuf>,

    /// The charset of files that are not UTF-8 or UTF-16, such as windows-1250 [default: detected]
    #[arg(long, value_name = "NAME", value_parser = charset)]
    charset: Option<&'static Encoding>,

    /// Give up on a game at a stray word, sign or bracket, or a broken tag, and do not mend it
    #[arg(long)]
    pub(crate) strict: bool,

    /// Give up on a game of more than so many MiB
    #[arg(long, value_name = "MIB", default_value_t = 256)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    max_game_mib: u16,
}

fn charset(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or("no charset has that name")
}

/// What a visitor gives: `Break(Ok(()))` when it has seen enough.
pub(crate) type Flow = ControlFlow<io::Result<()>>;

pub(crate) fn unless_failed(result: io::Result<()>) -> Flow {
    match result {
        Ok(()) => Flow::Continue(()),
        failure => Flow::Break(failure),
    }
}

/// A source's name and text.
pub(crate) struct Text<'a> {
    pub(crate) source: &'a str,
    pub(crate) reader: &'a mut dyn Read,
}

/// The files that the inputs stand for.
pub(crate) struct Files<'a> {
    inputs: &'a Inputs,
    options: kifu_input::Options,
    entries: Vec<Result<Entry, kifu_input::Error>>,
}

fn wanted() -> kifu_input::Options {
    kifu_input::Options::new(["pgn"])
}

impl Inputs {
    pub(crate) fn entries(&self) -> Entries {
        Entries::new(&self.paths, &wanted())
    }

    /// Finds the files before any work starts, so that a mistyped path costs nothing.
    pub(crate) fn find(&self) -> io::Result<Files<'_>> {
        let redirect = Redirect::of_stdout();
        let is_output = |entry: &Entry| {
            let path = entry.path().unwrap_or(Path::new("-"));
            redirect.as_ref().is_some_and(|file| file.leads_to(path))
        };
        let mut entries = Vec::new();
        for entry in self.entries() {
            match entry {
                Err(error) if error.kind() == kifu_input::ErrorKind::NotFound => {
                    return Err(error.into());
                }
                // Reading its own results would keep the command going until the disk is full.
                Ok(entry) if is_output(&entry) => {
                    let is_named = entry
                        .path()
                        .is_none_or(|path| self.paths.iter().any(|named| named == path));
                    if is_named || !redirect.as_ref().is_some_and(Redirect::was_empty) {
                        let message = format!(
                            "{} is both an input and standard output; use -o, or another file",
                            entry.name()
                        );
                        return Err(io::Error::other(message));
                    }
                }
                entry => entries.push(entry),
            }
        }
        Ok(Files {
            inputs: self,
            options: wanted(),
            entries,
        })
    }
}

impl Files<'_> {
    /// Shows `visit` each game with the name of its source, and each fault between games.
    pub(crate) fn games(
        &self,
        mut visit: impl FnMut(Result<(&str, Game<'_>), Diagnostic>) -> io::Result<()>,
    ) -> io::Result<()> {
        self.texts(|text| match text {
            Ok(text) => self.games_of(text, |item| unless_failed(visit(item))),
            Err(diagnostic) => unless_failed(visit(Err(diagnostic))),
        })
    }

    /// Shows `visit` each source, decompressed and converted from UTF-16 or `--charset`.
    pub(crate) fn texts(
        &self,
        mut visit: impl FnMut(Result<Text<'_>, Diagnostic>) -> Flow,
    ) -> io::Result<()> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(self.inputs.charset);
        decoder.utf8_passthru(true).bom_override(true);
        let mut reader = kifu_input::Reader::new(&self.options);
        let no_pgn = |name: &str| {
            Diagnostic::new(name, "empty", "it holds no file named .pgn").into_warning()
        };
        let flow = match &self.entries[..] {
            [] => (self.inputs.paths.iter())
                .try_for_each(|path| visit(Err(no_pgn(&path.to_string_lossy())))),
            entries => entries.iter().try_for_each(|entry| {
                let entry = match entry {
                    Ok(entry) => entry,
                    Err(error) => return visit(Err(Diagnostic::from_input(error))),
                };
                let mut is_empty = true;
                reader.read(entry, |stream| {
                    is_empty = false;
                    match stream {
                        Ok(stream) => visit(Ok(Text {
                            source: stream.name(),
                            reader: &mut decoder.build(stream),
                        })),
                        Err(error) => visit(Err(Diagnostic::from_input(&error))),
                    }
                })?;
                if is_empty {
                    visit(Err(no_pgn(entry.name())))?;
                }
                Flow::Continue(())
            }),
        };
        flow.break_value().unwrap_or(Ok(()))
    }

    pub(crate) fn games_of(
        &self,
        Text { source, reader }: Text<'_>,
        mut visit: impl FnMut(Result<(&str, Game<'_>), Diagnostic>) -> Flow,
    ) -> Flow {
        let (head, reader) = peek(reader);
        let not_pgn = |why| Diagnostic::new(source, "not-pgn", format!("this is not PGN: {why}"));
        if let Some(format) = resemblance(&head) {
            return visit(Err(not_pgn(format!("it looks like {format}"))));
        }
        let limit = u64::from(self.inputs.max_game_mib) << 20;
        let options = kifu_chess::Options::new().max_game_size(limit);
        let mut stream = options.recover(!self.inputs.strict).game_reader(reader);
        let mut converter = Converter::default();
        let mut is_empty = true;
        // Stray text is only a warning, unless it turns out to be all there is.
        let mut preamble = None;
        while let Some(item) = stream.next_game() {
            let is_first = std::mem::take(&mut is_empty);
            if let Some(diagnostic) = preamble.take() {
                visit(Err(diagnostic))?;
            }
            match item {
                Ok(game) => {
                    let (game, warning) = converter.convert(source, game);
                    if let Some(warning) = warning {
                        visit(Err(warning))?;
                    }
                    visit(Ok((source, game)))?;
                }
                Err(error) if is_first && error.kind() == ErrorKind::StrayText => {
                    preamble = Some(Diagnostic::from_pgn(source, &error));
                }
                Err(error) => visit(Err(Diagnostic::from_pgn(source, &error)))?,
            }
        }
        if is_empty {
            let diagnostic = Diagnostic::new(source, "empty", "the file holds no games");
            visit(Err(diagnostic.into_warning()))?;
        } else if let Some(stray) = preamble {
            visit(Err(not_pgn(stray.message)))?;
        }
        Flow::Continue(())
    }
}

/// The first bytes, and a reader that still gives them, and any error that was met on the way.
pub(crate) fn peek(reader: &mut dyn Read) -> (Vec<u8>, impl Read) {
    struct Postponed(Option<io::Error>);

    impl Read for Postponed {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            self.0.take().map_or(Ok(0), Err)
        }
    }

    let mut head = Vec::new();
    let failure = Postponed(reader.take(1024).read_to_end(&mut head).err());
    (
        head.clone(),
        io::Cursor::new(head).chain(failure).chain(reader),
    )
}

/// Whether the first line starts with the pieces of a position.
pub(crate) fn holds_positions(head: &[u8]) -> bool {
    let text = String::from_utf8_lossy(head);
    let first = text.split(['\n', '\r']).find(|line| is_record(line));
    let first = first.unwrap_or_default().trim_start_matches('\u{feff}');
    let mut fields = first
        .trim_start()
        .split(|c: char| c.is_whitespace() || c == ';');
    fields
        .next()
        .is_some_and(|pieces| pieces.parse::<Position>().is_ok())
}

/// Whether a line of a file of positions is neither blank nor a comment.
pub(crate) fn is_record(line: &str) -> bool {
    let line = line.trim_start_matches('\u{feff}').trim();
    !line.is_empty() && !line.starts_with(['#', ';', '%'])
}

/// What a file is, if it is surely not PGN. SGF such as `C[White "passes"]` would pass for a tag.
fn resemblance(head: &[u8]) -> Option<&'static str> {
    let start = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head);
    let known = (LOOKALIKES.iter()).find(|row| start.trim_ascii_start().starts_with(row.0));
    if head.windows(8).any(|bytes| bytes == b"[Event \"") {
        None
    } else if let Some(&(_, format)) = known {
        Some(format)
    } else if holds_positions(head) {
        Some("FEN or EPD, which `kifu-chess show` reads")
    } else if head.contains(&0) {
        Some("binary data, or UTF-16 that needs --charset")
    } else {
        None
    }
}
