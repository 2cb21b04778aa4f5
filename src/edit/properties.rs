//! Setting, adding and removing properties.

use super::Document;
use super::encode::is_plain;
use super::error::{EditError, EditErrorKind};
use super::node::NodeRef;
use super::repair::tighten_odd_names;
use super::splice::Splice;
use super::store::{NodeId, ROOT};
use super::tokens::Tokens;
use crate::charset::Charset;
use crate::error::quote;
use crate::value::Value;
use crate::value::buf::ValueBuf;
use crate::value::equal::same_value;
use crate::value::event::{Event, Ident};
use crate::value::properties::lookup;

/// A property with so many values gets a [room](super::room) for more.
const LONG_LIST: usize = 16;

impl Document {
    /// Gives a property this one value, where it stands, or else at the end of the node.
    ///
    /// Text is written in the game's charset. If that cannot hold it, as other programs know the
    /// charset that `CA` names, the game becomes UTF-8 and its `CA` says so.
    /// Setting the root's `CA` converts the game to that charset.
    ///
    /// ```
    /// let mut game = kifu::Document::parse(b"(;CA[Latin-1]PB[x]PW[y])")?;
    /// game.set(game.root(), "PB", "José")?;
    /// assert_eq!(game.save()?, b"(;CA[Latin-1]PB[Jos\xE9]PW[y])");
    ///
    /// game.set(game.root(), "PW", "김")?;
    /// assert_eq!(game.save()?, "(;CA[UTF-8]PB[José]PW[김])".as_bytes());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`EditErrorKind::NoSuchNode`], [`EditErrorKind::InvalidName`], and for `CA`,
    /// [`EditErrorKind::Charset`]. For `CA` and for text outside ASCII,
    /// [`EditErrorKind::UnsureCharset`].
    pub fn set(
        &mut self,
        node: NodeId,
        name: &str,
        value: impl Into<ValueBuf>,
    ) -> Result<(), EditError> {
        self.change(self.index(node)?, name, 0, &[value.into()])
    }

    /// Gives a property these values, or removes it if there are none.
    ///
    /// Each takes the place of the old value with the same number, which keeps its bytes if the two
    /// mean the same.
    ///
    /// # Errors
    ///
    /// As for [`set`](Self::set).
    pub fn set_all(
        &mut self,
        node: NodeId,
        name: &str,
        values: impl IntoIterator<Item: Into<ValueBuf>>,
    ) -> Result<(), EditError> {
        let values: Vec<_> = values.into_iter().map(Into::into).collect();
        self.change(self.index(node)?, name, 0, &values)
    }

    /// Adds a value after those that the property has, if any.
    ///
    /// # Errors
    ///
    /// As for [`set`](Self::set).
    pub fn add(
        &mut self,
        node: NodeId,
        name: &str,
        value: impl Into<ValueBuf>,
    ) -> Result<(), EditError> {
        let (index, values) = (self.index(node)?, [value.into()]);
        if self.add_in_room(index, name, values[0].as_value())? {
            return Ok(());
        }
        let kept = NodeRef::new(self, index).values(name).count();
        let mut lists = self.store.names_with_room(index);
        if kept >= LONG_LIST && !lists.iter().any(|it| it == name) {
            lists.push(name.into());
        }
        self.change(index, name, kept, &values)?;
        if !lists.is_empty() {
            self.store.open_rooms(index, lists, self.choice.coding);
        }
        Ok(())
    }

    /// Adds a value without reading its node, and tells whether there was room for that.
    fn add_in_room(&mut self, index: u32, name: &str, value: Value<'_>) -> Result<bool, EditError> {
        // After a `[`, an odd name may have to lose the white space around it.
        let needs_care = self.has_odd_names && value.raw().contains(&b'[');
        if needs_care || !self.store.has_room(index, name) {
            return Ok(false);
        }
        if !is_plain(value.raw()) {
            self.find_charset_for(&[value], true)?;
        }
        let mut bytes = Vec::new();
        self.write_value(value, &mut bytes);
        let is_added = self.store.fill_room(index, name, &bytes);
        self.revision += u64::from(is_added);
        Ok(is_added)
    }

    /// Removes a property, and tells whether the node had it.
    ///
    /// # Errors
    ///
    /// [`EditErrorKind::NoSuchNode`].
    pub fn remove(&mut self, node: NodeId, name: &str) -> Result<bool, EditError> {
        let is_there = self.node(node)?.get(name).is_some();
        if is_there {
            self.write_values(self.index(node)?, name, 0, &[])?;
        }
        Ok(is_there)
    }

