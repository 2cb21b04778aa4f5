//! Replays a record under the rules, and words the first one that it breaks.

use super::card::{Card, Cards};
use super::rules::{self, Foul, OPENING_CARD, SEATS, Table};
use super::score::{DealScore, Score};
use super::syntax::{Deal, Match, Name, Play, deal_name};
use crate::cursor::Position;
use crate::error::{Error, ErrorKind};

impl<'a> Match<'a> {
    /// Referees and scores the match. A record may stop before anyone has won.
    ///
    /// # Errors
    ///
    /// The first broken rule. Its message names the deal, trick, player and card concerned.
    pub fn score(&self) -> Result<Score<'a>, Error> {
        let seating = Seating::of(self)?;
        let mut score = Score {
            pairs: self.pairs,
            target: self.target,
            deals: Vec::with_capacity(self.deals.len()),
        };
        let mut previous_caller = None;
        for (deal, number) in self.deals.iter().zip(1..) {
            let place = Place::of(deal, number);
            if let Some(pair) = score.winner() {
                let ([one, other], totals) = (self.pairs[pair], score.totals());
                let (theirs, rivals) = (totals[pair], totals[1 - pair]);
                let what =
                    format!("the match is over: {one} & {other} won it {theirs} to {rivals}");
                return Err(place.error(ErrorKind::MatchOver, deal.at, &what));
            }
            let hands = seating.hands(deal, place)?;
            let caller = seating.caller(deal, previous_caller, &hands, place)?;
            previous_caller = Some(caller);
            let mut table = Table::new(hands, caller, deal.trump);
            for (trick, number) in deal.tricks.iter().zip(1..) {
                for play in trick.plays {
                    seating.check(play, &table, &hands, place.in_trick(number))?;
                    table.play(play.card);
                }
            }
            score
                .deals
                .push(seating.settle(deal, caller, &table, score.totals()));
        }
        Ok(score)
    }
}

/// The part of the match that is being refereed.
#[derive(Clone, Copy, Debug)]
struct Place {
    deal: usize,
    label: Option<u32>,
    trick: Option<usize>,
}

impl Place {
    fn of(deal: &Deal<'_>, number: usize) -> Self {
        Self {
            deal: number,
            label: deal.label,
            trick: None,
        }
    }

    fn in_trick(self, number: usize) -> Self {
        let trick = Some(number);
        Self { trick, ..self }
    }

    fn error(self, kind: ErrorKind, at: Position, what: &str) -> Error {
        let deal = deal_name(self.deal, self.label);
        let message = match self.trick {
            Some(trick) => format!("deal {deal}, trick {trick}: {what}"),
            None => format!("deal {deal}: {what}"),
        };
        Error::new(kind, at, message)
    }
}

/// Who sits where.
#[derive(Debug)]
struct Seating<'a> {
    /// The name at each seat, as `COPPIE` spells it.
    names: [Name<'a>; SEATS],
    /// The pair, in the order of `COPPIE`, that has the even seats.
    even_pair: usize,
}

impl<'a> Seating<'a> {
    /// Seats the players in the order of the first deal's hands.
    fn of(record: &Match<'a>) -> Result<Self, Error> {
        let [[a, b], [c, d]] = record.pairs;
        let listed = [a, b, c, d];
        for (index, name) in listed.iter().enumerate() {
            if listed[..index].iter().any(|earlier| earlier.is(*name)) {
                let message = format!("{name} is in COPPIE twice; the four names must differ");
                return Err(Error::new(ErrorKind::DuplicatePlayer, name.at, message));
            }
        }

        let first = &record.deals[0];
        let place = Place::of(first, 1);
        let order = owners(&listed, first, place)?;
        let pairs = order.map(|index| index / 2);
        if let Some(seat) = (1..SEATS).find(|&seat| pairs[seat] == pairs[seat - 1]) {
            let (before, player) = (first.hands[seat - 1].player, first.hands[seat].player);
            let what = format!(
                "{player} sits next to their partner {before}; \
                 the pairs must alternate in the first deal's hands"
            );
            return Err(place.error(ErrorKind::Seating, player.at, &what));
        }
        Ok(Self {
            names: order.map(|index| listed[index]),
            even_pair: pairs[0],
        })
    }

