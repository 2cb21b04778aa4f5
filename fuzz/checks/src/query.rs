//! The explorer's address: its position is written as it is read, and is found in a game that has it.

use kifu_explore::internal::read_query;
use kifu_go::Matcher;

/// Asserts the invariants for any bytes.
pub fn check(data: &[u8]) {
    let Ok(query) = read_query(&String::from_utf8_lossy(data)) else {
        return;
    };
    let again = read_query(&format!("{}&in-order=false", query.address)).unwrap();
    assert_eq!(again.address, query.address);
    let game = query.game.to_game();
    for pattern in [query.pattern.to_play(None), again.pattern] {
        let found = Matcher::new().matched_at(&pattern, &game.as_game());
        assert!(found.unwrap().is_some(), "{}", query.address);
    }
}
