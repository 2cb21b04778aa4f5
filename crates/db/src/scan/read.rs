//! From paths to games, by way of `kifu-input` and the framer.

use std::cell::RefCell;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use kifu::{Game, GameReader, Repair};
use kifu_input::{Entries, Entry};

use super::Scan;
use crate::Error;

/// Breaks when no more games are wanted.
pub(super) type Flow = ControlFlow<()>;

/// What reading finds that is not a game.
pub(super) enum Note {
    Repair(Repair),
    Error(Error),
    PassedOver(u64),
}

/// Takes what reading finds, in order.
pub(super) trait Sink {
    fn game(&mut self, source: &str, game: &Game<'_>) -> Flow;

    fn note(&mut self, source: &str, note: Note) -> Flow;

    /// More bytes are about to be read. With `hurry`, they may never come, and the caller may need
    /// no more games than those found so far.
    fn before_read(&mut self, _hurry: bool) -> Flow {
        ControlFlow::Continue(())
    }
}

fn wanted() -> kifu_input::Options {
    kifu_input::Options::new(["sgf", "sgfs"])
}

pub(super) fn entries(paths: &[PathBuf]) -> Entries {
    Entries::new(paths, &wanted())
}

/// The caller's tests for files that must not be read.
#[derive(Clone, Default)]
pub(super) struct LeftOut(Vec<Arc<AssertUnwindSafe<Box<PathTest>>>>);

type PathTest = dyn Fn(&Path) -> bool + Send + Sync;

impl LeftOut {
    pub(super) fn push(&mut self, test: impl Fn(&Path) -> bool + Send + Sync + 'static) {
        self.0.push(Arc::new(AssertUnwindSafe(Box::new(test))));
    }

    pub(super) fn has(&self, entry: &Entry) -> bool {
        let has = |path| self.0.iter().any(|test| test.0(path));
        entry.path().is_some_and(has)
    }
}

impl std::fmt::Debug for LeftOut {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("LeftOut").finish_non_exhaustive()
    }
}

/// One step of the walk over the paths.
pub(super) struct Input {
    /// The files that the walk passed over on its way here.
    passed_over: u64,
    /// `None` after the last entry.
    entry: Option<Result<Entry, kifu_input::Error>>,
}

impl Input {
    /// Whether the name promises plain SGF, which is most often one small game.
    pub(super) fn is_plain(&self) -> bool {
        let Some(Ok(entry)) = &self.entry else {
            return true;
        };
        let ending = entry.name().as_bytes().last_chunk::<4>();
        ending.is_some_and(|ending| ending.eq_ignore_ascii_case(b".sgf"))
    }
}

pub(super) struct Inputs(Entries);

impl Inputs {
    pub(super) fn new(paths: &[PathBuf]) -> Self {
        Self(entries(paths))
    }
}

impl Iterator for Inputs {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        let before = self.0.passed_over();
        let entry = self.0.next();
        let passed_over = self.0.passed_over() - before;
        (entry.is_some() || passed_over > 0).then_some(Input { passed_over, entry })
    }
}

/// Reads inputs one after another, with the same buffers.
pub(super) struct InputReader {
    streams: kifu_input::Reader,
    /// Holds the framer's buffer between streams.
    idle: Option<GameReader<io::Empty>>,
    options: kifu::Options,
    is_limited: bool,
    left_out: LeftOut,
}

impl InputReader {
    pub(super) fn new(scan: &Scan) -> Self {
        let mut streams = kifu_input::Reader::new(&wanted());
        if let Some(counter) = &scan.progress {
            streams = streams.progress(counter.clone());
        }
        let is_limited = scan.selection.games_allowed() < u64::MAX;
        Self {
            streams,
            idle: None,
            options: scan.options,
            is_limited,
            left_out: scan.left_out.clone(),
        }
    }

    pub(super) fn read(&mut self, input: Input, sink: &mut impl Sink) -> Flow {
        pass_over(input.passed_over, sink)?;
        let entry = match input.entry {
            Some(Ok(entry)) => entry,
            Some(Err(error)) => return sink.note("", Note::Error(error.into())),
            None => return ControlFlow::Continue(()),
        };
        if self.left_out.has(&entry) {
            return ControlFlow::Continue(());
        }
        let skipped = self.streams.passed_over();
        self.streams.read(&entry, |stream| {
            let stream = match stream {
                Ok(stream) => stream,
                Err(error) => return sink.note("", Note::Error(error.into())),
            };
            let (source, sink) = (stream.name(), RefCell::new(&mut *sink));
            let hurry = self.is_limited && source == "-";
            let watched = Watched {
                stream,
                sink: &sink,
                hurry,
            };
            let mut games = match self.idle.take() {
                Some(idle) => idle.reuse(watched),
                None => self.options.game_reader(watched),
            };
            while let Some(game) = games.next_game() {
                let mut sink = sink.borrow_mut();
                match game {
                    Ok(game) => sink.game(source, &game)?,
                    Err(error) => {
                        sink.note(source, Note::Error(Error::in_source(source, error)))?
                    }
                }
            }
            if let Some(repair) = games.trailing_repair() {
                sink.borrow_mut().note(source, Note::Repair(repair))?;
            }
            self.idle = Some(games.reuse(io::empty()));
            ControlFlow::Continue(())
        })?;
        pass_over(self.streams.passed_over() - skipped, sink)
    }
}

fn pass_over(count: u64, sink: &mut impl Sink) -> Flow {
    match count {
        0 => ControlFlow::Continue(()),
        _ => sink.note("", Note::PassedOver(count)),
    }
}

/// Lets the sink stop a stream in which the framer finds no game for gigabytes.
struct Watched<'a, 'sink, R, S> {
    stream: R,
    sink: &'a RefCell<&'sink mut S>,
    hurry: bool,
}

impl<R: Read, S: Sink> Read for Watched<'_, '_, R, S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.sink.borrow_mut().before_read(self.hurry) {
            ControlFlow::Continue(()) => self.stream.read(buffer),
            ControlFlow::Break(()) => Err(io::Error::other("the scan was cancelled")),
        }
    }
}
