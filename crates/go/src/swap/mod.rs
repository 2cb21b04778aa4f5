//! Gives Black all that White had, and White all that Black had.

mod value;

use std::fmt;

use kifu::internal::rename;
use kifu::{Document, Ident, NodeId, ValueBuf};

use self::value::{Swapped, Swapper};
use crate::board::size::Size;
use crate::error::Error;
use crate::info::GameInfo;
use crate::info::header::Slot;
use crate::play::cursor::Cursor;
use crate::play::nodes::{header, header_nodes, move_of, non_moves_of};
use crate::property::action::NonMove;
use crate::text::pad;
use crate::turn::handicap::list_implied_stones;

/// Black's properties and White's. After those of FF\[4\] come countries, the older kinds of player,
/// and KGS's scores.
const PAIRS: [(&str, &str); 12] = [
    ("B", "W"),
    ("AB", "AW"),
    ("PB", "PW"),
    ("BR", "WR"),
    ("BT", "WT"),
    ("BL", "WL"),
    ("OB", "OW"),
    ("TB", "TW"),
    ("GB", "GW"),
    ("BC", "WC"),
    ("BS", "WS"),
    ("KGSSB", "KGSSW"),
];

/// A property that speaks of a colour in a form that kifu cannot change. It displays as a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unswapped {
    node: NodeId,
    name: &'static str,
}

impl Unswapped {
    /// The first node that has it.
    pub fn node(&self) -> NodeId {
        self.node
    }
}

impl fmt::Display for Unswapped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = "is in a form that cannot be swapped, and still speaks of the old colours";
        pad(f, format_args!("`{}` {what}", self.name))
    }
}

/// Swaps the colours of moves, stones, players, clocks, territory, judgements, the turn, the result and
/// engines' evaluations. It gives the properties that it had to leave as they were.
///
/// The komi changes its sign. Only Black can have a handicap, so `HA` goes, and stones that it implied
/// are listed. The words of comments stay.
///
/// ```
/// let mut game = kifu::Document::parse("(;PB[Ann]PW[Bo]KM[6.5]RE[B+R];B[pd]BL[30])")?;
/// kifu_go::swap_colors(&mut game)?;
/// assert_eq!(game.to_string(), "(;PW[Ann]PB[Bo]KM[-6.5]RE[W+R];W[pd]WL[30])");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// The game is not Go, or has an impossible size. Nothing has changed then. A result or an evaluation
/// in words cannot be swapped in a charset that is a guess, and that error leaves the game half done.
pub fn swap_colors(document: &mut Document) -> Result<Vec<Unswapped>, Error> {
    let size = header(document).go_board()?;
    let game = document.to_game();
    let info = GameInfo::read(&game.as_game())?;
    state_turn(document)?;
    list_further_stones(document, size)?;
    list_implied_stones(document, size, None)?;

    let mut unswapped = Vec::<Unswapped>::new();
    for node in Vec::from_iter(document.nodes().map(|node| node.id())) {
        for swapper @ Swapper { name, .. } in Swapper::all_of(document.node(node)?) {
            let mut values = Vec::<ValueBuf>::new();
            for old in document.node(node)?.values(name) {
                let swapped = swapper.swap(old, &info);
                let is_news = || unswapped.iter().all(|it| it.name != name);
                if matches!(swapped, Swapped::Unreadable) && is_news() {
                    unswapped.push(Unswapped { node, name });
                }
                match swapped {
                    Swapped::To(new) => values.push(new),
                    Swapped::Same | Swapped::Unreadable => values.push(old.to_buf()),
                    Swapped::Gone => {}
                }
            }
            document.set_all(node, name, values)?;
        }
        rename(document, node, other_name)?;
    }
    Ok(unswapped)
}

fn other_name(name: Ident<'_>) -> Option<&'static str> {
    let mut both_ways = PAIRS.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
    both_ways.find_map(|(own, other)| (name == own).then_some(other))
}

/// In a position with no move and no `PL`, the turn is one that readers assume.
fn state_turn(document: &mut Document) -> Result<(), Error> {
    let has_move = header_nodes(document).any(|id| move_of(document, id).is_some());
    if has_move || header(document).value(Slot::Player).is_some() {
        return Ok(());
    }
    let mut cursor = Cursor::new(&*document)?;
    while cursor.forward() {}
    if cursor.board().stones().flatten().next().is_some() {
        let (last, turn) = (cursor.id(), cursor.goban().turn());
        document.set(last, "PL", turn)?;
    }
    Ok(())
}

/// In a first move such as `B[dd][dp][pp]`, the other stones count only because they are black.
fn list_further_stones(document: &mut Document, size: Size) -> Result<(), Error> {
    let id = header_nodes(document).fold(document.root(), |_, id| id);
    let stones = Vec::from_iter(
        non_moves_of(document, id).filter_map(|non_move| match non_move {
            NonMove::FurtherStone(point) => Some(point).filter(|&point| size.contains(point)),
            _ => None,
        }),
    );
    let first = document.node(id)?.get("B").map(ValueBuf::from);
    if !stones.is_empty() && !header(document).start().has_stones {
        document.set_all(id, "B", first)?;
        document.set_all(id, "AB", stones)?;
    }
    Ok(())
}
