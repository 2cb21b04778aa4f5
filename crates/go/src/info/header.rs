//! A game's header: the nodes of its main line up to and including the first move's.
//!
//! The fingerprint takes the kind of game, the size and the implied handicap from here, so those
//! three must always be read as they are now.

use std::borrow::Cow;

use kifu::properties::{Role, lookup};
use kifu::{Color, Event, Game, Ident, Value};

use super::handicap;
use super::scanner::{contains_ignoring_case, narrow};
use crate::board::handicap::{Start, ThirdStone};
use crate::board::point::Point;
use crate::board::size::Size;
use crate::error::Error;
use crate::property::blank::is_blank;
use crate::property::effect::{displaces, mover};
use crate::property::names::ByName;

/// The properties whose values are kept at hand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slot {
    Application,
    Black,
    BlackRank,
    Date,
    Event,
    FoxPeriod,
    FoxPeriods,
    GameType,
    Handicap,
    Komi,
    MainTime,
    Overtime,
    Player,
    Result,
    Rules,
    Size,
    Stones,
    Version,
    White,
    WhiteRank,
    // Korean and Chinese portals write `(TE[spring cup]RD[2018-04-24]KO[6.5]...`.
    PortalDate,
    PortalEvent,
    PortalHandicap,
    PortalKomi,
}

impl Slot {
    const COUNT: usize = Slot::PortalKomi as usize + 1;

    #[inline(always)]
    fn of(name: &[u8]) -> Option<Slot> {
        SLOTS.get(name)?
    }
}

static SLOTS: ByName<Option<Slot>> = ByName::new(
    None,
    &[
        (b"AB", Some(Slot::Stones)),
        (b"AW", Some(Slot::Stones)),
        (b"AP", Some(Slot::Application)),
        (b"BR", Some(Slot::BlackRank)),
        (b"DT", Some(Slot::Date)),
        (b"EV", Some(Slot::Event)),
        (b"FF", Some(Slot::Version)),
        (b"GM", Some(Slot::GameType)),
        (b"HA", Some(Slot::Handicap)),
        (b"HD", Some(Slot::PortalHandicap)),
        (b"KM", Some(Slot::Komi)),
        (b"KO", Some(Slot::PortalKomi)),
        (b"OT", Some(Slot::Overtime)),
        (b"PB", Some(Slot::Black)),
        (b"PL", Some(Slot::Player)),
        (b"PW", Some(Slot::White)),
        (b"RD", Some(Slot::PortalDate)),
        (b"RE", Some(Slot::Result)),
        (b"RU", Some(Slot::Rules)),
        (b"SZ", Some(Slot::Size)),
        (b"TC", Some(Slot::FoxPeriods)),
        (b"TE", Some(Slot::PortalEvent)),
        (b"TM", Some(Slot::MainTime)),
        (b"TT", Some(Slot::FoxPeriod)),
        (b"WR", Some(Slot::WhiteRank)),
    ],
);

/// A value of the main line.
pub(super) struct MainLineValue<'a> {
    pub(super) name: Ident<'a>,
    pub(super) value: Value<'a>,
    pub(super) in_header: bool,
}

/// It ends at a grammar error, and must not be asked again after its end.
#[inline]
pub(super) fn main_line_values<'a>(
    game: &Game<'a>,
) -> impl Iterator<Item = MainLineValue<'a>> + use<'a> {
    let (mut events, mut name) = (game.events(), None);
    let (mut has_moved, mut in_header) = (false, true);
    std::iter::from_fn(
        #[inline(always)]
        move || loop {
            match events.next() {
                Some(Ok(Event::Value(value))) => {
                    return Some(MainLineValue {
                        name: name?,
                        value,
                        in_header,
                    });
                }
                Some(Ok(Event::Property(ident))) => {
                    has_moved |= mover(ident).is_some();
                    name = Some(ident);
                }
                Some(Ok(Event::Node)) => in_header = !has_moved,
                Some(Ok(Event::StartVariation)) => {}
                Some(Ok(Event::EndVariation) | Err(_)) | None => return None,
            }
        },
    )
}

