//! Merges games into one tree.
//!
//! The tree is the first game's document. Each game is walked once for each way to turn it, to find
//! the way that fits best, and then once more to add it. New nodes are written at once. What a game
//! adds to a node that is there already is gathered beside the tree, and written at the end.

mod comments;
mod index;
mod information;
mod key;
mod nodes;
mod passages;
mod properties;
mod signed;
mod sources;
mod start;

use std::cmp::Reverse;
use std::collections::HashMap;

use kifu::{Document, NodeId};

use self::comments::Comments;
use self::index::Index;
use self::information::Information;
use self::key::Orientation;
use self::properties::Properties;
use self::sources::Sources;
use self::start::{start_of, symmetries};
use crate::board::Board;
use crate::board::symmetry::Symmetry;
use crate::cut::trunk::{move_back_to_root, move_out_of_root};
use crate::error::Error;
use crate::turn::{Turn, Turned};

/// Makes one tree of several games, in which equal moves are one node. The first game gives the main
/// line, the orientation and the game information, and keeps its bytes where nothing is added.
///
/// Nothing of a game is lost but its root properties, such as `AP`. Each comment stands once, under the
/// name of its game if several have comments. What a node has no room for, such as a second label on a
/// point or another result, is quoted in its comment. So is a letter or a mark that an earlier game has on
/// another point, since the comments could mean either. Time and memory are linear in the games.
///
/// ```
/// use kifu::Document;
///
/// let mut merger = kifu_go::Merger::new(Document::parse("(;B[pd];W[dp]C[Calm.])")?, "Ann")?;
/// // This one is upside down.
/// merger.add(Document::parse("(;B[dp](;W[pd])(;W[jj]C[Or here.]))")?, "Bo")?;
/// let merged = merger.finish()?;
/// assert_eq!(merged.to_string(), "(;B[pd](;W[dp]C[Ann:\nCalm.])(;W[jj]C[Bo:\nOr here.]))");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Merger {
    tree: Document,
    start: Board,
    /// The node that holds the first game's first move for the time being, if its root had that.
    move_of_root: Option<NodeId>,
    index: Index,
    sources: Sources,
    information: Information,
    comments: Comments,
    /// Of the nodes to which a second node has brought any.
    properties: HashMap<NodeId, Properties>,
}

impl Merger {
    /// Starts from the first game, whose own equal moves become one node too. `name` is what comments
    /// call it, after its `AN`. Folders that all the names start with are left out.
    ///
    /// # Errors
    ///
    /// The game is not Go, or has an impossible size.
    pub fn new(mut first: Document, name: &str) -> Result<Merger, Error> {
        let move_of_root = move_out_of_root(&mut first)?;
        let start = start_of(&first)?;
        let mut merger = Merger {
            tree: first.clone(),
            move_of_root,
            index: Index::default(),
            sources: Sources::default(),
            information: Information::of(&first, start.size()),
            comments: Comments::default(),
            properties: HashMap::new(),
            start,
        };
        let copied = merger.start_game(&first, name);
        merger.take_over(&first, copied)?;
        Ok(merger)
    }

    /// Adds a game, turned so that it has as many moves as can be in common with the tree.
    ///
    /// # Errors
    ///
    /// The game is not Go, or its board or its setup is not the first game's in any orientation. Nothing
    /// has changed then. After [`ErrorKind::Edit`](crate::ErrorKind::Edit), as when the first game's
    /// charset is too unsure to take more text, only a part of the game has been added.
    pub fn add(&mut self, mut game: Document, name: &str) -> Result<Turned, Error> {
        move_out_of_root(&mut game)?;
        let symmetry = self.best_symmetry(&game)?;
        let turned = Turn::from(symmetry).apply(&mut game)?;
        let copied = self.start_game(&game, name);
        let ending = self.add_nodes(&game, copied)?;

        let is_same_game = ending.is_none() && self.information.agrees_with(&game);
        for refused in self.information.add(&game, is_same_game) {
            let node = ending.unwrap_or(self.information.home);
            self.comments.quote(node, copied.game, &refused);
        }
        Ok(turned)
    }

    /// Gives the tree.
    ///
    /// # Errors
    ///
    /// The first game's charset is too unsure to take more text, or the tree is too large.
    pub fn finish(self) -> Result<Document, Error> {
        let mut tree = self.tree;
        self.information.write(&mut tree)?;
        for id in Vec::from_iter(tree.nodes().map(|node| node.id())) {
            if let Some(properties) = self.properties.get(&id) {
                properties.write(&mut tree, id)?;
            }
        }
        self.comments.write(&mut tree, &self.sources.into_names())?;
        if let Some(id) = self.move_of_root {
            move_back_to_root(&mut tree, id)?;
        }
        Ok(tree)
    }

    fn best_symmetry(&self, game: &Document) -> Result<Symmetry, Error> {
        let start = start_of(game)?;
        let (size, candidates) = (start.size(), symmetries(&start, &self.start)?);
        let best = candidates.into_iter().min_by_key(|&symmetry| {
            Reverse((self.index).count(&self.tree, game, Orientation { symmetry, size }))
        });
        Ok(best.unwrap_or_default())
    }
}
