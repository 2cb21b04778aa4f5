//! Replays a game straight from its events.

pub(crate) mod batch;
pub(crate) mod history;
pub(crate) mod referee;
pub(crate) mod step;
mod through;

use kifu::Game;

use self::referee::Referee;
use self::step::Step;
use self::through::{play_all_lines, play_main_line};
use crate::board::Board;
use crate::board::rules::Rules;
use crate::board::size::Size;
use crate::error::Error;
use crate::info::header::{Header, Slot};
use crate::property::action::Actions;
use crate::property::main_line::read_main_line;
use crate::property::moves::Move;

/// A board and the memory that replaying needs. Keep one for many games: once it has grown, it
/// allocates nothing.
///
/// Every move is executed as FF\[4\] says, even an illegal one: the stone replaces whatever is on
/// the point, then the opponent's chains without liberties go, and then its own.
///
/// ```
/// use kifu_go::{Illegal, Replay};
///
/// let mut replay = Replay::new();
/// let mut faults = Vec::new();
/// for game in kifu::games(b"(;SZ[3];B[aa];W[aa]) (;SZ[9];B[jj])") {
///     faults.extend(replay.main_line(&game?)?.filter_map(|step| step.illegal()));
/// }
/// assert_eq!(faults, [Illegal::Occupied, Illegal::OffBoard]);
/// # Ok::<(), kifu_go::Error>(())
/// ```
///
/// # Errors
///
/// Each method that takes a game fails if it is not Go, has an impossible size, or was read
/// strictly and is not valid SGF.
#[derive(Clone, Debug)]
pub struct Replay {
    referee: Referee,
    moves: Vec<Move>,
}

impl Replay {
    /// Judges each game by the rules that its `RU` names.
    pub fn new() -> Replay {
        Replay {
            referee: Referee::new(None),
            moves: Vec::new(),
        }
    }

    /// Judges every game by these rules.
    pub fn with_rules(rules: Rules) -> Replay {
        Replay {
            referee: Referee::new(Some(rules)),
            moves: Vec::new(),
        }
    }

    /// The moves of the main line, and the positions between them.
    pub fn main_line<'a>(&mut self, game: &Game<'a>) -> Result<MainLine<'_, 'a>, Error> {
        let size = self.start(game)?;
        let (referee, mut has_only_moves) = (&mut self.referee, true);
        read_main_line(game, size, &mut self.moves, |between| {
            has_only_moves &= between.earlier.is_empty();
            if has_only_moves {
                referee.apply(between.non_move);
            }
        });
        let rest = if has_only_moves {
            referee.look_ahead(game);
            RestOfLine::Moves(self.moves.iter())
        } else {
            referee.start(size);
            RestOfLine::Actions(*game, Actions::new(game))
        };
        let mut line = MainLine {
            referee,
            rest,
            next: None,
        };
        line.find_next();
        Ok(line)
    }

    /// The moves of every variation in file order, each played from its parent's position.
    pub fn all_lines<'a>(&mut self, game: &Game<'a>) -> Result<AllLines<'_, 'a>, Error> {
        self.start(game)?;
        Ok(AllLines {
            referee: &mut self.referee,
            game: *game,
            actions: Some(Actions::new(game)),
        })
    }

    /// The position at the end of the main line.
    pub fn final_position(&mut self, game: &Game<'_>) -> Result<&Board, Error> {
        self.start(game)?;
        self.referee.ignore_superko();
        play_main_line(game, &mut self.referee, &mut self.moves, |_| {});
        Ok(self.referee.board())
    }

    /// As [`read_moves`], and also puts in `captures` how many stones each move took. It is faster
    /// than going through the [`main_line`](Self::main_line).
    pub fn read_captures(
        &mut self,
        game: &Game<'_>,
        moves: &mut Vec<Move>,
        captures: &mut Vec<u16>,
    ) -> Result<Size, Error> {
        moves.clear();
        captures.clear();
        let size = self.start(game)?;
        self.referee.ignore_superko();
        play_main_line(game, &mut self.referee, moves, |step| {
            captures.resize(step.number as usize - 1, 0);
            captures.push(step.captures);
        });
        captures.resize(moves.len(), 0);
        Ok(size)
    }

    /// The position of the main line after so many moves and any setup before the next.
    ///
    /// # Errors
    ///
    /// Also if the main line is shorter.
    pub fn position(&mut self, game: &Game<'_>, moves: u32) -> Result<&Board, Error> {
        let played = self
            .main_line(game)?
            .take(moves as usize)
            .last()
            .map_or(0, Step::number);
        if played < moves {
            return Err(Error::no_such_move(moves, played));
        }
        Ok(self.referee.board())
    }

    /// Whether the game can be replayed, and no move of any variation is
    /// [`Illegal`](crate::error::Illegal).
    pub fn is_legal(&mut self, game: &Game<'_>) -> bool {
        self.start(game).is_ok() && {
            self.referee.ignore_superko();
            play_all_lines(game, &mut self.referee)
        }
    }

    fn start(&mut self, game: &Game<'_>) -> Result<Size, Error> {
        let size = read_go_board(game)?;
        self.referee.start(size);
        Ok(size)
    }
}

pub(crate) fn read_go_board(game: &Game<'_>) -> Result<Size, Error> {
    match game.error() {
        Some(error) => Err(error.into()),
        None => Header::read_only(game, &[Slot::Size, Slot::GameType]).go_board(),
    }
}

impl Default for Replay {
    fn default() -> Replay {
        Replay::new()
    }
}

