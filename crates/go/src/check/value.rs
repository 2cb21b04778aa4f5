//! Whether one value, taken by itself, is right for its property.

use kifu::Value;
use kifu::properties::{Arity, Definition, Role, ValueType};

use super::dialect::Dialect;
use super::finding::FindingKind;
use super::standard::{is_date, is_decimal, is_digits, is_result};
use crate::board::rectangle::Rectangle;
use crate::info::header::is_fox;
use crate::property::blank::is_blank;
use crate::property::moves::{Target, is_backticks};
use crate::property::points::{ends, split_pair};
use crate::property::restrictions::{mandatory_rules_name, range};

/// A kind of finding, and its message.
pub(crate) type Objection = (FindingKind, String);

/// Only the first value of a list may be the empty one.
pub(crate) fn judge(
    definition: &Definition,
    value: Value<'_>,
    is_first: bool,
    dialect: Dialect,
) -> Result<(), Objection> {
    let judged = Judged {
        definition,
        value,
        dialect,
    };
    match definition.value_type() {
        ValueType::SimpleText | ValueType::Text | ValueType::Application => judged.text(),
        ValueType::Number => judged.number(),
        // Servers write the time left after every move, so the usual form is passed undecoded.
        ValueType::Real if is_decimal(value.raw()) => Ok(()),
        ValueType::Real => judged.real(),
        ValueType::None => judged.token(is_blank(value), "an empty value"),
        ValueType::Double => judged.token(value.double().is_some(), "1 or 2"),
        ValueType::Color => judged.token(value.color().is_some(), "B or W"),
        ValueType::Size => judged.size(),
        ValueType::Figure => judged.figure(),
        _ if !dialect.is_go => Ok(()),
        ValueType::Move => judged.played(),
        _ if definition.arity() == Arity::ListOrEmpty && is_first && is_blank(value) => {
            judged.unpadded(value.raw())
        }
        _ => judged.points(),
    }
}

struct Judged<'d, 'v> {
    definition: &'d Definition,
    value: Value<'v>,
    dialect: Dialect,
}

impl Judged<'_, '_> {
    fn text(&self) -> Result<(), Objection> {
        let (value, dialect) = (self.value, self.dialect);
        match self.definition.name() {
            // Before FF[4] these forms were only recommended.
            "DT" if !dialect.is_old() && !is_date(&value.simple_text()) => self.takes(
                FindingKind::NonstandardDate,
                "a date such as 2001-03-04 or 2001-03-04,05",
            ),
            "RE" if !dialect.is_old() && !is_result(&value.simple_text(), dialect.is_go) => self
                .takes(
                    FindingKind::NonstandardResult,
                    "a result such as B+R, W+2.5, Draw, Void or ?",
                ),
            "RU" if !dialect.is_old() && dialect.is_go => {
                let text = value.simple_text();
                match mandatory_rules_name(&text) {
                    Some(name) if name != text => self.takes(
                        FindingKind::NonstandardValue,
                        &format!("the name `{name}` for these rules"),
                    ),
                    _ => self.without_nul(),
                }
            }
            // Programs know Fox's games by its exact signature, which has no version.
            "AP" if value.compose().is_none() && !is_fox(value) => self.takes(
                FindingKind::ApplicationWithoutVersion,
                "a name, `:` and a version",
            ),
            _ => self.without_nul(),
        }
    }

