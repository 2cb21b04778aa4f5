//! The parser of Maraffone records: a function to each rule of the grammar.

use super::card::{Card, Rank, Suit};
use super::lex::Kind::{self, End, Mark, Number, Word};
use super::lex::SIGNALS;
use super::rules::{SEATS, TRICKS};
use super::syntax::{Deal, Hand, Match, Name, Play, Trick};
use crate::cursor::Position;
use crate::error::Error;
use crate::lookahead::Lookahead;

type Tokens<'a> = Lookahead<'a, Kind>;

/// Parses a record. The rules of the game are left to [`Match::score`].
///
/// ```
/// let error = kifu_minilang::maraffone::parse("MARAFFONE { COPPIE: Anna, Bruno").unwrap_err();
/// assert_eq!(error.to_string(), "line 1, column 25: expected `&`, found `,`");
/// ```
///
/// # Errors
///
/// The first place where `text` departs from the grammar.
pub fn parse(text: &str) -> Result<Match<'_>, Error> {
    let tokens = &mut Tokens::new(text);
    phrase(tokens, &[Word("MARAFFONE"), Mark('{')])?;
    let pairs = pairs(tokens)?;
    let target = target(tokens)?;
    let mut deals = vec![deal(tokens)?];
    while tokens.at(Word("PARTITA")) {
        deals.push(deal(tokens)?);
    }
    phrase(tokens, &[Mark('}'), End])?;
    Ok(Match {
        pairs,
        target,
        deals,
    })
}

/// `Pairs = "COPPIE:" Name "&" Name "," Name "&" Name "."`
fn pairs<'a>(tokens: &mut Tokens<'a>) -> Result<[[Name<'a>; 2]; 2], Error> {
    phrase(tokens, &[Word("COPPIE"), Mark(':')])?;
    let mut name_before = |mark| {
        let name = name(tokens)?;
        match (tokens.expect(Mark(mark)), tokens.peek().kind) {
            (Ok(_), _) => Ok(name),
            (Err(error), Mark('&' | ',' | '.') | Word("SOGLIA") | End) => Err(error),
            (Err(error), _) => Err(error.hint(ONE_WORD)),
        }
    };
    Ok([
        [name_before('&')?, name_before(',')?],
        [name_before('&')?, name_before('.')?],
    ])
}

/// `Target = "SOGLIA:" Number "."`
fn target(tokens: &mut Tokens<'_>) -> Result<u32, Error> {
    phrase(tokens, &[Word("SOGLIA"), Mark(':')])?;
    let target = tokens.expect(Number)?.number(0)?;
    tokens.expect(Mark('.'))?;
    Ok(target)
}

/// `Deal = "PARTITA" [Number] "{" Hands Trump 10*Trick "}"`
fn deal<'a>(tokens: &mut Tokens<'a>) -> Result<Deal<'a>, Error> {
    let at = tokens.expect(Word("PARTITA"))?.at;
    let label = tokens.accept(Number).map(|n| n.number(0)).transpose()?;
    tokens.expect(Mark('{'))?;
    let hands = hands(tokens)?;
    let (caller, trump) = trump(tokens)?;
    let tricks = (0..TRICKS)
        .map(|_| trick(tokens))
        .collect::<Result<_, _>>()?;
    counted(tokens, Mark('}'), TEN_TRICKS)?;
    Ok(Deal {
        at,
        label,
        hands,
        caller,
        trump,
        tricks,
    })
}

/// `Hands = "DISTRIBUZIONE CARTE:" Hand ";" Hand ";" Hand ";" Hand "."`
fn hands<'a>(tokens: &mut Tokens<'a>) -> Result<Vec<Hand<'a>>, Error> {
    phrase(tokens, &[Word("DISTRIBUZIONE"), Word("CARTE"), Mark(':')])?;
    let ends: [char; SEATS] = [';', ';', ';', '.'];
    ends.into_iter()
        .map(|end| {
            let hand = hand(tokens)?;
            counted(tokens, Mark(end), FOUR_HANDS)?;
            Ok(hand)
        })
        .collect()
}

