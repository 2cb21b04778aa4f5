//! Games on their way out: as SGF or JSON, as rows of a table, or as files of their own.

pub mod encode;
pub(crate) mod folder;
pub(crate) mod rows;
pub(crate) mod split;