    fn number(&self) -> Result<(), Objection> {
        let (raw, range) = (self.value.raw(), range(self.definition.name()));
        if range.is_none() && is_digits(raw) {
            return Ok(());
        }
        let number = match *raw {
            [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
            _ => self.value.number(),
        };
        match (number, range) {
            (Some(number), Some(range)) if !range.contains(&number) => {
                let expected = format!("a number from {} to {}", range.start(), range.end());
                self.takes(FindingKind::ValueOutOfRange, &expected)
            }
            _ => self.token(number.is_some(), "a whole number"),
        }
    }

    fn real(&self) -> Result<(), Objection> {
        const EXPECTED: &str = "a number such as 6.5";
        let is_valid = self.value.real().is_some();
        // Before FF[4], game information was written for people to read: `TM[30 min]`.
        if !is_valid && self.dialect.is_old() && self.definition.role() == Role::GameInfo {
            return self.takes(FindingKind::NonstandardValue, EXPECTED);
        }
        self.token(is_valid, EXPECTED)
    }

    fn size(&self) -> Result<(), Objection> {
        let Dialect { is_go, size, .. } = self.dialect;
        if is_go && size.is_none() {
            let message =
                "`SZ` must be from 1 to 52, as in `19` or `9:13`; the game is not replayed";
            return Err((FindingKind::InvalidSize, message.into()));
        }
        let (width, height) = match self.value.compose() {
            Some((width, height)) => (width.number(), Some(height.number())),
            None => (self.value.number(), None),
        };
        self.token(
            width.is_some() && height != Some(None),
            "a size such as `19` or `9:13`",
        )?;
        if height == Some(width) {
            self.takes(
                FindingKind::NonstandardValue,
                "one number for a square board",
            )
        } else if width.min(height.unwrap_or(width)) < Some(1) {
            self.takes(FindingKind::ValueOutOfRange, "sides of 1 or more")
        } else if height.is_some() {
            self.needs_version_4("a board that is not square")
        } else if is_go && width > Some(19) {
            self.needs_version_4("a board larger than 19 by 19")
        } else {
            Ok(())
        }
    }

    fn figure(&self) -> Result<(), Objection> {
        match self.value.compose() {
            Some((flags, _)) if flags.number().is_some() => {
                self.unpadded(flags.raw())?;
                self.without_nul()?;
                self.needs_version_4("a figure with a name")
            }
            _ => self.token(
                is_blank(self.value),
                "an empty value, or a number, `:` and a name",
            ),
        }
    }

    fn played(&self) -> Result<(), Objection> {
        let raw = self.value.raw();
        match Target::from_sgf(raw, self.dialect.board()) {
            Target::Unreadable => self.takes(FindingKind::InvalidMove, "a point or a pass"),
            Target::Pass if raw.is_empty() => self.needs_version_4("the empty value for a pass"),
            Target::Pass if is_backticks(raw) || raw.len() != 2 || is_blank(self.value) => {
                self.takes(FindingKind::NonstandardValue, "an empty value for a pass")
            }
            _ => self.unpadded(raw),
        }
    }

    fn points(&self) -> Result<(), Objection> {
        let (raw, value_type) = (self.value.raw(), self.definition.value_type());
        let Some((first, last)) = ends(value_type, raw) else {
            let expected = match value_type {
                ValueType::Label => "a point, `:` and text",
                ValueType::PointPair => "two different points, as in `aa:cc`",
                _ => "a point such as `aa`, or a range such as `aa:cc`",
            };
            return self.takes(FindingKind::InvalidValue, expected);
        };
        let size = self.dialect.board();
        if let Some(point) = [first, last]
            .into_iter()
            .find(|&point| !size.contains(point))
        {
            let name = self.definition.name();
            let message = format!("`{name}` names `{point}`, which a {size} board does not have");
            return Err((FindingKind::PointOutsideBoard, message));
        }
        match (value_type, split_pair(raw)) {
            (ValueType::Label, Some((point, _))) => {
                self.unpadded(point).and_then(|()| self.without_nul())
            }
            (ValueType::PointPair, _) | (_, None) => self.unpadded(raw),
            _ => {
                let range = Rectangle::new(first, last);
                if first == last || (first, last) != (range.top_left, range.bottom_right) {
                    let message = format!(
                        "a range goes from its top left to its bottom right; write `{range}`"
                    );
                    return Err((FindingKind::InvalidRange, message));
                }
                self.unpadded(raw)?;
                self.needs_version_4("a range of points")
            }
        }
    }

    /// Judges a value that is no text, and so has no white space.
    fn token(&self, is_valid: bool, expected: &str) -> Result<(), Objection> {
        if is_valid {
            self.unpadded(self.value.raw())
        } else {
            self.takes(FindingKind::InvalidValue, expected)
        }
    }

    fn unpadded(&self, raw: &[u8]) -> Result<(), Objection> {
        if raw.iter().any(|&byte| byte <= b' ' || byte == b'\\') {
            return self.takes(
                FindingKind::NonstandardValue,
                "no white space or backslash here",
            );
        }
        Ok(())
    }

    fn without_nul(&self) -> Result<(), Objection> {
        // No early exit, so that the loop is vectorised.
        if self
            .value
            .raw()
            .iter()
            .fold(false, |any, &byte| any | (byte == 0))
        {
            return self.takes(
                FindingKind::NonstandardValue,
                "text with no NUL byte, where many programs stop reading",
            );
        }
        Ok(())
    }

    fn needs_version_4(&self, what: &str) -> Result<(), Objection> {
        match self.dialect.version {
            Some(version @ ..4) => Err((
                FindingKind::VersionMismatch,
                format!("{what} needs FF[4], but the game says FF[{version}]"),
            )),
            _ => Ok(()),
        }
    }

    #[cold]
    fn takes(&self, kind: FindingKind, expected: &str) -> Result<(), Objection> {
        let (name, meaning) = (self.definition.name(), self.definition.meaning());
        Err((kind, format!("`{name}` ({meaning}) takes {expected}")))
    }
}
