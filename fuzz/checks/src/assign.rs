//! Assignments: lines are judged one by one, and normalising changes no key or value.

use kifu_minilang::assign::parse;

/// Asserts the invariants for any bytes.
pub fn check(data: &[u8]) {
    let Ok(text) = kifu_minilang::decode(data) else {
        return;
    };
    let unix = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let lines: Vec<_> = unix.split_terminator(['\n', '\r']).collect();
    // The space keeps a byte order mark in the middle of the text from becoming a leading one.
    let malformed: Vec<u64> = (1..)
        .zip(&lines)
        .filter_map(|(number, line)| parse(&format!(" {line}")).is_err().then_some(number))
        .collect();

    match parse(&text) {
        Ok(document) => {
            assert!(malformed.is_empty());
            let normal = document.to_string();
            assert_eq!(normal.matches('\n').count(), lines.len());
            assert_eq!(parse(&normal), Ok(document));
        }
        Err(errors) => {
            assert!(errors.iter().map(|error| error.line()).eq(malformed));
            for error in errors {
                let excerpt = error.excerpt(&text).unwrap_or_default().replace('\n', "");
                assert!(!format!("{error}{excerpt}").contains(char::is_control));
            }
        }
    }
}
