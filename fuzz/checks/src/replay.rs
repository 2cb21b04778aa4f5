//! The several ways to walk a game of Go agree with each other, and fixing a game leaves it
//! faultless, on any input.

use kifu::{Event, Game, Options};
use kifu_go::{
    AllLines, Board, Checker, Counts, Date, Diagram, FindingKind, Fingerprinter, Fixer, GameInfo,
    Illegal, Outcome, Rank, Replay, Step,
};

/// Panics if an invariant fails for any game in `data`.
pub fn check(data: &[u8]) {
    crate::planes::check_names(&String::from_utf8_lossy(data));
    // State is reused, so that anything left over from one game shows in the next.
    let (mut replay, mut checker, mut fingerprinter) =
        (Replay::new(), Checker::new(), Fingerprinter::new());
    let mut fixer = Fixer::new();
    for game in Options::new().recover(true).games(data).flatten() {
        information_reads_back(&game);
        assert_eq!(
            fingerprinter.fingerprint(&game),
            Fingerprinter::new().fingerprint(&game)
        );
        findings_match_the_replay(&game, &mut checker, &mut replay);
        fixing_leaves_no_fault(&game, &mut fixer, &mut checker, &mut replay);
        if kifu_go::moves(&game).is_ok() {
            main_line_is_the_first_line(&game, &mut replay);
            last_line_plays_as_it_would_alone(&game, &mut replay);
            crate::cursor::check(&game);
            crate::planes::check(&game);
        }
    }
}

fn information_reads_back(game: &Game<'_>) {
    let info = GameInfo::read(game).unwrap();
    assert_eq!(
        info.date()
            .map(|date| date.to_string().parse::<Date>().unwrap()),
        info.date()
    );
    assert_eq!(
        info.result()
            .and_then(|result| Outcome::find(&result.to_string())),
        info.result()
    );
    assert_eq!(
        info.black_rank()
            .and_then(|rank| Rank::find(&rank.to_string())),
        info.black_rank()
    );
    assert!(info.komi().is_none_or(f64::is_finite));
}

fn findings_match_the_replay(game: &Game<'_>, checker: &mut Checker, replay: &mut Replay) {
    let findings = checker.check(game);
    assert!(findings.iter().eq(Checker::new().check(game).iter()));
    for finding in findings.iter() {
        let end = game.offset() + game.bytes().len() as u64;
        assert!(game.offset() <= finding.span().start && finding.span().end <= end);
        assert!(!finding.message().contains(char::is_control));
    }
    let Ok(steps) = replay.all_lines(game) else {
        return;
    };
    let steps: Vec<Step> = steps.flatten().collect();
    if findings
        .iter()
        .all(|found| found.kind() != FindingKind::TooDeep)
    {
        assert_eq!(
            replay.is_legal(game),
            steps.iter().all(|step| step.illegal().is_none())
        );
    }
    for (illegal, kind) in [
        (Illegal::Occupied, FindingKind::Occupied),
        (Illegal::Ko, FindingKind::Ko),
        (Illegal::Suicide, FindingKind::Suicide),
        (Illegal::OffBoard, FindingKind::OffBoard),
        (Illegal::Unreadable, FindingKind::InvalidMove),
    ] {
        let replayed = steps
            .iter()
            .filter(|step| step.illegal() == Some(illegal))
            .map(|step| step.number());
        let found = findings
            .iter()
            .filter(|found| found.kind() == kind)
            .filter_map(|found| found.move_number());
        assert!(replayed.take(kifu_go::Findings::LIMIT as usize).eq(found));
    }
}

/// The findings that are about the play, which fixing leaves as it is.
const OF_PLAY: [FindingKind; 10] = [
    FindingKind::HandicapMismatch,
    FindingKind::ImpliedHandicap,
    FindingKind::Ko,
    FindingKind::Occupied,
    FindingKind::OffBoard,
    FindingKind::OutOfTurn,
    FindingKind::RedundantSetup,
    FindingKind::Suicide,
    FindingKind::Superko,
    FindingKind::TooDeep,
];

