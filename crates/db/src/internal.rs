//! What the command and the Python package need of this crate, and its users do not.

pub use crate::dedupe::leave_out::{Candidate, Copies, CopyFinder, visit_candidates};
pub use crate::numbers::{count, grouped};
pub use crate::packed::{pack, unpack};
pub use crate::scan::divide::processes::{Divider, lead_in, section};
pub use crate::scan::source::parts::wanted;
pub use crate::select::parse::parse_range;
pub use crate::threads::Threads;
