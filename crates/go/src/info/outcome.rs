//! Results.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use kifu::Color;

use super::amount::{Amount, ONE, Unit, decimal};
use super::scanner::{Vocabulary, fold};
use super::token::{Token, Tokens};
use crate::error::ParseError;
use crate::text::pad;

/// A game's result. It displays as `B+R`, `W+T`, `B+F`, `W+2.5`, `B+`, `Draw` or `Void`.
///
/// Results sort by winner (Black, White, nobody), then by [`Ending`], then by margin.
///
/// ```
/// use kifu_go::{Ending, Outcome};
///
/// let outcome = Outcome::find("黑胜2又3/4子").unwrap();
/// assert_eq!(outcome.to_string(), "B+5.5");
/// assert_eq!(outcome.winner(), Some(kifu::Color::Black));
/// assert_eq!((outcome.ending(), outcome.margin()), (Ending::Points, Some(5.5)));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Outcome {
    winner: Winner,
    ending: Ending,
    thousandths: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Winner {
    Black,
    White,
    Nobody,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// It was counted, and won by a known margin.
    Points,
    /// The loser resigned.
    Resignation,
    /// The loser ran out of time.
    Time,
    /// The loser did not play, or broke a rule.
    Forfeit,
    /// It was won, and the record does not say how.
    Unstated,
    /// It was drawn.
    Draw,
    /// It has no result, or was suspended.
    Void,
}

/// What a word says of the player named before it.
#[derive(Clone, Copy, PartialEq)]
enum Hint {
    Won,
    Lost,
    Neither,
}

#[derive(Clone, Copy, PartialEq)]
enum Word {
    Side(Color),
    Wins,
    Loses,
    /// The hint holds where no verb says otherwise: 白超时 is a loss for White, 白超时胜 a win.
    How(Ending, Hint),
    /// A number beside this is no margin.
    Aside,
    /// The number after this is no margin.
    Counts,
    /// Stands between two totals, or the ends of a range.
    Versus,
    /// May follow a colour without making it part of a name.
    Filler,
}

#[rustfmt::skip]
const WORDS: &Vocabulary<Word> = &[
    (Word::Side(Color::Black), &["b", "black", "黑", "黒", "흑"]),
    (Word::Side(Color::White), &["w", "white", "白", "백"]),
    (Word::Wins, &[
        "+", "win", "wins", "won", "winner", "victory", "beat", "beats", "defeats", "defeated",
        "胜", "胜出", "勝", "勝ち", "赢", "贏", "获胜", "獲勝", "승", "이김", "남김",
    ]),
    (Word::Loses, &["loses", "lost", "loss", "defeated by", "负", "負", "败", "敗", "输", "輸", "패"]),
    (Word::How(Ending::Unstated, Hint::Won), &["by"]),
    (Word::How(Ending::Resignation, Hint::Neither), &["r", "res", "resign", "resignation"]),
    (Word::How(Ending::Resignation, Hint::Won), &["中盘", "中盤", "中押", "不計", "불계"]),
    (Word::How(Ending::Resignation, Hint::Lost), &[
        "resigns", "resigned", "认输", "認輸", "投子", "投了",
    ]),
    (Word::How(Ending::Time, Hint::Neither), &["t", "time", "timeout", "时间", "時間", "시간"]),
    (Word::How(Ending::Time, Hint::Lost), &[
        "timed out", "out of time", "forfeits on time", "超时", "超時", "時間切", "切れ", "시간초과", "시간 초과",
    ]),
    (Word::How(Ending::Forfeit, Hint::Neither), &[
        "f", "forfeit", "forfeiture", "default", "walkover", "disqualification", "illegal",
        "不战", "不戰", "不戦", "부전", "몰수",
    ]),
    (Word::How(Ending::Forfeit, Hint::Lost), &[
        "forfeits", "forfeited", "disqualified",
        "弃权", "棄權", "棄権", "犯规", "犯規", "违例", "反則", "失格", "기권", "반칙", "실격",
    ]),
    (Word::How(Ending::Draw, Hint::Neither), &[
        "draw", "drawn", "jigo", "tie", "tied",
        "和棋", "和局", "平局", "持碁", "ジゴ", "じご", "引き分け", "引分", "무승부", "빅",
    ]),
    (Word::How(Ending::Void, Hint::Neither), &[
        "void", "no result", "suspended", "unfinished", "annulled",
        "无胜负", "無勝負", "打挂", "打掛", "打ち掛け", "打ちかけ", "无效", "無効", "무효",
    ]),
    (Word::Aside, &["move", "moves", "komi", "手", "着", "수", "贴", "貼", "コミ", "덤"]),
    (Word::Counts, &["game", "round", "after", "in", "#", "第", "제"]),
    (Word::Versus, &["-", "~", "/", ":", "to", "or", "vs", "against", "比", "对", "対"]),
    // Alone, `and a half` follows a number that is spelled out, and is not the whole margin.
    (Word::Filler, &["and a half", "a margin of", "only", "just", "score", "on points", "점", "棋", "方", "番", "以", "因", "了", "の", "が", "이", "은", "의"]),
];

