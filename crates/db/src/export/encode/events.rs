//! A game's events, one a line.

use std::io::{self, Write};

use kifu::{Error, Event};
use kifu_output::{printable, write_json};

use crate::record::Record;

/// A `#` line that names the game, and then each event's offset, depth, kind and text, with tabs
/// between. A value's text is a JSON string.
pub fn events(record: &Record<'_>, output: &mut Vec<u8>) -> Result<(), Error> {
    write_events(record, output).expect("a Vec takes any write");
    record.game().error().map_or(Ok(()), Err)
}

/// Writes the events up to any error.
pub(super) fn write_events(record: &Record<'_>, output: &mut impl Write) -> io::Result<()> {
    let (source, number) = (printable(record.source()), record.game().number());
    writeln!(output, "# {source}, game {number}")?;
    let mut events = record.game().events();
    while let Some(Ok(event)) = events.next() {
        write_json(&events.span().start, &mut *output)?;
        output.write_all(b"\t")?;
        write_json(&events.depth(), &mut *output)?;
        match event {
            Event::StartVariation => output.write_all(b"\tStartVariation")?,
            Event::Node => output.write_all(b"\tNode")?,
            Event::EndVariation => output.write_all(b"\tEndVariation")?,
            Event::Property(name) => {
                output.write_all(b"\tProperty\t")?;
                output.write_all(&name.name_bytes())?;
            }
            Event::Value(value) => {
                output.write_all(b"\tValue\t")?;
                write_json(&*value.text(), &mut *output)?;
            }
        }
        output.write_all(b"\n")?;
    }
    Ok(())
}
