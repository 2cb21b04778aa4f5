//! A game that is edited in the plainest way, to hold a document against.

use kifu::{Document, EditErrorKind, Event, NodeId, Value};

type Outline = Vec<(usize, Properties)>;
type Properties = Vec<(String, Vec<String>)>;
type Outcome = Result<(), EditErrorKind>;

/// A game as vectors of text. The root is the first node.
pub(super) struct Model {
    pub(super) nodes: Vec<Node>,
    /// Whether no text outside ASCII has been written, and no charset set.
    pub(super) has_only_old_text: bool,
}

pub(super) struct Node {
    pub(super) id: NodeId,
    parent: Option<usize>,
    children: Vec<usize>,
    properties: Properties,
}

impl Model {
    pub(super) fn of(document: &Document) -> Self {
        let mut model = Self {
            nodes: Vec::new(),
            has_only_old_text: true,
        };
        let mut path: Vec<usize> = Vec::new();
        for (index, node) in document.nodes().enumerate() {
            let parent = node.parent().map(|parent| parent.id());
            while path
                .pop_if(|&mut it| Some(model.nodes[it].id) != parent)
                .is_some()
            {}
            model.push(path.last().copied(), node.id());
            path.push(index);
            let mut name = String::new();
            for event in node.events() {
                match event {
                    Event::Property(found) => name = found.to_string(),
                    Event::Value(value) => model.values(index, &name).push(value.text().into()),
                    _ => unreachable!(),
                }
            }
        }
        model
    }

    fn push(&mut self, parent: Option<usize>, id: NodeId) {
        let index = self.nodes.len();
        if let Some(parent) = parent {
            self.nodes[parent].children.push(index);
        }
        self.nodes.push(Node {
            id,
            parent,
            children: Vec::new(),
            properties: Vec::new(),
        });
    }

    /// Each node in file order, with its depth. It leaves out `CA`, which the document keeps true.
    fn outline(&self) -> Outline {
        let (mut outline, mut stack) = (Vec::new(), vec![(0, 0)]);
        while let Some((depth, node)) = stack.pop() {
            let mut properties = self.nodes[node].properties.clone();
            properties.retain(|(name, _)| name != "CA");
            outline.push((depth, properties));
            stack.extend(
                self.nodes[node]
                    .children
                    .iter()
                    .rev()
                    .map(|&it| (depth + 1, it)),
            );
        }
        outline
    }

    pub(super) fn is(&self, document: &Document) -> bool {
        let (own, found) = self.outlines_with(document);
        own == found
    }

    pub(super) fn assert_is(&self, document: &Document) {
        let (own, found) = self.outlines_with(document);
        assert_eq!(own, found, "{document:?}");
    }

    fn outlines_with(&self, document: &Document) -> (Outline, Outline) {
        let (own, mut found) = (self.outline(), Self::of(document).outline());
        // Bytes that are no character are kept, but in UTF-8 they may count differently.
        for ((_, own), (_, found)) in own.iter().zip(&mut found) {
            for ((_, own), (_, found)) in own.iter().zip(found) {
                let pairs = own.iter().zip(found);
                let damaged = pairs.filter(|(own, _)| own.contains('\u{FFFD}'));
                damaged.for_each(|(own, found)| found.clone_from(own));
            }
        }
        (own, found)
    }

    fn values(&mut self, node: usize, name: &str) -> &mut Vec<String> {
        let properties = &mut self.nodes[node].properties;
        let at = properties.iter().position(|(own, _)| own == name);
        let at = at.unwrap_or_else(|| {
            properties.push((name.into(), Vec::new()));
            properties.len() - 1
        });
        &mut properties[at].1
    }

    fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    fn exists(&self, node: usize) -> Outcome {
        let exists = self.ancestors(node).last() == Some(0);
        exists.then_some(()).ok_or(EditErrorKind::NoSuchNode)
    }

    fn parent(&self, node: usize) -> Result<usize, EditErrorKind> {
        self.exists(node)?;
        self.nodes[node].parent.ok_or(EditErrorKind::Root)
    }

    pub(super) fn set(
        &mut self,
        node: usize,
        name: &str,
        texts: &[&str],
        keeps_old: bool,
    ) -> Outcome {
        self.exists(node)?;
        let values = self.values(node, name);
        let old = values.clone();
        values.retain(|_| keeps_old);
        values.extend(texts.iter().map(|text| Value::literal(text).text().into()));
        let is_new = |(at, text): (usize, &String)| !text.is_ascii() && old.get(at) != Some(text);
        let has_new_text = values.iter().enumerate().any(is_new);
        self.has_only_old_text &= !has_new_text;
        self.nodes[node]
            .properties
            .retain(|(_, values)| !values.is_empty());
        Ok(())
    }

    pub(super) fn add_child(&mut self, parent: usize, id: NodeId) -> Outcome {
        self.exists(parent).map(|()| self.push(Some(parent), id))
    }

    pub(super) fn remove(&mut self, node: usize) -> Outcome {
        let parent = self.parent(node)?;
        self.nodes[parent].children.retain(|&child| child != node);
        self.nodes[node].parent = None;
        Ok(())
    }

    pub(super) fn move_under(&mut self, node: usize, parent: usize) -> Outcome {
        self.parent(node)?;
        self.exists(parent)?;
        if self.ancestors(parent).any(|above| above == node) {
            return Err(EditErrorKind::Cycle);
        }
        self.remove(node)?;
        self.nodes[parent].children.push(node);
        self.nodes[node].parent = Some(parent);
        Ok(())
    }

    pub(super) fn move_before(&mut self, node: usize, sibling: usize) -> Outcome {
        self.parent(node)?;
        let parent = self.parent(sibling)?;
        if node != sibling {
            self.move_under(node, parent)?;
            let children = &mut self.nodes[parent].children;
            let at = children.iter().position(|&child| child == sibling);
            children[at.unwrap()..].rotate_right(1);
        }
        Ok(())
    }
}
