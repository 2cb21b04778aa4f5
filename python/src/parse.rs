//! Games from memory: `kifu.parse` and `kifu.parse_all`.

use kifu::{Arena, CharsetDetector, Options, Repair};
use pyo3::prelude::*;

use crate::fault::{Fault, unparsed};
use crate::game::Game;
use crate::memory::{detach_if_large, make_sure_of};
use crate::origin::{Stored, options};
use crate::tree::{Node, Tree};

/// The root of the one game in `sgf`. It calls `report` with each repair.
#[pyfunction]
pub(crate) fn parse(
    sgf: &[u8],
    strict: bool,
    charset: Option<&str>,
    report: &Bound<'_, PyAny>,
) -> PyResult<Node> {
    let py = report.py();
    let (stored, mut repairs) = only_game(py, sgf, options(strict, charset)?, strict)?;
    let tree = Tree::build(py, stored.into())?;
    repairs.extend(tree.flat().repairs());
    repairs.sort_by_key(|repair| repair.span().start);
    report_all(report, &repairs)?;
    tree.into_root(py)
}

/// Every game in `sgf`. It calls `report` with each repair.
#[pyfunction]
pub(crate) fn parse_all(
    sgf: &[u8],
    strict: bool,
    charset: Option<&str>,
    report: &Bound<'_, PyAny>,
) -> PyResult<Vec<Game>> {
    // A game may be as short as `(;)`.
    let openings = sgf.iter().filter(|&&byte| byte == b'(').count();
    make_sure_of(openings, 4 * size_of::<Stored>(), "games")?;
    let (games, repairs) = read(
        report.py(),
        sgf,
        options(strict, charset)?,
        strict,
        usize::MAX,
    )?;
    report_all(report, &repairs)?;
    Ok(games.into_iter().map(Game::new).collect())
}

pub(crate) fn only_game(
    py: Python<'_>,
    sgf: &[u8],
    options: Options,
    is_strict: bool,
) -> PyResult<(Stored, Vec<Repair>)> {
    let (mut games, repairs) = read(py, sgf, options, is_strict, 2)?;
    if let [first, second] = &games[..] {
        let advice = "kifu.parse_all reads them all, each with its tree() and edit()";
        return Err(first.extra_game(py, second, advice));
    }
    let Some(game) = games.pop() else {
        let error = options.parse("", &Arena::new()).err();
        return Err(unparsed(py, &error.expect("no game is an error")));
    };
    Ok((game, repairs))
}

pub(crate) fn report_all(report: &Bound<'_, PyAny>, repairs: &[Repair]) -> PyResult<()> {
    for repair in repairs {
        report.call1((Fault::new(None, repair).into_repair(report.py())?,))?;
    }
    Ok(())
}

/// Up to so many games, by way of a stream, which unlike a slice may be UTF-16.
fn read(
    py: Python<'_>,
    sgf: &[u8],
    options: Options,
    is_strict: bool,
    most: usize,
) -> PyResult<(Vec<Stored>, Vec<Repair>)> {
    // The reader's buffer, as it grows, and the games' own copies.
    make_sure_of(sgf.len(), 4, "bytes of SGF")?;
    let read = detach_if_large(py, sgf.len(), || {
        let mut reader = options.max_game_size(u64::MAX).game_reader(sgf);
        let (mut detector, mut games, mut repairs) = (CharsetDetector::new(), vec![], vec![]);
        while games.len() < most
            && let Some(game) = reader.next_game().transpose()?
        {
            let game = detector.review(game);
            game.error().map_or(Ok(()), Err)?;
            repairs.extend(game.repairs());
            games.push(Stored::new(&game, None, is_strict));
        }
        repairs.extend(reader.trailing_repair());
        Ok((games, repairs))
    });
    read.map_err(|error| unparsed(py, &error))
}
