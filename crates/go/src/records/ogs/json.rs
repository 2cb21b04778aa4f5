//! The fields of a record that the SGF is made of. The goban library of OGS defines them.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{Deserializer, Visitor};
use serde_json::value::RawValue;

use crate::records::error::Error;

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub(super) struct Game<'a> {
    /// The API has the record here, and other types under some of the same names around it.
    gamedata: Field<'a>,
    pub(super) game_id: Field<'a>,
    pub(super) game_name: Field<'a>,
    pub(super) players: Option<Sides<Option<Player<'a>>>>,
    pub(super) rengo_teams: Field<'a>,
    pub(super) black_player_id: Field<'a>,
    pub(super) white_player_id: Field<'a>,
    pub(super) start_time: Field<'a>,
    pub(super) ranked: Field<'a>,
    pub(super) rules: Field<'a>,
    pub(super) komi: Field<'a>,
    pub(super) time_control: Field<'a>,
    pub(super) winner: Field<'a>,
    pub(super) outcome: Field<'a>,
    pub(super) width: Field<'a>,
    pub(super) height: Field<'a>,
    pub(super) handicap: Field<'a>,
    pub(super) free_handicap_placement: Field<'a>,
    /// It is there in games from the server that came before today's.
    pub(super) ogs_import: Field<'a>,
    pub(super) initial_state: Option<Sides<Field<'a>>>,
    pub(super) initial_player: Field<'a>,
    pub(super) moves: Field<'a>,
    /// The file that a user uploaded, in place of moves.
    pub(super) original_sgf: Field<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, expecting = "an object with `black` and `white`")]
pub(super) struct Sides<T: Default> {
    pub(super) black: T,
    pub(super) white: T,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, expecting = "a player", bound(deserialize = "'de: 'a"))]
pub(super) struct Player<'a> {
    pub(super) id: Field<'a>,
    pub(super) username: Field<'a>,
    /// Older records have this for `username`.
    pub(super) name: Field<'a>,
    pub(super) rank: Field<'a>,
    pub(super) professional: Field<'a>,
    pub(super) pro: Field<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"))]
pub(super) struct TimeControl<'a> {
    pub(super) system: Field<'a>,
    /// Older records have this for `system`.
    pub(super) time_control: Field<'a>,
    pub(super) speed: Field<'a>,
    pub(super) main_time: Field<'a>,
    pub(super) initial_time: Field<'a>,
    pub(super) total_time: Field<'a>,
    pub(super) periods: Field<'a>,
    pub(super) stones_per_period: Field<'a>,
    pub(super) period_time: Field<'a>,
    pub(super) time_increment: Field<'a>,
    pub(super) per_move: Field<'a>,
}

impl<'a> Game<'a> {
    /// Parses a record that starts on this line.
    pub(super) fn parse(text: &'a str, line: u64) -> Result<Game<'a>, Error> {
        let parse = |part: &'a str| match part.starts_with('{') {
            true => parse_part::<Game<'a>>(part, text, line),
            // Serde would also take a list for the fields in order.
            false => Err(Error::expected(line, "a record of OGS", part)),
        };
        let outer = parse(text)?;
        match outer.gamedata.0 {
            Some(inner) => parse(inner.get()),
            None => Ok(outer),
        }
    }

    /// Whether it has what tells a record of OGS from other JSON with `moves`.
    pub(super) fn is_of_ogs(&self) -> bool {
        let has_game = self.moves.is_given() || self.original_sgf.is_given();
        let of_board = [self.width, self.komi, self.initial_player];
        let of_server = [self.game_id, self.time_control, self.initial_player];
        let has_any = |fields: [Field<'_>; 3]| fields.into_iter().any(Field::is_given);
        let has_sides = self.players.is_some() || self.initial_state.is_some();
        has_game && has_any(of_board) && (has_sides || has_any(of_server))
    }
}

/// Parses a part of the record that starts on `line`.
pub(super) fn parse_part<'a, T: Deserialize<'a>>(
    part: &'a str,
    record: &str,
    line: u64,
) -> Result<T, Error> {
    serde_json::from_str(part).map_err(|error| {
        let before = &record[..part.as_ptr().addr() - record.as_ptr().addr()];
        let breaks = before.matches('\n').count() + error.line().saturating_sub(1);
        let place = match breaks {
            0 if !error.is_eof() => {
                format!(" at byte {} of the record", before.len() + error.column())
            }
            _ => String::new(),
        };
        Error::damaged(line + breaks as u64, cause(&error) + &place)
    })
}

/// The parser's message without its place, which counts from the start of what it was given.
fn cause(error: &serde_json::Error) -> String {
    /// A message quotes a string of the wrong type, however long.
    const LONGEST: usize = 160;
    if error.is_eof() {
        return "the record is cut short".to_owned();
    }
    let message = error.to_string();
    let (cause, _) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
    cause.chars().take(LONGEST).collect()
}

/// A value of any type, or none. Types have changed over the years, and an odd one in the game
/// information must not cost the game.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(transparent)]
pub(super) struct Field<'a>(#[serde(borrow)] Option<&'a RawValue>);

impl<'a> Field<'a> {
    /// Whether it is there, and not `null`.
    pub(super) fn is_given(self) -> bool {
        self.0.is_some()
    }

    /// The value as it is written.
    pub(super) fn json(self) -> &'a str {
        self.0.map_or("", RawValue::get)
    }

    pub(super) fn or(self, other: Field<'a>) -> Field<'a> {
        Field(self.0.or(other.0))
    }

    pub(super) fn parse<T: Deserialize<'a>>(self) -> Option<T> {
        serde_json::from_str(self.0?.get()).ok()
    }

    /// A number, which may be in quotation marks.
    pub(super) fn number(self) -> Option<f64> {
        let number: f64 = self.json().trim_matches('"').parse().ok()?;
        // Adding zero turns -0 into 0.
        number.is_finite().then_some(number + 0.0)
    }

    pub(super) fn flag(self) -> Option<bool> {
        match self.json() {
            "true" | "1" => Some(true),
            "false" | "0" => Some(false),
            _ => None,
        }
    }

    /// A string. Half of a surrogate pair, as in a title that was cut within an emoji, is replaced.
    pub(super) fn text(self) -> Option<Cow<'a, str>> {
        let inside = self.json().strip_prefix('"')?.strip_suffix('"')?;
        if !inside.contains('\\') {
            return Some(inside.into());
        }
        let mut json = serde_json::Deserializer::from_str(self.json());
        json.deserialize_bytes(LossyText).ok().map(Cow::Owned)
    }
}

struct LossyText;

impl Visitor<'_> for LossyText {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<String, E> {
        Ok(String::from_utf8_lossy(bytes).into_owned())
    }
}
