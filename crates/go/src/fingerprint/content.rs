//! Describes the whole tree of a record that its moves do not identify.

use std::cmp::Ordering;
use std::ops::Range;

use kifu::{Color, Event, Game};

use super::canonical::{Canonical, Orientation};
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::property::moves::{Move, Target};
use crate::property::points::{point_pair, split_pair};

/// How a property's values enter the description.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Omitted,
    Move,
    Points,
    Line,
    Label,
    Text,
}

impl Form {
    /// This table belongs to the fingerprint's definition, so it is not the library's table of
    /// properties, which may grow.
    fn of(name: &[u8], is_go: bool, on_main_line: bool) -> Form {
        match name {
            // These describe the file, and change when it is saved again.
            b"AP" | b"CA" | b"FF" => Form::Omitted,
            _ if !is_go => Form::Text,
            // These are in the description already.
            b"GM" | b"SZ" => Form::Omitted,
            b"AB" | b"AE" | b"AW" if on_main_line => Form::Omitted,
            b"B" | b"W" => Form::Move,
            b"AB" | b"AE" | b"AW" | b"CR" | b"DD" | b"MA" | b"SL" | b"SQ" | b"TB" | b"TR"
            | b"TW" | b"VW" => Form::Points,
            b"AR" | b"LN" => Form::Line,
            b"LB" => Form::Label,
            _ => Form::Text,
        }
    }
}

/// The part of a value that a symmetry changes.
#[derive(Clone, Copy, Debug)]
enum Geometry {
    None,
    Point(Point),
    Range(Point, Point),
    Line(Point, Point),
}

/// One value of the current node, with its property's name.
#[derive(Clone, Debug)]
struct Entry {
    name: Range<usize>,
    geometry: Geometry,
    text: Range<usize>,
    /// The geometry under the symmetry being tried, padded with zeros.
    letters: [u8; 4],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Content {
    entries: Vec<Entry>,
    /// The names and texts of the entries.
    bytes: Vec<u8>,
    /// The depth of the first node of each open variation.
    forks: Vec<u32>,
}

impl Content {
    pub(super) fn write(&mut self, game: &Game<'_>, size: Option<Size>, canonical: &mut Canonical) {
        let (mut depth, mut open_node, mut on_main_line) = (0u32, None, true);
        let (mut name, mut form) = (0..0, Form::Omitted);
        for event in game.events().map_while(Result::ok) {
            if !matches!(event, Event::Property(_) | Event::Value(_))
                && let Some(depth) = open_node.take()
            {
                self.write_node(depth, canonical);
            }
            match event {
                Event::StartVariation => self.forks.push(depth),
                Event::EndVariation => {
                    (depth, on_main_line) = (self.forks.pop().unwrap_or(0), false)
                }
                Event::Node => (open_node, depth) = (Some(depth), depth.wrapping_add(1)),
                Event::Property(ident) => {
                    let start = self.bytes.len();
                    self.bytes.extend_from_slice(&ident.name_bytes());
                    name = start..self.bytes.len();
                    form = Form::of(&self.bytes[start..], size.is_some(), on_main_line);
                }
                Event::Value(_) if form == Form::Omitted => {}
                Event::Value(value) => {
                    let raw = value.raw();
                    let parts = size.and_then(|size| split(raw, form, size));
                    let (geometry, text) = parts.unwrap_or((Geometry::None, raw));
                    let start = self.bytes.len();
                    unescape(text, &mut self.bytes);
                    let text = start..self.bytes.len();
                    self.entries.push(Entry {
                        name: name.clone(),
                        geometry,
                        text,
                        letters: [0; 4],
                    });
                }
            }
        }
    }

