//! Which links are believed. One copy may name the wrong player, and one name may stand for many.

use std::cmp::Reverse;
use std::fmt;

use foldhash::HashMap;

use super::evidence::{Evidence, Pair};

/// No more of a name's links are weighed, and no person has more spellings. It keeps the time linear.
const MOST_SPELLINGS: usize = 64;
/// So many games do not have the same mistake.
const ENOUGH_GAMES: u32 = 3;
/// A name with so many games is more than a slip of the pen.
const WELL_KNOWN: u64 = 10;

/// Why two names stay apart, though copies have them for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    Opponents,
    Ambiguous,
    OneGame,
    Short,
    OtherPlayers,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Opponents => "they have played each other",
            Self::Ambiguous => "one of the two also stands for others",
            Self::OneGame => "each has many games",
            Self::Short => "one is only part of a name",
            Self::OtherPlayers => "the opponents' names differ too",
        })
    }
}

/// What is decided of one name.
#[derive(Clone, Copy, Debug)]
pub(super) struct Verdict {
    /// The name that replaces it.
    pub(super) person: usize,
    /// Its strongest link that is believed, or else its strongest.
    pub(super) link: Option<(Pair, Option<Doubt>)>,
}

/// Takes the links from the strongest to the weakest, and gives a verdict for each name.
pub(super) fn join(evidence: &Evidence) -> Vec<Verdict> {
    let names = &evidence.names;
    let mut pairs = Vec::from_iter(evidence.links.keys().copied());
    pairs.sort_by_key(|pair| Reverse(evidence.links[pair].games));
    let mut judge = Judge {
        evidence,
        partners: vec![Vec::new(); names.len()],
        bearers: HashMap::default(),
    };
    for (index, name) in names.iter().enumerate() {
        for form in name.short_forms() {
            judge.bearers.entry(form).or_default().push(index);
        }
    }
    for &Pair(one, other) in &pairs {
        judge.partners[one].push(other);
        judge.partners[other].push(one);
    }
    let mut verdicts =
        Vec::from_iter((0..names.len()).map(|person| Verdict { person, link: None }));
    let mut people = Vec::from_iter((0..names.len()).map(|name| vec![name]));
    for pair in pairs {
        let mut both = [pair.0, pair.1].map(|name| verdicts[name].person);
        let is_short = |name: usize| both.iter().any(|&it| names[name].is_short_for(&names[it]));
        let rank = |name: usize| {
            (
                names[name].is_unfit(),
                Reverse(names[name].games),
                is_short(name),
                name,
            )
        };
        if rank(both[0]) > rank(both[1]) {
            both.reverse();
        }
        let [kept, other] = both;
        let doubt = (kept != other).then(|| judge.doubt(pair, &people[kept], &people[other]));
        if doubt == Some(None) {
            for name in std::mem::take(&mut people[other]) {
                verdicts[name].person = kept;
                people[kept].push(name);
            }
        }
        for name in [pair.0, pair.1] {
            let (link, doubt) = (&mut verdicts[name].link, doubt.flatten());
            if link.is_none_or(|(_, earlier)| earlier.is_some() && doubt.is_none()) {
                *link = Some((pair, doubt));
            }
        }
    }
    verdicts
}

struct Judge<'a> {
    evidence: &'a Evidence,
    /// For each name, those that it is linked to, the strongest first.
    partners: Vec<Vec<usize>>,
    /// The names that have each short form.
    bearers: HashMap<&'a str, Vec<usize>>,
}

impl Judge<'_> {
    /// Takes a link, and the spellings of the two people whom it would make one.
    fn doubt(&self, pair: Pair, ours: &[usize], theirs: &[usize]) -> Option<Doubt> {
        let (one, other) = (&self.evidence.names[pair.0], &self.evidence.names[pair.1]);
        let are_known = one.games.min(other.games) >= WELL_KNOWN && one.has_script_of(other);
        if (ours.iter()).any(|&a| theirs.iter().any(|&b| self.have_played(a, b))) {
            Some(Doubt::Opponents)
        } else if ours.len() + theirs.len() > MOST_SPELLINGS {
            Some(Doubt::Ambiguous)
        } else if one.is_like(other) {
            None
        } else if self.is_ambiguous(pair.0, pair.1) || self.is_ambiguous(pair.1, pair.0) {
            Some(Doubt::Ambiguous)
        } else if self.is_too_short(pair.0, pair.1) || self.is_too_short(pair.1, pair.0) {
            Some(Doubt::Short)
        } else if self.may_have_wrong_heading(pair) {
            Some(Doubt::OtherPlayers)
        } else {
            (are_known && self.games(pair.0, pair.1) == 1).then_some(Doubt::OneGame)
        }
    }

    /// Whether `name` is short for `partner`, but has more games than copies show to be that player's,
    /// and is the more frequent or is short for someone else too.
    fn is_too_short(&self, name: usize, partner: usize) -> bool {
        let [short, full] = [name, partner].map(|it| &self.evidence.names[it]);
        if !short.is_short_for(full) || short.games <= self.games(name, partner).into() {
            return false;
        }
        let mut bearers = self.bearers[&*short.letters()].iter().take(MOST_SPELLINGS);
        short.games > full.games
            || bearers.any(|&other| {
                !self.evidence.names[other].is_like(full) && self.games(partner, other) == 0
            })
    }

    /// Whether all the evidence is one game whose records agree on neither player, as when one has
    /// the heading of another game.
    fn may_have_wrong_heading(&self, pair: Pair) -> bool {
        let is_unfounded = |Pair(one, other)| {
            let names = &self.evidence.names;
            self.games(one, other) == 1 && names[one].is_unlike(&names[other])
        };
        is_unfounded(pair)
            && self.evidence.links[&pair]
                .opponent
                .is_some_and(is_unfounded)
    }

    /// Whether `name` stands for others than `partner` too often to be one person's.
    fn is_ambiguous(&self, name: usize, partner: usize) -> bool {
        if self.have_played(name, name) || self.partners[name].len() > MOST_SPELLINGS {
            return true;
        }
        let (mut rival_games, mut has_played_a_rival) = (0, false);
        for &other in &self.partners[name] {
            if other != partner && self.is_rival(name, partner, other) {
                rival_games += self.games(name, other);
                has_played_a_rival |= self.have_played(partner, other);
            }
        }
        let games = self.games(name, partner);
        games <= 2 * rival_games && (games < ENOUGH_GAMES || has_played_a_rival)
    }

    /// Whether two partners of `name` seem to be two people. In two scripts, they would not look alike.
    fn is_rival(&self, name: usize, partner: usize, other: usize) -> bool {
        let [own, first, second] = [name, partner, other].map(|it| &self.evidence.names[it]);
        let may_be_one = !first.has_script_of(second)
            || second.is_like(own)
            || second.is_like(first)
            || second.is_part_of(first)
            || first.is_part_of(second)
            || self.games(partner, other) > 0;
        !may_be_one || self.have_played(partner, other)
    }

    fn games(&self, one: usize, other: usize) -> u32 {
        let link = self.evidence.links.get(&Pair::new(one, other));
        link.map_or(0, |link| link.games)
    }

    fn have_played(&self, one: usize, other: usize) -> bool {
        self.evidence.opponents.contains(&Pair::new(one, other))
    }
}
