//! Values as JSON that is also safe in a terminal and in JSON Lines.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

/// Writes a value as compact JSON.
///
/// Beyond what JSON demands, this escapes DEL and the C1 controls, which terminals obey, and the
/// Unicode line separators, at which some readers of JSON Lines would split.
///
/// ```
/// let mut json = Vec::new();
/// kifu_output::write_json(&["a\n\t\"b\"\u{9b}é\u{2028}"], &mut json)?;
/// assert_eq!(json, r#"["a\n\t\"b\"\u009bé\u2028"]"#.as_bytes());
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn write_json(value: &(impl Serialize + ?Sized), output: impl Write) -> io::Result<()> {
    Ok(value.serialize(&mut Serializer::with_formatter(output, NoControls))?)
}

/// As [`write_json`], with a line end.
///
/// # Panics
///
/// The value has no form in JSON, as a map with keys that are not text has none.
pub fn json_line(value: &impl Serialize) -> Vec<u8> {
    let mut json = Vec::new();
    write_json(value, &mut json).expect("the value has a form in JSON");
    json.push(b'\n');
    json
}

struct NoControls;

impl Formatter for NoControls {
    #[inline]
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        output: &mut W,
        mut text: &str,
    ) -> io::Result<()> {
        // No early exit, so that the loop is vectorised. These are the characters' first bytes.
        let may_start = |byte| (byte == 0x7f) | (byte == 0xc2) | (byte == 0xe2);
        if text.bytes().fold(false, |any, byte| any | may_start(byte)) {
            let is_escaped =
                |&(_, c): &_| matches!(c, '\u{7f}'..='\u{9f}' | '\u{2028}' | '\u{2029}');
            while let Some((at, character)) = text.char_indices().find(is_escaped) {
                write!(output, r"{}\u{:04x}", &text[..at], u32::from(character))?;
                text = &text[at + character.len_utf8()..];
            }
        }
        output.write_all(text.as_bytes())
    }
}
