//! The names of rule sets.

use std::fmt;
use std::str::FromStr;

use super::scanner::{Vocabulary, contains_ignoring_case, fold};
use super::token::{Token, Tokens};
use crate::board::rules::{Rules, Superko};
use crate::error::ParseError;

/// A rule set that has a name. It displays as `japanese`, `chinese`, `korean`, `aga`, `new-zealand`,
/// `ing` or `tromp-taylor`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ruleset {
    /// The rules of the Nihon Ki-in.
    Japanese,
    /// The rules of the Chinese Weiqi Association.
    Chinese,
    /// The rules of the Korea Baduk Association.
    Korean,
    /// The American rules, and the British and French ones that follow them.
    Aga,
    /// The rules of the New Zealand Go Society.
    NewZealand,
    /// Ing's rules.
    Ing,
    /// The rules of Tromp and Taylor.
    TrompTaylor,
}

/// The first spelling is the one that is displayed.
#[rustfmt::skip]
const NAMES: &Vocabulary<Ruleset> = &[
    (Ruleset::Japanese, &["japanese", "japan", "jp", "jpn", "nihon", "日本", "日式", "日韩", "일본"]),
    (Ruleset::Chinese, &["chinese", "china", "cn", "中国", "中國", "중국"]),
    (Ruleset::Korean, &["korean", "korea", "kr", "韩国", "韓国", "韓國", "한국"]),
    (Ruleset::Aga, &["aga", "american", "bga", "british", "french", "ffg"]),
    (Ruleset::NewZealand, &["new-zealand", "nz", "new zealand", "new_zealand", "newzealand", "新西兰", "ニュージーランド"]),
    (Ruleset::Ing, &["ing", "goe", "ing's", "ings", "应氏", "應氏", "応氏", "응씨"]),
    (Ruleset::TrompTaylor, &["tromp-taylor", "tromp", "tromptaylor", "tt"]),
];

/// The rule strings that KataGo writes for a named rule set. Most others are no such set.
#[rustfmt::skip]
const KATAGO_NAMES: [(Ruleset, &str); 6] = [
    (Ruleset::Japanese, "koSIMPLEscoreTERRITORYtaxSEKIsui0"),
    (Ruleset::Chinese, "koSIMPLEscoreAREAtaxNONEsui0whbN"),
    (Ruleset::Chinese, "koPOSITIONALscoreAREAtaxNONEsui0whbN"),
    (Ruleset::Aga, "koSITUATIONALscoreAREAtaxNONEsui0whbN-1"),
    (Ruleset::NewZealand, "koSITUATIONALscoreAREAtaxNONEsui1"),
    (Ruleset::TrompTaylor, "koPOSITIONALscoreAREAtaxNONEsui1"),
];

/// `Old Chinese` rules tax each group, and are not those of today.
const HISTORIC: [&str; 3] = ["old ", "ancient", "古"];

/// The rule sets that a folded text names, in its order.
fn named_in(text: &str) -> impl Iterator<Item = Ruleset> {
    Tokens::new(text, NAMES).filter_map(|token| match token {
        Token::Word(ruleset) => Some(ruleset),
        _ => None,
    })
}

impl Ruleset {
    /// The rule set that a text names, unless it names two.
    pub(super) fn find(text: &str) -> Option<Ruleset> {
        let text = fold(text);
        // Whether the engine may pass early is no rule of the game.
        let rule_string = text.trim().trim_end_matches("fpok1");
        let is_it = |(_, known): &(Ruleset, &str)| known.eq_ignore_ascii_case(rule_string);
        if let Some((ruleset, _)) = KATAGO_NAMES.into_iter().find(is_it) {
            return Some(ruleset);
        }
        let is_historic =
            (HISTORIC.iter()).any(|word| contains_ignoring_case(text.as_bytes(), word));
        let mut named = named_in(&text);
        (named.next()).filter(|&first| !is_historic && named.all(|other| other == first))
    }

    /// The rule set of which the whole text is a name.
    pub(super) fn whole(text: &str) -> Option<Ruleset> {
        let text = fold(text);
        let is_it = |name: &&str| name.eq_ignore_ascii_case(text.trim());
        let row = NAMES.iter().find(|(_, names)| names.iter().any(is_it));
        row.map(|&(ruleset, _)| ruleset)
    }

    /// Which moves it allows.
    pub fn rules(self) -> Rules {
        match self {
            Ruleset::Japanese | Ruleset::Korean => Rules::JAPANESE,
            Ruleset::Chinese => Rules::CHINESE,
            Ruleset::Aga => Rules::AGA,
            Ruleset::NewZealand => Rules::NEW_ZEALAND,
            Ruleset::Ing => Rules::ING,
            Ruleset::TrompTaylor => Rules::TROMP_TAYLOR,
        }
    }
}

impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rows = NAMES.iter().filter(|(ruleset, _)| ruleset == self);
        rows.try_for_each(|(_, spellings)| f.pad(spellings[0]))
    }
}

impl Rules {
    /// Finds the name of a rule set in a text, or reads one of KataGo's rule strings.
    pub fn find(text: &str) -> Option<Rules> {
        let named = || named_in(&fold(text)).next().map(Ruleset::rules);
        match text {
            // Nearly every game says one of these.
            "Japanese" => Some(Rules::JAPANESE),
            "Chinese" => Some(Rules::CHINESE),
            _ => Rules::from_katago(text.trim()).or_else(named),
        }
    }

    /// `koPOSITIONALscoreAREAtaxNONEsui1`, in any letter case.
    fn from_katago(text: &str) -> Option<Rules> {
        let has = |part| contains_ignoring_case(text.as_bytes(), part);
        if !text.get(..2)?.eq_ignore_ascii_case("ko") || !has("score") {
            return None;
        }
        let superko = (has("positional").then_some(Superko::Positional))
            .or(has("situational").then_some(Superko::Situational));
        Some(Rules::katago(has("sui1"), superko))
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
