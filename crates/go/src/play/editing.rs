//! Changes the document that a cursor stands in.

use std::borrow::BorrowMut;
use std::iter::successors;

use kifu::{Color, Document, EditError, NodeId, ValueBuf};

use super::cursor::Cursor;
use super::nodes::sealed::Link;
use super::nodes::{Nodes, header, move_of};
use crate::board::point::Point;
use crate::error::Error;
use crate::property::moves::Move;
use crate::replay::step::Step;

impl<D: Nodes<Id = NodeId> + BorrowMut<Document>> Cursor<D> {
    /// Goes to the child that has this move. If there is none, it adds one after the others, unless
    /// the move is illegal. The point is `None` for a pass.
    ///
    /// ```
    /// use kifu::{Color, Document};
    ///
    /// let mut cursor = kifu_go::Cursor::new(Document::parse(b"(;SZ[9];B[ee])")?)?;
    /// cursor.play(Color::Black, Some("ee".parse()?))?;
    /// cursor.play(Color::White, Some("cc".parse()?))?;
    /// cursor.set("C", ["A probe"])?;
    /// assert!(cursor.play(Color::Black, Some("cc".parse()?)).is_err());
    /// assert_eq!(cursor.get_ref().save()?, b"(;SZ[9];B[ee];W[cc]C[A probe])");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The move is illegal, and [`Error::illegal`] says why. Nothing has changed then.
    pub fn play(&mut self, color: Color, point: Option<Point>) -> Result<Step, Error> {
        let (size, nodes) = (self.board().size(), &self.nodes);
        let played = Move::on(size, color, point);
        let has_move = |&child: &NodeId| {
            move_of(nodes, child).is_some_and(|(color, raw)| Move::read(color, raw, size) == played)
        };
        let first = nodes.linked(self.id(), Link::FirstChild);
        let found = successors(first, |&id| nodes.linked(id, Link::NextSibling)).find(has_move);
        let child = match found {
            Some(child) => child,
            None => self.add_move(color, point)?,
        };
        self.go_to(child);
        Ok(self.step().expect("the child has a move"))
    }

    fn add_move(&mut self, color: Color, point: Option<Point>) -> Result<NodeId, Error> {
        self.goban().check(color, point)?;
        let (parent, played) = (self.id(), Move::new(color, point));
        let document: &mut Document = self.nodes.borrow_mut();
        let child = document.add_child(parent)?;
        document.set(child, played.name(), played.value())?;
        Ok(child)
    }

    /// Sets a property of this node as [`Document::set_all`] does, so no values remove it. Only this
    /// node is played again.
    ///
    /// # Errors
    ///
    /// As for [`edit`](Self::edit).
    pub fn set(
        &mut self,
        name: &str,
        values: impl IntoIterator<Item: Into<ValueBuf>>,
    ) -> Result<(), Error> {
        let id = self.id();
        // The board is that of the nodes up to the first move.
        let is_first_move = || self.step().is_some_and(|step| step.number() == 1);
        if matches!(name, "GM" | "SZ") || (matches!(name, "B" | "W") && is_first_move()) {
            return self.edit(|document| document.set_all(id, name, values));
        }
        let document: &mut Document = self.nodes.borrow_mut();
        document.set_all(id, name, values)?;
        self.path.read_again(&self.nodes, Some(&[id]))
    }

    /// Makes any other change, and then plays the nodes from the root to here again. If this node is
    /// removed, the cursor goes to the nearest above it that is left.
    ///
    /// It copies the document first, so in a large one make many changes in one call.
    ///
    /// # Errors
    ///
    /// The change failed, or would leave a game that is not Go or has an impossible size. The
    /// document and the cursor are then as they were.
    pub fn edit<T>(
        &mut self,
        change: impl FnOnce(&mut Document) -> Result<T, EditError>,
    ) -> Result<T, Error> {
        let document: &mut Document = self.nodes.borrow_mut();
        let mut copy = document.clone();
        let changed = change(&mut copy)?;
        header(&copy).go_board()?;
        *document = copy;
        self.path.read_again(&self.nodes, None)?;
        Ok(changed)
    }
}
