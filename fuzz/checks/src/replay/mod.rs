//! The several ways to walk a game of Go agree with each other, and fixing a game leaves it
//! faultless and the same game, on any input.

mod fix;

use kifu::{Event, Game, Options};
use kifu_go::{
    AllLines, Board, Checker, Counts, Date, Diagram, FindingKind, Fingerprinter, Fixer, GameInfo,
    Illegal, Outcome, Rank, Replay, SheetOptions, Step, Worksheet,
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
        every_move_has_a_time(&game);
        assert_eq!(
            fingerprinter.fingerprint(&game),
            Fingerprinter::new().fingerprint(&game)
        );
        findings_match_the_replay(&game, &mut checker, &mut replay);
        fix::check(&game, &mut fixer, &mut checker);
        if kifu_go::moves(&game).is_ok() {
            main_line_is_the_first_line(&game, &mut replay);
            captures_are_those_of_the_main_line(&game, &mut replay);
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

fn every_move_has_a_time(game: &Game<'_>) {
    let info = GameInfo::read(game).unwrap();
    let is_time = |seconds: f64| seconds.is_finite() && seconds >= 0.0;
    let period = info.overtime().and_then(|overtime| overtime.period_time());
    assert!(info.main_time().into_iter().chain(period).all(is_time));
    let times = info.move_times();
    assert_eq!(times.len() as u64, Counts::from(&info).moves());
    assert!(times.iter().filter_map(|time| time.used()).all(is_time));
}

fn captures_are_those_of_the_main_line(game: &Game<'_>, replay: &mut Replay) {
    let (mut moves, mut captures) = (Vec::new(), Vec::new());
    (replay.read_captures(game, &mut moves, &mut captures)).unwrap();
    assert!(kifu_go::moves(game).unwrap().eq(moves));
    let steps = replay.main_line(game).unwrap();
    assert!(
        steps
            .map(Step::captures)
            .eq(captures.into_iter().map(u32::from))
    );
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
    let mut drawn = vec![diagram.crop().text().to_string()];
    drawn.push(Diagram::of_game(game).unwrap().crop().svg().to_string());
    // A short game can still have too many variations for a sheet.
    let (sheet, mut worksheet) = (SheetOptions::new().sheet(game, ..), Worksheet::new());
    drawn.extend(sheet.map(|sheet| sheet.crop().html().to_string()));
    drawn.extend((worksheet.add(game)).map(|()| worksheet.crop().text().to_string()));
    assert!(
        !drawn
            .concat()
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
    // The main line tells where the third of three implied stones is, for all the lines.
    let has_three = |game: &Game<'_>| GameInfo::read(game).unwrap().handicap() == Some(3);
    if has_three(game) || has_three(&alone) {
        return;
    }
    assert_eq!(last_step(replay.all_lines(game).unwrap()), expected);
}

fn last_step(mut steps: AllLines<'_, '_>) -> Option<(Step, Board)> {
    let mut last = None;
    while let Some(step) = steps.next() {
        last = Some((step.ok()?, steps.board().clone()));
    }
    last
}
