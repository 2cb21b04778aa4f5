//! The words around a diagram.

use std::borrow::Cow;

use crate::board::color::color_name;
use crate::board::size::Size;
use crate::info::GameInfo;
use crate::info::rank::Rank;
use crate::property::moves::Target;
use crate::replay::step::Step;

const LONGEST_NAME: usize = 40;
const LONGEST_EVENT: usize = 60;

/// Lines of text that hold no control character.
#[derive(Clone, Debug)]
pub(super) struct Caption {
    /// Black's and White's names and ranks.
    pub(super) players: [String; 2],
    /// The stones that Black and White have taken.
    pub(super) captures: [u32; 2],
    /// The event and the date. It may be empty.
    pub(super) occasion: String,
    /// Handicap, komi and result. It may be empty.
    pub(super) terms: String,
    /// Which move is shown.
    pub(super) progress: String,
}

impl Caption {
    pub(super) fn new(
        info: &GameInfo<'_>,
        size: Size,
        last: Option<Step>,
        total: u32,
        captures: [u32; 2],
    ) -> Caption {
        let title = info.event().or_else(|| Some(info.get("GN")?.simple_text()));
        let handicap = info.handicap().filter(|&stones| stones >= 2);
        Caption {
            players: [
                player(info.black(), info.black_rank(), "Black"),
                player(info.white(), info.white_rank(), "White"),
            ],
            captures,
            occasion: join([
                title.map(|title| printable(&title, LONGEST_EVENT)),
                info.date().map(|date| date.to_string()),
            ]),
            terms: join([
                handicap.map(|stones| format!("handicap {stones}")),
                info.komi().map(|komi| format!("komi {komi}")),
                info.result().map(|result| format!("result {result}")),
            ]),
            progress: progress(size, last, total),
        }
    }
}

fn player(name: Option<Cow<'_, str>>, rank: Option<Rank>, unnamed: &str) -> String {
    let name = printable(&name.unwrap_or_default(), LONGEST_NAME);
    let name = if name.is_empty() { unnamed } else { &name };
    rank.map_or_else(|| name.to_owned(), |rank| format!("{name} {rank}"))
}

fn progress(size: Size, last: Option<Step>, total: u32) -> String {
    let Some(step) = last else {
        return format!("Move 0 of {total}");
    };
    let target = match step.target() {
        Target::Point(point) => size.label(point),
        Target::Pass => "passes".to_owned(),
        Target::OffBoard(_) => "plays off the board".to_owned(),
        Target::Unreadable => "has an unreadable move".to_owned(),
    };
    format!(
        "Move {} of {total}: {} {target}",
        step.number(),
        color_name(step.color())
    )
}

fn join<const N: usize>(parts: [Option<String>; N]) -> String {
    parts
        .into_iter()
        .flatten()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(", ")
}

/// A record's text, cut short and without what would steer a terminal or is forbidden in XML.
pub(super) fn printable(text: &str, longest: usize) -> String {
    let is_unsafe = |c: char| {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        c.is_control() || reorders || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}')
    };
    let mut chars = text.trim().chars().map(|c| {
        if is_unsafe(c) {
            char::REPLACEMENT_CHARACTER
        } else {
            c
        }
    });
    let mut short: String = chars.by_ref().take(longest).collect();
    short.extend(chars.next().map(|_| '…'));
    short
}
