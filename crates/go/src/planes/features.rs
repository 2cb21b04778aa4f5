//! Which planes to make, by name.

use std::str::FromStr;

use kifu::Color;

use crate::error::ParseError;

/// A snapshot has six bits for a stone's liberties.
pub(super) const MOST_LIBERTIES: u8 = 63;
const MOST_PLANES: usize = 1000;

const NAMES: ParseError = ParseError::expected(
    "stones:N, turn, liberties:N, ko, legal, last:N, alphago-zero or leela-zero",
);
const NUMBER: ParseError = ParseError::expected("a number from 1 after the colon, as in last:4");
const FEWER_LIBERTIES: ParseError = ParseError::expected("at most 63 planes of liberties");
const FEWER_PLANES: ParseError = ParseError::expected("at most 1000 planes in all");

const ALPHAGO_ZERO: &[Feature] = &[
    Feature::Stones(8, Order::ByPosition),
    Feature::Turn(Color::Black),
];
const LEELA_ZERO: &[Feature] = &[
    Feature::Stones(8, Order::ByPlayer),
    Feature::Turn(Color::Black),
    Feature::Turn(Color::White),
];
const WITHOUT_NUMBER: [(&str, &[Feature]); 5] = [
    ("turn", &[Feature::Turn(Color::Black)]),
    ("ko", &[Feature::Ko]),
    ("legal", &[Feature::Legal]),
    ("alphago-zero", ALPHAGO_ZERO),
    ("leela-zero", LEELA_ZERO),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feature {
    /// Both players' stones in so many positions.
    Stones(u16, Order),
    /// Ones if this player is to move.
    Turn(Color),
    Liberties(u8),
    Ko,
    Legal,
    Last(u16),
}

/// Which planes of stones stand together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Order {
    ByPosition,
    ByPlayer,
}

impl Feature {
    pub(super) fn planes(self) -> usize {
        match self {
            Feature::Stones(positions, _) => 2 * usize::from(positions),
            Feature::Liberties(planes) => planes.into(),
            Feature::Last(moves) => moves.into(),
            Feature::Turn(_) | Feature::Ko | Feature::Legal => 1,
        }
    }

    fn with_number(name: &str, number: &str) -> Result<Feature, ParseError> {
        let number = match number.parse::<u64>() {
            Ok(0) | Err(_) => Err(NUMBER),
            Ok(number) => u16::try_from(number).or(Err(FEWER_PLANES)),
        };
        match name {
            "stones" => Ok(Feature::Stones(number?, Order::ByPosition)),
            "last" => Ok(Feature::Last(number?)),
            "liberties" => match u8::try_from(number?) {
                Ok(planes @ ..=MOST_LIBERTIES) => Ok(Feature::Liberties(planes)),
                _ => Err(FEWER_LIBERTIES),
            },
            _ => Err(NAMES),
        }
    }
}

/// What the [`Planes`](super::Planes) of a position show. It parses from names with commas between
/// them, and the planes come in that order.
///
/// | Name | Planes | Has ones on |
/// |---|---|---|
/// | `stones:N` | 2N | The mover's stones and then the opponent's, now and in each of the N − 1 positions before |
/// | `turn` | 1 | Every point, if Black is to move |
/// | `liberties:N` | N | The stones whose chain has 1, 2, ... and N or more liberties |
/// | `ko` | 1 | The point that simple ko forbids |
/// | `legal` | 1 | The empty points that neither simple ko nor the game's rule on suicide forbids |
/// | `last:N` | N | Each of the last N moves, newest first |
/// | `alphago-zero` | 17 | `stones:8,turn` |
/// | `leela-zero` | 18 | The mover's stones in 8 positions, the opponent's in 8, Black to move, White to move |
///
/// ```
/// let features: kifu_go::Features = "alphago-zero, liberties:4".parse()?;
/// assert_eq!(features.planes(), 21);
/// # Ok::<(), kifu_go::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Features(Vec<Feature>);

impl Features {
    /// The number of planes for each position.
    pub fn planes(&self) -> usize {
        self.iter().map(Feature::planes).sum()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Feature> {
        self.0.iter().copied()
    }

    /// How many moves back the planes look.
    pub(super) fn moves_back(&self) -> usize {
        let moves = self.iter().map(|feature| match feature {
            Feature::Stones(positions, _) => positions - 1,
            Feature::Last(moves) => moves,
            _ => 0,
        });
        moves.max().unwrap_or(0).into()
    }

    /// The number up to which liberties must be counted.
    pub(super) fn enough_liberties(&self) -> u8 {
        let liberties = self.iter().map(|feature| match feature {
            Feature::Liberties(planes) => planes,
            Feature::Legal => 2,
            _ => 0,
        });
        liberties.max().unwrap_or(0)
    }
}

impl FromStr for Features {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Features, ParseError> {
        let mut features = Features(Vec::new());
        for name in text.split(',') {
            let name = name.trim().to_ascii_lowercase().replace('_', "-");
            if let Some((name, number)) = name.split_once(':') {
                (features.0).push(Feature::with_number(name.trim_end(), number.trim_start())?);
            } else {
                let known = WITHOUT_NUMBER.iter().find(|(known, _)| *known == name);
                features.0.extend(known.ok_or(NAMES)?.1);
            }
            if features.planes() > MOST_PLANES {
                return Err(FEWER_PLANES);
            }
        }
        Ok(features)
    }
}
