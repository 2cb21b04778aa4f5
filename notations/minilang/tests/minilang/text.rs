//! What the languages share: encodings, positions and excerpts.

use kifu_minilang::{Error, ErrorKind, assign, decode, maraffone};

fn first_error(text: &str) -> Error {
    assign::parse(text).unwrap_err().remove(0)
}

#[test]
fn utf16_is_read_in_both_byte_orders() {
    let text = "x = 'ò🂡'";
    let units = || [0xfeff].into_iter().chain(text.encode_utf16());
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<_> = units().flat_map(order).collect();
        assert_eq!(decode(&bytes).unwrap(), text);
    }
}

#[test]
fn a_bad_encoding_is_placed() {
    for bytes in [
        &b"a\r\nb\xf2"[..],
        b"\xff\xfe\n\0b\0c",
        b"\xff\xfe\n\0b\0\0\xd8",
    ] {
        let error = decode(bytes).unwrap_err();
        assert_eq!(
            (error.kind(), error.line(), error.column()),
            (ErrorKind::Encoding, 2, 2)
        );
    }
}

#[test]
fn columns_count_characters_and_lines_end_in_any_way() {
    let error = maraffone::parse("\u{feff}MARAFFONE\r{\r\n\nCOPPIE: Éòà ;").unwrap_err();
    assert_eq!((error.line(), error.column()), (4, 13));
    assert_eq!(first_error("\u{feff}x y").column(), 3);
}

#[test]
fn an_excerpt_is_short_inert_and_aligned() {
    let text = "\u{feff}\tx='碁' \x1b[2J\ny=''";
    let error = first_error(text);
    assert_eq!(
        error.message(),
        "expected the end of the line, found `\\u{1b}`"
    );
    assert_eq!(
        error.excerpt(text).unwrap(),
        " x='碁' \u{fffd}[2J\n        ^"
    );

    let text = format!("x='{0}' {0}", "a".repeat(1000));
    let error = first_error(&text);
    assert!(error.message().len() < 100);
    assert!(error.excerpt(&text).unwrap().len() < 200);
    assert_eq!(error.excerpt("another text"), None);
}
