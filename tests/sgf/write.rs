//! The writer.

use kifu::{Event, Writer};

use crate::RECOVER;

fn rewrite(input: impl AsRef<[u8]>, declare: bool) -> String {
    let mut writer = Writer::new(Vec::new()).declare_utf8(declare);
    for event in RECOVER.events(input.as_ref()) {
        writer.write_event(event.unwrap()).unwrap();
    }
    String::from_utf8(writer.into_inner()).unwrap()
}

#[test]
fn the_root_and_each_variation_get_a_line() {
    let written = rewrite("( ;GM[1] ;B[pd];W[dp] (;B[pp]) (;B[dd]) ) (;)", false);
    assert_eq!(written, "(;GM[1]\n;B[pd];W[dp]\n(;B[pp])\n(;B[dd]))\n(;)\n");
}

#[test]
fn values_keep_their_escapes_and_gain_missing_ones() {
    assert_eq!(
        rewrite(r"(;AP[a\:b:1]X[\u003c]C[a [b] c])", false),
        "(;AP[a\\:b:1]X[\\u003c]C[a [b\\] c])\n"
    );
    assert_eq!(
        rewrite("(;C[a\r\nb\\\r\nc\rd])", false),
        "(;C[a\nb\\\nc\nd])\n"
    );
}

#[test]
fn converted_text_is_declared_as_utf8() {
    assert_eq!(
        rewrite(b"(;CA[SJIS]PB[\x8F\\\x95]])", false),
        "(;CA[UTF-8]PB[十評])\n"
    );
    // The caller may go on to add text that the declared charset cannot hold.
    assert_eq!(
        rewrite("(;CA[Shift_JIS];CA[UTF-16])", false),
        "(;CA[UTF-8]\n;CA[UTF-8])\n"
    );
    assert_eq!(rewrite("(;CA[utf8])", false), "(;CA[utf8])\n");
    assert_eq!(
        rewrite("(;CA[ISO-8859-1]GM[1])(;GM[1];)", true),
        "(;CA[UTF-8]GM[1])\n(;GM[1]CA[UTF-8]\n;)\n"
    );
}

#[test]
fn an_event_out_of_order_is_refused_and_not_written() {
    let mut writer = Writer::new(Vec::new());
    writer.write_event(Event::StartVariation).unwrap();
    let error = writer.write_event(Event::EndVariation).unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::InvalidInput);
    assert_eq!(writer.into_inner(), b"(");
}
