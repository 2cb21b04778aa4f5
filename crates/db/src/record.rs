//! A game in a scan, with what has been found out about it so far.

use std::cell::{Cell, OnceCell, RefCell};

use kifu::{Arena, Error, ErrorKind, Event, Game, Repair, Tree};
use kifu_go::internal::{Changes, hits_in};
use kifu_go::{Counts, Fingerprint, Fingerprinter, GameInfo, Hit, Matcher, Pattern, Replay};

use crate::information::{Information, KeptInformation};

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

/// What is kept beside a loaded game, so that it need not be read again.
#[derive(Clone, Debug)]
pub(crate) struct Kept {
    pub(crate) information: KeptInformation,
    /// `None` if the game is not Go, or is better searched by its text.
    pub(crate) changes: Option<Changes>,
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
    kept: Option<&'a Kept>,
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
            kept: None,
            info: OnceCell::new(),
            counts: OnceCell::new(),
            has_read_body: Cell::new(false),
            matched_at: Cell::new(None),
            tree_repairs: RefCell::default(),
        }
    }

    #[inline]
    pub(crate) fn with_kept(mut self, kept: &'a Kept) -> Self {
        self.kept = Some(kept);
        self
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

    /// The numbers of moves and nodes.
    #[inline]
    pub fn counts(&self) -> Result<Counts, Error> {
        let read = || match (self.info.get(), self.whole()) {
            (Some(Ok(info)), _) => Ok(info.into()),
            (_, game) => Counts::read(game),
        };
        self.counts.get_or_init(read).clone()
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

    /// How many moves had been played at the first hit of the [pattern](crate::Selection::pattern)
    /// that selected this game. It is `None` if no pattern did.
    pub fn matched_at(&self) -> Option<u32> {
        self.matched_at.get()
    }

    pub(crate) fn has_pattern(&self, pattern: &Pattern) -> bool {
        let found = MATCHER.with_borrow_mut(|matcher| match self.changes() {
            Some(changes) => (hits_in(matcher, pattern, changes).next()).map(|hit| hit.moves()),
            None => matcher.matched_at(pattern, self.whole()).unwrap_or(None),
        });
        self.matched_at.set(found);
        found.is_some()
    }

    /// A game that is not Go has no hits.
    #[inline]
    pub(crate) fn visit_hits(
        &self,
        matcher: &mut Matcher,
        pattern: &Pattern,
        visit: impl FnMut(Hit<'_>),
    ) {
        match self.changes() {
            Some(changes) => hits_in(matcher, pattern, changes).for_each(visit),
            None => (matcher.hits(pattern, self.whole()).into_iter().flatten()).for_each(visit),
        }
    }

    #[inline]
    pub(crate) fn changes(&self) -> Option<&Changes> {
        self.kept?.changes.as_ref()
    }

    #[inline]
    pub(crate) fn information(&self) -> Option<&dyn Information> {
        match self.kept {
            Some(kept) => Some(&kept.information),
            None => Some(self.header()?),
        }
    }

    #[inline]
    pub(crate) fn header(&self) -> Option<&GameInfo<'a>> {
        self.info().ok()
    }

    pub(crate) fn replay<T>(&self, work: impl FnOnce(&mut Replay, &Game<'a>) -> T) -> T {
        REPLAY.with_borrow_mut(|replay| work(replay, self.whole()))
    }

    pub(crate) fn position(&self) -> Option<String> {
        self.replay(|replay, game| Some(replay.final_position(game).ok()?.to_string()))
    }

    pub(crate) fn is_legal(&self) -> bool {
        self.replay(Replay::is_legal)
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
        let mut own = self.game.repairs().peekable();
        if own.peek().is_none() && self.tree_repairs.borrow().is_empty() {
            return;
        }
        let mut repairs: Vec<Repair> = own.chain(self.tree_repairs.take()).collect();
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
