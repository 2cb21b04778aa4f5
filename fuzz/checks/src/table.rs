//! Tables of replacements: an error is safe to print, and a cell that is quoted reads back.

use kifu_db::edit::Table;

/// Asserts the invariants for any bytes.
pub fn check(data: &[u8]) {
    if let Err(error) = Table::parse(data) {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
    let text = String::from_utf8_lossy(data).replace(['\0', '\r', '\''], "");
    let cell = text.replace('"', "\"\"");
    for delimiter in [',', ';', '\t'] {
        let saved = format!("sep={delimiter}\r\n\"{cell}\"{delimiter}\"x{cell}\"\r\n");
        let table = Table::parse(saved.as_bytes()).unwrap();
        assert_eq!(table.get(&text), Some(format!("x{text}").trim()));
    }
}
