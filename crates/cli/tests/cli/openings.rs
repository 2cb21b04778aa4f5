//! `kifu openings`.

use crate::sandbox::{Run, Sandbox, kifu};

/// The tree without its header, comments and line breaks, once it has passed `check`.
#[track_caller]
fn outline(run: &Run) -> String {
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert_eq!(kifu("check - --strict", &run.stdout).status, 0);
    let text = run.text().replace('\n', "").replace("GAMES", "");
    let text = text.strip_prefix("(;GM[1]FF[4]CA[UTF-8]").unwrap();
    let mut parts = text.split("]C[");
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |all, part| all + &part[part.find(']').unwrap()..])
}

#[test]
fn the_images_of_a_line_are_one_and_the_most_played_comes_first() {
    let games = "(;B[cd];W[pp])(;B[dd];W[pd])(;B[pp];W[pd];B[jj])(;B[dp];W[pd])(;)";
    let tree = |flags| outline(&kifu(&format!("openings - {flags}"), games));
    assert_eq!(
        tree("--min-games 1 --depth 2"),
        "SZ[19][5]LB[pd:a][qd:b](;B[pd][3]LB[pp:a][dp:b](;W[pp][2])(;W[dp][1]))\
         (;B[qd][1]LB[dp:a];W[dp][1]))"
    );
    assert_eq!(tree(""), "SZ[19][5]LB[pd:a];B[pd][3]LB[pp:a];W[pp][2])");
    assert_eq!(tree("--depth 0"), "SZ[19][5])");
}

#[test]
fn comments_have_the_share_and_the_win_rates() {
    let games = "(;RE[B+R];B[pd])(;RE[W+1.5];B[dd])(;RE[W+T];B[pp])(;B[dp])(;B[jj])";
    let run = kifu("openings - --min-games 1", games);
    for comment in [
        "C[5 games. Black won 33.3%, White 66.7%.]",
        "C[4 games (80.0%). Black won 33.3%, White 66.7%.]",
        "C[1 game (20.0%). No winner is known.]",
    ] {
        assert!(run.clean().contains(comment), "{}", run.text());
    }
}

#[test]
fn a_line_ends_at_a_pass_at_setup_and_at_an_illegal_move() {
    for rest in [
        ";W[];B[dd]",
        ";AB[aa];W[dd]",
        ";W[pd];B[dd]",
        ";W[zz];B[dd]",
        "()(;W[dd])",
    ] {
        let rest = rest.replace("()", "(;C[end])");
        let run = kifu("openings - --min-games 1", format!("(;B[pd]{rest})"));
        assert_eq!(outline(&run), "SZ[19][1]LB[pd:a];B[pd][1])", "{rest}");
    }
}

#[test]
fn games_that_are_left_out_are_counted() {
    let games = "(;SZ[5:3];B[ac])(;SZ[5:3];B[ec])(;B[pd])(;AB[dd];W[pd])(;HA[2];W[jj])(;GM[2])";
    let run = kifu("openings -", games);
    assert_eq!(outline(&run), "SZ[5:3][2]LB[ea:a];B[ea][2])");
    assert_eq!(
        run.stderr,
        "the tree has 2 games; left out: 3 with setup stones or no Go board, 1 on another board \
         than 5x3 (choose with --size)\n"
    );
}

#[test]
fn a_pattern_gives_the_sequences_inside_it() {
    let games = "\
        (;RE[B+R];B[qq];W[jj];W[pp];B[kk];B[qp])\
        (;RE[W+R]SZ[9];W[cc];B[dd];W[dc])\
        (;B[cc];W[];B[dd])";
    let sandbox = Sandbox::new().with("p.txt", "+----\n|....\n|....\n|..X.\n|....");
    let run = sandbox.pipe("openings - --pattern p.txt --min-games 1", games);
    assert_eq!(
        outline(&run),
        "SZ[19]AB[cc]VW[aa:dd][3]LB[dd:a/b](;W[dd][2]LB[dc:a];B[dc][2])(;B[dd][1]))"
    );
    assert!(run.clean().contains("2 hits (66.7%). Black won 100.0%"));
}

#[test]
fn many_children_are_all_labelled() {
    let second = |at: u8| {
        format!(
            "(;B[qd];W[{}{}])",
            (b'a' + at % 19) as char,
            (b'a' + at / 19) as char
        )
    };
    let games: String = (0..30).map(second).collect();
    let tree = outline(&kifu("openings - --min-games 1", games));
    assert!(tree.contains("[gb:z][hb:27]"), "{tree}");
}
