//! Ranges as people type them: `5`, `5..9`, `5..` and `..9`.

use crate::ParseError;

/// Both ends are included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Range<T> {
    low: Option<T>,
    high: Option<T>,
}

impl<T: PartialOrd + Copy> Range<T> {
    /// `example` shows the user a range of this kind.
    pub(super) fn parse(
        text: &str,
        example: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Self, ParseError> {
        let invalid = || {
            ParseError::expected(
                format_args!("one value, or a range such as {example}"),
                text,
            )
        };
        let end = |end: &str| match end.trim() {
            "" => Ok(None),
            end => parse(end).map(Some).ok_or_else(invalid),
        };
        let (first, last) = text.split_once("..").unwrap_or((text, text));
        // `1...5` would otherwise be read as from 1 to 0.5.
        if last.starts_with('.') && first != last {
            return Err(invalid());
        }
        match (end(first)?, end(last.strip_prefix('=').unwrap_or(last))?) {
            (None, None) => Err(invalid()),
            (Some(low), Some(high)) if low > high => Err(ParseError::expected(
                format_args!("the lower end first, as in {last}..{first}"),
                text,
            )),
            (low, high) => Ok(Self { low, high }),
        }
    }

    /// A value that is not known is in no range.
    pub(super) fn contains(&self, value: Option<T>) -> bool {
        value.is_some_and(|value| {
            self.low.is_none_or(|low| low <= value) && self.high.is_none_or(|high| value <= high)
        })
    }
}
