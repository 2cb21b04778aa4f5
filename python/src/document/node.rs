//! `kifu.DocumentNode`: a document and an id, and no other node, so nothing can recurse.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::iter::{empty, once, successors};

use kifu::properties::lookup;
use kifu::{EditError, EditErrorKind, NodeId, NodeRef, Value, ValueBuf};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyIterator, PyList};

use super::state::Document;
use super::{points, values};
use crate::argument::{present, property, read, wrong_form};
use crate::fault::{Fault, refused};
use crate::mapping;
use crate::memory::make_sure_of;
use crate::tree::OBJECT;

/// A node of a `Document`: a mutable mapping from each property's name to its text.
///
/// It stays valid wherever it is moved. Once it is removed, using it raises `EditError`. Two are
/// equal when they are the same node.
#[pyclass(frozen, mapping, module = "kifu")]
pub(crate) struct DocumentNode {
    pub(crate) document: Py<Document>,
    pub(crate) id: NodeId,
}

impl DocumentNode {
    pub(crate) fn of_argument<'a>(name: &str, given: &'a Bound<'_, PyAny>) -> PyResult<&'a Self> {
        let node = given.cast::<Self>().map(Bound::get);
        node.map_err(|_| wrong_form(name, "a DocumentNode", given))
    }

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

    /// Changes a property. In a game of Go, the points of its `new` values must be on the board.
    fn change_property<'v, T>(
        &self,
        py: Python<'_>,
        name: &str,
        mut new: impl Iterator<Item = &'v ValueBuf>,
        change: impl FnOnce(&mut kifu::Document) -> Result<T, EditError>,
    ) -> PyResult<T> {
        let mut document = self.document.try_borrow_mut(py)?;
        if matches!(name, "GM" | "SZ") {
            document.known_board = None;
        }
        let definition = lookup(name.as_bytes()).filter(|known| points::has_points(known));
        let checked = match definition.and_then(|known| Some((known, document.go_board()?))) {
            Some((known, size)) => new.try_for_each(|it| points::check(known, it.as_value(), size)),
            None => Ok(()),
        };
        drop(document);
        checked.map_err(|cause| {
            Fault::error(None, "invalid-point", format!("{name}: {cause}"))
                .into_error(py, "EditError")
        })?;
        self.change(py, change)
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
        index: Option<&Bound<'_, PyAny>>,
        moved: Option<NodeId>,
    ) -> PyResult<Option<NodeId>> {
        let index: Option<isize> = index.map(|it| read("index", "an int", it)).transpose()?;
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
    fn __getitem__<'py>(&self, name: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let (py, name) = (name.py(), property(name)?);
        let texts = self.each(py, name, |value| value.text().into_owned())?;
        mapping::item(name, PyList::new(py, texts)?)
    }

    fn __setitem__(&self, name: &Bound<'_, PyAny>, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let (py, name) = (name.py(), property(name)?);
        let old: Vec<_> = self.read(py, |node| node.values(name).map(Into::into).collect())?;
        let values = values::several(name, value, &old)?;
        // What the file had may be given back, even if it is wrong.
        let had: HashSet<_> = old.iter().map(|it| it.as_value().text()).collect();
        let new = values
            .iter()
            .filter(|it| !had.contains(&it.as_value().text()));
        let set = |document: &mut kifu::Document| document.set_all(self.id, name, values.clone());
        self.change_property(py, name, new, set)
    }

    fn __delitem__(&self, name: &Bound<'_, PyAny>) -> PyResult<()> {
        let (py, name) = (name.py(), property(name)?);
        let was_there = self.change_property(py, name, empty(), |it| it.remove(self.id, name))?;
        (was_there.then_some(())).ok_or_else(|| PyKeyError::new_err(name.to_owned()))
    }

    fn __contains__(&self, name: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (py, name) = (name.py(), property(name));
        self.read(py, |node| name.is_ok_and(|name| node.get(name).is_some()))
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        Ok(self.properties(py)?.len())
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

    /// Removes a property and gives its text, or gives `default` if the node lacks it.
    #[pyo3(signature = (name, default = None, /), text_signature = "($self, name, default=..., /)")]
    fn pop<'py>(
        &self,
        name: &Bound<'py, PyAny>,
        #[pyo3(from_py_with = present)] default: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        match default {
            Some(default) if !self.__contains__(name)? => Ok(default),
            _ => {
                let text = self.__getitem__(name)?;
                self.__delitem__(name).map(|()| text)
            }
        }
    }

    /// Adds one value after those that the property has, if any.
    fn add(&self, name: &Bound<'_, PyAny>, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let (py, name) = (name.py(), property(name)?);
        let value = values::one(name, value)?;
        self.change_property(py, name, once(&value), |it| {
            it.add(self.id, name, value.clone())
        })
    }

    /// Each value of a composed property, such as `LB`, as a pair. With no `:`, the second is `None`.
    fn halves(&self, name: &Bound<'_, PyAny>) -> PyResult<Vec<(String, Option<String>)>> {
        let (py, name) = (name.py(), property(name)?);
        self.each(py, name, |value| match value.compose() {
            Some((first, second)) => (
                first.simple_text().into(),
                Some(second.simple_text().into()),
            ),
            None => (value.simple_text().into(), None),
        })
    }

    /// Each value's bytes as they are written, with their escapes and in the game's charset.
    fn raw<'py>(&self, name: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyBytes>>> {
        let (py, name) = (name.py(), property(name)?);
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
    fn find(&self, name: &Bound<'_, PyAny>) -> PyResult<Option<Self>> {
        let (py, name) = (name.py(), property(name)?);
        self.read(py, |node| {
            let found = successors(Some(node), NodeRef::parent).find(|it| it.get(name).is_some());
            Some(self.at(py, found?.id()))
        })
    }

    /// Adds an empty node as the last child, or at `index` as `list.insert` would, and gives it.
    #[pyo3(signature = (index = None))]
    fn add_child(&self, py: Python<'_>, index: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let sibling = self.child_at(py, index, None)?;
        let child = self.at(py, self.change(py, |document| document.add_child(self.id))?);
        if let Some(sibling) = sibling {
            child.change(py, |document| document.move_before(child.id, sibling))?;
        }
        Ok(child)
    }

    /// Makes this node the last child of `parent`, or the one at `index`. Its descendants go along.
    #[pyo3(signature = (parent, index = None))]
    fn move_to(&self, parent: &Bound<'_, PyAny>, index: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        let (py, parent) = (parent.py(), Self::of_argument("parent", parent)?);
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
