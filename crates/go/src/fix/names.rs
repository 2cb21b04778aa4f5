//! Properties whose names FF\[4\] does not have, or uses for something else.

use super::node::{Node, Property};
use crate::board::point::Point;
use crate::check::dialect::Dialect;
use crate::check::finding::{FindingKind, Findings};
use crate::info::header::{Header, Slot};
use crate::property::blank::is_blank;
use crate::property::restrictions::successor;

/// Korean and Chinese portals write `TE[spring cup]KO[6.5]` in the root, for the event and the komi.
pub(super) fn rename_portal_properties(
    root: &mut [Property<'_>],
    header: &Header<'_>,
    changes: &mut Findings,
) {
    for property in root {
        let value = property.items[0].value();
        let name = match &*property.name {
            _ if is_blank(value) => continue,
            "TE" if value.double().is_none() && header.stated(Slot::Event).is_none() => "EV",
            "KO" if header.is_go() && header.stated(Slot::Komi).is_none() => "KM",
            _ => continue,
        };
        changes.add(FindingKind::InvalidValue, property.event, || {
            format!("renamed `{}` to `{name}`", property.name)
        });
        property.rename(name);
    }
}

/// Converts what older versions wrote in another way, and takes out names that are not all capitals.
/// Other games than Go need such names, so they keep them.
pub(super) fn modernise(node: &mut Node<'_>, original: Dialect, changes: &mut Findings) {
    if !original.is_go {
        return;
    }
    for property in &mut node.properties {
        let points = || {
            property
                .items
                .iter()
                .map(|item| Point::from_sgf(item.value().raw()))
                .collect::<Option<Vec<_>>>()
        };
        if !property.name.bytes().all(|byte| byte.is_ascii_uppercase()) {
            changes.add(FindingKind::IrregularName, property.event, || {
                "moved a property whose name is not all capitals to the comment".into()
            });
            node.notes.take(property);
        } else if let Some(name) = successor(property.name.as_bytes()) {
            let (points, old) = (points(), property.name.clone());
            changes.add(
                FindingKind::VersionMismatch,
                property.event,
                || match points {
                    Some(_) => format!("converted `{old}` to `{name}`"),
                    None => format!("moved `{old}` to the comment"),
                },
            );
            let Some(points) = points else {
                node.notes.take(property);
                continue;
            };
            property.rename(name);
            if name == "LB" {
                for (index, (item, point)) in property.items.iter_mut().zip(points).enumerate() {
                    let letter = ('A'..='Z').nth(index);
                    item.set(format!(
                        "{point}:{}",
                        letter.map_or_else(|| (index + 1).to_string(), String::from)
                    ));
                }
            }
        } else if property.name == "VW"
            && original.is_old()
            && let Some(&[from, to]) = points().as_deref()
        {
            changes.add(FindingKind::VersionMismatch, property.event, || {
                "converted the corners of `VW` to a range".into()
            });
            property.items.truncate(1);
            property.items[0].set(format!("{from}:{to}"));
        }
    }
}
