//! Rewrites a game so that it keeps FF\[4\]'s rules.

mod moves;
mod names;
mod node;
mod properties;
mod split;
mod value;
mod walk;

use std::cell::OnceCell;

use kifu::internal::{insert_after, mend_declaration, revise};
use kifu::{Document, EditError, Event, Game, Writer};

use self::moves::{empty_handicap_points, keep_one_move, list_further_stones, lists_stones};
use self::names::modernise;
use self::node::{Item, Node, Property};
use self::properties::NodeMender;
use self::split::split_setup;
use self::value::Mender;
use self::walk::{Home, Misplaced, Part, Walk};
use crate::check::dialect::Dialect;
use crate::check::finding::{FindingKind, Findings};
use crate::check::overlap::Named;
use crate::info::{GameInfo, handicap};
use crate::property::action::{Actions, NonMove};

/// Writes games as FF\[4\] in UTF-8, with every fault of FF\[4\]'s rules mended. What cannot be
/// mended is moved to the comment of its node, and fixing a fixed game changes nothing.
///
/// The game means what it did. So moves that break the rules of Go stay as they are, and so do an
/// impossible `SZ` and the information of games that were merged into one tree.
///
/// Keep one fixer for many games. It holds
/// one node in memory at a time, at over 100 bytes for each property.
///
/// ```
/// let game = kifu::games(b"(;TM[8h]KM[six];B[pd])").next().unwrap()?;
/// let (mut fixer, mut fixed) = (kifu_go::Fixer::new(), Vec::new());
/// let changes = fixer.fix(&game, &mut fixed)?;
/// let codes: Vec<_> = changes.iter().map(|change| change.code()).collect();
/// assert_eq!(codes, ["version-mismatch", "invalid-value", "invalid-value"]);
/// assert!(fixed.starts_with(br"(;FF[4]TM[28800]C[Before fixing: KM[six\]]"));
/// # Ok::<(), kifu::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fixer {
    changes: Findings,
    named: Named,
    nodes: u64,
}

/// One step through the fixed game.
enum Step<'s, 'a> {
    /// Of a variation's start or end.
    Parenthesis(Event<'static>),
    /// What a node of the game has become.
    Node(&'s Node<'a>),
    /// A further node, with what the last one could not hold.
    AddedNode(&'s Node<'a>),
}

impl Fixer {
    /// A fixer for any kind of game. Points and moves are mended only in Go.
    pub fn new() -> Fixer {
        Fixer {
            changes: Findings::default(),
            named: Named::new(),
            nodes: 0,
        }
    }

    /// Appends the fixed game to `output`, and returns the changes. Each has the kind and the span
    /// of the fault that it mends, and a message that says what was done.
    ///
    /// The repairs of grammar and charset are applied too. [`Game::repairs`] lists those.
    ///
    /// # Errors
    ///
    /// The game was read strictly and is not valid SGF. Nothing is written then.
    pub fn fix(&mut self, game: &Game<'_>, output: &mut Vec<u8>) -> Result<&Findings, kifu::Error> {
        let info = GameInfo::read(game)?;
        let mut writer = Writer::new(output).declare_utf8(true);
        let written = self.mend_game(game, info, |step| match step {
            Step::Parenthesis(event) => writer.write_event(event),
            Step::Node(node) | Step::AddedNode(node) => {
                writer.write_event(Event::Node)?;
                node.events().try_for_each(|it| writer.write_event(it))
            }
        });
        written.expect("the events are in a reader's order, and a Vec takes any write");
        Ok(self.changes.finish(game))
    }

    /// Mends the same faults in a document, and changes no other byte of it. It keeps its charset, and
    /// a `CA` that is surely wrong is corrected.
    ///
    /// The spans of the changes are those of [`Document::to_game`] before the call.
    ///
    /// ```
    /// let mut game = kifu::Document::parse("(;FF[4] TM[8h]\r\n;B[pd] )")?;
    /// assert_eq!(kifu_go::Fixer::new().fix_document(&mut game)?.len(), 1);
    /// assert_eq!(game.save()?, b"(;FF[4] TM[28800]\r\n;B[pd] )");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Text outside ASCII would be rewritten, and the charset is
    /// [unsure](kifu::EditErrorKind::UnsureCharset). The document is then as it was.
    pub fn fix_document(&mut self, document: &mut Document) -> Result<&Findings, EditError> {
        let (buffer, mut fixed) = (document.to_game(), document.clone());
        let game = buffer.as_game();
        let mut nodes = document.nodes().map(|node| node.id());
        let mut current = document.root();
        self.mend_game(&game, GameInfo::before_error(&game), |step| {
            let node;
            (current, node) = match step {
                Step::Parenthesis(_) => return Ok(()),
                Step::Node(node) => (nodes.next().expect("the game has the same nodes"), node),
                Step::AddedNode(node) => (insert_after(&mut fixed, current)?, node),
            };
            revise(&mut fixed, current, &Vec::from_iter(node.events()))
        })?;
        drop(nodes);
        mend_declaration(&mut fixed)?;
        *document = fixed;
        Ok(self.changes.finish(&game))
    }

