//! The 40 cards.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Suit {
    Bastoni,
    Coppe,
    Denari,
    Spade,
}

impl Suit {
    pub(super) const ALL: [Self; 4] = [Self::Bastoni, Self::Coppe, Self::Denari, Self::Spade];

    pub(super) fn word(self) -> &'static str {
        ["Bastoni", "Coppe", "Denari", "Spade"][self as usize]
    }
}

/// From high to low, so the least rank is the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Tre,
    Due,
    Asso,
    Re,
    Cavallo,
    Fante,
    Sette,
    Sei,
    Cinque,
    Quattro,
}

impl Rank {
    pub(super) const ALL: [Self; 10] = [
        Self::Tre,
        Self::Due,
        Self::Asso,
        Self::Re,
        Self::Cavallo,
        Self::Fante,
        Self::Sette,
        Self::Sei,
        Self::Cinque,
        Self::Quattro,
    ];

    pub(super) fn word(self) -> &'static str {
        [
            "Tre", "Due", "Asso", "Re", "Cavallo", "Fante", "Sette", "Sei", "Cinque", "Quattro",
        ][self as usize]
    }

    /// What a card of this rank is worth, in thirds of a point.
    pub(super) fn thirds(self) -> u32 {
        match self {
            Self::Asso => 3,
            Self::Tre | Self::Due | Self::Re | Self::Cavallo | Self::Fante => 1,
            Self::Sette | Self::Sei | Self::Cinque | Self::Quattro => 0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Card {
    pub(super) suit: Suit,
    pub(super) rank: Rank,
}

impl Card {
    /// Every card, suit by suit and from high to low.
    pub(super) fn deck() -> impl Iterator<Item = Self> {
        let of_suit = |suit| Rank::ALL.map(|rank| Self { suit, rank });
        Suit::ALL.into_iter().flat_map(of_suit)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} di {}", self.rank.word(), self.suit.word())
    }
}

/// A set of cards, one bit to a card.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cards(u64);

impl Cards {
    fn bit(card: Card) -> u64 {
        1 << (card.suit as usize * Rank::ALL.len() + card.rank as usize)
    }

    pub(super) fn contains(self, card: Card) -> bool {
        self.0 & Self::bit(card) != 0
    }

    pub(super) fn insert(&mut self, card: Card) {
        self.0 |= Self::bit(card);
    }

    pub(super) fn remove(&mut self, card: Card) {
        self.0 &= !Self::bit(card);
    }

    /// The cards in the order of [`Card::deck`].
    pub(super) fn iter(self) -> impl Iterator<Item = Card> {
        Card::deck().filter(move |&card| self.contains(card))
    }
}
