//! The outcome of a match that keeps the rules.

use std::fmt;

use super::card::{Card, Suit};
use super::rules::{self, MARAFFA_POINTS};
use super::syntax::{Name, deal_name};

/// A refereed match. `Display` writes the score sheet.
///
/// Every pair of numbers is in the order of `COPPIE`.
#[derive(Clone, Debug)]
pub struct Score<'a> {
    pub(super) pairs: [[Name<'a>; 2]; 2],
    pub(super) target: u32,
    pub(super) deals: Vec<DealScore<'a>>,
}

impl<'a> Score<'a> {
    /// The deals, in order.
    pub fn deals(&self) -> &[DealScore<'a>] {
        &self.deals
    }

    /// Each pair's points after the last deal.
    pub fn totals(&self) -> [u32; 2] {
        self.deals.last().map_or([0; 2], DealScore::totals)
    }

    /// The pair that won, 0 or 1, or `None` if the match is unfinished.
    pub fn winner(&self) -> Option<usize> {
        rules::winner(self.totals(), self.target)
    }
}

/// One deal of a [`Score`].
#[derive(Clone, Debug)]
pub struct DealScore<'a> {
    pub(super) label: Option<u32>,
    pub(super) caller: Name<'a>,
    pub(super) trump: Suit,
    pub(super) maraffa: bool,
    /// Who won each trick, and with what.
    pub(super) tricks: Vec<(Name<'a>, Card)>,
    pub(super) points: [u32; 2],
    pub(super) totals: [u32; 2],
}

impl<'a> DealScore<'a> {
    /// Who won each of the ten tricks, as `COPPIE` spells them.
    pub fn trick_winners(&self) -> impl Iterator<Item = &'a str> {
        self.tricks.iter().map(|(winner, _)| winner.text)
    }

    /// Each pair's points in this deal: 11 between them, or 14 with a maraffa.
    pub fn points(&self) -> [u32; 2] {
        self.points
    }

    /// Each pair's points up to and including this deal.
    pub fn totals(&self) -> [u32; 2] {
        self.totals
    }
}

impl fmt::Display for Score<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.pairs.map(|[one, other]| format!("{one} & {other}"));
        let by_pair = |[a, b]: [u32; 2]| format!("{} {a}, {} {b}", pairs[0], pairs[1]);
        for (deal, number) in self.deals.iter().zip(1..) {
            let (name, caller) = (deal_name(number, deal.label), deal.caller);
            writeln!(
                f,
                "Deal {name}: {caller} names {} as trumps",
                deal.trump.word()
            )?;
            if deal.maraffa {
                writeln!(f, "  Maraffa: {MARAFFA_POINTS} more for {caller}")?;
            }
            for ((winner, card), number) in deal.tricks.iter().zip(1..) {
                writeln!(f, "  Trick {number}: {winner} wins with the {card}")?;
            }
            writeln!(f, "  Points: {}", by_pair(deal.points))?;
            writeln!(f, "  Totals: {}\n", by_pair(deal.totals))?;
        }
        let totals = self.totals();
        match self.winner() {
            Some(pair) => {
                let (theirs, rivals) = (totals[pair], totals[1 - pair]);
                writeln!(f, "Winner: {}, {theirs} to {rivals}", pairs[pair])
            }
            None => writeln!(
                f,
                "Unfinished: no pair is ahead with {} or more",
                self.target
            ),
        }
    }
}
