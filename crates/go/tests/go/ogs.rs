//! The JSON of OGS.

use kifu_go::records::{self, Format, MAX_LEN, OgsReader};
use proptest::prelude::*;
use serde_json::{Value, json};

/// Each record's SGF after `CA`, or its error.
fn converted(json: impl AsRef<[u8]>) -> Vec<String> {
    kifu_checks::records::check_ogs(json.as_ref());
    let records = records::convert(json.as_ref(), Format::Ogs, None);
    let text = |record: Result<records::Converted, records::Error>| match record {
        Ok(record) => (record.sgf().replace("(;GM[1]FF[4]CA[UTF-8]", "")).replace(")\n", ""),
        Err(error) => format!("{}: {error}", error.line()),
    };
    records.map(text).collect()
}

/// Converts a record of these fields, on a board of 9 and with no moves unless they say otherwise.
#[track_caller]
fn assert_converts(cases: &[(Value, &str)]) {
    for (fields, expected) in cases {
        let mut record = json!({"width": 9, "height": 9, "moves": []});
        (record.as_object_mut().unwrap()).extend(fields.as_object().unwrap().clone());
        let sgf = converted(record.to_string()).concat().replace("SZ[9]", "");
        assert_eq!(sgf, *expected, "{fields}");
    }
}

fn game() -> Value {
    json!({
        "white_player_id": 2, "black_player_id": 1, "game_id": 77, "game_name": "\"{[a]} (;\\",
        "players": {
            "black": {"username": "Ann", "rank": 28.1, "professional": false, "id": 1},
            "white": {"username": "보", "rank": 30.0, "professional": false, "id": 2},
        },
        "ranked": true, "handicap": 0, "komi": 6.5, "width": 9, "height": 7, "rules": "nz",
        "time_control": {"system": "simple", "speed": "live", "per_move": 10},
        "initial_player": "black", "initial_state": {"black": "", "white": ""},
        "moves": [[8, 6, 4596], [0, 1, 280, null, {"blur": 3}], [-1, -1, 61000]],
        "start_time": 1_583_020_799, "winner": 2, "outcome": "56.5 points",
    })
}

const GAME: &str = "SZ[9:7]GN[\"{[a\\]} (;\\\\]PC[OGS: https://online-go.com/game/77]DT[2020-02-29]\
    PB[Ann]BR[2k]PW[보]WR[1d]RU[NZ]KM[6.5]TM[0]OT[10 simple]RE[W+56.5]GC[live,ranked]\
    ;B[ig]TU[4.596];W[ab]TU[0.28];B[]TU[61]";

#[test]
fn a_record_reads_the_same_however_it_was_saved() {
    let (line, pretty) = (game().to_string(), format!("{:#}", game()));
    let api = json!({"komi": "6.50", "time_control": "simple", "width": 19, "gamedata": game()});
    let flat: Vec<_> = pretty.lines().map(str::trim).collect();
    for (json, games) in [
        (line.clone(), 1),
        (format!("{line}\n\n{line}\n"), 2),
        (format!("\u{FEFF}{line}\r\n\u{FEFF}{line}\r\n"), 2),
        (format!("{line}{line} {line}"), 3),
        (format!("{pretty}\n{pretty}{pretty}"), 3),
        (flat.join("\n"), 1),
        (format!("[{line},{line}]"), 2),
        (format!("[{pretty}, {pretty}]"), 2),
        (format!("{:#}", json!([game(), game()])), 2),
        (format!("{api}\n{api:#}"), 2),
    ] {
        let utf16 = format!("\u{FEFF}{json}");
        let utf16: Vec<_> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [json.as_bytes(), &utf16] {
            assert_eq!(Format::from_start(bytes), Some(Format::Ogs), "{json}");
            assert_eq!(converted(bytes), vec![GAME; games], "{json}");
        }
    }
}

#[test]
fn other_json_is_no_record() {
    for other in [
        r#"{"name": "kifu", "width": 9}"#,
        r#"{"id": "q", "moves": [["B", "Q16"]], "komi": 7.5, "boardXSize": 19}"#,
        r#"{"game_id": 1, "white_player_id": 2, "time_control": "3+2", "moves": "e4 e5"}"#,
        r#"{"source": "a.sgf", "black": "Ann", "komi": 6.5, "moves": 211}"#,
        r#"{"width": 8, "height": 8, "moves": [[2, 3]]}"#,
        r#"{"results": [{"width": 19, "komi": "6.50", "disable_analysis": false}]}"#,
        "[1, 2, 3]",
        "",
    ] {
        assert_eq!(Format::from_start(other.as_bytes()), None, "{other}");
    }
    let quoted = format!("From: Ann\n(;C[\n{}\n])", game());
    assert_eq!(Format::from_start(quoted.as_bytes()), None);
}

