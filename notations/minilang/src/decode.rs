//! From the bytes of a file to text.

use std::borrow::Cow;

use crate::cursor::Cursor;
use crate::error::{Error, ErrorKind};

/// Reads `bytes` as UTF-8, which is borrowed, or as UTF-16 if they begin with its byte order mark.
///
/// ```
/// assert_eq!(kifu_minilang::decode(b"\xff\xfeo\0k\0")?, "ok");
/// assert_eq!(kifu_minilang::decode(b"Niccol\xf2").unwrap_err().column(), 7);
/// # Ok::<(), kifu_minilang::Error>(())
/// ```
///
/// # Errors
///
/// [`ErrorKind::Encoding`], at the first character that cannot be read.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes).map(Cow::Owned),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes).map(Cow::Owned),
        _ => utf8(bytes).map(Cow::Borrowed),
    }
}

fn utf8(bytes: &[u8]) -> Result<&str, Error> {
    str::from_utf8(bytes).map_err(|error| {
        let (read, rest) = bytes.split_at(error.valid_up_to());
        let message = format!("expected UTF-8, found the byte 0x{:02X}", rest[0]);
        error_after(&String::from_utf8_lossy(read), message).hint("save the file as UTF-8")
    })
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Error> {
    let broken = |read: &str| error_after(read, "expected UTF-16, found half a character".into());
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for c in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(c.map_err(|_| broken(&text))?);
    }
    match odd_byte {
        [] => Ok(text),
        _ => Err(broken(&text)),
    }
}

fn error_after(read: &str, message: String) -> Error {
    let mut cursor = Cursor::new(read);
    cursor.skip_while(|_| true);
    Error::new(ErrorKind::Encoding, cursor.position(), message)
}
