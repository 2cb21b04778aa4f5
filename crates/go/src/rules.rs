//! What the rule sets disagree on, as far as it makes a move legal.

use std::str::FromStr;

use crate::ParseError;
use crate::info::{Token, Tokens, fold};

/// Which repetitions are forbidden besides retaking a ko at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Superko {
    /// A move may not bring back an earlier position.
    Positional,
    /// A move may not bring back an earlier position with the same player to move.
    Situational,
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
pub struct Rules {
    suicide: bool,
    superko: Option<Superko>,
}

#[rustfmt::skip]
const NAMES: &[(Rules, &[&str])] = &[
    (Rules::JAPANESE, &[
        "japanese", "japan", "jp", "jpn", "nihon", "日本", "日式", "日韩", "일본",
        "korean", "korea", "kr", "韩国", "韓国", "韓國", "한국",
    ]),
    (Rules::CHINESE, &["chinese", "china", "cn", "中国", "中國", "중국"]),
    (Rules::AGA, &["aga", "american", "bga", "british", "french", "ffg"]),
    (Rules::NEW_ZEALAND, &["nz", "new zealand", "new-zealand", "new_zealand", "newzealand", "新西兰", "ニュージーランド"]),
    (Rules::ING, &["ing", "goe", "ing's", "ings", "应氏", "應氏", "応氏", "응씨"]),
    (Rules::TROMP_TAYLOR, &["tromp", "tromptaylor", "tt"]),
];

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
            suicide: allows_suicide,
            superko,
        }
    }

    /// Finds the name of a rule set in a text, or reads one of KataGo's rule strings.
    pub fn find(text: &str) -> Option<Rules> {
        let named = || {
            Tokens::new(&fold(text), NAMES).find_map(|token| match token {
                Token::Word(rules) => Some(rules),
                _ => None,
            })
        };
        Rules::from_katago(text.trim()).or_else(named)
    }

    /// `koPOSITIONALscoreAREAtaxNONEsui1`, in any letter case.
    fn from_katago(text: &str) -> Option<Rules> {
        let has = |part: &str| {
            text.as_bytes()
                .windows(part.len())
                .any(|at| at.eq_ignore_ascii_case(part.as_bytes()))
        };
        if !text.get(..2)?.eq_ignore_ascii_case("ko") || !has("score") {
            return None;
        }
        let superko = (has("positional").then_some(Superko::Positional))
            .or(has("situational").then_some(Superko::Situational));
        Some(Rules::new(has("sui1"), superko))
    }

    /// Whether a move may leave its own stones without liberties.
    pub fn allows_suicide(self) -> bool {
        self.suicide
    }

    /// The rule against longer cycles, if there is one.
    pub fn superko(self) -> Option<Superko> {
        self.superko
    }
}

/// Reads whatever [`Rules::find`] does.
impl FromStr for Rules {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Rules, ParseError> {
        Rules::find(text).ok_or(ParseError::expected(
            "japanese, korean, chinese, aga, nz, ing, tromp-taylor or a KataGo rule string",
        ))
    }
}