/// Up to more than the largest board and any komi. Nobody wins by nothing: Fox writes `B+0.0` when
/// it has no count.
const MARGINS: Range<u64> = 1..4000 * ONE;

/// In thousandths of a point. Half a board of stones, as in `黑185子胜`, is a total.
fn margin(amount: Amount) -> Option<u32> {
    let is_total = amount.unit == Some(Unit::Stones) && amount.thousandths > 150 * ONE;
    (MARGINS.contains(&amount.points()) && !is_total).then(|| amount.points() as u32)
}

impl Outcome {
    fn new(winner: Option<Color>, ending: Ending, thousandths: u32) -> Outcome {
        let winner = match winner {
            Some(Color::Black) => Winner::Black,
            Some(Color::White) => Winner::White,
            None => Winner::Nobody,
        };
        Outcome {
            winner,
            ending,
            thousandths,
        }
    }

    /// Finds the result in a text, in English, Chinese, Japanese or Korean.
    pub fn find(text: &str) -> Option<Outcome> {
        Outcome::standard(text).or_else(|| Outcome::find_in_words(&fold(text)))
    }

    /// The forms that nearly every server writes.
    fn standard(text: &str) -> Option<Outcome> {
        let (winner, how) = match text.split_at_checked(2)? {
            ("B+", how) => (Color::Black, how),
            ("W+", how) => (Color::White, how),
            _ => return None,
        };
        let (ending, thousandths) = match how {
            "R" | "Resign" => (Ending::Resignation, 0),
            "T" | "Time" => (Ending::Time, 0),
            _ => (Ending::Points, margin(decimal(how)?)?),
        };
        Some(Outcome::new(Some(winner), ending, thousandths))
    }

    fn find_in_words(text: &str) -> Option<Outcome> {
        match text.trim() {
            "0" | "=" | "D" | "J" | "和" => return Some(Outcome::new(None, Ending::Draw, 0)),
            "V" => return Some(Outcome::new(None, Ending::Void, 0)),
            _ => {}
        }
        let mut clues = Clues::default();
        let mut tokens = Tokens::new(text, WORDS).peekable();
        // The word that leads up to this token, and whether a sign stands between them.
        let (mut lead, mut is_apart) = (None, false);
        while let Some(token) = tokens.next() {
            match token {
                Token::Other(' ') | Token::Word(Word::Filler) => {}
                // The 白 of 白洪淅 and the 백 of 백홍석 are a surname.
                Token::Word(Word::Side(_)) if tokens.peek().is_some_and(is_unknown) => {}
                Token::Amount(amount) => {
                    let mut rest = tokens.clone().filter(|&token| token != Token::Other(' '));
                    let after = std::array::from_fn(|_| rest.next());
                    clues.amount(amount, lead.take(), is_apart, after);
                    if after[0] == Some(Token::Word(Word::Aside)) {
                        tokens.find(|&token| token != Token::Other(' '));
                    }
                }
                _ if is_unknown(&token) => (lead, clues.has_other_words) = (None, true),
                Token::Other(_) | Token::Word(Word::Versus) => is_apart = true,
                Token::Word(word) => {
                    clues.word(word);
                    (lead, is_apart) = (Some(word), false);
                }
            }
        }
        clues.outcome()
    }

    /// Who won.
    pub fn winner(self) -> Option<Color> {
        match self.winner {
            Winner::Black => Some(Color::Black),
            Winner::White => Some(Color::White),
            Winner::Nobody => None,
        }
    }

    /// How the game ended.
    pub fn ending(self) -> Ending {
        self.ending
    }

    /// Whether the margin ends in half a point, or in the quarter stone that is Fox's half point.
    pub(super) fn has_half_point(self) -> bool {
        let part = u64::from(self.thousandths) % ONE;
        part > 0 && part.is_multiple_of(ONE / 4)
    }

    /// By how many points it was won.
    pub fn margin(self) -> Option<f64> {
        (self.ending == Ending::Points).then(|| f64::from(self.thousandths) / ONE as f64)
    }
}

fn is_unknown(token: &Token<Word>) -> bool {
    matches!(token, Token::Other(c) if c.is_alphabetic() || *c == '?')
}

/// Whether any clue of one strength speaks for Black, and whether any does for White.
#[derive(Clone, Copy, Default, PartialEq)]
struct Vote(bool, bool);

impl Vote {
    fn cast(&mut self, winner: Color) {
        self.0 |= winner == Color::Black;
        self.1 |= winner == Color::White;
    }
}

/// What the words of a result have said so far.
#[derive(Default)]
struct Clues {
    /// The player named last.
    subject: Option<Color>,
    /// A verb that came before any player, as in `won by White`.
    early_verb: Option<Word>,
    by_verbs: Vote,
    by_hints: Vote,
    /// The first way of ending that was named, with its margin.
    how: Option<(Ending, u32)>,
    /// A margin that no verb leads up to, as in `白2目勝ち`. Another number or player after it shows
    /// that it was a total or the komi.
    loose_margin: Option<u32>,
    amounts: usize,
    words: usize,
    has_other_words: bool,
}

/// The next tokens, without spaces.
type Ahead = [Option<Token<Word>>; 3];

