//! The players of loaded games, to complete a name as it is typed.

use std::cmp::Reverse;

use foldhash::HashMap;
use kifu::Color;

use super::LoadedGames;
use crate::select::name::fold;

/// Each name of a player, with its number of games.
///
/// ```
/// use kifu_db::{LoadedGames, Scan};
///
/// let text = "(;PB[Lee Sedol]PW[Gu Li])(;PB[Lée Chang-ho]PW[Lee Sedol])".as_bytes();
/// let mut games = LoadedGames::new();
/// games.load(Scan::from_reader("memory", text), |_| Ok::<_, std::io::Error>(()))?;
/// assert!(games.players().containing("lee").eq([("Lee Sedol", 2), ("Lée Chang-ho", 1)]));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PlayerNames(Vec<Player>);

#[derive(Clone, Debug)]
struct Player {
    name: Box<str>,
    folded: Box<str>,
    games: u64,
}

impl PlayerNames {
    /// The names that have this part, as [`Selection::player`](crate::Selection::player) compares
    /// them. Those with the most games come first.
    pub fn containing(&self, part: &str) -> impl Iterator<Item = (&str, u64)> + use<'_> {
        let part = fold(part);
        let players = (self.0.iter()).filter(move |player| player.folded.contains(&part));
        players.map(|player| (&*player.name, player.games))
    }
}

impl LoadedGames {
    /// Lists the players.
    pub fn players(&self) -> PlayerNames {
        let mut counts = HashMap::<Box<str>, u64>::default();
        for record in self.records() {
            let name = |color| record.information()?.player(color);
            for name in [Color::Black, Color::White].into_iter().filter_map(name) {
                *counts.entry(name.into()).or_default() += 1;
            }
        }
        let mut counts = Vec::from_iter(counts);
        counts.sort_unstable_by(|a, b| (Reverse(a.1), &a.0).cmp(&(Reverse(b.1), &b.0)));
        let player = |(name, games): (Box<str>, u64)| Player {
            folded: fold(&name).into(),
            name,
            games,
        };
        PlayerNames(counts.into_iter().map(player).collect())
    }
}
