//! A game as SGF: as it was stored, or written afresh.

use kifu::{Arena, Error, Event, Writer};

use crate::Record;

/// The game's stored bytes. A damaged game is written repaired, as [`Tidy`] does, because its own
/// bytes could swallow the game that follows it.
pub fn original(arena: &mut Arena, record: &Record<'_>, output: &mut Vec<u8>) -> Result<(), Error> {
    if !record.game().is_grammatical() {
        return Tidy::new().encode(arena, record, output);
    }
    output.extend_from_slice(record.game().bytes());
    output.push(b'\n');
    Ok(())
}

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
        arena.reset();
        // By way of the tree, which merges a repeated property as FF[4] demands.
        let tree = record.tree(arena)?;
        let mut writer = Writer::new(output).declare_utf8(true);
        let mut is_stripped = false;
        for (index, event) in tree.events().enumerate() {
            let is_kept = match event {
                Event::StartVariation => index == 0 || !self.main_line,
                Event::Node | Event::EndVariation => true,
                Event::Property(ident) => {
                    is_stripped = self.strip.iter().any(|name| ident == name.as_str());
                    !is_stripped
                }
                Event::Value(_) => !is_stripped,
            };
            if is_kept {
                writer
                    .write_event(event)
                    .expect("a tree's events are in order, and a Vec takes any write");
            }
            if self.main_line && matches!(event, Event::EndVariation) {
                break;
            }
        }
        Ok(())
    }
}
