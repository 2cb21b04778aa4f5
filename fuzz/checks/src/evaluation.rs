//! Evaluations: there is one for each position of the main line, every value is one that can be,
//! and it makes no difference whether the moves are read in runs or as events.

use kifu::{Game, Options};
use kifu_go::{Counts, Evaluations};

/// Asserts the invariants for any bytes.
pub fn check(data: &[u8]) {
    for game in Options::new().recover(true).games(data).flatten() {
        let evaluations = Evaluations::read(&game).unwrap();
        let moves = Counts::read(&game).unwrap().moves();
        assert_eq!(evaluations.moves() as u64, moves);
        for (number, evaluation) in evaluations.iter().enumerate() {
            assert!((evaluation.winrate()).is_none_or(|chance| (0.0..=1.0).contains(&chance)));
            assert!(evaluation.score().is_none_or(f64::is_finite));
            assert!(evaluation.visits().is_none() || !evaluation.is_empty());
            assert!((evaluations.winrate_loss(number)).is_none_or(|loss| loss.abs() <= 1.0));
            assert_eq!(evaluations.mover(number).is_some(), number > 0);
        }
        check_as_events(&game, &evaluations);
    }
}

/// The name of Fox's engine, anywhere in a game, has all of its events read.
fn check_as_events(game: &Game<'_>, evaluations: &Evaluations) {
    let rest = game.bytes().strip_prefix(b"(;");
    let Some(rest) = rest.filter(|rest| game.is_grammatical() && rest.is_ascii()) else {
        return;
    };
    let named = [b"(;XX[jueyi]", rest].concat();
    if let Some(Ok(named)) = kifu::games(&named).next()
        && named.charset() == game.charset()
    {
        assert_eq!(&Evaluations::read(&named).unwrap(), evaluations);
    }
}
