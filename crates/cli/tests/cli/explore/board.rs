//! Changes to the query's board.

use serde_json::{Value, json};

use super::server::Server;
use crate::sandbox::Sandbox;

/// The parameters that are not empty, by their names.
pub(super) fn query(address: &Value) -> String {
    let pairs = address
        .as_object()
        .unwrap()
        .iter()
        .filter(|(_, value)| *value != "");
    let mut pairs =
        Vec::from_iter(pairs.map(|(name, value)| format!("{name}={}", value.as_str().unwrap())));
    pairs.sort();
    pairs.join("&")
}

#[test]
fn each_edit_gives_the_next_address() {
    let sandbox = Sandbox::new().with("a.sgf", "(;)");
    let server = Server::start(&sandbox, "a.sgf");
    let place = |point, symbol| json!({"edit": "place", "point": point, "symbol": symbol});
    for (before, edit, after) in [
        (
            "moves=Bcc",
            json!({"edit": "play", "point": "dd"}),
            "moves=Bcc.Wdd",
        ),
        (
            "points=*dd",
            json!({"edit": "play", "point": "dd", "color": "W"}),
            "moves=Wdd",
        ),
        (
            "moves=Bcc",
            json!({"edit": "pass"}),
            "moves=Bcc&size=5&turn=B",
        ),
        (
            "moves=Bcc.Wdd.Wee",
            json!({"edit": "keep", "moves": 2}),
            "moves=Bcc.Wdd&size=5&turn=W",
        ),
        ("moves=Bcc", place("aa", Some("O")), "moves=Bcc&points=Oaa"),
        ("points=Oaa", place("aa", Some("O")), ""),
        ("points=Oaa", place("aa", Some("x")), "points=xaa"),
        ("moves=Bcc.Wdd.Bee", place("dd", None), "moves=Bcc.Bee"),
        // As setup, the new stone would make the move a capture.
        (
            "points=Oaa&moves=Bba",
            place("ab", Some("X")),
            "points=Oaa.Xba.Xab&size=5&turn=W",
        ),
        // Without the move, the captured stone would be back.
        (
            "points=Oaa.Xab&moves=Bba",
            place("ba", None),
            "points=Xab&size=5&turn=W",
        ),
        (
            "",
            json!({"edit": "region", "from": "cb", "to": "aa"}),
            "region=aa.cb",
        ),
        (
            "region=aa.bb",
            json!({"edit": "region", "from": "ae", "to": "ea"}),
            "",
        ),
        (
            "points=Xba&moves=Wab&region=aa.cb",
            json!({"edit": "turn"}),
            "moves=Wda&points=Xeb&region=da.ec",
        ),
        ("points=Xba", json!({"edit": "mirror"}), "points=Xda"),
        (
            "points=Xba&moves=Wab&region=aa.cb",
            json!({"edit": "clear"}),
            "region=aa.cb",
        ),
        // In a region, the threats of a ko are played elsewhere.
        (
            "points=Oaa.Oca.Obb.Xab&moves=Bba&region=aa.cc",
            json!({"edit": "play", "point": "aa"}),
            "moves=Bba.Waa&points=Oaa.Oca.Xab.Obb&region=aa.cc",
        ),
        (
            "points=Oaa.Oca.Obb.Xab&moves=Bba.Waa&region=aa.cc",
            json!({"edit": "whole-board"}),
            "points=Oaa.Oca.Xab.Obb",
        ),
    ] {
        let address = server
            .post(&format!("api/edit?size=5&{before}"), edit.to_string())
            .json();
        let found = query(&address);
        assert_eq!(
            found.trim_end_matches("size=5").trim_end_matches('&'),
            after,
            "{before} {edit}"
        );
    }
    let turned = server.post("api/edit?size=3x5&moves=Baa", r#"{"edit":"turn"}"#);
    assert_eq!(query(&turned.json()), "moves=Bce&size=3x5");
    let suicide = server.post(
        "api/edit?points=Xba.Xab&turn=W",
        r#"{"edit":"play","point":"aa"}"#,
    );
    assert!(
        suicide
            .body
            .starts_with("A19 cannot be played: the move is a suicide")
    );
}

#[test]
fn the_board_shows_captures_and_numbers_the_stones_that_are_left() {
    let sandbox = Sandbox::new().with("a.sgf", "(;)");
    let server = Server::start(&sandbox, "a.sgf");
    let board = server
        .get("api/board?size=3x2&moves=Bba.Waa.Bab&points=*cb")
        .json();
    assert_eq!(board["picture"]["stones"], ".X./X..");
    assert_eq!(
        board["picture"]["names"],
        json!(["A2", "B2", "C2", "A1", "B1", "C1"])
    );
    let svg = board["picture"]["svg"].as_str().unwrap();
    let labels = svg
        .lines()
        .filter_map(|line| line.strip_suffix("</text>"))
        .filter(|line| line.contains("font-size"));
    assert_eq!(
        Vec::from_iter(labels.filter_map(|line| line.chars().last())),
        ['1', '3', '?']
    );
}
