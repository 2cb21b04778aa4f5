//! The rules and scoring of Maraffone.

use kifu_minilang::maraffone::{generate, parse};
use proptest::prelude::*;

use crate::maraffone_grammar::{SAMPLE, edited};

const PLAYERS: [&str; 4] = ["Anna", "Bruno", "Carla", "Dario"];
const SUITS: [&str; 4] = ["Denari", "Coppe", "Bastoni", "Spade"];
const RANKS: [&str; 10] = [
    "Tre", "Due", "Asso", "Re", "Cavallo", "Fante", "Sette", "Sei", "Cinque", "Quattro",
];

/// Each deal's points, and the winner.
fn outcome(text: &str) -> (Vec<[u32; 2]>, Option<usize>) {
    let score = parse(text).unwrap().score().unwrap();
    let points = score.deals().iter().map(|deal| deal.points());
    (points.collect(), score.winner())
}

fn fault(text: &str) -> String {
    let error = parse(text).unwrap().score().unwrap_err();
    format!("{} {}: {}", error.line(), error.code(), error.message())
}

/// A match in which each player holds a whole suit, so whoever holds trumps takes every trick.
/// `trumps` gives that player's seat for each deal.
fn whole_suits(target: u32, trumps: &[usize]) -> String {
    let mut text = format!("MARAFFONE {{ COPPIE: Anna & Carla, Bruno & Dario. SOGLIA: {target}.");
    let card = |rank: &str, seat: usize| format!("{rank} di {}", SUITS[seat]);
    for (deal, &holder) in trumps.iter().enumerate() {
        let hands = [0, 1, 2, 3].map(|seat| {
            let cards = RANKS.map(|rank| card(rank, seat));
            format!("{} RICEVE {}", PLAYERS[seat], cards.join(", "))
        });
        text += &format!("PARTITA {{ DISTRIBUZIONE CARTE: {}.", hands.join("; "));
        let mut leader = deal % 4;
        text += &format!(
            "BRISCOLA DECISA DA {} A {}.",
            PLAYERS[leader], SUITS[holder]
        );
        for rank in RANKS {
            let seats = [0, 1, 2, 3].map(|step| (leader + step) % 4);
            let plays = seats.map(|seat| format!("{} GIOCA {}", PLAYERS[seat], card(rank, seat)));
            text += &format!("MANO: {}.", plays.join(", "));
            leader = holder;
        }
        text += "}";
    }
    text + "}"
}

#[test]
fn the_sample_is_scored() {
    assert_eq!(outcome(SAMPLE), (vec![[9, 2], [1, 10]], Some(1)));
    let score = parse(SAMPLE).unwrap().score().unwrap();
    let winners: Vec<_> = score.deals()[0].trick_winners().collect();
    assert_eq!(
        winners.join(" "),
        "Carla Carla Bruno Carla Anna Bruno Carla Carla Dario Carla"
    );
}

#[test]
fn points_are_in_the_order_of_the_pairs_whatever_the_seating() {
    let text = edited("Anna & Carla, Bruno & Dario", "Dario & Bruno, Carla & Anna");
    assert_eq!(outcome(&text), (vec![[2, 9], [10, 1]], Some(0)));
}

#[test]
fn later_hands_may_come_in_any_order() {
    let mut lines: Vec<_> = SAMPLE.lines().collect();
    assert!(lines[25].contains("Anna RICEVE") && lines[26].contains("Bruno RICEVE"));
    lines.swap(25, 26);
    assert_eq!(outcome(&lines.join("\n")), outcome(SAMPLE));
}

#[test]
fn only_the_player_who_names_trumps_scores_a_maraffa() {
    assert_eq!(outcome(&whole_suits(41, &[0])).0, [[14, 0]]);
    assert_eq!(outcome(&whole_suits(41, &[1])).0, [[0, 11]]);
    assert_eq!(outcome(&whole_suits(41, &[2])).0, [[11, 0]]);
}

#[test]
fn the_match_ends_with_a_pair_at_the_target_and_ahead() {
    assert_eq!(outcome(&whole_suits(14, &[0])).1, Some(0));
    assert_eq!(outcome(&whole_suits(15, &[0])).1, None);
    // The sample ends 10 to 12: both pairs are at the target, and the one ahead wins.
    assert_eq!(outcome(&edited("SOGLIA: 11", "SOGLIA: 10")).1, Some(1));
}

#[test]
fn a_tie_at_the_target_plays_on() {
    // The target is 7. The first deal has a maraffa, and ends 7 all.
    let text = include_str!("tie.txt");
    let (points, winner) = outcome(text);
    assert_eq!(
        (points[0], points.len(), winner.is_some()),
        ([7, 7], 2, true)
    );
    let (first_deal, _) = text.split_once("PARTITA 2").unwrap();
    assert_eq!(outcome(&format!("{first_deal}}}")), (vec![[7, 7]], None));
}

#[test]
fn naming_trumps_goes_round_the_table() {
    let (points, winner) = outcome(&whole_suits(41, &[0, 1, 2, 3, 0]));
    assert_eq!(points, [[14, 0], [0, 14], [14, 0], [0, 14], [14, 0]]);
    assert_eq!(winner, Some(0));
}

#[test]
fn the_pairs_must_alternate() {
    assert_eq!(
        fault(&edited(
            "Anna & Carla, Bruno & Dario",
            "Anna & Dario, Bruno & Carla"
        )),
        "9 seating: deal 1: Carla sits next to their partner Bruno; \
         the pairs must alternate in the first deal's hands"
    );
}

