//! A game's tree as one line of JSON.

use std::io::{self, Write};

use kifu::{Arena, Error, Event};
use kifu_output::write_json;

use super::merge::{self, Encoder};
use crate::record::Record;

/// `{"source", "game", "nodes": [{"parent", "properties"}]}`, with the nodes in file order.
pub fn json(arena: &mut Arena, record: &Record<'_>, output: &mut Vec<u8>) -> Result<(), Error> {
    merge::append(arena, record, output, |output, _| Flat::new(record, output))
}

/// `{"properties", "children": [...]}`, nested as deep as the game is long.
pub fn nested_json(
    arena: &mut Arena,
    record: &Record<'_>,
    output: &mut Vec<u8>,
) -> Result<(), Error> {
    merge::append(arena, record, output, |output, _| Nested::new(output))
}

pub(super) struct Flat<'a, W> {
    properties: Properties<W>,
    source: &'a str,
    number: u64,
    nodes: usize,
    /// The index of the next node's parent.
    parent: usize,
    /// The node that each open variation hangs from.
    forks: Vec<usize>,
}

impl<'a, W: Write> Flat<'a, W> {
    pub(super) fn new(record: &Record<'a>, output: W) -> Self {
        Self {
            properties: Properties::new(output),
            source: record.source(),
            number: record.game().number(),
            nodes: 0,
            parent: 0,
            forks: Vec::new(),
        }
    }

    fn root(&mut self) -> io::Result<()> {
        let output = &mut self.properties.output;
        output.write_all(br#"{"source":"#)?;
        write_json(self.source, &mut *output)?;
        output.write_all(br#","game":"#)?;
        write_json(&self.number, &mut *output)?;
        output.write_all(br#","nodes":[{"parent":null"#)
    }
}

impl<W: Write> Encoder<W> for Flat<'_, W> {
    #[inline(always)]
    fn push(&mut self, event: Event<'_>) -> io::Result<()> {
        match event {
            Event::Node => {
                if self.nodes == 0 {
                    self.root()?;
                } else {
                    self.properties.close(br#"]}},{"parent":"#)?;
                    write_index(self.parent, &mut self.properties.output)?;
                }
                self.parent = self.nodes;
                self.nodes += 1;
                self.properties.output.write_all(br#","properties":{"#)
            }
            // The game's own parentheses need no entry, so most games allocate nothing.
            Event::StartVariation => {
                self.forks.extend((self.nodes > 0).then_some(self.parent));
                Ok(())
            }
            Event::EndVariation => match self.forks.pop() {
                Some(fork) => {
                    self.parent = fork;
                    Ok(())
                }
                None => self.properties.close(b"]}}]}\n"),
            },
            Event::Property(_) | Event::Value(_) => self.properties.push(event),
        }
    }

    fn into_output(self) -> W {
        self.properties.output
    }
}

/// A write whose length is a constant needs no call to `memcpy`, and most games end before 1000.
#[inline(always)]
fn write_index(index: usize, output: &mut impl Write) -> io::Result<()> {
    let digit = |place| b'0' + (index / place % 10) as u8;
    match index {
        10..100 => output.write_all(&[digit(10), digit(1)]),
        100..1000 => output.write_all(&[digit(100), digit(10), digit(1)]),
        _ => write_json(&index, output),
    }
}

pub(super) struct Nested<W> {
    properties: Properties<W>,
    /// Whether the last node's `children` have yet to be opened.
    in_node: bool,
    after_variation: bool,
    open_nodes: usize,
    /// How many nodes were open when each open variation started.
    forks: Vec<usize>,
}

impl<W: Write> Nested<W> {
    pub(super) fn new(output: W) -> Self {
        Self {
            properties: Properties::new(output),
            in_node: false,
            after_variation: false,
            open_nodes: 0,
            forks: Vec::new(),
        }
    }

    #[inline(always)]
    fn open_children(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.in_node) {
            self.properties.close(br#"]},"children":["#)?;
        }
        Ok(())
    }

    fn end_variation(&mut self) -> io::Result<()> {
        self.open_children()?;
        self.after_variation = true;
        let output = &mut self.properties.output;
        while self.open_nodes > self.forks.last().copied().unwrap_or(0) {
            self.open_nodes -= 1;
            output.write_all(b"]}")?;
        }
        self.forks.pop();
        if self.forks.is_empty() {
            output.write_all(b"\n")?;
        }
        Ok(())
    }
}

impl<W: Write> Encoder<W> for Nested<W> {
    #[inline(always)]
    fn push(&mut self, event: Event<'_>) -> io::Result<()> {
        match event {
            Event::Node => {
                self.open_children()?;
                self.in_node = true;
                self.open_nodes += 1;
                self.properties.output.write_all(br#"{"properties":{"#)
            }
            Event::StartVariation => {
                self.forks.push(self.open_nodes);
                if std::mem::take(&mut self.after_variation) {
                    self.properties.output.write_all(b",")?;
                }
                Ok(())
            }
            Event::EndVariation => self.end_variation(),
            Event::Property(_) | Event::Value(_) => self.properties.push(event),
        }
    }

    fn into_output(self) -> W {
        self.properties.output
    }
}

/// The members of a node's `properties`.
///
/// Nearly every name and value is one or two letters that mean the same in any charset, in SGF and
/// in JSON, and those need no decoding.
struct Properties<W> {
    output: W,
    /// Whether a value was the last thing written, so that its array is open.
    after_value: bool,
}

impl<W: Write> Properties<W> {
    fn new(output: W) -> Self {
        Self {
            output,
            after_value: false,
        }
    }

    #[inline(always)]
    fn push(&mut self, event: Event<'_>) -> io::Result<()> {
        let output = &mut self.output;
        match event {
            Event::Property(name) => {
                if std::mem::take(&mut self.after_value) {
                    output.write_all(b"],")?;
                }
                match *name.raw() {
                    [a] => output.write_all(&[b'"', a, b'"', b':', b'[']),
                    [a, b @ b'A'..=b'Z'] if a.is_ascii_uppercase() => {
                        output.write_all(&[b'"', a, b, b'"', b':', b'['])
                    }
                    _ => write_json(&*name.name(), &mut *output)
                        .and_then(|()| output.write_all(b":[")),
                }
            }
            Event::Value(value) => {
                if std::mem::replace(&mut self.after_value, true) {
                    output.write_all(b",")?;
                }
                match *value.raw() {
                    [a @ b'a'..=b'z', b @ b'a'..=b'z'] => output.write_all(&[b'"', a, b, b'"']),
                    _ => write_json(&*value.text(), output),
                }
            }
            _ => Ok(()),
        }
    }

    /// Writes `text`, whose first byte is a `]` that is left out if no array is open.
    #[inline(always)]
    fn close(&mut self, text: &[u8]) -> io::Result<()> {
        if std::mem::take(&mut self.after_value) {
            self.output.write_all(text)
        } else {
            self.output.write_all(&text[1..])
        }
    }
}
