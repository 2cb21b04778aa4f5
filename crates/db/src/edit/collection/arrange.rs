//! Which spans of the original are replaced, so that it holds the collection's games.

use std::borrow::Cow;
use std::ops::Range;

use kifu::internal::drop_surroundings;
use kifu::{Charset, CharsetRule, Document, ErrorKind, Game, GameBuf};

use super::error::SaveError;
use super::original::Original;
use super::{Collection, State};
use crate::edit::patch::declare_own_charset;
use crate::error::AnyError;
use crate::export::encode::original::needs_declaration;
use crate::rewrite::guard::{Cause, Guard, losses_of_edit};
use crate::scan::source::evidence::is_guessed;

/// Which damaged games are repaired, though they have not been changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repairing {
    /// Those that lack the parenthesis on the side of a new neighbour.
    OpenEnds,
    /// Any that has moved, or whose neighbour is new or has changed.
    BesideAnyChange,
}

/// A game as it is written.
pub(super) struct Written<'a> {
    pub(super) bytes: Cow<'a, [u8]>,
    /// What it must be read in, unless that was a guess or was told.
    pub(super) charset: Option<Charset>,
}

pub(super) struct Arrangement<'a> {
    /// In order, and none overlaps another.
    pub(super) replacements: Vec<(Range<usize>, Cow<'a, [u8]>)>,
    pub(super) games: Vec<Written<'a>>,
    pub(super) guard: Guard,
}

struct Arranger<'a> {
    collection: &'a Collection,
    original: &'a Original,
    repairing: Repairing,
    line_end: &'static [u8],
    is_damaged_utf16: bool,
    /// How many of the original's places have been filled or emptied.
    passed: usize,
    result: Arrangement<'a>,
}

pub(super) fn arrange(
    collection: &Collection,
    repairing: Repairing,
) -> Result<Arrangement<'_>, SaveError> {
    let original = &collection.original;
    let mut arranger = Arranger {
        collection,
        original,
        repairing,
        line_end: original.line_end(),
        is_damaged_utf16: (original.utf16).is_some_and(|it| it.is_damaged(&original.stored)),
        passed: 0,
        result: Arrangement {
            replacements: Vec::new(),
            games: Vec::with_capacity(collection.len()),
            guard: original.guard,
        },
    };
    for (index, slot) in collection.slots.iter().enumerate() {
        let game = (arranger.write(index)).map_err(|error| SaveError::Game { index, error })?;
        match slot.place {
            Some(place) => arranger.fill(place, &game),
            None => arranger.insert(game.bytes.clone()),
        }
        arranger.result.games.push(game);
    }
    arranger.remove_up_to(original.len());
    let mut result = arranger.result;
    if let Some(place) = parted_from_tail(collection) {
        result.guard.refuse(Cause::Tail(place as u64 + 1));
    }
    (result.replacements).sort_by_key(|(span, _)| (span.start, span.end));
    Ok(result)
}

/// The first original game that is no longer followed directly by text that may be the rest of it.
fn parted_from_tail(collection: &Collection) -> Option<usize> {
    let (original, slots) = (&collection.original, &collection.slots);
    let mut is_parted = vec![true; original.len()];
    for index in 0..slots.len() {
        if let Some(place) = collection.home(index) {
            is_parted[place] = slots.get(index + 1).is_some_and(|it| it.place.is_none());
        }
    }
    (0..original.len()).find(|&place| is_parted[place] && original.may_have_tail(place))
}

impl<'a> Arranger<'a> {
    fn fill(&mut self, place: usize, game: &Written<'a>) {
        self.remove_up_to(place);
        self.passed += 1;
        if *game.bytes != *self.original.game(place).bytes().trim_ascii_end() {
            let span = self.original.place(place);
            self.result.replacements.push((span, game.bytes.clone()));
        }
    }

    fn insert(&mut self, game: Cow<'a, [u8]>) {
        let (original, line_end) = (self.original, Cow::Borrowed(self.line_end));
        let last = self.passed.checked_sub(1);
        let (at, parts) = match last.map(|last| (last, original.line_after(last))) {
            None => (original.place(0).start, [game, line_end]),
            Some((_, Some(line))) => (line, [game, line_end]),
            Some((last, None)) => (original.place(last).end, [line_end, game]),
        };
        (self.result.replacements).extend(parts.map(|part| (at..at, part)));
    }

    fn remove_up_to(&mut self, place: usize) {
        let removed = std::mem::replace(&mut self.passed, place)..place;
        let spans = removed.map(|place| self.original.span_to_remove(place));
        (self.result.replacements).extend(spans.map(|span| (span, Cow::default())));
    }

