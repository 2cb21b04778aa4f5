//! The words around a diagram.

use std::borrow::Cow;

use super::escape::printable;
use crate::info::GameInfo;
use crate::info::rank::Rank;

/// What the caption of a figure ends in, if `FG` has taken its captured stones off.
pub(crate) const CAPTURED_ARE_OFF: &str = ": captured stones are off";

const LONGEST_NAME: usize = 40;
const LONGEST_EVENT: usize = 60;

/// What is said of a game, in lines that hold no control character.
#[derive(Clone, Debug)]
pub(super) struct Heading {
    /// Black's and White's names and ranks.
    pub(super) players: [String; 2],
    /// The stones that Black and White have taken.
    pub(super) captures: [u32; 2],
    /// The event and the date. It may be empty.
    pub(super) occasion: String,
    /// Handicap, komi and result. It may be empty.
    pub(super) terms: String,
}

impl Heading {
    pub(super) fn new(info: &GameInfo<'_>, captures: [u32; 2]) -> Heading {
        let title = info.event().or_else(|| Some(info.get("GN")?.simple_text()));
        let handicap = info.handicap().filter(|&stones| stones >= 2);
        Heading {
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
        }
    }
}

/// What stands beneath a board. It holds no control character.
#[derive(Clone, Debug, Default)]
pub(super) struct Caption {
    /// Which moves are shown. It may be empty.
    pub(super) progress: String,
    /// What a figure cannot draw, such as `43 at 33`, or what a problem asks.
    pub(super) notes: Vec<String>,
}

impl Caption {
    /// The notes in lines of up to `width` narrow characters. Only a note that is longer is divided.
    pub(super) fn lines_of_notes(&self, width: usize) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for (index, note) in self.notes.iter().enumerate() {
            let is_last = index + 1 == self.notes.len();
            let note = format!("{note}{}", if is_last { "" } else { "," });
            let is_long = columns(&note) > width;
            let words = note.split(|c| c == ' ' && is_long);
            for piece in words.flat_map(|word| pieces(word, width)) {
                match lines.last_mut() {
                    Some(line) if columns(line) + 1 + columns(piece) <= width => {
                        line.extend([" ", piece])
                    }
                    _ => lines.push(piece.to_owned()),
                }
            }
        }
        lines
    }
}

/// Chinese and Japanese have no spaces, so a word may be wider than a line.
fn pieces(word: &str, width: usize) -> impl Iterator<Item = &str> {
    let (is_long, mut used) = (columns(word) > width, 0);
    word.split_inclusive(move |c| {
        used += 1 + usize::from(is_wide(c));
        let is_full = is_long && used + 2 > width;
        used = if is_full { 0 } else { used };
        is_full
    })
}

/// How many narrow characters take as much room.
pub(super) fn columns(text: &str) -> usize {
    text.chars().map(|c| 1 + usize::from(is_wide(c))).sum()
}

/// East Asian characters are square.
pub(super) fn is_wide(character: char) -> bool {
    character >= '\u{1100}'
}

fn player(name: Option<Cow<'_, str>>, rank: Option<Rank>, unnamed: &str) -> String {
    let name = printable(&name.unwrap_or_default(), LONGEST_NAME);
    let name = if name.is_empty() { unnamed } else { &name };
    rank.map_or_else(|| name.to_owned(), |rank| format!("{name} {rank}"))
}

fn join<const N: usize>(parts: [Option<String>; N]) -> String {
    parts
        .into_iter()
        .flatten()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(", ")
}
