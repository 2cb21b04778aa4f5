//! Which properties may stand where, and together.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::ops::Range;

use kifu::Color;
use kifu::properties::{Definition, Role, lookup};

use super::finding::{FindingKind, Findings};

// What the current node has shown so far.
const BLACK: u8 = 1;
const WHITE: u8 = 2;
const MOVE: u8 = BLACK | WHITE;
const SETUP: u8 = 4;
const GAME_INFO: u8 = 8;

#[derive(Clone, Debug)]
pub(super) struct Structure {
    /// Numbers the nodes of all games, so that the tables below never need clearing.
    node: u64,
    root: u64,
    has: u8,
    depth: u64,
    /// The depth of the variation that holds this line's game information.
    game_info: Option<u64>,
    /// The node that last had each name of one or two capitals.
    short_names: Vec<u64>,
    /// The same for other names, by their hash.
    other_names: HashMap<u64, u64>,
    moves: [Option<&'static Definition>; 2],
}

impl Structure {
    pub(super) fn new() -> Structure {
        Structure {
            node: 0,
            root: 0,
            has: 0,
            depth: 0,
            game_info: None,
            short_names: vec![0; 32 * 32],
            other_names: HashMap::new(),
            moves: [lookup(b"B"), lookup(b"W")],
        }
    }

    pub(super) fn start(&mut self) {
        (self.root, self.depth, self.game_info) = (self.node + 1, 0, None);
        // Real games have a handful of such names. Only a flood of them is worth freeing.
        if self.other_names.len() > 1000 {
            self.other_names = HashMap::new();
        }
    }

    pub(super) fn node_id(&self) -> u64 {
        self.node
    }

    #[inline]
    pub(super) fn node(&mut self) {
        self.node += 1;
        self.has = 0;
    }

    pub(super) fn start_variation(&mut self) {
        self.depth += 1;
    }

    pub(super) fn end_variation(&mut self) {
        self.game_info.take_if(|depth| *depth == self.depth);
        self.depth -= 1;
    }

    /// Takes `B` or `W`, and returns its definition.
    #[inline]
    pub(super) fn played(
        &mut self,
        color: Color,
        span: Range<u64>,
        findings: &mut Findings,
    ) -> Option<&'static Definition> {
        let own = if color == Color::Black { BLACK } else { WHITE };
        if self.has & (MOVE | SETUP) != 0 {
            self.crowded_move(own, span, findings);
        }
        self.has |= own;
        self.moves[usize::from(color == Color::White)]
    }

    #[cold]
    fn crowded_move(&self, own: u8, span: Range<u64>, findings: &mut Findings) {
        if self.has & own != 0 {
            let name = if own == BLACK { 'B' } else { 'W' };
            findings.add(FindingKind::RepeatedProperty, span, None, || {
                format!("`{name}` is repeated in one node, and only the first is played; a `;` may be missing")
            });
        } else if self.has & MOVE != 0 {
            findings.add(FindingKind::TwoMoves, span, None, || {
                "one node has both `B` and `W`, and only `B` is played; a `;` may be missing".into()
            });
        } else {
            move_with_setup(span, findings);
        }
    }

    /// Takes any property but a move.
    pub(super) fn property(
        &mut self,
        name: &[u8],
        definition: Option<&Definition>,
        span: Range<u64>,
        findings: &mut Findings,
    ) {
        // Names are ASCII letters and digits, but of any length.
        let shown = || String::from_utf8_lossy(&name[..name.len().min(24)]);
        if self.repeats(name) {
            return findings.add(FindingKind::RepeatedProperty, span, None, || {
                format!("`{}` is repeated in one node", shown())
            });
        }
        match definition.map(Definition::role) {
            Some(Role::Root) if self.node != self.root => {
                findings.add(FindingKind::MisplacedRootProperty, span, None, || {
                    format!(
                        "`{}` belongs in the root node; two games may have run together",
                        shown()
                    )
                });
            }
            Some(Role::GameInfo) if self.has & GAME_INFO == 0 => {
                self.has |= GAME_INFO;
                if self.game_info.is_some() {
                    findings.add(FindingKind::RepeatedGameInfo, span, None, || {
                        format!(
                            "`{}` is game information, which an earlier node of this line holds",
                            shown()
                        )
                    });
                }
                self.game_info.get_or_insert(self.depth);
            }
            Some(Role::Setup) if self.has & SETUP == 0 => {
                self.has |= SETUP;
                if self.has & MOVE != 0 {
                    move_with_setup(span, findings);
                }
            }
            _ => {}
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

fn move_with_setup(span: Range<u64>, findings: &mut Findings) {
    findings.add(FindingKind::MoveWithSetup, span, None, || {
        "one node has both a move and setup; the setup is applied first".into()
    });
}
