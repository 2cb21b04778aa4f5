//! Writes events as SGF.

pub(crate) mod escape;

use std::io::{self, Write};

use escape::escape;

use crate::charset::Charset;
use crate::charset::coding::Escapes;
use crate::value::Value;
use crate::value::event::{Event, Ident};
use crate::value::order::{Last, Order};

/// A node starts a new line once the line is this long.
const LINE_LEN: usize = 72;

/// Writes games as SGF, always in UTF-8.
///
/// Values keep their own escapes, so that Compose values and unknown properties come through
/// unharmed, and get any that they lack. Line breaks become LF. A `CA` that names anything but
/// UTF-8 becomes `CA[UTF-8]`, even in a game that turns out to be plain ASCII.
///
/// # What reads back
///
/// Apart from that `CA`, reading the output gives the same events, with these limits:
///
/// - A name of capitals reads back in both modes. One that is spelled out, as `PlayerBlack`, is
///   written `PB`. One that is no property spelled out, as `b` or `MyNote`, is written as it is, and reads back
///   only with [`Options::recover`](crate::Options::recover).
/// - Recovery starts a new game at a variation that begins as only a root may, such as with `GM`.
///   Strict reading does not.
///
/// It makes many small writes, so give it a `Vec` or a `BufWriter`.
///
/// ```
/// use kifu::{Event, Ident, Value, Writer};
///
/// let mut writer = Writer::new(Vec::new());
/// for event in [
///     Event::StartVariation,
///     Event::Node,
///     Event::Property(Ident::new("C").unwrap()),
///     Event::Value(Value::literal("Ann [5k]")),
///     Event::EndVariation,
/// ] {
///     writer.write_event(event)?;
/// }
/// assert_eq!(writer.into_inner(), b"(;C[Ann [5k\\]])\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    declares_utf8: bool,
    /// The state before the event that is being written.
    order: Order,
    /// Bytes since the last line break that the writer made.
    line_len: usize,
    in_root: bool,
    in_charset: bool,
    root_has_charset: bool,
}

impl<W: Write> Writer<W> {
    /// Writes to `out`.
    pub fn new(out: W) -> Self {
        Self {
            out,
            declares_utf8: false,
            order: Order::BETWEEN_GAMES,
            line_len: 0,
            in_root: false,
            in_charset: false,
            root_has_charset: false,
        }
    }

    /// Makes every root say `CA[UTF-8]`, whatever it said before and even if it had no `CA`.
    ///
    /// kifu needs no such help, but programs that follow FF\[4\] read undeclared text as Latin-1.
    #[must_use]
    pub fn declare_utf8(mut self, declare: bool) -> Self {
        self.declares_utf8 = declare;
        self
    }

    /// Writes the next event.
    ///
    /// # Errors
    ///
    /// Those of the output, and [`io::ErrorKind::InvalidInput`] for an event that the grammar
    /// does not allow here. Nothing is written for such an event.
    // Inlined into a loop over events, each kind goes straight to its arm.
    #[inline(always)]
    pub fn write_event(&mut self, event: Event<'_>) -> io::Result<()> {
        let Some(next) = self.order.then(&event) else {
            return Err(misplaced(event, self.order.last));
        };
        match event {
            Event::StartVariation => self.start_variation(),
            Event::Node => self.node(),
            Event::Property(name) => self.property(name),
            Event::Value(value) => self.value(value),
            Event::EndVariation => self.end_variation(),
        }?;
        self.order = next;
        Ok(())
    }

    /// Writes a tree as one game.
    ///
    /// # Errors
    ///
    /// As for [`write_event`](Self::write_event).
    #[cfg(feature = "tree")]
    pub fn write_tree(&mut self, tree: &crate::tree::Tree<'_>) -> io::Result<()> {
        tree.events().try_for_each(|event| self.write_event(event))
    }

    /// Gives the output back, without flushing it.
    pub fn into_inner(self) -> W {
        self.out
    }

    #[inline(always)]
    fn put(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.line_len += bytes.len();
        self.out.write_all(bytes)
    }

    #[inline]
    fn break_line(&mut self) -> io::Result<()> {
        self.line_len = 0;
        self.out.write_all(b"\n")
    }

    fn start_variation(&mut self) -> io::Result<()> {
        self.end_root()?;
        if self.order.depth > 0 {
            self.break_line()?;
        }
        self.put(b"(")
    }

    fn end_variation(&mut self) -> io::Result<()> {
        self.end_root()?;
        self.put(b")")?;
        if self.order.depth == 1 {
            self.break_line()
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn node(&mut self) -> io::Result<()> {
        if self.order.last == Last::Start {
            (self.in_root, self.root_has_charset) = (self.order.depth == 1, false);
        } else if (self.in_root && self.end_root()?) || self.line_len >= LINE_LEN {
            self.break_line()?;
        }
        self.put(b";")
    }

    /// Finishes the root node, and tells whether that is where the writer was.
    fn end_root(&mut self) -> io::Result<bool> {
        if self.in_root && self.declares_utf8 && !self.root_has_charset {
            self.put(b"CA[UTF-8]")?;
        }
        Ok(std::mem::take(&mut self.in_root))
    }

    #[inline(always)]
    fn property(&mut self, name: Ident<'_>) -> io::Result<()> {
        if let &[letter] = name.raw() {
            self.in_charset = false;
            return self.put(&[letter]);
        }
        self.in_charset = name == "CA";
        self.root_has_charset |= self.in_charset;
        self.put(&name.name_bytes())
    }

    #[inline(always)]
    fn value(&mut self, value: Value<'_>) -> io::Result<()> {
        match value.raw() {
            // Most values are a point, which is the same in every charset and needs no escape.
            &[column @ b'a'..=b'z', row @ b'a'..=b'z'] if !self.in_charset => {
                self.put(&[b'[', column, row, b']'])
            }
            _ => self.text(value),
        }
    }

    #[inline(never)]
    fn text(&mut self, value: Value<'_>) -> io::Result<()> {
        let coding = value.coding();
        let names_utf8 = || Charset::from_name(&value.text()) == Some(Charset::UTF_8);
        if self.in_charset && (self.declares_utf8 || !names_utf8()) {
            return if self.order.last == Last::Property {
                self.put(b"[UTF-8]")
            } else {
                Ok(())
            };
        }
        if is_plain(value.raw()) {
            return [b"[", value.raw(), b"]"]
                .into_iter()
                .try_for_each(|piece| self.put(piece));
        }
        let text = coding.to_utf8(value.raw());
        let (text, has_escapes) = (text.as_bytes(), coding.escapes != Escapes::None);
        self.put(b"[")?;
        escape(text, has_escapes, Some(b"\n"), |piece| self.put(piece))?;
        self.put(b"]")
    }
}

#[cold]
fn misplaced(event: Event<'_>, last: Last) -> io::Error {
    let message = format!("SGF does not allow {event:?} after {last:?}");
    io::Error::new(io::ErrorKind::InvalidInput, message)
}

/// Whether text is printable ASCII with no bracket or backslash, and so is written as it is.
fn is_plain(text: &[u8]) -> bool {
    let is_plain = |byte: u8| matches!(byte, b' '..b'[' | b'^'..=b'~');
    // No early exit, so that the loop is vectorised.
    text.iter().fold(true, |all, &byte| all & is_plain(byte))
}
