//! Fields, and the formats that rows are written in.

use kifu_db::{Cell, Field, FieldType, Format, RowEncoder, RowWriter};
use serde_json::{Value, json};

use crate::with_record;

fn written(format: Format, fields: &str, games: &[&str]) -> Vec<u8> {
    let encoder = RowEncoder::new(format, fields.split(',').map(|name| name.parse().unwrap()));
    let mut writer = RowWriter::new(&encoder, Vec::new()).unwrap();
    for game in games {
        let mut row = Vec::new();
        with_record(game, |record| encoder.encode(record, &mut row));
        writer.write_row(&row).unwrap();
    }
    writer.finish().unwrap()
}

fn text(format: Format, fields: &str, games: &[&str]) -> String {
    String::from_utf8(written(format, fields, games)).unwrap()
}

const FULL: &str = "(;SZ[2]PB[Ann]PW[Bo]BR[5 dan]WR[P9段]EV[cup]RU[Japanese]DT[2001/3/14]\
                    TM[60]OT[5x30 byo-yomi]GC[live,ranked]C[Hello]\
                    RE[B+Resign]KM[7]HA[0]AB[aa][ab](;W[bb])(;W[ba]C[ ]))";

#[test]
fn every_field_has_its_value_and_type() {
    let names: Vec<_> = Field::all().map(|field| field.name().to_owned()).collect();
    let fields = names.join(",") + ",AB,KM,PC";
    let mut row: Value = serde_json::from_str(&text(Format::JsonLines, &fields, &[FULL])).unwrap();
    assert_eq!(row["fingerprint"].take().as_str().unwrap().len(), 32);
    let expected = json!({
        "source": "a.sgf", "game": 1, "offset": 0, "black": "Ann", "white": "Bo",
        "black_rank": "5d", "white_rank": "9p", "event": "cup", "rules": "Japanese",
        "date": "2001-03-14", "result": "B+R", "winner": "B", "komi": 7.0, "handicap": 2,
        "size": 2, "width": 2, "height": 2, "moves": 1, "nodes": 3, "position": "X./XO",
        "fingerprint": null, "matched_at": null, "AB": "aa,ab", "KM": "7", "PC": null,
        "black_strength": 34, "white_strength": 47, "ranked": true, "ruleset": "japanese",
        "year": 2001, "main_time": 60.0, "overtime": "byo-yomi", "periods": 5, "period_time": 30.0,
        "comments": 1, "variations": 1,
    });
    assert_eq!(row, expected);
    with_record(FULL, |record| {
        let selection = kifu_db::Selection::new().pattern("O".parse().unwrap());
        assert!(selection.matches(record));
        for field in Field::all() {
            let pair = (field.field_type(), record.field(&field));
            let agree = matches!(
                pair,
                (FieldType::Text, Cell::Text(_))
                    | (FieldType::Integer, Cell::Integer(_))
                    | (FieldType::Real, Cell::Real(_))
                    | (FieldType::Boolean, Cell::Boolean(_))
            );
            assert!(agree, "{field:?}: {pair:?}");
        }
    });
    assert_eq!(Field::defaults().len(), 12);
}