pub(super) fn is_game_info(name: &[u8]) -> bool {
    lookup(name).is_some_and(|definition| definition.role() == Role::GameInfo)
}

/// Of each property that has a [`Slot`], the first value that is not blank.
#[derive(Clone, Debug, Default)]
pub(crate) struct Header<'a> {
    values: [Option<Value<'a>>; Slot::COUNT],
    first_mover: Option<Color>,
    /// The offset of the node after the first move's, if there is one on the main line.
    pub(super) after_first_move: Option<u64>,
    /// Whether the game starts with one black stone and White's answer, as nearly every even game does.
    pub(super) is_plainly_even: bool,
    pub(super) has_game_info: bool,
}

impl<'a> Header<'a> {
    /// Fails if the game was read strictly and is not valid SGF.
    pub(crate) fn read(game: &Game<'a>) -> Result<Header<'a>, kifu::Error> {
        game.error()
            .map_or_else(|| Ok(Header::before_error(game)), Err)
    }

    pub(crate) fn before_error(game: &Game<'a>) -> Header<'a> {
        Header::read_until(game, |_| false)
    }

    /// Reads no further than these properties, and is right only about them. `GM`, `FF` and `SZ`
    /// mostly come first.
    pub(crate) fn read_only(game: &Game<'a>, slots: &[Slot]) -> Header<'a> {
        let is_settled =
            |header: &Header<'a>, slot| header.value(slot).is_some_and(|value| !is_blank(value));
        Header::read_until(game, |header| {
            slots.iter().all(|&slot| is_settled(header, slot))
        })
    }

    /// From the values of a tree's header. It is right about its slots, and nothing else.
    pub(crate) fn of_values(values: impl Iterator<Item = (Ident<'a>, Value<'a>)>) -> Header<'a> {
        let mut header = Header::default();
        for (ident, value) in values {
            if let Some(slot) = Slot::of(&ident.name_bytes()) {
                header.keep(slot, value);
            }
        }
        header
    }

    /// `is_enough` is tried after each value that is kept.
    #[inline(always)]
    fn read_until(game: &Game<'a>, is_enough: impl Fn(&Header<'a>) -> bool) -> Header<'a> {
        let mut header = Header::default();
        let (mut events, mut slot, mut is_first_info) = (game.events(), None, false);
        let (mut is_move, mut move_values) = (false, 0_u64);
        loop {
            match events.next() {
                Some(Ok(Event::Value(value))) => {
                    move_values += u64::from(is_move);
                    header.has_game_info |= is_first_info && !is_blank(value);
                    if let Some(slot) = slot {
                        header.keep(slot, value);
                        if is_enough(&header) {
                            return header;
                        }
                    }
                }
                Some(Ok(Event::Property(ident))) => {
                    let color = mover(ident);
                    is_move = color.is_some();
                    if color.is_some_and(|color| displaces(color, header.first_mover)) {
                        header.first_mover = color;
                    }
                    let name = ident.name_bytes();
                    slot = Slot::of(&name);
                    is_first_info = !header.has_game_info && is_game_info(&name);
                }
                Some(Ok(Event::Node)) if header.first_mover.is_some() => break,
                Some(Ok(Event::Node | Event::StartVariation)) => {}
                Some(Ok(Event::EndVariation) | Err(_)) | None => return header,
            }
        }
        header.after_first_move = Some(events.span().start);
        header.is_plainly_even = (header.first_mover, move_values) == (Some(Color::Black), 1)
            && header.value(Slot::Stones).is_none()
            && matches!(events.next(), Some(Ok(Event::Property(name))) if name == "W");
        header
    }

    /// Adds the game information of the rest of the main line.
    pub(super) fn add_late_game_info(&mut self, game: &Game<'a>) {
        for found in main_line_values(game) {
            let name = found.name.name_bytes();
            if let Some(slot) = Slot::of(&name).filter(|_| is_game_info(&name)) {
                self.keep(slot, found.value);
            }
        }
    }

