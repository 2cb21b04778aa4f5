//! GIB, the format of Tygem and eweiqi.
//!
//! ```text
//! \HS                          the header, of `\[KEY=value\]` lines
//! \[GAMEBLACKNAME=Ann (3K)\]
//! \HE
//! \GS                          the game
//! 2 1 0
//! 3 0 &4                       the last line's number
//! INI 0 1 0 &4 text            number 1: the handicap, and a comment
//! STO 0 2 1 15 3               number, colour (1 is Black), column and row from the top left
//! SKI 0 3                      a pass, by the side whose turn it is
//! \GE                          commentary may follow
//! ```

mod command;
mod commentary;
mod fields;

use self::command::{move_number, parse_move, split_command};
use super::charset::Evidence;
use super::error::Error;
use super::header;
use super::line::{self, Line, Lines};
use super::record::Record;
use crate::board::handicap::ThirdStone;

pub(super) const OPENING: &str = r"\HS";

/// The countries that `GIBOKIND` names, with their top-level domains.
const COUNTRIES: [(&[u8], &[u8]); 3] = [(b"Korea", b"kr"), (b"China", b"cn"), (b"Japan", b"jp")];

/// Numbered lines that are no move, and what they hold.
const LEFT_OUT: [(&str, &str); 3] = [
    ("REM", "the marks on dead stones"),
    ("DSC", "a DSC line, whose meaning is not known"),
    ("IDX", "an IDX line, whose meaning is not known"),
];

pub(super) fn is_start(bytes: &[u8]) -> bool {
    let lines = line::raw_lines(bytes).map(|(_, line)| line);
    let mut lines = lines.filter(|line| !line.is_empty());
    lines.any(|line| line.ends_with(OPENING.as_bytes()))
        && lines.next().is_some_and(|line| line.starts_with(br"\["))
}

pub(super) fn later_starts(bytes: &[u8]) -> Vec<usize> {
    line::later_starts(bytes, OPENING)
}

pub(super) fn charset_evidence(bytes: &[u8]) -> Evidence<'_> {
    let lines = line::raw_lines(bytes).map(|(_, line)| line);
    let value = |key: &[u8]| lines.clone().find_map(|line| line.strip_prefix(key));
    // Clients ruin the copies of the names in these lines, which would mislead the detector.
    let mut ruined: Vec<&[u8]> = vec![br"\[GAMETAG="];
    if value(br"\[GAMEBLACKNAME=").is_some() {
        ruined.extend([br"\[BUSERINFO=", br"\[WUSERINFO="].map(|key| &key[..]));
    }
    let is_sound = |line: &&[u8]| !ruined.iter().any(|key| line.starts_with(key));
    let sample = lines.clone().filter(|line| !line.is_ascii());
    let kind = value(br"\[GIBOKIND=").unwrap_or_default();
    Evidence {
        country: (COUNTRIES.into_iter())
            .find_map(|(name, tld)| kind.starts_with(name).then_some(tld)),
        ..Evidence::new(sample.filter(is_sound).collect::<Vec<_>>().join(&b'\n'))
    }
}

pub(super) fn read<'a>(mut lines: impl Lines<'a>, record: &mut Record) -> Result<(), Error> {
    let first = lines.clone().next().map_or(1, |line| line.number);
    let written = lines.clone().filter(|line| !line.text.is_empty());
    let last = written.last().map_or(first, |line| line.number);

    let before = lines
        .clone()
        .take_while(|line| !line.text.ends_with(OPENING));
    before.for_each(|line| record.skip(line));
    if !lines.any(|line| line.text.ends_with(OPENING)) {
        let message = r"found no \HS, the line that starts a GIB record";
        return Err(Error::damaged(first, message));
    }
    let header = lines.clone().take_while(|line| line.text != r"\GS");
    fields::read(header.filter(|line| line.text != r"\HE"), record)?;
    if !lines.any(|line| line.text == r"\GS") {
        let message = r"the record ends before \GS, the line that starts its moves";
        return Err(Error::damaged(last, message));
    }

    let mut game = Game::default();
    while let Some(line) = lines.next() {
        if line.text == r"\GE" {
            commentary::read(lines, record);
            return Ok(());
        }
        game.read_line(line, record)?;
    }
    if game.last_number == Some(record.move_number()) {
        let message =
            r"the record has no \GE; took it for whole, as it has all the moves it counts";
        record.warnings.guess(last, message);
        return Ok(());
    }
    let moves = record.tree.last();
    let message = format!(r"the record is cut short: it ends after {moves} moves, with no \GE");
    Err(Error::damaged(last, message))
}

/// What is known of the lines between `\GS` and `\GE`.
#[derive(Default)]
struct Game {
    /// Whether `INI` or a move has been read.
    has_begun: bool,
    /// The move number that the counters announce for the last line.
    last_number: Option<u32>,
}

impl Game {
    fn read_line(&mut self, line: Line<'_>, record: &mut Record) -> Result<(), Error> {
        let (words, comment) = line.text.split_once("&4").unwrap_or((line.text, ""));
        let (command, numbers) = split_command(words);
        let expected = |what| Err(Error::expected(line.number, what, line.text));
        if let Some((number, play)) =
            parse_move(line, (command, &numbers), record.tree.last(), record)?
        {
            record.play(line, number, play);
            self.has_begun = true;
            return Ok(());
        }
        match (command, &numbers[..]) {
            ("INI", _) if self.has_begun => return expected("a move"),
            ("INI", &[_, _, stones, ..]) => {
                let stones = header::handicap(line.with(&stones.to_string()))?;
                record.place_handicap(line, stones, ThirdStone::TopLeft)?;
                record.comment(0, line.with(comment));
            }
            ("INI", _) => return expected("a handicap such as INI 0 1 2 &4"),
            _ if !self.has_begun => {
                match (command.parse(), &numbers[..]) {
                    (Ok(number), [_]) => self.last_number = Some(move_number(number)),
                    (Ok(_), [_, _]) => {}
                    _ => record.skip(line),
                }
                return Ok(());
            }
            _ => {
                if read_other(command, line, record)
                    && let Some(&number) = numbers.get(1)
                {
                    record.count(move_number(number));
                }
            }
        }
        self.has_begun = true;
        Ok(())
    }
}

/// Reads a line that is no move, and tells whether its command is known.
fn read_other(command: &str, line: Line<'_>, record: &mut Record) -> bool {
    if let Some((_, what)) = LEFT_OUT.iter().find(|(known, _)| *known == command) {
        record.warnings.left_out(line.number, what);
    } else if command == "WIT" {
        record.tree.take_back();
        let message = "took WIT to take back one move";
        record.warnings.guess(line.number, message);
    } else if command != "SUR" {
        // `SUR` resigns, which the header's result says too.
        record.skip(line);
        return false;
    }
    true
}