#[test]
fn handicap_stones_and_colours_follow_the_server() {
    let moves = json!([[0, 0], [1, 1], [2, 0]]);
    assert_converts(&[
        (
            json!({"handicap": 2, "free_handicap_placement": true, "moves": moves}),
            "HA[2];B[aa];B[bb];W[ca]",
        ),
        (
            json!({"handicap": 2, "rules": "chinese", "moves": [[0, 0], [-1, -1], [1, 1], [-1, -1]]}),
            "RU[Chinese]HA[2];B[aa];B[bb];W[]",
        ),
        (
            json!({"handicap": 2, "initial_state": {"black": "gccg"}, "initial_player": "white", "moves": moves}),
            "HA[2]AB[gc][cg];W[aa];B[bb];W[ca]",
        ),
        (
            json!({"handicap": 3, "moves": [[0, 0]]}),
            "HA[3]AB[gc][cg][gg];W[aa]",
        ),
        (
            json!({"handicap": 2, "ogs_import": true}),
            "HA[2]AB[cc][gg]",
        ),
        (
            json!({"handicap": 3, "ogs_import": true}),
            "HA[3]AB[cc][gc][gg]",
        ),
        (json!({"handicap": 1, "moves": moves}), ";B[aa];W[bb];B[ca]"),
        (
            json!({"initial_state": {"black": "aa", "white": "bb"}}),
            "PL[B]AB[aa]AW[bb]",
        ),
        (
            json!({"initial_player": "white", "moves": [[0, 0]]}),
            "PL[W];W[aa]",
        ),
        (
            json!({"moves": [[0, 0, 5], [1, 1, -1, 1, {"edited": true}], [2, 2, 7, 1]]}),
            ";B[aa]TU[0.005];AB[bb];W[cc]TU[0.007]",
        ),
        (
            json!({"moves": [[0, 0, -1], [1, 1, null], [2, 2, 0], [3, 3, 1099.6]]}),
            ";B[aa];W[bb];B[cc]TU[0];W[dd]TU[1.1]",
        ),
    ]);
}

#[test]
fn only_the_games_own_moves_are_played() {
    let json = r#"{"review":{"moves":[[1,1,1]]},"moves":[[2,2,2]],"phase":"finished"}"#;
    assert_eq!(converted(json), ["SZ[19];B[cc]TU[0.002]"]);
}

#[test]
fn a_start_time_of_zero_is_no_date() {
    assert_converts(&[(json!({"start_time": 0}), "")]);
}

#[test]
fn ranks() {
    let black = |player| json!({"players": {"black": player, "white": {}}});
    assert_converts(&[
        (black(json!({"rank": 29.99})), "BR[1k]"),
        (black(json!({"rank": 0})), "BR[30k]"),
        (black(json!({"rank": 41.2})), "BR[9d]"),
        (black(json!({"rank": 37, "professional": true})), "BR[1p]"),
        (black(json!({"rank": 1045})), "BR[9p]"),
        (black(json!({"rank": -100, "name": "Ann"})), "PB[Ann]"),
        (black(json!({"rank": null, "ranking": 24.3})), ""),
    ]);
}

#[test]
fn results() {
    let ended = |winner: Value, outcome: &str| json!({"black_player_id": 1, "white_player_id": 2, "winner": winner, "outcome": outcome});
    assert_converts(&[
        (ended(json!(1), "Resignation"), "RE[B+R]"),
        (ended(json!(2), "Timeout"), "RE[W+T]"),
        (ended(json!("white"), "1 point"), "RE[W+1]"),
        (ended(json!(2), "0 points"), "RE[Draw]"),
        (ended(json!(1), "Disconnection"), "RE[B+F]GC[Disconnection]"),
        (
            ended(json!(1), "Moderator Decision"),
            "RE[B+]GC[Moderator Decision]",
        ),
        (ended(json!(3), "Timeout"), "GC[Timeout,winner: 3]"),
        (ended(Value::Null, ""), ""),
        (ended(Value::Null, "a\0b,ranked"), "GC[a b ranked]"),
        (
            json!({"rengo_teams": {"white": [{"id": 5, "username": "A"}, {"username": "B"}]}, "winner": 5}),
            "WT[A, B]RE[W+]",
        ),
    ]);
}

#[test]
fn time_controls() {
    let clock = |clock| json!({"time_control": clock, "ranked": false});
    assert_converts(&[
        (
            clock(json!({"system": "byoyomi", "main_time": 600, "periods": 5, "period_time": 30})),
            "TM[600]OT[5x30 byo-yomi]GC[unranked]",
        ),
        (
            clock(
                json!({"time_control": "canadian", "main_time": 0, "stones_per_period": 25, "period_time": 600}),
            ),
            "TM[0]OT[25/600 canadian]GC[unranked]",
        ),
        (
            clock(json!({"system": "fischer", "initial_time": 60, "time_increment": 2.5})),
            "TM[60]OT[2.5 fischer]GC[unranked]",
        ),
        (
            clock(json!({"system": "absolute", "total_time": 900})),
            "TM[900]GC[unranked]",
        ),
        (clock(json!({"system": "none"})), "GC[unranked]"),
        (
            clock(json!("hourglass")),
            "GC[unranked,time control: \"hourglass\"]",
        ),
    ]);
}

