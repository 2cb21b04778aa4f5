//! Turns the values of every node.

use kifu::{Document, Event, ValueBuf};

use super::unturned::{Analysis, Cause, Unturned};
use super::value::{Kind, Turner};
use crate::check::dialect::Dialect;
use crate::error::Error;
use crate::property::points::old_view;

pub(super) fn turn_nodes(
    document: &mut Document,
    turner: Turner,
    dialect: Dialect,
) -> Result<Vec<Unturned>, Error> {
    let (mut values, mut unturned) = (Vec::<(&str, ValueBuf)>::new(), Vec::new());
    let mut reported = Vec::new();
    for id in Vec::from_iter(document.nodes().map(|node| node.id())) {
        let (mut kind, mut analysis) = (None, None);
        for event in document.node(id)?.events() {
            match (event, kind) {
                (Event::Property(ident), _) => {
                    let name = ident.name_bytes();
                    (kind, analysis) = (Kind::of(&name), Analysis::of(&name));
                }
                (Event::Value(value), Some(kind)) => {
                    let (new, cause) = turner.turn(kind, value);
                    unturned.extend(cause.map(|cause| Unturned::new(id, kind.name, value, cause)));
                    values.push((kind.name, new.unwrap_or_else(|| value.to_buf())));
                }
                // An engine writes in every node, and one message says it all.
                (Event::Value(value), None) => {
                    if let Some(found @ Analysis { name, .. }) = analysis
                        && !reported.contains(&name)
                        && found.has_points(value)
                    {
                        reported.push(name);
                        unturned.push(Unturned::new(id, name, value, Cause::Analysis));
                    }
                }
                _ => {}
            }
        }
        // A repeated property is set as one list. The document keeps the bytes of equal values.
        values.sort_by_key(|&(name, _)| name);
        while let Some(&(name, _)) = values.last() {
            let start = values.partition_point(|&(other, _)| other < name);
            let list = values.drain(start..).map(|(_, value)| value);
            if dialect.has_corners_in_view() && name == "VW" {
                document.set_all(id, name, with_corners_in_order(list.collect()))?;
            } else {
                document.set_all(id, name, list)?;
            }
        }
    }
    Ok(unturned)
}

/// Makes the corners of an old view the top left and the bottom right again.
fn with_corners_in_order(values: Vec<ValueBuf>) -> Vec<ValueBuf> {
    match old_view(&Vec::from_iter(values.iter().map(ValueBuf::as_value))) {
        Some(view) => vec![view.top_left.into(), view.bottom_right.into()],
        None => values,
    }
}
