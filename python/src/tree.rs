//! `kifu.Node` and `kifu.parse`.
//!
//! A node is an index into the library's flat tree, and holds no other node. So nothing that Python
//! does to it, from `==` to the last `del`, can recurse.

use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

use kifu::{Arena, CharsetDetector, Options, Property, Repair, Tree as FlatTree};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList};
use self_cell::MutBorrow;

use crate::fault::Fault;
use crate::memory::{AS_TEXT, detach_if_large, make_sure_of};
use crate::origin::{Pickled, Stored, options};

/// The bytes of a `Node` or a short `str`, with its places in a vector and in a list.
pub(crate) const OBJECT: usize = 80;

self_cell::self_cell! {
    struct OwningTree {
        owner: (Arc<Stored>, MutBorrow<Arena>),
        #[covariant]
        dependent: FlatTree,
    }
}

/// What the nodes of one game share. A pickle of many of them holds it once.
#[pyclass(frozen, module = "kifu._kifu")]
pub(crate) struct Tree(OwningTree);

impl Tree {
    pub(crate) fn build(py: Python<'_>, stored: Arc<Stored>) -> PyResult<Self> {
        let owner = (stored.clone(), MutBorrow::new(Arena::new()));
        let built = detach_if_large(py, stored.size(), || {
            OwningTree::try_new(owner, |(stored, arena)| {
                stored.game().tree(arena.borrow_mut())
            })
        });
        built.map(Self).map_err(|error| stored.error(py, &error))
    }

    pub(crate) fn into_root(self, py: Python<'_>) -> PyResult<Node> {
        let tree = Py::new(py, self)?;
        Ok(Node { tree, index: 0 })
    }

    fn flat(&self) -> &FlatTree<'_> {
        self.0.borrow_dependent()
    }

    fn stored(&self) -> &Stored {
        &self.0.borrow_owner().0
    }
}

#[pymethods]
impl Tree {
    #[new]
    fn unpickle(py: Python<'_>, pickled: Pickled<'_>) -> PyResult<Self> {
        Self::build(py, Stored::unpickle(&pickled)?.into())
    }

    /// The node at this place in file order.
    fn node(this: Py<Self>, index: usize) -> PyResult<Node> {
        match this.get().flat().node(index) {
            Some(_) => Ok(Node { tree: this, index }),
            None => Err(PyIndexError::new_err(format!(
                "the tree has no node {index}"
            ))),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        (py.get_type::<Self>(), (self.stored().pickle(py)?,)).into_bound_py_any(py)
    }
}

/// A node of a game's tree. It is read-only, and keeps the whole tree alive.
///
/// Nodes are equal when their properties and all their descendants' are.
#[pyclass(frozen, module = "kifu")]
pub(crate) struct Node {
    tree: Py<Tree>,
    index: usize,
}

impl Node {
    fn flat_at(&self, index: usize) -> kifu::Node<'_> {
        let node = self.tree.get().flat().node(index);
        node.expect("every index comes from this tree")
    }

    fn flat(&self) -> kifu::Node<'_> {
        self.flat_at(self.index)
    }

    fn at(&self, py: Python<'_>, index: usize) -> Self {
        let tree = self.tree.clone_ref(py);
        Self { tree, index }
    }

    fn list<I: Iterator<Item = usize>>(
        &self,
        py: Python<'_>,
        indices: impl Fn() -> I,
    ) -> PyResult<Vec<Self>> {
        let count = indices().count();
        make_sure_of(count, OBJECT, "nodes")?;
        let mut nodes = Vec::with_capacity(count);
        nodes.extend(indices().map(|index| self.at(py, index)));
        Ok(nodes)
    }

    fn line(&self) -> impl Iterator<Item = kifu::Node<'_>> {
        successors(Some(self.flat()), |node| node.children().next())
    }

    /// The indices of this node and its descendants, which follow it in file order.
    fn subtree(&self) -> Range<usize> {
        let last = successors(Some(self.flat()), |node| node.children().last()).last();
        self.index..last.map_or(self.index, |last| last.index()) + 1
    }

    /// Each node of the subtree, with how far back its parent is.
    fn outline(&self) -> impl ExactSizeIterator<Item = (usize, kifu::Node<'_>)> {
        self.subtree().map(|index| {
            let node = self.flat_at(index);
            let parent = node.parent().filter(|_| index != self.index);
            (parent.map_or(0, |parent| index - parent.index()), node)
        })
    }
}

