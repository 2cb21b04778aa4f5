//! From inputs to games. `kifu-input` unpacks an input into streams, and each kind of stream has a
//! module here: `sgf`, `records`, and `pieces` for a caller that wants the bytes too.

mod pieces;
pub(super) mod records;
pub(super) mod sgf;
pub(super) mod sink;

use std::cell::RefCell;
use std::io::{self, Read};
use std::sync::Arc;

use kifu::internal::Mark;
use kifu_input::internal::ReadWith;
use kifu_input::{Entry, Stream};
use kifu_output::Stamp;

use self::sgf::{SgfReader, end_offset};
use self::sink::{Flow, Found, OnlyReview, Sink, go_on_if};
use super::item::Note;
use super::settings::Settings;
use super::source::evidence::Reviewer;
use super::source::origin::Origin;
use super::source::parts::Input;
use super::source::piece::Source;
use crate::error::Error;

/// Reads parts one after another, with the same buffers.
pub(super) struct PartReader<'a> {
    settings: &'a Settings,
    streams: kifu_input::Reader,
    sgf: SgfReader,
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
            sgf: SgfReader::new(settings.options),
        }
    }

    pub(super) fn read(&mut self, part: Vec<Input>, sink: &mut impl Sink) -> Flow {
        part.into_iter().try_for_each(|input| match input {
            Input::Games(origin, reviewer) => self.read_input(&origin, &reviewer, sink),
            Input::LeadIn(origin, reviewer) => self.read_input(&origin, &reviewer, &mut OnlyReview),
            Input::Note(note) => sink.note(note),
        })
    }

    fn read_input(
        &mut self,
        origin: &Origin,
        reviewer: &Arc<Reviewer>,
        sink: &mut impl Sink,
    ) -> Flow {
        let (settings, streams) = (self.settings, &mut self.streams);
        let passed_over = streams.passed_over();
        let mut input = InputReader {
            settings,
            sgf: &mut self.sgf,
            reviewer,
            sink,
        };
        match origin {
            Origin::Entry(entry) if settings.leaves_out(entry) => {}
            Origin::Entry(entry) if settings.gives_pieces => {
                let stamp = entry.path().and_then(Stamp::of);
                streams.read(entry, |stream| input.read_in_pieces(stream, entry, stamp))?;
            }
            Origin::Entry(entry) => streams.read(entry, |stream| input.read(stream, entry))?,
            Origin::Section(entry, after, end) => input.read_section(entry, *after, *end)?,
        }
        match streams.passed_over() - passed_over {
            0 => Flow::Continue(()),
            count => sink.note(Note::PassedOver(count)),
        }
    }
}

type Unpacked<'a> = Result<Stream<'a>, kifu_input::Error>;

/// Reads the streams of one input into a sink.
struct InputReader<'a, S> {
    settings: &'a Settings,
    sgf: &'a mut SgfReader,
    reviewer: &'a Arc<Reviewer>,
    sink: &'a mut S,
}

impl<S: Sink> InputReader<'_, S> {
    fn read(&mut self, stream: Unpacked<'_>, entry: &Entry) -> Flow {
        let mut stream = match stream {
            Ok(stream) => stream,
            Err(error) => return self.sink.note(Note::Error(error.into())),
        };
        let (source, reviewer, mut start) = (stream.name(), self.reviewer, Vec::new());
        let format = records::identify(&mut stream, &mut start);
        if let Ok(Some(format)) = format {
            let visit = |found: Found<'_>| self.sink.take(source, found, reviewer);
            return records::read(source, &start, format, self.settings.options, visit);
        }
        if let ([], Ok(_)) = (&start[..], &format)
            && let Some(flow) = self.sink.divide(&mut stream, entry, reviewer)
        {
            return flow;
        }
        let is_limited = self.settings.selection.games_allowed() < u64::MAX;
        let may_stall = is_limited && entry.path().is_none();
        let sink = RefCell::new(&mut *self.sink);
        let input = start.chain(watched(stream, format.err(), may_stall, &sink));
        let visit = |found: Found<'_>| sink.borrow_mut().take(source, found, reviewer);
        self.sgf.read(source, input, None, visit)
    }

    /// The entry had this `stamp` before it was opened.
    fn read_in_pieces(
        &mut self,
        stream: Unpacked<'_>,
        entry: &Entry,
        stamp: Option<Stamp>,
    ) -> Flow {
        let mut stream = match stream {
            Ok(stream) => stream,
            Err(error) => return self.sink.note(Note::Error(error.into())),
        };
        let mut start = Vec::new();
        let format = records::identify(&mut stream, &mut start);
        let source = Arc::new(Source {
            name: stream.name().into(),
            entry: entry.clone(),
            stamp,
            is_verbatim: stream.is_verbatim(),
            is_converted: matches!(format, Ok(Some(_))),
        });
        let (sink, options) = (RefCell::new(&mut *self.sink), self.settings.options);
        let visit = |found: Found<'_>| sink.borrow_mut().take(&source.name, found, self.reviewer);
        if let Ok(Some(format)) = format {
            return pieces::read_records(&source, &start, format, options, visit);
        }
        let input = start.chain(watched(stream, format.err(), false, &sink));
        pieces::read_sgf(&source, input, options, visit)
    }

    fn read_section(&mut self, entry: &Entry, after: Option<Mark>, end: u64) -> Flow {
        let (source, mut flow) = (entry.name(), Flow::Continue(()));
        let file = match entry.open(after.map_or(0, |mark| mark.offset)) {
            Ok(file) => file,
            Err(error) => return self.sink.note(Note::Error(Error::io(source, error))),
        };
        let _ = self.sgf.read(source, file, after, |found| {
            let is_last = matches!(&found, Found::Game(game) if end_offset(game) >= end);
            flow = self.sink.take(source, found, self.reviewer);
            go_on_if(flow.is_continue() && !is_last)
        });
        flow
    }
}

/// The rest of a stream, which the sink can stop even if there is no game for gigabytes. A `failure`
/// that was met at its start comes now, since the games before it are still to be had.
fn watched(
    mut stream: Stream<'_>,
    mut failure: Option<io::Error>,
    may_stall: bool,
    sink: &RefCell<&mut impl Sink>,
) -> impl Read {
    ReadWith(
        move |buffer| match sink.borrow_mut().before_read(may_stall) {
            Flow::Continue(()) => failure.take().map_or_else(|| stream.read(buffer), Err),
            Flow::Break(()) => Err(io::ErrorKind::Other.into()),
        },
    )
}
