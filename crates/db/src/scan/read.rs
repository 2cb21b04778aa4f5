//! From inputs to games, by way of `kifu-input`.

use std::cell::RefCell;
use std::io::{self, Read};
use std::sync::Arc;

use kifu::Mark;
use kifu_input::{Entry, Stream};
use kifu_output::Stamp;

use super::convert;
use super::evidence::Turn;
use super::frame::{Flow, Found, Framer, ReadWith, end_offset, go_on_if};
use super::item::Note;
use super::parts::Input;
use super::piece::{self, Source};
use super::plain::PlainFile;
use super::settings::{Origin, Settings};
use super::sync::lock;
use crate::error::Error;

/// Takes what reading finds, in order.
pub(super) trait Sink {
    /// A game must be [reviewed](Turn::review) before it is used.
    fn game(&mut self, source: &str, game: kifu::Game<'_>, turn: &Arc<Turn>) -> Flow;

    fn note(&mut self, source: &str, note: Note) -> Flow;

    /// More bytes are about to be read. With `hurry`, they may never come, and the caller may need
    /// no more games than those found so far.
    fn before_read(&mut self, _hurry: bool) -> Flow {
        Flow::Continue(())
    }

    /// Reads an entry's unread stream in a way of its own, or gives `None`.
    fn divide(&mut self, _: &mut Stream<'_>, _: &Entry, _: &Arc<Turn>) -> Option<Flow> {
        None
    }

    #[inline]
    fn take(&mut self, source: &str, found: Found<'_>, turn: &Arc<Turn>) -> Flow {
        match found {
            Found::Game(game) => self.game(source, game, turn),
            Found::Note(note) => self.note(source, note),
        }
    }
}

/// Reads parts one after another, with the same buffers.
pub(super) struct PartReader<'a> {
    settings: &'a Settings,
    streams: kifu_input::Reader,
    framer: Framer,
}

impl<'a> PartReader<'a> {
    pub(super) fn new(settings: &'a Settings, unpacking: &kifu_input::Options) -> Self {
        let mut streams = kifu_input::Reader::new(unpacking);
        if let Some(counter) = &settings.progress {
            streams = streams.progress(counter.clone());
        }
        Self {
            settings,
            streams,
            framer: Framer::new(settings.options),
        }
    }

    pub(super) fn read(&mut self, part: Vec<Input>, sink: &mut impl Sink) -> Flow {
        part.into_iter().try_for_each(|input| match input {
            Input::Games(origin, turn) => self.read_input(&origin, &turn, sink),
            Input::LeadIn(origin, turn) => self.read_input(&origin, &turn, &mut OnlyReview),
            Input::Note(note) => sink.note("", note),
        })
    }

    fn read_input(&mut self, origin: &Origin, turn: &Arc<Turn>, sink: &mut impl Sink) -> Flow {
        let (settings, before) = (self.settings, self.streams.passed_over());
        let stored = match origin {
            Origin::Entry(entry) if settings.gives_pieces => {
                Some((entry, entry.path().and_then(Stamp::of)))
            }
            _ => None,
        };
        let mut visit = |stream: Result<Stream<'_>, kifu_input::Error>| {
            let mut stream = match stream {
                Ok(stream) => stream,
                Err(error) => return sink.note("", Note::Error(error.into())),
            };
            let source = stream.name();
            let mut taken = Vec::new();
            let format = convert::identify(&mut stream, &mut taken);
            let stored = stored.map(|(entry, stamp)| {
                Arc::new(Source {
                    name: source.into(),
                    entry: entry.clone(),
                    stamp,
                    is_verbatim: stream.is_verbatim(),
                    is_converted: matches!(format, Ok(Some(_))),
                })
            });
            let mut failure = match format {
                Ok(Some(format)) => {
                    let visit = |found: Found<'_>| sink.take(source, found, turn);
                    if let Some(stored) = &stored {
                        return piece::convert(stored, &taken, format, settings.options, visit);
                    }
                    return convert::read(source, &taken, format, settings.options, visit);
                }
                Ok(None) => None,
                // The games before it are still to be had.
                Err(error) => Some(error),
            };
            if let (Origin::Entry(entry), [], None) = (origin, &taken[..], &failure)
                && stored.is_none()
                && let Some(flow) = sink.divide(&mut stream, entry, turn)
            {
                return flow;
            }
            let may_stall = source == "-" || matches!(origin, Origin::Reader(_));
            let hurry = may_stall && settings.selection.games_allowed() < u64::MAX;
            let sink = RefCell::new(&mut *sink);
            // This can also stop a stream in which there is no game for gigabytes.
            let watched = ReadWith(|buffer| match sink.borrow_mut().before_read(hurry) {
                Flow::Continue(()) => failure.take().map_or_else(|| stream.read(buffer), Err),
                Flow::Break(()) => Err(io::ErrorKind::Other.into()),
            });
            let visit = |found: Found<'_>| sink.borrow_mut().take(source, found, turn);
            let input = taken.chain(watched);
            match &stored {
                Some(stored) => piece::frame(stored, input, settings.options, visit),
                None => self.framer.frame(source, input, None, visit),
            }
        };
        match origin {
            Origin::Entry(entry) if settings.leaves_out(entry) => {}
            Origin::Entry(entry) => self.streams.read(entry, &mut visit)?,
            Origin::Reader(named) => {
                let mut reader = lock(&named.reader);
                self.streams
                    .read_from(&named.name, &mut *reader, &mut visit)?;
            }
            Origin::Section(entry, after, end) => {
                self.read_section(entry, *after, *end, turn, sink)?
            }
        }
        match self.streams.passed_over() - before {
            0 => Flow::Continue(()),
            count => sink.note("", Note::PassedOver(count)),
        }
    }

    fn read_section(
        &mut self,
        entry: &Entry,
        after: Option<Mark>,
        end: u64,
        turn: &Arc<Turn>,
        sink: &mut impl Sink,
    ) -> Flow {
        let (source, mut flow) = (entry.name(), Flow::Continue(()));
        let file = match PlainFile::open(entry) {
            Ok(file) => file,
            Err(error) => return sink.note("", Note::Error(Error::io(source, error))),
        };
        let _ = self
            .framer
            .frame(source, file.after(after), after, |found| {
                let is_last = matches!(&found, Found::Game(game) if end_offset(game) >= end);
                flow = sink.take(source, found, turn);
                go_on_if(flow.is_continue() && !is_last)
            });
        flow
    }
}

struct OnlyReview;

impl Sink for OnlyReview {
    fn game(&mut self, _: &str, game: kifu::Game<'_>, turn: &Arc<Turn>) -> Flow {
        turn.review(game);
        Flow::Continue(())
    }

    fn note(&mut self, _: &str, _: Note) -> Flow {
        Flow::Continue(())
    }
}
