//! Positions and shapes to search for.

pub(crate) mod error;
pub(crate) mod find;
mod local;
pub(crate) mod opening;
mod orientation;
mod query;
mod read;
mod shape;

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use kifu::Color;

use self::error::PatternError;
use self::find::plan::Plan;
use self::query::Query;
use self::shape::{Shape, Wanted};
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::diagram::Diagram;
use crate::text::pad;

/// A position or a shape, and any moves that follow it, which a [`Matcher`](crate::Matcher) finds
/// under the eight symmetries and with the colours swapped. It displays as a diagram of the position
/// after its moves, and is cheap to clone.
///
/// | In a diagram | Stands for |
/// |---|---|
/// | `X`, `O` | A black stone, a white stone |
/// | `.`, `,` or a `+` among the points | An empty point |
/// | `x`, `o` | Not white, not black |
/// | `?` or `*` | Anything |
/// | `1` to `9`, `0` | Its [`moves`](Self::moves), in turn from Black, or from White after `$$W` |
/// | `\|`, `-`, `+` | The board's edge. A side without one may lie anywhere, the edge included. |
///
/// Spaces and a leading `$$` do not count. A diagram of Sensei's Library may keep its title, marks
/// and letters. A board with coordinates may keep the text around it, as [`Diagram::text`] or a GTP
/// engine prints it.
///
/// ```
/// let pattern: kifu_go::Pattern = "
///     $$W A hane
///     $$ ---------
///     $$ . . . 1 .
///     $$ . a O X ?
/// "
/// .parse()?;
/// assert_eq!(pattern.to_string(), "-----\n...O.\n..OX?\n");
/// # Ok::<(), kifu_go::PatternError>(())
/// ```
#[derive(Clone)]
pub struct Pattern(Arc<Shared>);

struct Shared {
    query: Query,
    plan: OnceLock<Plan>,
}

impl Pattern {
    /// Reads a file's bytes: a diagram, or one game of SGF. Of a game it takes the position at the
    /// end of the main line, within `VW` if that has one.
    ///
    /// # Errors
    ///
    /// The bytes are neither a diagram of up to 52 by 52 points nor one valid game of Go.
    pub fn parse(bytes: &[u8]) -> Result<Pattern, PatternError> {
        Ok(Pattern::new(read::file(bytes)?))
    }

    /// The whole board after moves such as `Q16 D4 pass Q3`, in whatever order a game reaches it.
    /// Black starts and the players take turns, unless `B` or `W` stands before a move.
    ///
    /// # Errors
    ///
    /// A word is no move on a board of this size, or the move is illegal.
    pub fn after_moves(moves: &str, size: Size) -> Result<Pattern, PatternError> {
        Ok(Pattern::new(read::moves::whole_board(moves, size)?))
    }

    /// Adds to its [`moves`](Self::moves). They are written as for
    /// [`after_moves`](Self::after_moves), with points as [`point_name`](Self::point_name) gives
    /// them, and go on in turn from its last move. A pass only skips a turn.
    ///
    /// ```
    /// use kifu_go::{Matcher, Pattern};
    ///
    /// let corner: Pattern = "+----\n|....\n|....\n|....\n|....".parse()?;
    /// let invasion = corner.followed_by("D16 C17")?;
    /// let shoulder_hit = kifu::games(b"(;W[qq];B[dd];B[pp])").next().unwrap()?;
    /// assert_eq!(Matcher::new().matched_at(&invasion, &shoulder_hit)?, None);
    /// assert_eq!(Matcher::new().matched_at(&invasion.any_order(), &shoulder_hit)?, Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// A word is no move inside the pattern, or the move is illegal whatever lies around it.
    pub fn followed_by(self, moves: &str) -> Result<Pattern, PatternError> {
        let mut query = self.query().clone();
        read::moves::append(moves, &mut query)?;
        Ok(Pattern::new(query))
    }

    /// The position after its moves, however a game reaches it.
    #[must_use]
    pub fn any_order(self) -> Pattern {
        self.with(|query| (query.shape, query.moves) = (self.final_shape(), Vec::new()))
    }

