//! Choosing games.

mod condition;
mod criterion;
pub(crate) mod name;
pub(crate) mod parse;
mod range;

use std::ops::RangeBounds;

use kifu::Color;
use kifu_go::{Date, Pattern, Rank, Size};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use self::criterion::{Criterion, InfoCriterion as Info, Reading, Test};
use self::name::PartOfName;
use self::range::Range;
use crate::error::ParseError;
use crate::record::Record;

const NAMES: &str = "player, black, white, whole-name, since, until, size, winner, rank, black-rank, \
                     white-rank, komi, handicap, moves, where, legal, sample, holdout, seed, shard, \
                     invert or limit";

/// Which games to take: those that meet every criterion.
///
/// Criteria are typed values, closures, or text as a user gives it to [`with`](Self::with). A game
/// whose value is not known meets no criterion on that value.
///
/// ```
/// use kifu_db::{Record, Selection};
///
/// let selection = Selection::new()
///     .komi(..=4.5)
///     .with("player", "seigen")?
///     .filter(|record| record.source().ends_with(".sgf"));
/// let game = kifu::games(b"(;PW[Go Seigen]KM[0];B[qd])").next().unwrap()?;
/// assert!(selection.matches(&Record::new("a.sgf", game)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Selection {
    /// The cheapest first.
    criteria: Vec<Criterion>,
    reading: Reading,
    /// Hashes below this are in the sample. A share of 1 needs the 65th bit.
    sample: Option<u128>,
    /// Hashes below this are held out.
    holdout: Option<u128>,
    seed: u64,
    /// From 0, and how many there are.
    shard: Option<(u64, u64)>,
    is_inverted: bool,
    limit: Option<u64>,
}

impl Selection {
    /// Takes every game.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a criterion that has the name and the value of one of the `kifu` command's flags. In a
    /// name, `_` may stand for `-`.
    ///
    /// | Name | Value |
    /// |---|---|
    /// | `player`, `black`, `white` | Part of a name. |
    /// | `whole-name` | `true` if those three give [whole names](Self::whole_name). |
    /// | `since`, `until` | A date, such as `2015`, `2015-06` or `30 June 2015`. |
    /// | `size` | A range of square boards, or `9x13`. |
    /// | `winner` | `B` or `W`. |
    /// | `rank`, `black-rank`, `white-rank` | A range. `rank` must hold for both players. |
    /// | `komi`, `handicap`, `moves` | A range. |
    /// | `where` | `FIELD~regex`, `FIELD!~regex` or a comparison such as `main_time>=600`, for any [`Field`](crate::Field) or `player`. A property that is neither of the root nor game information is sought in every node. |
    /// | `legal` | `true` for games with no illegal move; `false` asks nothing. |
    /// | `sample`, `seed` | A share, such as `0.01` or `1%`; an integer, 0 by default. |
    /// | `holdout` | A share. It leaves out the games that a `sample` of that share and `seed` takes. |
    /// | `shard` | `3/8`, counted from 1. |
    /// | `invert` | `true` to [`invert`](Self::invert) the selection. |
    /// | `limit` | The most games that a scan gives. |
    ///
    /// A range is `5`, `5..9`, `5-9`, `5..`, `5+` or `..9`, which include their ends, or a
    /// comparison such as `>5`. `whole-name`, `sample`, `holdout`, `seed`, `shard`, `invert` and
    /// `limit` replace their earlier value; all others add to it.
    ///
    /// With H(seed) the 64-bit XXH3 hash of [`Game::bytes`](kifu::Game::bytes), a game is in the
    /// sample when H(seed) < share × 2⁶⁴, and in shard K/N when H(0) mod N = K − 1. This will never
    /// change.
    ///
    /// ```
    /// use kifu_db::{Record, Selection};
    ///
    /// let games = Selection::new().with("size", "19")?;
    /// let (test, training) = (games.clone().with("sample", "5%")?, games.with("holdout", "5%")?);
    /// let record = Record::new("a.sgf", kifu::games(b"(;B[pd])").next().unwrap()?);
    /// assert_ne!(test.matches(&record), training.matches(&record));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The name is unknown, or the value is not understood as a whole.
    pub fn with(self, name: &str, value: &str) -> Result<Self, ParseError> {
        let text = &*parse::plain(value);
        Ok(match name.replace('_', "-").as_str() {
            "player" => self.player(value),
            "black" => self.player_of(Color::Black, value),
            "white" => self.player_of(Color::White, value),
            "whole-name" => self.whole_name(parse::switch(text)?),
            "since" => self.since(parse::date(text)?),
            "until" => self.until(parse::date(text)?),
            "size" => match text.parse() {
                Ok(size) => self.size(size),
                Err(_) => self.side(parse::sides(text)?),
            },
            "winner" => self.winner(parse::colour(text)?),
            "rank" => self.rank(parse::ranks(text)?),
            "black-rank" => self.rank_of(Color::Black, parse::ranks(text)?),
            "white-rank" => self.rank_of(Color::White, parse::ranks(text)?),
            "komi" => self.komi(parse::komi(text)?),
            "handicap" => self.handicap(parse::integers(text, "2..4")?),
            "moves" => self.moves(parse::integers(text, "50..200")?),
            "where" => self.and(Criterion::Where(value.parse()?)),
            "legal" if parse::switch(text)? => self.legal(),
            "legal" => self,
            "sample" => Self {
                sample: Some(hash_bound(parse::share(text)?)),
                ..self
            },
            "holdout" => Self {
                holdout: Some(hash_bound(parse::share(text)?)),
                ..self
            },
            "seed" => Self {
                seed: parse::integer(text)?,
                ..self
            },
            "shard" => Self {
                shard: Some(parse::shard(text)?),
                ..self
            },
            "invert" => self.invert(parse::switch(text)?),
            "limit" => self.limit(parse::integer(text)?),
            _ => return Err(ParseError::expected(NAMES, name)),
        })
    }

