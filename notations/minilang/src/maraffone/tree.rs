//! Draws a record's syntax tree.

use super::syntax::{Deal, Match};
use crate::outline::Outline;

impl Match<'_> {
    /// The syntax tree, a node to a line, under the names of the grammar's rules.
    ///
    /// ```
    /// use kifu_minilang::maraffone;
    ///
    /// let tree = maraffone::parse(&maraffone::generate(7, 41))?.tree();
    /// assert!(tree.starts_with("Match\n├─ Pairs\n"));
    /// # Ok::<(), kifu_minilang::Error>(())
    /// ```
    pub fn tree(&self) -> String {
        let mut tree = Outline::new("Match");
        tree.push(1, "Pairs");
        for [one, other] in self.pairs {
            tree.push(2, format_args!("{one} & {other}"));
        }
        tree.push(1, format_args!("Target {}", self.target));
        for deal in &self.deals {
            push_deal(&mut tree, deal);
        }
        tree.to_string()
    }
}

fn push_deal(tree: &mut Outline, deal: &Deal<'_>) {
    match deal.label {
        Some(label) => tree.push(1, format_args!("Deal {label}")),
        None => tree.push(1, "Deal"),
    }
    tree.push(2, "Hands");
    for hand in &deal.hands {
        tree.push(3, format_args!("Hand {}", hand.player));
        for (card, _) in &hand.cards {
            tree.push(4, card);
        }
    }
    tree.push(2, "Trump");
    tree.push(3, format_args!("{}: {}", deal.caller, deal.trump.word()));
    for (trick, number) in deal.tricks.iter().zip(1..) {
        tree.push(2, format_args!("Trick {number}"));
        if let Some(signal) = trick.signal {
            tree.push(3, format_args!("Signal {signal}"));
        }
        for play in trick.plays {
            tree.push(3, format_args!("{}: {}", play.player, play.card));
        }
    }
}
