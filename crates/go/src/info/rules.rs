//! The names of rule sets.

use std::str::FromStr;

use super::scanner::{contains_ignoring_case, fold};
use super::token::{Token, Tokens};
use crate::board::rules::{Rules, Superko};
use crate::error::ParseError;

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
    /// Finds the name of a rule set in a text, or reads one of KataGo's rule strings.
    pub fn find(text: &str) -> Option<Rules> {
        let named = || {
            Tokens::new(&fold(text), NAMES).find_map(|token| match token {
                Token::Word(rules) => Some(rules),
                _ => None,
            })
        };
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
