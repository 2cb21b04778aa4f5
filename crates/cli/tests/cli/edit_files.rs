//! `kifu edit` in place, and into a folder.

use std::fs;

use crate::sandbox::{Sandbox, game, tar_gz};

const OLD: &str = "(;PB[Ann])";
const NEW: &str = "(;PB[Bo])";
const GIB: &str = "\\HS\n\\[GAMEBLACKNAME=Ann\\]\n\\HE\n\\GS\nINI 0 1 0\nSTO 0 2 1 3 3\n\\GE\n";

#[test]
fn a_dry_run_names_the_changes_and_writes_nothing() {
    let sandbox = Sandbox::new().with("d/a.sgf", "(;PB[Bo]EV[x])(;PB[Ann]C[a]");
    let sandbox = sandbox.with("d/b.sgf", "(;PB[Bo]EV[x])");
    for output in ["", "--in-place", "-o out/", "-o out.sgf"] {
        let run = sandbox.run(&format!(
            "edit d --set PB=Bo --set EV=x --remove C --dry-run {output}"
        ));
        let changes = [
            "remove C[a]",
            "PB[Ann] -> PB[Bo]",
            "add EV[x]",
            "repair unclosed-game",
        ];
        let lines = changes.map(|change| format!("d/a.sgf: game 2: {change}\n"));
        assert_eq!(run.text().replace('\\', "/"), lines.concat());
        assert_eq!(sandbox.read("d/a.sgf"), "(;PB[Bo]EV[x])(;PB[Ann]C[a]");
        assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1);
    }
}

#[test]
fn only_the_files_that_change_are_rewritten() {
    let sandbox = Sandbox::new().with("a.sgf", "(;PB[Ann]").with("b.sgf", OLD);
    let clean = fs::File::options().write(true).open(sandbox.path("b.sgf"));
    clean.unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    assert_eq!(sandbox.run("edit . --in-place").status, 0);
    assert_eq!(sandbox.read("a.sgf"), OLD);
    let modified = sandbox.path("b.sgf").metadata().unwrap().modified();
    assert_eq!(modified.unwrap(), std::time::UNIX_EPOCH);
}

#[test]
fn a_compressed_file_stays_compressed_unless_it_is_cut() {
    let games: String = (0..5000).map(game).collect();
    let sandbox = Sandbox::new();
    sandbox.pipe("filter - -o a.sgf.gz", &games).clean();
    let packed = fs::read(sandbox.path("a.sgf.gz")).unwrap();
    let cut = &packed[..packed.len() - 4];
    let sandbox = sandbox.with("cut.sgf.gz", cut);
    let run = sandbox.run("edit . --where GN~4999 --set GN=last --in-place");
    assert_eq!(run.status, 1);
    assert!(fs::read(sandbox.path("cut.sgf.gz")).unwrap() == cut);
    let file = fs::File::open(sandbox.path("a.sgf.gz")).unwrap();
    let text = std::io::read_to_string(flate2::read::GzDecoder::new(file));
    assert!(text.unwrap() == games.replace("4999", "last"));
}

#[test]
fn what_cannot_be_edited_in_place_is_named_and_the_rest_is_done() {
    let archive = tar_gz([("a.sgf", OLD), ("b.sgf", OLD)]);
    let sandbox = Sandbox::new().with("a.tgz", &archive).with("b.gib", GIB);
    let sandbox = sandbox.with("c.sgf", OLD).with("d.sgf", OLD);
    let mut permissions = sandbox.path("c.sgf").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path("c.sgf"), permissions).unwrap();

    let named = sandbox.run("edit d.sgf a.tgz --set PB=Bo --in-place");
    assert_eq!((named.status, &*sandbox.read("d.sgf")), (2, OLD));
    assert!(
        named
            .stderr
            .contains("archive cannot be edited in place; use -o DIR/")
    );

    let run = sandbox.run("edit . --set PB=Bo --in-place");
    let errors: Vec<_> = run
        .stderr
        .lines()
        .filter(|it| it.starts_with("error"))
        .collect();
    assert_eq!((run.status, errors.len()), (2, 3), "{}", run.stderr);
    for (error, cause) in errors.iter().zip(["archive", "GIB", "read-only"]) {
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(fs::read(sandbox.path("a.tgz")).unwrap(), archive);
    assert_eq!(
        ["b.gib", "c.sgf", "d.sgf"].map(|it| sandbox.read(it)),
        [GIB, OLD, NEW]
    );
}

#[cfg(unix)]
#[test]
fn a_file_is_edited_once_by_whatever_names_and_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::new().with("b.sgf", "(;B[aa])");
    let (link, file) = (sandbox.path("a.sgf"), sandbox.path("b.sgf"));
    symlink("b.sgf", &link).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    let run = sandbox.run("edit . b.sgf a.sgf --turn 90 --in-place -j 1");
    assert_eq!((run.status, &*run.stderr), (0, ""));
    assert_eq!(sandbox.read("b.sgf"), "(;B[sa])");
    assert!(link.is_symlink());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(unix)]
#[test]
fn an_interruption_leaves_every_file_whole_and_no_other() {
    use std::os::unix::process::ExitStatusExt;

    for signal in [1, 15] {
        let (status, texts) = interrupt("", signal);
        assert!(texts.iter().all(|text| text == OLD || text == NEW));
        // On a busy machine the command may be done before the signal comes.
        assert!(status.signal() == Some(signal) || texts.iter().all(|text| text == NEW));
    }
}

#[cfg(unix)]
#[test]
fn under_nohup_a_hang_up_stops_nothing() {
    let (status, texts) = interrupt("trap '' HUP;", 1);
    assert!(status.success() && texts.iter().all(|text| text == NEW));
}

