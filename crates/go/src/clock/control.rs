//! The time control, from a game's information.

use super::overtime::{Overtime, OvertimeKind, Stated, digits};
use crate::info::header::Slot;
use crate::info::{GameInfo, whole};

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
        let header = self.header();
        let seconds = digits(header.value(Slot::MainTime)?.raw())
            .or_else(|| whole::seconds(&header.stated(Slot::MainTime)?));
        seconds.filter(|seconds| seconds.is_sign_positive())
    }

    /// The overtime, from `OT`, or from Fox's `TC` and `TT`.
    pub fn overtime(&self) -> Option<Overtime> {
        match self.stated_overtime() {
            Stated::Overtime(overtime) => Some(overtime),
            Stated::Nothing | Stated::NotUnderstood => None,
        }
    }

    pub(super) fn stated_overtime(&self) -> Stated {
        let header = self.header();
        let raw = header.value(Slot::Overtime).map(|value| value.raw());
        if let Some(stated) = raw.and_then(Stated::of_server) {
            return stated;
        }
        if let Some(text) = header.stated(Slot::Overtime) {
            return Stated::read(&text);
        }
        let number = |slot| {
            header
                .stated(slot)?
                .trim()
                .parse::<u32>()
                .ok()
                .map(f64::from)
        };
        number(Slot::FoxPeriod).map_or(Stated::Nothing, |period_time| {
            Stated::new(
                OvertimeKind::ByoYomi,
                number(Slot::FoxPeriods),
                Some(period_time),
            )
        })
    }
}