fn fixing_leaves_no_fault(
    game: &Game<'_>,
    fixer: &mut Fixer,
    checker: &mut Checker,
    replay: &mut Replay,
) {
    let (mut output, mut again) = (Vec::new(), Vec::new());
    let changes = fixer.fix(game, &mut output).unwrap();
    assert!(
        changes
            .iter()
            .all(|change| !change.message().contains(char::is_control))
    );
    let changes_moves = changes
        .iter()
        .any(|change| change.kind() == FindingKind::TwoMoves);
    let text = str::from_utf8(&output).unwrap();

    let games: Vec<_> = Options::new()
        .recover(true)
        .games(&output)
        .flatten()
        .collect();
    let [fixed] = &games[..] else {
        panic!("{text} is not one game")
    };
    let (before, after) = (
        GameInfo::read(game).unwrap(),
        GameInfo::read(fixed).unwrap(),
    );
    assert_eq!(after.get("FF").unwrap().raw(), b"4");
    assert_eq!(before.is_go(), after.is_go(), "{text}");
    // Other games keep their own names, and the `GM` that says that they are not Go.
    for repair in fixed.repairs() {
        assert!(
            !after.is_go() && matches!(repair.code(), "irregular-name" | "too-many-repairs"),
            "{repair:?} in {text}"
        );
    }
    let mut is_implied = false;
    for found in checker.check(fixed).iter() {
        let is_game_type =
            found.kind() == FindingKind::ValueOutOfRange && found.message().starts_with("`GM`");
        assert!(
            OF_PLAY.contains(&found.kind()) || is_game_type,
            "{found:?} in {text}"
        );
        is_implied |= found.kind() == FindingKind::ImpliedHandicap;
    }

    assert!(fixer.fix(fixed, &mut again).unwrap().is_empty(), "{text}");
    assert_eq!(text, str::from_utf8(&again).unwrap());

    assert!(
        before.result().is_none() || before.result() == after.result(),
        "{text}"
    );
    assert!(
        before.get("DT").is_none() || before.date().is_none() || before.date() == after.date(),
        "{text}"
    );
    // An `AB` with nothing readable goes, and then `HA` may imply the stones instead.
    if !changes_moves
        && !is_implied
        && let Ok(position) = replay.final_position(game).cloned()
    {
        assert_eq!(&position, replay.final_position(fixed).unwrap(), "{text}");
    }
}

fn main_line_is_the_first_line(game: &Game<'_>, replay: &mut Replay) {
    let steps: Vec<Step> = replay.main_line(game).unwrap().collect();
    assert_eq!(steps.len() as u64, Counts::read(game).unwrap().moves());
    assert!(
        kifu_go::moves(game)
            .unwrap()
            .map(|played| played.target())
            .eq(steps.iter().map(|step| step.target()))
    );
    assert!(
        replay
            .all_lines(game)
            .unwrap()
            .flatten()
            .take(steps.len())
            .eq(steps)
    );

    let diagram = Diagram::at_end(game).unwrap();
    assert_eq!(diagram.board(), replay.final_position(game).unwrap());
    assert!(
        !diagram
            .text()
            .to_string()
            .contains(|c: char| c.is_control() && c != '\n')
    );
}

/// Going back to a fork restores everything: the stones, the ko and the history.
fn last_line_plays_as_it_would_alone(game: &Game<'_>, replay: &mut Replay) {
    let (mut line, mut forks, mut ended) = (b"(".to_vec(), Vec::new(), None);
    let (mut moves, mut has_moved) = (false, false);
    for event in game.events().flatten() {
        match event {
            // The size is read up to the main line's first move, so that must stay.
            Event::StartVariation if !has_moved && !forks.is_empty() => return,
            Event::StartVariation => {
                line.truncate(ended.take().unwrap_or(line.len()));
                forks.push(line.len());
                moves = false;
            }
            Event::EndVariation => ended = forks.pop(),
            Event::Node => line.push(b';'),
            Event::Property(name) => {
                moves |= name == "B" || name == "W";
                has_moved |= moves;
                line.extend_from_slice(&name.name_bytes());
            }
            Event::Value(value)
                if value
                    .raw()
                    .iter()
                    .all(|byte| byte.is_ascii() && !b"\\[]".contains(byte)) =>
            {
                line.extend([b"[", value.raw(), b"]"].concat());
            }
            // Written again, it might read differently.
            Event::Value(_) => return,
        }
    }
    line.push(b')');
    let Some(Ok(alone)) = kifu::games(&line).next() else {
        return;
    };
    let (true, Ok(steps)) = (moves, replay.all_lines(&alone)) else {
        return;
    };
    let expected = last_step(steps);
    assert_eq!(last_step(replay.all_lines(game).unwrap()), expected);
}

fn last_step(mut steps: AllLines<'_, '_>) -> Option<(Step, Board)> {
    let mut last = None;
    while let Some(step) = steps.next() {
        last = Some((step.ok()?, steps.board().clone()));
    }
    last
}
