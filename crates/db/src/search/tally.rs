//! What one game adds to a search, as bytes, which can [spill](crate::Scan::spill).

use kifu::Color;
use kifu_go::{Matcher, Pattern, Point};

use super::continuation::Continuation;
use crate::record::Record;

/// A hit is its flags, the column and the row of its next move, and the year.
type Packed = [u8; 5];

const HAS_MOVE: u8 = 1;
const IS_WHITE: u8 = 2;
const WON: u8 = 4;
const LOST: u8 = 8;
const AT_ONCE: u8 = 16;
const HAS_YEAR: u8 = 32;

/// The work of a scan that searches for this pattern.
pub(super) fn packer(
    pattern: Pattern,
) -> impl Fn(&mut Matcher, &Record<'_>, &mut Vec<u8>) -> Result<(), kifu::Error> {
    move |matcher, record, output| {
        let hits = matcher.hits(&pattern, record.whole()).ok();
        let Some(hits) = hits.filter(|hits| hits.len() > 0) else {
            return Ok(());
        };
        let info = record.info()?;
        let (winner, year) = (info.winner(), info.date().map(|date| date.year()));
        let [low, high] = year.unwrap_or(0).to_le_bytes();
        for hit in hits {
            let packed = hit.next_moves().next().map_or(Packed::default(), |next| {
                let flags = [
                    (HAS_MOVE, true),
                    (IS_WHITE, next.color() == Color::White),
                    (WON, winner == Some(next.player())),
                    (LOST, winner == Some(!next.player())),
                    (AT_ONCE, next.number() - 1 == hit.moves()),
                    (HAS_YEAR, year.is_some()),
                ];
                let flags = flags.map(|(flag, is_set)| flag * u8::from(is_set));
                let (column, row) = (next.point().column(), next.point().row());
                [flags.into_iter().sum(), column, row, low, high]
            });
            output.extend_from_slice(&packed);
        }
        Ok(())
    }
}

/// For each hit, the continuation of that hit alone, if it has one.
pub(super) fn unpack(output: &[u8]) -> impl Iterator<Item = Option<Continuation>> {
    let (hits, _): (&[Packed], _) = output.as_chunks();
    hits.iter().map(|&[flags, column, row, low, high]| {
        let has = |flag| flags & flag != 0;
        let year = u16::from_le_bytes([low, high]);
        Some(Continuation {
            player: if has(IS_WHITE) {
                Color::White
            } else {
                Color::Black
            },
            point: Point::new(column, row).filter(|_| has(HAS_MOVE))?,
            hits: 1,
            wins: has(WON).into(),
            losses: has(LOST).into(),
            at_once: has(AT_ONCE).into(),
            years: has(HAS_YEAR).then_some((year, year)),
        })
    })
}
