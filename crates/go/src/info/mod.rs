//! Game information: who played, when, on what terms and with what result.

pub(crate) mod amount;
pub(crate) mod counts;
pub(crate) mod date;
pub(crate) mod duration;
pub(crate) mod handicap;
pub(crate) mod header;
mod komi;
pub(crate) mod outcome;
pub(crate) mod rank;
pub(crate) mod rules;
pub(crate) mod scanner;
mod token;
pub mod whole;

use std::borrow::Cow;

use kifu::{Color, Game, Value};

use self::date::Date;
use self::header::{Header, Slot, is_game_info, main_line_values};
use self::outcome::Outcome;
use self::rank::Rank;
use self::rules::Ruleset;
use crate::board::rules::Rules;
use crate::board::size::Size;

/// A game's information, from the main line's nodes up to and including the first move's. If
/// they have none, as in a tree of merged games, it comes from the rest of the main line.
///
/// Reading it goes no further and allocates nothing; a value is decoded when it is asked for. What is
/// absent or cannot be understood is `None`, never a guess, and [`get`](Self::get) still has the
/// text as written.
///
/// ```
/// use kifu_go::GameInfo;
///
/// let sgf = "(;PB[Ann]BR[P9段]KM[375]DT[2018年4月24日]RE[黑中盘胜];B[pd])";
/// let game = kifu::games(sgf.as_bytes()).next().unwrap()?;
/// let info = GameInfo::read(&game)?;
/// assert_eq!(info.black().unwrap(), "Ann");
/// assert_eq!(info.black_rank().unwrap().to_string(), "9p");
/// assert_eq!(info.date().unwrap().to_string(), "2018-04-24");
/// assert_eq!(info.result().unwrap().to_string(), "B+R");
/// assert_eq!(info.komi(), Some(7.5));
/// assert_eq!(info.get("KM").unwrap().text(), "375");
/// # Ok::<(), kifu::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameInfo<'a> {
    game: Game<'a>,
    header: Header<'a>,
}

impl<'a> GameInfo<'a> {
    /// Reads the start of the game.
    ///
    /// # Errors
    ///
    /// The game was read strictly and is not valid SGF.
    #[inline]
    pub fn read(game: &Game<'a>) -> Result<GameInfo<'a>, kifu::Error> {
        game.error()
            .map_or_else(|| Ok(GameInfo::before_error(game)), Err)
    }

    /// Reads as much as stands before any grammar error.
    #[inline]
    pub(crate) fn before_error(game: &Game<'a>) -> GameInfo<'a> {
        let mut info = GameInfo {
            game: *game,
            header: Header::before_error(game),
        };
        if !info.header.has_game_info {
            info.header.add_late_game_info(game);
        }
        info
    }

    pub(crate) fn game(&self) -> &Game<'a> {
        &self.game
    }

    pub(crate) fn header(&self) -> &Header<'a> {
        &self.header
    }

