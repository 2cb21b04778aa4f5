//! What the reader of an archive shows its visitor.

use std::io::Read;
use std::ops::ControlFlow;

use crate::error::{ErrorKind, Fault};

/// Breaks when the visitor has had enough.
pub(crate) type Flow = ControlFlow<()>;

pub(crate) type Visit<'a> = dyn FnMut(Item<'_>) -> Flow + 'a;

pub(crate) enum Item<'a> {
    /// The name and the content of a wanted member.
    Member(&'a str, &'a mut dyn Read),
    /// Content with no name, such as a member that was packed from standard input.
    Unnamed(&'a mut dyn Read),
    /// A member that is not wanted, or is a link. Folders do not count.
    PassedOver,
    /// A wanted member that cannot be read, for a reason that many others may share.
    Refused(&'a str, Fault),
    /// A wanted member that cannot be read, for a reason of its own.
    Unreadable(&'a str, Fault),
    /// A fault of the archive itself.
    Fault(Fault),
}

pub(super) fn encrypted() -> Fault {
    Fault::new(
        ErrorKind::Encrypted,
        "the data is encrypted; unpack it with its password first",
    )
}
