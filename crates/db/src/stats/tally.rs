//! What one game adds to the statistics.

use std::borrow::Cow;

use kifu::{Charset, Color};
use kifu_go::{Ending, Outcome, Size};

use super::players::LONGEST_NAME;
use crate::record::Record;

/// The labels of results. Those with a winner come in pairs.
#[rustfmt::skip]
pub(super) const RESULTS: [&str; 13] = [
    "B+points", "W+points", "B+R", "W+R", "B+T", "W+T", "B+F", "W+F", "B+", "W+",
    "Draw", "Void", "unknown",
];

fn result_index(result: Option<Outcome>) -> u8 {
    let Some(result) = result else { return 12 };
    let white = u8::from(result.winner() == Some(Color::White));
    match result.ending() {
        Ending::Points => white,
        Ending::Resignation => 2 + white,
        Ending::Time => 4 + white,
        Ending::Forfeit => 6 + white,
        Ending::Draw => 10,
        Ending::Void => 11,
        _ => 8 + white,
    }
}

/// What one game adds to [`Stats`](crate::Stats).
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    pub(super) nodes: u64,
    pub(super) moves: u64,
    pub(super) bytes: u64,
    pub(super) charset: Charset,
    pub(super) year: Option<u16>,
    pub(super) size: Option<Size>,
    /// An index into [`RESULTS`].
    pub(super) result: u8,
    /// The game's output is Black's name, of this many bytes, and then White's.
    pub(super) black_length: u8,
}

impl Tally {
    /// Reads every event of the game. This is the work of a [`Scan`](crate::Scan) for
    /// [`Stats`](crate::Stats).
    pub fn read(record: &Record<'_>, output: &mut Vec<u8>) -> Result<Self, kifu::Error> {
        let (game, info, counts) = (record.game(), record.info()?, record.counts()?);
        let mut push_name = |name: Option<Cow<'_, str>>| {
            let name = name.as_deref().unwrap_or_default().trim_ascii();
            let length = name.floor_char_boundary(LONGEST_NAME);
            output.extend_from_slice(&name.as_bytes()[..length]);
            length as u8
        };
        let black_length = push_name(info.black());
        push_name(info.white());
        Ok(Self {
            nodes: counts.nodes(),
            moves: counts.moves(),
            bytes: game.bytes().len() as u64,
            charset: game.charset(),
            year: info.date().map(|date| date.year()),
            size: info.size(),
            result: result_index(info.result()),
            black_length,
        })
    }

    pub(super) fn winner(&self) -> Option<Color> {
        match RESULTS[usize::from(self.result)].as_bytes() {
            [b'B', b'+', ..] => Some(Color::Black),
            [b'W', b'+', ..] => Some(Color::White),
            _ => None,
        }
    }

    /// As [`read`](Self::read), with the tally too in the output, which can
    /// [spill](crate::Scan::spill).
    #[doc(hidden)]
    pub fn pack(record: &Record<'_>, output: &mut Vec<u8>) -> Result<(), kifu::Error> {
        let tally = Self::read(record, output)?;
        let charset = tally.charset.name();
        let (width, height) = tally
            .size
            .map_or((0, 0), |size| (size.width(), size.height()));
        let [low, high] = tally.year.unwrap_or(0).to_le_bytes();
        let (has_year, length) = (tally.year.is_some().into(), charset.len() as u8);
        let rest = [
            has_year,
            low,
            high,
            width,
            height,
            tally.result,
            tally.black_length,
            length,
        ];
        let [nodes, moves, bytes] = [tally.nodes, tally.moves, tally.bytes].map(u64::to_le_bytes);
        output.extend_from_slice(charset.as_bytes());
        output.extend_from_slice([nodes, moves, bytes, rest].as_flattened());
        Ok(())
    }

    /// Gives a packed tally, and the names. A charset that is `known` is quicker to find.
    #[inline]
    pub(super) fn unpack(
        output: &[u8],
        mut known: impl Iterator<Item = Charset>,
    ) -> Option<(Self, &[u8])> {
        let (text, numbers) = output.split_last_chunk::<32>()?;
        let &[nodes, moves, bytes, rest] = numbers.as_chunks().0.first_chunk()?;
        let [
            has_year,
            low,
            high,
            width,
            height,
            result,
            black_length,
            length,
        ] = rest;
        let (names, charset) = text.split_at_checked(text.len().checked_sub(length.into())?)?;
        let known = known.find(|known| known.name().as_bytes() == charset);
        let tally = Self {
            nodes: u64::from_le_bytes(nodes),
            moves: u64::from_le_bytes(moves),
            bytes: u64::from_le_bytes(bytes),
            charset: known.or_else(|| Charset::from_name(str::from_utf8(charset).ok()?))?,
            year: (has_year == 1).then_some(u16::from_le_bytes([low, high])),
            size: Size::new(width, height),
            result,
            black_length,
        };
        Some((tally, names))
    }
}
