//! Output files.

use std::fs;
use std::io::Write;
use std::path::Path;

use kifu_output::{OutputFile, Stamp};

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

fn replace(path: &Path) -> std::io::Result<()> {
    let mut file = OutputFile::create(path)?;
    file.write_all(b"new")?;
    file.finish()
}

#[test]
fn the_longest_names_are_written_and_replaced() {
    let folder = tempfile::tempdir().unwrap();
    for len in [220, 221, 250, 255] {
        let path = folder.path().join("a".repeat(len));
        drop(OutputFile::create(&path).unwrap());
        replace(&path).unwrap();
        fs::write(&path, "old").unwrap();
        replace(&path).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"new");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 4);
}

#[test]
fn a_file_that_has_changed_meanwhile_stays() {
    let folder = with_old_file();
    let path = folder.path().join("a.sgf");
    let mut file = OutputFile::create(&path).unwrap();
    file.replace_only(Stamp::of(&path).unwrap());
    fs::write(&path, "theirs").unwrap();
    let error = file.finish().unwrap_err();
    assert!(error.to_string().contains("has changed"));
    assert_eq!(fs::read(&path).unwrap(), b"theirs");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_hard_link_keeps_the_older_file() {
    let folder = with_old_file();
    let paths = ["a.sgf", "backup"].map(|name| folder.path().join(name));
    fs::hard_link(&paths[0], &paths[1]).unwrap();
    replace(&paths[0]).unwrap();
    assert_eq!(paths.map(|path| fs::read(path).unwrap()), [b"new", b"old"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_owner_the_acl_and_the_attributes_are_kept() {
    use std::os::unix::fs::{MetadataExt, chown};

    // As `setfacl -m u:7:rw` stores it: a version, and then tag, permissions and id for each entry.
    const ACL: &[u8] = b"\x02\0\0\0\
        \x01\0\x06\0\xff\xff\xff\xff\x02\0\x06\0\x07\0\0\0\x04\0\x04\0\xff\xff\xff\xff\
        \x10\0\x06\0\xff\xff\xff\xff\x20\0\0\0\xff\xff\xff\xff";
    let attributes = |path: &Path| {
        let file = path.metadata().unwrap();
        let extended = ["system.posix_acl_access", "user.tag"];
        let extended = extended.map(|name| xattr::get(path, name).unwrap());
        (file.uid(), file.gid(), file.mode(), extended)
    };
    let folder = with_old_file();
    let (plain, shared) = (folder.path().join("a.sgf"), folder.path().join("b.sgf"));
    fs::write(&shared, "old").unwrap();
    xattr::set(&shared, "system.posix_acl_access", ACL).unwrap();
    xattr::set(&shared, "user.tag", b"joseki").unwrap();
    // Only an administrator can give a file away.
    let _ = chown(&shared, Some(5), Some(6));
    // The plain file must not gain this.
    xattr::set(folder.path(), "system.posix_acl_default", ACL).unwrap();
    for path in [plain, shared] {
        let before = attributes(&path);
        replace(&path).unwrap();
        assert_eq!(attributes(&path), before);
    }
}