#[test]
fn a_broken_rule_names_the_deal_trick_player_and_card() {
    for (from, to, expected) in [
        (
            "& Dario",
            "& ANNA",
            "2 duplicate-player: ANNA is in COPPIE twice; the four names must differ",
        ),
        (
            "Dario RICEVE",
            "Zeno RICEVE",
            "10 unknown-player: deal 1: Zeno receives a hand, but is not in COPPIE",
        ),
        (
            "Carla RICEVE Due",
            "Anna RICEVE Due",
            "28 duplicate-player: deal 2: Anna receives a second hand",
        ),
        (
            "RICEVE Tre di Bastoni",
            "RICEVE Due di Bastoni",
            "8 duplicate-card: deal 1: Bruno receives the Due di Bastoni, which Anna already has; \
          nobody has the Tre di Bastoni",
        ),
        (
            "DA Carla",
            "DA Anna",
            "11 trump-caller: deal 1: Anna names trumps, but that falls to Carla, \
          who holds the Quattro di Denari",
        ),
        (
            "DA Dario",
            "DA Carla",
            "30 trump-caller: deal 2: Carla names trumps, but that falls to Dario, \
          who sits after Carla",
        ),
        (
            "MANO: Carla",
            "MANO: Anna",
            "12 out-of-turn: deal 1, trick 1: Anna plays the Tre di Spade, but it is Carla's turn",
        ),
        (
            "MANO: Bruno",
            "MANO: Carla",
            "15 out-of-turn: deal 1, trick 4: Carla plays the Fante di Coppe, but it is Bruno's turn",
        ),
        (
            "Dario GIOCA",
            "Bruno GIOCA",
            "12 out-of-turn: deal 1, trick 1: Bruno plays the Asso di Spade, but it is Dario's turn",
        ),
        (
            "Dario GIOCA",
            "Zeno GIOCA",
            "12 unknown-player: deal 1, trick 1: Zeno plays the Asso di Spade, but is not in COPPIE",
        ),
        (
            "GIOCA Asso di Spade",
            "GIOCA Sei di Spade",
            "12 card-not-held: deal 1, trick 1: Dario plays the Sei di Spade, but does not hold it",
        ),
        (
            "GIOCA Due di Spade",
            "GIOCA Tre di Spade",
            "13 card-not-held: deal 1, trick 2: Carla plays the Tre di Spade, \
          but has already played it",
        ),
        (
            "GIOCA Re di Spade",
            "GIOCA Asso di Denari",
            "12 follow-suit: deal 1, trick 1: Anna plays the Asso di Denari, \
          but must follow suit, holding the Re di Spade",
        ),
        (
            "SOGLIA: 11",
            "SOGLIA: 9",
            "24 match-over: deal 2: the match is over: Anna & Carla won it 9 to 2",
        ),
    ] {
        assert_eq!(fault(&edited(from, to)), expected);
    }
}

#[test]
fn a_deal_is_named_by_its_label_too_if_that_differs() {
    let text = edited("DA Dario", "DA Carla").replace("PARTITA 2", "PARTITA 7");
    assert!(fault(&text).contains("deal 2 (PARTITA 7): "));
}

/// Scores a generated deal from its text alone, sharing no code with the referee.
fn points_by_hand(deal: &str) -> [u32; 2] {
    let words = |text: &'_ str| -> Vec<String> {
        let words = text.split(|c: char| !c.is_alphabetic());
        words
            .filter(|word| !word.is_empty())
            .map(String::from)
            .collect()
    };
    let pair = |name: &str| PLAYERS.iter().position(|player| *player == name).unwrap() % 2;
    let (hands, rest) = deal.split_once("DECISA DA").unwrap();
    let [caller, _, trump, ..] = &words(rest)[..] else {
        panic!("no trumps in {deal}");
    };

    let (mut thirds, mut last) = ([0; 2], 0);
    for trick in rest.split("MANO:").skip(1) {
        let plays: Vec<_> = trick.split(',').map(words).collect();
        let suit = |play: &[String]| play[play.len() - 1].clone();
        let rank = |play: &[String]| {
            RANKS
                .iter()
                .position(|r| *r == play[play.len() - 3])
                .unwrap()
        };
        let order = |play: &&Vec<_>| {
            (
                suit(play) != *trump,
                suit(play) != suit(&plays[0]),
                rank(play),
            )
        };
        last = pair(&plays.iter().min_by_key(order).unwrap()[0]);
        for play in &plays {
            thirds[last] += [1, 1, 3, 1, 1, 1, 0, 0, 0, 0][rank(play)];
        }
    }
    let mut points = thirds.map(|thirds| thirds / 3);
    points[last] += 1;
    let hand = hands.lines().find(|line| line.contains(caller)).unwrap();
    if RANKS[..3]
        .iter()
        .all(|rank| hand.contains(&format!("{rank} di {trump}")))
    {
        points[pair(caller)] += 3;
    }
    points
}

proptest! {
    #![proptest_config(crate::repeatable(48))]

    #[test]
    fn a_generated_match_is_legal_finished_and_rightly_scored(seed: u64, target in 0..60_u16) {
        let text = generate(seed, target);
        prop_assert_eq!(&text, &generate(seed, target));
        let (points, winner) = outcome(&text);
        prop_assert!(winner.is_some());
        let by_hand: Vec<_> = text.split("PARTITA").skip(1).map(points_by_hand).collect();
        prop_assert_eq!(points, by_hand);
    }
}
