//! `kifu.DocumentNode`: a document and an id, and no other node, so nothing can recurse.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter::successors;

use kifu::properties::{Arity, lookup};
use kifu::{EditError, EditErrorKind, NodeId, NodeRef, Value};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyIterator, PyList};

use crate::document::Document;
use crate::fault::refused;
use crate::memory::make_sure_of;
use crate::tree::OBJECT;
use crate::values;

/// A node of a `Document`. Index it by a property's name to get, set or delete that property.
///
/// It stays valid wherever it is moved. Once it is removed, using it raises `EditError`. Two are
/// equal when they are the same node.
#[pyclass(frozen, mapping, module = "kifu")]
pub(crate) struct DocumentNode {
    pub(crate) document: Py<Document>,
    pub(crate) id: NodeId,
}

impl DocumentNode {
    fn read<T>(&self, py: Python<'_>, read: impl FnOnce(NodeRef<'_>) -> T) -> PyResult<T> {
        let found = self.document.try_borrow(py)?.inner.node(self.id).map(read);
        found.map_err(|error| refused(py, &error))
    }

    fn change<T>(
        &self,
        py: Python<'_>,
        change: impl FnOnce(&mut kifu::Document) -> Result<T, EditError>,
    ) -> PyResult<T> {
        let changed = change(self.document.try_borrow_mut(py)?.edit(self.id));
        changed.map_err(|error| refused(py, &error))
    }

    fn at(&self, py: Python<'_>, id: NodeId) -> Self {
        let document = self.document.clone_ref(py);
        Self { document, id }
    }

    fn list(&self, py: Python<'_>, ids: Vec<NodeId>) -> PyResult<Vec<Self>> {
        make_sure_of(ids.len(), OBJECT, "nodes")?;
        Ok(ids.into_iter().map(|id| self.at(py, id)).collect())
    }

    /// Something of each value of a property that the node must have.
    fn each<T>(&self, py: Python<'_>, name: &str, of: impl Fn(Value<'_>) -> T) -> PyResult<Vec<T>> {
        let all: Vec<T> = self.read(py, |node| node.values(name).map(of).collect())?;
        if all.is_empty() {
            return Err(PyKeyError::new_err(name.to_owned()));
        }
        Ok(all)
    }

    /// The child before which `list.insert(index, ...)` would put a node, not counting `moved`.
    fn child_at(
        &self,
        py: Python<'_>,
        index: Option<isize>,
        moved: Option<NodeId>,
    ) -> PyResult<Option<NodeId>> {
        self.read(py, |node| {
            let is_other = |id: &NodeId| Some(*id) != moved;
            let mut forward = node.children().map(|child| child.id()).filter(is_other);
            let back = successors(node.last_child(), NodeRef::previous_sibling);
            let back = back.map(|child| child.id()).filter(is_other);
            match index? {
                index @ 0.. => forward.nth(index.unsigned_abs()),
                index => back.take(index.unsigned_abs()).last(),
            }
        })
    }
}

/// The node that follows `node` in file order, among the descendants of `top`.
fn following<'a>(node: &NodeRef<'a>, top: NodeId) -> Option<NodeRef<'a>> {
    let above = successors(Some(*node), NodeRef::parent);
    let mut above = above.take_while(|above| above.id() != top);
    (node.first_child()).or_else(|| above.find_map(|above| above.next_sibling()))
}

