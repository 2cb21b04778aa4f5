//! Which properties may stand where, and together.

use std::collections::HashMap;
use std::hash::BuildHasher;

use kifu::Color;
use kifu::properties::{Definition, Role};

use super::dialect::Dialect;
use super::finding::{EventIndex, FindingKind, Findings, Severity};
use crate::property::restrictions::{Annotation, first_version, needs_move, successor};

// What the current node has shown so far.
const BLACK: u8 = 1;
const WHITE: u8 = 2;
const MOVE: u8 = BLACK | WHITE;
const SETUP: u8 = 4;
const GAME_INFO: u8 = 8;
/// A property of moves other than `B` and `W`.
const MOVE_PROPERTY: u8 = 16;
const NEEDS_MOVE: u8 = 32;
const SECOND_APPLICATION: u8 = 64;

/// A property that was seen, and where.
type Seen = (&'static str, EventIndex);

#[derive(Clone, Debug)]
pub(super) struct Structure {
    /// Numbers the nodes of all games, so that the tables below never need clearing.
    node: u64,
    root: u64,
    has: u8,
    /// The first property that set `MOVE_PROPERTY`, and the first that set `NEEDS_MOVE`.
    move_property: Seen,
    needs_move: Seen,
    /// The last annotation of each kind, and its node.
    annotations: [(u64, &'static str); Annotation::COUNT],
    depth: u64,
    /// The depth of the variation that holds this line's game information.
    game_info: Option<u64>,
    /// The node that last had each name of one or two capitals.
    short_names: Vec<u64>,
    /// The same for other names, by their hash.
    other_names: HashMap<u64, u64>,
    /// Versions before FF\[4\] do not say where moves, setup and game information may stand.
    is_old: bool,
}

impl Structure {
    pub(super) fn new() -> Structure {
        Structure {
            node: 0,
            root: 0,
            has: 0,
            move_property: ("", 0),
            needs_move: ("", 0),
            annotations: [(0, ""); Annotation::COUNT],
            depth: 0,
            game_info: None,
            short_names: vec![0; 32 * 32],
            other_names: HashMap::new(),
            is_old: false,
        }
    }

    pub(super) fn start(&mut self, dialect: Dialect) {
        (self.root, self.depth, self.game_info) = (self.node + 1, 0, None);
        self.is_old = dialect.is_old();
        // Real games have a handful of such names. Only a flood of them is worth freeing.
        if self.other_names.len() > 1000 {
            self.other_names = HashMap::new();
        }
    }

    pub(super) fn node_id(&self) -> u64 {
        self.node
    }

    /// Ends a node, and makes ready for the next.
    #[inline(always)]
    pub(super) fn end_node(&mut self, findings: &mut Findings) {
        if self.has & (MOVE | MOVE_PROPERTY) == MOVE_PROPERTY {
            self.without_move(findings);
        }
        self.node += 1;
        self.has = 0;
    }

    #[cold]
    fn without_move(&self, findings: &mut Findings) {
        if self.has & NEEDS_MOVE != 0 {
            let (name, event) = self.needs_move;
            findings.add(FindingKind::AnnotationWithoutMove, event, || {
                format!("`{name}` speaks of a move, but its node has none")
            });
        } else if self.has & SETUP != 0 && !self.is_old {
            let (name, event) = self.move_property;
            findings.add(FindingKind::MovePropertyWithSetup, event, || {
                format!("`{name}` belongs with a move, but its node has setup")
            });
        }
    }

    pub(super) fn start_variation(&mut self) {
        self.depth += 1;
    }

    pub(super) fn end_variation(&mut self) {
        self.game_info.take_if(|depth| *depth == self.depth);
        self.depth -= 1;
    }

    /// Takes `B` or `W`.
    #[inline(always)]
    pub(super) fn played(&mut self, color: Color, event: EventIndex, findings: &mut Findings) {
        let own = if color == Color::Black { BLACK } else { WHITE };
        if self.has & (MOVE | SETUP) != 0 {
            self.crowded_move(own, event, findings);
        }
        self.has |= own;
    }

    #[cold]
    fn crowded_move(&self, own: u8, event: EventIndex, findings: &mut Findings) {
        if self.has & own != 0 {
            let name = if own == BLACK { 'B' } else { 'W' };
            findings.add(FindingKind::RepeatedProperty, event, || {
                format!("`{name}` is repeated in one node, and only the first is played; a `;` may be missing")
            });
        } else if self.has & MOVE != 0 {
            findings.add(FindingKind::TwoMoves, event, || {
                "one node has both `B` and `W`, and only `B` is played; a `;` may be missing".into()
            });
        } else {
            self.move_with_setup(event, findings);
        }
    }

    fn move_with_setup(&self, event: EventIndex, findings: &mut Findings) {
        if !self.is_old {
            findings.add(FindingKind::MoveWithSetup, event, || {
                "one node has both a move and setup; the setup is applied first".into()
            });
        }
    }

    /// Takes any property but a move, and tells whether it is the first of its name in the node.
    pub(super) fn property(
        &mut self,
        name: &[u8],
        definition: Option<&'static Definition>,
        dialect: Dialect,
        event: EventIndex,
        findings: &mut Findings,
    ) -> bool {
        if self.repeats(name) {
            self.repeated(name, event, findings);
            return false;
        }
        if let Some(definition) = definition {
            self.defined(definition, event, findings);
        }
        match (dialect.version, definition) {
            (Some(version @ ..4), Some(definition))
                if version < first_version(definition.name()) =>
            {
                findings.add(FindingKind::VersionMismatch, event, || {
                    let name = definition.name();
                    format!(
                        "`{name}` needs FF[{}], but the game says FF[{version}]",
                        first_version(name)
                    )
                });
            }
            (Some(version @ 3..), None) if dialect.is_go => {
                if let Some(successor) = successor(name) {
                    findings.add(FindingKind::VersionMismatch, event, || {
                        format!(
                            "FF[{version}] has `{successor}` in place of `{}`",
                            name.escape_ascii()
                        )
                    });
                }
            }
            _ => {}
        }
        true
    }

    #[cold]
    fn repeated(&mut self, name: &[u8], event: EventIndex, findings: &mut Findings) {
        // Fox signs each of its games with a second `AP`. As an error, that would fail every check
        // of its databases and hide their real errors.
        let is_signature =
            name == b"AP" && self.node == self.root && self.has & SECOND_APPLICATION == 0;
        let severity = if is_signature {
            self.has |= SECOND_APPLICATION;
            Severity::Warning
        } else {
            Severity::Error
        };
        findings.add_with(FindingKind::RepeatedProperty, severity, event, None, || {
            // Names are ASCII letters and digits, but of any length.
            format!(
                "`{}` is repeated in one node",
                name[..name.len().min(24)].escape_ascii()
            )
        });
    }

    fn defined(
        &mut self,
        definition: &'static Definition,
        event: EventIndex,
        findings: &mut Findings,
    ) {
        let name = definition.name();
        match definition.role() {
            Role::Root if self.node != self.root => {
                findings.add(FindingKind::MisplacedRootProperty, event, || {
                    format!("`{name}` belongs in the root node; two games may have run together")
                });
            }
            Role::GameInfo if self.has & GAME_INFO == 0 => {
                self.has |= GAME_INFO;
                if self.game_info.is_some() && !self.is_old {
                    findings.add(FindingKind::RepeatedGameInfo, event, || {
                        format!(
                            "`{name}` is game information, which an earlier node of this line holds"
                        )
                    });
                }
                self.game_info.get_or_insert(self.depth);
            }
            Role::Setup if self.has & SETUP == 0 => {
                self.has |= SETUP;
                if self.has & MOVE != 0 {
                    self.move_with_setup(event, findings);
                }
            }
            Role::Move => {
                if self.has & MOVE_PROPERTY == 0 {
                    (self.has, self.move_property) = (self.has | MOVE_PROPERTY, (name, event));
                }
                if self.has & NEEDS_MOVE == 0 && needs_move(name) {
                    (self.has, self.needs_move) = (self.has | NEEDS_MOVE, (name, event));
                }
                self.annotated(name, event, findings);
            }
            Role::Any => self.annotated(name, event, findings),
            _ => {}
        }
    }

    fn annotated(&mut self, name: &'static str, event: EventIndex, findings: &mut Findings) {
        let Some(annotation) = Annotation::of(name) else {
            return;
        };
        let (node, earlier) = std::mem::replace(
            &mut self.annotations[annotation as usize],
            (self.node, name),
        );
        // Before `IT` and `DO`, these two together stood for them.
        let is_old_pair = self.is_old && matches!((earlier, name), ("TE", "BM") | ("BM", "TE"));
        if node == self.node && !is_old_pair {
            findings.add(FindingKind::ConflictingAnnotations, event, || {
                format!("`{earlier}` and `{name}` may not stand in one node")
            });
        }
    }

    fn repeats(&mut self, name: &[u8]) -> bool {
        let letter = |byte: u8| usize::from(byte % 32);
        let last_seen = match *name {
            [first @ b'A'..=b'Z'] => &mut self.short_names[letter(first)],
            [first @ b'A'..=b'Z', second @ b'A'..=b'Z'] => {
                &mut self.short_names[letter(first) + 32 * letter(second)]
            }
            _ => {
                let hash = self.other_names.hasher().hash_one(name);
                self.other_names.entry(hash).or_default()
            }
        };
        std::mem::replace(last_seen, self.node) == self.node
    }
}