    /// The first value of any property, as written. This reads the start of the game again.
    pub fn get(&self, name: &str) -> Option<Value<'a>> {
        self.values(name).next()
    }

    /// Every value of any property, as written. This reads the start of the game again.
    pub fn values(&self, name: &str) -> impl Iterator<Item = Value<'a>> {
        let takes_late = !self.header.has_game_info && is_game_info(name.as_bytes());
        main_line_values(&self.game)
            .take_while(move |found| found.in_header || takes_late)
            .filter(move |found| found.name == name)
            .map(|found| found.value)
            .fuse()
    }

    /// The first value of a property that is not blank. This reads the start of the game again.
    pub(crate) fn stated(&self, name: &str) -> Option<Cow<'a, str>> {
        let mut texts = self.values(name).map(|value| value.simple_text());
        texts.find(|text| !text.trim().is_empty())
    }

    /// The name of the black player, from `PB`.
    pub fn black(&self) -> Option<Cow<'a, str>> {
        self.header.text(Slot::Black)
    }

    /// The name of the white player, from `PW`.
    pub fn white(&self) -> Option<Cow<'a, str>> {
        self.header.text(Slot::White)
    }

    /// The rank of the black player, from `BR`.
    pub fn black_rank(&self) -> Option<Rank> {
        Rank::find(&self.header.text(Slot::BlackRank)?)
    }

    /// The rank of the white player, from `WR`.
    pub fn white_rank(&self) -> Option<Rank> {
        Rank::find(&self.header.text(Slot::WhiteRank)?)
    }

    /// The name of the player of this colour.
    pub fn player(&self, color: Color) -> Option<Cow<'a, str>> {
        match color {
            Color::Black => self.black(),
            Color::White => self.white(),
        }
    }

    /// The rank of the player of this colour.
    pub fn rank(&self, color: Color) -> Option<Rank> {
        match color {
            Color::Black => self.black_rank(),
            Color::White => self.white_rank(),
        }
    }

    /// The name of the event, from `EV` or a portal's `TE`.
    pub fn event(&self) -> Option<Cow<'a, str>> {
        // In FF[4], `TE[1]` and `TE[2]` mark a tesuji.
        let is_title = |text: &Cow<'_, str>| !matches!(text.trim(), "1" | "2");
        (self.header.stated(Slot::Event))
            .or_else(|| self.header.stated(Slot::PortalEvent).filter(is_title))
            .or_else(|| self.header.text(Slot::Event))
    }

    /// The name of the rules as written in `RU`. [`Rules::find`] tells what they allow.
    pub fn rules(&self) -> Option<Cow<'a, str>> {
        self.header.text(Slot::Rules)
    }

    /// The rule set that `RU` names.
    pub fn ruleset(&self) -> Option<Ruleset> {
        Ruleset::find(&self.rules()?)
    }

    /// Whether the game counted for the players' ranks, if `GC` says so as OGS does:
    /// `GC[live,ranked]`.
    pub fn is_ranked(&self) -> Option<bool> {
        let comment = self.stated("GC")?;
        let has = |word| (comment.split(',')).any(|item| item.trim().eq_ignore_ascii_case(word));
        (has("ranked") != has("unranked")).then(|| has("ranked"))
    }

    /// The first day of play, from `DT` or a portal's `RD`.
    pub fn date(&self) -> Option<Date> {
        let find = |slot| Date::find(&self.header.stated(slot)?);
        find(Slot::Date).or_else(|| find(Slot::PortalDate))
    }

    /// The result, from `RE`.
    pub fn result(&self) -> Option<Outcome> {
        Outcome::find(&self.header.text(Slot::Result)?)
    }

    /// Who won, from `RE`.
    pub fn winner(&self) -> Option<Color> {
        self.result()?.winner()
    }

    /// The komi in points, from `KM` or a portal's `KO`, even if written in hundredths or stones.
    ///
    /// Fox writes 0 when it does not know, so that is `None` if its game was won by half a point more
    /// than a whole number.
    pub fn komi(&self) -> Option<f64> {
        let stated = |slot| self.header.stated(slot);
        let text = stated(Slot::Komi).or_else(|| stated(Slot::PortalKomi))?;
        let is_unknown =
            || self.header.is_from_fox() && self.result().is_some_and(Outcome::has_half_point);
        self.komi_of(&text)
            .filter(|&komi| komi != 0.0 || !is_unknown())
    }

    /// What a text would mean as this game's `KM`.
    pub(crate) fn komi_of(&self, text: &str) -> Option<f64> {
        komi::find(text, self.header.is_from_fox(), || {
            Rules::find(&self.rules()?)
        })
    }

    /// The number of handicap stones, from `HA` or a portal's `HD`: 0 if they are absent or empty.
    ///
    /// If they do not give two or more, but the record starts with handicap stones, listed or
    /// played one by one, it is their number.
    pub fn handicap(&self) -> Option<u32> {
        let stated = self.header.handicap();
        if stated >= Some(2) || self.header.is_plainly_even {
            return stated;
        }
        let size = self.header.go_board().ok();
        size.and_then(|size| handicap::shown(&self.game, size, self.result().is_some()))
            .or(stated)
    }

    /// The size of the board, from `SZ`: 19 by 19 if it is absent or empty and the game is Go.
    pub fn size(&self) -> Option<Size> {
        self.header.size()
    }

    /// Whether `GM` says Go, or says nothing.
    pub fn is_go(&self) -> bool {
        self.header.is_go()
    }
}
