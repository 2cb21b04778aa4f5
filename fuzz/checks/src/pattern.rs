//! Patterns: an error names a line of the file and is safe to print, and a pattern's last position
//! reads back from its own diagram and is found in a game that sets up its stones.

use kifu::Color;
use kifu_go::internal::on_board;
use kifu_go::{Matcher, Pattern, PatternError, Size};

const CORNER: &[u8] = b"+----\n|.XO.\n|XO.O\n|.1O?\n|..xo";

/// Asserts the invariants for any bytes.
pub fn check(data: &[u8]) {
    let lines = 1 + data.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64;
    let check_error = |error: PatternError| {
        assert!((1..=lines).contains(&error.line()), "{error}");
        assert!(error.column() >= 1, "{error}");
        assert!(!error.message().contains(char::is_control), "{error:?}");
    };
    let moves = String::from_utf8_lossy(data);
    for read in [
        Pattern::parse(data),
        Pattern::after_moves(&moves, Size::STANDARD),
        Pattern::parse(CORNER).and_then(|corner| corner.followed_by(&moves)),
    ] {
        read.map_or_else(check_error, |pattern| check_pattern(&pattern));
    }
}

fn check_pattern(pattern: &Pattern) {
    let diagram = pattern.to_string();
    let pattern = &pattern.clone().any_order();
    assert_eq!(diagram.parse::<Pattern>().unwrap().to_string(), diagram);

    let (size, area, stones) = on_board(pattern);
    let mut sgf = format!("(;SZ[{}:{}]", size.width(), size.height());
    for (point, color) in stones {
        let name = if color == Color::Black { "AB" } else { "AW" };
        sgf += &format!("{name}[{point}]");
    }
    sgf.push(')');
    let game = kifu::games(sgf.as_bytes()).next().unwrap().unwrap();
    let mut matcher = Matcher::new();
    let mut hits = matcher.hits(pattern, &game).unwrap();
    assert!(hits.any(|hit| hit.area() == area), "{diagram}");
}
