//! Text as a cell of CSV.

/// Appends one cell, quoted as RFC 4180 asks. Text that a spreadsheet would run gets a `'` in front.
///
/// ```
/// let mut cell = Vec::new();
/// kifu_output::append_csv_text(r#"=HYPERLINK("x")"#, &mut cell);
/// assert_eq!(cell, br#""'=HYPERLINK(""x"")""#);
/// ```
#[inline]
pub fn append_csv_text(text: &str, output: &mut Vec<u8>) {
    // Spreadsheets split at `;` or a tab in some locales, which could expose a formula.
    const SPECIAL: [u8; 6] = *b",\"\n\r;\t";
    // With no early exit, the compiler tests many bytes at once.
    let is_special = |byte| SPECIAL.iter().fold(false, |is, &it| is | (byte == it));
    let has_special = text.bytes().fold(false, |has, byte| has | is_special(byte));
    let guard: &[u8] = if is_formula(text) { b"'" } else { b"" };
    if guard.is_empty() && !text.is_empty() && !has_special {
        return output.extend_from_slice(text.as_bytes());
    }
    output.push(b'"');
    output.extend_from_slice(guard);
    for piece in text.split_inclusive('"') {
        output.extend_from_slice(piece.as_bytes());
        if piece.ends_with('"') {
            output.push(b'"');
        }
    }
    output.push(b'"');
}

/// Whether a spreadsheet would run `text`. It would not run `-5.5`, or the `-` of standard input.
fn is_formula(text: &str) -> bool {
    match text.trim_ascii_start().as_bytes() {
        [b'=' | b'@', ..] => true,
        [b'+' | b'-', rest @ ..] => !rest.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'.')),
        _ => false,
    }
}