    /// Either player's name contains `part`. Letter case, accents, hyphens and spaces do not count.
    pub fn player(self, part: &str) -> Self {
        self.and_info(Info::Name(None, PartOfName::new(part)))
    }

    /// As [`player`](Self::player), for the player of one colour.
    pub fn player_of(self, colour: Color, part: &str) -> Self {
        self.and_info(Info::Name(Some(colour), PartOfName::new(part)))
    }

    /// Makes each name that is asked for, before or after this, stand for a player's whole name, so
    /// that `Dom` does not find Bovdom. Letter case, accents, hyphens and spaces still do not count.
    pub fn whole_name(mut self, needs_whole_name: bool) -> Self {
        self.reading.needs_whole_name = needs_whole_name;
        self
    }

    /// Both players' ranks are in the range, which runs from weaker to stronger.
    pub fn rank(self, range: impl RangeBounds<Rank>) -> Self {
        self.and_info(Info::Rank(None, Range::new(range)))
    }

    /// As [`rank`](Self::rank), for the player of one colour.
    pub fn rank_of(self, colour: Color, range: impl RangeBounds<Rank>) -> Self {
        self.and_info(Info::Rank(Some(colour), Range::new(range)))
    }

    /// The game is certain to have been played on or after the first day of `start`.
    pub fn since(self, start: Date) -> Self {
        self.and_info(Info::Since(start))
    }

    /// The game is certain to have been played on or before the last day of `end`.
    pub fn until(self, end: Date) -> Self {
        self.and_info(Info::Until(end))
    }

    /// The board has this size.
    pub fn size(self, size: Size) -> Self {
        self.and_info(Info::Size(size))
    }

    /// The board is square, with a side in the range.
    pub fn side(self, range: impl RangeBounds<u8>) -> Self {
        self.and_info(Info::Side(Range::new(range)))
    }

    /// This colour won.
    pub fn winner(self, colour: Color) -> Self {
        self.and_info(Info::Winner(colour))
    }

    /// The komi, in points, is in the range.
    pub fn komi(self, range: impl RangeBounds<f64>) -> Self {
        self.and_info(Info::Komi(Range::new(range)))
    }

    /// The number of handicap stones is in the range.
    pub fn handicap(self, range: impl RangeBounds<u32>) -> Self {
        self.and_info(Info::Handicap(Range::new(range)))
    }

    /// The number of moves on the main line is in the range.
    pub fn moves(self, range: impl RangeBounds<u64>) -> Self {
        self.and(Criterion::Moves(Range::new(range)))
    }

    /// The game is Go, and no move of any variation is illegal.
    pub fn legal(self) -> Self {
        self.and(Criterion::Legal)
    }

    /// The pattern holds in some position of the main line. [`Record::matched_at`] then tells when
    /// it first did. This replaces any earlier pattern.
    pub fn pattern(mut self, pattern: Pattern) -> Self {
        self.remove_pattern();
        self.and(Criterion::Pattern(pattern))
    }

    /// The one size of board that is asked for, or else 19 by 19.
    pub fn board_size(&self) -> Size {
        let size = |criterion: &Criterion| match criterion {
            Criterion::Info(Info::Size(size)) => Some(*size),
            _ => None,
        };
        self.criteria
            .iter()
            .find_map(size)
            .unwrap_or(Size::STANDARD)
    }

