//! A game in a scan, with what has been found out about it so far.

use std::cell::{Cell, OnceCell, RefCell};

use kifu::{Arena, Error, ErrorKind, Event, Game, Repair, Tree};
use kifu_go::{Counts, Fingerprint, Fingerprinter, GameInfo, Matcher, Pattern, Replay};

/// Which of a game's repairs a [`Scan`](crate::Scan) reports.
///
/// Text after a source's last game belongs to no game, and is always reported. A doubtful cut is
/// reported even for a game that is not selected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repairs {
    /// Every repair.
    All,
    /// Those met in finding the game and in reading the [fields](Record::field) that were asked for.
    Met,
    /// None, for work that calls [`Game::repairs`] itself.
    None,
}

thread_local! {
    // Their memory is kept from game to game, without every caller having to carry them about.
    static REPLAY: RefCell<Replay> = RefCell::default();
    static FINGERPRINTER: RefCell<Fingerprinter> = RefCell::default();
    static MATCHER: RefCell<Matcher> = RefCell::default();
}

/// A game and its source. It reads no more of the game than is asked for, and nothing twice.
///
/// ```
/// let game = kifu::games(b"(;PB[Ann];B[pd];W[dp])").next().unwrap()?;
/// let record = kifu_db::Record::new("a.sgf", game);
/// assert_eq!(record.info()?.black().unwrap(), "Ann");
/// assert_eq!(record.counts()?.moves(), 2);
/// # Ok::<(), kifu::Error>(())
/// ```
///
/// # Errors
///
/// A method fails only for a game that was read strictly and is not valid SGF.
#[derive(Debug)]
pub struct Record<'a> {
    source: &'a str,
    game: Game<'a>,
    info: OnceCell<Result<GameInfo<'a>, Error>>,
    counts: OnceCell<Result<Counts, Error>>,
    has_read_body: Cell<bool>,
    matched_at: Cell<Option<u32>>,
    tree_repairs: RefCell<Vec<Repair>>,
}

impl<'a> Record<'a> {
    /// A record of which nothing has been read yet.
    #[inline]
    pub fn new(source: &'a str, game: Game<'a>) -> Self {
        Self {
            source,
            game,
            info: OnceCell::new(),
            counts: OnceCell::new(),
            has_read_body: Cell::new(false),
            matched_at: Cell::new(None),
            tree_repairs: RefCell::default(),
        }
    }

    /// The path as given, or `archive.zip!folder/member.sgf`.
    #[inline]
    pub fn source(&self) -> &'a str {
        self.source
    }

    /// The game, with its bytes, number and events.
    #[inline]
    pub fn game(&self) -> &Game<'a> {
        &self.game
    }

    /// The game information, from the nodes up to the first move's.
    #[inline]
    pub fn info(&self) -> Result<&GameInfo<'a>, Error> {
        self.info
            .get_or_init(|| GameInfo::read(&self.game))
            .as_ref()
            .map_err(Clone::clone)
    }

    /// The numbers of moves and nodes, from every event.
    #[inline]
    pub fn counts(&self) -> Result<Counts, Error> {
        self.counts
            .get_or_init(|| Counts::read(self.whole()))
            .clone()
    }

    /// Builds the game's tree. A scan then also reports the repeated properties that it merged.
    pub fn tree<'tree>(&self, arena: &'tree Arena) -> Result<Tree<'tree>, Error>
    where
        'a: 'tree,
    {
        let tree = self.whole().tree(arena)?;
        self.tree_repairs.replace(tree.repairs().collect());
        Ok(tree)
    }

    /// How many moves had been played when the [pattern](crate::Selection::pattern) that selected
    /// this game first held. It is `None` if no pattern did.
    pub fn matched_at(&self) -> Option<u32> {
        self.matched_at.get()
    }

    pub(crate) fn has_pattern(&self, pattern: &Pattern) -> bool {
        let found = MATCHER.with_borrow_mut(|matcher| matcher.matched_at(pattern, self.whole()));
        self.matched_at.set(found.unwrap_or(None));
        self.matched_at().is_some()
    }

    #[inline]
    pub(crate) fn header(&self) -> Option<&GameInfo<'a>> {
        self.info().ok()
    }

    pub(crate) fn position(&self) -> Option<String> {
        REPLAY.with_borrow_mut(|replay| Some(replay.final_position(self.whole()).ok()?.to_string()))
    }

    pub(crate) fn is_legal(&self) -> bool {
        REPLAY.with_borrow_mut(|replay| replay.is_legal(self.whole()))
    }

    pub(crate) fn fingerprint(&self) -> Option<Fingerprint> {
        FINGERPRINTER.with_borrow_mut(|fingerprinter| fingerprinter.fingerprint(self.whole()).ok())
    }

    /// The game, for reading past its information.
    pub(crate) fn whole(&self) -> &Game<'a> {
        self.has_read_body.set(true);
        &self.game
    }

    /// Calls `report` with the wanted repairs, in the order of the input.
    #[inline]
    pub(crate) fn report(&self, wanted: Repairs, report: impl FnMut(Repair)) {
        if wanted == Repairs::None {
            return;
        }
        let mut repairs: Vec<Repair> = self.game.repairs().collect();
        repairs.extend(self.tree_repairs.take());
        if repairs.is_empty() {
            return;
        }
        if wanted == Repairs::Met && !self.has_read_body.get() {
            let end = self.end_of_info();
            repairs.retain(|repair| repair.span().start < end || is_met_in_framing(repair.kind()));
        }
        repairs.sort_by_key(|repair| repair.span().start);
        repairs.into_iter().for_each(report);
    }

    /// The offset where the first move's node ends.
    fn end_of_info(&self) -> u64 {
        let (mut events, mut counts) = (self.game.events(), Counts::default());
        for event in events.by_ref().flatten() {
            match event {
                Event::EndVariation => break,
                Event::Node if counts.moves() > 0 => break,
                _ => counts.push(event),
            }
        }
        events.span().end
    }
}

/// These decide where a game ends or how it is decoded, wherever in it they stand.
fn is_met_in_framing(kind: ErrorKind) -> bool {
    use ErrorKind as Kind;
    matches!(
        kind,
        Kind::UnclosedGame
            | Kind::UnclosedValue
            | Kind::DoubtfulCut
            | Kind::UnknownCharset
            | Kind::WrongCharset
            | Kind::GuessedCharset
    )
}
