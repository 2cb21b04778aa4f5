//! Mending a game's faults, and saying what was done.

use std::cell::RefCell;

use kifu::{Document, EditError, Game};
use kifu_go::{Finding, Fixer};

use super::change::{Changes, shortened, shown};
use crate::error::AnyError;
use crate::limit::check_nodes;
use crate::numbers::grouped;

thread_local! {
    static FIXER: RefCell<Fixer> = RefCell::default();
}

pub(super) fn fix(document: &mut Document, changes: &mut Changes) -> Result<(), AnyError> {
    let (before, old_declaration) = (document.to_game(), declaration(document)?);
    check_nodes(&before.as_game())?;
    FIXER.with_borrow_mut(|fixer| {
        let findings = fixer.fix_document(document)?;
        for finding in findings {
            changes.add(|| describe(finding, &before.as_game()));
        }
        for (kind, number) in findings.omitted() {
            changes.add(|| format!("{} more [{}]", grouped(number), kind.code()));
        }
        Ok::<_, EditError>(())
    })?;
    match (old_declaration, declaration(document)?) {
        (Some(old), Some(new)) if old != new => changes.add(|| format!("{old} -> {new}")),
        (None, Some(new)) => changes.add(|| format!("add {new}")),
        _ => {}
    }
    // A repair of the grammar or a shortened name is a change too, and is told with the repairs.
    changes.any |= document.revision() > 0;
    Ok(())
}

fn declaration(document: &Document) -> Result<Option<String>, EditError> {
    let label = document.node(document.root())?.get("CA");
    Ok(label.map(|label| shown("CA", [label])))
}

/// Such as ``[8h]: rewrote it as `TM[28800]` [invalid-value]``.
fn describe(finding: &Finding, game: &Game<'_>) -> String {
    let (span, code) = (finding.span(), finding.code());
    match &game.bytes()[span.start as usize..span.end as usize] {
        value @ [b'[', ..] => {
            let value = shortened(game.charset().decode(value).into());
            format!("{value}: {finding} [{code}]")
        }
        _ => format!("{finding} [{code}]"),
    }
}
