//! A damaged game costs at most that game.

use std::ops::Range;

use arbitrary::{Result, Unstructured};
use kifu::Options;

use super::generate;

const STRAY: [&str; 8] = [
    "Round 2 (final): ",
    "<br>",
    "-- see you :) ",
    "[Event] x",
    "1) next game\n",
    ")))",
    "(;-) [",
    "\\",
];

/// Properties to add to a root: none, then Shift_JIS that ends in `\` and in `]`, GBK, and Latin-1.
const LEGACY: [&[u8]; 5] = [
    b"",
    b"CA[SJIS]N[\x89\xc2\x94\\]",
    b"CA[SJIS]N[\x8dD\x95]]",
    b"N[\xba\xda\xcf\xc8]",
    b"N[Jos\xe9]",
];

/// Makes games, damages some in any way, and looks for all the others.
pub fn check(data: &[u8]) {
    let Ok((collection, whole)) = collection(&mut Unstructured::new(data)) else {
        return;
    };
    let games = Options::new().recover(true).games(&collection);
    let games: Vec<_> = games.flatten().collect();
    for span in whole {
        let game = games.iter().find(|game| game.offset() == span.start as u64);
        assert!(
            game.is_some_and(|game| game.is_grammatical() && game.bytes().len() == span.len()),
            "lost the game at {span:?} of {}",
            collection.escape_ascii()
        );
    }
}

/// Gives the bytes, and the spans of the games that were left whole.
fn collection(u: &mut Unstructured<'_>) -> Result<(Vec<u8>, Vec<Range<usize>>)> {
    let (mut bytes, mut whole) = (Vec::new(), Vec::new());
    // Either every game starts with a root property, or every game with game information.
    let firsts = *u.choose(&[&["GM", "FF", "SZ"], &["PB", "EV", "DT"]])?;
    while !u.is_empty() {
        let (harm, place, legacy) = u.arbitrary::<(u8, u16, u8)>()?;
        let (first, separator) = (*u.choose(firsts)?, *u.choose(&["", "\n", "\r\n"])?);
        let mut game = generate::write(generate::game(u, first)?);
        game.truncate(game.trim_ascii_end().len());
        if let Some(text) = LEGACY
            .get(usize::from(legacy % 8))
            .filter(|_| game.is_ascii())
        {
            let after_first = "(;GM[1]".len();
            game.splice(after_first..after_first, text.iter().copied());
        }
        if !damage(&mut game, harm, place.into()) {
            whole.push(bytes.len()..bytes.len() + game.len());
        }
        bytes.extend(game);
        bytes.extend(separator.as_bytes());
    }
    Ok((bytes, whole))
}

/// Does one kind of harm, or else none and gives `false`.
fn damage(game: &mut Vec<u8>, harm: u8, place: usize) -> bool {
    let at = 1 + place % (game.len() - 1);
    let brackets: Vec<_> = (0..game.len()).filter(|&at| game[at] == b']').collect();
    let bracket = brackets[place % brackets.len()];
    match harm % 20 {
        1 => game.truncate(at),
        2 => _ = game.pop(),
        3 => game.push(b')'),
        4 => _ = game.remove(0),
        5 => _ = game.splice(bracket..bracket, *b"]x"),
        6 => game.insert(bracket, b'\\'),
        7 => game[at..].iter_mut().take(16).for_each(|byte| *byte = 0),
        8 => game.extend(STRAY[place % STRAY.len()].as_bytes()),
        9 => _ = game.remove(bracket),
        10 => game.insert(at, b"()[;"[place / 7 % 4]),
        11 => _ = game.remove(at),
        _ => return false,
    }
    true
}