    /// Each seat's cards. Forty without a repeat are the whole deck.
    fn hands(&self, deal: &Deal<'_>, place: Place) -> Result<[Cards; SEATS], Error> {
        let mut hands = [Cards::default(); SEATS];
        for (hand, seat) in deal.hands.iter().zip(owners(&self.names, deal, place)?) {
            for &(card, at) in &hand.cards {
                if let Some(holder) = hands.iter().position(|hand| hand.contains(card)) {
                    let (player, holder) = (hand.player, self.names[holder]);
                    let what = format!("{player} receives the {card}, which {holder} already has");
                    let error = place.error(ErrorKind::DuplicateCard, at, &what);
                    return Err(match undealt(deal) {
                        Some(card) => error.hint(&format!("nobody has the {card}")),
                        None => error,
                    });
                }
                hands[seat].insert(card);
            }
        }
        Ok(hands)
    }

    /// The seat that names trumps, if the record has the right player do so.
    fn caller(
        &self,
        deal: &Deal<'_>,
        previous: Option<usize>,
        hands: &[Cards; SEATS],
        place: Place,
    ) -> Result<usize, Error> {
        let (player, due) = (deal.caller, rules::caller(previous, hands));
        let kind = match find(&self.names, player) {
            Some(seat) if seat == due => return Ok(due),
            Some(_) => ErrorKind::TrumpCaller,
            None => ErrorKind::UnknownPlayer,
        };
        let reason = match previous {
            Some(seat) => format!("sits after {}", self.names[seat]),
            None => format!("holds the {OPENING_CARD}"),
        };
        let due = self.names[due];
        let what = format!("{player} names trumps, but that falls to {due}, who {reason}");
        Err(place.error(kind, player.at, &what))
    }

    /// Checks one play. `dealt` are the hands as they were before the first trick.
    fn check(
        &self,
        play: Play<'_>,
        table: &Table,
        dealt: &[Cards; SEATS],
        place: Place,
    ) -> Result<(), Error> {
        let Play { player, card, .. } = play;
        let fault = |kind, at, reason: &str| {
            Err(place.error(
                kind,
                at,
                &format!("{player} plays the {card}, but {reason}"),
            ))
        };
        let Some(seat) = find(&self.names, player) else {
            return fault(ErrorKind::UnknownPlayer, player.at, "is not in COPPIE");
        };
        if seat != table.turn() {
            let reason = format!("it is {}'s turn", self.names[table.turn()]);
            return fault(ErrorKind::OutOfTurn, player.at, &reason);
        }
        match table.foul(card) {
            None => Ok(()),
            Some(Foul::NotHeld) if dealt[seat].contains(card) => fault(
                ErrorKind::CardNotHeld,
                play.card_at,
                "has already played it",
            ),
            Some(Foul::NotHeld) => fault(ErrorKind::CardNotHeld, play.card_at, "does not hold it"),
            Some(Foul::CanFollow(held)) => {
                let reason = format!("must follow suit, holding the {held}");
                fault(ErrorKind::FollowSuit, play.card_at, &reason)
            }
        }
    }

    /// Turns a finished deal's seats and sides back into names and pairs.
    fn settle(
        &self,
        deal: &Deal<'_>,
        caller: usize,
        table: &Table,
        totals: [u32; 2],
    ) -> DealScore<'a> {
        let mut points = table.points();
        points.rotate_left(self.even_pair);
        let named = |&(seat, card): &(usize, Card)| (self.names[seat], card);
        DealScore {
            label: deal.label,
            caller: self.names[caller],
            trump: deal.trump,
            maraffa: table.maraffa().is_some(),
            tricks: table.won().iter().map(named).collect(),
            points,
            totals: [totals[0] + points[0], totals[1] + points[1]],
        }
    }
}

fn find(names: &[Name<'_>; SEATS], player: Name<'_>) -> Option<usize> {
    names.iter().position(|name| name.is(player))
}

/// For each of the deal's hands, which of `names` receives it. Each must receive one.
fn owners(
    names: &[Name<'_>; SEATS],
    deal: &Deal<'_>,
    place: Place,
) -> Result<[usize; SEATS], Error> {
    let mut owners = [0; SEATS];
    for (index, hand) in deal.hands.iter().enumerate() {
        let player = hand.player;
        let Some(owner) = find(names, player) else {
            let what = format!("{player} receives a hand, but is not in COPPIE");
            return Err(place.error(ErrorKind::UnknownPlayer, player.at, &what));
        };
        if owners[..index].contains(&owner) {
            let what = format!("{player} receives a second hand");
            return Err(place.error(ErrorKind::DuplicatePlayer, player.at, &what));
        }
        owners[index] = owner;
    }
    Ok(owners)
}

/// A card that is in none of the deal's hands.
fn undealt(deal: &Deal<'_>) -> Option<Card> {
    let dealt = || deal.hands.iter().flat_map(|hand| &hand.cards);
    Card::deck().find(|&card| dealt().all(|&(other, _)| other != card))
}
