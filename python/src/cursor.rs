//! `kifu.Cursor`.

use kifu::NodeId;
use kifu_go::Target;
use kifu_go::internal::{Path, bounded_copy};
use pyo3::prelude::*;

use crate::argument::{present, wrong_form};
use crate::board::Board;
use crate::document::{Document, DocumentNode};
use crate::fault::{refused, refused_play};
use crate::game::Game;
use crate::markup::Markup;
use crate::point::{self, Pair, pair, pairs};

/// A place in a game, with the board and the markup there.
///
/// It starts at a `DocumentNode`, at the root of a `Document`, or at that of a `Game`'s own copy.
/// It follows any edit of the document. Each method that goes somewhere tells whether there was
/// such a node, and stays where it is if not.
#[pyclass(module = "kifu")]
pub(crate) struct Cursor {
    document: Py<Document>,
    /// It is taken out while it is in use.
    path: Option<Path<NodeId>>,
    /// How many of the document's edits the path has caught up with.
    edits: u64,
}

type Walking<'d> = kifu_go::Cursor<&'d kifu::Document>;

impl Cursor {
    fn walk<T>(&mut self, py: Python<'_>, work: impl FnOnce(&mut Walking<'_>) -> T) -> PyResult<T> {
        let document = self.document.try_borrow(py)?;
        let unplayable = |error| refused_play(py, &error);
        let mut path = match self.path.take() {
            Some(path) => path,
            None => Path::of(Walking::new(&document.inner).map_err(unplayable)?),
        };
        let caught_up = if self.edits == document.log.count() {
            Ok(())
        } else {
            path.read_again(&document.inner, document.log.since(self.edits).as_deref())
        };
        let mut cursor = path.into_cursor(&document.inner);
        let done = caught_up.map(|()| {
            self.edits = document.log.count();
            work(&mut cursor)
        });
        self.path = Some(Path::of(cursor));
        done.map_err(unplayable)
    }
}

#[pymethods]
impl Cursor {
    #[new]
    #[pyo3(signature = (start, /))]
    fn new(py: Python<'_>, start: Bound<'_, PyAny>) -> PyResult<Self> {
        let mut start = start;
        if start.is_instance_of::<Game>() {
            start = start.call_method0("edit")?;
        }
        if start.is_instance_of::<Document>() {
            start = start.getattr("root")?;
        }
        let Ok(node) = start.cast::<DocumentNode>() else {
            return Err(wrong_form(
                "start",
                "a Document, a DocumentNode or a Game",
                &start,
            ));
        };
        let document = node.get().document.clone_ref(py);
        let edits = document.try_borrow(py)?.log.count();
        let mut cursor = Self {
            document,
            path: None,
            edits,
        };
        cursor.go_to(node.as_any())?;
        Ok(cursor)
    }

    /// The document that it walks.
    #[getter]
    fn document(&self, py: Python<'_>) -> Py<Document> {
        self.document.clone_ref(py)
    }

    /// The current node. If that is removed, it is the nearest above it that is left.
    #[getter]
    fn node(&mut self, py: Python<'_>) -> PyResult<DocumentNode> {
        Ok(DocumentNode {
            id: self.walk(py, |cursor| cursor.id())?,
            document: self.document(py),
        })
    }

    /// The number of nodes above this one.
    #[getter]
    fn depth(&mut self, py: Python<'_>) -> PyResult<usize> {
        self.walk(py, |cursor| cursor.depth())
    }

    /// A copy of the board after this node's setup and move, with the rules that `RU` names.
    #[getter]
    fn board(&mut self, py: Python<'_>) -> PyResult<Board> {
        self.walk(py, |cursor| Board(bounded_copy(cursor.goban())))
    }

