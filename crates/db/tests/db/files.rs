//! Output files, and folders of split games.

use std::fs;
use std::io::Write;

use kifu_db::{OutputFile, Splitter};

use crate::folder;

#[test]
fn an_unfinished_file_leaves_no_trace() {
    let folder = folder([("a.sgf", "old")]);
    let mut file = OutputFile::create(folder.path().join("a.sgf")).unwrap();
    file.write_all(b"new").and_then(|()| file.flush()).unwrap();
    drop(file);
    assert_eq!(fs::read(folder.path().join("a.sgf")).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_link_and_the_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = folder([("a.sgf", "old")]);
    let (target, link) = (folder.path().join("a.sgf"), folder.path().join("link.sgf"));
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&target, &link).unwrap();
    let mut file = OutputFile::create(&link).unwrap();
    file.write_all(b"new").and_then(|()| file.finish()).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&target).unwrap(), b"new");
    assert_eq!(
        target.metadata().unwrap().permissions().mode() & 0o777,
        0o640
    );
}

#[cfg(feature = "compress")]
#[test]
fn the_name_picks_the_compression() {
    let folder = tempfile::tempdir().unwrap();
    let packed = |name| {
        let mut file = OutputFile::create(folder.path().join(name)).unwrap();
        file.write_all(b"(;B[pd])")
            .and_then(|()| file.finish())
            .unwrap();
        fs::File::open(folder.path().join(name)).unwrap()
    };
    let gzip = flate2::read::GzDecoder::new(packed("a.sgf.GZ"));
    assert_eq!(std::io::read_to_string(gzip).unwrap(), "(;B[pd])");
    assert_eq!(zstd::decode_all(packed("a.sgf.zst")).unwrap(), b"(;B[pd])");
}

#[test]
fn a_name_that_promises_an_archive_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.zip", "a.tar.gz", "a.sgf.xz"] {
        let error = OutputFile::create(folder.path().join(name)).unwrap_err();
        assert_eq!(error.kind(), std::io::ErrorKind::Unsupported);
    }
}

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
