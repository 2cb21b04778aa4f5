//! The time control, from a game's information.

use super::overtime::{Overtime, OvertimeKind, Stated};
use crate::info::{GameInfo, duration, whole};

impl GameInfo<'_> {
    /// The seconds that each player starts with, from `TM`.
    ///
    /// ```
    /// let game = kifu::games(b"(;TM[1h]OT[5 x 1 min byo-yomi])").next().unwrap()?;
    /// let info = kifu_go::GameInfo::read(&game)?;
    /// assert_eq!(info.main_time(), Some(3600.0));
    /// assert_eq!(info.overtime().unwrap().to_string(), "5x60 byo-yomi");
    /// # Ok::<(), kifu::Error>(())
    /// ```
    pub fn main_time(&self) -> Option<f64> {
        seconds(&self.stated("TM")?).filter(|seconds| seconds.is_sign_positive())
    }

    /// The overtime, from `OT`, or from Fox's `TC` and `TT`.
    pub fn overtime(&self) -> Option<Overtime> {
        match self.stated_overtime() {
            Stated::Overtime(overtime) => Some(overtime),
            Stated::Nothing | Stated::NotUnderstood => None,
        }
    }

    pub(super) fn stated_overtime(&self) -> Stated {
        if let Some(text) = self.stated("OT") {
            return Stated::read(&text);
        }
        let number = |name| self.stated(name)?.trim().parse::<u32>().ok().map(f64::from);
        let period_time = self.header().is_from_fox().then(|| number("TT")).flatten();
        period_time.map_or(Stated::Nothing, |period_time| {
            Stated::new(OvertimeKind::ByoYomi, number("TC"), Some(period_time))
        })
    }
}

/// A number of seconds, as FF\[4\] has it, or a time with units.
pub(super) fn seconds(text: &str) -> Option<f64> {
    whole::number(text).or_else(|| duration::seconds(text))
}
