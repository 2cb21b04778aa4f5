//! Rewrites one value as FF\[4\] demands.

use kifu::Value;
use kifu::properties::{Definition, ValueType};

use super::node::{Item, Notes};
use crate::board::rectangle::Rectangle;
use crate::board::size::Size;
use crate::check::dialect::Dialect;
use crate::check::finding::{FindingKind, Findings};
use crate::check::value::judge;
use crate::info::date::Date;
use crate::info::outcome::Outcome;
use crate::info::{GameInfo, duration, handicap, whole};
use crate::property::blank::is_blank;
use crate::property::moves::Target;
use crate::property::points::ends;
use crate::property::restrictions::mandatory_rules_name;

/// A value's new text.
enum Rewritten {
    /// It says all that the old one did.
    Whole(String),
    /// The old one may have said more, and is kept in the comment.
    Partial(String),
}

use Rewritten::{Partial, Whole};

/// What a game's values are mended by.
pub(super) struct Mender<'a> {
    pub(super) info: GameInfo<'a>,
    /// That of the game as it is written, which is FF\[4\].
    pub(super) dialect: Dialect,
}

impl Mender<'_> {
    /// Mends a value if it has a fault, and tells whether it stays in its property.
    pub(super) fn mend(
        &self,
        definition: &Definition,
        item: &mut Item<'_>,
        notes: &mut Notes,
        changes: &mut Findings,
    ) -> bool {
        let (name, value) = (definition.name(), item.value());
        let kind = match judge(definition, value, true, self.dialect) {
            // Any size in its place would be a guess, and so would none, which means 19.
            Err((FindingKind::InvalidSize, _)) => return true,
            // Without its `GM`, the game would be taken for Go.
            Err((FindingKind::ValueOutOfRange, _)) if name == "GM" => return true,
            Err((kind, _)) => kind,
            Ok(()) if name == "KM" && self.is_in_other_unit(value) => FindingKind::NonstandardValue,
            Ok(()) => return true,
        };
        let is_sound = |text: &str| {
            (name, text) == ("GM", "0")
                || judge(definition, Value::literal(text), true, self.dialect).is_ok()
        };
        let (text, is_noted) = match self.rewrite(definition, value) {
            Some(Whole(text)) if is_sound(&text) => (Some(text), false),
            Some(Partial(text)) if is_sound(&text) => (Some(text), !is_blank(value)),
            _ => (None, !is_blank(value)),
        };
        changes.add(kind, item.event, || match (&text, is_noted) {
            (Some(text), false) => format!("rewrote it as {}", shown(name, text)),
            (Some(text), true) => format!(
                "rewrote it as {}, and kept the old value in the comment",
                shown(name, text)
            ),
            (None, true) => format!("moved this value of `{name}` to the comment"),
            (None, false) => format!("dropped an empty value of `{name}`"),
        });
        if is_noted {
            notes.keep(name, std::slice::from_mut(item));
        }
        text.map(|text| item.set(text)).is_some()
    }

    /// Whether a valid `KM` is in hundredths or stones, which other programs take for points.
    fn is_in_other_unit(&self, value: Value<'_>) -> bool {
        let komi = plain_komi(&self.info, &value.simple_text()).zip(value.real());
        komi.is_some_and(|(komi, written)| (komi - written).abs() > 0.001)
    }

    fn rewrite(&self, definition: &Definition, value: Value<'_>) -> Option<Rewritten> {
        let text = value.simple_text().replace('\0', " ");
        let text = text.trim();
        let number = || whole::number(text).map(|number| number.to_string());
        let as_number = |new: String| {
            if number().is_some() {
                Whole(new)
            } else {
                Partial(new)
            }
        };
        Some(match (definition.name(), definition.value_type()) {
            // With a value it is a portal's komi, and does not say that the move must be played.
            ("KO", _) if !text.is_empty() => return None,
            (_, ValueType::None) => Partial(String::new()),
            (_, ValueType::Move) => match Target::from_sgf(value.raw(), self.dialect.board()) {
                Target::Point(point) | Target::OffBoard(point) => Whole(point.to_string()),
                Target::Pass => Whole(String::new()),
                // A pass changes the board no more, and keeps the numbers of the moves after it.
                Target::Unreadable => Partial(String::new()),
            },
            (_, ValueType::Double) if text.is_empty() => Whole("1".into()),
            // Even a `GM` of nothing but NUL says that the game is not Go.
            ("GM", _) if !self.dialect.is_go && !is_blank(value) => value
                .number()
                .map_or(Partial("0".into()), |number| Whole(number.to_string())),
            // Where the empty value is not allowed, this drops the value.
            _ if text.is_empty() => Partial(String::new()),
            ("DT", _) => match whole::date(text).filter(|&date| Date::find(text) == Some(date)) {
                Some(date) => Whole(date.to_string()),
                None => Partial(Date::find(text)?.to_string()),
            },
            ("RE", _) => match Outcome::find(text)?.to_string() {
                result if result.eq_ignore_ascii_case(text) => Whole(result),
                result => Partial(result),
            },
            ("RU", _) => Whole(mandatory_rules_name(text).unwrap_or(text).into()),
            // Without Fox's signs, its unit is only the likeliest.
            ("KM", _) if self.is_in_other_unit(value) && !self.info.header().is_from_fox() => {
                Partial(plain_komi(&self.info, text)?.to_string())
            }
            ("KM", _) => as_number(plain_komi(&self.info, text)?.to_string()),
            ("HA", _) => as_number(handicap::find(text)?.to_string()),
            ("TM" | "BL" | "WL", _) => {
                Whole(number().or_else(|| Some(duration::seconds(text)?.to_string()))?)
            }
            ("GM", _) => Whole("1".into()),
            ("SZ", _) => Whole(self.info.size()?.to_sgf()),
            (_, ValueType::Number | ValueType::Real | ValueType::Double) => Whole(number()?),
            (_, ValueType::Color) => Whole(match &*text.to_ascii_lowercase() {
                "b" | "black" | "1" => "B".into(),
                "w" | "white" | "2" => "W".into(),
                _ => return None,
            }),
            (_, ValueType::Text) => Whole(value.text().replace('\0', " ")),
            (_, ValueType::SimpleText) => Whole(text.into()),
            (_, ValueType::Application) if text.contains(':') => Whole(text.into()),
            // The specification's own list of programs has `?` for an unknown version.
            (_, ValueType::Application) => Whole(format!("{text}:?")),
            (_, ValueType::Figure) => {
                let (flags, name) = text.split_once(':').unwrap_or((text, ""));
                Whole(format!("{}:{name}", flags.trim()))
            }
            (_, value_type) => {
                let (first, last) = ends(value_type, value.raw())?;
                match value_type {
                    ValueType::Label => Whole(format!("{first}:{}", text.split_once(':')?.1)),
                    ValueType::PointPair => Whole(format!("{first}:{last}")),
                    _ => on_board(Rectangle::new(first, last), self.dialect.board())?,
                }
            }
        })
    }
}

/// The komi in points, unless it would be misread as a plain number: `KM[375目]` is not `KM[375]`.
pub(super) fn plain_komi(info: &GameInfo<'_>, text: &str) -> Option<f64> {
    let komi = info.komi_of(text)?;
    (info.komi_of(&komi.to_string()) == Some(komi)).then_some(komi)
}

/// As much of a range as lies on the board.
fn on_board(range: Rectangle, size: Size) -> Option<Rewritten> {
    let part = Rectangle::new(range.top_left, range.points(size).last()?);
    Some(if part == range {
        Whole(part.to_string())
    } else {
        Partial(part.to_string())
    })
}

/// A property for a message, with its value if that is short and harmless.
fn shown(name: &str, text: &str) -> String {
    if text.len() <= 24 && text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        format!("`{name}[{text}]`")
    } else {
        format!("a valid `{name}`")
    }
}
