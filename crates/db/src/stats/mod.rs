//! A first look at an unknown database.

mod players;
pub(crate) mod tally;
pub(crate) mod wins;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use kifu::{Charset, Color};
use kifu_go::Size;

use self::players::Players;
use self::tally::{RESULTS, Tally};
use self::wins::Wins;
use crate::field::cell::Cell;
use crate::scan::item::Item;

/// The moves that one row of the lengths spans. The last row is open.
const LENGTH_STEP: u64 = 50;
const LENGTH_ROWS: usize = 9;
const PLAYERS_LISTED: usize = 10;

const UNKNOWN: &str = "unknown";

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
    results: Few<u8>,
    lengths: [u64; LENGTH_ROWS],
    charsets: Few<Charset>,
    repairs: Few<&'static str>,
    errors: Few<&'static str>,
    players: Players,
    wins: Option<Wins>,
}

/// Counts of a few distinct keys, which a search finds sooner than a map would.
#[derive(Clone, Debug)]
struct Few<K>(Vec<(K, u64)>);

impl<K> Default for Few<K> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: Copy + PartialEq> Few<K> {
    #[inline]
    fn add(&mut self, key: K) {
        match self.0.iter_mut().find(|(known, _)| *known == key) {
            Some((_, count)) => *count += 1,
            None => self.0.push((key, 1)),
        }
    }

    fn rows(&self, label: impl Fn(K) -> &'static str) -> Vec<(String, u64)> {
        by_count(
            self.0
                .iter()
                .map(|&(key, count)| (label(key).to_owned(), count)),
        )
    }
}

fn by_count(rows: impl Iterator<Item = (String, u64)>) -> Vec<(String, u64)> {
    let mut rows: Vec<_> = rows.collect();
    rows.sort_by_cached_key(|(label, count)| (Reverse(*count), label.clone()));
    rows
}

/// How often each value of something occurs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distribution {
    name: &'static str,
    rows: Vec<(String, u64)>,
    is_exact: bool,
}

impl Distribution {
    /// `years`, `sizes`, `results`, `lengths`, `charsets`, `repairs`, `errors` or `players`.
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

    /// Counts an item of a scan whose work is [`Tally::read`].
    #[inline]
    pub fn add(&mut self, item: &Item<'_, Tally>) {
        match item {
            Item::Game { output, value, .. } => self.add_game(value, output),
            _ => self.add_note(item),
        }
    }

    /// Counts an item of a scan whose work is [`Tally::pack`].
    #[doc(hidden)]
    #[inline]
    pub fn add_packed(&mut self, item: &Item<'_, ()>) {
        self.add_with_side(item, None);
    }

    /// The statistics of no games, which also count a player's [`wins`](Self::wins).
    #[doc(hidden)]
    pub fn of_player() -> Self {
        Self {
            wins: Some(Wins::default()),
            ..Self::default()
        }
    }

    /// What [`of_player`](Self::of_player) asked for.
    #[doc(hidden)]
    pub fn wins(&self) -> Option<&Wins> {
        self.wins.as_ref()
    }

    /// As [`add_packed`](Self::add_packed), for a game in which the player has this side.
    #[doc(hidden)]
    #[inline]
    pub fn add_with_side<T>(&mut self, item: &Item<'_, T>, side: Option<Color>) {
        let Item::Game { output, .. } = item else {
            return self.add_note(item);
        };
        let known = self.charsets.0.iter().map(|&(charset, _)| charset);
        if let Some((tally, names)) = Tally::unpack(output, known) {
            self.add_game(&tally, names);
            if let Some(wins) = &mut self.wins
                && let Some(names) = names.split_at_checked(tally.black_length.into())
            {
                wins.add(side, tally.winner(), names.into());
            }
        }
    }

    fn add_note<T>(&mut self, item: &Item<'_, T>) {
        match item {
            Item::Game { .. } | Item::RankedInDan | Item::Piece(_) => {}
            Item::Repair { repair, .. } => self.repairs.add(repair.code()),
            Item::Error(error) => self.errors.add(error.code()),
            Item::PassedOver(files) => self.passed_over += files,
            Item::Converted { warnings, .. } => {
                warnings
                    .iter()
                    .for_each(|warning| self.repairs.add(warning.code()));
            }
        }
    }

    fn add_game(&mut self, tally: &Tally, names: &[u8]) {
        self.games += 1;
        self.nodes += tally.nodes;
        self.moves += tally.moves;
        self.bytes += tally.bytes;
        *self.years.entry(tally.year).or_default() += 1;
        *self.sizes.entry(tally.size).or_default() += 1;
        self.results.add(tally.result);
        self.lengths[(tally.moves / LENGTH_STEP).min(LENGTH_ROWS as u64 - 1) as usize] += 1;
        self.charsets.add(tally.charset);
        if let Some((black, white)) = names.split_at_checked(tally.black_length.into()) {
            self.players.add(black);
            // Self-play is one game of that player's, not two.
            if white != black {
                self.players.add(white);
            }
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
        fn label<K: ToString>((key, count): (&Option<K>, &u64)) -> (String, u64) {
            (
                key.as_ref()
                    .map_or_else(|| UNKNOWN.to_owned(), K::to_string),
                *count,
            )
        }
        let known_first = self
            .years
            .range(Some(0)..)
            .chain(self.years.get_key_value(&None));
        let exact = |name, rows| Distribution {
            name,
            rows,
            is_exact: true,
        };
        vec![
            exact("years", known_first.map(label).collect()),
            exact("sizes", by_count(self.sizes.iter().map(label))),
            exact(
                "results",
                self.results.rows(|result| RESULTS[usize::from(result)]),
            ),
            exact("lengths", self.length_rows()),
            exact("charsets", self.charsets.rows(|charset| charset.name())),
            exact("repairs", self.repairs.rows(|code| code)),
            exact("errors", self.errors.rows(|code| code)),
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

    /// One line of JSON: the totals, an object of counts for each distribution, and `players_exact`.
    pub fn to_json(&self) -> Vec<u8> {
        let mut json = Vec::new();
        self.write_json(&mut json).expect("a Vec takes any write");
        json
    }

    fn write_json(&self, json: &mut impl Write) -> io::Result<()> {
        let Self {
            games,
            nodes,
            moves,
            bytes,
            passed_over,
            ..
        } = self;
        write!(
            json,
            r#"{{"games":{games},"nodes":{nodes},"moves":{moves},"bytes":{bytes},"passed_over":{passed_over}"#
        )?;
        for Distribution { name, rows, .. } in self.distributions() {
            write!(json, r#","{name}":"#)?;
            let counts = rows.iter();
            let counts =
                counts.map(|(label, count)| (&**label, Cell::Integer(count.cast_signed())));
            Cell::write_object(counts, json)?;
        }
        write!(json, r#","players_exact":{}"#, self.players.is_exact())?;
        if let Some(wins) = &self.wins {
            write!(json, r#","player":"#)?;
            wins.write_json(json)?;
        }
        writeln!(json, "}}")
    }
}
