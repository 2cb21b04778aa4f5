//! Reads the values that the headers of the formats have.

use kifu::Color;

use super::error::Error;
use super::line::Line;
use super::record::Record;
use crate::board::handicap::ThirdStone;
use crate::board::size::Size;
use crate::info::date::Date;
use crate::info::rank::Rank;

pub(super) fn size(value: Line<'_>) -> Result<Size, Error> {
    let side = value.text.parse().ok();
    side.and_then(|side| Size::new(side, side))
        .ok_or_else(|| Error::expected(value.number, "a board size from 1 to 52", value.text))
}

pub(super) fn handicap(value: Line<'_>) -> Result<u32, Error> {
    (value.text.parse()).map_err(|_| Error::expected(value.number, "a handicap", value.text))
}

/// A komi or a margin.
pub(super) fn points(text: &str) -> Option<f64> {
    let points: f64 = text.replace(',', ".").parse().ok()?;
    // Adding zero turns -0 into 0.
    (points.abs() < 10_000.0).then_some(points + 0.0)
}

/// Reads a day, before any time and however it is padded: `2020- 9- 5-11- 9-57`.
pub(super) fn date(record: &mut Record, value: Line<'_>) -> Option<Date> {
    // WBaduk writes `00000000 [00:00]` for none.
    if !value
        .text
        .contains(|c: char| c.is_alphanumeric() && c != '0')
    {
        return None;
    }
    let mut numbers = (value.text.split(|c: char| !c.is_ascii_digit())).filter(|n| !n.is_empty());
    let date = match [numbers.next(), numbers.next(), numbers.next()] {
        [Some(year), Some(month), Some(day)] if year.len() == 4 => {
            Date::find(&format!("{year}-{month:0>2}-{day:0>2}"))
        }
        _ => Date::find(value.text),
    };
    if date.and_then(Date::day).is_none() {
        record.keep_unread("date", value);
    }
    date
}

/// Reads a rank. Beside the usual spellings, the servers write a professional as `9DP` or `5段P`.
pub(super) fn rank(text: &str) -> Option<Rank> {
    Rank::find(&text.replace("DP", "P").replace("dp", "p"))
}

impl Record {
    pub(super) fn set_player(&mut self, color: Color, name: Line<'_>, rank: &str) {
        let [name_property, rank_property] = match color {
            Color::Black => ["PB", "BR"],
            Color::White => ["PW", "WR"],
        };
        self.set(name_property, name);
        self.set(rank_property, name.with(rank));
    }

    pub(super) fn set_date(&mut self, value: Line<'_>) {
        if let Some(date) = date(self, value) {
            self.set("DT", value.with(&date.to_string()));
        }
    }

    /// Sets the komi from a value that `read` turns into points.
    pub(super) fn set_komi(&mut self, value: Line<'_>, read: impl FnOnce(f64) -> f64) {
        match points(value.text) {
            Some(komi) => self.set("KM", value.with(&read(komi).to_string())),
            None if value.text.is_empty() => {}
            None => self.keep_unread("komi", value),
        }
    }

    /// Sets the handicap, and puts its stones on the traditional points. One stone is none.
    pub(super) fn place_handicap(
        &mut self,
        line: Line<'_>,
        stones: u32,
        third: ThirdStone,
    ) -> Result<(), Error> {
        if stones < 2 {
            return Ok(());
        }
        let size = self.size;
        let points = size.handicap_points_with(stones, third);
        let points = points.ok_or_else(|| {
            let message = format!("a {size} board has no places for {stones} handicap stones");
            Error::damaged(line.number, message)
        })?;
        self.setup = points.map(|point| (point, Color::Black)).collect();
        self.set("HA", line.with(&stones.to_string()));
        Ok(())
    }
}