/// `Hand = Name "RICEVE" Card 9*("," Card)`
fn hand<'a>(tokens: &mut Tokens<'a>) -> Result<Hand<'a>, Error> {
    let player = name(tokens)?;
    tokens.expect(Word("RICEVE"))?;
    let mut cards = vec![card(tokens)?];
    while cards.len() < TRICKS {
        counted(tokens, Mark(','), FOUR_HANDS)?;
        cards.push(card(tokens)?);
    }
    Ok(Hand { player, cards })
}

/// `Trump = "BRISCOLA DECISA DA" Name "A" Suit "."`
fn trump<'a>(tokens: &mut Tokens<'a>) -> Result<(Name<'a>, Suit), Error> {
    phrase(tokens, &[Word("BRISCOLA"), Word("DECISA"), Word("DA")])?;
    let caller = name(tokens)?;
    tokens.expect(Word("A"))?;
    let suit = suit(tokens)?;
    tokens.expect(Mark('.'))?;
    Ok((caller, suit))
}

/// `Trick = "MANO:" Name ["DICHIARA" Signal] "GIOCA" Card 3*("," Name "GIOCA" Card) "."`
fn trick<'a>(tokens: &mut Tokens<'a>) -> Result<Trick<'a>, Error> {
    counted(tokens, Word("MANO"), TEN_TRICKS)?;
    tokens.expect(Mark(':'))?;
    let leader = name(tokens)?;
    let signal = match tokens.accept(Word("DICHIARA")) {
        Some(_) => Some(tokens.one_of(&SIGNALS, Word)?),
        None => None,
    };
    let lead = play(tokens, leader)?;
    let mut follow = || {
        counted(tokens, Mark(','), FOUR_PLAYS)?;
        let player = name(tokens)?;
        play(tokens, player)
    };
    let plays = [lead, follow()?, follow()?, follow()?];
    counted(tokens, Mark('.'), FOUR_PLAYS)?;
    Ok(Trick { signal, plays })
}

/// `"GIOCA" Card`
fn play<'a>(tokens: &mut Tokens<'a>, player: Name<'a>) -> Result<Play<'a>, Error> {
    tokens.expect(Word("GIOCA"))?;
    let (card, card_at) = card(tokens)?;
    Ok(Play {
        player,
        card,
        card_at,
    })
}

/// `Card = Rank "di" Suit`
fn card(tokens: &mut Tokens<'_>) -> Result<(Card, Position), Error> {
    let at = tokens.peek().at;
    let rank = tokens.one_of(&Rank::ALL, |rank| Word(rank.word()))?;
    tokens.expect(Word("di"))?;
    let suit = suit(tokens)?;
    Ok((Card { suit, rank }, at))
}

fn suit(tokens: &mut Tokens<'_>) -> Result<Suit, Error> {
    tokens.one_of(&Suit::ALL, |suit| Word(suit.word()))
}

fn name<'a>(tokens: &mut Tokens<'a>) -> Result<Name<'a>, Error> {
    match tokens.expect(Kind::Name) {
        Ok(token) => Ok(Name {
            text: token.text,
            at: token.at,
        }),
        Err(error) if matches!(tokens.peek().kind, Word(_)) => {
            Err(error.hint("a word of the grammar cannot be a name"))
        }
        Err(error) => Err(error),
    }
}

fn phrase(tokens: &mut Tokens<'_>, kinds: &[Kind]) -> Result<(), Error> {
    kinds
        .iter()
        .try_for_each(|&kind| tokens.expect(kind).map(drop))
}

const ONE_WORD: &str = "a name is one word of letters, digits, apostrophes and hyphens";
const FOUR_HANDS: &str = "a deal has four hands of ten cards";
const TEN_TRICKS: &str = "a deal has ten tricks";
const FOUR_PLAYS: &str = "a trick has four cards";

/// Expects a token that goes on with or ends a list of fixed length, which `rule` states.
fn counted(tokens: &mut Tokens<'_>, kind: Kind, rule: &str) -> Result<(), Error> {
    let token = tokens.expect(kind);
    token.map(drop).map_err(|error| error.hint(rule))
}
