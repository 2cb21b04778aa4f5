//! Checks and mends a whole input, under limits.

pub(crate) mod diagnostic;
pub(crate) mod limits;
mod pass;
pub(crate) mod validation;

use std::io::Read;

use kifu::{Charset, Options};

use self::diagnostic::Diagnostic;
use self::limits::Limits;
use self::pass::Pass;
use self::validation::Validation;
use crate::board::rules::Rules;
use crate::check::Checker;
use crate::fix::Fixer;

/// Checks an input that cannot be trusted, such as an upload, and mends it.
///
/// The input is SGF in any charset or, with the default feature `records`, a server's record. It is
/// not unpacked. Time and memory are linear in its size, and so are bounded by
/// [`max_bytes`](Self::max_bytes). Past a limit, reading stops and the last diagnostic says why.
///
/// ```
/// const VALIDATOR: kifu_go::Validator = kifu_go::Validator::new().max_bytes(1 << 20).max_games(1);
///
/// let validation = VALIDATOR.validate(b"(;FF[4]KM[6,5];B[pd]");
/// let codes: Vec<_> = validation.diagnostics().iter().map(|it| it.code()).collect();
/// assert_eq!(codes, ["invalid-value", "unclosed-game"]);
/// assert!(validation.fixed()?.starts_with(b"(;FF[4]KM[6.5]"));
///
/// let refusal = VALIDATOR.validate(b"(;B[pd] a good move)").fixed().unwrap_err();
/// assert_eq!((refusal.code(), refusal.column()), ("unexpected-text", Some(9)));
/// # Ok::<(), kifu_go::Diagnostic>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Validator {
    limits: Limits,
    is_strict: bool,
    charset: Option<Charset>,
    rules: Option<Rules>,
}

impl Validator {
    /// Recovers damaged games, and takes up to 16 MiB and 10,000 games.
    pub const fn new() -> Validator {
        Validator {
            limits: Limits::DEFAULT,
            is_strict: false,
            charset: None,
            rules: None,
        }
    }

    /// Refuses a longer input as `input-too-large`, before any of it is checked.
    pub const fn max_bytes(mut self, bytes: u64) -> Validator {
        self.limits.bytes = bytes;
        self
    }

    /// Refuses an input with more games as `too-many-games`.
    pub const fn max_games(mut self, games: u64) -> Validator {
        self.limits.games = games;
        self
    }

    /// Lists so many faults, and as many changes, instead of 1,000. One `too-many-diagnostics`
    /// stands for the rest, and is as bad as the worst of them.
    pub const fn max_diagnostics(mut self, diagnostics: usize) -> Validator {
        self.limits.diagnostics = diagnostics;
        self
    }

    /// Stops each game at its first fault of grammar, instead of repairing it.
    pub const fn strict(mut self, is_strict: bool) -> Validator {
        self.is_strict = is_strict;
        self
    }

    /// Reads every game in this charset, whatever it declares or looks like.
    pub const fn charset(mut self, charset: Charset) -> Validator {
        self.charset = Some(charset);
        self
    }

    /// Judges every game by these rules, whatever its `RU` says.
    pub const fn rules(mut self, rules: Rules) -> Validator {
        self.rules = Some(rules);
        self
    }

    /// Finds the faults of some bytes or text, and mends them. A game with more than 100,000 values
    /// in one node is refused as `node-too-large`.
    pub fn validate(&self, input: impl AsRef<[u8]>) -> Validation {
        self.validate_stream(input.as_ref())
    }

    /// As [`validate`](Self::validate). It reads at most one byte past the limit.
    pub fn validate_stream(&self, input: impl Read) -> Validation {
        self.run(input, Some(Fixer::new()))
    }

    /// Only finds the faults, which is quicker than mending them too.
    pub fn check(&self, input: impl AsRef<[u8]>) -> Vec<Diagnostic> {
        self.check_stream(input.as_ref())
    }

    /// As [`check`](Self::check). It reads at most one byte past the limit.
    pub fn check_stream(&self, input: impl Read) -> Vec<Diagnostic> {
        self.run(input, None).diagnostics
    }

    fn run(&self, input: impl Read, fixer: Option<Fixer>) -> Validation {
        let checker = self.rules.map_or_else(Checker::new, Checker::with_rules);
        let mut pass = Pass::new(self.limits, checker, fixer);
        let (bytes, options) = (
            self.limits.read(input),
            Options::new().recover(!self.is_strict),
        );
        let read = bytes.and_then(|bytes| pass.read(&bytes, options, self.charset));
        pass.finish(read.err())
    }
}

impl Default for Validator {
    fn default() -> Validator {
        Validator::new()
    }
}
