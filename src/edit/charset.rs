//! Keeping a game's text, its charset and its `CA` in step.

use super::Document;
use super::encode::{encode, is_plain};
use super::error::{EditError, EditErrorKind};
use super::node::{NodeRef, value_of};
use super::splice::Splice;
use super::store::ROOT;
use super::tokens::Tokens;
use crate::charset::choose::Choice;
use crate::charset::coding::Coding;
use crate::charset::pairs::Pairs;
use crate::charset::repertoire::Repertoire;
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
        let coding = self.choice.coding;
        let named = Repertoire::of(coding.charset, self.label());
        let is_held = |&value: &Value<'_>| {
            let encoded = encode(value, coding, self.line_end);
            encoded.is_some_and(|it| !is_new || named.holds(&it, coding))
        };
        if !values.iter().all(is_held) {
            self.declare_utf8()?;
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

    /// Makes `CA` name the game's charset, or UTF-8 if that name would not cover all of its text.
    pub(super) fn declare(&mut self) -> Result<(), EditError> {
        self.check_sure()?;
        let charset = self.charset();
        if Charset::from_name(self.label()) == Some(charset) {
            return Ok(());
        }
        if self.value_outside(charset.name()).is_some() {
            return self.declare_utf8();
        }
        self.write_values(ROOT, "CA", 0, &[charset.name().into()])
    }

    pub(super) fn declare_utf8(&mut self) -> Result<(), EditError> {
        self.convert(Charset::UTF_8, "")?;
        self.declare()
    }

    /// Whether the game, as a string, would be misread if it were saved with the `CA` that it has.
    pub(super) fn needs_utf8_declared(&self) -> bool {
        let is_named = |label| Charset::from_name(label) == Some(Charset::UTF_8);
        let is_utf8 =
            self.charset() == Charset::UTF_8 && (self.label().is_empty() || is_named(self.label()));
        !is_utf8 && !is_plain(&self.game_bytes())
    }

    /// Whether the charset is a guess from little text, or against a `CA` that kifu does not know, or
    /// the text belies it.
    pub(super) fn is_unsure(&self) -> bool {
        let is_guessed = matches!(
            self.choice.rule,
            CharsetRule::Detected | CharsetRule::Default
        );
        let is_unknown = |label: &str| !label.is_empty() && Charset::from_name(label).is_none();
        #[cfg(feature = "charsets")]
        if crate::charset::belied::is_belied(self.choice, self.values().map(|value| value.raw())) {
            return true;
        }
        self.choice.is_thin_alone || (is_guessed && is_unknown(self.label()))
    }

    /// A guess may be read, but never written. It is forgotten with the last text that it was for.
    fn check_sure(&mut self) -> Result<(), EditError> {
        if !self.is_unsure() {
            return Ok(());
        }
        if self.values().all(|value| is_plain(value.raw())) {
            self.choice = Choice::for_ascii(None);
            return Ok(());
        }
        let found = format!("it was read as {}", self.charset());
        Err(EditError::new(EditErrorKind::UnsureCharset, found))
    }

    /// The first value that other programs would misread if `CA` called the game's charset `label`.
    /// One that is damaged is so under any name.
    fn value_outside(&self, label: &str) -> Option<Value<'_>> {
        let named = Repertoire::of(self.charset(), label);
        self.values().find(|value| {
            !is_plain(value.raw())
                && !named.holds(value.raw(), value.coding())
                && !value.text().contains(char::REPLACEMENT_CHARACTER)
        })
    }

    fn values(&self) -> impl Iterator<Item = Value<'_>> {
        self.events().filter_map(value_of)
    }

    /// Rewrites every value that is not ASCII in `charset`, which `CA` calls `label`.
    fn convert(&mut self, charset: Charset, label: &str) -> Result<(), EditError> {
        self.check_sure()?;
        if charset == self.charset() {
            // A `CA` that stays as it is gets no worse.
            if let Some(value) = self.value_outside(label).filter(|_| label != self.label()) {
                return Err(cannot_hold(label, value));
            }
            self.settle_escapes(&self.game_bytes());
            self.has_new_text = true;
            return Ok(());
        }
        self.store.close_all_rooms();
        let coding = Coding::new(charset, charset.pairs());
        let named = Repertoire::of(charset, label);
        let mut texts = Vec::new();
        for index in self.store.subtree(ROOT) {
            let text = self.converted(self.store.text_of(index), coding, named);
            let text = text.map_err(|value| cannot_hold(label, value))?;
            texts.extend(text.map(|text| (index, text)));
        }
        let len = texts.iter().map(|(_, text)| text.len()).sum();
        self.store.check_size(len)?;
        for (index, text) in texts {
            self.store.set_text(index, &text)?;
            self.revision += 1;
        }
        if let Some(bom) = memchr::memmem::rfind(&self.before, BOM) {
            self.before.drain(bom..bom + BOM.len());
            self.revision += 1;
        }
        (self.choice, self.has_new_text) = (Choice::declared(coding), true);
        Ok(())
    }

    /// One node's text in another charset, unless it is the same there; or the value that is not in it.
    fn converted<'a>(
        &self,
        old: &'a [u8],
        to: Coding,
        named: Repertoire,
    ) -> Result<Option<Vec<u8>>, Value<'a>> {
        let mut text = Splice::new(old);
        for (event, span) in Tokens::new(old, self.choice.coding) {
            if let Event::Value(value) = event
                && !is_plain(value.raw())
            {
                let encoded = encode(value, to, self.line_end);
                let encoded = encoded.filter(|it| named.holds(it, to)).ok_or(value)?;
                let inside = span.start + 1..span.end - 1;
                text.replace(inside).extend_from_slice(&encoded);
            }
        }
        Ok(text.finish())
    }

    /// Settles what the first text outside ASCII is written in. In a game that has had none, that
    /// is what `CA` names, or else UTF-8, which `CA` must then name. A `CA` that is wrong is mended,
    /// since other programs would read the new text by it.
    pub(super) fn start_new_text(&mut self) -> Result<(), EditError> {
        if self.has_new_text {
            return Ok(());
        }
        self.check_sure()?;
        self.has_new_text = true;
        let game = self.game_bytes();
        if is_plain(&game) {
            match (self.choice.rule, Charset::from_name(self.label())) {
                // A BOM says it already, and the file may be UTF-16.
                (CharsetRule::Bom, None) => {}
                (CharsetRule::Bom | CharsetRule::Override, _) | (_, None) => self.declare()?,
                (_, Some(named)) => self.choice = Choice::declared(Coding::new(named, Pairs::None)),
            }
        } else if !self.label().is_empty() {
            self.declare()?;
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
    fn label(&self) -> &str {
        self.store.label.get_or_init(|| {
            let label = NodeRef::new(self, ROOT).get("CA");
            label.map(|label| label.text().into()).unwrap_or_default()
        })
    }
}

/// Corrects a `CA` that is false or unknown, and adds one if the game cannot be read without being told
/// its charset. A game whose charset is unsure stays as it is.
pub fn mend_declaration(document: &mut Document) -> Result<(), EditError> {
    let (label, rule) = (document.label(), document.choice.rule);
    let has_text = || !is_plain(&document.game_bytes());
    let is_faulty = match Charset::from_name(label) {
        Some(named) => named != document.charset() && has_text(),
        None if label.is_empty() => {
            matches!(rule, CharsetRule::Override | CharsetRule::Declared) && has_text()
        }
        // The file may be UTF-16, and its `CA` may say so.
        None => rule != CharsetRule::Bom,
    };
    if is_faulty && !document.is_unsure() {
        document.declare()?;
    }
    Ok(())
}

#[cold]
fn cannot_hold(label: &str, value: Value<'_>) -> EditError {
    let label = label.trim().escape_debug();
    let found = quote(value.text().as_bytes(), Charset::UTF_8);
    let found = format!("{label} cannot hold a value: {found}");
    EditError::new(EditErrorKind::Charset, found)
}
