//! What the records say of their players: who has played whom, and what their copies call each.

use std::collections::BTreeMap;
use std::io;

use foldhash::{HashMap, HashSet};
use kifu::Color;
use kifu_go::{GameInfo, Outcome, Rank};

use super::spelling::Name;
use crate::dedupe::copies_of::Records;
use crate::edit::table::key;

/// No more records of one game are compared, which keeps the time linear.
const MOST_COMPARED: usize = 32;

/// The indexes of Black's and White's names.
type Players = [Option<usize>; 2];

/// The indexes of two names, in no order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Pair(pub(super) usize, pub(super) usize);

impl Pair {
    pub(super) fn new(one: usize, other: usize) -> Self {
        Self(one.min(other), one.max(other))
    }

    pub(super) fn other(self, name: usize) -> usize {
        if name == self.0 { self.1 } else { self.0 }
    }
}

/// Two names that copies give to one player.
#[derive(Debug)]
pub(super) struct Link {
    /// In how many different games.
    pub(super) games: u32,
    /// Where the first two such copies are.
    pub(super) example: String,
    /// The names that those two have for the opponent, if they differ too.
    pub(super) opponent: Option<Pair>,
}

#[derive(Debug, Default)]
pub(super) struct Evidence {
    /// In the order in which they were met.
    pub(super) names: Vec<Name>,
    pub(super) opponents: HashSet<Pair>,
    pub(super) links: BTreeMap<Pair, Link>,
}

/// A record, as far as it tells who had which colour.
struct Sides {
    place: String,
    players: Players,
    ranks: [Option<Rank>; 2],
    winner: Option<Color>,
}

impl Evidence {
    pub(super) fn gather(records: &mut Records, groups: &[Vec<u32>]) -> io::Result<Self> {
        let (mut evidence, mut indexes) = (Self::default(), HashMap::default());
        let mut players = Vec::new();
        for game in 0..records.len() {
            let info = records.read(game)?.map(|(.., info)| info);
            players.push(info.map_or([None; 2], |info| evidence.count(&info, &mut indexes)));
        }
        for group in groups {
            let mut seen = HashSet::default();
            let is_new = |game: &u32| {
                let players = players[*game as usize];
                players != [None; 2] && seen.insert(players)
            };
            let games = Vec::from_iter(group.iter().copied().filter(is_new).take(MOST_COMPARED));
            if games.len() > 1 {
                evidence.compare(records, &games, &players)?;
            }
        }
        Ok(evidence)
    }

    /// Names that a table cannot tell apart are one name, and one that it cannot hold is none.
    fn count(&mut self, info: &GameInfo<'_>, indexes: &mut HashMap<String, usize>) -> Players {
        let players = [info.black(), info.white()].map(|name| {
            let name = name.filter(|name| !name.trim().is_empty() && !name.contains('\0'))?;
            let index = *indexes.entry(key(&name).into()).or_insert_with(|| {
                self.names.push(Name::new(name.trim()));
                self.names.len() - 1
            });
            self.names[index].games += 1;
            Some(index)
        });
        if let [Some(black), Some(white)] = players {
            self.names[black].games -= u64::from(black == white);
            self.opponents.insert(Pair::new(black, white));
        }
        players
    }

    /// Takes records that have the same moves, each with other players.
    fn compare(
        &mut self,
        records: &mut Records,
        games: &[u32],
        players: &[Players],
    ) -> io::Result<()> {
        let mut sides = Vec::new();
        for &game in games {
            sides.push(records.read(game)?.map(|(source, number, info)| Sides {
                place: format!("{source} game {number}"),
                players: players[game as usize],
                ranks: [info.black_rank(), info.white_rank()],
                winner: info.result().and_then(Outcome::winner),
            }));
        }
        let mut counted = HashSet::default();
        for [first, second] in records.copies_among(games)? {
            let (Some(first), Some(second)) = (&sides[first], &sides[second]) else {
                continue;
            };
            let pairs = self.same_players(first, second);
            for &pair in &pairs {
                let link = self.links.entry(pair).or_insert_with(|| Link {
                    games: 0,
                    example: format!("{} and {}", first.place, second.place),
                    opponent: pairs.iter().copied().find(|&other| other != pair),
                });
                link.games += u32::from(counted.insert(pair));
            }
        }
        Ok(())
    }

    /// The different names that two copies have for a player. If one copy may have Black and White the
    /// wrong way round, only names that are much alike count.
    fn same_players(&self, first: &Sides, second: &Sides) -> Vec<Pair> {
        let pairs = |colors: [[usize; 2]; 2]| {
            let pair = |[a, b]: [usize; 2]| Some(Pair::new(first.players[a]?, second.players[b]?));
            let is_named = |name: usize| !self.names[name].is_anonymous();
            let pairs = colors.into_iter().filter_map(pair);
            Vec::from_iter(pairs.filter(|&Pair(a, b)| is_named(a) && is_named(b)))
        };
        let (mut straight, crossed) = (pairs([[0, 0], [1, 1]]), pairs([[0, 1], [1, 0]]));
        let is_alike = |&Pair(a, b): &Pair| self.names[a].is_like(&self.names[b]);
        let [black_rank, white_rank] = first.ranks;
        let has_crossed_ranks =
            black_rank != white_rank && second.ranks == [white_rank, black_rank];
        let has_other_winner = first.winner.zip(second.winner).is_some_and(|(a, b)| a != b);
        let may_be_swapped = crossed.iter().any(is_alike)
            || (!straight.iter().any(is_alike) && (has_crossed_ranks || has_other_winner));
        if may_be_swapped {
            straight.extend(crossed);
            straight.retain(is_alike);
        }
        straight.retain(|Pair(a, b)| a != b);
        straight
    }
}