    #[inline(always)]
    fn keep(&mut self, slot: Slot, value: Value<'a>) {
        let kept = &mut self.values[slot as usize];
        // Fox signs second: `AP[GNU Go:3.8]AP[foxwq]`.
        if kept.is_none_or(is_blank) || (slot == Slot::Application && is_fox(value)) {
            *kept = Some(value);
        }
    }

    pub(crate) fn value(&self, slot: Slot) -> Option<Value<'a>> {
        self.values[slot as usize]
    }

    pub(super) fn text(&self, slot: Slot) -> Option<Cow<'a, str>> {
        self.value(slot).map(|value| value.simple_text())
    }

    /// The text, unless it is blank.
    pub(crate) fn stated(&self, slot: Slot) -> Option<Cow<'a, str>> {
        self.text(slot).filter(|text| !text.trim().is_empty())
    }

    pub(crate) fn is_go(&self) -> bool {
        const NAMES: [&str; 7] = ["go", "weiqi", "baduk", "围棋", "圍棋", "囲碁", "바둑"];
        self.small_number(Slot::GameType) == Some(1)
            || self.stated(Slot::GameType).is_none_or(|text| {
                let text = text.trim();
                text.parse() == Ok(1) || NAMES.iter().any(|name| name.eq_ignore_ascii_case(text))
            })
    }

    /// A value of one or two digits, as nearly every `GM` and `SZ` is, needs no decoding.
    #[inline]
    fn small_number(&self, slot: Slot) -> Option<u8> {
        match *self.value(slot)?.raw() {
            [ones @ b'0'..=b'9'] => Some(ones - b'0'),
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => Some((tens - b'0') * 10 + (ones - b'0')),
            _ => None,
        }
    }

    pub(crate) fn size(&self) -> Option<Size> {
        if let Some(side) = self.small_number(Slot::Size) {
            return Size::new(side, side);
        }
        match self.stated(Slot::Size) {
            Some(text) => narrow(&text).parse().ok(),
            None => self.is_go().then_some(Size::STANDARD),
        }
    }

    /// The size of the board, if this is a game of Go that can be replayed.
    pub(crate) fn go_board(&self) -> Result<Size, Error> {
        if self.is_go() {
            self.size().ok_or(Error::INVALID_SIZE)
        } else {
            Err(Error::NOT_GO)
        }
    }

    /// What `HA` or `HD` says.
    pub(super) fn handicap(&self) -> Option<u32> {
        let find = |slot| self.stated(slot).map(|text| handicap::find(&text));
        let portal = find(Slot::PortalHandicap).flatten();
        handicap::of_both(find(Slot::Handicap).unwrap_or(Some(0)), portal)
    }

    pub(crate) fn start(&self) -> Start {
        Start {
            handicap: self.handicap().unwrap_or(0),
            has_stones: !self.value(Slot::Stones).is_none_or(is_blank),
            first: (self.first_mover).or_else(|| self.value(Slot::Player)?.color()),
        }
    }

    /// The implied stones of the fingerprint, which knows neither `HD` nor another third stone.
    pub(crate) fn implied_stones(&self, size: Size) -> impl Iterator<Item = Point> + use<> {
        let mut start = self.start();
        let stated = self.text(Slot::Handicap).filter(|_| start.handicap >= 2);
        start.handicap = stated.and_then(|text| handicap::find(&text)).unwrap_or(0);
        let stones = start.implied_stones(size, ThirdStone::BottomRight);
        stones.into_iter().flatten()
    }

    /// Older games lack the signature, but all have `TT`, the length of a period of overtime.
    pub(crate) fn is_from_fox(&self) -> bool {
        self.value(Slot::Application).is_some_and(is_fox) || self.value(Slot::FoxPeriod).is_some()
    }
}

pub(crate) fn is_fox(application: Value<'_>) -> bool {
    contains_ignoring_case(application.raw(), "foxwq")
}
