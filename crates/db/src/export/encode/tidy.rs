//! A game as SGF, written afresh.

use std::io;

use kifu::{Arena, Error, Event, Game, Writer};

use super::merge::{self, Encoder, Origin};
use crate::record::Record;

/// Writes a game afresh in UTF-8, with its repairs applied and its unknown properties kept.
///
/// ```
/// use kifu_db::{Record, encode::Tidy};
///
/// let game = kifu::games(b"(;C[hi](;B[pd])(;B[dd]))").next().unwrap()?;
/// let mut output = Vec::new();
/// let tidy = Tidy::new().main_line(true).strip(["C"]);
/// tidy.encode(&mut kifu::Arena::new(), &Record::new("a.sgf", game), &mut output)?;
/// let text = String::from_utf8_lossy(&output);
/// assert!(text.contains("B[pd]") && !text.contains("B[dd]") && !text.contains("C[hi]"));
/// # Ok::<(), kifu::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Tidy {
    main_line: bool,
    strip: Vec<String>,
}

impl Tidy {
    /// Keeps everything.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves out every variation but the first.
    pub fn main_line(self, main_line: bool) -> Self {
        Self { main_line, ..self }
    }

    /// Leaves out the properties that have these names.
    pub fn strip(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            strip: names.into_iter().map(Into::into).collect(),
            ..self
        }
    }

    /// Appends the game to `output`.
    pub fn encode(
        &self,
        arena: &mut Arena,
        record: &Record<'_>,
        output: &mut Vec<u8>,
    ) -> Result<(), Error> {
        merge::append(arena, record, output, |output, origin| Sgf {
            writer: Writer::new(output).declare_utf8(true),
            tidy: self,
            variations: Variations::new(record.game(), origin),
            is_stripped: false,
            is_past_main_line: false,
        })
    }
}

struct Sgf<'a> {
    writer: Writer<Vec<u8>>,
    tidy: &'a Tidy,
    variations: Variations<'a>,
    /// Whether the current property is left out.
    is_stripped: bool,
    is_past_main_line: bool,
}

impl Encoder<Vec<u8>> for Sgf<'_> {
    #[inline(always)]
    fn push(&mut self, event: Event<'_>) -> io::Result<()> {
        let is_kept = match event {
            _ if self.is_past_main_line => false,
            Event::Node => true,
            Event::Property(ident) => {
                self.is_stripped = self.tidy.strip.iter().any(|name| ident == name.as_str());
                !self.is_stripped
            }
            Event::Value(_) => !self.is_stripped,
            Event::StartVariation => self.variations.start(self.tidy.main_line),
            Event::EndVariation => {
                self.is_past_main_line = self.tidy.main_line;
                self.tidy.main_line || self.variations.end()
            }
        };
        if is_kept {
            self.writer.write_event(event)?;
        }
        Ok(())
    }

    fn into_output(self) -> Vec<u8> {
        self.writer.into_inner()
    }
}

/// Tells which parentheses are written: the game's own, and those of a variation that has a
/// sibling. Some servers put a pair around every move.
struct Variations<'a> {
    game: &'a Game<'a>,
    origin: Origin,
    /// For each variation in file order, whether it has a sibling. Most games never need it.
    has_sibling: Vec<bool>,
    started: usize,
    /// For each open variation, whether its `(` was written.
    open: Vec<bool>,
}

impl<'a> Variations<'a> {
    fn new(game: &'a Game<'a>, origin: Origin) -> Self {
        Self {
            game,
            origin,
            has_sibling: Vec::new(),
            started: 0,
            open: Vec::new(),
        }
    }

    fn start(&mut self, main_line: bool) -> bool {
        let index = self.started;
        self.started += 1;
        if index == 0 || main_line {
            return index == 0;
        }
        if index == 1 && self.origin == Origin::Reader {
            self.has_sibling = find_siblings(self.game);
        }
        let is_written = self.origin == Origin::Tree || self.has_sibling[index];
        self.open.push(is_written);
        is_written
    }

    fn end(&mut self) -> bool {
        self.open.pop().unwrap_or(true)
    }
}

fn find_siblings(game: &Game<'_>) -> Vec<bool> {
    let (mut has_sibling, mut open, mut just_ended) = (Vec::new(), Vec::new(), None);
    game.events().for_each(|event| match event {
        Ok(Event::StartVariation) => {
            open.push(has_sibling.len());
            has_sibling.push(just_ended.is_some());
            if let Some(elder) = just_ended.take() {
                has_sibling[elder] = true;
            }
        }
        Ok(Event::EndVariation) => just_ended = open.pop(),
        _ => {}
    });
    has_sibling
}
