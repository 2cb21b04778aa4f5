//! A first look at an unknown database.

mod json;
mod players;
mod rows;
pub(crate) mod tally;
mod time_controls;
pub(crate) mod wins;

use std::collections::BTreeMap;

use kifu_go::Size;

use self::players::Players;
use self::rows::{by_count, by_year, labelled};
use self::tally::{RESULTS, Tallied, Tally};
use self::time_controls::TimeControls;
use self::wins::Wins;
use crate::packed::unpack;
use crate::scan::item::Item;
use crate::select::name::PartOfName;

/// The moves that one row of the lengths spans. The last row is open.
const LENGTH_STEP: u64 = 50;
const LENGTH_ROWS: usize = 9;
const PLAYERS_LISTED: usize = 10;

/// Totals and distributions over any number of games, in bounded memory.
///
/// ```
/// use kifu_db::{Scan, Stats, Tally};
///
/// # let folder = tempfile::tempdir()?;
/// # std::fs::write(folder.path().join("a.sgf"), "(;DT[1933-10-16];B[qc];W[cd])")?;
/// let mut stats = Stats::new();
/// Scan::new([&folder]).run(Tally::read, |item| Ok::<_, std::io::Error>(stats.add(&item)))?;
/// assert_eq!((stats.games(), stats.moves()), (1, 2));
/// assert_eq!(stats.distributions()[0].rows(), [("1933".to_owned(), 1)]);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stats {
    games: u64,
    nodes: u64,
    moves: u64,
    bytes: u64,
    passed_over: u64,
    years: BTreeMap<Option<u16>, u64>,
    sizes: BTreeMap<Option<Size>, u64>,
    results: [u64; RESULTS.len()],
    lengths: [u64; LENGTH_ROWS],
    time_controls: TimeControls,
    charsets: Few,
    repairs: Few,
    errors: Few,
    players: Players,
    wins: Option<Wins>,
}

/// Counts of a few distinct labels, which a search finds sooner than a map would.
#[derive(Clone, Debug, Default)]
struct Few(Vec<(String, u64)>);

impl Few {
    #[inline]
    fn add(&mut self, label: &str) {
        match self.0.iter_mut().find(|(known, _)| known == label) {
            Some((_, count)) => *count += 1,
            None => self.0.push((label.to_owned(), 1)),
        }
    }

    fn rows(&self) -> Vec<(String, u64)> {
        by_count(self.0.iter().cloned())
    }
}

/// How often each value of something occurs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distribution {
    name: &'static str,
    rows: Vec<(String, u64)>,
    is_exact: bool,
}

impl Distribution {
    /// `years`, `sizes`, `results`, `lengths`, `time_controls`, `charsets`, `repairs`, `errors` or
    /// `players`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Labels and counts. Years and lengths are in their own order, all others by count.
    pub fn rows(&self) -> &[(String, u64)] {
        &self.rows
    }

    /// False if there were too many players to remember, so that a count may be too low.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }
}

impl Stats {
    /// The statistics of no games.
    pub fn new() -> Self {
        Self::default()
    }

    /// The statistics of no games, which also count the [`wins`](Self::wins) of the player whose
    /// `name` it is, as a [`Selection`](crate::Selection) takes it.
    pub fn of_player(name: &str) -> Self {
        Self {
            wins: Some(Wins::new(PartOfName::new(name))),
            ..Self::default()
        }
    }

    /// What [`of_player`](Self::of_player) asked for.
    pub fn wins(&self) -> Option<&Wins> {
        self.wins.as_ref()
    }

    /// Counts an item of a scan whose work is [`Tally::read`].
    #[inline]
    pub fn add(&mut self, item: &Item<'_, Tally>) {
        match item {
            Item::Game { output, .. } => {
                unpack(output).take(1).for_each(|game| self.add_game(&game))
            }
            Item::Repair { repair, .. } => self.repairs.add(repair.code()),
            Item::Error(error) => self.errors.add(error.code()),
            Item::PassedOver(files) => self.passed_over += files,
            Item::Converted { warnings, .. } => {
                warnings.iter().for_each(|it| self.repairs.add(it.code()));
            }
            Item::RankedInDan => {}
        }
    }

    fn add_game(&mut self, game: &Tallied<'_>) {
        self.games += 1;
        self.nodes += game.nodes;
        self.moves += game.moves;
        self.bytes += game.bytes;
        let size = game
            .size
            .and_then(|(width, height)| Size::new(width, height));
        *self.years.entry(game.year).or_default() += 1;
        *self.sizes.entry(size).or_default() += 1;
        self.results[usize::from(game.result)] += 1;
        self.lengths[(game.moves / LENGTH_STEP).min(LENGTH_ROWS as u64 - 1) as usize] += 1;
        self.time_controls.add(game.time_control);
        self.charsets.add(game.charset);
        let [black, white] = game.short_names();
        self.players.add(black.as_bytes());
        // Self-play is one game of that player's, not two.
        if white != black {
            self.players.add(white.as_bytes());
        }
        if let Some(wins) = &mut self.wins {
            wins.add(game);
        }
    }

    /// The games that were read.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The nodes of all variations.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The moves of the main lines.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The size of the games, uncompressed.
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The files in folders and archives that were not opened, because of their names.
    pub fn passed_over(&self) -> u64 {
        self.passed_over
    }

    /// Every distribution, in the order in which [`Distribution::name`] lists them.
    pub fn distributions(&self) -> Vec<Distribution> {
        let results = RESULTS.map(String::from).into_iter().zip(self.results);
        let exact = |name, rows| Distribution {
            name,
            rows,
            is_exact: true,
        };
        vec![
            exact("years", by_year(&self.years)),
            exact("sizes", by_count(self.sizes.iter().map(labelled))),
            exact("results", by_count(results.filter(|&(_, count)| count > 0))),
            exact("lengths", self.length_rows()),
            exact("time_controls", self.time_controls.rows()),
            exact("charsets", self.charsets.rows()),
            exact("repairs", self.repairs.rows()),
            exact("errors", self.errors.rows()),
            Distribution {
                name: "players",
                rows: self.players.most_frequent(PLAYERS_LISTED),
                is_exact: self.players.is_exact(),
            },
        ]
    }

    fn length_rows(&self) -> Vec<(String, u64)> {
        let used = self
            .lengths
            .iter()
            .rposition(|&count| count > 0)
            .map_or(0, |last| last + 1);
        let row = |index: usize| {
            let start = index as u64 * LENGTH_STEP;
            let is_last = index + 1 == LENGTH_ROWS;
            let label = if is_last {
                format!("{start}+")
            } else {
                format!("{start}-{}", start + LENGTH_STEP - 1)
            };
            (label, self.lengths[index])
        };
        (0..used).map(row).collect()
    }
}
