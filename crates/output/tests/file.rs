//! Output files.

use std::fs;
use std::io::Write;

use kifu_output::OutputFile;

/// A folder in which `a.sgf` holds `old`.
fn with_old_file() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.sgf"), "old").unwrap();
    folder
}

#[test]
fn an_unfinished_file_leaves_no_trace() {
    let folder = with_old_file();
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

    let folder = with_old_file();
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
    for name in ["a.sgf.zst", "a.sgf.zstd"] {
        assert_eq!(zstd::decode_all(packed(name)).unwrap(), b"(;B[pd])");
    }
}

#[test]
fn a_name_that_promises_an_archive_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for name in [
        "a.zip",
        "a.tar.gz",
        "a.tar.zstd",
        "a.sgf.xz",
        "a.TXZ",
        "a.lz4",
    ] {
        let error = OutputFile::create(folder.path().join(name)).unwrap_err();
        assert_eq!(error.kind(), std::io::ErrorKind::Unsupported);
    }
}

#[test]
fn a_folders_name_makes_no_file() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["new/", "new/.", "."] {
        let error = OutputFile::create(folder.path().join(name)).unwrap_err();
        assert_eq!(error.kind(), std::io::ErrorKind::IsADirectory);
    }
}