/// Signals an edit of many files that a shell starts after `setup`, and gives what they then hold.
#[cfg(unix)]
fn interrupt(setup: &str, signal: i32) -> (std::process::ExitStatus, Vec<String>) {
    let add = |sandbox: Sandbox, number| sandbox.with(&format!("{number:04}.sgf"), OLD);
    let sandbox = (0..1000).fold(Sandbox::new(), add);
    let shell = |script: String| {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_kifu")]);
        shell.current_dir(sandbox.path("")).spawn().unwrap()
    };
    let mut child = shell(format!("{setup} exec \"$0\" edit . --set PB=Bo --in-place"));
    while sandbox.read("0000.sgf") == OLD && child.try_wait().unwrap().is_none() {}
    let kill = format!("kill -{signal} {}", child.id());
    shell(kill).wait().unwrap();
    let status = child.wait().unwrap();
    let texts: Vec<_> = sandbox.files().iter().map(|it| sandbox.read(it)).collect();
    assert_eq!(texts.len(), 1000);
    (status, texts)
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_file() {
    let large: String = (0..5000).map(game).collect();
    let sandbox = Sandbox::new().with("a.sgf", &large).with("b.sgf", OLD);
    let script = "trap '' XFSZ; ulimit -f 64; exec \"$0\" edit . --set PB=Bo --in-place";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_kifu")]);
    let output = shell.current_dir(sandbox.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(sandbox.files(), ["a.sgf", "b.sgf"]);
    assert!(sandbox.read("a.sgf") == large && sandbox.read("b.sgf") == NEW);
}

fn copies(sandbox: &Sandbox) -> Vec<String> {
    let inside = |name: &String| Some(name.strip_prefix("out/")?.to_owned());
    sandbox.files().iter().filter_map(inside).collect()
}

#[test]
fn copies_keep_their_paths_from_the_folder_that_holds_all_the_inputs() {
    for (inputs, expected) in [
        ("d", &["x/a.sgf", "y/a.sgf"][..]),
        ("d/x/a.sgf", &["a.sgf"]),
        ("d/x/a.sgf d/x/../y d/x", &["x/a.sgf", "y/a.sgf"]),
        ("g.tar.gz", &["2001/a!.sgf", "in/b.sgf"]),
        (
            "g.tar.gz r.gib",
            &["g/2001/a!.sgf", "g/in/b.sgf", "r.gib.sgf"],
        ),
        ("-", &["stdin.sgf"]),
    ] {
        let members = [
            ("2001/a!.sgf", OLD.into()),
            ("in.tgz", tar_gz([("b.sgf", OLD)])),
        ];
        let sandbox = Sandbox::new().with("d/x/a.sgf", OLD).with("d/y/a.sgf", NEW);
        let sandbox = sandbox.with("g.tar.gz", tar_gz(members)).with("r.gib", GIB);
        let run = sandbox.pipe(&format!("edit {inputs} --set PB=Bo -o out/"), OLD);
        assert_eq!(
            (run.status, copies(&sandbox)),
            (0, expected.iter().map(|&it| it.into()).collect())
        );
        for name in expected {
            assert!(sandbox.read(&format!("out/{name}")).contains("PB[Bo]"));
        }
    }
}

#[test]
fn no_member_leaves_the_folder_or_takes_anothers_place() {
    let mut archive = tar::Builder::new(Vec::new());
    for name in [
        "../a.sgf",
        "/a.sgf",
        r"..\..\a.sgf",
        "x/../../b.sgf",
        "...tar!c.sgf",
    ] {
        let mut header = tar::Header::new_old();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_size(OLD.len() as u64);
        header.set_cksum();
        archive.append(&header, OLD.as_bytes()).unwrap();
    }
    let sandbox = Sandbox::new();
    let run = sandbox.pipe("edit - -o out/", archive.into_inner().unwrap());
    assert_eq!((run.status, run.stderr.lines().count()), (0, 2));
    assert_eq!(
        copies(&sandbox),
        ["_/c.sgf", "a-2.sgf", "a-3.sgf", "a.sgf", "x/b.sgf"]
    );
    assert_eq!(sandbox.files().len(), 5);
}

#[cfg(unix)]
#[test]
fn no_member_leads_through_a_link() {
    let sandbox = Sandbox::new().with("out/keep", "").with("other/a.sgf", NEW);
    std::os::unix::fs::symlink("../other", sandbox.path("out/x")).unwrap();
    std::os::unix::fs::symlink("../other/a.sgf", sandbox.path("out/a.sgf")).unwrap();
    let run = sandbox.pipe("edit - -o out/", tar_gz([("x/a.sgf", OLD), ("a.sgf", OLD)]));
    assert_eq!((run.status, &*sandbox.read("other/a.sgf")), (2, NEW));
}

#[test]
fn a_copy_is_not_read_and_replaces_no_input() {
    let sandbox = Sandbox::new().with("d/a.sgf", OLD);
    sandbox.run("edit d --set PB=Bo -j 1 -o d/out/").clean();
    for arguments in ["d -o d/out/", "d -o d", "d/a.sgf -o d/"] {
        let run = sandbox.run(&format!("edit --set PB=Cy {arguments}"));
        assert_eq!((run.status, run.stderr.contains("--in-place")), (2, true));
    }
    assert_eq!(sandbox.files(), ["d/a.sgf", "d/out/a.sgf"]);
    assert_eq!(
        ["d/a.sgf", "d/out/a.sgf"].map(|it| sandbox.read(it)),
        [OLD, NEW]
    );
}