#[pymethods]
impl DocumentNode {
    /// The text of a property. It is a list if the property takes a list, as `AB` does, or has
    /// several values.
    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        let is_list = lookup(name.as_bytes()).is_some_and(|known| known.arity() != Arity::One);
        match &self.each(py, name, |value| value.text().into_owned())?[..] {
            [text] if !is_list => text.into_bound_py_any(py),
            texts => texts.into_bound_py_any(py),
        }
    }

    fn __setitem__(&self, py: Python<'_>, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let old = self.read(py, |node| node.values(name).map(Into::into).collect())?;
        let values = values::several(name, value, old)?;
        self.change(py, |document| document.set_all(self.id, name, values))
    }

    fn __delitem__(&self, py: Python<'_>, name: &str) -> PyResult<()> {
        let was_there = self.change(py, |document| document.remove(self.id, name))?;
        (was_there.then_some(())).ok_or_else(|| PyKeyError::new_err(name.to_owned()))
    }

    fn __contains__(&self, py: Python<'_>, name: &str) -> PyResult<bool> {
        self.read(py, |node| node.get(name).is_some())
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.keys(py)?.try_iter()
    }

    /// A list of the properties' names, in file order.
    fn keys<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        Ok(self.properties(py)?.keys())
    }

    /// `node[name]`, or `default` if the node lacks that property.
    #[pyo3(signature = (name, default = None, /))]
    fn get<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        default: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        if self.__contains__(py, name)? {
            return self.__getitem__(py, name).map(Some);
        }
        Ok(default)
    }

    /// Adds one value after those that the property has, if any.
    fn add(&self, py: Python<'_>, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let value = values::one(name, value)?;
        self.change(py, |document| document.add(self.id, name, value))
    }

    /// Each value of a composed property, such as `LB`, as a pair. With no `:`, the second is `None`.
    fn halves(&self, py: Python<'_>, name: &str) -> PyResult<Vec<(String, Option<String>)>> {
        self.each(py, name, |value| match value.compose() {
            Some((first, second)) => (
                first.simple_text().into(),
                Some(second.simple_text().into()),
            ),
            None => (value.simple_text().into(), None),
        })
    }

    /// Each value's bytes as they are written, with their escapes and in the game's charset.
    fn raw<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Vec<Bound<'py, PyBytes>>> {
        self.each(py, name, |value| PyBytes::new(py, value.raw()))
    }

    /// A new dict from each property's name to a list of its values, in file order.
    #[getter]
    fn properties<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let written: Vec<(String, Vec<String>)> = self.read(py, |node| {
            let properties = node.properties().map(|(name, values)| {
                (
                    name.to_string(),
                    values.map(|it| it.text().into()).collect(),
                )
            });
            properties.collect()
        })?;
        let properties = PyDict::new(py);
        for (name, texts) in written {
            match properties.get_item(&name)? {
                Some(earlier) => drop(earlier.call_method1("extend", (texts,))?),
                None => properties.set_item(name, texts)?,
            }
        }
        Ok(properties)
    }

    /// The document that it is a node of.
    #[getter]
    fn document(&self, py: Python<'_>) -> Py<Document> {
        self.document.clone_ref(py)
    }

    /// The node before this one, or `None` for the root.
    #[getter]
    fn parent(&self, py: Python<'_>) -> PyResult<Option<Self>> {
        self.read(py, |node| Some(self.at(py, node.parent()?.id())))
    }

    /// A new list of the nodes that can follow this one, the main line's first.
    #[getter]
    fn children(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        let ids = self.read(py, |node| node.children().map(|it| it.id()).collect())?;
        self.list(py, ids)
    }

    /// A list of this node, its first child, that one's first child, and so on.
    pub(crate) fn main_line(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        let ids = self.read(py, |node| {
            let line = successors(Some(node), NodeRef::first_child);
            line.map(|node| node.id()).collect()
        })?;
        self.list(py, ids)
    }

    /// A list of this node and all its descendants in file order, which puts each after its parent.
    pub(crate) fn walk(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        let ids = self.read(py, |node| {
            let nodes = successors(Some(node), |node| following(node, self.id));
            nodes.map(|node| node.id()).collect()
        })?;
        self.list(py, ids)
    }

    /// A list of the nodes from the root down to this one.
    fn path(&self, py: Python<'_>) -> PyResult<Vec<Self>> {
        let mut ids: Vec<_> = self.read(py, |node| {
            let line = successors(Some(node), NodeRef::parent);
            line.map(|node| node.id()).collect()
        })?;
        ids.reverse();
        self.list(py, ids)
    }

    /// This node if it has the property, or else the nearest above it that has, or `None`.
    fn find(&self, py: Python<'_>, name: &str) -> PyResult<Option<Self>> {
        self.read(py, |node| {
            let found = successors(Some(node), NodeRef::parent).find(|it| it.get(name).is_some());
            Some(self.at(py, found?.id()))
        })
    }

    /// Adds an empty node as the last child, or at `index` as `list.insert` would, and gives it.
    #[pyo3(signature = (index = None))]
    fn add_child(&self, py: Python<'_>, index: Option<isize>) -> PyResult<Self> {
        let sibling = self.child_at(py, index, None)?;
        let child = self.at(py, self.change(py, |document| document.add_child(self.id))?);
        if let Some(sibling) = sibling {
            child.change(py, |document| document.move_before(child.id, sibling))?;
        }
        Ok(child)
    }

    /// Makes this node the last child of `parent`, or the one at `index`. Its descendants go along.
    #[pyo3(signature = (parent, index = None))]
    fn move_to(&self, py: Python<'_>, parent: &Self, index: Option<isize>) -> PyResult<()> {
        // The library would take the id of the same node in a copy.
        if !parent.document.is(&self.document) {
            return Err(refused(py, &EditErrorKind::NoSuchNode.into()));
        }
        let sibling = parent.child_at(py, index, Some(self.id))?;
        self.change(py, |document| match sibling {
            Some(sibling) => document.move_before(self.id, sibling),
            None => document.move_under(self.id, parent.id),
        })
    }

    /// Removes this node and all its descendants.
    fn remove(&self, py: Python<'_>) -> PyResult<()> {
        self.change(py, |document| document.remove_node(self.id))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.document.is(&other.document) && self.id == other.id
    }

    fn __hash__(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::new().hash_one(self.id)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let Ok(children) = self.read(py, |node| node.children().count()) else {
            return Ok("<kifu.DocumentNode, removed>".into());
        };
        let properties = self.properties(py)?.repr()?;
        Ok(format!(
            "<kifu.DocumentNode {properties} children={children}>"
        ))
    }
}
