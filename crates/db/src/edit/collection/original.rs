//! A collection's file as it was read: its bytes, its games, and what stands between them.

use std::io;
use std::ops::Range;
use std::path::Path;

use kifu::internal::with_bytes;
use kifu::{ErrorKind, Game, Options, Repair};
use kifu_input::Entry;

use crate::error::Error;
use crate::record::Repairs;
use crate::rewrite::guard::{Cause, Guard, Rewrite};
use crate::scan::Scan;
use crate::scan::item::{Given, Item};
use crate::scan::source::piece::Piece;
use crate::scan::source::utf16::Utf16;

pub(super) const BOM: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone)]
pub(super) struct Original {
    /// After decompression.
    pub(super) stored: Vec<u8>,
    pub(super) utf16: Option<Utf16>,
    /// The UTF-8 of a file that is UTF-16.
    converted: Vec<u8>,
    /// Each game without its bytes, and their span in the [text](Self::text).
    games: Vec<(Game<'static>, Range<usize>)>,
    pub(super) options: Options,
    /// It has been told what holds however the games are changed.
    pub(super) guard: Guard,
}

impl Default for Original {
    fn default() -> Self {
        Self {
            stored: Vec::new(),
            utf16: None,
            converted: Vec::new(),
            games: Vec::new(),
            options: Options::new().recover(true),
            guard: Guard::new(Rewrite::Edited),
        }
    }
}

impl Original {
    pub(super) fn read(input: &Entry, options: Options) -> Result<Self, Error> {
        let several = || {
            let cause = "a collection is one file; name one, as in games/a.sgf or games.zip!a.sgf";
            Error::io(input.name(), io::Error::other(cause))
        };
        if input.path().is_some_and(Path::is_dir) {
            return Err(several());
        }
        let mut original = Self {
            options,
            ..Self::default()
        };
        let (mut games, mut has_ended) = (Vec::new(), false);
        let scan = Scan::from_entries([input.clone()])
            .options(options)
            .repairs(Repairs::None);
        scan.jobs(1).pieces(true).run_with_pieces(
            || (),
            |(), record, _| {
                let game = record.game();
                Ok((with_bytes(*game, &[]), game.bytes().len(), doubt(game)))
            },
            |given| {
                match given {
                    Given::Item(Item::Error(error)) => return Err(error),
                    Given::Item(Item::Game { value, .. }) => {
                        let (game, length, doubt) = value;
                        games.push((game, length));
                        doubt.inspect(|&doubt| original.guard.note(doubt));
                    }
                    Given::Item(Item::Repair { repair, .. }) => original.guard.note(repair),
                    Given::Item(Item::PassedOver(_)) => original.guard.refuse(Cause::Archive),
                    Given::Item(_) => {}
                    Given::Piece(_) if has_ended => return Err(several()),
                    Given::Piece(piece) => {
                        original.add(&piece, games.drain(..));
                        has_ended = piece.end.is_some();
                    }
                }
                Ok(())
            },
        )?;
        if !has_ended {
            original.guard.refuse(Cause::Unread);
        }
        Ok(original)
    }

    /// Takes a piece, and its games with their lengths.
    fn add(&mut self, piece: &Piece, games: impl Iterator<Item = (Game<'static>, usize)>) {
        self.utf16 = piece.utf16;
        let before = self.text().len();
        self.games.extend(games.map(|(game, length)| {
            let start = before + (game.offset() - piece.offset) as usize;
            (game, start..start + length)
        }));
        self.stored.extend_from_slice(&piece.bytes);
        if let Some(utf16) = piece.utf16 {
            (self.converted).extend_from_slice(utf16.to_text(&piece.bytes).as_bytes());
        }
        if piece.source.member().is_some() {
            self.guard.refuse(Cause::Archive);
        } else if piece.source.is_converted {
            self.guard.refuse(Cause::NotSgf);
        }
    }

    /// The bytes that the games were found in.
    fn text(&self) -> &[u8] {
        self.utf16.map_or(&self.stored, |_| &self.converted)
    }

    pub(super) fn len(&self) -> usize {
        self.games.len()
    }

    pub(super) fn game(&self, index: usize) -> Game<'_> {
        let (game, span) = &self.games[index];
        with_bytes(*game, &self.text()[span.clone()])
    }

    /// Where a game stands, without the white space that an unclosed one ends in. After the last game,
    /// it is the end of the file.
    pub(super) fn place(&self, index: usize) -> Range<usize> {
        let end = self.text().len();
        let span = self.games.get(index).map_or(end..end, |it| it.1.clone());
        span.start..span.start + self.text()[span].trim_ascii_end().len()
    }

    /// The BOM by which a game in this place is read.
    pub(super) fn bom_before(&self, index: usize) -> Option<Range<usize>> {
        let before = self.text()[..self.place(index).start].trim_ascii_end();
        let start = before.strip_suffix(BOM)?.len();
        let is_in_gap = index == 0 || start >= self.place(index - 1).end;
        is_in_gap.then_some(start..before.len())
    }

    /// What goes with a game that is removed: its BOM, unless that is the file's, and its line end if
    /// it starts a line.
    pub(super) fn span_to_remove(&self, index: usize) -> Range<usize> {
        let (text, place) = (self.text(), self.place(index));
        let bom = self.bom_before(index).filter(|_| index > 0);
        let start = bom.map_or(place.start, |bom| bom.start);
        let starts_line =
            matches!(text[..start], [] | [.., b'\r' | b'\n']) || text[..start] == *BOM;
        let line_end = line_end_at(&text[place.end..]).filter(|_| starts_line);
        start..place.end + line_end.map_or(0, <[u8]>::len)
    }

    /// Whether the text after a game may be the rest of it, as in `(;B[aa]);W[bb])`. In a damaged game,
    /// a smiley may have been taken for its end.
    pub(super) fn may_have_tail(&self, index: usize) -> bool {
        let gap = &self.text()[self.place(index).end..self.place(index + 1).start];
        let mut after_values = gap.split(|&byte| byte == b']').skip(1);
        (gap.trim_ascii_start().starts_with(b";") && gap.contains(&b'['))
            || (gap.contains(&b')') && !self.game(index).is_grammatical())
            || after_values.any(|text| matches!(text.trim_ascii_start(), [b';' | b')', ..]))
    }

    /// Where the line after a game starts, unless the next game comes first.
    pub(super) fn line_after(&self, index: usize) -> Option<usize> {
        let gap = self.place(index).end..self.place(index + 1).start;
        let text = &self.text()[..gap.end];
        (gap.into_iter()).find_map(|at| Some(at + line_end_at(&text[at..])?.len()))
    }

    /// The first line end after the first game, or else in the whole file, or else LF.
    pub(super) fn line_end(&self) -> &'static [u8] {
        let text = self.text();
        let mut places = (self.place(0).end..text.len()).chain(0..text.len());
        (places.find_map(|at| line_end_at(&text[at..]))).unwrap_or(b"\n")
    }
}

fn line_end_at(text: &[u8]) -> Option<&'static [u8]> {
    let line_ends: [&[u8]; 4] = [b"\r\r\n", b"\r\n", b"\r", b"\n"];
    line_ends.into_iter().find(|end| text.starts_with(end))
}

fn doubt(game: &Game<'_>) -> Option<Repair> {
    let mut losses = game.has_doubtful_cut().then(|| game.losses())?;
    losses.find(|loss| loss.kind() == ErrorKind::DoubtfulCut)
}
