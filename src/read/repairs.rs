//! Lists what was done to read a game.

use std::ops::Range;

use memchr::memchr2;

use super::game::{Fault, Game, MAX_REPAIRS};
use crate::charset::declared::declaration;
use crate::charset::pairs::is_plain_ascii;
use crate::charset::{Charset, CharsetRule};
use crate::error::Repair;
use crate::error::kind::{Case, ErrorKind};
use crate::error::position::LineCounter;
use crate::frame::walk::Ending;
use crate::lex::ahead::{NodeContent, holds_text, name_before_value, split_last_word};
use crate::lex::recover::{Lexer, Token};
use crate::lex::unclosed::kept_text;
use crate::value::event::{Event, Ident};
use crate::value::properties::lookup;

impl Game<'_> {
    /// What was done to read the game, in the order of the input.
    ///
    /// That covers text skipped before the game, its grammar and its charset; strict reading
    /// leaves only the last. At most 100 are listed, and then one
    /// [`ErrorKind::TooManyRepairs`]. They are worked out when you call this, which for a clean
    /// ASCII game costs nothing.
    #[inline]
    pub fn repairs(&self) -> impl Iterator<Item = Repair> + use<> {
        let is_clean = self.is_grammatical() && self.frame.extent.is_ascii && self.frame.cuts == 0;
        let own = if is_clean {
            Vec::new()
        } else {
            self.locate(self.faults())
        };
        self.skipped().into_iter().chain(own)
    }

    /// The first [lossy](Repair::is_lossy) repair of each kind, however many repairs the game has.
    /// A program should ask before it writes what it has read over the input. A charset counts as a
    /// guess here even if only earlier games confirm it, or if the text belies its `CA`.
    ///
    /// ```
    /// let options = kifu::Options::new().recover(true);
    /// let losses = |sgf: &[u8]| options.games(sgf).next().unwrap().unwrap().losses().count();
    /// assert_eq!(losses(b"(;B[pd];W[dp]"), 0);
    /// assert_eq!(losses(b"(;B[pd] a good move ;W[dp])"), 1);
    /// ```
    pub fn losses(&self) -> impl Iterator<Item = Repair> + use<> {
        let mut faults: Vec<Fault> = Vec::new();
        let mut note = |fault: Fault| {
            if faults.iter().all(|(kind, _)| *kind != fault.0) && self.is_lossy(&fault) {
                faults.push(fault);
            }
        };
        self.grammar_faults().for_each(&mut note);
        self.other_faults().for_each(&mut note);
        if self.has_unsure_charset() {
            self.first_text().into_iter().for_each(&mut note);
        }
        let skipped = self.skipped().filter(Repair::is_lossy);
        skipped.into_iter().chain(self.locate(faults))
    }

    /// Whether there is an [`ErrorKind::DoubtfulCut`] among the repairs. This costs next to
    /// nothing.
    #[inline]
    pub fn has_doubtful_cut(&self) -> bool {
        let is_doubtful = |repair: Repair| repair.kind() == ErrorKind::DoubtfulCut;
        self.doubtful_start().or(self.doubtful_end()).is_some()
            || self.skipped().is_some_and(is_doubtful)
    }

    /// Makes the repairs for faults in this game, in one pass over it.
    pub(crate) fn locate(&self, mut faults: Vec<Fault>) -> Vec<Repair> {
        faults.sort_by_key(|(_, span)| span.start);
        faults.truncate(MAX_REPAIRS + 1);
        if let Some((kind, _)) = faults.get_mut(MAX_REPAIRS) {
            *kind = ErrorKind::TooManyRepairs;
        }
        let (mut counter, mut at) = (LineCounter::at(self.frame.start), 0);
        let repairs = faults.iter().map(|fault @ (kind, span)| {
            counter.pass(&self.bytes[at..span.start], self.charset());
            at = span.start;
            Repair {
                guess: self.charset(),
                case: self.case(fault),
                is_lossy: self.is_lossy(fault),
                ..Repair::new(*kind, self.number(), counter.position(), span.len() as u64)
            }
        });
        repairs.collect()
    }

    #[inline]
    fn skipped(&self) -> Option<Repair> {
        (self.frame.skipped).map(|skipped| skipped.after_cuts(self.frame.cuts))
    }

    fn faults(&self) -> Vec<Fault> {
        let listed = self.grammar_faults().take(MAX_REPAIRS + 1);
        listed.chain(self.other_faults()).collect()
    }

    fn grammar_faults(&self) -> impl Iterator<Item = Fault> {
        let is_repaired = self.recovers() && !self.is_grammatical();
        let mut lexer = is_repaired.then(|| Lexer::new(self.bytes, self.coding()));
        let steps = std::iter::from_fn(move || {
            let mut faults = Vec::new();
            let goes_on = lexer.as_mut()?.step(&mut |token, span| {
                if let Token::Fault(kind) = token {
                    faults.push((kind, span));
                }
            });
            goes_on.then_some(faults)
        });
        steps.flatten()
    }

    fn other_faults(&self) -> impl Iterator<Item = Fault> {
        let of_text = (!self.frame.extent.is_ascii).then(|| {
            [
                self.declaration_fault(),
                self.thin_guess(),
                self.damaged_text(),
            ]
        });
        (of_text.into_iter().flatten().flatten())
            .chain(self.doubtful_start())
            .chain(self.doubtful_end())
    }

    fn case(&self, (kind, span): &Fault) -> Option<Case> {
        match kind {
            ErrorKind::UnclosedGame if self.frame.extent.ending.is_cut() => Some(Case::NextGame),
            ErrorKind::DoubtfulCut if span.start == 0 => Some(Case::AfterCut),
            ErrorKind::UnclosedValue => {
                let (name, value) = name_before_value(&self.bytes[span.clone()])?;
                kept_text(name, &value[1..], self.coding()).and(Some(Case::KeptValue))
            }
            _ => None,
        }
    }

    fn is_lossy(&self, fault @ (kind, span): &Fault) -> bool {
        let text = &self.bytes[span.clone()];
        match kind {
            ErrorKind::UnexpectedText => holds_text(text),
            ErrorKind::MissingValue => text.len() > 2 || !text.iter().all(u8::is_ascii_uppercase),
            ErrorKind::UnclosedValue if self.case(fault).is_none() => {
                let value = text.splitn(2, |&byte| byte == b'[').last().unwrap_or(text);
                // Half a point says nothing.
                !matches!(value.trim_ascii(), [] | [b'a'..=b'z'])
            }
            // In `C[good], PB[Ann]` the `]` may well have ended the value.
            ErrorKind::UnescapedBracket => {
                let rest = &self.bytes[span.end..];
                let open = memchr2(b'[', b']', rest).filter(|&at| rest[at] == b'[');
                let before = open.map_or(&[][..], |at| &rest[..at]);
                let name = split_last_word(before).1;
                before.ends_with(name) && lookup(name).is_some()
            }
            // Only the capitals count, so `Date` is `D`.
            ErrorKind::LongName => match *Ident::lenient(text).name_bytes() {
                [_] => ![&b"Black"[..], b"White", b"Comment", b"Name"].contains(&text),
                ref name => lookup(name).is_none(),
            },
            // A name that kifu does not know may be right where its guess is wrong.
            ErrorKind::UnknownCharset => self.charset() != Charset::UTF_8,
            ErrorKind::GuessedCharset | ErrorKind::DamagedText | ErrorKind::DoubtfulCut => true,
            _ => false,
        }
    }

    /// The later variations of a tree that was cut in two look like this.
    #[inline]
    fn doubtful_start(&self) -> Option<Fault> {
        let root = || {
            NodeContent::at_start(
                self.bytes
                    .splitn(2, |&byte| byte == b';')
                    .last()
                    .unwrap_or_default(),
            )
        };
        let is_doubtful = self.frame.cuts > 0
            && self.recovers()
            && self.bytes.starts_with(b"(")
            && !root().has_format_or_players();
        is_doubtful.then_some((ErrorKind::DoubtfulCut, 0..0))
    }

    #[inline]
    fn doubtful_end(&self) -> Option<Fault> {
        let is_doubtful = self.frame.extent.ending == Ending::DoubtfulGame && self.recovers();
        is_doubtful.then_some((ErrorKind::DoubtfulCut, self.bytes.len()..self.bytes.len()))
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
        self.choice().is_thin.then(|| self.first_text())?
    }

    fn first_text(&self) -> Option<Fault> {
        let span = self.find_value(|raw| !raw.is_ascii())?;
        Some((ErrorKind::GuessedCharset, span))
    }

    /// Whether a charset that is good enough to read by is not good enough to convert from.
    fn has_unsure_charset(&self) -> bool {
        #[cfg(feature = "charsets")]
        if !self.frame.extent.is_ascii {
            let texts = self.events().filter_map(|event| match event {
                Ok(Event::Value(value)) => Some(value.raw()),
                _ => None,
            });
            if crate::charset::belied::is_belied(self.choice(), texts) {
                return true;
            }
        }
        self.choice().is_thin_alone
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
