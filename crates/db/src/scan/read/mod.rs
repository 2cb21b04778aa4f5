//! From inputs to games. `kifu-input` unpacks an input into streams, and each kind of stream has a
//! module here, as `identify` tells: `sgf`, `records`, `ogs`, and `pieces` for a caller that wants the
//! bytes too.

pub(super) mod identify;
pub(super) mod ogs;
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

use self::identify::{Content, Start};
use self::records::ConvertedReader;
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
    converted: ConvertedReader,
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
            converted: ConvertedReader::new(settings.options),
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
            converted: &mut self.converted,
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
            Origin::Lines(entry, after, end) => input.read_lines(entry, *after, *end)?,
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
    converted: &'a mut ConvertedReader,
    reviewer: &'a Arc<Reviewer>,
    sink: &'a mut S,
}

impl<S: Sink> InputReader<'_, S> {
    fn read(&mut self, stream: Unpacked<'_>, entry: &Entry) -> Flow {
        let mut stream = match stream {
            Ok(stream) => stream,
            Err(error) => return self.sink.note(Note::Error(error.into())),
        };
        let (source, reviewer) = (stream.name(), self.reviewer);
        let start = Start::of(&mut stream, entry);
        if start.is_unread_sgf()
            && let Some(flow) = self.sink.divide(&mut stream, entry, reviewer)
        {
            return flow;
        }
        let is_limited = self.settings.selection.games_allowed() < u64::MAX;
        let may_stall = is_limited && entry.path().is_none();
        let sink = RefCell::new(&mut *self.sink);
        let input = (start.taken).chain(watched(stream, start.failure, may_stall, &sink));
        let visit = |found: Found<'_>| sink.borrow_mut().take(source, found, reviewer);
        match start.content {
            Content::Sgf => self.sgf.read(source, input, None, visit),
            Content::Records(format) => {
                records::read(source, &start.taken, format, self.settings.options, visit)
            }
            Content::Ogs => read_ogs(source, input, Mark::START, self.converted, &sink, reviewer),
            Content::OtherJson => sink.borrow_mut().note(Note::PassedOver(1)),
        }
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
        let start = Start::of(&mut stream, entry);
        let source = Arc::new(Source {
            name: stream.name().into(),
            entry: entry.clone(),
            stamp,
            is_verbatim: stream.is_verbatim(),
            is_converted: start.content != Content::Sgf,
        });
        let (sink, options) = (RefCell::new(&mut *self.sink), self.settings.options);
        let visit = |found: Found<'_>| sink.borrow_mut().take(&source.name, found, self.reviewer);
        let input = (start.taken).chain(watched(stream, start.failure, false, &sink));
        match start.content {
            Content::Sgf => pieces::read_sgf(&source, input, options, visit),
            Content::Records(format) => {
                pieces::read_records(&source, &start.taken, format, options, visit)
            }
            Content::Ogs => pieces::read_ogs(&source, input, self.converted, visit),
            Content::OtherJson => sink.borrow_mut().note(Note::PassedOver(1)),
        }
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

    fn read_lines(&mut self, entry: &Entry, after: Mark, end: u64) -> Flow {
        let (source, sink) = (entry.name(), RefCell::new(&mut *self.sink));
        match entry.open(after.offset) {
            Ok(file) => {
                let lines = file.take(end.saturating_sub(after.offset));
                read_ogs(source, lines, after, self.converted, &sink, self.reviewer)
            }
            Err(error) => sink
                .into_inner()
                .note(Note::Error(Error::io(source, error))),
        }
    }
}

/// Converts the records here, unless the sink has other threads for that.
fn read_ogs(
    source: &str,
    input: impl Read,
    after: Mark,
    converted: &mut ConvertedReader,
    sink: &RefCell<&mut impl Sink>,
    reviewer: &Arc<Reviewer>,
) -> Flow {
    let visit = |found: Found<'_>| sink.borrow_mut().take(source, found, reviewer);
    ogs::find(source, input, after, |record| match record {
        Ok(record) => {
            let deferred = sink.borrow_mut().defer(source, record);
            deferred.unwrap_or_else(|| ogs::convert(source, record, converted, visit))
        }
        Err(error) => visit(Found::error(error)),
    })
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
