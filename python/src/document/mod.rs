//! `kifu.Document` and its nodes.
//!
//! A document's methods give games and nodes, which in turn hold documents. So its `state` is apart
//! from its `methods`.

mod collection;
mod load;
mod log;
mod methods;
mod node;
mod points;
mod save;
mod source;
mod state;
mod trees;
mod values;

pub(crate) use collection::CollectionFile;
pub(crate) use methods::restore_document;
pub(crate) use node::DocumentNode;
pub(crate) use state::Document;
