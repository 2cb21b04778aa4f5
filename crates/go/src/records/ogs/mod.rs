//! The JSON of OGS, as its dump and its API give a game.
//!
//! `frame` finds the records in a stream without parsing them, so that other threads can do that.
//! `json` and `moves` parse one, `info` writes its game information, and `play` its stones and moves.

pub(super) mod frame;
mod info;
mod json;
mod moves;
mod play;
mod upload;

use std::borrow::Cow;
use std::io::Cursor;
use std::mem;

use memchr::memmem;

use self::frame::{OgsReader, OgsRecord};
use self::json::{Game, parse_part};
use self::moves::{Move, Shortcut};
use self::play::Start;
use super::converted::{Converted, MAX_LEN};
use super::error::{Error, Warnings};
use super::line::Line;
use super::record::Record;

/// Room for a usual root, and for a move such as `;B[pd]TU[14.596]`.
const ROOT_LEN: usize = 512;
const MOVE_LEN: usize = 20;

/// Whether there is a game among the first records. Any of them may be damaged, and the last cut.
pub(super) fn is_start(bytes: &[u8]) -> bool {
    let mut records = OgsReader::new(bytes);
    while let Ok(Some(record)) = records.next_record() {
        // The server's own order of keys saves each file of one game from being parsed twice.
        if record.bytes.starts_with(br#"{"white_player_id":"#) && has_own_keys(record.bytes) {
            return true;
        }
        let text = String::from_utf8_lossy(record.bytes);
        let is_game = match parse(&text, record.line) {
            Ok((game, _)) => game.is_of_ogs(),
            Err(_) => text.starts_with('{') && has_own_keys(record.bytes),
        };
        if is_game {
            return true;
        }
    }
    false
}

/// Tells a damaged record from other JSON. Records of chess also have players, moves and clocks.
fn has_own_keys(bytes: &[u8]) -> bool {
    const KEYS: [&str; 9] = [
        "\"disable_analysis\"",
        "\"game_name\"",
        "\"gamedata\"",
        "\"initial_player\"",
        "\"initial_state\"",
        "\"komi\"",
        "\"pause_on_weekends\"",
        "\"white_player_id\"",
        "\"width\"",
    ];
    let is_there = |key: &&str| memmem::find(bytes, key.as_bytes()).is_some();
    KEYS.into_iter().filter(is_there).nth(2).is_some()
}

/// Converts each record of a file. If it has none, that is an error.
pub(super) fn convert_all(bytes: Cow<'_, [u8]>) -> impl Iterator<Item = Result<Converted, Error>> {
    let (mut reader, mut is_first) = (OgsReader::new(Cursor::new(bytes)), true);
    std::iter::from_fn(move || {
        let empty = mem::take(&mut is_first).then(|| Err(Error::damaged(1, "the file is empty")));
        reader.next_record().ok()?.map(OgsRecord::convert).or(empty)
    })
}

impl OgsRecord<'_> {
    /// The game as SGF. Unless it was uploaded as SGF, it is all on one line, as in the dump.
    ///
    /// # Errors
    ///
    /// It is too long, is not JSON, or has no board or moves that can be read.
    pub fn convert(self) -> Result<Converted, Error> {
        if self.bytes.len() > MAX_LEN {
            return Err(Error::too_long(self.line, "a record of OGS", MAX_LEN));
        }
        let mut record = Record::new();
        let text = decode(self, &mut record.warnings);
        let place = Line {
            number: self.line,
            text: "",
        };
        let sgf = match Shortcut::of(&text).as_ref().and_then(Shortcut::parse) {
            Some((game, moves)) => to_sgf(&game, moves, place, &mut record)?,
            None => {
                let (game, moves) = parse(&text, self.line)?;
                to_sgf(&game, &moves, place, &mut record)?
            }
        };
        Ok(Converted::new(sgf, record.warnings))
    }
}

fn parse(text: &str, line: u64) -> Result<(Game<'_>, Vec<Move>), Error> {
    let game = Game::parse(text, line)?;
    let moves = match game.moves.is_given() {
        true => parse_part(game.moves.json(), text, line)?,
        false => Vec::new(),
    };
    Ok((game, moves))
}

fn to_sgf(
    game: &Game<'_>,
    moves: &[Move],
    place: Line<'_>,
    record: &mut Record,
) -> Result<String, Error> {
    if let Some(sgf) = game.original_sgf.text().filter(|sgf| !sgf.is_empty()) {
        return upload::to_sgf(place.with(&sgf), &mut record.warnings);
    }
    if !game.moves.is_given() {
        return Err(Error::damaged(
            place.number,
            "this is no game of OGS: it has no `moves`",
        ));
    }
    record.size = play::size(game, place)?;
    info::read(game, place, record);
    let start = Start::read(game, place, record)?;
    let mut sgf = Vec::with_capacity(ROOT_LEN + moves.len() * MOVE_LEN);
    record.write_root(&mut sgf);
    start.write_moves(moves, place, record, &mut sgf)?;
    sgf.extend_from_slice(b")\n");
    Ok(String::from_utf8(sgf).expect("the root is UTF-8, and the moves are ASCII"))
}

/// JSON is always UTF-8.
fn decode<'a>(record: OgsRecord<'a>, warnings: &mut Warnings) -> Cow<'a, str> {
    let (text, is_damaged) = encoding_rs::UTF_8.decode_without_bom_handling(record.bytes);
    if is_damaged {
        warnings.charset(record.line, "some bytes are not UTF-8, and were replaced");
    }
    text
}