    /// Replaces all but the first `kept` values, in a charset that can hold the new ones.
    fn change(
        &mut self,
        index: u32,
        name: &str,
        kept: usize,
        values: &[ValueBuf],
    ) -> Result<(), EditError> {
        let ident = self.check_name(name)?;
        if let (ROOT, "CA", 0, [label, ..]) = (index, name, kept, values) {
            self.convert_to_named(&label.as_value().text())?;
        }
        if !values.iter().all(|value| is_plain(value.as_value().raw())) {
            let old: Vec<_> = NodeRef::new(self, index).values(name).skip(kept).collect();
            let (mut texts, mut is_new) = (Vec::new(), false);
            for (at, new) in values.iter().map(ValueBuf::as_value).enumerate() {
                let old = old.get(at).copied();
                if !is_plain(new.raw()) && !old.is_some_and(|old| means_the_same(ident, old, new)) {
                    texts.push(new);
                    is_new |= !old.is_some_and(|old| has_same_text(old, new));
                }
            }
            self.find_charset_for(&texts, is_new)?;
        }
        self.write_values(index, name, kept, values)
    }

    /// A name such as Twixt's `b` is read only with recovery, so only a game that has such names
    /// gets more.
    fn check_name<'n>(&self, name: &'n str) -> Result<Ident<'n>, EditError> {
        let is_regular = name.bytes().all(|byte| byte.is_ascii_uppercase());
        let is_allowed = |ident: &Ident<'_>| is_regular || (self.has_odd_names && !ident.is_long());
        Ident::new(name).filter(is_allowed).ok_or_else(|| {
            let found = quote(name.as_bytes(), Charset::UTF_8);
            EditError::new(EditErrorKind::InvalidName, found)
        })
    }

    /// Replaces all but the first `kept` values by some that the charset can hold.
    pub(super) fn write_values(
        &mut self,
        index: u32,
        name: &str,
        kept: usize,
        values: &[ValueBuf],
    ) -> Result<(), EditError> {
        self.store.close_rooms(index);
        let old = self.store.text_of(index);
        let mut text = Splice::new(old);
        let mut values = values.iter().map(ValueBuf::as_value);
        let (mut wanted, mut seen, mut token_end, mut property_end) = (None, 0, 0, None);
        for (event, span) in Tokens::new(old, self.choice.coding) {
            match (event, wanted) {
                (Event::Property(found), _) => {
                    wanted = (found == name).then_some(found);
                    if wanted.is_some() && seen >= kept && values.len() == 0 {
                        text.replace(span.clone());
                    }
                }
                (Event::Value(old), Some(name)) => {
                    (seen, property_end) = (seen + 1, Some(span.end));
                    match (seen > kept).then(|| values.next()) {
                        Some(Some(new)) if !means_the_same(name, old, new) => {
                            self.write_value(new, text.replace(span.clone()));
                        }
                        // The white space inside a property goes with it.
                        Some(None) => _ = text.replace(token_end..span.end),
                        _ => {}
                    }
                }
                _ => {}
            }
            token_end = span.end;
        }
        if values.len() > 0 {
            // `CA` goes first, where it is found before any text that depends on it.
            let first = || old.iter().position(|&byte| byte == b';').map(|at| at + 1);
            let at = property_end.or_else(|| first().filter(|_| name == "CA"));
            let at = at.unwrap_or(old.len());
            let out = text.replace(at..at);
            out.extend(name.bytes().filter(|_| property_end.is_none()));
            values.for_each(|value| self.write_value(value, out));
        }
        self.set_text(index, text.finish())
    }

    /// Gives a node its new text, if it has one.
    pub(super) fn set_text(&mut self, index: u32, text: Option<Vec<u8>>) -> Result<(), EditError> {
        if let Some(mut text) = text {
            if self.has_odd_names {
                text = tighten_odd_names(&text, self.choice.coding).unwrap_or(text);
            }
            self.store.set_text(index, &text)?;
            self.revision += 1;
        }
        Ok(())
    }
}

/// Whether a value can keep its bytes. An unknown property may be composed, so its halves count.
fn means_the_same(name: Ident<'_>, old: Value<'_>, new: Value<'_>) -> bool {
    same_value(name, old, new)
        && (lookup(&name.name_bytes()).is_some() || old.compose() == new.compose())
}

/// Whether `new` brings no text outside ASCII that `old` lacks, as when a label is moved.
fn has_same_text(old: Value<'_>, new: Value<'_>) -> bool {
    let [old_text, new_text] = [old.raw(), new.raw()].map(|raw| {
        let ascii = raw.iter().take_while(|&&byte| is_plain(&[byte])).count();
        &raw[ascii..]
    });
    old.coding() == new.coding() && old_text == new_text
}
