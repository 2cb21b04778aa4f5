//! The archive formats. Each lists its members for a visitor, and knows nothing of what they hold.

pub(crate) mod item;
pub(crate) mod seven_z;
pub(crate) mod tar;
pub(crate) mod zip;
