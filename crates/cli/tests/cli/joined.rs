//! Files that join records of several formats.

use crate::sandbox::kifu;

const UGF: &str = "[Header]\nPlayerB=Ann\n[Data]\nEE,B1,1,0\n";
const GIB: &str = "\\HS\n\\[GAMEBLACKNAME=Bo\\]\n\\HE\n\\GS\nSTO 0 2 1 4 4\n\\GE\n";
const SGF: &str = "(;PB[Cy];B[aa])\n(;PB[Di];B[bb])\n";

#[test]
fn each_game_is_read_and_numbered() {
    let run = kifu(
        "list - -f game,black --format csv",
        [UGF, SGF, GIB].concat(),
    );
    assert_eq!(run.clean(), "game,black\n1,Ann\n2,Cy\n3,Di\n4,Bo\n");
    let edited = kifu("edit - --set EV=x", [UGF, SGF, GIB].concat());
    assert_eq!(edited.text().matches("EV[x]").count(), 4);
}

#[test]
fn a_repair_names_the_line_of_the_file() {
    let run = kifu("filter -", [GIB, SGF, "Regards\n", UGF].concat());
    assert!(run.stderr.contains("-:9:1: text outside"), "{run:?}");
    assert!(run.text().contains("PB[Ann]"));
}

#[test]
fn a_record_after_sgf_is_read_or_else_reported() {
    for (record, black) in [(UGF, "Ann"), (GIB, "Bo")] {
        let run = kifu("list - -f black --format csv", [SGF, record].concat());
        assert_eq!(run.clean(), format!("black\nCy\nDi\n{black}\n"));
        let run = kifu("list -", [SGF, record, SGF].concat());
        assert!(run.stderr.contains("-:3:1: text outside"), "{run:?}");
    }
}