/// As dicts are compared: the order of the names means nothing.
fn have_same_properties<'a>(one: kifu::Node<'a>, other: kifu::Node<'a>) -> bool {
    let [one, other] = [one, other].map(|node| {
        let mut properties: Vec<Property<'_>> = node.properties().collect();
        properties.sort_by_key(|property| property.ident().name_bytes());
        properties
    });
    one == other
}

#[pymethods]
impl Node {
    /// A new dict from each property's name to its values, decoded as Text, in file order.
    #[getter]
    fn properties<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let weigh = |property: Property<'_>| {
            let values = property
                .values()
                .map(|value| OBJECT + AS_TEXT * value.raw().len());
            3 * OBJECT + values.sum::<usize>()
        };
        make_sure_of(
            self.flat().properties().map(weigh).sum(),
            1,
            "bytes of properties",
        )?;
        let properties = PyDict::new(py);
        for property in self.flat().properties() {
            let values = PyList::new(py, property.values().map(|value| value.text()))?;
            properties.set_item(property.ident().name(), values)?;
        }
        Ok(properties)
    }

    /// A new list of the nodes that can follow this one, the main line's first.
    #[getter]
    fn children(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        self.list(py, || self.flat().children().map(|child| child.index()))
    }

    /// The node before this one, or `None` for the root.
    #[getter]
    fn parent(&self, py: Python<'_>) -> Option<Self> {
        Some(self.at(py, self.flat().parent()?.index()))
    }

    /// A list of this node, its first child, that one's first child, and so on.
    fn main_line(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        self.list(py, || self.line().map(|node| node.index()))
    }

    /// A list of this node and all its descendants in file order, which puts each after its parent.
    fn walk(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        let subtree = self.subtree();
        self.list(py, || subtree.clone())
    }

    fn __eq__(&self, py: Python<'_>, other: &Self) -> PyResult<bool> {
        if self.tree.is(&other.tree) && self.index == other.index {
            return Ok(true);
        }
        let size = self.tree.get().stored().size();
        // Comparing decodes values, and sorts properties.
        make_sure_of(size, AS_TEXT, "bytes of SGF")?;
        Ok(detach_if_large(py, size, || {
            let (own, other) = (self.outline(), other.outline());
            own.len() == other.len()
                && own
                    .zip(other)
                    .all(|(own, other)| own.0 == other.0 && have_same_properties(own.1, other.1))
        }))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let (properties, children) = (self.properties(py)?, self.flat().children().count());
        Ok(format!(
            "<kifu.Node {} children={children}>",
            properties.repr()?
        ))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        (self.tree.getattr(py, "node")?, (self.index,)).into_bound_py_any(py)
    }
}

/// The root of the one game in `sgf`, and the repairs that it needed.
#[pyfunction]
pub(crate) fn parse<'py>(
    py: Python<'py>,
    sgf: &[u8],
    strict: bool,
    charset: Option<&str>,
) -> PyResult<(Node, Vec<Bound<'py, PyAny>>)> {
    let options = options(strict, charset)?;
    // The reader's buffer, as it grows, and the game's own copy.
    make_sure_of(sgf.len(), 4, "bytes of SGF")?;
    let framed = detach_if_large(py, sgf.len(), || only_game(sgf, options, strict));
    let (stored, mut repairs) =
        framed.map_err(|error| Fault::of_sgf(None, &error).into_sgf_error(py))?;
    let tree = Tree::build(py, stored.into())?;
    repairs.extend(tree.flat().repairs());
    repairs.sort_by_key(|repair| repair.span().start);
    let repairs = repairs
        .iter()
        .map(|repair| Fault::of_repair(None, repair).into_repair(py));
    Ok((tree.into_root(py)?, repairs.collect::<PyResult<_>>()?))
}

/// By way of a stream, which unlike a slice may be UTF-16.
pub(crate) fn only_game(
    sgf: &[u8],
    options: Options,
    strict: bool,
) -> Result<(Stored, Vec<Repair>), kifu::Error> {
    let mut games = options.max_game_size(u64::MAX).game_reader(sgf);
    if let Some(game) = games.next_game().transpose()? {
        let game = CharsetDetector::default().review(game);
        game.error().map_or(Ok(()), Err)?;
        let (stored, repairs) = (Stored::new(&game, None, strict), game.repairs());
        if games.next_game().transpose()?.is_none() {
            return Ok((stored, repairs.chain(games.trailing_repair()).collect()));
        }
    }
    // Only the library can make the error for no game, or for a second one.
    let error = options.parse(sgf, &Arena::new()).err();
    Err(error.expect("anything but one game is an error"))
}