    /// Keeps only the hits whose [next move](crate::Hit::next_moves) has this colour in the
    /// pattern. `None`, the default, keeps all.
    #[must_use]
    pub fn to_play(self, color: Option<Color>) -> Pattern {
        self.with(|query| query.to_play = color)
    }

    /// Sets whether it is also found with Black and White swapped, as it is by default.
    #[must_use]
    pub fn swap_colors(self, swaps: bool) -> Pattern {
        self.with(|query| query.swaps_colors = swaps)
    }

    /// Sets the board on which its points are [named](Self::point_name), 19 by 19 by default. It is
    /// still found on any.
    #[must_use]
    pub fn named_on(self, board: Size) -> Pattern {
        self.with(|query| query.board = board)
    }

    /// The name, such as `C17`, of a point that is counted from its top left, if it has that point.
    /// Points are named as if it lay against its edges, and else at the top left of the board.
    pub fn point_name(&self, point: Point) -> Option<String> {
        let (board, area) = self.query().as_named();
        (self.size().contains(point)).then(|| board.label(area.point_at(point)))
    }

    /// The moves that a game must play inside it once its stones hold, in this order and with no
    /// other between them. Their points are counted from its top left.
    pub fn moves(&self) -> &[(Color, Point)] {
        &self.query().moves
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.query().shape.size
    }

    /// Whether it has all four edges.
    pub fn is_whole_board(&self) -> bool {
        self.query().shape.edges == [true; 4]
    }

    /// A picture of it after its moves, with letters on points that are counted from its top left.
    ///
    /// ```
    /// let pattern: kifu_go::Pattern = ". . .\n. O X".parse()?;
    /// let diagram = pattern.diagram([("ba".parse()?, 'a')]);
    /// assert!(diagram.svg().to_string().contains(">a<"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn diagram(&self, letters: impl IntoIterator<Item = (Point, char)>) -> Diagram {
        let (shape, (size, area, stones)) = (self.final_shape(), on_board(self));
        let letters = BTreeMap::from_iter(letters);
        let numbers = BTreeMap::from_iter(self.moves().iter().map(|&(_, own)| own).zip(1_usize..));
        let mut diagram = Diagram::of_stones(size, area, stones).coordinates(self.is_whole_board());
        for (own, point) in self.size().points().zip(area.points(size)) {
            diagram = match (letters.get(&own), numbers.get(&own), shape.get(own)) {
                (Some(letter), ..) => diagram.label(point, &letter.to_string()),
                (_, Some(number), Wanted::Stone(_)) => diagram.label(point, &number.to_string()),
                (.., Wanted::Empty | Wanted::Stone(_)) => diagram,
                (.., wildcard) => diagram.label(point, wildcard.symbol()).dim(point),
            };
        }
        diagram
    }

    fn new(query: Query) -> Pattern {
        let plan = OnceLock::new();
        Pattern(Arc::new(Shared { query, plan }))
    }

    fn with(&self, change: impl FnOnce(&mut Query)) -> Pattern {
        let mut query = self.query().clone();
        change(&mut query);
        Pattern::new(query)
    }

    fn query(&self) -> &Query {
        &self.0.query
    }

    fn final_shape(&self) -> Shape {
        self.query().played().into_shape()
    }

    #[inline]
    fn plan(&self) -> &Plan {
        self.0.plan.get_or_init(|| Plan::new(self.query()))
    }
}

/// A board to show a pattern on, the points that it covers there, and its stones on that board
/// after its moves.
pub fn on_board(pattern: &Pattern) -> (Size, Rectangle, Vec<(Point, Color)>) {
    let shape = pattern.final_shape();
    let (size, area) = shape.on_board();
    let points = area.points(size).zip(&shape.points);
    let stones = points.filter_map(|(point, wanted)| match *wanted {
        Wanted::Stone(color) => Some((point, color)),
        _ => None,
    });
    (size, area, stones.collect())
}

impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Pattern, PatternError> {
        Pattern::parse(text.as_bytes())
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pad(f, self.final_shape())
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("diagram", &self.query().shape.to_string())
            .field("moves", &self.moves())
            .field("to_play", &self.query().to_play)
            .field("swaps_colors", &self.query().swaps_colors)
            .finish()
    }
}
