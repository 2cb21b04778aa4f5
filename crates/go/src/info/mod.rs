//! Game information: who played, when, on what terms and with what result.

mod amount;
pub(crate) mod counts;
mod cursor;
pub(crate) mod date;
mod handicap;
mod komi;
pub(crate) mod outcome;
pub(crate) mod rank;
mod rules;
mod token;

use std::borrow::Cow;

use kifu::{Color, Event, Game, Ident, Value};

use self::cursor::fold;
use self::date::Date;
use self::outcome::Outcome;
use self::rank::Rank;
use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::rules::Rules;
use crate::board::size::Size;
use crate::error::Error;
use crate::property::effect::mover;

/// The properties whose values [`GameInfo`] keeps at hand.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Slot {
    Application,
    Black,
    BlackRank,
    Date,
    Event,
    GameType,
    Handicap,
    Komi,
    Player,
    Result,
    Rules,
    Size,
    Stones,
    White,
    WhiteRank,
    // Korean and Chinese portals write `(TE[spring cup]RD[2018-04-24]KO[6.5]...`.
    PortalDate,
    PortalEvent,
    PortalKomi,
}

impl Slot {
    const COUNT: usize = Slot::PortalKomi as usize + 1;

    #[inline]
    fn of(name: &[u8]) -> Option<Slot> {
        Some(match name {
            b"AB" | b"AW" => Slot::Stones,
            b"AP" => Slot::Application,
            b"BR" => Slot::BlackRank,
            b"DT" => Slot::Date,
            b"EV" => Slot::Event,
            b"GM" => Slot::GameType,
            b"HA" => Slot::Handicap,
            b"KM" => Slot::Komi,
            b"KO" => Slot::PortalKomi,
            b"PB" => Slot::Black,
            b"PL" => Slot::Player,
            b"PW" => Slot::White,
            b"RD" => Slot::PortalDate,
            b"RE" => Slot::Result,
            b"RU" => Slot::Rules,
            b"SZ" => Slot::Size,
            b"TE" => Slot::PortalEvent,
            b"WR" => Slot::WhiteRank,
            _ => return None,
        })
    }
}

/// A game's information, from the main line's nodes up to and including the first move's.
///
/// Reading it stops there and allocates nothing; a value is decoded when it is asked for. What is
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
    values: [Option<Value<'a>>; Slot::COUNT],
    first_mover: Option<Color>,
}

impl<'a> GameInfo<'a> {
    /// Reads the start of the game.
    ///
    /// # Errors
    ///
    /// The game was read strictly and is not valid SGF.
    pub fn read(game: &Game<'a>) -> Result<GameInfo<'a>, kifu::Error> {
        game.error()
            .map_or_else(|| Ok(GameInfo::before_error(game)), Err)
    }

    /// Reads as much as stands before any grammar error.
    pub(crate) fn before_error(game: &Game<'a>) -> GameInfo<'a> {
        let mut values = [None; Slot::COUNT];
        let (mut header, mut slot) = (Header::default(), None);
        for event in game.events() {
            match event {
                Ok(Event::Value(value)) => {
                    let Some(slot) = slot else { continue };
                    let kept: &mut Option<Value<'a>> = &mut values[slot as usize];
                    // Fox signs second: `AP[GNU Go:3.8]AP[foxwq]`.
                    if kept.is_none_or(is_blank) || (slot == Slot::Application && is_fox(value)) {
                        *kept = Some(value);
                    }
                }
                Ok(Event::Property(ident)) => {
                    header.property(ident);
                    slot = Slot::of(&ident.name_bytes());
                }
                Ok(Event::Node) if !header.has_move() => {}
                Ok(Event::StartVariation) => {}
                Ok(Event::Node | Event::EndVariation) | Err(_) => break,
            }
        }
        GameInfo {
            game: *game,
            values,
            first_mover: header.first_mover,
        }
    }

    /// The first value of any property, as written. This reads the start of the game again.
    pub fn get(&self, name: &str) -> Option<Value<'a>> {
        self.values(name).next()
    }

    /// Every value of any property, as written. This reads the start of the game again.
    pub fn values(&self, name: &str) -> impl Iterator<Item = Value<'a>> {
        let (mut events, mut header, mut wanted) = (self.game.events(), Header::default(), false);
        let next = move || loop {
            match events.next()? {
                Ok(Event::Value(value)) if wanted => return Some(value),
                Ok(Event::Property(ident)) => {
                    header.property(ident);
                    wanted = ident == name;
                }
                Ok(Event::Node) if !header.has_move() => {}
                Ok(Event::Value(_) | Event::StartVariation) => {}
                Ok(Event::Node | Event::EndVariation) | Err(_) => return None,
            }
        };
        std::iter::from_fn(next).fuse()
    }

