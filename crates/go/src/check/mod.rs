//! Checks FF\[4\]'s rules and Go's in one pass over a game's events.

pub(crate) mod dialect;
pub(crate) mod finding;
mod list;
pub(crate) mod overlap;
mod play;
mod standard;
mod structure;
pub(crate) mod value;

use kifu::properties::{Arity, Definition, ValueType, lookup};
use kifu::{Charset, Color, Event, Game, Ident, Value};

use self::dialect::Dialect;
use self::finding::{EventIndex, FindingKind, Findings, Severity};
use self::list::Lists;
use self::play::Play;
use self::structure::Structure;
use self::value::judge;
use crate::board::rectangle::Rectangle;
use crate::board::rules::Rules;
use crate::info::header::{Header, Slot};
use crate::property::action::NonMove;
use crate::property::effect::{Effect, mover};

/// Finds what breaks FF\[4\]'s rules for properties, and in Go, illegal moves in any variation.
/// Unknown properties pass, as do the points and moves of other games. A game that says FF\[1\] to
/// FF\[3\] is judged by that version.
///
/// Faults of grammar are the parser's to report, in [`Game::repairs`] and [`Game::error`]. Keep
/// one checker for many games: once it has grown, it allocates only for findings.
///
/// ```
/// let game = kifu::games(b"(;SZ[9]KM[six];B[ee];W[ee])").next().unwrap()?;
/// let mut checker = kifu_go::Checker::new();
/// let findings = checker.check(&game);
/// let found: Vec<_> = findings.iter().map(|found| (found.code(), found.move_number())).collect();
/// assert_eq!(found, [("invalid-value", None), ("occupied", Some(2))]);
/// # Ok::<(), kifu::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checker {
    structure: Structure,
    play: Play,
    findings: Findings,
    lists: Lists,
    dialect: Dialect,
    /// The current property, unless it is a move.
    property: Property,
}

#[derive(Clone, Copy, Debug, Default)]
struct Property {
    definition: Option<&'static Definition>,
    effect: Effect,
    is_repeated: bool,
}

/// What changes with every event. It is apart from the rest so that it stays in registers.
#[derive(Clone, Copy, Default)]
struct Progress {
    event: EventIndex,
    /// Who moves, if the current property is a move.
    mover: Option<Color>,
    /// How many values the current property has shown.
    values: u64,
}

impl Checker {
    /// Judges each game by the rules that its `RU` names.
    pub fn new() -> Checker {
        Checker::judging_by(None)
    }

    /// Judges every game by these rules.
    pub fn with_rules(rules: Rules) -> Checker {
        Checker::judging_by(Some(rules))
    }

    fn judging_by(rules: Option<Rules>) -> Checker {
        Checker {
            structure: Structure::new(),
            play: Play::new(rules),
            findings: Findings::default(),
            lists: Lists::new(),
            dialect: Dialect::default(),
            property: Property::default(),
        }
    }

    /// Checks a game, as far as its events go.
    pub fn check(&mut self, game: &Game<'_>) -> &Findings {
        let header = Header::read_only(game, &[Slot::Size, Slot::GameType, Slot::Version]);
        self.dialect = Dialect::of(&header);
        self.findings.start(self.dialect.is_old());
        self.structure.start(self.dialect);
        self.play
            .start(self.dialect.size.filter(|_| self.dialect.is_go));
        // `fold` takes a whole move at a time, which is much faster than pulling its three events.
        game.events().fold(
            Progress::default(),
            #[inline(always)]
            |mut progress, event| {
                if let Ok(event) = event {
                    self.event(event, &mut progress, game);
                    progress.event += 1;
                }
                progress
            },
        );
        self.play.finish(game, &mut self.findings);
        self.structure.end_node(&mut self.findings);
        self.findings.finish(game)
    }

    #[inline(always)]
    fn event(&mut self, event: Event<'_>, progress: &mut Progress, game: &Game<'_>) {
        let index = progress.event;
        if !matches!(event, Event::Property(_) | Event::Value(_)) {
            self.play.end_node();
        }
        match event {
            Event::Node => self.structure.end_node(&mut self.findings),
            Event::Property(ident) => {
                (progress.mover, progress.values) = (mover(ident), 0);
                match progress.mover {
                    Some(color) => self.structure.played(color, index, &mut self.findings),
                    None => self.property(ident, index),
                }
            }
            Event::Value(value) => {
                progress.values += 1;
                match (progress.mover, progress.values) {
                    (Some(color), 1) if self.play.hold(color, value, index, &mut self.findings) => {
                    }
                    (Some(color), nth) => self.unusual_move(color, value, nth, index),
                    (None, nth) => self.value(value, nth, index, game),
                }
            }
            Event::StartVariation => {
                self.structure.start_variation();
                self.play
                    .apply(NonMove::StartVariation, index, &mut self.findings);
            }
            Event::EndVariation => {
                self.structure.end_variation();
                self.play
                    .apply(NonMove::EndVariation, index, &mut self.findings);
            }
        }
    }

