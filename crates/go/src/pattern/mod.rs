//! Positions and shapes to search for.

pub(crate) mod error;
pub(crate) mod find;
pub(crate) mod opening;
mod orientation;
mod read;
mod shape;

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use kifu::Color;

use self::error::PatternError;
use self::find::plan::Plan;
use self::shape::{Shape, Wanted};
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::diagram::Diagram;
use crate::text::pad;

/// A position or a shape, which a [`Matcher`](crate::Matcher) finds under the eight symmetries and
/// with the colours swapped. It displays as a diagram, and is cheap to clone.
///
/// | In a diagram | Stands for |
/// |---|---|
/// | `X`, `O` | A black stone, a white stone |
/// | `.`, `,` or a `+` among the points | An empty point |
/// | `x`, `o` | Not white, not black |
/// | `?` or `*` | Anything |
/// | `\|`, `-`, `+` | The board's edge. A side without one may lie anywhere, the edge included. |
///
/// Spaces and a leading `$$` do not count. A diagram of Sensei's Library may keep its title, marks
/// and letters, and its numbered stones are played. A board with coordinates may keep the text
/// around it, as [`Diagram::text`] or a GTP engine prints it.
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
    shape: Shape,
    swaps_colors: bool,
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
        Ok(Pattern::new(read::file(bytes)?, true))
    }

    /// The whole board after moves such as `Q16 D4 pass Q3`. Black starts and the players take
    /// turns, unless `B` or `W` stands before a move.
    ///
    /// # Errors
    ///
    /// A word is no move on a board of this size, or the move is illegal.
    pub fn after_moves(moves: &str, size: Size) -> Result<Pattern, PatternError> {
        Ok(Pattern::new(read::moves::read(moves, size)?, true))
    }

    /// Sets whether it is also found with Black and White swapped, as it is by default.
    #[must_use]
    pub fn swap_colors(self, swaps: bool) -> Pattern {
        Pattern::new(self.0.shape.clone(), swaps)
    }

    /// Its width and height.
    pub fn size(&self) -> Size {
        self.0.shape.size
    }

    /// Whether it has all four edges.
    pub fn is_whole_board(&self) -> bool {
        self.0.shape.edges == [true; 4]
    }

    /// A picture of it, with letters on points that are counted from its top left.
    ///
    /// ```
    /// let pattern: kifu_go::Pattern = ". . .\n. O X".parse()?;
    /// let diagram = pattern.diagram([("ba".parse()?, 'a')]);
    /// assert!(diagram.svg().to_string().contains(">a<"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn diagram(&self, letters: impl IntoIterator<Item = (Point, char)>) -> Diagram {
        let (size, area, stones) = on_board(self);
        let letters = BTreeMap::from_iter(letters);
        let mut diagram = Diagram::of_stones(size, area, stones).coordinates(self.is_whole_board());
        for (own, point) in self.size().points().zip(area.points(size)) {
            diagram = match (letters.get(&own), self.0.shape.get(own)) {
                (Some(letter), _) => diagram.label(point, &letter.to_string()),
                (None, Wanted::Empty | Wanted::Stone(_)) => diagram,
                (None, wildcard) => diagram.label(point, wildcard.symbol()).dim(point),
            };
        }
        diagram
    }

    fn new(shape: Shape, swaps_colors: bool) -> Pattern {
        Pattern(Arc::new(Shared {
            shape,
            swaps_colors,
            plan: OnceLock::new(),
        }))
    }

    fn plan(&self) -> &Plan {
        let plan = || Plan::new(&self.0.shape, self.0.swaps_colors);
        self.0.plan.get_or_init(plan)
    }
}

/// A board to show a pattern on, the points that it covers there, and its stones on that board.
pub fn on_board(pattern: &Pattern) -> (Size, Rectangle, Vec<(Point, Color)>) {
    let (size, area) = pattern.0.shape.on_board();
    let points = area.points(size).zip(&pattern.0.shape.points);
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
        pad(f, &self.0.shape)
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pattern")
            .field("diagram", &self.to_string())
            .field("swaps_colors", &self.0.swaps_colors)
            .finish()
    }
}
