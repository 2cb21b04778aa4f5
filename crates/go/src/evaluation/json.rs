//! Evaluations that are written as JSON.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::bufread::GzDecoder;
use serde::Deserialize;

use super::value::Evaluation;

/// KaTrain's JSON shrinks to about a quarter. What swells more than this is no analysis, and the
/// limit keeps the time to read a file in proportion to its size.
const MAX_SWELLING: usize = 100;

/// A candidate on every point of the largest board, with a kilobyte each, is less than this.
const MAX_LEN: usize = 4 << 20;

/// The values of a position, or of a candidate.
#[derive(Deserialize)]
struct Search {
    winrate: Option<f64>,
    #[serde(alias = "scoreLead")]
    score: Option<f64>,
    visits: Option<u64>,
}

/// The third value of KaTrain's `KT`: gzipped JSON in base64, whose `root` is KataGo's report for
/// Black, after the node's move.
pub(super) fn katrain(text: &str) -> Option<Evaluation> {
    #[derive(Deserialize)]
    struct Analysis {
        root: Search,
    }

    // Editors break long values into lines.
    let text: String = text.split_ascii_whitespace().collect();
    let packed = BASE64_STANDARD.decode(text).ok()?;
    let limit = packed.len().saturating_mul(MAX_SWELLING).min(MAX_LEN);
    let mut json = Vec::new();
    let mut decoder = GzDecoder::new(&packed[..]).take(limit as u64);
    decoder.read_to_end(&mut json).ok()?;
    let Analysis { root } = serde_json::from_slice(&json).ok()?;
    Some(Evaluation::new(root.winrate, root.score, root.visits))
}

/// CGOS's `CC`: what the mover's engine reported as it chose the node's move, for the mover. Some
/// engines report only their candidates, the best first.
pub(super) fn cgos(text: &str) -> Option<Evaluation> {
    #[derive(Deserialize)]
    struct Report {
        winrate: Option<f64>,
        score: Option<f64>,
        visits: Option<u64>,
        #[serde(default)]
        moves: Vec<Search>,
    }

    // Serde would also take a list for the fields in order.
    let object = Some(text.trim_ascii()).filter(|text| text.starts_with('{'))?;
    let report: Report = serde_json::from_str(object).ok()?;
    let best = report.moves.first();
    Some(Evaluation::new(
        report.winrate.or_else(|| best?.winrate),
        report.score.or_else(|| best?.score),
        report.visits,
    ))
}
