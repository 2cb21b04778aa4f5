//! A game's planes show what replay does, and its columns have a row for each move.

use kifu::Game;
use kifu_go::{Features, Planes, Replay, Symmetry};

/// A position's planes are compared point by point, so only so many are.
const MOST_POSITIONS: usize = 40;
const LIBERTIES: usize = 3;

/// Panics if `text` names features with no planes, or with more than the limit.
pub(crate) fn check_names(text: &str) {
    if let Ok(features) = text.parse::<Features>() {
        assert!((1..=1000).contains(&features.planes()));
    }
}

/// Panics if an invariant fails for a game that has a Go board.
pub(crate) fn check(game: &Game<'_>) {
    let symmetry = Symmetry::ALL[game.bytes().len() % 8];
    let features = format!("stones:1,liberties:{LIBERTIES},legal,last:2");
    let mut planes = Planes::new(&features.parse().unwrap());
    let [moves, count, height, width] = planes.shape(game, symmetry).unwrap();
    assert_eq!(kifu_go::column(game, "C").unwrap().count(), moves);

    let area = height * width;
    let mut buffer = vec![7; moves.min(MOST_POSITIONS) * count * area];
    let written = planes.write(game, symmetry, &mut buffer).ok();
    assert_eq!(written, (moves <= MOST_POSITIONS).then_some(moves));
    assert!(buffer.iter().all(|&byte| byte <= 1));

    let mut replay = Replay::new();
    let positions = replay.main_line(game).unwrap().positions();
    for (planes, (board, step)) in buffer.chunks(count * area).zip(positions) {
        let is_marked = |plane: usize, point| {
            let point = symmetry.apply(point, board.size());
            planes[plane * area + usize::from(point.row()) * width + usize::from(point.column())]
                == 1
        };
        for point in board.size().points() {
            assert_eq!(is_marked(0, point), board.get(point) == Some(step.color()));
            assert_eq!(is_marked(1, point), board.get(point) == Some(!step.color()));
        }
        // Counting a chain for each of its stones would be slow.
        let stones = board.size().points().filter(|&at| board.get(at).is_some());
        for stone in stones.take(8) {
            let marked = (1..=LIBERTIES).find(|count| is_marked(1 + count, stone));
            assert_eq!(
                marked.unwrap_or(0),
                board.liberties(stone).take(LIBERTIES).count()
            );
        }
        if let (Some(point), None) = (step.point(), step.illegal()) {
            assert!(is_marked(2 + LIBERTIES, point));
        }
    }
}
