//! What the rule sets disagree on, as far as it makes a move legal.

/// Which repetitions are forbidden besides retaking a ko at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Superko {
    /// A move may not bring back an earlier position.
    Positional,
    /// A move may not bring back an earlier position with the same player to move.
    Situational,
}

/// Whether a move may leave its own stones without liberties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
enum Suicide {
    #[default]
    Forbidden,
    OfSeveralStones,
    Allowed,
}

/// The rules that decide whether a move is legal. The default forbids suicide and has no superko.
///
/// ```
/// use kifu_go::{Rules, Superko};
///
/// let rules = Rules::find("koPOSITIONALscoreAREAtaxNONEsui1").unwrap();
/// assert!(rules.allows_suicide());
/// assert_eq!(rules.superko(), Some(Superko::Positional));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rules {
    suicide: Suicide,
    superko: Option<Superko>,
}

impl Rules {
    /// Japanese and Korean rules: no suicide, and no superko.
    pub const JAPANESE: Rules = Rules::new(false, None);
    /// No suicide, and positional superko.
    pub const CHINESE: Rules = Rules::new(false, Some(Superko::Positional));
    /// American, British and French rules: no suicide, and situational superko.
    pub const AGA: Rules = Rules::new(false, Some(Superko::Situational));
    /// Suicide, and situational superko.
    pub const NEW_ZEALAND: Rules = Rules::new(true, Some(Superko::Situational));
    /// Suicide. Ing's own rule for longer cycles is not checked.
    pub const ING: Rules = Rules::new(true, None);
    /// Suicide, and positional superko.
    pub const TROMP_TAYLOR: Rules = Rules::new(true, Some(Superko::Positional));

    /// Any other combination.
    pub const fn new(allows_suicide: bool, superko: Option<Superko>) -> Rules {
        Rules {
            suicide: if allows_suicide {
                Suicide::Allowed
            } else {
                Suicide::Forbidden
            },
            superko,
        }
    }

    /// KataGo's rules, under which a single stone may never kill itself.
    pub(crate) fn katago(allows_suicide: bool, superko: Option<Superko>) -> Rules {
        let suicide = if allows_suicide {
            Suicide::OfSeveralStones
        } else {
            Suicide::Forbidden
        };
        Rules { suicide, superko }
    }

    /// Whether a move may leave its own stones without liberties. KataGo's `sui1` allows that only
    /// for two stones or more.
    pub fn allows_suicide(self) -> bool {
        self.suicide != Suicide::Forbidden
    }

    pub(crate) fn allows_suicide_of(self, stones: usize) -> bool {
        match self.suicide {
            Suicide::Forbidden => false,
            Suicide::OfSeveralStones => stones > 1,
            Suicide::Allowed => true,
        }
    }

    /// The rule against longer cycles, if there is one.
    pub fn superko(self) -> Option<Superko> {
        self.superko
    }
}
