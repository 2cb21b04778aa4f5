//! Changing the games of many files, and no other byte of them.
//!
//! The threads of a scan turn each game that changes into a patch. The calling thread splices the
//! patches into the pieces of their source, and further threads commit the finished files. A
//! [`Collection`] holds the games of one file instead, to change, add, remove and reorder at will.
//!
//! ```
//! use kifu_db::Scan;
//! use kifu_db::edit::{Editor, Edits};
//!
//! # let folder = tempfile::tempdir()?;
//! let path = folder.path().join("a.sgf");
//! std::fs::write(&path, "From: Ann\n(;PB [Ann]\n;B[pd])")?;
//! let edits = Edits::default().set("PB", "Bo")?;
//! let totals = Editor::new(Scan::new([&folder]), edits).in_place(|_| Ok(()))?;
//! assert_eq!(totals.games, 1);
//! assert_eq!(std::fs::read_to_string(&path)?, "From: Ann\n(;PB [Bo]\n;B[pd])");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod change;
mod collection;
mod commit;
mod copies;
mod editor;
mod edits;
mod files;
mod fix;
mod in_place;
mod notice;
pub(crate) mod patch;
mod splice;
pub(crate) mod table;

pub use collection::{Collection, SaveError};
pub use editor::Editor;
pub use edits::Edits;
pub use notice::{Notice, Totals};
pub use table::Table;
