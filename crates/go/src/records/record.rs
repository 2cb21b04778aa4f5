//! A game as it is gathered from a record of any format.

use std::borrow::Cow;
use std::collections::BTreeMap;

use kifu::{Color, Writer};

use super::error::{Error, Quoted, Warnings};
use super::line::Line;
use super::tree::{Play, Property, Tree, start_game};
use crate::board::point::Point;
use crate::board::size::Size;

pub(super) struct Record {
    pub(super) size: Size,
    /// The stones that stand before the first move.
    pub(super) setup: BTreeMap<Point, Color>,
    pub(super) tree: Tree,
    pub(super) warnings: Warnings,
    info: Vec<Property>,
    /// The lines of `GC`.
    remarks: Vec<String>,
    /// The number that the record gave its latest move.
    move_number: u32,
    /// The moves since then that have no number. The next number may count them or not.
    unnumbered: u32,
}

impl Record {
    pub(super) fn new() -> Record {
        Record {
            size: Size::STANDARD,
            setup: BTreeMap::new(),
            tree: Tree::new(),
            warnings: Warnings::default(),
            info: Vec::with_capacity(16),
            remarks: Vec::new(),
            move_number: 0,
            unnumbered: 0,
        }
    }

    /// Sets a property of the game information, unless the value is blank. A no-break space
    /// becomes a plain one, so that a name is found as it is typed.
    pub(super) fn set(&mut self, name: &'static str, value: Line<'_>) {
        self.check_text(value);
        if !value.text.is_empty() {
            self.info.push((name, one_line(value.text)));
        }
    }

    /// Adds a line to the comment on the whole game, unless it is blank.
    pub(super) fn remark(&mut self, line: Line<'_>) {
        self.check_text(line);
        if !line.text.is_empty() {
            self.remarks.push(line.text.to_owned());
        }
    }

    /// Makes the comment on the whole game one list with commas, which starts with these items.
    pub(super) fn list_remarks(&mut self, first: &[&str]) {
        let items = first
            .iter()
            .copied()
            .chain(self.remarks.iter().map(|it| &**it));
        let list = one_line(&items.collect::<Vec<_>>().join(","));
        self.remarks = Vec::from_iter((!list.is_empty()).then_some(list));
    }

    /// Keeps a value that is not understood in the comment on the whole game.
    pub(super) fn keep_unread(&mut self, what: &str, value: Line<'_>) {
        let quoted = Quoted(value.text);
        self.warnings.left_out(
            value.number,
            format_args!("the {what} {quoted}, which is not understood; GC keeps its text"),
        );
        self.remarks.push(format!("{what}: {}", value.text));
    }

    /// Adds a line to a node's comment.
    pub(super) fn comment(&mut self, node: usize, line: Line<'_>) {
        self.check_text(line);
        self.tree[node].comment.extend([line.text, "\n"]);
    }

    /// Passes over a line that has no known meaning, with a warning unless it is blank.
    pub(super) fn skip(&mut self, line: Line<'_>) {
        if !line.text.is_empty() {
            let quoted = Quoted(line.text);
            self.warnings
                .left_out(line.number, format_args!("the line {quoted}"));
        }
    }

    fn check_text(&mut self, line: Line<'_>) {
        if !line.text.is_ascii() && line.text.contains(char::REPLACEMENT_CHARACTER) {
            let message = "some text could not be decoded; if it is not damaged, name its charset";
            self.warnings.charset(line.number, message);
        }
    }

    /// The point so far from the top left.
    pub(super) fn point(&self, line: Line<'_>, column: i64, row: i64) -> Result<Point, Error> {
        let coordinates = u8::try_from(column).ok().zip(u8::try_from(row).ok());
        coordinates
            .and_then(|(column, row)| Point::new(column, row))
            .filter(|&point| self.size.contains(point))
            .ok_or_else(|| {
                let (quoted, size) = (Quoted(line.text), self.size);
                Error::damaged(
                    line.number,
                    format_args!("{quoted} is off the {size} board"),
                )
            })
    }

    /// Whose turn it is after a node.
    pub(super) fn to_play(&self, node: usize) -> Color {
        match self.tree[node].play.map(|play| play.color) {
            Some(Color::Black) => Color::White,
            None if !self.setup.is_empty() => Color::White,
            _ => Color::Black,
        }
    }

    /// Adds the game's next move, which the record gives this number.
    pub(super) fn play(&mut self, line: Line<'_>, number: u32, play: Play) {
        let due = self.move_number.saturating_add(1);
        if !(due..=due.saturating_add(self.unnumbered)).contains(&number) {
            self.warnings.numbering(
                line.number,
                format_args!("move {number} stands where move {due} is due"),
            );
        }
        self.count(number);
        self.tree.add(self.tree.last(), Some(play));
    }

    pub(super) fn play_unnumbered(&mut self, play: Play) {
        self.unnumbered += 1;
        self.tree.add(self.tree.last(), Some(play));
    }

    /// Notes that a line has used up this move number.
    pub(super) fn count(&mut self, number: u32) {
        (self.move_number, self.unnumbered) = (number, 0);
    }

    pub(super) fn move_number(&self) -> u32 {
        self.move_number
    }

    pub(super) fn to_sgf(&self) -> String {
        let mut sgf = Vec::new();
        (self.tree.write(self.root(), &mut sgf)).expect("a tree's events follow the grammar");
        String::from_utf8(sgf).expect("the writer writes UTF-8")
    }

    /// Appends the game up to the end of its root, for a format that writes its moves by itself.
    pub(super) fn write_root(&self, sgf: &mut Vec<u8>) {
        start_game(&mut Writer::new(sgf), self.root()).expect("a root's events follow the grammar");
    }

    fn root(&self) -> impl Iterator<Item = (&'static str, Cow<'_, str>)> {
        let fixed = [("GM", "1"), ("FF", "4"), ("CA", "UTF-8")];
        let info = self.info.iter().map(|(name, value)| (*name, &**value));
        let borrowed = |(name, value)| (name, Cow::Borrowed(value));
        let remarks = (!self.remarks.is_empty()).then(|| ("GC", self.remarks.join("\n").into()));
        let stones = |name, color| {
            let stones = self.setup.iter().filter(move |&(_, &stone)| stone == color);
            stones.map(move |(point, _)| (name, point.to_string().into()))
        };
        (fixed.into_iter().map(borrowed))
            .chain([("SZ", self.size.to_sgf().into())])
            .chain(info.map(borrowed))
            .chain(remarks)
            .chain(stones("AB", Color::Black))
            .chain(stones("AW", Color::White))
    }
}

/// The text with a space for each control character and no-break space.
fn one_line(text: &str) -> String {
    match text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        true => text.to_owned(),
        false => text.replace(|c: char| c.is_control() || c == '\u{A0}', " "),
    }
}
