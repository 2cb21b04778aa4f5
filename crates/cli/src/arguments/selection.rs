//! The flags that choose games, which every command shares.

use kifu_db::Selection;

use super::pattern::PatternArgs;
use crate::failure::Failure;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Selection (a game must meet all that are given)")]
#[command(group = clap::ArgGroup::new("names").multiple(true))]
#[command(group = clap::ArgGroup::new("shares").multiple(true))]
pub(crate) struct SelectionArgs {
    /// Either player's name contains this; twice for the games of a pair
    ///
    /// Letter case, accents, hyphens and spaces do not count.
    #[arg(long, value_name = "NAME", group = "names")]
    player: Vec<String>,

    /// Black's name contains this
    #[arg(long, value_name = "NAME", group = "names")]
    black: Option<String>,

    /// White's name contains this
    #[arg(long, value_name = "NAME", group = "names")]
    white: Option<String>,

    /// --player, --black and --white give whole names, so that Dom does not find Bovdom
    #[arg(long, requires = "names")]
    whole_name: bool,

    /// Played on or after 2015, 2015-06, 2015-06-30 or '30 June 2015'
    #[arg(long, value_name = "DATE")]
    since: Option<String>,

    /// Played on or before this; 2015 reaches to the end of that year
    #[arg(long, value_name = "DATE")]
    until: Option<String>,

    /// The board is 19, 9..13 or 9x13
    #[arg(long, value_name = "SIZE")]
    size: Option<String>,

    /// The winner is B or W
    #[arg(long, value_name = "COLOUR")]
    winner: Option<String>,

    /// Both players' ranks are 9p, 5k..3d, 4-6d, 5d+ or ..10k
    ///
    /// A range includes both its ends, and may leave one out; '>5d' and '<5d' work too. Ranks
    /// go by strength, and every professional is above every amateur. A game whose value is not
    /// known is in no range.
    #[arg(long, value_name = "RANGE")]
    rank: Option<String>,

    /// Black's rank is in this range
    #[arg(long, value_name = "RANGE")]
    black_rank: Option<String>,

    /// White's rank is in this range
    #[arg(long, value_name = "RANGE")]
    white_rank: Option<String>,

    /// Komi is 6.5, 5.5..7.5 or ..0.5
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true)]
    komi: Option<String>,

    /// The handicap is 0 or 2..4
    #[arg(long, value_name = "RANGE")]
    handicap: Option<String>,

    /// The main line has 100.. or 50..200 moves
    #[arg(long, value_name = "RANGE")]
    moves: Option<String>,

    /// A field or property matches or compares: 'EV~Meijin', 'main_time>=600', 'overtime=fischer'
    ///
    /// NAME~REGEX takes the games in which the expression matches some part of the text, and
    /// NAME!~REGEX takes all the others. Begin the expression with (?i) to ignore letter case.
    ///
    /// <, <=, > and >= compare numbers, ranks, and times such as 10m. = and != also take a range
    /// such as 2010..2015, or a whole text in any letter case. A null meets no comparison.
    ///
    /// NAME is a field of `kifu list`, or `player` for either name. A property that any node may
    /// hold, such as C or BL, is sought in all nodes.
    #[arg(long, value_name = "CONDITION")]
    r#where: Vec<String>,

    /// No move is illegal
    #[arg(long)]
    legal: bool,

    #[command(flatten)]
    pub(super) position: PatternArgs,

    /// Take about this share of the games, such as 0.01 or 1%
    ///
    /// The choice goes by a hash of each game's bytes, so it is the same on any machine and in any
    /// release.
    #[arg(long, value_name = "SHARE", group = "shares")]
    sample: Option<String>,

    /// Take the selected games that --sample SHARE leaves, as for training
    #[arg(long, value_name = "SHARE", group = "shares")]
    holdout: Option<String>,

    /// Take or hold out another sample [default: 0]
    #[arg(long, value_name = "N", requires = "shares")]
    seed: Option<String>,

    /// Take one of N parts, such as 3/8; parts count from 1, and each game is in just one
    #[arg(long, value_name = "K/N")]
    shard: Option<String>,

    /// Take the games that the other flags leave out; for the rest of a sample, use --holdout
    ///
    /// --holdout, --shard and --limit apply to the result. Only a --holdout or a --shard that stands
    /// alone is itself inverted.
    #[arg(long)]
    invert: bool,

    /// Stop after this many selected games
    #[arg(long, value_name = "N")]
    limit: Option<String>,
}

impl SelectionArgs {
    /// The first `--player`, if every selected game is that player's.
    pub(crate) fn player(&self) -> Option<&str> {
        let first = self.player.first().filter(|_| !self.invert);
        first.map(String::as_str)
    }

    pub(crate) fn build(&self) -> Result<Selection, Failure> {
        let legal = self.legal.then(|| "true".to_owned());
        let flags: [(&str, &[String]); 20] = [
            ("player", &self.player),
            ("black", self.black.as_slice()),
            ("white", self.white.as_slice()),
            ("since", self.since.as_slice()),
            ("until", self.until.as_slice()),
            ("size", self.size.as_slice()),
            ("winner", self.winner.as_slice()),
            ("rank", self.rank.as_slice()),
            ("black-rank", self.black_rank.as_slice()),
            ("white-rank", self.white_rank.as_slice()),
            ("komi", self.komi.as_slice()),
            ("handicap", self.handicap.as_slice()),
            ("moves", self.moves.as_slice()),
            ("where", &self.r#where),
            ("legal", legal.as_slice()),
            ("sample", self.sample.as_slice()),
            ("holdout", self.holdout.as_slice()),
            ("seed", self.seed.as_slice()),
            ("shard", self.shard.as_slice()),
            ("limit", self.limit.as_slice()),
        ];
        let mut selection = Selection::new()
            .invert(self.invert)
            .whole_name(self.whole_name);
        for (name, values) in flags {
            for value in values {
                let added = selection.with(name, value);
                selection =
                    added.map_err(|error| Failure::usage(format_args!("--{name}: {error}")))?;
            }
        }
        if let Some(pattern) = self.position.build(selection.board_size())? {
            selection = selection.pattern(pattern);
        }
        Ok(selection)
    }
}