#[test]
fn odd_game_information_does_not_cost_the_game() {
    let json =
        b"{\"game_name\": \"a\\n\\ud83d\", \"komi\": [], \"rules\": \"\xFF\", \"moves\": []}";
    let record = records::convert(json, Format::Ogs, None)
        .next()
        .unwrap()
        .unwrap();
    assert!(record.sgf().contains("GN[a \u{FFFD}"), "{}", record.sgf());
    let codes: Vec<_> = record.warnings().iter().map(|it| it.code()).collect();
    assert!(codes.contains(&"record-left-out") && codes.contains(&"record-charset"));
}

#[test]
fn an_upload_gives_its_own_sgf() {
    assert_converts(&[
        (
            json!({"original_sgf": "(;CA[GBK]PB[柯洁];B[pd]"}),
            "(;CA[UTF-8]PB[柯洁]\n;B[pd]",
        ),
        (
            json!({"original_sgf": "404"}),
            "1: expected a game in `original_sgf`, found \"404\"",
        ),
    ]);
}

#[test]
fn an_error_names_its_line_and_cause() {
    assert_converts(&[
        (
            json!({"moves": [[0, 0], [9, 0]]}),
            "1: move 2, [9, 0], is off the 9x9 board",
        ),
        (
            json!({"width": 53}),
            "1: expected a board size from 1 to 52, found \"53\"",
        ),
        (
            json!({"moves": null}),
            "1: this is no game of OGS: it has no `moves`",
        ),
        (
            json!({"initial_state": {"black": "aaz"}}),
            "1: expected points of the 9x9 board in `initial_state`, found \"aaz\"",
        ),
    ]);
    for (json, error) in [
        ("\n{\"moves\": [[1, 2\n", "2: the record is cut short"),
        (
            "{\"moves\": x}",
            "1: expected value at byte 11 of the record",
        ),
        (
            "{\n \"gamedata\": {\n  \"moves\": [[1]]}}",
            "3: invalid length 1, expected a move such as [15, 3, 4596]",
        ),
        (
            "Not found",
            "1: expected a record of OGS, found \"Not found\"",
        ),
        (" \n", "1: the file is empty"),
    ] {
        assert_eq!(converted(json), [error]);
    }
}

#[test]
fn a_record_that_is_too_long_costs_only_its_game() {
    let dump = format!("{{\"chat\": \"{}\"}}\n{}", " ".repeat(MAX_LEN + 9), game());
    let mut reader = OgsReader::new(dump.as_bytes());
    let first = reader.next_record().unwrap().unwrap();
    assert_eq!(first.bytes().len(), MAX_LEN + 1);
    assert_eq!(first.convert().unwrap_err().code(), "record-too-long");
    let second = reader.next_record().unwrap().unwrap();
    assert_eq!((second.line(), second.convert().is_ok()), (2, true));
}

#[test]
fn a_line_that_is_cut_at_either_end_costs_only_its_game() {
    let line = game().to_string().into_bytes();
    for at in 1..line.len() {
        for part in [&line[..at], &line[at..]] {
            let dump = [part, &line, part, &line].join(&b'\n');
            let records = converted(&dump);
            assert_eq!(records.iter().filter(|it| *it == GAME).count(), 2, "{at}");
            assert!(records[0].starts_with("1: "), "{at}: {records:?}");
            // A file whose first line has lost its `{` and shows `(;` is taken for SGF.
            let is_like_sgf = part[0] != b'{' && part.windows(2).any(|pair| pair == b"(;");
            assert!(
                is_like_sgf || Format::from_start(&dump) == Some(Format::Ogs),
                "{at}"
            );
        }
    }
}

proptest! {
    #![proptest_config(crate::repeatable(300))]

    #[test]
    fn a_time_is_written_as_its_seconds(time in any::<u32>(), shift in 0..32, zeros in 0..4_u32) {
        let time = u64::from(time >> shift) * 10_u64.pow(zeros);
        let sgf = format!("SZ[19];B[sa]TU[{}]", time as f64 / 1000.0);
        for moves in [format!("[[18,0,{time}]]"), format!(" [[18, 0, {time}]]")] {
            let json = format!(r#"{{"moves":{moves},"phase":"finished"}}"#);
            prop_assert_eq!(converted(json), [&*sgf]);
        }
    }

    #[test]
    fn a_changed_byte_costs_at_most_its_game(
        at in any::<prop::sample::Index>(),
        byte in prop::sample::select(&b"{}[]\"\\,:x0 \n\xFF"[..]),
    ) {
        let line = game().to_string().into_bytes();
        let mut changed = line.clone();
        changed[at.index(line.len())] = byte;
        let records = converted([&line[..], &changed, &line].join(&b'\n'));
        prop_assert!(records.len() >= 3);
        prop_assert_eq!([&records[0], &records[records.len() - 1]], [GAME; 2]);
    }
}

#[test]
fn fuzz_seeds() {
    for seed in kifu_checks::seeds("ogs") {
        kifu_checks::records::check_ogs(&seed);
        assert_eq!(Format::from_start(&seed), Some(Format::Ogs));
    }
}
