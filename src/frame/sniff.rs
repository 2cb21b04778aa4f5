//! Says what text looks like, when it is not SGF.

/// Where in the start of a file a mark must stand.
enum Place {
    Start,
    Anywhere,
}

use Place::{Anywhere, Start};

/// The first match wins. Letters match in either case.
const FORMATS: &[(Place, &[u8], &str)] = &[
    (Start, b"\x1f\x8b", "gzip data"),
    (Start, b"BZh", "bzip2 data"),
    (Start, b"\xfd7zXZ", "xz data"),
    (Start, b"\x28\xb5\x2f\xfd", "zstd data"),
    (Start, b"PK\x03\x04", "a zip archive"),
    (Start, b"7z\xbc\xaf", "a 7z archive"),
    (Start, b"Rar!", "a RAR archive"),
    (Start, b"%PDF", "a PDF document"),
    (Start, b"\x89PNG", "a PNG image"),
    (Start, b"\xff\xd8\xff", "a JPEG image"),
    (
        Start,
        b"\0\x05\x16\x07",
        "macOS's binary record of a file's attributes",
    ),
    (
        Start,
        b"version https://git-lfs",
        "a Git LFS pointer in place of the file",
    ),
    (Start, b"\\HS", "a GIB game record (Tygem)"),
    (Anywhere, b"\\[GAME", "a GIB game record (Tygem)"),
    (Start, b"[Header]", "a UGF game record (Pandanet)"),
    (Anywhere, b"\nPMAB", "an NGF game record (WBaduk)"),
    (Anywhere, b"\nPMAC", "an NGF game record (WBaduk)"),
    (Anywhere, b"<!doctype html", "an HTML page"),
    (Anywhere, b"<html", "an HTML page"),
    (Anywhere, b"<body", "an HTML page"),
    (Anywhere, b"[Event \"", "a PGN chess record"),
    (Anywhere, b"[White \"", "a PGN chess record"),
    (Start, b"1. ", "a PGN chess record"),
    (Start, b"<?xml", "XML"),
    (Start, b"<", "HTML or XML"),
    (Start, b"{\\rtf", "an RTF document"),
    (Start, b"{", "JSON"),
    (Start, b"[{", "JSON"),
    (Anywhere, b"\0", "binary data"),
];

/// Names the format that starts with `head`, which has no white space or BOM before it.
pub(super) fn looks_like(head: &[u8]) -> &'static str {
    let known = FORMATS.iter().find(|(place, mark, _)| {
        let places = if matches!(place, Start) {
            1
        } else {
            head.len()
        };
        head.windows(mark.len())
            .take(places)
            .any(|bytes| bytes.eq_ignore_ascii_case(mark))
    });
    let controls = head
        .iter()
        .filter(|byte| matches!(byte, ..b'\t' | 0x0E..0x1A))
        .count();
    match known {
        Some((_, _, name)) => name,
        None if controls * 32 > head.len() => "binary data",
        None => "plain text",
    }
}
