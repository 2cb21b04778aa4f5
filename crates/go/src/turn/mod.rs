//! Turns or mirrors a whole game.

pub(crate) mod handicap;
mod nodes;
pub(crate) mod unturned;
mod value;

use std::str::FromStr;

use kifu::{Document, NodeId};

use self::nodes::turn_nodes;
use self::unturned::Unturned;
use self::value::Turner;
use crate::board::point::Point;
use crate::board::set::PointSet;
use crate::board::size::Size;
use crate::board::symmetry::Symmetry;
use crate::check::dialect::Dialect;
use crate::error::{Error, ParseError};
use crate::play::nodes::{header, header_nodes, main_line, move_of};
use crate::property::blank::is_blank;
use crate::property::moves::Move;

/// A way to turn or mirror a game: any [`Symmetry`], or the [polite](Self::POLITE) one.
///
/// ```
/// let mut document = kifu::Document::parse(b"(;SZ[9]AB[aa:bc] ;W[ad]LB[cd:A] ;B[])")?;
/// "90".parse::<kifu_go::Turn>()?.apply(&mut document)?;
/// assert_eq!(document.save()?, b"(;SZ[9]AB[ga:ib] ;W[fa]LB[fc:A] ;B[])");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn(Option<Symmetry>);

/// What came of a [`Turn`].
#[derive(Clone, Debug)]
pub struct Turned {
    symmetry: Symmetry,
    is_changed: bool,
    unturned: Vec<Unturned>,
}

impl Turned {
    /// The symmetry that was applied.
    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    /// Whether any value has changed.
    pub fn is_changed(&self) -> bool {
        self.is_changed
    }

    /// The values that are unreadable or off the board, and the first of each property that holds
    /// an engine's analysis, in file order.
    pub fn unturned(&self) -> &[Unturned] {
        &self.unturned
    }
}

impl Turn {
    /// Puts the main line's first stone in the top right, no nearer to the top than to the right,
    /// as `qd` is. A game that starts so is left alone, and a board keeps its shape.
    ///
    /// Handicap stones on the usual points stay there, and White's first stone goes as near to that
    /// place as they allow.
    pub const POLITE: Turn = Turn(None);

    /// Turns every move, point, range, label, arrow and line, and the `SZ` of a board that is not
    /// square. Passes, and values that come out the same, keep their bytes. Handicap stones that
    /// `HA` only implies get an `AB`, if they leave the usual points.
    ///
    /// # Errors
    ///
    /// The game is not Go, or has an impossible size. Nothing has changed then.
    pub fn apply(self, document: &mut Document) -> Result<Turned, Error> {
        let header = header(document);
        let (size, dialect) = (header.go_board()?, Dialect::of(&header));
        let symmetry = self.0.unwrap_or_else(|| polite(document, size));
        let (revision, mut unturned) = (document.revision(), Vec::new());
        if symmetry != Symmetry::IDENTITY {
            handicap::list_implied_stones(document, size, Some(symmetry))?;
            unturned = turn_nodes(document, Turner { symmetry, size }, dialect)?;
        }
        if symmetry.apply_to_size(size) != size {
            set_size(document, symmetry.apply_to_size(size))?;
        }
        Ok(Turned {
            symmetry,
            is_changed: document.revision() != revision,
            unturned,
        })
    }
}

/// Changes the `SZ` that counts, which is the header's first that is not blank.
fn set_size(document: &mut Document, size: Size) -> Result<(), Error> {
    let has_size = |&id: &NodeId| {
        let node = document.node(id);
        node.is_ok_and(|node| !node.values("SZ").all(is_blank))
    };
    let id = header_nodes(document).find(has_size);
    Ok(document.set(id.unwrap_or(document.root()), "SZ", size.to_sgf())?)
}

fn polite(document: &Document, size: Size) -> Symmetry {
    // A board that is turned is still the one that the players saw, so mirrors come last.
    const TURNS: [Symmetry; 4] = [
        Symmetry::IDENTITY,
        Symmetry::CLOCKWISE_180,
        Symmetry::CLOCKWISE_90,
        Symmetry::CLOCKWISE_270,
    ];
    let handicap = handicap::usual_stones(document, size);
    let is_early = |&id: &NodeId| handicap.as_ref().is_some_and(|found| found.1 != Some(id));
    let first_stone = main_line(document).skip_while(is_early).find_map(|id| {
        let (color, raw) = move_of(document, id)?;
        Move::read(color, raw, size).point()
    });
    let is_allowed = |symmetry: &Symmetry| {
        let keeps = |stones: &PointSet| {
            (stones.points()).all(|stone| stones.contains(symmetry.apply(stone, size)))
        };
        symmetry.apply_to_size(size) == size && handicap.iter().all(|(stones, _)| keeps(stones))
    };
    // In order of weight: on the left, in the lower half, and nearer to the top than to the right.
    let faults = |Point { row, column }| {
        let (to_right, to_bottom) = (size.width() - 1 - column, size.height() - 1 - row);
        let is_high = to_right > row && size.side().is_some();
        (to_right > column, row > to_bottom, is_high)
    };
    let symmetries = TURNS.into_iter().chain(Symmetry::ALL).filter(is_allowed);
    let best = symmetries
        .min_by_key(|symmetry| first_stone.map(|stone| faults(symmetry.apply(stone, size))));
    best.unwrap_or_default()
}

impl From<Symmetry> for Turn {
    fn from(symmetry: Symmetry) -> Turn {
        Turn(Some(symmetry))
    }
}

/// Reads `90`, `180` or `270` for so many degrees clockwise, `mirror` or `polite`.
impl FromStr for Turn {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Turn, ParseError> {
        match &*text.trim().to_ascii_lowercase() {
            "90" => Ok(Symmetry::CLOCKWISE_90.into()),
            "180" => Ok(Symmetry::CLOCKWISE_180.into()),
            "270" => Ok(Symmetry::CLOCKWISE_270.into()),
            "mirror" => Ok(Symmetry::MIRROR.into()),
            "polite" => Ok(Turn::POLITE),
            _ => Err(ParseError::expected("90, 180, 270, mirror or polite")),
        }
    }
}
