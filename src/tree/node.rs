//! Views of a tree's nodes and properties.

use std::fmt;

use super::{Entry, Links, ROOT, Tree};
use crate::value::Value;
use crate::value::event::Ident;

/// A node of a [`Tree`].
///
/// ```
/// let arena = kifu::Arena::new();
/// let root = kifu::parse("(;AB[pd][dp](;W[dd])(;W[pp]))", &arena)?.root();
///
/// let stones: Vec<_> = root.get("AB").unwrap().values().map(|value| value.text()).collect();
/// assert_eq!(stones, ["pd", "dp"]);
/// assert!(root.children().all(|child| child.get("W").is_some()));
/// # Ok::<(), kifu::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Node<'a> {
    links: &'a [Links],
    entries: &'a [Entry<'a>],
    index: u32,
}

impl<'a> Node<'a> {
    #[inline]
    pub(super) fn new(tree: &Tree<'a>, index: u32) -> Self {
        Self {
            links: tree.links,
            entries: tree.entries,
            index,
        }
    }

    /// The node's place in file order; the root is 0.
    #[inline]
    pub fn index(&self) -> usize {
        self.index as usize
    }

    /// The node before this one; `None` for the root.
    #[inline]
    pub fn parent(&self) -> Option<Self> {
        (self.index != ROOT).then(|| Self {
            index: self.own().parent,
            ..*self
        })
    }

    /// The nodes that can follow this one, the main line's first.
    pub fn children(&self) -> impl Iterator<Item = Self> + use<'a> {
        std::iter::successors(self.first_child(), Self::next_sibling)
    }

    /// The properties in file order. No two have the same name.
    #[inline]
    pub fn properties(&self) -> impl Iterator<Item = Property<'a>> + use<'a> {
        self.entries()
            .chunk_by(|one, other| one.name() == other.name())
            .map(Property)
    }

    /// The property with this name.
    #[inline]
    pub fn get(&self, name: &str) -> Option<Property<'a>> {
        self.properties().find(|property| property.ident() == name)
    }

    #[inline]
    fn own(&self) -> Links {
        self.links[self.index()]
    }

    #[inline]
    pub(super) fn entries(&self) -> &'a [Entry<'a>] {
        let next = self.links.get(self.index() + 1);
        let end = next.map_or(self.entries.len(), |next| next.first_entry as usize);
        &self.entries[self.own().first_entry as usize..end]
    }

    /// The next node in file order.
    #[inline]
    pub(super) fn following(&self) -> Option<Self> {
        (self.index() + 1 < self.links.len()).then(|| Self {
            index: self.index + 1,
            ..*self
        })
    }

    #[inline]
    pub(super) fn first_child(&self) -> Option<Self> {
        self.following()
            .filter(|next| next.own().parent == self.index)
    }

    #[inline]
    fn next_sibling(&self) -> Option<Self> {
        let index = self.own().next_sibling;
        (index != ROOT).then_some(Self { index, ..*self })
    }

    /// Whether the node is the root or has siblings.
    #[inline]
    pub(super) fn starts_variation(&self) -> bool {
        self.index != self.own().parent + 1 || self.next_sibling().is_some()
    }

    /// How many variations have this as their last node. Over a whole tree this climbs each link
    /// once.
    #[inline]
    pub(super) fn variations_ended(&self) -> usize {
        if self.first_child().is_some() {
            return 0;
        }
        let climb = |node: &Self| node.parent().filter(|_| node.next_sibling().is_none());
        std::iter::successors(Some(*self), climb)
            .filter(Self::starts_variation)
            .count()
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Node")
            .field("index", &self.index)
            .field("parent", &self.parent().map(|parent| parent.index))
            .field("properties", &self.properties().collect::<Vec<_>>())
            .finish()
    }
}

/// A property of a [`Node`]: a name, and one or more values.
#[derive(Clone, Copy)]
pub struct Property<'a>(&'a [Entry<'a>]);

impl<'a> Property<'a> {
    /// The name.
    pub fn ident(&self) -> Ident<'a> {
        self.0[0].name()
    }

    /// The first value, which for most properties is the only one.
    pub fn value(&self) -> Value<'a> {
        self.0[0].value
    }

    /// All the values, in file order.
    pub fn values(
        &self,
    ) -> impl ExactSizeIterator<Item = Value<'a>> + DoubleEndedIterator + use<'a> {
        self.0.iter().map(|entry| entry.value)
    }
}

impl fmt::Debug for Property<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.ident())?;
        f.debug_list().entries(self.values()).finish()
    }
}
