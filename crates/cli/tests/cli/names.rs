//! `kifu names`.

use crate::sandbox::{Sandbox, kifu};

/// A record of the game with this number. `players` is `Black/White`, and then any more properties.
fn record(game: u8, players: &str) -> String {
    let [black, white, more] = [0, 1, 2].map(|at| players.split('/').nth(at).unwrap_or(""));
    let (row, moves) = (char::from(b'a' + game), ";W[dp];B[pc]".repeat(50));
    format!("(;PB[{black}]PW[{white}]{more};B[a{row}]{moves})\n")
}

/// The replacements that come of these games. `=` stands between the records of one.
fn joined(games: &[&str]) -> String {
    let records = (0..).zip(games).flat_map(|(game, records)| {
        (records.split(" = ")).map(move |players| record(game, players))
    });
    let run = kifu("names -", String::from_iter(records));
    let rows = run
        .noted()
        .lines()
        .map(|row| Vec::from_iter(row.split(',')));
    let rows = rows.filter(|row| row[0] != row[1]);
    Vec::from_iter(rows.map(|row| format!("{}>{}", row[0], row[1]))).join(" ")
}

#[test]
#[rustfmt::skip]
fn spellings_are_joined_and_people_are_not() {
    let cases: [(&[&str], &str); 28] = [
        (&["Lee/Gu = Yi/Gu", "Yi/Cho"], "Lee>Yi"),
        (&["Lee/Gu = 李/古", "Cho/Lee = Cho/이"], "古>Gu 李>Lee 이>Lee"),
        (&["Lee/Gu = Yi/Gu = Li/Gu"], "Yi>Lee Li>Lee"),
        (&["Lee Se-dol/Gu = Sedol Lee/Gu", "Lee Se-dol/Cho = Yi/Cho"], "Sedol Lee>Lee Se-dol Yi>Lee Se-dol"),
        (&["李\u{fffd}/Gu = 李世石/Gu"], "李\u{fffd}>李世石"),
        (&["吴 六段/Gu = Go/Gu", "吴 七段/Ma = Go/Ma", "吴 七段/Bo", "吴 七段/Cy"], "吴 七段>Go 吴 六段>Go"),
        (&["Lee/Gu", "LEE/Gu"], ""),
        // Black and White the wrong way round.
        (&["Lee/Gu = Gu/Lee"], ""),
        (&["Lee/Gu = GU/Yi"], "GU>Gu"),
        (&["Lee/Gu/BR[9p]WR[7p] = 古/李/BR[7p]WR[9p]"], ""),
        (&["Lee/Gu/RE[B+R] = 古/李/RE[W+R]"], ""),
        (&["Lee/Gu = 古/李", "Lee/Gu = 李/古", "Gu/Lee = 古/李", "Gu/Lee = 古/李"], "古>Gu 李>Lee"),
        // Players who are not named, by a usual word or by another.
        (&["Lee/Gu = Black/White", "Cho/Ma = N.N./?", "Ann/Bo = Player 1/白方"], ""),
        (&["Lee/Gu = Hidden/Gu", "Cho/Ma = Hidden/Ma"], ""),
        (&["Lee/Gu = Hidden/Hidden"], ""),
        (&["Lee Sedol/Gu = Lee/Gu", "Lee Changho/Gu = Lee/Gu"], ""),
        // A surname replaces no full name, and is replaced only if it can be nobody else's.
        (&["Lee/Gu = Lee Sedol/Gu"], "Lee>Lee Sedol"),
        (&["Lee/Gu = Lee Sedol/Gu", "Lee/Ma"], ""),
        (&["Lee/Gu = Lee Sedol/Gu", "Lee/Ma", "Lee Sedol/Bo"], "Lee>Lee Sedol"),
        (&["Lee/Gu = Lee Sedol/Gu", "Lee/Ma", "Lee Sedol/Bo", "Lee Changho/Bo"], ""),
        (&["小林/Gu = 小林光一/Gu", "小林/Ma", "小林光一/Bo", "小林覚/Bo"], ""),
        // The heading of another game, or both names in another spelling.
        (&["Ann/Bo = Cy/Di"], ""),
        (&["李世石/古力 = 常昊/马晓春"], ""),
        (&["吴清源/木谷实 = 吳清源/木谷實"], "吳清源>吴清源 木谷實>木谷实"),
        (&["Cho Chikun/Rin = Cho Chihun/Lin"], "Cho Chihun>Cho Chikun Lin>Rin"),
        (&["Go/Rin = Wu/Lin", "Go/Ma = Wu/Ma"], "Wu>Go Lin>Rin"),
        // The wrong player.
        (&["Lee/Gu = Cho/Gu", "Lee/Cho"], ""),
        (&["Lee/Gu = 李/Gu", "Lee/Ma = 李/Ma", "Lee/Bo = 李/Bo", "Cho/Gu = 李/Gu"], "Lee>李"),
    ];
    for (games, expected) in cases {
        assert_eq!(joined(games), expected, "{games:?}");
    }
}

#[test]
fn short_games_with_the_same_moves_may_be_two() {
    let moves = ";B[pd];W[dp]".repeat(10);
    let sgf = format!("(;PB[Ann]DT[2001]{moves})(;PB[Bo]DT[2002]{moves})");
    let run = kifu("names -", sgf);
    assert_eq!(run.noted(), "Ann,Ann,1 game\nBo,Bo,1 game\n");
}

#[test]
fn the_table_is_given_to_edit_as_it_is() {
    let file = |other| {
        let players = ["Lee, \"S\"; Jr/=1+1", other, "Lee, \"S\"; Jr/Ann"];
        String::from_iter(
            [0, 0, 1]
                .into_iter()
                .zip(players)
                .map(|(game, it)| record(game, it)),
        )
    };
    let sandbox = Sandbox::new().with("a.sgf", file("이세돌/=1+1"));
    sandbox.run("names a.sgf -o names.csv").noted();
    let lee = r#""Lee, ""S""; Jr""#;
    assert_eq!(
        sandbox.read("names.csv"),
        format!(
            "{lee},{lee},2 games\n\
             이세돌,{lee},1 game,\"Lee, \"\"S\"\"; Jr in copies of 1 game: a.sgf game 1 and a.sgf game 2\"\n\
             \"'=1+1\",\"'=1+1\",2 games\nAnn,Ann,1 game\n"
        )
    );
    let run = sandbox.run("edit a.sgf --replace PB,PW=names.csv");
    assert_eq!(run.stderr, "note: replaced 1 value\n");
    assert_eq!(run.text(), file("Lee, \"S\"; Jr/=1+1"));
}
