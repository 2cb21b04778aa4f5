//! Steps through free text, a word or a character at a time.

use std::borrow::Cow;

/// Turns the full-width letters, digits and signs of East Asian text into ASCII.
pub(super) fn narrow(text: &str) -> Cow<'_, str> {
    fn narrowed(c: char) -> char {
        match c {
            '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
            '\u{3000}' | '\u{a0}' => ' ',
            '‐'..='―' | '−' => '-',
            _ => c,
        }
    }
    if text.is_ascii() || text.chars().all(|c| narrowed(c) == c) {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.chars().map(narrowed).collect())
    }
}

/// As [`narrow`], and also turns the East Asian signs that people type in numbers into ASCII.
pub(crate) fn fold(text: &str) -> Cow<'_, str> {
    let text = narrow(text);
    if text.is_ascii() {
        return text;
    }
    let folded = text.chars().scan(' ', |last, c| {
        Some(match (std::mem::replace(last, c), c) {
            // Only after a digit: in `黑胜。2目` the stop is no decimal point.
            ('0'..='9', '。' | '｡' | '、' | '､' | '・' | '･' | '·' | '‧' | '•') | (_, '﹒') => {
                '.'
            }
            // After a letter this lengthens a vowel, as in ニュージーランド.
            (before, 'ー' | 'ｰ') if !before.is_alphabetic() => '-',
            (_, '﹣') => '-',
            (_, '﹢') => '+',
            (_, '﹐') => ',',
            (_, '⁄' | '∕') => '/',
            (_, '〜') => '~',
            (_, '【' | '〔' | '﹙') => '(',
            (_, '】' | '〕' | '﹚') => ')',
            _ => c,
        })
    });
    if folded.clone().eq(text.chars()) {
        text
    } else {
        Cow::Owned(folded.collect())
    }
}

pub(super) fn contains_ignoring_case(text: &[u8], part: &str) -> bool {
    (text.windows(part.len())).any(|at| at.eq_ignore_ascii_case(part.as_bytes()))
}

/// Meanings, each with its spellings in lower case.
pub(crate) type Vocabulary<T> = [(T, &'static [&'static str])];

/// A place in a text.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'t> {
    pub(crate) rest: &'t str,
}

impl<'t> Scanner<'t> {
    pub(crate) fn skip_spaces(&mut self) -> &mut Self {
        self.rest = self.rest.trim_start();
        self
    }

    /// Whether this spelling comes next, in any letter case and not as the start of a longer word.
    fn is_at(&self, spelling: &str) -> bool {
        let (rest, spelling) = (self.rest.as_bytes(), spelling.as_bytes());
        let Some((head, tail)) = rest.split_at_checked(spelling.len()) else {
            return false;
        };
        let is_letter = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_alphabetic);
        head.eq_ignore_ascii_case(spelling) && !(is_letter(head.last()) && is_letter(tail.first()))
    }

    /// Passes the first of these spellings that comes next.
    pub(super) fn eat(&mut self, spellings: &[&str]) -> bool {
        let found = spellings.iter().find(|spelling| self.is_at(spelling));
        found
            .map(|spelling| self.rest = &self.rest[spelling.len()..])
            .is_some()
    }

    /// Passes the longest spelling of the vocabulary that comes next.
    pub(crate) fn word<T: Copy>(&mut self, vocabulary: &Vocabulary<T>) -> Option<T> {
        let first = self.rest.as_bytes().first()?.to_ascii_lowercase();
        let (mut length, mut found) = (0, None);
        for (meaning, spellings) in vocabulary {
            for spelling in *spellings {
                if spelling.as_bytes()[0] == first
                    && spelling.len() > length
                    && self.is_at(spelling)
                {
                    (length, found) = (spelling.len(), Some(*meaning));
                }
            }
        }
        self.rest = &self.rest[length..];
        found
    }

    /// Passes a run of bytes, all ASCII, and returns it.
    pub(super) fn run(&mut self, belongs: impl Fn(&u8) -> bool) -> &'t str {
        let (run, rest) = self
            .rest
            .split_at(self.rest.bytes().take_while(belongs).count());
        self.rest = rest;
        run
    }

    /// Passes a word in Latin letters, or else one character, and returns its first character.
    pub(super) fn other(&mut self) -> Option<char> {
        let first = self.rest.chars().next()?;
        if self.run(u8::is_ascii_alphabetic).is_empty() {
            self.rest = &self.rest[first.len_utf8()..];
        }
        Some(first)
    }

    /// Runs `read`, and moves on only if it succeeds.
    pub(crate) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }
}
