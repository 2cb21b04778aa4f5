//! Lexes a game in each way that it can be read, for `crate::charset` to choose among.

use super::walk::{StopAt, walk};
use crate::charset::choose::{Choice, Preset, choose, obvious, rival_pairs};
use crate::charset::coding::Coding;
use crate::charset::pairs::{Pairs, has_shift, is_plain_ascii};
use crate::charset::reading::Reading;
use crate::charset::utf8::after_ascii;
use crate::error::kind::ErrorKind;
use crate::lex::recover::{Lexer, Token};
use crate::lex::shortcut::Shortcut;
use crate::value::event::Event;

/// The charset of a game that is grammatical byte by byte; `None` if it has another reading.
/// `text` is what `after_ascii` gives for it.
pub(super) fn of_grammatical(game: &[u8], text: Option<&[u8]>, preset: Preset) -> Option<Choice> {
    let chosen = || Some(choose(&[sole_reading(game, preset)?], preset).1);
    obvious(game, text, preset).or_else(chosen)
}

/// The reading of a game that is grammatical byte by byte, unless another could be better.
pub(crate) fn sole_reading(game: &[u8], preset: Preset) -> Option<Reading<'_>> {
    if has_shift(game) || rival_pairs(game, preset).any(|pairs| pairs.may_improve(game)) {
        return None;
    }
    let mut texts = Vec::new();
    Shortcut::new(game, Coding::UTF_8).for_each(|event| match event {
        Event::Value(value) if !value.raw().is_ascii() => texts.push(value.raw()),
        _ => {}
    });
    Some(Reading::faultless(game, Pairs::None, texts))
}

/// The charset of a game whose end was found by stepping over `pairs`. Also gives the game as that
/// charset reads it, and whether it is then grammatical.
pub(super) fn of_walked(game: &[u8], pairs: Pairs, preset: Preset) -> (Choice, &[u8], bool) {
    // Pairs that matter only past the game's end say nothing about it.
    let pairs = if pairs.matter_in(game) {
        pairs
    } else {
        Pairs::None
    };
    let is_ascii = is_plain_ascii(game);
    let settled = is_ascii.then(|| Choice::for_ascii(preset));
    if let Some(choice) = settled
        .or_else(|| obvious(game, after_ascii(game), preset).filter(|_| pairs == Pairs::None))
    {
        let reading = read(game, Pairs::None, true);
        return (choice, reading.game, reading.faults == 0);
    }
    let readings = readings(game, pairs, preset);
    let (reading, choice) = choose(&readings, preset);
    (choice, reading.game, reading.faults == 0)
}

/// The readings in which the game ends where it does, and last the one that steps over `pairs`.
pub(crate) fn readings(game: &[u8], pairs: Pairs, preset: Preset) -> Vec<Reading<'_>> {
    let ends_here = |&other: &Pairs| walk(game, other, StopAt::NextGame).len == game.len();
    let others = ways(game, preset)
        .filter(|&other| other != pairs)
        .filter(ends_here);
    let readings = others.chain([pairs]).map(|pairs| read(game, pairs, true));
    readings.collect()
}

/// The best way to read the first part of a game. It counts against the `early` way that the game
/// seems to go on where that way ends it.
pub(super) fn best_pairs(start: &[u8], early: Option<Pairs>, preset: Preset) -> Pairs {
    if obvious(start, after_ascii(start), preset).is_some() && early != Some(Pairs::None) {
        return Pairs::None;
    }
    let mut readings: Vec<_> = ways(start, preset)
        .map(|pairs| read(start, pairs, false))
        .collect();
    for reading in readings.iter_mut().filter(|it| early == Some(it.pairs)) {
        reading.faults += 1;
        // If `start` has the rest of its last value, that one is not whole.
        let is_cut = reading.game.len() < start.len();
        reading.values = reading.values.saturating_sub(is_cut.into());
    }
    choose(&readings, preset).0.pairs
}

fn ways(game: &[u8], preset: Preset) -> impl Iterator<Item = Pairs> {
    [Pairs::None].into_iter().chain(rival_pairs(game, preset))
}

fn read(game: &[u8], pairs: Pairs, is_whole: bool) -> Reading<'_> {
    let mut reading = Reading::faultless(game, pairs, Vec::new());
    let mut lexer = Lexer::new(game, Coding::stepping_over(pairs));
    while lexer.step(&mut |token, span| {
        match token {
            Token::Event(Event::Value(_)) => reading.values += 1,
            Token::Event(_) => return,
            Token::Fault(ErrorKind::UnclosedGame | ErrorKind::UnclosedValue) if !is_whole => {}
            Token::Fault(_) => return reading.faults += 1,
        }
        let text = match token {
            Token::Event(Event::Value(value)) => value.raw(),
            _ => &game[span],
        };
        reading
            .texts
            .extend((!is_plain_ascii(text)).then_some(text));
    }) {}
    reading.game = &game[..lexer.offset()];
    reading
}
