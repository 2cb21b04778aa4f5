//! `kifu._kifu`, the native half of the Python package.
//!
//! It turns what the kifu crates give into Python objects, and decides nothing about SGF or Go.
//! Arguments are checked, and faults reported, by the Python half in `package/kifu`.

mod argument;
mod arrays;
mod batches;
mod board;
mod column;
mod copies;
mod cursor;
mod document;
mod events;
mod fault;
mod follow;
mod game;
mod gate;
mod input;
mod loaded;
mod mapping;
mod markup;
mod memory;
mod names;
mod origin;
mod packed;
mod parse;
mod planes;
mod point;
mod position;
mod scan;
mod search;
mod stream;
mod table;
mod tree;
mod validate;

use pyo3::prelude::*;

#[pymodule]
mod _kifu {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batches::Epoch,
        board::Board,
        copies::CopyFinder,
        cursor::Cursor,
        document::{CollectionFile, Document, DocumentNode, restore_document},
        events::Events,
        follow::{count_followed, sum_followed},
        game::{Game, restore_game},
        gate::stop_threads,
        input::{is_member, is_wanted, split_part},
        loaded::Loaded,
        markup::Markup,
        names::names,
        parse::{parse, parse_all},
        scan::{Files, Items, Scan},
        search::{count_hits, sum_hits},
        table::Table,
        tree::{Node, Tree},
        validate::{check, fix},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let py = module.py();
        crate::mapping::register(
            &py.get_type::<Node>(),
            "Mapping",
            &["get", "items", "values"],
        )?;
        let inherited = [
            "clear",
            "get",
            "items",
            "popitem",
            "setdefault",
            "update",
            "values",
        ];
        crate::mapping::register(&py.get_type::<DocumentNode>(), "MutableMapping", &inherited)?;
        crate::game::add_fields(py)
    }
}