    fn state(&self, index: usize) -> State<'a> {
        self.collection.state(&self.collection.slots[index])
    }

    fn write(&mut self, index: usize) -> Result<Written<'a>, AnyError> {
        match self.state(index) {
            State::Unchanged(origin) => self.write_own(index, origin, None),
            State::Changed(origin, document) => self.write_own(index, origin, Some(document)),
            State::New(document) => self.write_new(index, document.clone()),
        }
    }

    fn write_own(
        &mut self,
        index: usize,
        origin: usize,
        changed: Option<&Document>,
    ) -> Result<Written<'a>, AnyError> {
        let (game, is_utf16) = (self.original.game(origin), self.original.utf16.is_some());
        let has_moved = self.collection.home(index).is_none();
        if has_moved && self.is_damaged_utf16 {
            self.result.guard.refuse(Cause::HalfSurrogate);
        }
        let has_left_bom = has_moved && !is_utf16 && game.charset_rule() == CharsetRule::Bom;
        let lacks_declaration = has_left_bom && needs_declaration(&game);
        if changed.is_none() && !lacks_declaration && !self.needs_repair(index, &game) {
            self.drop_false_boms(index, &game);
            return Ok(written(game.bytes().trim_ascii_end().into(), &game));
        }
        let mut document = changed.cloned().map_or_else(|| game.edit(), Ok)?;
        if has_left_bom {
            let edited = document.to_game();
            declare_own_charset(&mut document, &edited.as_game())?;
        }
        if is_utf16 {
            convert_to_utf8(&mut document)?;
        }
        let (saved, edited) = save(&document)?;
        self.drop_false_boms(index, &edited.as_game());
        for loss in losses_of_edit(&game, &saved.bytes, false) {
            self.result.guard.refuse(Cause::Loss(loss));
        }
        Ok(saved)
    }

    /// A game from elsewhere leaves behind whatever told its charset, and takes on the file's if that
    /// is told for it.
    fn write_new(&self, index: usize, mut document: Document) -> Result<Written<'a>, AnyError> {
        drop_surroundings(&mut document);
        let game = document.to_game();
        declare_own_charset(&mut document, &game.as_game())?;
        if self.original.utf16.is_some() || self.boms(index).next().is_some() {
            convert_to_utf8(&mut document)?;
        } else if let Some(told) = self.original.options.given_charset()
            && !reads_as(&game.as_game(), told)
        {
            // If that cannot hold the game, it keeps its own.
            _ = document.set(document.root(), "CA", told.name());
        }
        Ok(save(&document)?.0)
    }

    fn needs_repair(&self, index: usize, game: &Game<'_>) -> bool {
        if game.is_grammatical() {
            return false;
        }
        let is_old_neighbour = |slot: usize, place: Option<usize>| {
            let is_unchanged = || matches!(self.state(slot), State::Unchanged(_));
            (place.is_some() && self.collection.home(slot) == place)
                && (self.repairing == Repairing::OpenEnds || is_unchanged())
        };
        let home = self.collection.home(index);
        let has_old_start = match (index, home) {
            (_, None | Some(0)) | (0, _) => (index, home) == (0, Some(0)),
            (_, Some(home)) => is_old_neighbour(index - 1, Some(home - 1)),
        };
        let has_old_end = match index + 1 == self.collection.len() {
            true => home == Some(self.original.len() - 1),
            false => is_old_neighbour(index + 1, home.map(|home| home + 1)),
        };
        let has = |kind| game.repairs().any(|repair| repair.kind() == kind);
        match self.repairing {
            Repairing::OpenEnds => {
                (!has_old_start && has(ErrorKind::UnopenedGame))
                    || (!has_old_end && has(ErrorKind::UnclosedGame))
            }
            Repairing::BesideAnyChange => !(has_old_start && has_old_end),
        }
    }

    /// The BOMs that would make a slot's game UTF-8: the file's for the first, and that of its place.
    fn boms(&self, index: usize) -> impl Iterator<Item = Range<usize>> + use<'a> {
        let original = self.original;
        let counts = original.utf16.is_none() && original.options.given_charset().is_none();
        let place = self.collection.slots[index].place;
        let places = [(index == 0).then_some(0), place.filter(|&it| it > 0)];
        let places = places.into_iter().flatten().filter(move |_| counts);
        places.filter_map(|place| original.bom_before(place))
    }

    /// In a file of several charsets, a BOM was true only of the game that stood behind it.
    fn drop_false_boms(&mut self, index: usize, game: &Game<'_>) {
        let boms = self.boms(index).filter(|_| !reads_as(game, Charset::UTF_8));
        (self.result.replacements).extend(boms.map(|span| (span, Cow::default())));
    }
}

/// Whether the game's bytes are the same text in that charset.
pub(super) fn reads_as(game: &Game<'_>, charset: Charset) -> bool {
    game.charset() == charset || game.charset().decode(game.bytes()) == charset.decode(game.bytes())
}

fn convert_to_utf8(document: &mut Document) -> Result<(), kifu::EditError> {
    if !reads_as(&document.to_game().as_game(), Charset::UTF_8) {
        document.set(document.root(), "CA", Charset::UTF_8.name())?;
    }
    Ok(())
}

fn save(document: &Document) -> Result<(Written<'static>, GameBuf), kifu::EditError> {
    let (mut bytes, game) = (document.save()?, document.to_game());
    bytes.truncate(bytes.trim_ascii_end().len());
    let mut saved = written(bytes.into(), &game.as_game());
    // Saving may have converted it, and has made sure that it reads back alone.
    if *saved.bytes != *game.as_game().bytes() {
        saved.charset = None;
    }
    Ok((saved, game))
}

fn written<'a>(bytes: Cow<'a, [u8]>, game: &Game<'_>) -> Written<'a> {
    let is_certain = !is_guessed(game) && game.charset_rule() != CharsetRule::Override;
    let charset = is_certain.then(|| game.charset());
    Written { bytes, charset }
}
