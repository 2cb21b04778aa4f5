//! What a validator has to say about one input.

use super::diagnostic::Diagnostic;
use crate::check::finding::Severity;
use crate::text::grouped;

/// An input's faults, and its games with those mended. It comes from
/// [`Validator::validate`](crate::Validator::validate).
#[derive(Clone, Debug)]
pub struct Validation {
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) changes: Vec<Diagnostic>,
    pub(super) games: u64,
    pub(super) fixed: Vec<u8>,
    /// The first of the diagnostics that is lossy, listed or not.
    pub(super) loss: Option<Diagnostic>,
    /// Why the input was not read to its end, or that it is empty.
    pub(super) refusal: Option<Diagnostic>,
}

impl Validation {
    /// The input's faults, in its order.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// What was done to mend the faults of FF\[4\]'s rules, under their codes. What was done about
    /// grammar and charsets is said by the [diagnostics](Self::diagnostics) themselves.
    pub fn changes(&self) -> &[Diagnostic] {
        &self.changes
    }

    /// The number of games that were read.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Whether the input, as it came, has a game and no fault worse than a warning.
    pub fn is_valid(&self) -> bool {
        let is_error = |it: &Diagnostic| it.severity() == Severity::Error;
        self.games > 0 && !self.diagnostics.iter().any(is_error)
    }

    /// The games as a [`Fixer`](crate::Fixer) writes them, in FF\[4\] and UTF-8. They hold all that
    /// the input does, so they can be kept in its place. Illegal moves stay as they are.
    ///
    /// # Errors
    ///
    /// As for [`fixed_lossy`](Self::fixed_lossy), or else the first
    /// [lossy](Diagnostic::is_lossy) diagnostic.
    pub fn fixed(&self) -> Result<&[u8], Diagnostic> {
        let fixed = self.fixed_lossy()?;
        self.loss.clone().map_or(Ok(fixed), Err)
    }

    /// As [`fixed`](Self::fixed), even if text was skipped, a game could not be read, or a charset
    /// is a guess.
    ///
    /// # Errors
    ///
    /// The input is past a limit, could not be read, or has no game.
    pub fn fixed_lossy(&self) -> Result<&[u8], Diagnostic> {
        let why_none = self.loss.as_ref().filter(|_| self.fixed.is_empty());
        let refusal = self.refusal.as_ref().or(why_none);
        refusal.cloned().map_or(Ok(&self.fixed), Err)
    }
}

/// Keeps the first so many diagnostics, and counts the others.
pub(super) struct Listed {
    listed: Vec<Diagnostic>,
    most: usize,
    unlisted: u64,
    worst_unlisted: Severity,
    pub(super) first_loss: Option<Diagnostic>,
    has_unlisted_loss: bool,
}

impl Listed {
    pub(super) fn new(most: usize) -> Listed {
        Listed {
            listed: Vec::new(),
            most,
            unlisted: 0,
            worst_unlisted: Severity::Warning,
            first_loss: None,
            has_unlisted_loss: false,
        }
    }

    pub(super) fn add(&mut self, diagnostic: Diagnostic) {
        if diagnostic.is_lossy() && self.first_loss.is_none() {
            self.first_loss = Some(diagnostic.clone());
        }
        if self.listed.len() < self.most {
            return self.listed.push(diagnostic);
        }
        self.unlisted += 1;
        self.worst_unlisted = self.worst_unlisted.max(diagnostic.severity());
        self.has_unlisted_loss |= diagnostic.is_lossy();
    }

    /// The list, with one more that stands for the others and is as bad as the worst of them.
    pub(super) fn finish(mut self) -> Vec<Diagnostic> {
        if self.unlisted > 0 {
            let message = format!("{} more not listed", grouped(self.unlisted));
            let mut rest = Diagnostic::new(self.worst_unlisted, "too-many-diagnostics", message);
            rest.is_lossy = self.has_unlisted_loss;
            self.listed.push(rest);
        }
        self.listed
    }
}
