//! What a stream holds, by its first bytes and its name.

use std::io::{self, BufRead, Read};
use std::ops::ControlFlow;
use std::path::Path;

use kifu_go::internal::format_after_sgf;
use kifu_go::records::{self, Format};
use kifu_input::{Entry, Stream};

use crate::scan::source::parts::JSON_ENDINGS;

/// How many bytes [`Format::from_start`] looks at, and how many of JSON.
const START: usize = 4 << 10;
const JSON_START: usize = 64 << 10;

/// The most bytes of a file that starts with SGF and may go on with a record.
const LARGEST_JOINED: usize = 64 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    /// Also whatever is nothing else, since the parser tells best what is wrong with it.
    Sgf,
    /// Records that are converted whole. All their bytes have been taken.
    Records(Format),
    /// The JSON of OGS in UTF-8, which is streamed.
    Ogs,
    /// A file with the name of JSON and no game of OGS, which nobody asked for by that name.
    OtherJson,
}

/// What the start of a stream has shown.
pub(crate) struct Start {
    pub(crate) content: Content,
    /// What had to be read for that.
    pub(crate) taken: Vec<u8>,
    /// Why no more could be read. It is due after the games in `taken`.
    pub(crate) failure: Option<io::Error>,
}

impl Start {
    pub(crate) fn of(stream: &mut Stream<'_>, entry: &Entry) -> Self {
        let (name, mut taken) = (stream.name(), Vec::new());
        let (content, failure) = match format_of(stream, &mut taken) {
            Ok(Some(Format::Ogs)) if !is_utf16(&taken) => (Content::Ogs, None),
            Ok(Some(format)) => (Content::Records(format), None),
            Ok(None) if is_unasked_json(entry, name) => (Content::OtherJson, None),
            Ok(None) => (Content::Sgf, None),
            Err(error) if Format::from_start(&taken) == Some(Format::Ogs) && !is_utf16(&taken) => {
                (Content::Ogs, Some(error))
            }
            Err(error) => (Content::Sgf, Some(error)),
        };
        Self {
            content,
            taken,
            failure,
        }
    }

    /// Whether it is SGF, and all of it is still in the stream.
    pub(crate) fn is_unread_sgf(&self) -> bool {
        self.content == Content::Sgf && self.taken.is_empty() && self.failure.is_none()
    }
}

/// Whether a file is [`Content::OtherJson`]. It is opened only if its name does not tell.
pub(crate) fn is_other_json(entry: &Entry, streams: &mut kifu_input::Reader) -> bool {
    let is_other = |mut stream: Stream<'_>| {
        stream.name() == entry.name() && Start::of(&mut stream, entry).content == Content::OtherJson
    };
    is_unasked_json(entry, entry.name())
        && streams.read(entry, |stream| {
            ControlFlow::Break(stream.is_ok_and(is_other))
        }) == ControlFlow::Break(true)
}

fn is_unasked_json(entry: &Entry, name: &str) -> bool {
    entry.is_found(name) && kifu_input::internal::has_extension(name, &JSON_ENDINGS)
}

fn is_utf16(start: &[u8]) -> bool {
    matches!(start, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
}

/// The format of a stream that is not SGF. Whatever has to be read to tell, and all of the records
/// that are converted whole, is put in `taken`.
fn format_of(stream: &mut Stream<'_>, taken: &mut Vec<u8>) -> io::Result<Option<Format>> {
    let name = Path::new(stream.name());
    let start = stream.fill_buf()?;
    let is_utf16 = is_utf16(start);
    let by_content = if start.starts_with(b"(;") {
        // Only a small file that does not end as SGF does is worth the search.
        let may_go_on = start.len() < LARGEST_JOINED && !start.trim_ascii_end().ends_with(b")");
        match may_go_on.then(|| format_after_sgf(start)).flatten() {
            None => return Ok(None),
            format => format,
        }
    } else {
        format_at_start(stream, taken)?
    };
    if by_content == Some(Format::Ogs) && !is_utf16 {
        return Ok(by_content);
    }
    // The second try is for `game.gib.gz`.
    let by_name =
        || Format::from_path(name).or_else(|| Format::from_path(name.file_stem()?.as_ref()));
    let Some(format) = by_content.or_else(by_name) else {
        return Ok(None);
    };
    // One byte too many makes the converter refuse it.
    take_up_to(records::MAX_LEN + 1, stream, taken)?;
    // Servers send SGF under their own endings.
    let is_sgf = by_content.is_none() && has_game(taken);
    Ok((!is_sgf).then_some(format))
}

fn format_at_start(stream: &mut Stream<'_>, taken: &mut Vec<u8>) -> io::Result<Option<Format>> {
    let start = stream.fill_buf()?;
    let is_short = start.len() < START;
    if is_short {
        take_up_to(START, stream, taken)?;
    }
    let start = if is_short {
        &taken[..]
    } else {
        stream.fill_buf()?
    };
    let format = Format::from_start(start);
    // A pipe may be slow, so what shows a game of SGF waits for no more.
    let may_be_json = || {
        let opening = start.iter().find(|byte| b"({".contains(byte));
        opening != Some(&b'(')
    };
    if format.is_some() || !(START..JSON_START).contains(&start.len()) || !may_be_json() {
        return Ok(format);
    }
    take_up_to(JSON_START, stream, taken)?;
    Ok(Format::from_start(taken))
}

fn take_up_to(len: usize, stream: &mut Stream<'_>, taken: &mut Vec<u8>) -> io::Result<usize> {
    stream.take((len - taken.len()) as u64).read_to_end(taken)
}

fn has_game(bytes: &[u8]) -> bool {
    let mut games = kifu::Options::new().recover(true).game_reader(bytes);
    matches!(games.next_game(), Some(Ok(game)) if game.bytes().starts_with(b"("))
}
