//! Lists what was done to read a game.

use std::ops::Range;

use super::game::{Fault, Game, MAX_REPAIRS};
use crate::charset::declared::declaration;
use crate::charset::pairs::is_plain_ascii;
use crate::charset::{Charset, CharsetRule};
use crate::error::Repair;
use crate::error::kind::ErrorKind;
use crate::lex::recover::{Lexer, Token};
use crate::value::event::Event;

impl Game<'_> {
    /// What was done to read the game, in the order of the input.
    ///
    /// That covers text skipped before the game, its grammar and its charset; strict reading
    /// leaves only the last. At most 100 are listed, and then one
    /// [`ErrorKind::TooManyRepairs`]. They are worked out when you call this, which for a clean
    /// ASCII game costs nothing.
    #[inline]
    pub fn repairs(&self) -> impl Iterator<Item = Repair> + use<> {
        let is_clean = self.is_grammatical() && self.frame.extent.is_ascii;
        let own = if is_clean {
            Vec::new()
        } else {
            self.locate(self.faults())
        };
        self.frame.skipped.into_iter().chain(own)
    }

    fn faults(&self) -> Vec<Fault> {
        let mut faults = Vec::new();
        if self.recovers() && !self.is_grammatical() {
            let mut lexer = Lexer::new(self.bytes, self.coding());
            while faults.len() <= MAX_REPAIRS
                && lexer.step(&mut |token, span| {
                    if let Token::Fault(kind) = token {
                        faults.push((kind, span));
                    }
                })
            {}
        }
        if !self.frame.extent.is_ascii {
            faults.extend(self.declaration_fault());
            faults.extend(self.thin_guess());
            faults.extend(self.damaged_text());
        }
        faults
    }

    fn declaration_fault(&self) -> Option<Fault> {
        use CharsetRule::{Bom, Declared, Override};
        if matches!(self.charset_rule(), Override | Bom | Declared) {
            return None;
        }
        let span = declaration(self.bytes)?;
        let kind = match Charset::from_bytes(&self.bytes[span.clone()]) {
            None => ErrorKind::UnknownCharset,
            Some(declared) if declared != self.charset() => ErrorKind::WrongCharset,
            Some(_) => return None,
        };
        // The search also finds the end of `C[see \]CA[this]`, which declares nothing.
        let (mut events, bracket) = (self.events(), self.offset() + span.start as u64 - 1);
        while events.next()?.is_ok() && events.span().end <= bracket {}
        (events.span().start >= bracket).then_some((kind, span))
    }

    fn damaged_text(&self) -> Option<Fault> {
        let is_utf8 = self.charset() == Charset::UTF_8;
        if self.charset_rule() == CharsetRule::ValidUtf8 {
            return None;
        }
        let is_damaged = |raw: &[u8]| {
            let may_be = if is_utf8 {
                str::from_utf8(raw).is_err()
            } else {
                !is_plain_ascii(raw)
            };
            may_be
                && self
                    .coding()
                    .to_utf8(raw)
                    .contains(char::REPLACEMENT_CHARACTER)
        };
        Some((ErrorKind::DamagedText, self.find_value(is_damaged)?))
    }

    fn thin_guess(&self) -> Option<Fault> {
        let first_text = || self.find_value(|raw| !raw.is_ascii());
        let span = self.frame.extent.choice.is_thin.then(first_text)??;
        Some((ErrorKind::GuessedCharset, span))
    }

    /// The span in the game of the first value that is `wanted`.
    fn find_value(&self, wanted: impl Fn(&[u8]) -> bool) -> Option<Range<usize>> {
        let mut events = self.events();
        events
            .find(|event| matches!(event, Ok(Event::Value(value)) if wanted(value.raw())))?
            .ok()?;
        let Range { start, end } = events.span();
        Some((start - self.offset()) as usize..(end - self.offset()) as usize)
    }
}
