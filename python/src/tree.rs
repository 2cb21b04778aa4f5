//! `kifu.Node`.
//!
//! A node is an index into the library's flat tree, and holds no other node. So nothing that Python
//! does to it, from `==` to the last `del`, can recurse.

use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

use kifu::{Arena, Property, Tree as FlatTree};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList};
use self_cell::MutBorrow;

use crate::argument::property;
use crate::mapping;
use crate::memory::{AS_TEXT, detach_if_large, make_sure_of};
use crate::origin::{Pickled, Stored};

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

    pub(crate) fn flat(&self) -> &FlatTree<'_> {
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

/// A node of a game's tree: a read-only mapping from each property's name to its text. It keeps the
/// whole tree alive.
///
/// Nodes are equal when their properties and all their descendants' are.
#[pyclass(frozen, mapping, module = "kifu")]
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

/// The most bytes that a property takes as a list of `str` in a dict.
fn weigh(property: Property<'_>) -> usize {
    let values = property
        .values()
        .map(|value| OBJECT + AS_TEXT * value.raw().len());
    3 * OBJECT + values.sum::<usize>()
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

    /// The text of a property. It is a list if the property takes a list, as `AB` does, or has
    /// several values.
    fn __getitem__<'py>(&self, name: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, name) = (name.py(), property(name)?);
        let found = self.flat().get(name);
        make_sure_of(found.map_or(0, weigh), 1, "bytes of a property")?;
        let values = found.into_iter().flat_map(|found| found.values());
        let texts: Vec<_> = values.map(|value| value.text()).collect();
        mapping::item(name, PyList::new(py, texts)?)
    }

    fn __contains__(&self, name: &Bound<'_, PyAny>) -> bool {
        property(name).is_ok_and(|name| self.flat().get(name).is_some())
    }

    fn __len__(&self) -> usize {
        self.flat().properties().count()
    }

    /// Even with no properties, so that `while node:` stops only at `None`.
    fn __bool__(&self) -> bool {
        true
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.keys(py)?.try_iter()
    }

    /// A list of the properties' names, in file order.
    fn keys<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        Ok(self.properties(py)?.keys())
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
