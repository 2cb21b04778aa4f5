//! Properties whose names FF\[4\] does not have, or uses for something else.

use super::node::{Item, Node};
use super::value::plain_komi;
use crate::board::point::Point;
use crate::check::dialect::Dialect;
use crate::check::finding::{FindingKind, Findings};
use crate::info::date::Date;
use crate::info::header::Slot;
use crate::info::{GameInfo, handicap};
use crate::property::blank::is_blank;
use crate::property::points::old_view;
use crate::property::restrictions::{range, successor};

/// The properties that portals write for game information, as in `TE[spring cup]KO[6.5]`, each with
/// FF\[4\]'s name. These are the ones that this game's information is read from.
pub(super) fn portal_names(info: &GameInfo<'_>) -> Vec<(&'static str, &'static str)> {
    let header = info.header();
    let is_date = |slot| {
        header
            .stated(slot)
            .is_some_and(|text| Date::find(&text).is_some())
    };
    let is_handicap = |slot| {
        let stones = header.stated(slot).and_then(|text| handicap::find(&text));
        stones.is_some_and(|stones| range("HA").is_some_and(|all| all.contains(&stones.into())))
    };
    let has_event =
        header.stated(Slot::Event).is_none() && header.stated(Slot::PortalEvent).is_some();
    let komi = header
        .stated(Slot::PortalKomi)
        .and_then(|text| plain_komi(info, &text));
    let names = [
        (
            "TE",
            "EV",
            has_event && info.event() == header.stated(Slot::PortalEvent),
        ),
        (
            "RD",
            "DT",
            !is_date(Slot::Date) && is_date(Slot::PortalDate),
        ),
        (
            "KO",
            "KM",
            info.is_go() && header.stated(Slot::Komi).is_none() && komi.is_some(),
        ),
        (
            "HD",
            "HA",
            info.is_go() && !is_handicap(Slot::Handicap) && is_handicap(Slot::PortalHandicap),
        ),
    ];
    let read = names.into_iter().filter(|&(.., is_read)| is_read);
    read.map(|(portal, usual, _)| (portal, usual)).collect()
}

/// Takes a node of the header, and the [`portal_names`].
pub(super) fn rename_portal_properties(
    node: &mut Node<'_>,
    names: &[(&'static str, &'static str)],
    changes: &mut Findings,
) {
    for &(portal, usual) in names {
        for mut unread in node.properties.extract_if(.., |found| found.name == usual) {
            changes.add(FindingKind::InvalidValue, unread.event, || {
                format!("took out `{usual}`, for which `{portal}` stands")
            });
            unread.items.retain(|item| !is_blank(item.value()));
            node.notes.take(&mut unread);
        }
        for property in node
            .properties
            .iter_mut()
            .filter(|found| found.name == portal)
        {
            let is_annotation = |item: &Item<'_>| {
                is_blank(item.value()) || (portal == "TE" && item.value().double().is_some())
            };
            if !property.items.iter().all(is_annotation) {
                changes.add(FindingKind::InvalidValue, property.event, || {
                    format!("renamed `{portal}` to `{usual}`")
                });
                property.rename(usual);
            }
        }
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
        }
    }
    if original.has_corners_in_view() {
        join_corners(node, changes);
    }
}

/// In FF\[4\], `VW[aa][dd]` would show two points and not the rectangle between them.
fn join_corners(node: &mut Node<'_>, changes: &mut Findings) {
    let views = node
        .properties
        .iter_mut()
        .filter(|found| found.name == "VW");
    let mut items = Vec::from_iter(views.flat_map(|view| &mut view.items));
    let Some(view) = old_view(&Vec::from_iter(items.iter().map(|item| item.value()))) else {
        return;
    };
    let (first, second) = (items[0].event, items[1].event);
    items[0].set(view.to_string());
    changes.add(FindingKind::VersionMismatch, first, || {
        "converted the corners of `VW` to a range".into()
    });
    for property in &mut node.properties {
        property.items.retain(|item| item.event != second);
    }
}