impl Clues {
    fn word(&mut self, word: Word) {
        self.words += usize::from(!matches!(word, Word::Aside | Word::Counts));
        self.has_other_words |= word == Word::Counts;
        match (word, self.subject) {
            (Word::Side(color), _) => {
                (self.subject, self.loose_margin) = (Some(color), None);
                // `lost by White` and `lost to White` differ, so only a win carries forward.
                if self.early_verb.take() == Some(Word::Wins) {
                    self.by_hints.cast(color);
                }
            }
            (Word::Wins | Word::Loses, None) => self.early_verb = Some(word),
            (Word::Wins, Some(subject)) => self.by_verbs.cast(subject),
            (Word::Loses, Some(subject)) => self.by_verbs.cast(!subject),
            (Word::How(ending, hint), subject) => {
                if ending != Ending::Unstated {
                    self.how.get_or_insert((ending, 0));
                }
                match (hint, subject) {
                    (Hint::Won, Some(subject)) => self.by_hints.cast(subject),
                    (Hint::Lost, Some(subject)) => self.by_hints.cast(!subject),
                    _ => {}
                }
            }
            (Word::Aside | Word::Counts | Word::Versus | Word::Filler, _) => {}
        }
    }

    /// A number is the margin only in the phrase that says who won: `+2`, `by 2`, `胜2目`, `白2目勝ち`.
    fn amount(&mut self, amount: Amount, lead: Option<Word>, is_apart: bool, after: Ahead) {
        use Token::Word as Is;
        let margin = match (lead, after) {
            (Some(Word::Aside | Word::Counts), _) | (_, [Some(Is(Word::Aside)), ..]) => {
                return self.has_other_words |= self.loose_margin.is_none();
            }
            // `184 to 177`, but not `2.5 - 250 moves`.
            (_, [Some(Is(Word::Versus)), Some(Token::Amount(_)), next]) => {
                margin(amount).filter(|_| next == Some(Is(Word::Aside)))
            }
            // `3'5` is no whole number.
            (_, [Some(Token::Other('\'' | '.')), Some(Token::Amount(_)), _])
                if amount.is_bare() =>
            {
                None
            }
            // `(1846)` and `88th` are remarks, but `(2.5)` and `(3 points)` are margins.
            _ if amount.is_bare() && (is_apart || after[0].as_ref().is_some_and(is_unknown)) => {
                self.loose_margin.filter(|_| lead == Some(Word::Wins))
            }
            _ => margin(amount),
        };
        (self.amounts, self.loose_margin) = (self.amounts + 1, None);
        match (lead, after[0]) {
            (Some(Word::Wins | Word::Loses | Word::How(Ending::Unstated, _)), _) => {
                self.how = self.how.or(margin.map(|margin| (Ending::Points, margin)));
            }
            _ if self.amounts > 1 || self.by_verbs != Vote::default() => {}
            (Some(Word::Side(_)), _) => self.loose_margin = margin,
            (_, Some(Is(Word::Wins | Word::Loses))) if !amount.is_bare() => {
                self.loose_margin = margin;
            }
            _ => {}
        }
    }

    fn outcome(self) -> Option<Outcome> {
        let is_alone = self.words == 1 && self.amounts == usize::from(self.loose_margin.is_some());
        let winner = match (self.by_verbs, self.by_hints) {
            (Vote(true, false), _) | (Vote(false, false), Vote(true, false)) => Some(Color::Black),
            (Vote(false, true), _) | (Vote(false, false), Vote(false, true)) => Some(Color::White),
            (Vote(false, false), Vote(false, false)) => {
                self.subject.filter(|_| is_alone && !self.has_other_words)
            }
            _ => return None,
        };
        let counted = self.loose_margin.map(|margin| (Ending::Points, margin));
        let (ending, thousandths) = match (winner, self.how.or(counted)) {
            (None, Some(how @ (Ending::Draw | Ending::Void, _))) => how,
            (None, _) => return None,
            // Some old matches gave a jigo to White.
            (Some(_), None | Some((Ending::Draw | Ending::Void, _))) => (Ending::Unstated, 0),
            (Some(_), Some(how)) => how,
        };
        Some(Outcome::new(winner, ending, thousandths))
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let winner = match self.winner {
            Winner::Black => "B+",
            Winner::White => "W+",
            Winner::Nobody => "",
        };
        let ending = match self.ending {
            Ending::Resignation => "R",
            Ending::Time => "T",
            Ending::Forfeit => "F",
            Ending::Draw => "Draw",
            Ending::Void => "Void",
            Ending::Points | Ending::Unstated => "",
        };
        match self.margin() {
            Some(margin) => pad(f, format_args!("{winner}{ending}{margin}")),
            None => pad(f, format_args!("{winner}{ending}")),
        }
    }
}

impl fmt::Debug for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Outcome({self})")
    }
}

/// Reads whatever [`Outcome::find`] does.
impl FromStr for Outcome {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Outcome, ParseError> {
        Outcome::find(text).ok_or(ParseError::expected(
            "a result such as B+R, W+2.5, Draw or Void",
        ))
    }
}
