//! Views of a tree's nodes and properties.

use std::fmt;

use super::flat::{Entry, FlatTree, Links, ROOT, Text, entries_of};
use crate::value::Value;
use crate::value::equal::same_value;
use crate::value::event::Ident;

/// A node of a [`Tree`](crate::Tree).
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
    tree: &'a FlatTree<'a>,
    index: u32,
}

impl<'a> Node<'a> {
    #[inline]
    pub(super) fn new(tree: &'a FlatTree<'a>, index: u32) -> Self {
        Self { tree, index }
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
        let text = self.text();
        let runs = self.entries().chunk_by(|one, other| one.name == other.name);
        runs.map(move |entries| Property { entries, text })
    }

    /// The property with this name.
    #[inline]
    pub fn get(&self, name: &str) -> Option<Property<'a>> {
        self.properties().find(|property| property.ident() == name)
    }

    #[inline]
    fn own(&self) -> Links {
        self.tree.links[self.index()]
    }

    #[inline]
    pub(super) fn entries(&self) -> &'a [Entry] {
        let FlatTree { links, entries, .. } = self.tree;
        &entries[entries_of(links, self.index(), entries.len())]
    }

    #[inline]
    pub(super) fn text(&self) -> &'a Text<'a> {
        &self.tree.text
    }

    /// The next node in file order.
    #[inline]
    pub(super) fn following(&self) -> Option<Self> {
        (self.index() + 1 < self.tree.links.len()).then(|| Self {
            index: self.index + 1,
            ..*self
        })
    }

    /// The node that follows this one on its main line.
    #[inline]
    pub fn first_child(&self) -> Option<Self> {
        self.following()
            .filter(|next| next.own().parent == self.index)
    }

    /// The parent's next child.
    #[inline]
    pub fn next_sibling(&self) -> Option<Self> {
        let Links {
            parent,
            after: index,
            ..
        } = self.own();
        let next = self.tree.links.get(index as usize)?;
        (index != ROOT && next.parent == parent).then_some(Self { index, ..*self })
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
///
/// Properties are equal when their names and the text of their values are. Where FF\[4\] composes a
/// value of two halves, each must be: `AP[a\:b:c]` is not `AP[a:b\:c]`.
#[derive(Clone, Copy)]
pub struct Property<'a> {
    entries: &'a [Entry],
    text: &'a Text<'a>,
}

impl<'a> Property<'a> {
    /// The name.
    #[inline]
    pub fn ident(&self) -> Ident<'a> {
        self.text.name(&self.entries[0])
    }

    /// The first value, which for most properties is the only one.
    #[inline]
    pub fn value(&self) -> Value<'a> {
        self.text.value(&self.entries[0])
    }

    /// All the values, in file order.
    pub fn values(
        &self,
    ) -> impl ExactSizeIterator<Item = Value<'a>> + DoubleEndedIterator + use<'a> {
        let text = self.text;
        self.entries.iter().map(move |entry| text.value(entry))
    }
}

impl PartialEq for Property<'_> {
    fn eq(&self, other: &Self) -> bool {
        let (name, mut pairs) = (self.ident(), self.values().zip(other.values()));
        name == other.ident()
            && self.entries.len() == other.entries.len()
            && pairs.all(|(one, other)| same_value(name, one, other))
    }
}

impl Eq for Property<'_> {}

impl fmt::Debug for Property<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.ident())?;
        f.debug_list().entries(self.values()).finish()
    }
}
