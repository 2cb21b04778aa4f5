//! A game's events, one a line.

use kifu::{Error, Event};
use kifu_output::printable;

use crate::{Record, append};

/// A `#` line that names the game, and then each event's offset, depth, kind and text, with tabs
/// between. A value's text is a JSON string.
pub fn events(record: &Record<'_>, output: &mut Vec<u8>) -> Result<(), Error> {
    let (source, number) = (printable(record.source()), record.game().number());
    append::display(format_args!("# {source}, game {number}\n"), output);
    let mut events = record.game().events();
    while let Some(event) = events.next() {
        append::integer(events.span().start, output);
        output.push(b'\t');
        append::integer(events.depth(), output);
        match event? {
            Event::StartVariation => output.extend_from_slice(b"\tStartVariation"),
            Event::Node => output.extend_from_slice(b"\tNode"),
            Event::EndVariation => output.extend_from_slice(b"\tEndVariation"),
            Event::Property(ident) => {
                output.extend_from_slice(b"\tProperty\t");
                output.extend_from_slice(printable(&ident.name()).as_bytes());
            }
            Event::Value(value) => {
                output.extend_from_slice(b"\tValue\t");
                append::json_string(&value.text(), output);
            }
        }
        output.push(b'\n');
    }
    Ok(())
}