    #[inline(never)]
    fn property(&mut self, ident: Ident<'_>, event: EventIndex) {
        let name = ident.name_bytes();
        let definition = self.dialect.definition(&name);
        let is_first =
            self.structure
                .property(&name, definition, self.dialect, event, &mut self.findings);
        self.property = Property {
            definition,
            effect: Effect::of(ident),
            is_repeated: !is_first,
        };
    }

    /// Takes the `nth` value of `B` or `W`, counting from 1.
    #[cold]
    fn unusual_move(&mut self, color: Color, value: Value<'_>, nth: u64, event: EventIndex) {
        let Some(definition) = lookup(if color == Color::Black { b"B" } else { b"W" }) else {
            return;
        };
        if nth > 1 {
            self.play.hold(color, value, event, &mut self.findings);
            self.extra_value(definition, nth, event);
        } else if let Err((kind, message)) = judge(definition, value, true, self.dialect)
            // The replay reports this one, with the move's number.
            && kind != FindingKind::InvalidMove
        {
            self.findings.add(kind, event, || message);
        }
    }

    /// Takes the `nth` value of any property but a move, counting from 1.
    #[inline(never)]
    fn value(&mut self, value: Value<'_>, nth: u64, event: EventIndex, game: &Game<'_>) {
        if let Some(definition) = self.property.definition {
            self.defined_value(definition, value, nth, event, game);
        }
        if let Some(non_move) = NonMove::of(self.property.effect, value) {
            self.play.apply(non_move, event, &mut self.findings);
            self.play.look_ahead(game);
        }
    }

    #[inline(always)]
    fn defined_value(
        &mut self,
        definition: &Definition,
        value: Value<'_>,
        nth: u64,
        event: EventIndex,
        game: &Game<'_>,
    ) {
        let is_repeated = self.property.is_repeated;
        let is_list = definition.arity() != Arity::One;
        if !is_list && nth > 1 {
            self.extra_value(definition, nth, event);
        } else {
            let mut verdict = judge(definition, value, nth == 1, self.dialect);
            if is_list && self.dialect.is_go {
                let node = self.structure.node_id();
                let in_list = self.lists.judge(definition, value, nth, node, self.dialect);
                // Of two faults in one value, the worse is reported.
                if !matches!(&verdict, Err((kind, _)) if kind.severity() == Severity::Error) {
                    verdict = in_list.and(verdict);
                }
            }
            match verdict {
                Err((kind, _)) if is_repeated && kind.severity() == Severity::Warning => {}
                Err((kind, message)) => self.findings.add(kind, event, || message),
                Ok(()) => self.sound_value(definition, value, event, game),
            }
        }
    }

    /// Looks for what is wrong with a value only in this position, or only in this game.
    fn sound_value(
        &mut self,
        definition: &Definition,
        value: Value<'_>,
        event: EventIndex,
        game: &Game<'_>,
    ) {
        if let Effect::SetUp(stone) = self.property.effect
            && Rectangle::from_sgf(value.raw())
                .is_some_and(|points| self.play.holds_already(points, stone, &mut self.findings))
        {
            self.findings.add(FindingKind::RedundantSetup, event, || {
                format!("`{}` changes nothing here", definition.name())
            });
        } else if definition.name() == "CA"
            && value.raw() != b"UTF-8"
            && Charset::from_name(&value.simple_text()).is_none()
            && game.bytes().is_ascii()
        {
            self.findings.add(FindingKind::UnknownCharset, event, || {
                "`CA` names no known charset".into()
            });
        }
    }

    fn extra_value(&mut self, definition: &Definition, nth: u64, event: EventIndex) {
        let is_move = definition.value_type() == ValueType::Move;
        if nth == 2 && (self.dialect.is_go || !is_move) {
            let (name, what) = (
                definition.name(),
                if is_move { "is a move" } else { "counts" },
            );
            self.findings.add(FindingKind::TooManyValues, event, || {
                format!("`{name}` takes one value; only the first {what}")
            });
        }
    }
}

impl Default for Checker {
    fn default() -> Checker {
        Checker::new()
    }
}