#[test]
fn csv_quotes_what_needs_it_and_keeps_formulas_as_text() {
    let cases = [
        ("plain", "plain"),
        ("", r#""""#),
        (r#"a,"b""#, r#""a,""b""""#),
        ("two\nlines", "\"two\nlines\""),
        ("=1+1", r#""'=1+1""#),
        (" @SUM(A1)", r#""' @SUM(A1)""#),
        ("+cmd", r#""'+cmd""#),
        ("-2+3", r#""'-2+3""#),
        ("a;=1", r#""a;=1""#),
        ("-5.5", "-5.5"),
    ];
    for (value, expected) in cases {
        let csv = text(Format::Csv, "GC,komi", &[&format!("(;GC[{value}])")]);
        assert_eq!(csv, format!("GC,komi\n{expected},\n"));
    }
}

#[test]
fn csv_has_no_blank_line_and_no_komi_that_looks_like_an_integer() {
    assert_eq!(
        text(Format::Csv, "komi,komi", &["(;)", "(;KM[-7])"]),
        "komi\n\"\"\n-7.0\n"
    );
}

#[test]
fn a_table_aligns_wide_characters_and_shows_no_control_character() {
    let games = ["(;PB[古力]KM[6.5];B[aa])", "(;PB[a\u{1b}]PW[x])"];
    let expected = "\
black    komi  white
古力      6.5  -
a\\u{1b}     -  x
";
    assert_eq!(text(Format::Table, "black,komi,white", &games), expected);
}

#[test]
fn a_table_shortens_sources_only_if_that_makes_it_fit() {
    let table = |columns| {
        let fields = ["source", "game"].map(|name| name.parse().unwrap());
        let encoder = RowEncoder::new(Format::Table, fields);
        let mut writer = RowWriter::new(&encoder, Vec::new()).unwrap().fit(columns);
        for source in ["all.zip!吴清源/1933/第一局.sgf", "a.sgf"] {
            let (game, mut row) = (kifu::games(b"(;)").next().unwrap().unwrap(), Vec::new());
            encoder.encode(&kifu_db::Record::new(source, game), &mut row);
            writer.write_row(&row).unwrap();
        }
        String::from_utf8(writer.finish().unwrap()).unwrap()
    };
    let expected = "\
source              game
…/1933/第一局.sgf      1
a.sgf                  1
";
    assert_eq!(table(24), expected);
    assert!(table(21).contains("all.zip") && table(21) == table(36));
}

#[cfg(feature = "parquet")]
#[test]
fn parquet_is_typed_and_comes_in_bounded_row_groups() {
    use std::io::Write;

    use parquet::file::reader::{FileReader, SerializedFileReader};

    let long = format!("(;GC[{}])", "x".repeat(9 << 20));
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(&written(
        Format::Parquet,
        "black,komi,moves,ranked,GC",
        &[FULL, &long, &long, "(;)"],
    ))
    .unwrap();
    let reader = SerializedFileReader::new(file).unwrap();
    let groups: Vec<_> = reader
        .metadata()
        .row_groups()
        .iter()
        .map(|group| group.num_rows())
        .collect();
    assert_eq!(groups, [3, 1]);
    let rows: Vec<_> = reader
        .get_row_iter(None)
        .unwrap()
        .map(Result::unwrap)
        .collect();
    assert_eq!(
        rows[0].to_string(),
        r#"{black: "Ann", komi: 7.0, moves: 1, ranked: true, GC: "live,ranked"}"#
    );
    assert_eq!(
        rows[3].to_string(),
        "{black: null, komi: null, moves: 0, ranked: null, GC: null}"
    );
}

#[cfg(feature = "parquet")]
#[test]
fn parquet_has_the_same_moves_as_json() {
    use std::io::Write;

    use kifu_db::{MoveEncoder, MoveField, Scan};
    use parquet::file::reader::{FileReader, SerializedFileReader};

    let long = format!(
        "(;PB[Cy]TM[9]{})",
        ";B[aa]BL[8]SBKV[60];W[]C[]".repeat(1500)
    );
    let written = |format| {
        let of_game = ["black", "ranked", "komi"].map(|name| name.parse().unwrap());
        let encoder = MoveEncoder::new(format, MoveField::all().chain(of_game));
        let writer = RowWriter::per_move(&encoder, Vec::new()).unwrap();
        let mut writer = writer.threads_of(&Scan::new(["a.sgf"]).jobs(3));
        for game in [FULL, "(;PB[no moves])", &long, FULL] {
            let mut rows = Vec::new();
            with_record(game, |record| encoder.encode(record, &mut rows).unwrap());
            writer.write_row(&rows).unwrap();
        }
        writer.finish().unwrap()
    };
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(&written(Format::Parquet)).unwrap();
    let reader = SerializedFileReader::new(file).unwrap();
    assert_eq!(reader.metadata().file_metadata().num_rows(), 3002);
    let json = String::from_utf8(written(Format::JsonLines)).unwrap();
    for (row, line) in reader.get_row_iter(None).unwrap().zip(json.lines()) {
        let expected: Value = serde_json::from_str(line).unwrap();
        for (name, cell) in row.unwrap().get_column_iter() {
            let found: Value = serde_json::from_str(&cell.to_string()).unwrap();
            assert_eq!(found, expected[name], "{name}");
        }
    }
}
