//! Where each record starts and ends.
//!
//! A record is an object, which its last brace ends. So there may be one a line, or they may be
//! pretty-printed, joined with `cat` or listed in an array. A record that never closes ends where a
//! line opens another at the same indentation, and any other text is a record of one line.

use std::io::{self, BufRead};

use memchr::{memchr, memchr_iter, memchr3};

use crate::records::converted::MAX_LEN;
use crate::records::line::BOM;

/// The JSON of one game of OGS, not yet parsed.
#[derive(Clone, Copy, Debug)]
pub struct OgsRecord<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) line: u64,
}

impl<'a> OgsRecord<'a> {
    /// A record that starts on this line of its file, from 1.
    pub fn new(bytes: &'a [u8], line: u64) -> Self {
        Self { bytes, line }
    }

    /// Its text. Of one that has more than [`MAX_LEN`] bytes, this is only the start.
    pub fn bytes(self) -> &'a [u8] {
        self.bytes
    }

    /// The line on which it starts.
    pub fn line(self) -> u64 {
        self.line
    }
}

/// Finds the records of OGS in a stream of UTF-8, and holds one at a time.
///
/// They may stand one a line, or be pretty-printed or in an array. A damaged line is one record,
/// whose conversion fails. Finding is far quicker than converting, which other threads can do.
///
/// ```
/// let dump = r#"{"width": 9, "height": 9, "moves": [[4, 4, 2500], [-1, -1]]}"#;
/// let mut reader = kifu_go::records::OgsReader::new(dump.as_bytes());
/// while let Some(record) = reader.next_record()? {
///     assert_eq!(record.convert()?.sgf(), "(;GM[1]FF[4]CA[UTF-8]SZ[9];B[ee]TU[2.5];W[])\n");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct OgsReader<R> {
    input: R,
    framer: Framer,
    /// The bytes that have been passed, and whether the last was a line break.
    offset: u64,
    is_after_break: bool,
}

impl<R: BufRead> OgsReader<R> {
    /// Reads `input` from its first line.
    pub fn new(input: R) -> Self {
        Self {
            input,
            framer: Framer::default(),
            offset: 0,
            is_after_break: false,
        }
    }

    /// The bytes and the lines that have been passed, if the last record ended with its line. A new
    /// reader that starts there finds the same records as this one will.
    pub fn whole_lines_passed(&self) -> Option<(u64, u64)> {
        (self.is_after_break).then_some((self.offset, self.framer.breaks))
    }