/// An iterator that plays the main line, from [`Replay::main_line`].
///
/// ```
/// let game = kifu::games(b"(;SZ[2]AB[aa];W[bb];B[ab])").next().unwrap()?;
/// let mut replay = kifu_go::Replay::new();
/// let mut line = replay.main_line(&game)?;
/// assert_eq!(line.board().to_string(), "X./..");
/// while let Some(step) = line.next() {
///     println!("after move {}: {}", step.number(), line.board());
/// }
/// assert_eq!(line.board().to_string(), "X./XO");
/// # Ok::<(), kifu_go::Error>(())
/// ```
#[derive(Debug)]
pub struct MainLine<'r, 'a> {
    referee: &'r mut Referee,
    rest: RestOfLine<'r, 'a>,
    next: Option<Move>,
}

#[derive(Debug)]
#[allow(
    clippy::large_enum_variant,
    reason = "a box would allocate for each game"
)]
enum RestOfLine<'r, 'a> {
    /// In nearly every game, nothing else bears on the play after the first move.
    Moves(std::slice::Iter<'r, Move>),
    Actions(Game<'a>, Actions<'a>),
}

impl MainLine<'_, '_> {
    /// The position in which the next move is played: after the moves so far and any setup that
    /// follows them.
    pub fn board(&self) -> &Board {
        self.referee.board()
    }

    pub(crate) fn referee(&self) -> &Referee {
        self.referee
    }

    /// Pairs each move with a copy of the position in which it was played.
    pub fn positions(mut self) -> impl Iterator<Item = (Board, Step)> {
        std::iter::from_fn(move || {
            let before = self.board().clone();
            Some((before, self.next()?))
        })
    }

    #[inline]
    fn find_next(&mut self) {
        self.next = match &mut self.rest {
            RestOfLine::Moves(moves) => moves.next().copied(),
            RestOfLine::Actions(game, actions) => {
                let next = actions.next_main_move(|non_move| {
                    self.referee.apply(non_move);
                    self.referee.look_ahead(game);
                });
                next.map(|played| self.referee.read(played))
            }
        };
        self.referee.imply_handicap(self.next.map(Move::color));
    }
}

impl Iterator for MainLine<'_, '_> {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        let step = self.referee.play(self.next?);
        self.find_next();
        Some(step)
    }
}

/// An iterator that plays every variation, from [`Replay::all_lines`].
///
/// To go back to a variation's start it keeps what each move changed, up to a limit of some
/// millions. A variation that starts further back ends the iteration with
/// [`ErrorKind::TooDeep`](crate::error::ErrorKind::TooDeep).
///
/// ```
/// let game = kifu::games(b"(;SZ[3];B[aa](;W[bb];B[cc])(;W[cc]))").next().unwrap()?;
/// let mut replay = kifu_go::Replay::new();
/// let numbers = replay.all_lines(&game)?.map(|step| step.map(|step| step.number()));
/// assert_eq!(numbers.collect::<Result<Vec<_>, _>>()?, [1, 2, 3, 2]);
/// # Ok::<(), kifu_go::Error>(())
/// ```
#[derive(Debug)]
pub struct AllLines<'r, 'a> {
    referee: &'r mut Referee,
    game: Game<'a>,
    /// `None` after the end, or an error.
    actions: Option<Actions<'a>>,
}

impl AllLines<'_, '_> {
    /// The position just after the move that came out last.
    pub fn board(&self) -> &Board {
        self.referee.board()
    }
}

impl Iterator for AllLines<'_, '_> {
    type Item = Result<Step, Error>;

    #[inline]
    fn next(&mut self) -> Option<Result<Step, Error>> {
        let mut can_go_on = true;
        let next = self.actions.as_mut()?.next_move(|non_move| {
            can_go_on = self.referee.apply(non_move);
            self.referee.look_ahead(&self.game);
            can_go_on
        });
        match next {
            Some(played) => Some(Ok(self.referee.play(self.referee.read(played)))),
            None => {
                self.actions = None;
                (!can_go_on).then_some(Err(Error::TOO_DEEP))
            }
        }
    }
}

/// The moves of the main line, with no board and no check of legality.
///
/// ```
/// let game = kifu::games(b"(;SZ[9];B[ee](;W[])(;W[cc]))").next().unwrap()?;
/// let points: Vec<_> = kifu_go::moves(&game)?.map(|played| played.point()).collect();
/// assert_eq!(points, [kifu_go::Point::new(4, 4), None]);
/// # Ok::<(), kifu_go::Error>(())
/// ```
///
/// # Errors
///
/// The game is not Go, has an impossible size, or was read strictly and is not valid SGF.
pub fn moves<'a>(game: &Game<'a>) -> Result<impl Iterator<Item = Move> + use<'a>, Error> {
    let mut moves = Vec::new();
    read_moves(game, &mut moves)?;
    Ok(moves.into_iter())
}

/// Puts the [`moves`] of the main line in a buffer, in place of what it held, and gives the size of
/// the board. With one buffer for many games, this is the fastest way to their moves.
///
/// ```
/// let mut moves = Vec::new();
/// let mut lengths = Vec::new();
/// for game in kifu::games(b"(;B[pd];W[dp];B[])(;SZ[9];B[ee](;W[cc])(;W[gg]))") {
///     let size = kifu_go::read_moves(&game?, &mut moves)?;
///     lengths.push((size.width(), moves.len()));
/// }
/// assert_eq!(lengths, [(19, 3), (9, 2)]);
/// assert_eq!(moves[1].to_string(), "W[cc]");
/// # Ok::<(), kifu_go::Error>(())
/// ```
///
/// # Errors
///
/// As for [`moves`]. The buffer is then empty.
pub fn read_moves(game: &Game<'_>, moves: &mut Vec<Move>) -> Result<Size, Error> {
    moves.clear();
    let size = read_go_board(game)?;
    read_main_line(game, size, moves, |_| {});
    Ok(size)
}
