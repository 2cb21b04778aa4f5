//! `split --name`.

use crate::sandbox::Sandbox;

/// The files that splitting `games` makes.
fn names(template: &str, games: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    let arguments = format!("split - -o out --name {template}");
    sandbox.pipe(&arguments, games).clean();
    let inside = |name: String| name.strip_prefix("out/").unwrap().to_owned();
    sandbox.files().into_iter().map(inside).collect()
}

#[test]
fn fields_name_files_and_folders() {
    let games = "(;DT[1933/10/16]PB[Go Seigen]PW[秀哉]RE[W+2]RO[1])(;PB[ ])";
    assert_eq!(
        names("{date}-{black}-{white}.sgf", games),
        [
            "1933-10-16-Go Seigen-秀哉.sgf",
            "unknown-unknown-unknown.sgf"
        ]
    );
    assert_eq!(
        names("{RO}/{result}/n{game}", games),
        ["1/W+2/n1.sgf", "unknown/unknown/n2.sgf"]
    );
}

#[test]
fn a_value_stays_one_plain_name() {
    for (value, name) in [
        ("..", "_/_..sgf"),
        ("../a", "_._a/_._a.sgf"),
        (r"C:\\a|b?", "C__a_b_/C__a_b_.sgf"),
        ("nul", "_nul/_nul.sgf"),
        ("COM1.x", "_COM1.x/_COM1.x.sgf"),
        ("-rf", "_rf/_rf.sgf"),
        ("Jr.", "Jr/Jr..sgf"),
        ("a\u{1b}\u{202e}", "a__/a__.sgf"),
    ] {
        assert_eq!(names("{black}/{black}", &format!("(;PB[{value}])")), [name]);
    }
}

#[test]
fn the_longest_value_is_the_one_that_is_cut() {
    let game = format!("(;PB[{}]PW[Bo])", "棋".repeat(200));
    let name = format!("{}-Bo.sgf", "棋".repeat(71));
    assert_eq!(names("{black}-{white}", &game), [name]);
}

#[test]
fn no_two_names_are_equal_in_any_letter_case() {
    let games = "(;PB[Ann])(;PB[Ann-2])(;PB[ann])(;PB[Ann])(;PB[é])(;PB[E\u{301}])";
    let expected = ["Ann-2", "Ann-4", "Ann", "E\u{301}-2", "ann-3", "é"];
    assert_eq!(
        names("{black}", games),
        expected.map(|it| format!("{it}.sgf"))
    );
}

#[test]
fn an_older_file_stays() {
    let sandbox = Sandbox::new().with("out/Ann.sgf", "old");
    let run = sandbox.pipe("split - -o out --name {black}", "(;PB[Ann])");
    assert!(run.stderr.contains("already held 1 name"));
    assert_eq!(sandbox.read("out/Ann.sgf"), "old");
    assert_eq!(sandbox.read("out/Ann-2.sgf"), "(;PB[Ann])\n");
}

#[test]
fn new_files_in_an_input_are_not_read() {
    let sandbox = Sandbox::new().with("d/a.sgf", "(;PB[x])");
    let sandbox = sandbox.with("d/out/x/b.sgf", "(;PB[y])");
    sandbox
        .run("split d -j 1 -o d/out --name {black}/{source}")
        .clean();
    let files = ["d/a.sgf", "d/out/x/a.sgf", "d/out/x/b.sgf", "d/out/y/b.sgf"];
    assert_eq!(sandbox.files(), files);
}

#[cfg(unix)]
#[test]
fn a_value_does_not_lead_through_a_link() {
    let sandbox = Sandbox::new().with("out/a", "").with("other/b", "");
    std::os::unix::fs::symlink("../other", sandbox.path("out/Ann")).unwrap();
    let run = sandbox.pipe("split - -o out --name {black}/x", "(;PB[Ann])");
    assert_eq!(run.status, 2);
    assert!(!sandbox.path("other/x.sgf").exists());
}

#[test]
fn a_wrong_template_is_refused() {
    for (template, cause) in [
        ("../{black}", "inside the output folder"),
        ("/{black}", "inside the output folder"),
        ("{black}/", "inside the output folder"),
        ("{black", "between { and }"),
        ("black}", "between { and }"),
        ("{player}", "an upper-case property"),
        ("{black}:{white}", "allows ':'"),
        ("{black}.sgf.gz", "plain SGF"),
        (&"x".repeat(300), "220 bytes"),
    ] {
        let sandbox = Sandbox::new();
        let run = sandbox.pipe(&format!("split - -o out --name {template}"), "(;)");
        assert_eq!((run.status, sandbox.path("out").exists()), (2, false));
        assert!(run.stderr.contains(cause), "{}", run.stderr);
    }
}
