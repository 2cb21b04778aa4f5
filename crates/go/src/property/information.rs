//! Which properties speak of the whole game, and not of a move or a position.

use kifu::Value;
use kifu::properties::{Definition, Role, lookup};

use super::blank::is_blank;

/// What servers and collections write in a root as game information, though FF\[4\] lacks it.
#[rustfmt::skip]
const OTHER_INFORMATION: [&[u8]; 14] = [
    b"BC", b"DTX", b"GK", b"HD", b"JD", b"LC", b"LT", b"MULTIGOGM", b"OH", b"RD", b"RL", b"TC", b"TT",
    b"WC",
];

/// Whether a property is game information in a root, though not by FF\[4\].
pub fn is_other_information(name: &[u8], value: Value<'_>) -> bool {
    match name {
        // A portal's `TE` is the event, but `TE[1]` marks a tesuji.
        b"TE" => value.double().is_none(),
        b"KO" => true,
        _ => OTHER_INFORMATION.contains(&name),
    }
}

/// The role of any property. A private one may stand anywhere.
pub(crate) fn role_of(name: &str) -> Role {
    lookup(name.as_bytes()).map_or(Role::Any, Definition::role)
}

/// The same for a property of a root.
pub(crate) fn role_in_root(name: &str, value: Value<'_>) -> Role {
    let is_of_move = role_of(name) == Role::Move && is_blank(value);
    if is_other_information(name.as_bytes(), value) && !is_of_move {
        Role::GameInfo
    } else {
        role_of(name)
    }
}
