//! Turns the values of every node.

use kifu::{Document, Event, ValueBuf};

use super::unturned::Unturned;
use super::value::{Kind, Turner};
use crate::error::Error;
use crate::property::points::old_view;

pub(super) fn turn_nodes(
    document: &mut Document,
    turner: Turner,
    is_old_format: bool,
) -> Result<Vec<Unturned>, Error> {
    let (mut values, mut unturned) = (Vec::<(&str, ValueBuf)>::new(), Vec::new());
    for id in Vec::from_iter(document.nodes().map(|node| node.id())) {
        let mut kind = None;
        for event in document.node(id)?.events() {
            match (event, kind) {
                (Event::Property(ident), _) => kind = Kind::of(&ident.name_bytes()),
                (Event::Value(value), Some(kind)) => {
                    let (new, cause) = turner.turn(kind, value);
                    unturned.extend(cause.map(|cause| Unturned::new(id, kind.name, value, cause)));
                    values.push((kind.name, new.unwrap_or_else(|| value.to_buf())));
                }
                _ => {}
            }
        }
        // A repeated property is set as one list. The document keeps the bytes of equal values.
        values.sort_by_key(|&(name, _)| name);
        while let Some(&(name, _)) = values.last() {
            let start = values.partition_point(|&(other, _)| other < name);
            let list = values.drain(start..).map(|(_, value)| value);
            if is_old_format && name == "VW" {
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
