//! Numbers and JSON strings, appended to a game's output.

use std::fmt::Display;
use std::io::Write;

pub(crate) fn integer(value: impl itoa::Integer, output: &mut Vec<u8>) {
    output.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}

pub(crate) fn display(value: impl Display, output: &mut Vec<u8>) {
    // Writing to a `Vec` cannot fail.
    let _ = write!(output, "{value}");
}

/// Beyond what JSON demands, this escapes DEL and the C1 controls, which terminals obey, and the
/// Unicode line separators, at which some readers of JSON Lines would split.
pub(crate) fn json_string(text: &str, output: &mut Vec<u8>) {
    output.push(b'"');
    let mut rest = text;
    while let Some(at) = rest
        .bytes()
        .position(|byte| MAY_NEED_ESCAPE[usize::from(byte)])
    {
        let (plain, from_there) = rest.split_at(at);
        output.extend_from_slice(plain.as_bytes());
        let mut characters = from_there.chars();
        match characters.next().unwrap_or_default() {
            '"' => output.extend_from_slice(br#"\""#),
            '\\' => output.extend_from_slice(br"\\"),
            '\n' => output.extend_from_slice(br"\n"),
            c if c.is_control() || matches!(c, '\u{2028}' | '\u{2029}') => {
                display(format_args!(r"\u{:04x}", u32::from(c)), output);
            }
            c => output.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes()),
        }
        rest = characters.as_str();
    }
    output.extend_from_slice(rest.as_bytes());
    output.push(b'"');
}

/// The first bytes of the characters that [`json_string`] escapes.
const MAY_NEED_ESCAPE: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = matches!(byte as u8, ..b' ' | b'"' | b'\\' | 0x7f | 0xc2 | 0xe2);
        byte += 1;
    }
    table
};
