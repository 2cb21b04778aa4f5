//! What the specification says of properties beyond their types and roles, as tables.

use std::ops::RangeInclusive;

/// The properties that hold until a later node has them again.
pub(crate) const INHERITED: [&str; 2] = ["DD", "VW"];

/// Properties of which a node may have only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Annotation {
    OfMove,
    OfPosition,
}

impl Annotation {
    pub(crate) const COUNT: usize = 2;

    pub(crate) fn of(name: &str) -> Option<Annotation> {
        match name {
            "BM" | "DO" | "IT" | "TE" => Some(Annotation::OfMove),
            "DM" | "GB" | "GW" | "UC" => Some(Annotation::OfPosition),
            _ => None,
        }
    }
}

/// Whether the property may stand only in a node with a move.
pub(crate) fn needs_move(name: &str) -> bool {
    name == "KO" || Annotation::of(name) == Some(Annotation::OfMove)
}

/// Properties among which a node may name a point only once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    Setup,
    Shapes,
    Territory,
    Labels,
    Dimmed,
    View,
}

impl Layer {
    pub(crate) const COUNT: usize = 6;

    pub(crate) fn of(name: &str) -> Option<Layer> {
        Some(match name {
            "AB" | "AE" | "AW" => Layer::Setup,
            "CR" | "MA" | "SL" | "SQ" | "TR" => Layer::Shapes,
            "TB" | "TW" => Layer::Territory,
            "LB" => Layer::Labels,
            "DD" => Layer::Dimmed,
            "VW" => Layer::View,
            _ => return None,
        })
    }
}

/// The numbers that the property takes, if not all.
pub(crate) fn range(name: &str) -> Option<RangeInclusive<i64>> {
    Some(match name {
        "FF" => 1..=4,
        "GM" => 1..=40,
        // FF[4] starts at 2, but most servers write 0 for an even game and 1 for one without komi.
        "HA" => 0..=52 * 52,
        "PM" => 0..=2,
        "ST" => 0..=3,
        _ => return None,
    })
}

/// The version of the format that brought in a property of FF\[4\].
pub(crate) fn first_version(name: &str) -> u8 {
    match name {
        "AP" | "AR" | "CA" | "DD" | "OT" | "PM" | "SQ" | "ST" => 4,
        "AN" | "BT" | "CP" | "CR" | "DM" | "DO" | "HO" | "IT" | "KO" | "LB" | "LN" | "MA"
        | "MN" | "OB" | "ON" | "OW" | "RU" | "TR" | "UC" | "WT" => 3,
        _ => 1,
    }
}

/// What FF\[3\] and FF\[4\] have in place of an older property. The others that they dropped
/// count as private.
pub(crate) fn successor(name: &[u8]) -> Option<&'static str> {
    match name {
        b"L" => Some("LB"),
        b"M" => Some("MA"),
        _ => None,
    }
}

/// The name that FF\[4\] demands in `RU` for these rules of Go, if they have one.
pub(crate) fn mandatory_rules_name(text: &str) -> Option<&'static str> {
    const NAMES: [(&str, &str); 6] = [
        ("aga", "AGA"),
        ("goe", "GOE"),
        ("ing", "GOE"),
        ("japanese", "Japanese"),
        ("new zealand", "NZ"),
        ("nz", "NZ"),
    ];
    let found = NAMES
        .iter()
        .find(|(spelling, _)| spelling.eq_ignore_ascii_case(text.trim()));
    found.map(|&(_, name)| name)
}
