//! The evaluation of one position.

use kifu::Color;

/// No lead is this large, on a board of 52 by 52 with any komi that is played.
const MAX_SCORE: f64 = 10_000.0;

/// What an engine made of a position, from Black's side. Any part may be unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Evaluation {
    winrate: Option<f64>,
    score: Option<f64>,
    visits: Option<u64>,
}

impl Evaluation {
    /// Leaves out a value that cannot be. Without a search, or anything found by it, it is empty.
    pub(super) fn new(winrate: Option<f64>, score: Option<f64>, visits: Option<u64>) -> Evaluation {
        let winrate = winrate.map(rounded).filter(|it| (0.0..=1.0).contains(it));
        let score = score.map(rounded).filter(|score| score.abs() < MAX_SCORE);
        if visits == Some(0) || winrate.or(score).is_none() {
            return Evaluation::default();
        }
        Evaluation {
            winrate,
            score,
            visits,
        }
    }

    /// Black's chance to win, from 0 to 1.
    pub fn winrate(&self) -> Option<f64> {
        self.winrate
    }

    /// Black's lead in points, after komi.
    pub fn score(&self) -> Option<f64> {
        self.score
    }

    /// The size of the engine's search. Lizzie rounds it from 1,000 on.
    pub fn visits(&self) -> Option<u64> {
        self.visits
    }

    /// Whether nothing is known.
    pub fn is_empty(&self) -> bool {
        self.winrate.is_none() && self.score.is_none()
    }

    /// The evaluation for Black, if its values are those of `side`.
    pub(super) fn of(self, side: Color) -> Evaluation {
        match side {
            Color::Black => self,
            Color::White => Evaluation::new(
                self.winrate.map(|winrate| 1.0 - winrate),
                self.score.map(|score| -score),
                self.visits,
            ),
        }
    }

    /// The one with more visits, or else this. Two engines' values are never mixed.
    pub(super) fn or_better(self, other: Evaluation) -> Evaluation {
        match self.is_empty() || other.visits > self.visits {
            true => other,
            false => self,
        }
    }
}

/// To nine places, so that 1 - 0.415 is written as 0.585. Adding zero turns -0 into 0.
pub(super) fn rounded(value: f64) -> f64 {
    (value * 1e9).round() / 1e9 + 0.0
}

/// A real, also with the decimal comma that Lizzie and q5Go write in some locales.
pub(crate) fn real(text: &str) -> Option<f64> {
    let text = text.trim_ascii();
    (text.parse().ok()).or_else(|| text.replace(',', ".").parse().ok())
}

/// A percentage, as a share.
pub(super) fn percent(text: &str) -> Option<f64> {
    Some(real(text)? / 100.0)
}
