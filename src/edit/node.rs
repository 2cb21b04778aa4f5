//! A view of one node of a document.

use std::fmt;

use super::Document;
use super::store::{NONE, NodeId, ROOT, Slot};
use super::tokens::Tokens;
use crate::value::Value;
use crate::value::event::{Event, Ident};

/// A node of a [`Document`], borrowed to read it. To change it, give the document its
/// [`id`](Self::id).
///
/// ```
/// let game = kifu::Document::parse("(;AB[pd][dp](;W[dd])(;W[pp]))")?;
/// let root = game.node(game.root())?;
///
/// let stones: Vec<_> = root.values("AB").map(|value| value.text()).collect();
/// assert_eq!(stones, ["pd", "dp"]);
/// assert_eq!(root.last_child().unwrap().get("W").unwrap().text(), "pp");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct NodeRef<'a> {
    document: &'a Document,
    index: u32,
}

impl<'a> NodeRef<'a> {
    #[inline]
    pub(super) fn new(document: &'a Document, index: u32) -> Self {
        Self { document, index }
    }

    /// The id, which borrows nothing.
    #[inline]
    pub fn id(&self) -> NodeId {
        self.document.store.id(self.index)
    }

    /// The node before this one; `None` for the root.
    #[inline]
    pub fn parent(&self) -> Option<Self> {
        (self.index != ROOT).then(|| Self::new(self.document, self.slot().parent))
    }

    /// The node that follows on the main line from here.
    #[inline]
    pub fn first_child(&self) -> Option<Self> {
        self.follow(self.slot().first_child)
    }

    /// The last of the nodes that can follow this one.
    #[inline]
    pub fn last_child(&self) -> Option<Self> {
        self.follow(self.slot().last_child)
    }

    /// The parent's next child.
    #[inline]
    pub fn next_sibling(&self) -> Option<Self> {
        self.follow(self.slot().next)
    }

    /// The parent's child before this one.
    #[inline]
    pub fn previous_sibling(&self) -> Option<Self> {
        self.follow(self.slot().previous)
    }

    /// The nodes that can follow this one, the main line's first.
    pub fn children(&self) -> impl Iterator<Item = Self> + use<'a> {
        std::iter::successors(self.first_child(), Self::next_sibling)
    }

    /// The first value of the property with this name, which for most is the only one.
    #[inline]
    pub fn get(&self, name: &str) -> Option<Value<'a>> {
        self.values(name).next()
    }

    /// All the values of the property with this name, even if the file names it twice.
    #[inline]
    pub fn values<'n>(&self, name: &'n str) -> impl Iterator<Item = Value<'a>> + use<'a, 'n> {
        // Most nodes are a move, and lack even the first letter of any other name.
        let text = self.document.store.text_of(self.index);
        let may_have = name
            .bytes()
            .next()
            .is_some_and(|first| text.contains(&first));
        let tokens = Tokens::new(
            if may_have { text } else { &[] },
            self.document.choice.coding,
        );
        let mut is_wanted = false;
        tokens.filter_map(move |(event, _)| match event {
            Event::Property(found) => {
                is_wanted = found == name;
                None
            }
            event => value_of(event).filter(|_| is_wanted),
        })
    }

    /// Each property's name and values, in file order. One that the file names twice comes twice.
    pub fn properties(
        &self,
    ) -> impl Iterator<Item = (Ident<'a>, impl Iterator<Item = Value<'a>> + use<'a>)> + use<'a>
    {
        let mut events = self.events();
        std::iter::from_fn(move || {
            let name = events.find_map(|event| match event {
                Event::Property(name) => Some(name),
                _ => None,
            })?;
            Some((name, events.clone().map_while(value_of)))
        })
    }

    /// The node's own `Property` and `Value` events.
    #[inline]
    pub fn events(&self) -> impl Iterator<Item = Event<'a>> + Clone + use<'a> {
        let text = self.document.store.text_of(self.index);
        Tokens::new(text, self.document.choice.coding).map(|(event, _)| event)
    }

    #[inline]
    fn slot(&self) -> &'a Slot {
        self.document.store.slot(self.index)
    }

    #[inline]
    fn follow(&self, link: u32) -> Option<Self> {
        (link != NONE).then(|| Self::new(self.document, link))
    }
}

#[inline]
pub(super) fn value_of(event: Event<'_>) -> Option<Value<'_>> {
    match event {
        Event::Value(value) => Some(value),
        _ => None,
    }
}

impl fmt::Debug for NodeRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let properties = self.properties();
        let entries = properties.map(|(name, values)| (name, values.collect::<Vec<_>>()));
        f.debug_map().entries(entries).finish()
    }
}
