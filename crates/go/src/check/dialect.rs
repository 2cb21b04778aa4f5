//! The kind of game and the version of the format by which a record is judged.

use kifu::properties::{Definition, lookup};

use crate::board::size::Size;
use crate::info::header::{Header, Slot};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dialect {
    pub(crate) is_go: bool,
    /// `None` if `SZ` gives no board of Go.
    pub(crate) size: Option<Size>,
    /// What `FF` says, if that is from 1 to 4. FF\[4\] takes a game without it for FF\[1\], but
    /// today's programs leave it out too, so such a game is held to FF\[4\]'s rules.
    pub(crate) version: Option<u8>,
}

impl Dialect {
    pub(crate) fn of(header: &Header<'_>) -> Dialect {
        let version = header.value(Slot::Version).and_then(|value| value.number());
        Dialect {
            is_go: header.is_go(),
            size: header.size(),
            version: version
                .filter(|number| (1..=4).contains(number))
                .map(|number| number as u8),
        }
    }

    pub(crate) fn is_old(self) -> bool {
        self.version.is_some_and(|version| version < 4)
    }

    /// Whether two points in `VW` are the corners of a rectangle, as they were before FF\[4\]. Nobody
    /// wants to see just two points, so that holds for a game without `FF` too.
    pub(crate) fn has_corners_in_view(self) -> bool {
        self.version != Some(4)
    }

    /// The largest board stands in for an impossible one, so that one bad `SZ` is one finding.
    pub(crate) fn board(self) -> Size {
        self.size.unwrap_or(Size::LARGEST)
    }

    pub(crate) fn definition(self, name: &[u8]) -> Option<&'static Definition> {
        lookup(name).filter(|definition| self.is_go || !definition.is_go_only())
    }
}
