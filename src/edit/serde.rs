//! A document is serialized as its SGF, so that no byte is lost and no format has to nest.

use std::fmt;

use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde::ser::{self, Serializer};
use serde::{Deserialize, Serialize};

use super::Document;
use super::save::{pack, unpack};

/// The saved bytes. In a format for people, such as JSON, they are a string if they are UTF-8.
///
/// A game that can be read only with [`Options::charset`](crate::Options::charset) gets a `CA`.
/// One whose charset is an unsure guess that its own bytes would not lead to is an error.
impl Serialize for Document {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let saved = pack(self).map_err(ser::Error::custom)?;
        match str::from_utf8(&saved) {
            Ok(text) if serializer.is_human_readable() => serializer.serialize_str(text),
            _ => serializer.serialize_bytes(&saved),
        }
    }
}

/// One game of SGF, as a string or as bytes. A damaged one is repaired.
impl<'de> Deserialize<'de> for Document {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(Sgf)
        } else {
            deserializer.deserialize_byte_buf(Sgf)
        }
    }
}

struct Sgf;

impl<'de> Visitor<'de> for Sgf {
    type Value = Document;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one game of SGF, as a string or as bytes")
    }

    fn visit_bytes<E: de::Error>(self, sgf: &[u8]) -> Result<Document, E> {
        unpack(sgf).map_err(E::custom)
    }

    fn visit_str<E: de::Error>(self, sgf: &str) -> Result<Document, E> {
        self.visit_bytes(sgf.as_bytes())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut bytes: A) -> Result<Document, A::Error> {
        let sgf = std::iter::from_fn(|| bytes.next_element().transpose());
        self.visit_bytes(&sgf.collect::<Result<Vec<u8>, _>>()?)
    }
}
