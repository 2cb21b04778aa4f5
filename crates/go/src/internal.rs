//! What kifu's other crates need from this one, and users do not. Any release may change it.

pub use crate::text::grouped;
pub use crate::validate::diagnostic::codes;
pub use crate::validate::limits::has_larger_node;
