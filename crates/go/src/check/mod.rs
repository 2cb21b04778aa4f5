//! Checks FF\[4\]'s rules and Go's in one pass over a game's events.

pub(crate) mod finding;
mod play;
mod structure;
mod value;

use std::ops::Range;

use kifu::properties::{Definition, lookup};
use kifu::{Event, Game, Ident, Value};

use self::finding::Findings;
use self::play::Play;
use self::structure::Structure;
use self::value::Values;
use crate::board::rules::Rules;
use crate::info::GameInfo;
use crate::property::effect::Effect;

/// Finds what breaks FF\[4\]'s rules for properties, and in Go, illegal moves in any variation.
/// Unknown properties pass, as do the points and moves of other games.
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
    values: Values,
    play: Play,
    findings: Findings,
}

/// The property whose values are being read.
#[derive(Clone, Copy)]
struct Property {
    definition: Option<&'static Definition>,
    effect: Effect,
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
            values: Values::new(),
            play: Play::new(rules),
            findings: Findings::default(),
        }
    }

    /// Checks a game, as far as its events go.
    pub fn check(&mut self, game: &Game<'_>) -> &Findings {
        let info = GameInfo::before_error(game);
        let is_go = info.is_go();
        self.findings.clear();
        self.structure.start();
        self.values.start(is_go, info.size());
        self.play.start(&info);

        let mut property = Property {
            definition: None,
            effect: Effect::Nothing,
            values: 0,
        };
        let mut events = game.events();
        while let Some(Ok(event)) = events.next() {
            match event {
                Event::Node => {
                    self.play.end_node(&mut self.findings);
                    self.structure.node();
                }
                Event::Property(ident) => property = self.property(ident, is_go, events.span()),
                Event::Value(value) => {
                    property.values += 1;
                    self.value(property, value, events.span());
                }
                Event::StartVariation => {
                    self.play.start_variation(events.span(), &mut self.findings);
                    self.structure.start_variation();
                }
                Event::EndVariation => {
                    self.play.end_variation(&mut self.findings);
                    self.structure.end_variation();
                }
            }
        }
        self.play.end_node(&mut self.findings);
        self.findings.sort();
        &self.findings
    }

    #[inline]
    fn property(&mut self, ident: Ident<'_>, is_go: bool, span: Range<u64>) -> Property {
        let effect = Effect::of(ident);
        let definition = if let Effect::Move(color) = effect {
            self.structure.played(color, span, &mut self.findings)
        } else {
            self.other_property(ident, is_go, span)
        };
        Property {
            definition,
            effect,
            values: 0,
        }
    }

    #[inline(never)]
    fn other_property(
        &mut self,
        ident: Ident<'_>,
        is_go: bool,
        span: Range<u64>,
    ) -> Option<&'static Definition> {
        let name = ident.name_bytes();
        let definition = lookup(&name).filter(|definition| is_go || !definition.is_go_only());
        self.structure
            .property(&name, definition, span, &mut self.findings);
        definition
    }

    #[inline]
    fn value(&mut self, property: Property, value: Value<'_>, span: Range<u64>) {
        match property {
            Property {
                effect: Effect::Move(color),
                values: 1,
                ..
            } => self.play.hold(color, value, span),
            Property {
                definition: Some(definition),
                ..
            } => self.other_value(definition, property, value, span),
            Property {
                definition: None, ..
            } => {}
        }
    }

    #[inline(never)]
    fn other_value(
        &mut self,
        definition: &Definition,
        property: Property,
        value: Value<'_>,
        span: Range<u64>,
    ) {
        self.play.value(definition, property.effect, value, &span);
        let node = self.structure.node_id();
        if let Some((kind, message)) = self.values.fault(definition, value, property.values, node) {
            self.findings.add(kind, span, None, || message);
        }
    }
}

impl Default for Checker {
    fn default() -> Checker {
        Checker::new()
    }
}
