//! Any bytes as an input: no panic, and the same streams and faults however the bytes arrive.

use std::io::{self, Read};
use std::ops::ControlFlow;

use kifu_input::{Error, Options, Reader};

/// A few bytes can unpack to terabytes, so reading stops after this many.
const BUDGET: usize = 1 << 20;

/// Checks the invariants on one input.
pub fn check(data: &[u8]) {
    let mut reader = Reader::new(&Options::new(["sgf"]));
    let at_once = read(&mut reader, data);
    let dripped = read(&mut reader, Drip(data));
    assert!(
        at_once == dripped,
        "short reads or reused buffers changed the result"
    );
}

/// Each stream's name and bytes, and whether a fault ended it. A fault alone has no bytes.
fn read(reader: &mut Reader, input: impl Read) -> Vec<(String, Vec<u8>, bool)> {
    let (mut items, mut spent) = (Vec::new(), 0);
    let _ = reader.read_from("in", input, |item| {
        let mut bytes = Vec::new();
        let (name, failed) = match item {
            Ok(mut stream) => {
                let result = stream.by_ref().take(BUDGET as u64).read_to_end(&mut bytes);
                let error = result
                    .as_ref()
                    .err()
                    .map(|e| Error::from_io(e).expect("a named error"));
                assert!(error.is_none_or(|error| error.name() == stream.name()));
                (stream.name().to_owned(), error.is_some())
            }
            Err(error) => {
                assert!(!error.to_string().contains(char::is_control));
                (error.name().to_owned(), true)
            }
        };
        assert!(name == "in" || name.starts_with("in!"));
        spent += name.len() + bytes.len();
        items.push((name, bytes, failed));
        if spent < BUDGET {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    items
}

/// Gives a few bytes at a time, as a slow pipe does.
struct Drip<'a>(&'a [u8]);

impl Read for Drip<'_> {
    fn read(&mut self, buf: &mut [u8]) -> io::Result<usize> {
        let room = buf.len().min(1 + self.0.len() % 7);
        self.0.read(&mut buf[..room])
    }
}
