//! What kifu's other crates need from this one, and users do not. Any release may change it.

pub use crate::diagram::svg::paint::{FADED, INK, PAPER};
pub use crate::info::whole;
pub use crate::outline::Outline;
pub use crate::pattern::find::follow::FollowedGame;
pub use crate::pattern::find::follow::positions::FollowedPosition;
pub use crate::pattern::find::{changes::Changes, hits_in, read_changes};
pub use crate::pattern::{on_board, opening::opening};
pub use crate::planes::{line::Snapshots, snapshot::Snapshot, write::PlaneWriter};
pub use crate::play::{goban::bounded_copy, path::Path};
pub use crate::property::information::is_other_information;
#[cfg(feature = "records")]
pub use crate::records::joined::format_after_sgf;
pub use crate::text::grouped;
pub use crate::validate::diagnostic::codes;
pub use crate::validate::limits::has_larger_node;
