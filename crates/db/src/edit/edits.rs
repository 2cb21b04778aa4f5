//! The edits that are made to each game.

use std::ops::Range;
use std::sync::Arc;

use kifu::properties::{Arity, Definition, Role, lookup};
use kifu::{Document, EditError, Ident, NodeId, NodeRef, Value, ValueBuf};
use kifu_go::Turn;

use super::board::{cut, swap_colors, turn};
use super::change::{Changes, shown};
use super::fix::fix;
use super::table::Table;
use crate::error::{AnyError, ParseError};

/// What to do to each game. The order is fixed: swap the colours, cut, replace, remove, set, fix, turn.
///
/// With no edit at all, a damaged game is repaired.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Edits {
    swaps_colors: bool,
    cut: Option<Range<u32>>,
    replaced: Vec<(Vec<String>, Arc<Table>)>,
    removed: Vec<String>,
    set: Vec<(String, Vec<ValueBuf>)>,
    pub(super) fixes: bool,
    turns: Vec<Turn>,
}

impl Edits {
    /// Sets whether the colours are swapped, as by [`kifu_go::swap_colors`].
    pub fn swap_colors(self, swaps_colors: bool) -> Self {
        Self {
            swaps_colors,
            ..self
        }
    }

    /// Keeps these moves of the main line, as [`kifu_go::cut`] does.
    pub fn cut(self, moves: Range<u32>) -> Self {
        let cut = Some(moves);
        Self { cut, ..self }
    }

    /// Replaces whole values of the properties in `names`, which has commas between them.
    pub fn replace(mut self, names: &str, table: Arc<Table>) -> Result<Self, ParseError> {
        self.replaced.push((property_names(names)?, table));
        Ok(self)
    }

    /// Removes the properties in `names` from every node.
    pub fn remove(mut self, names: &str) -> Result<Self, ParseError> {
        self.removed.extend(property_names(names)?);
        Ok(self)
    }

    /// Sets a property where it stands, or else in the root. Setting a list again adds to it.
    pub fn set(mut self, name: &str, text: &str) -> Result<Self, ParseError> {
        let name = property_name(name)?;
        let arity = lookup(name.as_bytes()).map(Definition::arity);
        match self.set.iter_mut().find(|(known, _)| *known == name) {
            None => self.set.push((name, vec![text.into()])),
            Some((_, values)) if arity != Some(Arity::One) => values.push(text.into()),
            Some(_) => return Err(ParseError::new(format_args!("{name} has only one value"))),
        }
        Ok(self)
    }

    /// Sets whether the faults of FF\[4\]'s rules are mended, as a [`kifu_go::Fixer`] mends them.
    pub fn fix(self, fixes: bool) -> Self {
        Self { fixes, ..self }
    }

    /// Turns or mirrors the board, after any earlier turn.
    pub fn turn(mut self, turn: Turn) -> Self {
        self.turns.push(turn);
        self
    }

    pub(super) fn is_empty(&self) -> bool {
        !self.swaps_colors
            && self.cut.is_none()
            && self.replaced.is_empty()
            && self.removed.is_empty()
            && self.set.is_empty()
            && !self.fixes
            && self.turns.is_empty()
    }

    /// Gives a warning for each value that could not be swapped or turned.
    pub(super) fn apply(
        &self,
        document: &mut Document,
        changes: &mut Changes,
    ) -> Result<Vec<String>, AnyError> {
        let mut warnings = Vec::new();
        if self.swaps_colors {
            warnings = swap_colors(document, changes)?;
        }
        if let Some(moves) = &self.cut {
            cut(document, moves.clone(), changes)?;
        }
        for (names, table) in &self.replaced {
            for name in names {
                replace(document, name, table, changes)?;
            }
        }
        for name in &self.removed {
            remove(document, name, changes)?;
        }
        for (name, values) in &self.set {
            set(document, name, values, changes)?;
        }
        if self.fixes {
            fix(document, changes)?;
        }
        warnings.extend(turn(document, &self.turns, changes)?);
        Ok(warnings)
    }
}

