//! The rules of play and scoring, which the referee and the generator share.
//!
//! Players are seats, numbered from 0 in the order of play. Partners sit opposite each other, so a
//! seat's side is its number modulo 2.

use super::card::{Card, Cards, Rank, Suit};

pub(super) const SEATS: usize = 4;
/// The tricks in a deal, and so the cards in a hand.
pub(super) const TRICKS: usize = 10;

/// Its holder names trumps in the first deal.
pub(super) const OPENING_CARD: Card = Card {
    suit: Suit::Denari,
    rank: Rank::Quattro,
};

/// The trumps that make a maraffa, if the player who named them holds all three.
const MARAFFA: [Rank; 3] = [Rank::Asso, Rank::Due, Rank::Tre];
pub(super) const MARAFFA_POINTS: u32 = 3;

pub(super) fn next_seat(seat: usize) -> usize {
    (seat + 1) % SEATS
}

/// Who names trumps, given who did in the deal before. `hands` hold the whole deck.
pub(super) fn caller(previous: Option<usize>, hands: &[Cards; SEATS]) -> usize {
    match previous {
        Some(seat) => next_seat(seat),
        None => hands
            .iter()
            .position(|hand| hand.contains(OPENING_CARD))
            .expect("every card is dealt"),
    }
}

/// Which of two `totals` has won: it is at or past the target, and ahead.
pub(super) fn winner(totals: [u32; 2], target: u32) -> Option<usize> {
    (0..2).find(|&pair| totals[pair] >= target && totals[pair] > totals[1 - pair])
}

/// Why a card cannot be played.
#[derive(Clone, Copy, Debug)]
pub(super) enum Foul {
    NotHeld,
    /// The player holds this card of the suit led.
    CanFollow(Card),
}

/// A deal in play.
#[derive(Debug)]
pub(super) struct Table {
    hands: [Cards; SEATS],
    trump: Suit,
    turn: usize,
    /// The cards of the unfinished trick, and who played them.
    trick: Vec<(usize, Card)>,
    /// Who won each finished trick, and with what.
    won: Vec<(usize, Card)>,
    /// What each side has taken, in thirds of a point.
    thirds: [u32; 2],
    /// The seat that scores a maraffa.
    maraffa: Option<usize>,
}

impl Table {
    pub(super) fn new(hands: [Cards; SEATS], caller: usize, trump: Suit) -> Self {
        let holds = |rank| hands[caller].contains(Card { suit: trump, rank });
        Self {
            hands,
            trump,
            turn: caller,
            trick: Vec::with_capacity(SEATS),
            won: Vec::with_capacity(TRICKS),
            thirds: [0; 2],
            maraffa: MARAFFA.into_iter().all(holds).then_some(caller),
        }
    }

    /// The seat that plays next.
    pub(super) fn turn(&self) -> usize {
        self.turn
    }

    /// What stops the player whose turn it is from playing `card`, if anything does.
    pub(super) fn foul(&self, card: Card) -> Option<Foul> {
        let hand = self.hands[self.turn];
        if !hand.contains(card) {
            return Some(Foul::NotHeld);
        }
        let (_, led) = self
            .trick
            .first()
            .filter(|(_, led)| led.suit != card.suit)?;
        let follower = hand.iter().find(|held| held.suit == led.suit);
        follower.map(Foul::CanFollow)
    }

    /// Plays a card that is no [`foul`](Self::foul).
    pub(super) fn play(&mut self, card: Card) {
        self.hands[self.turn].remove(card);
        self.trick.push((self.turn, card));
        self.turn = next_seat(self.turn);
        if self.trick.len() == SEATS {
            self.finish_trick();
        }
    }

    fn finish_trick(&mut self) {
        let (mut winner, mut best) = self.trick[0];
        let mut thirds = 0;
        for (seat, card) in self.trick.drain(..) {
            thirds += card.rank.thirds();
            let beats = if card.suit == best.suit {
                card.rank < best.rank
            } else {
                card.suit == self.trump
            };
            if beats {
                (winner, best) = (seat, card);
            }
        }
        self.thirds[winner % 2] += thirds;
        self.won.push((winner, best));
        self.turn = winner;
    }

    /// Who won each trick so far, and with what.
    pub(super) fn won(&self) -> &[(usize, Card)] {
        &self.won
    }

    pub(super) fn maraffa(&self) -> Option<usize> {
        self.maraffa
    }

    /// Each side's points, once the last trick is played.
    pub(super) fn points(&self) -> [u32; 2] {
        let mut points = self.thirds.map(|thirds| thirds / 3);
        if let Some((last_winner, _)) = self.won.last() {
            points[last_winner % 2] += 1;
        }
        if let Some(seat) = self.maraffa {
            points[seat % 2] += MARAFFA_POINTS;
        }
        points
    }
}
