//! Arbitrary games, as events.

use arbitrary::{Result, Unstructured};
use kifu::{Event, Ident, Value, Writer};

const NAMES: [&str; 10] = [
    "B",
    "W",
    "C",
    "AB",
    "LB",
    "PB",
    "GC",
    "GN",
    "GM",
    "MULTIGOGM",
];

const TEXTS: [&str; 12] = [
    "pd",
    "",
    "1",
    "a]b",
    "[5k]: hi :)",
    "dir\\",
    "(;GM[1",
    "(;B[aa])",
    "十:評",
    "é]",
    "a\r\nb\t",
    "x[",
];

/// The events of a game whose root starts with the property `first`. Nodes other than the root
/// take their properties from the first `names` of [`NAMES`].
pub(super) fn game<'a>(
    u: &mut Unstructured<'a>,
    first: &'a str,
    names: usize,
) -> Result<Vec<Event<'a>>> {
    let property = |name| Event::Property(Ident::new(name).unwrap());
    let mut events = vec![
        Event::StartVariation,
        Event::Node,
        property(first),
        Event::Value(Value::literal("1")),
    ];
    let mut used = vec![first];
    let mut depth = 1;
    while depth > 0 {
        let is_in_node = events.last() != Some(&Event::EndVariation);
        // Input that has run out gives zeros, so the game ends.
        match u.int_in_range(0..=7)? {
            0 => {
                depth -= 1;
                events.push(Event::EndVariation);
            }
            2 | 3 if is_in_node => {
                used.clear();
                events.push(Event::Node);
            }
            4.. if is_in_node => {
                let name = *u.choose(&NAMES[..names])?;
                if !used.contains(&name) {
                    used.push(name);
                    events.push(property(name));
                    for _ in 0..u.int_in_range(1..=2)? {
                        let text = if u.ratio(1, 4)? {
                            u.arbitrary()?
                        } else {
                            *u.choose(&TEXTS)?
                        };
                        events.push(Event::Value(Value::literal(text)));
                    }
                }
            }
            _ => {
                depth += 1;
                used.clear();
                events.extend([Event::StartVariation, Event::Node]);
            }
        }
    }
    Ok(events)
}

/// For [`game`]: any property, anywhere.
pub(super) const ANY_NAME: usize = NAMES.len();

/// For [`game`]: nothing that would make a variation look like a game.
pub(super) const NO_ROOT_NAMES: usize = 5;

pub(super) fn write<'a>(events: impl IntoIterator<Item = Event<'a>>) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new());
    events
        .into_iter()
        .for_each(|event| writer.write_event(event).unwrap());
    writer.into_inner()
}
