//! The page's answers, held against the command's.

use std::process::Stdio;

use serde_json::{Value, json};

use super::board::query;
use super::server::Server;
use crate::sandbox::Sandbox;

const GAMES: &str = "\
(;SZ[9]PB[Ann O'Neil]PW[李世石]DT[2001]RE[B+R]KM[6.5];B[gc];W[cg];B[gg];W[hb]C[<b>Bold</b>]LB[hb:A](;B[hc])(;B[gb]))
(;SZ[9]PB[李世石]PW[-Bo]DT[2003]RE[W+R]KM[-5];B[bh];W[cg];B[ee])
(;SZ[9]PB[=Cy]PW[Ann O'Neil]DT[2001-06];B[cg];W[bh];B[bg])
(;SZ[13];B[kc];W[lb])
";

fn start(flags: &str) -> (Sandbox, Server) {
    let sandbox = Sandbox::new().with("a.sgf", GAMES);
    let server = Server::start(&sandbox, &format!("a.sgf {flags}"));
    (sandbox, server)
}

/// The totals, and each move's hits and wins.
fn counts(search: &Value) -> Value {
    let next = search["next"].as_array().unwrap().iter();
    let next = Vec::from_iter(next.map(|next| [&next["hits"], &next["wins"], &next["losses"]]));
    json!([search["searched"], search["games"], search["hits"], next])
}

#[cfg(unix)]
#[test]
fn the_copied_command_gives_the_same_counts() {
    let queries = [
        "",
        "moves=Bgc",
        "moves=Bgg.Wcg.Bgc",
        "moves=Bgg.Wcg.Bgc&in-order=true",
        "moves=Bgc.Whb&region=fa.id",
        "moves=Bgc.Whb&region=fa.id&in-order=false",
        "moves=Bcg.Wbh&region=af.di&no-swap=true",
        "moves=Bgg.Wcc&region=ff.ii&to-play=W",
        "points=Xdd.*ed&moves=Wec&region=cc.ee",
        "points=Xcg.obg&region=bf.di",
        "moves=Bgc&player=o'neil&color=W",
        "player=%E6%9D%8E%E4%B8%96%E7%9F%B3&opponent=-Bo&whole-name=true",
        "komi=-5..0&since=2002&winner=W&handicap=0",
    ];
    for flags in ["--strict -j 1", "--since 2001 --limit 2"] {
        let (sandbox, server) = start(flags);
        let mut with_games = 0;
        for query in queries {
            let answer = server.get(&format!("api/search?size=9&{query}")).json();
            let command = answer["command"].as_str().unwrap();
            let script = format!("kifu() {{ \"$KIFU\" \"$@\"; }}; {command} --format json");
            let mut shell = std::process::Command::new("sh");
            shell
                .args(["-c", &script])
                .env("KIFU", env!("CARGO_BIN_EXE_kifu"));
            let output = shell
                .current_dir(sandbox.path(""))
                .stderr(Stdio::inherit())
                .output()
                .unwrap();
            let search = serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!(counts(&answer), counts(&search), "{command}");
            with_games += u32::from(answer["games"] != 0);
        }
        assert!(with_games >= 10, "{with_games}");
    }
}

#[test]
fn a_region_knows_the_order_of_moves_and_names_the_next_on_the_board() {
    let (_sandbox, server) = start("");
    let invasion = "api/search?size=9&moves=Bgc.Whb&region=fa.id";
    let answer = server.get(invasion).json();
    assert_eq!(
        (&answer["games"], answer["next"].as_array().unwrap().len()),
        (&json!(2), 1)
    );
    assert_eq!(
        (&answer["next"][0]["name"], &answer["next"][0]["point"]),
        (&json!("H7"), &json!("hc"))
    );
    let year = |year, searched, games| json!({"year": year, "searched": searched, "games": games, "hits": games, "next": [games]});
    assert_eq!(answer["years"], json!([year(2001, 2, 2), year(2003, 1, 0)]));
    assert_eq!(
        server.get(&format!("{invasion}&in-order=false")).json()["games"],
        3
    );
}

#[test]
fn the_list_is_sorted_and_saved_as_the_command_does_it() {
    let (sandbox, server) = start("");
    let column = |path: &str, name: &str| {
        let rows = server.get(path).json();
        Value::from_iter(rows.as_array().unwrap().iter().map(|row| row[name].clone()))
    };
    assert_eq!(
        column("api/games/0?size=9", "date"),
        json!(["2003", "2001-06", "2001"])
    );
    assert_eq!(
        column("api/games/1?size=9&sort=-black", "index"),
        json!([0, 2])
    );
    let by_match = "api/games/0?size=9&points=Xgc.Ohb&region=fa.id&sort=-matched_at";
    assert_eq!(column(by_match, "matched_at"), json!([4, 2, 2]));
    assert_eq!(column("api/games/3?size=9", "index"), json!([]));
    assert_eq!(column("api/players?part=ann%20o", "games"), json!([2]));

    let flags = "a.sgf --size 9 --moves-played G7";
    let fields = "source,game,date,black,black_rank,white,white_rank,result,komi,handicap,size,moves,matched_at";
    for (file, command) in [
        ("games.sgf", format!("filter {flags} --sort black")),
        (
            "games.csv",
            format!("list {flags} --sort black --format csv --fields {fields}"),
        ),
        ("diagram.svg", format!("search {flags} --format svg")),
    ] {
        let saved = server.get(&format!("save/{file}?size=9&moves=Bgc&sort=black"));
        assert_eq!(saved.body, sandbox.run(&command).clean());
    }
}

#[test]
fn a_blank_board_lists_the_games_that_start_with_stones_too() {
    let games = "(;B[pd])(;HA[2]AB[pd][dp];W[dd])(;AW[aa]PL[W]GC[Live.]C[ ](;N[Hint])(;AB[bb]))(;GM[2]SZ[19])";
    let sandbox = Sandbox::new().with("a.sgf", games);
    let server = Server::start(&sandbox, "a.sgf");
    for (query, games, listed) in [
        ("", 1, 3),
        ("handicap=2", 0, 1),
        ("moves=Bpd", 1, 1),
        ("to-play=B", 1, 1),
    ] {
        let get = |path| server.get(&format!("{path}?{query}"));
        let answer = get("api/search").json();
        assert_eq!([&answer["games"], &answer["listed"]], [games, listed]);
        assert_eq!(get("api/games/0").json().as_array().unwrap().len(), listed);
        assert_eq!(get("save/games.sgf").body.lines().count(), listed);
        assert_eq!(get("save/games.csv").body.lines().count(), listed + 1);
    }
    let problem = server.get("api/game/2/0").json();
    let names = [0, 1].map(|place| &problem["children"][place]["name"]);
    assert_eq!(
        json!([problem["turn"], problem["comments"], names]),
        json!(["W", ["Live."], ["Hint", "setup"]])
    );
}

#[test]
fn a_ko_that_a_game_retakes_can_be_played_in_a_region() {
    let game = "(;SZ[9]AW[aa][ca][bb]AB[ab];B[ba];W[ee];B[ff];W[aa];B[gg])";
    let sandbox = Sandbox::new().with("a.sgf", game);
    let server = Server::start(&sandbox, "a.sgf");
    let ko = "size=9&points=Oaa.Oca.Obb.Xab&moves=Bba";
    let next = &server.get(&format!("api/search?{ko}&region=aa.cc")).json()["next"][0];
    assert_eq!(next["point"], "aa");
    let get = |path| {
        server
            .get(&format!("api/{path}?{ko}.Waa&region=aa.cc"))
            .json()
    };
    assert_eq!(get("search")["games"], 1);
    assert!(
        get("board")["picture"]["stones"]
            .as_str()
            .unwrap()
            .starts_with("O.O")
    );
    assert_eq!(server.get(&format!("api/board?{ko}.Waa")).status, 400);
}

#[test]
fn a_game_opens_at_its_match_turned_as_the_query_is() {
    let (_sandbox, server) = start("");
    let invasion = "size=9&moves=Bcc.Wbb&region=aa.dd";
    let game = server.get(&format!("api/game/0?{invasion}")).json();
    assert_eq!(
        (&game["matched_at"], &game["main_line"]),
        (&json!(4), &json!([0, 1, 2, 3, 4, 5]))
    );
    let node = server.get(&format!("api/game/0/4?{invasion}")).json();
    assert!(
        node["picture"]["stones"]
            .as_str()
            .unwrap()
            .starts_with("........./.O......./..X")
    );
    assert!(
        node["picture"]["svg"]
            .as_str()
            .unwrap()
            .contains(">A</text>")
    );
    assert_eq!(node["comments"], json!(["<b>Bold</b>"]));
    // The game's next move is where the search shows it.
    let next = &server.get(&format!("api/search?{invasion}")).json()["next"][0];
    assert_eq!(node["children"][0]["point"], next["point"]);

    let variation = server.get(&format!("api/game/0/6?{invasion}")).json();
    assert_eq!(
        (&variation["line"], &variation["siblings"]),
        (&json!([0, 1, 2, 3, 4, 6]), &json!([5, 6]))
    );
    let again = server
        .get(&format!("api/search?{}", query(&node["address"])))
        .json();
    assert_eq!(again["games"], 3);
}

#[test]
fn each_place_where_a_game_leaves_is_a_query_with_as_many_games() {
    let (_sandbox, server) = start("");
    let followed = server
        .post("api/follow", "(;SZ[9]PB[Me];B[cc];W[bb];B[dd];W[gg])")
        .json();
    assert_eq!(followed["fields"]["black"], "Me");
    let parts = followed["parts"].as_array().unwrap();
    let told = parts
        .iter()
        .map(|part| json!([part["name"], part["games"], part["number"]]));
    assert_eq!(
        Value::from_iter(told),
        json!([
            ["whole board", 2, 3],
            ["upper left", 3, 3],
            ["upper right", 3, null],
            ["lower left", 3, null],
            ["lower right", 2, null]
        ])
    );
    for part in parts {
        let search = server
            .get(&format!("api/search?{}", query(&part["address"])))
            .json();
        assert_eq!(search["games"], part["games"], "{part}");
    }
}
