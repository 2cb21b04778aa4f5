//! One thing that is asked of a game.

use kifu::Color;
use kifu_go::{Date, GameInfo, Rank, Size};
use regex::{Regex, RegexBuilder};

use super::range::Range;
use crate::{Cell, Field, ParseError, Record};

#[derive(Clone, Debug)]
pub(super) enum Criterion {
    Info(InfoCriterion),
    Where {
        field: Field,
        regex: Regex,
        should_match: bool,
    },
    Moves(Range<u64>),
    Legal,
}

/// What the game information alone can answer. A colour of `None` stands for both players.
#[derive(Clone, Debug)]
pub(super) enum InfoCriterion {
    Name(Option<Color>, Regex),
    Rank(Option<Color>, Range<Rank>),
    Since(Date),
    Until(Date),
    Side(Range<u8>),
    Size(Size),
    Winner(Color),
    Komi(Range<f64>),
    Handicap(Range<u32>),
}

const NAMES: &str = "player, black, white, since, until, size, winner, rank, black-rank, white-rank, \
                     komi, handicap, moves, where, legal, sample, seed, shard or limit";

impl Criterion {
    pub(super) fn parse(name: &str, value: &str) -> Result<Self, ParseError> {
        use InfoCriterion as Info;
        let invalid = |expected| ParseError::expected(expected, value);
        let date = || {
            value
                .trim()
                .parse()
                .map_err(|_| invalid("a date such as 2015, 2015-06 or 2015-06-30"))
        };
        let ranks = || Range::parse(value, "5k..3d", |rank| rank.parse().ok());
        let finite = |text: &str| text.parse().ok().filter(|komi: &f64| komi.is_finite());
        Ok(Self::Info(match name.replace('_', "-").as_str() {
            "player" => Info::Name(None, part_of_name(value)?),
            "black" => Info::Name(Some(Color::Black), part_of_name(value)?),
            "white" => Info::Name(Some(Color::White), part_of_name(value)?),
            "since" => Info::Since(date()?),
            "until" => Info::Until(date()?),
            "size" => match value.parse() {
                Ok(size) => Info::Size(size),
                Err(_) => Info::Side(Range::parse(value, "9..13", |side| {
                    side.parse::<Size>().ok()?.side()
                })?),
            },
            "winner" => Info::Winner(match value.trim().to_lowercase().as_str() {
                "b" | "black" => Color::Black,
                "w" | "white" => Color::White,
                _ => return Err(invalid("B or W")),
            }),
            "rank" => Info::Rank(None, ranks()?),
            "black-rank" => Info::Rank(Some(Color::Black), ranks()?),
            "white-rank" => Info::Rank(Some(Color::White), ranks()?),
            "komi" => Info::Komi(Range::parse(value, "5.5..7.5", finite)?),
            "handicap" => {
                Info::Handicap(Range::parse(value, "2..4", |stones| stones.parse().ok())?)
            }
            "moves" => {
                return Range::parse(value, "50..200", |moves| moves.parse().ok()).map(Self::Moves);
            }
            "where" => return Self::parse_where(value),
            "legal" if value.eq_ignore_ascii_case("true") => return Ok(Self::Legal),
            "legal" => return Err(invalid("true or false")),
            _ => return Err(ParseError::expected(NAMES, name)),
        }))
    }

    fn parse_where(text: &str) -> Result<Self, ParseError> {
        let invalid = || ParseError::expected("NAME~REGEX or NAME!~REGEX, such as EV~Meijin", text);
        let (name, pattern) = text.split_once('~').ok_or_else(invalid)?;
        let negated = name.strip_suffix('!');
        Ok(Self::Where {
            field: negated.unwrap_or(name).parse()?,
            regex: Regex::new(pattern).map_err(|error| invalid_regex(&error, pattern))?,
            should_match: negated.is_none(),
        })
    }

    /// Orders criteria by how much of a game they may have to read.
    pub(super) fn cost(&self) -> u8 {
        match self {
            Self::Info(_) => 0,
            Self::Where { .. } => 1,
            Self::Moves(_) => 2,
            Self::Legal => 3,
        }
    }

    pub(super) fn is_met(&self, record: &Record<'_>) -> bool {
        match self {
            Self::Info(criterion) => record.header().is_some_and(|info| criterion.is_met(info)),
            Self::Where {
                field,
                regex,
                should_match,
            } => {
                let matches = match record.field(field) {
                    Cell::Null => false,
                    Cell::Text(text) => regex.is_match(&text),
                    number => regex.is_match(&number.to_string()),
                };
                matches == *should_match
            }
            Self::Moves(range) => range.contains(record.counts().ok().map(|counts| counts.moves())),
            Self::Legal => record.is_legal(),
        }
    }
}

impl InfoCriterion {
    fn is_met(&self, info: &GameInfo<'_>) -> bool {
        let players = |wanted: Option<Color>| {
            [Color::Black, Color::White]
                .into_iter()
                .filter(move |&colour| wanted.is_none_or(|c| c == colour))
        };
        match self {
            Self::Name(colour, part) => players(*colour).any(|colour| {
                let name = if colour == Color::Black {
                    info.black()
                } else {
                    info.white()
                };
                name.is_some_and(|name| part.is_match(&name))
            }),
            Self::Rank(colour, range) => players(*colour).all(|colour| {
                range.contains(if colour == Color::Black {
                    info.black_rank()
                } else {
                    info.white_rank()
                })
            }),
            Self::Since(start) => info
                .date()
                .is_some_and(|date| date.first_day() >= start.first_day()),
            Self::Until(end) => info
                .date()
                .is_some_and(|date| date.last_day() <= end.last_day()),
            Self::Side(range) => range.contains(info.size().and_then(Size::side)),
            Self::Size(size) => info.size() == Some(*size),
            Self::Winner(colour) => info.winner() == Some(*colour),
            Self::Komi(range) => range.contains(info.komi()),
            Self::Handicap(range) => range.contains(info.handicap()),
        }
    }
}

/// A regex folds the case of every script, and makes no copy of each name to do so.
fn part_of_name(part: &str) -> Result<Regex, ParseError> {
    let built = RegexBuilder::new(&regex::escape(part))
        .case_insensitive(true)
        .build();
    built.map_err(|error| invalid_regex(&error, part))
}

fn invalid_regex(error: &regex::Error, pattern: &str) -> ParseError {
    // The lines before the last one draw the pattern.
    let message = error.to_string();
    let cause = message
        .lines()
        .last()
        .unwrap_or_default()
        .trim_start_matches("error: ");
    ParseError::new(format_args!(
        "{cause} in the regular expression '{}'",
        kifu_output::printable(pattern)
    ))
}