    fn write_node(&mut self, depth: u32, canonical: &mut Canonical) {
        let Content { entries, bytes, .. } = self;
        canonical.write_least(|orientation, out| {
            for entry in entries.iter_mut() {
                entry.letters = entry.geometry.letters(orientation);
            }
            let part = |range: &Range<usize>| &bytes[range.clone()];
            // The values of one property share their name, which may be too long to compare for each.
            let by_name = |a: &Entry, b: &Entry| {
                if a.name == b.name {
                    Ordering::Equal
                } else {
                    part(&a.name).cmp(part(&b.name))
                }
            };
            entries.sort_unstable_by(|a, b| {
                by_name(a, b)
                    .then(a.letters.cmp(&b.letters))
                    .then_with(|| part(&a.text).cmp(part(&b.text)))
            });
            out.push(b';');
            out.extend(depth.to_be_bytes());
            let counted = |out: &mut Vec<u8>, part: &[u8]| {
                out.extend((part.len() as u32).to_be_bytes());
                out.extend_from_slice(part);
            };
            for property in entries.chunk_by(|a, b| by_name(a, b).is_eq()) {
                out.push(b'P');
                counted(out, part(&property[0].name));
                for entry in property {
                    out.push(b'V');
                    out.extend(entry.letters);
                    counted(out, part(&entry.text));
                }
            }
        });
        entries.clear();
        bytes.clear();
    }
}

/// A value's geometry and the text beside it, if it has the form that its property should.
fn split(raw: &[u8], form: Form, size: Size) -> Option<(Geometry, &[u8])> {
    let geometry = match form {
        Form::Move => match Move::read_for_fingerprint(Color::Black, raw, size).target() {
            Target::Point(point) | Target::OffBoard(point) => Geometry::Point(point),
            Target::Pass => Geometry::None,
            Target::Unreadable => return None,
        },
        Form::Points => {
            let Rectangle {
                top_left,
                bottom_right,
            } = Rectangle::from_sgf(raw)?;
            Geometry::Range(top_left, bottom_right)
        }
        Form::Line => point_pair(raw).map(|(from, to)| Geometry::Line(from, to))?,
        Form::Label => {
            let (point, text) = split_pair(raw)?;
            return Some((Geometry::Point(Point::from_sgf(point)?), text));
        }
        Form::Omitted | Form::Text => return None,
    };
    Some((geometry, &[]))
}

impl Geometry {
    fn letters(self, orientation: Orientation) -> [u8; 4] {
        let ([a, b], [c, d]) = match self {
            Geometry::None => return [0; 4],
            Geometry::Point(point) => (orientation.apply(point).letters(), [0; 2]),
            Geometry::Range(from, to) => {
                let turned = Rectangle::new(orientation.apply(from), orientation.apply(to));
                (turned.top_left.letters(), turned.bottom_right.letters())
            }
            Geometry::Line(from, to) => (
                orientation.apply(from).letters(),
                orientation.apply(to).letters(),
            ),
        };
        [a, b, c, d]
    }
}

/// Drops escapes and soft line breaks, and makes every other line break `\n`. Unlike
/// `Value::text`, this goes byte by byte, so that no guess at the charset can change it.
fn unescape(mut raw: &[u8], out: &mut Vec<u8>) {
    fn after_line_break(bytes: &[u8]) -> Option<&[u8]> {
        match bytes {
            [b'\r', b'\n', rest @ ..] | [b'\n', b'\r', rest @ ..] | [b'\r' | b'\n', rest @ ..] => {
                Some(rest)
            }
            _ => None,
        }
    }
    loop {
        let escaped = raw.strip_prefix(b"\\");
        let unit = escaped.unwrap_or(raw);
        raw = match (after_line_break(unit), unit) {
            (Some(rest), _) if escaped.is_some() => rest,
            (Some(rest), _) => {
                out.push(b'\n');
                rest
            }
            (None, [byte, rest @ ..]) => {
                out.push(if matches!(byte, b'\t' | 0x0b | 0x0c) {
                    b' '
                } else {
                    *byte
                });
                rest
            }
            (None, []) => return,
        };
    }
}
