//! A game as it was stored, with a `CA` that is true of it.

use std::ops::Range;

use kifu::{Arena, Charset, CharsetRule, Error, ErrorKind, Event, Game, Value};

use super::tidy::Tidy;
use crate::record::Record;
use crate::rewrite::guard::is_of_conversion;

/// How the names of the charsets start in which even ASCII has other bytes.
const WIDE: [&str; 7] = [
    "utf16", "utf32", "ucs", "unicode", "iso10646", "cp1200", "1200",
];

/// The game's stored bytes. A damaged game is written repaired, as [`Tidy`] does, because its own
/// bytes could swallow the game that follows it. If its text cannot be converted for certain, it gets
/// only the smallest repair.
///
/// A `CA` that names another charset than the bytes are sure to be in is corrected. One is added if the game
/// can be read only with a BOM or with [`Options::charset`](kifu::Options::charset), since neither
/// goes with it.
pub fn original(arena: &mut Arena, record: &Record<'_>, output: &mut Vec<u8>) -> Result<(), Error> {
    let game = record.game();
    if game.is_grammatical() {
        copy(game, output);
    } else if game.losses().any(|loss| is_of_conversion(&loss)) {
        copy(&game.edit()?.to_game().as_game(), output);
    } else {
        Tidy::new().encode(arena, record, output)?;
    }
    Ok(())
}

fn copy(game: &Game<'_>, output: &mut Vec<u8>) {
    let mut copied = 0;
    for (span, name) in corrections(game) {
        output.extend_from_slice(&game.bytes()[copied..span.start]);
        for piece in [name, "[", game.charset().name(), "]"] {
            output.extend_from_slice(piece.as_bytes());
        }
        copied = span.end;
    }
    output.extend_from_slice(&game.bytes()[copied..]);
    output.push(b'\n');
}

/// Whether [`original`] would correct or add a `CA`.
pub(crate) fn needs_declaration(game: &Game<'_>) -> bool {
    !corrections(game).is_empty()
}

/// The bytes that the charset's name must replace, each with any property name to write before it.
fn corrections(game: &Game<'_>) -> Vec<(Range<usize>, &'static str)> {
    let mut corrections = Vec::new();
    let (mut events, mut root_start) = (game.events(), None);
    let (mut in_declaration, mut is_declared) = (false, false);
    while let Some(Ok(event)) = events.next() {
        let within = |offset| (offset - game.offset()) as usize;
        let span = || within(events.span().start)..within(events.span().end);
        match event {
            Event::StartVariation if root_start.is_none() => {}
            Event::Node if root_start.is_none() => root_start = Some(span().end),
            Event::Property(name) => in_declaration = name == "CA",
            Event::Value(_) if !in_declaration => {}
            Event::Value(value) if is_false(value, game) => {
                corrections.push((span(), ""));
                is_declared = true;
            }
            // Readers go by the first declaration.
            Event::Value(_) if corrections.is_empty() => return corrections,
            Event::Value(_) => {}
            _ => break,
        }
    }
    if !is_declared && was_told_charset(game) && !is_utf8(game) && !is_ascii(game) {
        corrections.extend(root_start.map(|start| (start..start, "CA")));
    }
    corrections
}

fn is_false(declaration: Value<'_>, game: &Game<'_>) -> bool {
    if declaration.raw() == game.charset().name().as_bytes() {
        return false;
    }
    let name = declaration.text();
    match Charset::from_name(&name) {
        Some(declared) => declared != game.charset() && !is_ascii(game) && !is_unsure(game),
        None if is_wide(&name) => true,
        // A name that kifu does not know may be right where kifu's guess is wrong.
        None => (was_told_charset(game) || is_utf8(game)) && !is_ascii(game),
    }
}

fn is_unsure(game: &Game<'_>) -> bool {
    game.losses()
        .any(|loss| loss.kind() == ErrorKind::GuessedCharset)
}

fn is_wide(name: &str) -> bool {
    let name = name.to_lowercase().replace(['-', '_', ' '], "");
    WIDE.iter().any(|start| name.starts_with(start))
}

fn was_told_charset(game: &Game<'_>) -> bool {
    matches!(
        game.charset_rule(),
        CharsetRule::Bom | CharsetRule::Override
    )
}

fn is_utf8(game: &Game<'_>) -> bool {
    game.charset() == Charset::UTF_8 && str::from_utf8(game.bytes()).is_ok()
}

/// ISO-2022-JP has only the bytes of ASCII, and other characters.
fn is_ascii(game: &Game<'_>) -> bool {
    game.bytes().is_ascii() && game.charset().decode(game.bytes()).is_ascii()
}