    /// The name of the black player, from `PB`.
    pub fn black(&self) -> Option<Cow<'a, str>> {
        self.text(Slot::Black)
    }

    /// The name of the white player, from `PW`.
    pub fn white(&self) -> Option<Cow<'a, str>> {
        self.text(Slot::White)
    }

    /// The rank of the black player, from `BR`.
    pub fn black_rank(&self) -> Option<Rank> {
        Rank::find(&self.text(Slot::BlackRank)?)
    }

    /// The rank of the white player, from `WR`.
    pub fn white_rank(&self) -> Option<Rank> {
        Rank::find(&self.text(Slot::WhiteRank)?)
    }

    /// The name of the event, from `EV` or a portal's `TE`.
    pub fn event(&self) -> Option<Cow<'a, str>> {
        // In FF[4], `TE[1]` and `TE[2]` mark a tesuji.
        let portal = || {
            self.stated(Slot::PortalEvent)
                .filter(|text| !matches!(text.trim(), "1" | "2"))
        };
        self.stated(Slot::Event)
            .or_else(portal)
            .or_else(|| self.text(Slot::Event))
    }

    /// The name of the rules as written in `RU`. [`Rules::find`] tells what they allow.
    pub fn rules(&self) -> Option<Cow<'a, str>> {
        self.text(Slot::Rules)
    }

    /// The first day of play, from `DT` or a portal's `RD`.
    pub fn date(&self) -> Option<Date> {
        Date::find(
            &self
                .stated(Slot::Date)
                .or_else(|| self.stated(Slot::PortalDate))?,
        )
    }

    /// The result, from `RE`.
    pub fn result(&self) -> Option<Outcome> {
        Outcome::find(&self.text(Slot::Result)?)
    }

    /// Who won, from `RE`.
    pub fn winner(&self) -> Option<Color> {
        self.result()?.winner()
    }

    /// The komi in points, from `KM` or a portal's `KO`, even if written in hundredths or stones.
    pub fn komi(&self) -> Option<f64> {
        let text = self
            .stated(Slot::Komi)
            .or_else(|| self.stated(Slot::PortalKomi))?;
        let from_fox = self.values[Slot::Application as usize].is_some_and(is_fox);
        komi::find(&text, from_fox, || self.rule_set() == Some(Rules::CHINESE))
    }

    /// The number of handicap stones, from `HA`: 0 if it is absent or empty.
    pub fn handicap(&self) -> Option<u32> {
        self.stated(Slot::Handicap)
            .map_or(Some(0), |text| handicap::find(&text))
    }

    /// The size of the board, from `SZ`: 19 by 19 if it is absent or empty and the game is Go.
    pub fn size(&self) -> Option<Size> {
        match self.stated(Slot::Size) {
            Some(text) => fold(&text).parse().ok(),
            None => self.is_go().then_some(Size::STANDARD),
        }
    }

    /// Whether `GM` says Go, or says nothing.
    pub fn is_go(&self) -> bool {
        const NAMES: [&str; 7] = ["go", "weiqi", "baduk", "围棋", "圍棋", "囲碁", "바둑"];
        self.stated(Slot::GameType).is_none_or(|text| {
            let text = text.trim();
            text.parse() == Ok(1) || NAMES.iter().any(|name| name.eq_ignore_ascii_case(text))
        })
    }

    /// The size of the board, if this is a game of Go that can be replayed.
    pub(crate) fn go_board(&self) -> Result<Size, Error> {
        if self.is_go() {
            self.size().ok_or(Error::INVALID_SIZE)
        } else {
            Err(Error::NOT_GO)
        }
    }

    pub(crate) fn rule_set(&self) -> Option<Rules> {
        Rules::find(&self.rules()?)
    }

    /// Whether `AB` or `AW` puts down a stone before the first move.
    pub(crate) fn lists_stones(&self) -> bool {
        self.values[Slot::Stones as usize].is_some_and(|value| !is_blank(value))
    }

    /// The handicap stones that the record leaves out because they go on the usual points.
    pub(crate) fn implied_stones(&self, size: Size) -> impl Iterator<Item = Rectangle> + use<> {
        let first = self
            .first_mover
            .or_else(|| self.values[Slot::Player as usize]?.color());
        let implied = first == Some(Color::White) && !self.lists_stones();
        let points = implied
            .then(|| size.handicap_points(self.handicap()?))
            .flatten();
        points
            .into_iter()
            .flatten()
            .map(|point: Point| Rectangle::new(point, point))
    }

    fn text(&self, slot: Slot) -> Option<Cow<'a, str>> {
        self.values[slot as usize].map(|value| value.simple_text())
    }

    /// The text, unless it is blank.
    fn stated(&self, slot: Slot) -> Option<Cow<'a, str>> {
        self.text(slot).filter(|text| !text.trim().is_empty())
    }
}

fn is_blank(value: Value<'_>) -> bool {
    value.raw().trim_ascii().is_empty()
}

fn is_fox(application: Value<'_>) -> bool {
    application
        .raw()
        .windows(5)
        .any(|name| name.eq_ignore_ascii_case(b"foxwq"))
}

/// Watches for the first move, with whose node the information ends.
#[derive(Default)]
struct Header {
    first_mover: Option<Color>,
}

impl Header {
    /// Of `B` and `W` in one node, `B` is the move.
    #[inline]
    fn property(&mut self, ident: Ident<'_>) {
        if self.first_mover != Some(Color::Black) {
            self.first_mover = mover(ident).or(self.first_mover);
        }
    }

    fn has_move(&self) -> bool {
        self.first_mover.is_some()
    }
}
