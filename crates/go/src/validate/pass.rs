//! One pass over an input, which checks each game and may mend it.

use kifu::{Charset, ErrorKind, Game, Options};

use super::diagnostic::Diagnostic;
use super::limits::{Limits, check_nodes};
use super::validation::{Listed, Validation};
use crate::check::Checker;
use crate::check::finding::Severity;
use crate::fix::Fixer;
#[cfg(feature = "records")]
use crate::records::{self, Format, Part};

pub(super) struct Pass {
    limits: Limits,
    checker: Checker,
    fixer: Option<Fixer>,
    faults: Listed,
    changes: Listed,
    games: u64,
    fixed: Vec<u8>,
}

/// Where in the input the SGF that is being read comes from.
#[derive(Clone, Copy)]
struct Origin {
    games_before: u64,
    /// The bytes and the lines before it, or `None` if it was made from a record.
    before: Option<(u64, u64)>,
}

impl Origin {
    const START: Origin = Origin {
        games_before: 0,
        before: Some((0, 0)),
    };

    fn place(self, mut it: Diagnostic) -> Diagnostic {
        it.game = it.game.map(|game| game.saturating_add(self.games_before));
        (it.span, it.line, it.column) = match self.before {
            Some((bytes, lines)) => (
                it.span.map(|span| span.start + bytes..span.end + bytes),
                it.line.map(|line| line.saturating_add(lines)),
                it.column,
            ),
            None => (None, None, None),
        };
        it
    }
}

impl Pass {
    pub(super) fn new(limits: Limits, checker: Checker, fixer: Option<Fixer>) -> Pass {
        Pass {
            limits,
            checker,
            fixer,
            faults: Listed::new(limits.diagnostics),
            changes: Listed::new(limits.diagnostics),
            games: 0,
            fixed: Vec::new(),
        }
    }

    /// # Errors
    ///
    /// Why the rest of the input is not read.
    pub(super) fn read(
        &mut self,
        input: &[u8],
        options: Options,
        charset: Option<Charset>,
    ) -> Result<(), Diagnostic> {
        #[cfg(feature = "records")]
        if let Some(format) = Format::from_start(input) {
            return self.read_records(input, format, options, charset);
        }
        let options = charset.map_or(options, |it| options.charset(it));
        self.read_sgf(input, input, options, Origin::START)
    }

    pub(super) fn finish(mut self, refusal: Option<Diagnostic>) -> Validation {
        let loss = self.faults.first_loss.take();
        let mut diagnostics = self.faults.finish();
        diagnostics.extend(refusal.clone());
        Validation {
            diagnostics,
            changes: self.changes.finish(),
            games: self.games,
            fixed: self.fixed,
            loss,
            refusal,
        }
    }

    #[cfg(feature = "records")]
    fn read_records(
        &mut self,
        input: &[u8],
        format: Format,
        options: Options,
        charset: Option<Charset>,
    ) -> Result<(), Diagnostic> {
        let mut unread = 0;
        for part in records::parts(input, format, charset) {
            let games_before = self.games + unread;
            let origin = |before| Origin {
                games_before,
                before,
            };
            match part {
                Part::Record(Ok(record)) => {
                    for warning in record.warnings() {
                        self.faults
                            .add(Diagnostic::of_record(games_before + 1, warning));
                    }
                    self.read_sgf(record.sgf().as_bytes(), &[], options, origin(None))?;
                }
                Part::Record(Err(error)) => {
                    unread += 1;
                    let fault = Diagnostic::new(Severity::Error, error.code(), error.to_string());
                    self.faults
                        .add(fault.on_line(games_before + 1, error.line()).lossy());
                }
                Part::Sgf(sgf) => {
                    let options = sgf.charset().map_or(options, |it| options.charset(it));
                    let origin = origin(Some((sgf.offset(), sgf.line() - 1)));
                    let original = input.get(sgf.offset() as usize..).unwrap_or_default();
                    self.read_sgf(sgf.bytes(), original, options, origin)?;
                }
            }
        }
        Ok(())
    }

    /// `original` is the input from the same place on. It differs from `sgf` if that was converted.
    fn read_sgf(
        &mut self,
        sgf: &[u8],
        original: &[u8],
        options: Options,
        origin: Origin,
    ) -> Result<(), Diagnostic> {
        // Unlike the reader of slices, this one converts UTF-16.
        let mut reader = options.max_game_size(u64::MAX).game_reader(sgf);
        #[cfg(feature = "records")]
        let mut detector = kifu::CharsetDetector::new();
        while let Some(game) = reader.next_game() {
            match game {
                #[cfg(feature = "records")]
                Ok(game) => self.take(&detector.review(game), original, origin)?,
                #[cfg(not(feature = "records"))]
                Ok(game) => self.take(&game, original, origin)?,
                Err(error) => self.faults.add(origin.place(Diagnostic::from(&error))),
            }
        }
        match reader.trailing_repair() {
            Some(repair) if repair.kind() == ErrorKind::TreeMissing => {
                return Err(origin.place(Diagnostic::from(&repair)));
            }
            Some(repair) => self.faults.add(origin.place(Diagnostic::from(&repair))),
            None => {}
        }
        Ok(())
    }

    fn take(&mut self, game: &Game<'_>, original: &[u8], origin: Origin) -> Result<(), Diagnostic> {
        self.limits.check_games(self.games + 1)?;
        self.games += 1;
        let mut faults = self.checker.diagnose(game);
        add_unlisted_losses(game, original, &mut faults);
        for fault in faults {
            self.faults.add(origin.place(fault));
        }
        let Some(fixer) = &mut self.fixer else {
            return Ok(());
        };
        check_nodes(game).map_err(|refusal| origin.place(refusal))?;
        // It fails only with the game's own error, which is among the faults.
        if let Ok(changes) = fixer.fix(game, &mut self.fixed) {
            for change in changes.diagnostics(game) {
                self.changes.add(origin.place(change));
            }
        }
        Ok(())
    }
}

/// Adds what is lost past the limit of a game's repairs, or was lost before the parser saw it.
fn add_unlisted_losses(game: &Game<'_>, original: &[u8], faults: &mut Vec<Diagnostic>) {
    let is_cut_short = |it: &Diagnostic| it.code() == ErrorKind::TooManyRepairs.code();
    let losses = faults.iter().any(is_cut_short).then(|| game.losses());
    let losses = losses.into_iter().flatten();
    let losses = losses.map(|loss| Diagnostic::from(&loss));
    for loss in losses.chain(lost_in_conversion(game, original)) {
        if !faults.contains(&loss) {
            faults.push(loss);
        }
    }
    faults.sort_by_key(|it| it.span().map(|span| span.start));
}

/// A record or UTF-16 comes to the parser as sound UTF-8, whatever could not be decoded.
fn lost_in_conversion(game: &Game<'_>, original: &[u8]) -> Option<Diagnostic> {
    let as_given = original.get(game.offset() as usize..);
    let is_converted = !as_given.is_some_and(|rest| rest.starts_with(game.bytes()));
    let text = is_converted.then(|| str::from_utf8(game.bytes()).ok())??;
    let at = game.offset() + text.find(char::REPLACEMENT_CHARACTER)? as u64;
    let (code, message) = (
        ErrorKind::DamagedText.code(),
        "damaged characters, first here; they read as U+FFFD",
    );
    let end = at + char::REPLACEMENT_CHARACTER.len_utf8() as u64;
    let loss = Diagnostic::new(Severity::Warning, code, message).lossy();
    Some(loss.at(game.number(), game.position(at), end))
}
