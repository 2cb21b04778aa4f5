//! Keeping a game's text, its charset and its `CA` in step.

use super::Document;
use super::encode::{encode, is_plain};
use super::error::{EditError, EditErrorKind};
use super::layout::ROOT;
use super::node::NodeRef;
use super::splice::Splice;
use super::tokens::Tokens;
use crate::charset::choose::Choice;
use crate::charset::coding::Coding;
use crate::charset::pairs::Pairs;
use crate::charset::{Charset, CharsetRule};
use crate::error::quote;
use crate::frame::gap::BOM;
use crate::value::Value;
use crate::value::event::Event;

impl Document {
    /// Writes a value with its brackets. The charset must be able to hold it.
    pub(super) fn write_value(&self, value: Value<'_>, out: &mut Vec<u8>) {
        let encoded = encode(value, self.choice.coding, self.line_end);
        debug_assert!(encoded.is_some(), "{value:?} is not in {}", self.charset());
        out.push(b'[');
        out.extend_from_slice(encoded.as_deref().unwrap_or(value.raw()));
        out.push(b']');
    }

    /// Makes the game's charset one that can hold these values. Unless their text `is_new`, the game
    /// has it already.
    pub(super) fn find_charset_for(
        &mut self,
        values: &[Value<'_>],
        is_new: bool,
    ) -> Result<(), EditError> {
        if is_new {
            self.start_new_text()?;
        }
        if self.charset() == Charset::UTF_8 {
            return Ok(());
        }
        let (coding, label) = (self.choice.coding, self.label());
        let is_held = |&value: &Value<'_>| {
            let encoded = encode(value, coding, self.line_end);
            encoded.is_some_and(|it| !is_new || is_in_named(&label, coding, &it))
        };
        if !values.iter().all(is_held) {
            self.convert(Charset::UTF_8, "")?;
            self.declare()?;
        }
        Ok(())
    }

    /// Converts the game to the charset that its `CA` is about to name.
    pub(super) fn convert_to_named(&mut self, label: &str) -> Result<(), EditError> {
        match Charset::from_name(label).filter(|_| label.is_ascii()) {
            Some(charset) => self.convert(charset, label),
            None if label == self.label() => Ok(()),
            None => {
                let found = quote(label.as_bytes(), Charset::UTF_8);
                let found = format!("the name is unknown: {found}");
                Err(EditError::new(EditErrorKind::Charset, found))
            }
        }
    }

    /// Makes `CA` name the game's charset.
    pub(super) fn declare(&mut self) -> Result<(), EditError> {
        if Charset::from_name(&self.label()) == Some(self.charset()) {
            return Ok(());
        }
        self.write_values(ROOT, "CA", 0, &[self.charset().name().into()])
    }

    /// Rewrites every value that is not ASCII in `charset`, which `CA` calls `label`.
    pub(super) fn convert(&mut self, charset: Charset, label: &str) -> Result<(), EditError> {
        if charset == self.charset() {
            self.settle_escapes(&self.game_bytes());
            self.has_new_text = true;
            return Ok(());
        }
        let coding = Coding::new(charset, charset.pairs());
        let mut texts = Vec::new();
        for index in self.layout.subtree(ROOT) {
            let text = self.converted(self.layout.text_of(index), coding, label)?;
            texts.extend(text.map(|text| (index, text)));
        }
        let len = texts.iter().map(|(_, text)| text.len()).sum();
        self.layout.check_room(len)?;
        for (index, text) in texts {
            self.layout.set_text(index, &text)?;
            self.revision += 1;
        }
        if let Some(bom) = memchr::memmem::rfind(&self.before, BOM) {
            self.before.drain(bom..bom + BOM.len());
            self.revision += 1;
        }
        (self.choice, self.has_new_text) = (Choice::declared(coding), true);
        Ok(())
    }

    /// One node's text in another charset, unless it is the same there.
    fn converted(&self, old: &[u8], to: Coding, label: &str) -> Result<Option<Vec<u8>>, EditError> {
        let mut text = Splice::new(old);
        for (event, span) in Tokens::new(old, self.choice.coding) {
            if let Event::Value(value) = event
                && !is_plain(value.raw())
            {
                let encoded = encode(value, to, self.line_end);
                let Some(encoded) = encoded.filter(|it| is_in_named(label, to, it)) else {
                    let found = quote(value.text().as_bytes(), Charset::UTF_8);
                    let found = format!("{} cannot hold a value: {found}", to.charset);
                    return Err(EditError::new(EditErrorKind::Charset, found));
                };
                let inside = span.start + 1..span.end - 1;
                text.replace(inside).extend_from_slice(&encoded);
            }
        }
        Ok(text.finish())
    }

    /// Settles what the first text outside ASCII is written in. In a game that has had none, that
    /// is what `CA` names, or else UTF-8, which `CA` must then name.
    fn start_new_text(&mut self) -> Result<(), EditError> {
        if std::mem::replace(&mut self.has_new_text, true) {
            return Ok(());
        }
        let game = self.game_bytes();
        if is_plain(&game) {
            match (self.choice.rule, Charset::from_name(&self.label())) {
                // A BOM says it already, and the file may be UTF-16.
                (CharsetRule::Bom, None) => {}
                (CharsetRule::Bom | CharsetRule::Override, _) | (_, None) => self.declare()?,
                (_, Some(named)) => self.choice = Choice::declared(Coding::new(named, Pairs::None)),
            }
        }
        self.settle_escapes(&game);
        Ok(())
    }

    /// Most programs write Shift_JIS `十` as its bytes `8F 5C`, and some escape the `5C`. New text
    /// is written as most do, unless the game has such a character already and shows otherwise.
    fn settle_escapes(&mut self, game: &[u8]) {
        let pairs = self.charset().pairs();
        if !pairs.matter_in(game) {
            self.choice.coding = Coding::new(self.charset(), pairs);
        }
    }

    /// What the root's `CA` says, or nothing.
    fn label(&self) -> String {
        let label = NodeRef::new(self, ROOT).get("CA");
        label.map(|label| label.text().into()).unwrap_or_default()
    }
}

/// kifu reads ASCII and Latin-1 as windows-1252, but other programs take `CA` at its word. For
/// them, `€` is no character of `CA[ISO-8859-1]`.
fn is_in_named(label: &str, coding: Coding, encoded: &[u8]) -> bool {
    let lacking = match label.to_ascii_lowercase() {
        label if coding.charset != Charset::LATIN_1 || label.contains("1252") => return true,
        label if label.contains("ascii") => 0x80..=0xFF,
        _ => 0x80..=0x9F,
    };
    !encoded.iter().any(|byte| lacking.contains(byte))
}
