//! Folders of split games.

use std::fs;

use kifu_db::Splitter;

use crate::folder;

#[test]
fn any_source_gives_a_plain_name_inside_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let mut splitter = Splitter::create(folder.path().join("new")).unwrap();
    let (long, cut) = ("棋".repeat(200), "棋".repeat(53));
    let cases = [
        ("a.tar!../../up.SGF.gz", "up"),
        ("a.zip!/etc/absolute.sgf", "absolute"),
        (r"a.zip!..\..\C:back.sgf", "C_back"),
        ("a.zip!..", "game"),
        ("-", "game"),
        ("名人戦 $(x)\n\0y.sgf", "名人戦___x___y"),
        (&long, &cut),
    ];
    for (serial, (source, stem)) in (1..).zip(cases) {
        let path = splitter.write(source, b"(;)").unwrap();
        assert_eq!(
            path,
            folder.path().join(format!("new/{serial:08}-{stem}.sgf"))
        );
    }
}

#[test]
fn splitting_overwrites_nothing() {
    let folder = folder([("00000001-a.sgf", "old")]);
    let mut splitter = Splitter::create(folder.path()).unwrap();
    let path = splitter.write("a.sgf", b"new").unwrap();
    assert_eq!(
        (fs::read(path).unwrap(), splitter.names_taken()),
        (b"new".to_vec(), 1)
    );
    assert_eq!(
        fs::read(folder.path().join("00000001-a.sgf")).unwrap(),
        b"old"
    );
}
