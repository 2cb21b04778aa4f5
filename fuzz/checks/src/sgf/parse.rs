//! Strict reading: no panic, balanced events, spans in bounds, and exactly the FF\[4\] grammar.

use kifu::{Event, Game, Reader};

use super::observe::observe;

/// Checks strict reading of any bytes.
pub fn check(data: &[u8]) {
    let mut by_game = Vec::new();
    for game in kifu::games(data) {
        match game {
            Ok(game) => {
                assert_eq!(
                    game.bytes(),
                    &data[game.offset() as usize..][..game.bytes().len()]
                );
                assert_eq!(game.is_grammatical(), observe(game).error.is_none());
                check_skipping(game);
                super::main_line::check(&game);
                by_game.extend(game.events());
            }
            Err(error) => {
                assert!(error.span().end <= data.len() as u64);
                by_game.push(Err(error));
            }
        }
    }

    let mut reader = Reader::new(data);
    let pulled: Vec<_> = std::iter::from_fn(|| reader.next()).collect();
    assert_eq!(pulled, by_game);
    let mut folded = Vec::new();
    Reader::new(data).for_each(|item| folded.push(item));
    assert_eq!(pulled, folded);

    // In any other charset, the grammar depends on where characters end.
    if let Ok(text) = str::from_utf8(data)
        && !text.contains('\x1B')
    {
        assert_eq!(pulled.iter().all(Result::is_ok), is_collection(text));
    }
}

/// Skipping a variation leads to the same item as reading through it.
pub(super) fn check_skipping(game: Game<'_>) {
    let mut reader = game.events();
    for _ in 0..12 {
        if !matches!(reader.next(), Some(Ok(_))) || reader.depth() == 0 {
            return;
        }
        let (mut skipping, mut reading, depth) = (reader.clone(), reader.clone(), reader.depth());
        skipping.skip_variation();
        let expected = loop {
            match reading.next().unwrap() {
                Ok(Event::EndVariation) if reading.depth() < depth => {
                    break Ok(Event::EndVariation);
                }
                Ok(_) => {}
                Err(error) => break Err(error),
            }
        };
        assert_eq!(skipping.next(), Some(expected));
        assert_eq!(
            (skipping.span(), skipping.depth()),
            (reading.span(), reading.depth())
        );

        skipping = reader.clone();
        skipping.skip_game();
        assert_eq!(skipping.next(), game.error().map(Err));
    }
}

/// The grammar as a plain state machine, which shares nothing with the library.
fn is_collection(text: &str) -> bool {
    // The state is the last token: `A` inside a name, `a` after one, and `$` before any game.
    let (mut state, mut depth) = ('$', 0);
    for c in text.chars() {
        state = match (state, c) {
            ('\\', _) => '[',
            ('[', '\\' | ']') => c,
            ('[', _) => '[',
            ('A', ' ' | '\t'..='\r') => 'a',
            (_, ' ' | '\t'..='\r') => state,
            (_, '\u{FEFF}') if depth == 0 => state,
            ('$' | ';' | ']' | ')', '(') => {
                depth += 1;
                c
            }
            (';' | ']' | ')', ')') if depth > 0 => {
                depth -= 1;
                c
            }
            ('(' | ';' | ']', ';') | ('A' | 'a' | ']', '[') => c,
            (';' | ']' | 'A', 'A'..='Z') => 'A',
            _ => return false,
        };
    }
    state == ')' && depth == 0
}
