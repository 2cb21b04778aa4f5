//! A damaged game costs at most that game.

use arbitrary::{Result, Unstructured};
use kifu::Options;

use super::generate;

/// Makes games that begin with `GM` or `FF`, cuts some anywhere, and looks for all the others.
pub fn check(data: &[u8]) {
    let Ok((collection, whole)) = collection(&mut Unstructured::new(data)) else {
        return;
    };
    let games: Vec<_> = Options::new()
        .recover(true)
        .games(&collection)
        .flatten()
        .collect();
    for span in whole {
        let game = games.iter().find(|game| game.offset() == span.start as u64);
        let found =
            game.is_some_and(|game| game.is_grammatical() && game.bytes().len() == span.len());
        assert!(
            found,
            "lost the game at {span:?} of {:?}",
            String::from_utf8_lossy(&collection)
        );
    }
}

/// Gives the bytes, and the spans of the games that were left whole.
fn collection(u: &mut Unstructured<'_>) -> Result<(Vec<u8>, Vec<std::ops::Range<usize>>)> {
    let (mut bytes, mut whole) = (Vec::new(), Vec::new());
    while !u.is_empty() {
        let (is_cut, place) = u.arbitrary::<(bool, u16)>()?;
        let (first, separator) = (*u.choose(&["GM", "FF"])?, *u.choose(&["", "\n", "\r\n"])?);
        let names = if is_cut {
            generate::NO_ROOT_NAMES
        } else {
            generate::ANY_NAME
        };
        let game = generate::write(generate::game(u, first, names)?);
        let game = game.trim_ascii_end();
        if is_cut {
            bytes.extend(&game[..usize::from(place) % game.len()]);
        } else {
            whole.push(bytes.len()..bytes.len() + game.len());
            bytes.extend(game);
        }
        bytes.extend(separator.as_bytes());
    }
    Ok((bytes, whole))
}
