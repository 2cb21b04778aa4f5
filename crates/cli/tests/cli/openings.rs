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
    let games = "(;SZ[5:3];B[ac])(;SZ[5:3];B[ec])(;B[pd])(;SZ[60])(;GM[2])";
    let run = kifu("openings -", games);
    assert_eq!(outline(&run), "SZ[5:3][2]LB[ea:a];B[ea][2])");
    assert_eq!(
        run.stderr,
        "the tree has 2 games; left out: 2 with no Go board, 1 on another board \
         than 5x3 (choose with --size)\n"
    );
}

#[test]
fn each_setup_has_a_branch_in_which_its_images_are_one() {
    let games = "(;HA[2];W[dd];B[fc])(;AB[dd][pp];W[dp];B[cn])(;AB[pd];AB[dp];W[jj])\
                 (;AB[dd][pp][jj]AW[aa];AE[jj];B[pd])(;B[pd])(;AB[dd];AE[dd];B[pp])";
    assert_eq!(
        outline(&kifu("openings - --min-games 1", games)),
        "SZ[19][6]LB[pd:a](;AB[pd][dp][3]LB[pp:a][jj:b](;W[pp][2]LB[qn:a];B[qn][2])(;W[jj][1]))\
         (;B[pd][2])(;AB[pd][dp]AW[sa][1]LB[pp:a];B[pp][1]))"
    );
    let tree = |flags| outline(&kifu(&format!("openings - {flags}"), games));
    assert_eq!(
        tree("--depth 1"),
        "SZ[19][6]LB[pd:a](;AB[pd][dp][3])(;B[pd][2]))"
    );
    assert_eq!(tree("--depth 0"), "SZ[19][6])");
}

#[test]
fn the_traditional_handicaps_lie_as_usual() {
    let position = |sgf: &[u8]| kifu("list - -f position", sgf).clean().to_owned();
    for stones in 2..=9 {
        let game = format!("(;HA[{stones}];W[])");
        let tree = kifu("openings - --min-games 1", &game);
        assert!(tree.clean().contains("AB["));
        assert_eq!(position(&tree.stdout), position(game.as_bytes()));
    }
}

#[test]
fn a_pattern_s_moves_are_played_at_the_root() {
    let games = "(;B[pp];W[qq];B[qp])(;B[cc];W[dd];B[dc])(;W[dd];B[jj];B[cc];W[cd])";
    let sandbox = Sandbox::new().with("p.txt", "+----\n|....\n|....\n|..2.\n|...1");
    assert_eq!(
        outline(&sandbox.pipe("openings - --pattern p.txt --min-games 1", games)),
        "SZ[19]AB[dd]AW[cc]VW[aa:dd][2]LB[dc:a];B[dc][2])"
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