    /// `test` holds. It is called on any thread, and only for games that meet the other criteria.
    pub fn filter(self, test: impl Fn(&Record<'_>) -> bool + Send + Sync + 'static) -> Self {
        self.and(Criterion::Custom(Test::new(Box::new(test))))
    }

    /// Takes just the games that would otherwise be left out, whenever the criteria were added.
    ///
    /// A sample is inverted together with the criteria, so use a [`holdout`](Self::with) for the rest
    /// of one. The holdout, the shard and the limit apply to the result, so that workers can share an
    /// inverted selection like any other. With no criterion or sample, the shard is itself inverted,
    /// or else the holdout.
    pub fn invert(self, is_inverted: bool) -> Self {
        Self {
            is_inverted,
            ..self
        }
    }

    /// Makes a scan stop after so many selected games.
    pub fn limit(self, games: u64) -> Self {
        Self {
            limit: Some(games),
            ..self
        }
    }

    /// Whether the game is selected. The limit is the scan's business.
    #[inline]
    pub fn matches(&self, record: &Record<'_>) -> bool {
        let bytes = record.game().bytes();
        let is_below = |bound| u128::from(xxh3_64_with_seed(bytes, self.seed)) < bound;
        let is_in_shard = (self.shard).is_none_or(|(index, count)| xxh3_64(bytes) % count == index);
        let is_held_out = self.holdout.is_some_and(is_below);
        if self.sample.is_none() && self.criteria.is_empty() {
            return match self.shard {
                Some(_) => !is_held_out && is_in_shard != self.is_inverted,
                None => is_held_out == self.is_inverted,
            };
        }
        let is_met = || self.sample.is_none_or(is_below) && self.meets_criteria(record);
        is_in_shard && !is_held_out && is_met() != self.is_inverted
    }

    /// Whether the game meets every criterion on its content, whatever its hash.
    #[inline]
    pub(crate) fn meets_criteria(&self, record: &Record<'_>) -> bool {
        self.criteria
            .iter()
            .all(|criterion| criterion.is_met(record, self.reading))
    }

    /// Whether professionals are asked for, and the game's information fails only since it has a
    /// rank such as `9d`, which is how their collections write `9p`.
    #[inline]
    pub(crate) fn may_miss_professionals(&self, record: &Record<'_>) -> bool {
        let criteria = self.criteria.iter().map_while(|criterion| match criterion {
            Criterion::Info(criterion) => Some(criterion),
            _ => None,
        });
        if self.is_inverted || !criteria.clone().any(Info::asks_for_professionals) {
            return false;
        }
        let lenient = Reading {
            takes_dan_as_professional: true,
            ..self.reading
        };
        record.information().is_some_and(|info| {
            let are_met = |reading| criteria.clone().all(|it| it.is_met(info, reading));
            are_met(lenient) && !are_met(self.reading)
        })
    }

    pub(crate) fn is_inverted(&self) -> bool {
        self.is_inverted
    }

    pub(crate) fn games_allowed(&self) -> u64 {
        self.limit.unwrap_or(u64::MAX)
    }

    /// Leaves the limit to a caller that must see the games past it.
    pub(crate) fn take_limit(&mut self) -> u64 {
        self.limit.take().unwrap_or(u64::MAX)
    }

    /// Leaves the pattern to a caller that looks for it anyway, so that no game is played twice. It
    /// stays a criterion too if the limit or another criterion depends on it.
    pub fn take_pattern(&mut self) -> Option<Pattern> {
        let pattern = self.remove_pattern()?;
        let is_needed = self.limit.is_some() || self.criteria.iter().any(Criterion::needs_pattern);
        if is_needed && !self.is_inverted {
            *self = std::mem::take(self).pattern(pattern.clone());
        }
        Some(pattern)
    }

    fn remove_pattern(&mut self) -> Option<Pattern> {
        let is_pattern = |criterion: &mut Criterion| matches!(criterion, Criterion::Pattern(_));
        match self.criteria.extract_if(.., is_pattern).next()? {
            Criterion::Pattern(pattern) => Some(pattern),
            _ => None,
        }
    }

    fn and(mut self, criterion: Criterion) -> Self {
        self.criteria.push(criterion);
        self.criteria.sort_by_key(Criterion::cost);
        self
    }

    fn and_info(self, criterion: Info) -> Self {
        self.and(Criterion::Info(criterion))
    }
}

/// Scaling by a power of two is exact, so every machine finds the same bound.
fn hash_bound(share: f64) -> u128 {
    (share * (1u128 << 64) as f64).ceil() as u128
}
