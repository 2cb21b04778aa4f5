//! What kifu is measured against.

use std::hint::black_box;

/// The sgf-parse crate at its best: given one game at a time, already cut out and known to be UTF-8.
pub(crate) fn sgf_parse(input: &[u8]) -> impl FnMut() -> usize {
    let games = kifu::games(input).map(|game| str::from_utf8(game.unwrap().bytes()).unwrap());
    let games: Vec<_> = games.collect();
    move || {
        games
            .iter()
            .map(|game| black_box(sgf_parse::parse(game).unwrap()).len())
            .sum()
    }
}

/// The limit for anything that touches every byte.
pub(crate) fn memcpy(input: &[u8]) -> impl FnMut() -> usize {
    let mut copy = input.to_vec();
    move || {
        copy.copy_from_slice(black_box(input));
        black_box(&mut copy).len()
    }
}
