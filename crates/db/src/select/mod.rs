//! Choosing games.

mod criterion;
mod range;

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use self::criterion::Criterion;
use crate::error::ParseError;
use crate::record::Record;

/// Which games to take: those that meet every criterion.
///
/// Criteria have the names and values of the `kifu` command's flags.
///
/// | Name | Value |
/// |---|---|
/// | `player`, `black`, `white` | Part of a name, in any letter case. |
/// | `since`, `until` | `2015`, `2015-06` or `2015-06-30`. The game must be certain to lie within. |
/// | `size` | A range of square boards, or `9x13`. |
/// | `winner` | `B` or `W`. |
/// | `rank`, `black-rank`, `white-rank` | A range. `rank` must hold for both players. |
/// | `komi`, `handicap`, `moves` | A range. |
/// | `where` | `FIELD~regex` or `FIELD!~regex`, for any [`Field`](crate::Field). |
/// | `legal` | `true` for games with no illegal move; `false` asks nothing. |
/// | `sample`, `seed` | A share from 0 to 1; an integer, 0 by default. |
/// | `shard` | `3/8`, counted from 1. |
/// | `limit` | The most games that a scan gives. |
///
/// A range is `5`, `5..9`, `5..` or `..9`, and includes its ends.
///
/// With H(seed) the 64-bit XXH3 hash of [`Game::bytes`](kifu::Game::bytes), a game is in the sample
/// when H(seed) < share × 2⁶⁴, and in shard K/N when H(0) mod N = K − 1. This will never change.
///
/// ```
/// use kifu_db::{Record, Selection};
///
/// let selection = Selection::new().with("player", "seigen")?.with("komi", "..4.5")?;
/// let game = kifu::games(b"(;PW[Go Seigen]KM[0];B[qd])").next().unwrap()?;
/// assert!(selection.matches(&Record::new("a.sgf", game)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Selection {
    /// The cheapest first.
    criteria: Vec<Criterion>,
    /// Hashes below this are in the sample. A share of 1 needs the 65th bit.
    sample: Option<u128>,
    seed: u64,
    /// From 0, and how many there are.
    shard: Option<(u64, u64)>,
    limit: Option<u64>,
}

impl Selection {
    /// Takes every game.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a criterion. In a name, `_` may stand for `-`.
    ///
    /// `sample`, `seed`, `shard` and `limit` replace their earlier value; all others add to it.
    pub fn with(mut self, name: &str, value: &str) -> Result<Self, ParseError> {
        let whole = || {
            value
                .trim()
                .parse()
                .map_err(|_| ParseError::expected("a whole number", value))
        };
        match name {
            "sample" => self.sample = Some(sample(value)?),
            "seed" => self.seed = whole()?,
            "shard" => self.shard = Some(shard(value)?),
            "limit" => self.limit = Some(whole()?),
            "legal" if value.eq_ignore_ascii_case("false") => {}
            _ => {
                self.criteria.push(Criterion::parse(name, value)?);
                self.criteria.sort_by_key(Criterion::cost);
            }
        }
        Ok(self)
    }

    /// Whether the game meets every criterion. The limit is the scan's business.
    #[inline]
    pub fn matches(&self, record: &Record<'_>) -> bool {
        let bytes = record.game().bytes();
        self.shard
            .is_none_or(|(index, count)| xxh3_64(bytes) % count == index)
            && self
                .sample
                .is_none_or(|bound| u128::from(xxh3_64_with_seed(bytes, self.seed)) < bound)
            && self
                .criteria
                .iter()
                .all(|criterion| criterion.is_met(record))
    }

    pub(crate) fn games_allowed(&self) -> u64 {
        self.limit.unwrap_or(u64::MAX)
    }
}

fn sample(text: &str) -> Result<u128, ParseError> {
    let share = text
        .trim()
        .parse()
        .ok()
        .filter(|share| (0.0..=1.0).contains(share));
    let share: f64 =
        share.ok_or_else(|| ParseError::expected("a share from 0 to 1, such as 0.01", text))?;
    // Scaling by a power of two is exact, so every machine finds the same bound.
    Ok((share * (1u128 << 64) as f64).ceil() as u128)
}

fn shard(text: &str) -> Result<(u64, u64), ParseError> {
    let number = |text: &str| text.trim().parse::<u64>().ok();
    match text
        .split_once('/')
        .and_then(|(part, count)| number(part).zip(number(count)))
    {
        Some((part, count)) if (1..=count).contains(&part) => Ok((part - 1, count)),
        _ => Err(ParseError::expected(
            "K/N with K from 1 to N, such as 3/8",
            text,
        )),
    }
}
