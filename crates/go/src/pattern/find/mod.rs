//! Finds a pattern in a game.

mod candidates;
pub(crate) mod changes;
mod ever;
mod finds;
mod fixed;
pub(crate) mod follow;
pub(crate) mod hit;
mod image;
mod later;
mod look;
pub(super) mod plan;
mod play;
mod rest;
mod stones;

use kifu::Game;

use self::changes::{Changes, Recorder};
use self::finds::Finds;
use self::fixed::{Images, RequiredStone};
use self::follow::look::Following;
use self::hit::Hit;
use self::later::GameMoves;
use self::look::Memory;
use self::plan::Plan;
use self::play::play;
use self::stones::Stones;
use super::Pattern;
use crate::error::Error;
use crate::property::moves::Move;
use crate::replay::read_go_board;
use crate::replay::referee::Referee;

/// A game may have so many changes besides one for each of its bytes. That is room for any real
/// one, but not for `AB[aa:ZZ]` and `AE[aa:ZZ]` by turns.
const SPARE_CHANGES: usize = 1024;

/// The memory that looking for patterns needs. Keep one for many games: once it has grown, it
/// allocates nothing.
///
/// A pattern is tried after each move of the main line, after each node that sets up stones, and on
/// the empty board if the game starts with one. Moves are played as [`Replay`](crate::Replay) does.
///
/// ```
/// use kifu::Color;
/// use kifu_go::{Matcher, Pattern};
///
/// let three_three: Pattern = "+----\n|....\n|....\n|..X.\n|....".parse()?;
/// let game = kifu::games(b"(;B[pd];W[qq];B[dd];W[dp];B[pp])").next().unwrap()?;
/// let mut matcher = Matcher::new();
/// assert_eq!(matcher.matched_at(&three_three, &game)?, Some(2));
///
/// // White's stone in the game is the pattern's black one, so Black's answer is a white one.
/// let hit = matcher.hits(&three_three, &game)?.next().unwrap();
/// let answer = hit.next_moves().next().unwrap();
/// assert_eq!((answer.number(), answer.color()), (5, Color::White));
/// assert_eq!((answer.point().row(), answer.point().column()), (3, 3));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Each method fails if the game is not Go, has an impossible size, or was read strictly and is not
/// valid SGF.
#[derive(Clone, Debug)]
pub struct Matcher {
    referee: Referee,
    /// The main line of the last game.
    moves: Vec<Move>,
    memory: Box<Memory>,
    following: Box<Following>,
    recorder: Recorder,
    blocks: Vec<Stones>,
}

impl Matcher {
    /// A matcher for any patterns and games.
    pub fn new() -> Matcher {
        Matcher {
            referee: Referee::new(None),
            moves: Vec::new(),
            memory: Box::new(Memory::new()),
            following: Box::new(Following::new()),
            recorder: Recorder::default(),
            blocks: Vec::new(),
        }
    }

    /// How many moves had been played at the pattern's first hit, if it has any.
    pub fn matched_at(&mut self, pattern: &Pattern, game: &Game<'_>) -> Result<Option<u32>, Error> {
        // The first place where the stones hold need not be the first to have the moves.
        let has_sequence = pattern.plan().has_sequence();
        let mut hits = self.find(pattern, game, if has_sequence { usize::MAX } else { 1 })?;
        Ok(hits.next().map(|hit| hit.moves()))
    }

    /// Every hit, in the order of play.
    pub fn hits<'a>(
        &'a mut self,
        pattern: &'a Pattern,
        game: &Game<'_>,
    ) -> Result<impl ExactSizeIterator<Item = Hit<'a>> + use<'a>, Error> {
        self.find(pattern, game, usize::MAX)
    }

    fn find<'a>(
        &'a mut self,
        pattern: &'a Pattern,
        game: &Game<'_>,
        enough: usize,
    ) -> Result<impl ExactSizeIterator<Item = Hit<'a>> + use<'a>, Error> {
        let (plan, size) = (pattern.plan(), read_go_board(game)?);
        let mut looker = self.memory.start(plan, size, enough);
        play(
            (game, size),
            &mut self.referee,
            &mut self.moves,
            &mut looker,
        );
        let moves = GameMoves::listed(&self.moves, &mut self.blocks);
        Ok(hits(plan, &mut self.memory.finds, moves))
    }
}

/// Those of the finds that have the pattern's moves.
#[inline]
fn hits<'a>(
    plan: &'a Plan,
    finds: &'a mut Finds,
    moves: GameMoves<'a>,
) -> impl ExactSizeIterator<Item = Hit<'a>> + use<'a> {
    let hit = move |found| Hit { plan, found, moves };
    if plan.has_sequence() {
        finds.filter_map(|found| Some(hit(found).after_sequence()?.found));
    }
    finds.list.iter().copied().map(hit)
}

/// Replays a game once, for any number of searches. It is `None` for one that
/// [`Matcher::hits`] would refuse, and for one whose changes would take far more memory than its text.
pub fn read_changes(matcher: &mut Matcher, game: &Game<'_>) -> Option<Changes> {
    let (size, recorder) = (read_go_board(game).ok()?, &mut matcher.recorder);
    recorder.start(game.bytes().len() + SPARE_CHANGES);
    play(
        (game, size),
        &mut matcher.referee,
        &mut matcher.moves,
        recorder,
    );
    recorder.finish(size)
}

/// What [`Matcher::hits`] gives for the game of these changes.
pub fn hits_in<'a>(
    matcher: &'a mut Matcher,
    pattern: &'a Pattern,
    changes: &'a Changes,
) -> impl ExactSizeIterator<Item = Hit<'a>> + use<'a> {
    let plan = pattern.plan();
    let has = |required: RequiredStone| changes.ever_placed.has(required.bit);
    match plan
        .fixed_on(changes.size)
        .map_or(Images::MAX, |it| it.possible(has))
    {
        0 => matcher.memory.finds.clear(),
        images => {
            let looker = matcher.memory.start(plan, changes.size, usize::MAX);
            changes.show(&mut looker.only(images));
        }
    }
    let moves = GameMoves::of(changes, &mut matcher.moves, &mut matcher.blocks);
    hits(plan, &mut matcher.memory.finds, moves)
}

impl Default for Matcher {
    fn default() -> Matcher {
        Matcher::new()
    }
}
