//! `kifu list --per-move`.

use serde_json::{Map, Value, json};

use crate::sandbox::{Sandbox, game, kifu};

fn columns(flags: &str, fields: &str, sgf: &str) -> Value {
    let rows = kifu(
        &format!("list - --format jsonl --fields {fields} {flags}"),
        sgf,
    )
    .rows();
    let column = |name| Value::from_iter(rows.iter().map(|row| row[name].clone()));
    fields.split(',').map(column).collect()
}

#[test]
fn sample_cases() {
    let cases: Map<_, _> = serde_json::from_str(include_str!("../cases/moves.json")).unwrap();
    for (name, case) in cases {
        let (flags, expected) = match case.get("columns") {
            Some(columns) => ("--per-move", columns),
            None => ("", &case["fields"]),
        };
        for (field, expected) in expected.as_object().unwrap() {
            let cells = |column: &Value| -> Vec<Value> {
                let cells = column.as_array().cloned().unwrap_or(vec![column.clone()]);
                Vec::from_iter(
                    cells
                        .into_iter()
                        .map(|it| it.as_f64().map_or(it, Value::from)),
                )
            };
            let found = columns(flags, field, case["sgf"].as_str().unwrap());
            assert_eq!(cells(&found[0]), cells(expected), "{name}: {field}");
        }
    }
}

#[test]
fn every_move_has_a_row_wherever_it_goes() {
    let sgf =
        "(;SZ[9:5];B[ba];AB[cc];W[tt];B[zz];W[?];W[aa]B[ie])(;)(;GM[11];W[a1])(;SZ[52];B[Za])";
    let expected = json!([
        [1, 1, 1, 1, 1, 3, 4],
        [1, 2, 3, 4, 5, 1, 1],
        ["B", "W", "B", "W", "B", "W", "B"],
        ["B5", "pass", null, null, "J1", null, "BB52"],
        [0, -1, -2, -2, 4, null, 0],
        [1, -1, -2, -2, 8, null, 51],
        [0, 0, 0, 0, 0, null, 0],
    ]);
    let fields = "game,move,color,point,row,column,captures";
    assert_eq!(columns("--per-move", fields, sgf), expected);
}

#[test]
fn a_name_in_capitals_is_of_the_node_unless_it_is_of_the_game() {
    let sgf = "(;SZ[9]DT[2020]TC[3]C[root]N[root];B[aa]N[one]LB[aa:1][bb:2];W[bb]C[two])";
    let expected = json!([
        ["9", "9"],
        ["2020", "2020"],
        ["3", "3"],
        [null, "two"],
        ["one", null],
        ["aa:1,bb:2", null],
        ["1", "2"],
    ]);
    assert_eq!(
        columns("--per-move", "SZ,DATE,TC,C,N,LB,MOVE", sgf),
        expected
    );
}

#[test]
fn games_are_sorted_and_counted_whole() {
    let sgf = "(;B[aa])(;B[bb];W[cc];B[dd])(;B[ee];W[ff])";
    let found = columns("--per-move --sort -moves --limit 2", "game,move", sgf);
    assert_eq!(found, json!([[2, 2, 2, 3, 3], [1, 2, 3, 1, 2]]));
}

#[test]
fn every_format_is_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::new().with("a.sgf", (0..300).map(game).collect::<String>());
    for format in ["txt", "csv", "jsonl", "parquet"] {
        let [one, four] = [1, 4].map(|jobs| {
            let name = format!("{jobs}.{format}");
            let run = sandbox.run(&format!("list a.sgf --per-move -j {jobs} -o {name}"));
            assert_eq!(run.status, 0, "{}", run.stderr);
            std::fs::read(sandbox.path(&name)).unwrap()
        });
        assert!(one.len() > 1000 && one == four, "{format}");
    }
}

#[test]
fn a_field_of_a_move_elsewhere_says_where_it_belongs() {
    for flags in [
        "--fields time_used",
        "--per-move --sort captures",
        "--where point~Q16",
    ] {
        let run = kifu(&format!("list - {flags}"), "");
        assert_eq!(run.status, 2);
        assert!(
            run.stderr.contains("is a field of a move"),
            "{}",
            run.stderr
        );
    }
    let run = kifu("list - --per-move --fields winrat", "");
    assert!(run.stderr.contains("winrate") && run.stderr.contains("komi"));
}

#[test]
fn a_game_whose_rows_would_fill_the_memory_costs_only_itself() {
    let huge = format!("(;GC[{}]{})", "x".repeat(100_000), ";B[]".repeat(3000));
    let run = kifu(
        "list - --per-move --format csv --fields GC",
        huge + "(;GC[a];B[])",
    );
    assert_eq!((run.status, run.text()), (1, "GC\na\n"));
    assert!(run.stderr.contains("3,000 moves take more than 256 MiB"));
}

#[test]
fn the_help_names_every_field_and_the_default_ones() {
    let help = kifu("list --help", "");
    let help = Vec::from_iter(help.clean().split_whitespace()).join(" ");
    let (_, fields) = help.split_once("Fields with --per-move:").unwrap();
    for field in kifu_db::MoveField::all() {
        let mut words = fields.split([' ', ',', ';']);
        assert!(words.any(|word| word == field.name()), "{field:?}");
    }
    let defaults = kifu_db::MoveField::defaults();
    assert!(help.contains(&Vec::from_iter(defaults.iter().map(|it| it.name())).join(", ")));
}