    /// This node's move as a colour and a point, or None. The point is None for a pass, and for a
    /// move that `illegal` calls "invalid-move".
    #[getter]
    fn r#move(&mut self, py: Python<'_>) -> PyResult<Option<(String, Option<Pair>)>> {
        Ok(self.walk(py, |cursor| cursor.step())?.map(|step| {
            let point = match step.target() {
                Target::Point(point) | Target::OffBoard(point) => Some(pair(point)),
                _ => None,
            };
            (step.color().to_string(), point)
        }))
    }

    /// The number of moves from the root to here.
    #[getter]
    fn move_number(&mut self, py: Python<'_>) -> PyResult<u32> {
        let last = self.walk(py, |cursor| cursor.goban().last_move())?;
        Ok(last.map_or(0, |step| step.number()))
    }

    /// Why this node's move is illegal, as a code of `kifu check` such as "ko", or None.
    #[getter]
    fn illegal(&mut self, py: Python<'_>) -> PyResult<Option<&'static str>> {
        let step = self.walk(py, |cursor| cursor.step())?;
        Ok(step.and_then(|step| Some(step.illegal()?.code())))
    }

    /// This node's markup, and the `DD` and `VW` that it inherits.
    #[getter]
    fn markup(&mut self, py: Python<'_>) -> PyResult<Markup> {
        self.walk(py, |cursor| {
            Markup::new(&cursor.markup(), cursor.board().size())
        })
    }

    /// Goes to the first child.
    fn forward(&mut self, py: Python<'_>) -> PyResult<bool> {
        self.walk(py, |cursor| cursor.forward())
    }

    /// Goes to the parent.
    fn back(&mut self, py: Python<'_>) -> PyResult<bool> {
        self.walk(py, |cursor| cursor.back())
    }

    /// Goes to the parent's next child.
    fn next_variation(&mut self, py: Python<'_>) -> PyResult<bool> {
        self.walk(py, |cursor| cursor.next_variation())
    }

    /// Goes to the parent's child before this one.
    fn previous_variation(&mut self, py: Python<'_>) -> PyResult<bool> {
        self.walk(py, |cursor| cursor.previous_variation())
    }

    /// Goes to the next node in file order. From the root, this comes to every node once.
    fn next_node(&mut self, py: Python<'_>) -> PyResult<bool> {
        self.walk(py, |cursor| cursor.next_node())
    }

    /// Goes to any node of the document. One that it does not have raises `EditError`.
    fn go_to(&mut self, node: &Bound<'_, PyAny>) -> PyResult<()> {
        let (py, node) = (node.py(), DocumentNode::of_argument("node", node)?);
        if node.document.is(&self.document) && self.walk(py, |cursor| cursor.go_to(node.id))? {
            return Ok(());
        }
        Err(refused(py, &kifu::EditErrorKind::NoSuchNode.into()))
    }

    /// Goes to the child that has this move, and gives the points that the move emptied.
    ///
    /// If there is no such child it adds one after the others, or raises `IllegalMoveError`.
    #[pyo3(signature = (color, point = None, column = None), text_signature = "($self, color, point=..., column=None)")]
    fn play<'py>(
        &mut self,
        color: &Bound<'py, PyAny>,
        #[pyo3(from_py_with = present)] point: Option<Bound<'py, PyAny>>,
        column: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Vec<Pair>> {
        let py = color.py();
        let (id, size) = self.walk(py, |cursor| (cursor.id(), cursor.board().size()))?;
        let (color, point) = point::played(color, [point, column], size)?;
        // Reading the point runs Python code, which may have edited the document.
        self.walk(py, |_| ())?;
        let mut document = self.document.try_borrow_mut(py)?;
        let path = self.path.take().expect("`walk` has put it back");
        let mut cursor = path.into_cursor(document.edit(id));
        let played = cursor.play(color, point);
        let removed = pairs(cursor.goban().removed());
        self.path = Some(Path::of(cursor));
        self.edits = document.log.count();
        played.map_err(|error| refused_play(py, &error))?;
        Ok(removed)
    }

    fn __repr__(&mut self, py: Python<'_>) -> PyResult<String> {
        let (depth, moves) = (self.depth(py)?, self.move_number(py)?);
        Ok(format!("<kifu.Cursor depth={depth} move_number={moves}>"))
    }
}
