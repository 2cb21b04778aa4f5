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

const TEXTS: [&str; 14] = [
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
    "(;AB[(PB[",
    "\x1B$B4]",
];

/// How many of [`NAMES`] can start a variation without making it look like a game.
const VARIATION_NAMES: usize = 5;

/// The events of a game whose root starts with the property `first`, and has no move.
pub(super) fn game<'a>(u: &mut Unstructured<'a>, first: &'a str) -> Result<Vec<Event<'a>>> {
    let property = |name| Event::Property(Ident::new(name).unwrap());
    let mut events = vec![
        Event::StartVariation,
        Event::Node,
        property(first),
        Event::Value(Value::literal("1")),
    ];
    let mut used = vec![first, "B", "W"];
    let mut names = NAMES.len();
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
                (used, names) = (Vec::new(), NAMES.len());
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
                (used, names) = (Vec::new(), VARIATION_NAMES);
                events.extend([Event::StartVariation, Event::Node]);
            }
        }
    }
    Ok(events)
}

pub(super) fn write<'a>(events: impl IntoIterator<Item = Event<'a>>) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new());
    events
        .into_iter()
        .for_each(|event| writer.write_event(event).unwrap());
    writer.into_inner()
}