fn replace(
    document: &mut Document,
    name: &str,
    table: &Table,
    changes: &mut Changes,
) -> Result<(), EditError> {
    // A line break in a name is a space, but in a comment it is itself.
    let find = |old: Value<'_>| {
        table
            .get(&old.text())
            .or_else(|| table.get(&old.simple_text()))
    };
    for id in holders(document.nodes(), name) {
        let replace = |old: Value<'_>| match find(old).map(Value::literal) {
            Some(new) if new != old => {
                changes.replaced += 1;
                changes.add(|| format!("{} -> {}", shown(name, [old]), shown(name, [new])));
                new.to_buf()
            }
            _ => old.to_buf(),
        };
        let values: Vec<_> = document.node(id)?.values(name).map(replace).collect();
        document.set_all(id, name, values)?;
    }
    Ok(())
}

fn remove(document: &mut Document, name: &str, changes: &mut Changes) -> Result<(), EditError> {
    let holders = holders(document.nodes(), name);
    match holders[..] {
        [] => {}
        [only] => {
            let node = document.node(only)?;
            changes.add(|| format!("remove {}", shown(name, node.values(name))));
        }
        _ => changes.add(|| format!("remove {name} from {} nodes", holders.len())),
    }
    (holders.into_iter()).try_for_each(|id| document.remove(id, name).map(drop))
}

fn set(
    document: &mut Document,
    name: &str,
    values: &[ValueBuf],
    changes: &mut Changes,
) -> Result<(), EditError> {
    let new = || values.iter().map(ValueBuf::as_value);
    for id in places(document, name) {
        let (node, revision) = (document.node(id)?, document.revision());
        let is_shown = changes.texts.is_some() && node.get(name).is_some();
        let old = is_shown.then(|| shown(name, node.values(name)));
        document.set_all(id, name, new())?;
        if document.revision() != revision {
            changes.add(|| match old {
                Some(old) => format!("{old} -> {}", shown(name, new())),
                None => format!("add {}", shown(name, new())),
            });
        }
    }
    Ok(())
}

/// Where a property is set. Each variation may have game information of its own. Anything else is
/// looked for only before the first move, since a comment on a move is not the game's.
fn places(document: &Document, name: &str) -> Vec<NodeId> {
    let mut places = match lookup(name.as_bytes()).map(Definition::role) {
        Some(Role::GameInfo) => holders(document.nodes(), name),
        Some(Role::Root) => Vec::new(),
        _ => {
            let has_move = |node: &NodeRef<'_>| node.get("B").or_else(|| node.get("W")).is_some();
            let start = document.main_line().take_while(|node| !has_move(node));
            holders(start, name).into_iter().take(1).collect()
        }
    };
    if places.is_empty() {
        places.push(document.root());
    }
    places
}

fn holders<'a>(nodes: impl Iterator<Item = NodeRef<'a>>, name: &str) -> Vec<NodeId> {
    let holders = nodes.filter(|node| node.get(name).is_some());
    holders.map(|node| node.id()).collect()
}

/// A name that is given twice counts once, or its values would be replaced twice.
fn property_names(names: &str) -> Result<Vec<String>, ParseError> {
    let mut distinct = Vec::new();
    for name in names.split(',').map(property_name) {
        let name = name?;
        if !distinct.contains(&name) {
            distinct.push(name);
        }
    }
    Ok(distinct)
}

/// To SGF, `Date` would be the property `D`, and `pb` another than `PB`.
fn property_name(name: &str) -> Result<String, ParseError> {
    let name = name.trim();
    match Ident::new(name) {
        Some(_) if !name.contains(char::is_lowercase) || name.contains(['_', '-']) => {
            Ok(name.to_owned())
        }
        _ => Err(ParseError::expected(
            "a property's name in capitals, such as PB",
            name,
        )),
    }
}
