//! What the command and the Python package need of this crate, and its users do not.

pub use crate::numbers::{count, grouped};
pub use crate::packed::{pack, unpack};
pub use crate::scan::divide::processes::{Divider, lead_in, section};
pub use crate::select::parse::parse_range;
