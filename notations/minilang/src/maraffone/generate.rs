//! Writes random matches that keep the rules.

use fastrand::Rng;

use super::card::{Card, Cards, Suit};
use super::lex::SIGNALS;
use super::rules::{self, SEATS, TRICKS, Table};

/// The name at each seat.
const PLAYERS: [&str; SEATS] = ["Anna", "Bruno", "Carla", "Dario"];

/// The record of a legal match, played at random until a pair wins. One seed gives one match.
///
/// ```
/// let record = kifu_minilang::maraffone::generate(7, 41);
/// assert!(record.contains("SOGLIA: 41."));
/// ```
pub fn generate(seed: u64, target: u16) -> String {
    let rng = &mut Rng::with_seed(seed);
    let [a, b, c, d] = PLAYERS;
    let mut record =
        format!("MARAFFONE {{\n  COPPIE: {a} & {c}, {b} & {d}.\n  SOGLIA: {target}.\n");
    let mut totals = [0; 2];
    let mut previous_caller = None;
    for number in 1.. {
        let hands = shuffled_hands(rng);
        let caller = rules::caller(previous_caller, &hands);
        previous_caller = Some(caller);
        let trump = longest_suit(hands[caller]);

        record += &format!("\n  PARTITA {number} {{\n    DISTRIBUZIONE CARTE:\n");
        record += &written_hands(&hands);
        record += &format!(
            "    BRISCOLA DECISA DA {} A {}.\n",
            PLAYERS[caller],
            trump.word()
        );
        let mut table = Table::new(hands, caller, trump);
        for _ in 0..TRICKS {
            record += &play_trick(&mut table, rng);
        }
        record += "  }\n";

        let points = table.points();
        totals = [totals[0] + points[0], totals[1] + points[1]];
        if rules::winner(totals, target.into()).is_some() {
            break;
        }
    }
    record + "}\n"
}

fn shuffled_hands(rng: &mut Rng) -> [Cards; SEATS] {
    let mut deck: Vec<_> = Card::deck().collect();
    rng.shuffle(&mut deck);
    let mut hands = [Cards::default(); SEATS];
    for (index, card) in deck.into_iter().enumerate() {
        hands[index % SEATS].insert(card);
    }
    hands
}

fn longest_suit(hand: Cards) -> Suit {
    let mut suits = Suit::ALL;
    suits.sort_by_key(|&suit| hand.iter().filter(|card| card.suit == suit).count());
    let [.., longest] = suits;
    longest
}

fn written_hands(hands: &[Cards; SEATS]) -> String {
    let written = |(player, hand): (&&str, &Cards)| {
        let cards: Vec<_> = hand.iter().map(|card| card.to_string()).collect();
        format!("      {player} RICEVE {}", cards.join(", "))
    };
    let hands: Vec<_> = PLAYERS.iter().zip(hands).map(written).collect();
    hands.join(";\n") + ".\n"
}

/// Plays a trick at `table`, and returns its line of the record.
fn play_trick(table: &mut Table, rng: &mut Rng) -> String {
    let mut plays = Vec::with_capacity(SEATS);
    while plays.len() < SEATS {
        let mut play = PLAYERS[table.turn()].to_owned();
        if plays.is_empty() && rng.u8(..4) == 0 {
            play.extend([" DICHIARA ", SIGNALS[rng.usize(..SIGNALS.len())]]);
        }
        let legal: Vec<_> = Card::deck()
            .filter(|&card| table.foul(card).is_none())
            .collect();
        let card = legal[rng.usize(..legal.len())];
        table.play(card);
        plays.push(format!("{play} GIOCA {card}"));
    }
    format!("    MANO: {}.\n", plays.join(", "))
}