    fn mend_game<'a, E>(
        &mut self,
        game: &Game<'a>,
        info: GameInfo<'a>,
        mut take: impl FnMut(Step<'_, 'a>) -> Result<(), E>,
    ) -> Result<(), E> {
        let original = Dialect::of(info.header());
        let mut walk = Walk::new(game, &info, original);
        let (mut for_root, mut for_game_info) = self.misplaced_on_main_line(walk.clone());
        let (board, has_handicap) = (info.header().go_board().ok(), OnceCell::new());
        let values = Mender {
            info,
            dialect: Dialect {
                version: Some(4),
                ..original
            },
        };

        self.changes.start(false);
        while let Some(part) = walk.next(&mut self.changes) {
            match part {
                Part::StartVariation => take(Step::Parenthesis(Event::StartVariation))?,
                Part::EndVariation => take(Step::Parenthesis(Event::EndVariation))?,
                Part::Node {
                    mut node,
                    misplaced,
                    is_root,
                    takes_game_info,
                    is_at_start,
                } => {
                    self.report_misplaced(misplaced, &mut node);
                    if is_root {
                        node.properties.append(&mut for_root);
                        self.declare_version(&mut node);
                    }
                    if takes_game_info {
                        node.properties.append(&mut for_game_info);
                    }
                    modernise(&mut node, original, &mut self.changes);
                    keep_one_move(&mut node, &mut self.changes);
                    let board_at_start = board.filter(|_| is_at_start);
                    if let Some(size) = board_at_start {
                        list_further_stones(&mut node, size, &mut self.changes);
                    }
                    let had_stones = node.properties.iter().any(lists_stones);
                    self.mend(&mut node, &values);
                    if let Some(size) = board_at_start
                        && had_stones
                        && !node.properties.iter().any(lists_stones)
                        && *has_handicap.get_or_init(|| states_handicap(game))
                    {
                        empty_handicap_points(&mut node, size);
                    }
                    let setup = split_setup(&mut node, &mut self.changes);
                    node.add_notes();
                    take(Step::Node(setup.as_ref().unwrap_or(&node)))?;
                    if setup.is_some() {
                        take(Step::AddedNode(&node))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// What must move up to the root, and what to the node with the game information. Reading the
    /// main line for them first spares holding the game in memory.
    fn misplaced_on_main_line<'a>(
        &mut self,
        mut walk: Walk<'a>,
    ) -> (Vec<Property<'a>>, Vec<Property<'a>>) {
        let (mut for_root, mut for_game_info) = (Vec::new(), Vec::new());
        loop {
            let misplaced = match walk.next(&mut self.changes) {
                Some(Part::Node { misplaced, .. }) => misplaced,
                Some(Part::StartVariation) => continue,
                Some(Part::EndVariation) | None => return (for_root, for_game_info),
            };
            for Misplaced { property, home, .. } in misplaced {
                match home {
                    Some(Home::Root) => for_root.push(property),
                    Some(Home::GameInfo) => for_game_info.push(property),
                    None => {}
                }
            }
        }
    }

    fn report_misplaced(&mut self, misplaced: Vec<Misplaced<'_>>, node: &mut Node<'_>) {
        for Misplaced {
            mut property,
            kind,
            home,
        } in misplaced
        {
            let place = match home {
                Some(Home::Root) => "the root",
                Some(Home::GameInfo) => "the node with the other game information",
                None => "the comment",
            };
            self.changes.add(kind, property.event, || {
                format!("moved `{}` to {place}", property.name)
            });
            if home.is_none() {
                node.notes.take(&mut property);
            }
        }
    }

    /// Leaves the root with one `FF`, which says 4.
    fn declare_version(&mut self, root: &mut Node<'_>) {
        let is_version = |property: &Property<'_>| property.name == "FF";
        let stated = root
            .properties
            .iter()
            .filter(|property| is_version(property))
            .flat_map(|property| &property.items);
        if stated.clone().map(|item| item.value().raw()).eq([b"4"]) {
            return;
        }
        let event = stated.clone().next().map_or(root.event, |item| item.event);
        self.changes.add(FindingKind::VersionMismatch, event, || {
            "declared the game as `FF[4]`".into()
        });
        for mut property in root
            .properties
            .extract_if(.., |property| is_version(property))
        {
            if !property
                .items
                .iter()
                .all(|item| matches!(item.value().number(), Some(1..=4)))
            {
                root.notes.take(&mut property);
            }
        }
        root.properties
            .insert(0, Property::new("FF", Item::new("4", event)));
    }

    fn mend(&mut self, node: &mut Node<'_>, values: &Mender<'_>) {
        self.nodes += 1;
        let (named, changes) = (&mut self.named, &mut self.changes);
        NodeMender {
            values,
            named,
            node_id: self.nodes,
            changes,
        }
        .mend(node);
    }
}

impl Default for Fixer {
    fn default() -> Fixer {
        Fixer::new()
    }
}

/// Whether any line of the game has a handicap that could imply stones.
fn states_handicap(game: &Game<'_>) -> bool {
    let (mut actions, mut is_stated) = (Actions::new(game), false);
    let mut goes_on = |non_move| {
        if let NonMove::Handicap(value) | NonMove::PortalHandicap(value) = non_move {
            is_stated = handicap::find(&value.simple_text()) >= Some(2);
        }
        !is_stated
    };
    while actions.next_move(&mut goes_on).is_some() {}
    is_stated
}
