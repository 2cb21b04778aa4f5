//! What can be told from a name alone.

use kifu_go::Rank;

use crate::select::name::fold;

/// What stands for a player who is not named, as [`fold`] writes it and with no number after it.
#[rustfmt::skip]
const ANONYMOUS: &[&str] = &[
    "", "b", "w", "x", "xx", "xxx", "na", "nn", "black", "white", "player", "blackplayer", "whiteplayer",
    "playerblack", "playerwhite", "anon", "anonymous", "unknown", "unnamed", "noname", "none", "null",
    "guest", "human", "computer", "amateur", "me", "you", "opponent", "student", "teacher",
    "schwarz", "weiss", "noir", "blanc", "negras", "blancas", "черные", "белые",
    "黑", "黒", "白", "黑方", "白方", "黑棋", "白棋", "黒番", "白番", "先手", "后手", "後手",
    "某", "未知", "不明", "不详", "不詳", "佚名", "匿名", "无名", "無名", "흑", "백", "미상", "익명",
];

/// No more characters of a name are compared.
const LONGEST_NAME: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Script {
    Latin,
    ChineseOrJapanese,
    Hangul,
    Other,
}

#[derive(Debug)]
pub(super) struct Name {
    pub(super) text: String,
    pub(super) games: u64,
    /// Folded, in the order of the text, and without a rank.
    words: Vec<String>,
    /// As `吴清源 六段` has.
    has_rank: bool,
}

impl Name {
    pub(super) fn new(text: &str) -> Self {
        let start = String::from_iter(text.chars().take(LONGEST_NAME));
        let words = start.split(|c: char| c.is_whitespace() || matches!(c, ',' | '.' | '_'));
        let mut words = Vec::from_iter(words.map(fold).filter(|word| !word.is_empty()));
        let is_rank = |word: &mut String| word.chars().count() <= 5 && Rank::find(word).is_some();
        Self {
            text: text.to_owned(),
            games: 0,
            has_rank: words.len() > 1 && words.pop_if(is_rank).is_some(),
            words,
        }
    }

    pub(super) fn letters(&self) -> String {
        self.words.concat()
    }

    /// `Black`, `N.N.`, `Player 2` or `?`.
    pub(super) fn is_anonymous(&self) -> bool {
        let letters = self.letters().replace(|c: char| !c.is_alphanumeric(), "");
        let stem = letters.trim_end_matches(|c: char| c.is_ascii_digit());
        // A server's number for an account is a name.
        ANONYMOUS.contains(&stem) && (stem.len() > 1 || letters.len() <= 2)
    }

    /// Whether it should not replace another name, since it is damaged or would claim a rank.
    pub(super) fn is_unfit(&self) -> bool {
        self.has_rank || self.text.contains(char::REPLACEMENT_CHARACTER)
    }

    /// Whether they differ only in case, accents, spacing and the order of their words.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.letters() == other.letters() || (self.is_part_of(other) && other.is_part_of(self))
    }

    /// As `Sedol` is of `Lee Sedol`.
    pub(super) fn is_part_of(&self, other: &Self) -> bool {
        self.words.iter().all(|word| other.words.contains(word))
    }

    /// What a record may give in place of the whole name: one of its words, or in Chinese, Japanese
    /// and Korean the surname, which is its first character or two.
    pub(super) fn short_forms(&self) -> Vec<&str> {
        match &self.words[..] {
            [word] if self.is_in_syllables() => {
                let ends = word.char_indices().skip(1).take(2);
                ends.map(|(end, _)| &word[..end]).collect()
            }
            [_] => Vec::new(),
            words => words.iter().map(String::as_str).collect(),
        }
    }

    /// As `Lee` is for `Lee Sedol`, and `小林` for `小林光一`.
    pub(super) fn is_short_for(&self, other: &Self) -> bool {
        matches!(&self.words[..], [word] if other.short_forms().contains(&word.as_str()))
    }

    /// Whether they are in one script, and yet have no word or syllable in common.
    pub(super) fn is_unlike(&self, other: &Self) -> bool {
        let shares_part = if self.is_in_syllables() {
            let letters = other.letters();
            self.letters().chars().any(|it| letters.contains(it))
        } else {
            self.words.iter().any(|word| other.words.contains(word))
        };
        self.has_script_of(other) && !shares_part && !self.is_like(other)
    }

    fn is_in_syllables(&self) -> bool {
        matches!(self.script(), Script::ChineseOrJapanese | Script::Hangul)
    }

    pub(super) fn has_script_of(&self, other: &Self) -> bool {
        self.script() == other.script()
    }

    fn script(&self) -> Script {
        match self.text.chars().find(|c| c.is_alphabetic()) {
            None | Some(..'\u{370}' | '\u{1e00}'..='\u{1eff}') => Script::Latin,
            Some('\u{ac00}'..='\u{d7af}') => Script::Hangul,
            Some('\u{3000}'..) => Script::ChineseOrJapanese,
            Some(_) => Script::Other,
        }
    }
}
