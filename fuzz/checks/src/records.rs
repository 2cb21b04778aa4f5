//! GIB, NGF, UGF and OGS: whatever is converted is one game of valid SGF with its moves on the board, and
//! every message names a line of the file and is safe to print.

use std::io::BufReader;

use kifu::{Charset, Event, Options};
pub use kifu_go::records::Format;
use kifu_go::records::{OgsReader, convert};
use kifu_go::{GameInfo, Target};

/// Asserts the invariants for any bytes.
pub fn check(data: &[u8], format: Format) {
    Format::from_start(data);
    let lines = 1 + data.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64;
    let check_message = |line: u64, message: String| {
        assert!((1..=lines).contains(&line), "line {line}: {message}");
        assert!(!message.contains(char::is_control), "{message:?}");
    };
    let may_be_upload = format == Format::Ogs && has_upload(data);
    for charset in [None, Charset::from_name("Shift_JIS")] {
        let mut records = 0;
        for record in convert(data, format, charset) {
            records += 1;
            match record {
                Ok(record) => {
                    // The SGF that a user uploaded to OGS keeps its faults of Go.
                    match may_be_upload {
                        true => assert!(kifu::games(record.sgf().as_bytes()).count() > 0),
                        false => check_sgf(record.sgf()),
                    }
                    for warning in record.warnings() {
                        check_message(warning.line(), warning.to_string());
                    }
                }
                Err(error) => check_message(error.line(), error.to_string()),
            }
        }
        assert!(records > 0);
    }
}

/// As [`check`]. Also, the records of a stream are the same however its bytes arrive, and their
/// moves are the same by the shortcut as by the JSON parser.
pub fn check_ogs(data: &[u8]) {
    let records = |read_size| {
        let mut reader = OgsReader::new(BufReader::with_capacity(read_size, data));
        let mut records = Vec::new();
        while let Some(record) = reader.next_record().unwrap() {
            records.push((record.line(), record.bytes().to_vec()));
        }
        records
    };
    assert_eq!(records(1), records(data.len().max(1)));
    let games = |json: &str| -> Vec<_> {
        let records = convert(json.as_bytes(), Format::Ogs, None);
        records
            .map(|record| Some(record.ok()?.sgf().replace(' ', "")))
            .collect()
    };
    let json = String::from_utf8_lossy(data);
    // The shortcut takes no space before the colon.
    assert_eq!(
        games(&json),
        games(&json.replace("\"moves\":", "\"moves\" :"))
    );
    check(data, Format::Ogs);
}

/// The NULs are those of UTF-16.
fn has_upload(json: &[u8]) -> bool {
    (String::from_utf8_lossy(json).replace('\0', "")).contains("_sgf")
}

fn check_sgf(sgf: &str) {
    for recover in [false, true] {
        let games: Vec<_> = Options::new()
            .recover(recover)
            .games(sgf.as_bytes())
            .collect();
        let [Ok(game)] = &games[..] else {
            panic!("{sgf} is not one game");
        };
        assert_eq!(game.repairs().count(), 0, "{sgf}");
        let size = GameInfo::read(game).unwrap().size().unwrap();
        let mut in_move = false;
        for event in game.events() {
            match event.unwrap() {
                Event::Property(name) => in_move = name == "B" || name == "W",
                Event::Value(value) if in_move => match Target::from_sgf(value.raw(), size) {
                    Target::Pass => assert!(value.raw().is_empty(), "{sgf}"),
                    target => assert!(matches!(target, Target::Point(_)), "{sgf}"),
                },
                _ => {}
            }
        }
    }
}
