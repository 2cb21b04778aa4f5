//! MemoryPlus: a refused command changes nothing, and the grid always agrees with the score.

use std::cell::Cell;
use std::time::Duration;

use kifu_minilang::memoryplus::{Face, Game, Outcome, parse};

/// Asserts the invariants for any bytes, which are played as a script.
pub fn check(data: &[u8]) {
    let now = Cell::new(Duration::ZERO);
    let mut game = Game::new(1, || now.get());
    // Its twin is spared the refused commands, so any hidden trace of one sets the two apart.
    let mut twin = Game::new(1, || now.get());
    for line in String::from_utf8_lossy(data).lines() {
        now.set(now.get() + Duration::from_millis(100) * line.len() as u32);
        match parse(line).and_then(|command| Ok((command, game.run(command)?))) {
            Ok((command, outcome)) => {
                assert_eq!(twin.run(command), Ok(outcome));
                check_grid(&game, outcome);
            }
            Err(error) => {
                let excerpt = error.excerpt(line).unwrap_or_default().replace('\n', "");
                assert!(!format!("{error}{excerpt}").contains(char::is_control));
            }
        }
        assert_eq!((game.grid(), game.tally()), (twin.grid(), twin.tally()));
    }
    assert_eq!(game.history(), twin.history());
}

fn check_grid(game: &Game<impl Fn() -> Duration>, outcome: Outcome) {
    let (grid, tally) = (game.grid().unwrap(), game.tally().unwrap());
    let count = |is: fn(&&Face) -> bool| grid.rows().flatten().filter(is).count() as u64;
    assert_eq!(
        count(|face| matches!(face, Face::Matched(_))),
        2 * tally.found()
    );
    assert_eq!(outcome == Outcome::Won, tally.found() == tally.pairs());
    let up = count(|face| matches!(face, Face::Up(_)));
    match outcome {
        Outcome::Started => assert!(up == 0 || up == 2 * tally.pairs()),
        Outcome::Missed => assert_eq!(up, 2),
        _ => assert_eq!(up, 0),
    }
}