    /// The next record, or `None` at the end.
    ///
    /// # Errors
    ///
    /// Those of the input.
    pub fn next_record(&mut self) -> io::Result<Option<OgsRecord<'_>>> {
        let framer = &mut self.framer;
        framer.text.clear();
        loop {
            let bytes = self.input.fill_buf()?;
            if bytes.is_empty() {
                framer.state = State::Between;
            } else {
                let passed = framer.step(bytes);
                if let Some(&last) = bytes[..passed].last() {
                    self.is_after_break = last == b'\n';
                }
                self.offset += passed as u64;
                self.input.consume(passed);
                if framer.state != State::Between || framer.text.is_empty() {
                    continue;
                }
            }
            let is_too_long = framer.text.len() > MAX_LEN;
            return Ok((!framer.text.is_empty()).then(|| OgsRecord {
                bytes: match is_too_long {
                    true => &framer.text,
                    false => framer.text.trim_ascii_end(),
                },
                line: framer.breaks_before + 1,
            }));
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Between,
    /// In a record.
    Open,
    /// In a record, before the first character of one of its later lines.
    Indentation,
    /// After a record's last brace, on the same line.
    Closed,
    /// In text that no brace opened, or that follows the last one.
    RestOfLine,
}

#[derive(Debug, Default)]
struct Framer {
    state: State,
    /// The record so far.
    text: Vec<u8>,
    /// The line breaks so far, and those before the record.
    breaks: u64,
    breaks_before: u64,
    /// The indentation of the current line, and of the record's first.
    indent: usize,
    first_indent: usize,
    is_past_indent: bool,
    depth: usize,
    in_string: bool,
    is_escaped: bool,
}

/// Whether a byte may stand between records.
fn is_separator(byte: u8) -> bool {
    byte.is_ascii_whitespace() || b"[,]".contains(&byte) || BOM.contains(&byte)
}

impl Framer {
    /// Passes some of these bytes or changes its state, and gives the number passed.
    fn step(&mut self, bytes: &[u8]) -> usize {
        let byte = bytes[0];
        match self.state {
            State::Between | State::Closed if is_separator(byte) => {
                if byte == b'\n' {
                    self.state = State::Between;
                }
                self.count(byte);
                return 1;
            }
            State::Between => {
                (self.breaks_before, self.first_indent) = (self.breaks, self.indent);
                (self.depth, self.in_string, self.is_escaped) = (0, false, false);
                self.is_past_indent = true;
                self.state = match byte {
                    b'{' => State::Open,
                    _ => State::RestOfLine,
                };
            }
            State::Open => return self.pass_to_brace(bytes),
            State::Indentation if byte.is_ascii_whitespace() => {
                self.count(byte);
                return self.keep(&bytes[..1]);
            }
            State::Indentation if byte == b'{' && self.is_outside() => self.state = State::Between,
            State::Indentation => (self.state, self.is_past_indent) = (State::Open, true),
            State::Closed if byte == b'{' => self.state = State::Between,
            State::Closed => self.state = State::RestOfLine,
            State::RestOfLine if byte == b'\n' => self.state = State::Between,
            State::RestOfLine => {
                return self.keep(&bytes[..memchr(b'\n', bytes).unwrap_or(bytes.len())]);
            }
        }
        0
    }

    /// Whether the current line's indentation shows that it is no part of the record. Nothing does
    /// in one that was printed with line breaks but no indentation.
    fn is_outside(&self) -> bool {
        let is_flat = matches!(
            self.text[..],
            [b'{', b'\n', b'"', ..] | [b'{', b'\r', b'\n', b'"', ..]
        );
        self.indent <= self.first_indent && !is_flat
    }

    /// Passes the bytes up to the next brace or line break, and that too.
    fn pass_to_brace(&mut self, bytes: &[u8]) -> usize {
        let Some(at) = memchr3(b'{', b'}', b'\n', bytes) else {
            self.follow_strings(bytes);
            return self.keep(bytes);
        };
        self.follow_strings(&bytes[..at]);
        self.is_escaped = false;
        match bytes[at] {
            b'\n' => {
                // No string has a line break, so a lost quotation mark spoils only its line.
                (self.state, self.in_string) = (State::Indentation, false);
                self.count(b'\n');
            }
            _ if self.in_string => {}
            b'{' => self.depth += 1,
            _ if self.depth == 1 => self.state = State::Closed,
            _ => self.depth -= 1,
        }
        self.keep(&bytes[..=at])
    }

    fn follow_strings(&mut self, bytes: &[u8]) {
        if !self.is_escaped && memchr(b'\\', bytes).is_none() {
            self.in_string ^= memchr_iter(b'"', bytes).count() % 2 == 1;
            return;
        }
        for &byte in bytes {
            self.in_string ^= byte == b'"' && !self.is_escaped;
            self.is_escaped = byte == b'\\' && !self.is_escaped;
        }
    }

    /// Counts a byte towards lines and indentation.
    fn count(&mut self, byte: u8) {
        match byte {
            b'\n' => (self.breaks, self.indent, self.is_past_indent) = (self.breaks + 1, 0, false),
            b' ' | b'\t' if !self.is_past_indent => self.indent += 1,
            _ => {}
        }
    }

    /// Adds bytes to the record, unless that is too long already, and gives their number.
    fn keep(&mut self, bytes: &[u8]) -> usize {
        let room = (MAX_LEN + 1).saturating_sub(self.text.len());
        self.text.extend_from_slice(&bytes[..bytes.len().min(room)]);
        bytes.len()
    }
}
