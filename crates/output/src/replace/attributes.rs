//! What a file has beside its bytes: an owner, a group, a mode, and extended attributes. On Linux,
//! its ACL is one of those.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;

use xattr::{FileExt, XAttrs};

/// The system works these out from a file's bytes, or from the program that wrote them.
const SYSTEMS_OWN: [&str; 4] = [
    "security.evm",
    "security.ima",
    "com.apple.macl",
    "com.apple.provenance",
];

/// Makes `new` all that the file at `path` is but for its bytes, or says why it cannot be.
///
/// Only what differs is set, since a file system such as FAT refuses even a change to the same.
pub(super) fn copy(path: &Path, new: &File) -> io::Result<()> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        old => old?,
    };
    let own = new.metadata()?;
    if own.uid() != old.uid() {
        fchown(new, Some(old.uid()), None).map_err(cannot_keep("owner"))?;
    }
    if own.gid() != old.gid() {
        fchown(new, None, Some(old.gid())).map_err(cannot_keep("group"))?;
    }
    // The new file may have more than the old, such as the folder's default ACL.
    for name in names(xattr::list(path))?.chain(names(new.list_xattr())?) {
        let attribute = format_args!("attribute {}", name.display());
        copy_extended(path, new, &name).map_err(cannot_keep(attribute))?;
    }
    // The mode comes last, since a change of owner or ACL changes it.
    if new.metadata()?.permissions() != old.permissions() {
        (new.set_permissions(old.permissions())).map_err(cannot_keep("mode"))?;
    }
    Ok(())
}

fn names(list: io::Result<XAttrs>) -> io::Result<impl Iterator<Item = OsString>> {
    let names = match list {
        Err(error) if error.kind() == ErrorKind::Unsupported => None,
        list => Some(list.map_err(cannot_keep("extended attributes"))?),
    };
    let is_files_own = |name: &OsString| !SYSTEMS_OWN.iter().any(|it| name == it);
    Ok(names.into_iter().flatten().filter(is_files_own))
}

fn copy_extended(path: &Path, new: &File, name: &OsStr) -> io::Result<()> {
    match xattr::get(path, name)? {
        old if old == new.get_xattr(name)? => Ok(()),
        Some(value) => new.set_xattr(name, &value),
        None => new.remove_xattr(name),
    }
}

fn cannot_keep(what: impl Display) -> impl FnOnce(io::Error) -> io::Error {
    move |error| {
        let message = format!("a new file cannot keep its {what}: {error}; write to another file");
        io::Error::new(error.kind(), message)
    }
}
