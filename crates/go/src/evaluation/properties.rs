//! Evaluations in properties of their own, as plain text. Each is of the position after its node.

use super::value::{Evaluation, percent, real};

/// Sabaki, Ogatak and analyze-sgf: Black's chance in percent, and Black's lead.
pub(super) fn sabaki(winrate: Option<&str>, score: Option<&str>) -> Evaluation {
    Evaluation::new(winrate.and_then(percent), score.and_then(real), None)
}

/// q5Go's `QLZV[visits:chance:komi:engine]` and, with a score, its
/// `QKGV[visits:chance:lead:deviation:komi:engine]`. They are for Black.
pub(super) fn q5go(text: &str, has_score: bool) -> Option<Evaluation> {
    let mut parts = text.split(':');
    let visits = parts.next()?.trim_ascii().parse().ok()?;
    let mut number = || real(parts.next()?);
    let winrate = number()?;
    // An engine that gives no score has zeros there, if another in the same node gives one.
    let score = number().filter(|_| has_score && number() != Some(0.0));
    Some(Evaluation::new(Some(winrate), score, Some(visits)))
}

/// Lizzie's `engine chance visits`, to which LizzieYzy adds `lead deviation`, and a second line of
/// candidates. The chance is that of who just moved, but the lead is that of who is to move.
///
/// The result is for who is to move. A position that was not analysed has 0 visits and the chance
/// of the one before.
pub(super) fn lizzie(text: &str) -> Option<Evaluation> {
    let (head, candidates) = text.split_once('\n').unwrap_or((text, ""));
    // The engine's name has no space, and may be empty.
    let mut words = head.split_once(' ')?.1.split_ascii_whitespace();
    let winrate = 1.0 - percent(words.next()?)?;
    let visits = abbreviated(words.next()?)?;
    let score = (words.next().and_then(real)).or_else(|| mean_score(candidates));
    Some(Evaluation::new(Some(winrate), score, Some(visits)))
}

/// `950`, `1.3k` or `2.5m`.
fn abbreviated(word: &str) -> Option<u64> {
    let scaled = |(suffix, scale): (char, f64)| {
        let count = real(word.strip_suffix(suffix)?)? * scale;
        (0.0..1e15).contains(&count).then(|| count.round() as u64)
    };
    (word.parse().ok()).or_else(|| [('k', 1e3), ('m', 1e6)].into_iter().find_map(scaled))
}

/// Lizzie's lead is the mean of its candidates', by their visits. Each is written as
/// `move R5 visits 38 winrate 5404 scoreMean 1.2 pv R5 Q5`.
fn mean_score(candidates: &str) -> Option<f64> {
    let (mut sum, mut all_visits) = (0.0, 0.0);
    for candidate in candidates.split("move ").skip(1) {
        let number = |key| {
            let mut words = candidate.split_ascii_whitespace();
            words.find(|&word| word == key)?;
            real(words.next()?)
        };
        let visits = number("visits")?;
        sum += visits * number("scoreMean")?;
        all_visits += visits;
    }
    (all_visits > 0.0).then(|| sum / all_visits)
}
