//! The properties of one node of the merged tree, apart from its comment.
//!
//! They are read once and written once, so a node takes any number of copies in linear time.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use kifu::internal::append;
use kifu::properties::{Arity, Definition, ValueType, lookup};
use kifu::{Document, EditError, NodeId, NodeRef, Value, ValueBuf};

use crate::board::point::Point;
use crate::board::rectangle::Rectangle;
use crate::board::set::PointSet;
use crate::board::size::Size;
use crate::info::outcome::Outcome;
use crate::property::blank::is_blank;
use crate::property::points::{ends, point_pair};
use crate::property::restrictions::{Annotation, INHERITED, Layer};

/// A property as a game has it.
#[derive(Debug)]
pub(super) struct Property {
    pub(super) name: String,
    pub(super) values: Vec<ValueBuf>,
}

impl Property {
    /// Those of a node, in file order. A private name keeps its small letters.
    pub(super) fn all_of(node: NodeRef<'_>) -> impl Iterator<Item = Property> {
        node.properties().map(|(ident, values)| Property {
            name: match lookup(&ident.name_bytes()) {
                Some(definition) => definition.name().into(),
                None => String::from_utf8_lossy(ident.raw()).into(),
            },
            values: values.map(ValueBuf::from).collect(),
        })
    }

    pub(super) fn values(&self) -> impl Iterator<Item = Value<'_>> + Clone {
        self.values.iter().map(ValueBuf::as_value)
    }

    /// As SGF has it, but with no escapes.
    pub(super) fn quoted(&self) -> String {
        let values = self.values().map(|value| format!("[{}]", value.text()));
        self.name.clone() + &String::from_iter(values)
    }

    fn definition(&self) -> Option<&'static Definition> {
        lookup(self.name.as_bytes())
    }

    /// Whether the values of two copies add up. Those of a view do not, nor of a private property.
    fn is_list(&self) -> bool {
        let is_list = self.definition().is_some_and(|it| it.arity() != Arity::One);
        is_list && !INHERITED.contains(&&*self.name)
    }

    /// `DO[]` and `VW[]` say something, but `PB[]` and `TR[]` do not.
    fn is_empty(&self) -> bool {
        let may_be_blank = |it: &Definition| {
            matches!(it.value_type(), ValueType::None | ValueType::Figure)
                || INHERITED.contains(&it.name())
        };
        self.values().all(is_blank) && !self.definition().is_none_or(may_be_blank)
    }

    /// What a comment would call a value of a mark or a label.
    fn sign(&self, value: Value<'_>) -> Option<String> {
        match Layer::of(&self.name)? {
            Layer::Shapes => Some(self.name.clone()),
            Layer::Labels => Some(format!(
                "LB[{}]",
                value.simple_text().split_once(':')?.1.trim()
            )),
            _ => None,
        }
    }

    /// A text that is equal for values that mean the same.
    fn meaning(&self, value: Value<'_>) -> String {
        let known = match (&*self.name, self.definition().map(Definition::value_type)) {
            ("RE", _) => Outcome::find(&value.simple_text()).map(|it| it.to_string()),
            ("LN", _) => point_pair(value.raw()).map(|(a, b)| format!("{}:{}", a.min(b), a.max(b))),
            (_, Some(ValueType::Number | ValueType::Real)) => value.real().map(|it| it.to_string()),
            _ => None,
        };
        let text = known.map_or_else(|| value.simple_text(), Cow::Owned);
        format!("{}[{}]", self.name, text.trim())
    }

    /// The same for all its values together.
    fn whole_meaning(&self, size: Size) -> String {
        let ranges = self.values().map(|value| Rectangle::from_sgf(value.raw()));
        match Option::<Vec<_>>::from_iter(ranges).filter(|_| INHERITED.contains(&&*self.name)) {
            Some(ranges) => {
                let points = ranges.into_iter().flat_map(|range| range.points(size));
                format!("{}{:?}", self.name, Rectangle::cover(points))
            }
            None => self.values().map(|value| self.meaning(value)).collect(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Properties {
    /// The names of those that say something.
    names: HashSet<String>,
    /// The meanings of all that the node has, and of all that it has refused.
    known: HashSet<String>,
    /// The points of each list.
    points: Vec<(&'static str, PointSet)>,
    /// The [signs](Property::sign) on those points.
    signs: HashSet<String>,
    /// The values that are still to be written.
    added: BTreeMap<String, Vec<ValueBuf>>,
}

impl Properties {
    /// Starts from those that are in the tree.
    pub(super) fn new(own: impl Iterator<Item = Property>, size: Size) -> Properties {
        let mut properties = Properties::default();
        for property in own.filter(|it| it.name != "C" && !it.is_empty()) {
            if property.is_list() {
                for value in property.values() {
                    properties.known.insert(property.meaning(value));
                    properties.signs.extend(property.sign(value));
                    if let Some((name, range)) = covered(&property, value) {
                        properties.points_of(name).extend(range.points(size));
                    }
                }
            } else {
                properties.known.insert(property.whole_meaning(size));
            }
            properties.names.insert(property.name);
        }
        properties
    }

    /// Whether a property of one value says anything that is not known here.
    pub(super) fn is_news(&self, property: &Property, size: Size) -> bool {
        !property.is_empty() && !self.known.contains(&property.whole_meaning(size))
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// The values that would put a letter or a mark, which is here already, on a further point.
    pub(super) fn reused_signs(&self, property: &Property, size: Size) -> Option<Property> {
        let is_reused = |&value: &Value<'_>| {
            let is_free = |(name, range): (_, Rectangle)| {
                (range.points(size)).any(|point| self.holder(Layer::of(name), point).is_none())
            };
            (property.sign(value)).is_some_and(|sign| self.signs.contains(&sign))
                && covered(property, value).is_some_and(is_free)
        };
        let values = Vec::from_iter(property.values().filter(is_reused).map(ValueBuf::from));
        (!values.is_empty()).then(|| Property {
            name: property.name.clone(),
            values,
        })
    }

    /// Adds what a copy has. It gives back what FF\[4\] allows no room for, such as a second label on a
    /// point, but each value only once.
    pub(super) fn add(&mut self, property: Property, size: Size) -> Option<Property> {
        if property.is_list() {
            return self.add_to_list(property, size);
        }
        if property.is_empty() || !self.known.insert(property.whole_meaning(size)) {
            return None;
        }
        if self.has(&property.name) || self.has_rival(&property.name) {
            return Some(property);
        }
        self.names.insert(property.name.clone());
        self.added.insert(property.name, property.values);
        None
    }

    fn has_rival(&self, name: &str) -> bool {
        let kind = Annotation::of(name);
        let mut names = kifu::properties::all().iter().map(Definition::name);
        kind.is_some() && names.any(|other| Annotation::of(other) == kind && self.has(other))
    }

    fn add_to_list(&mut self, property: Property, size: Size) -> Option<Property> {
        let (mut added, mut refused) = (Vec::new(), Vec::new());
        for value in property.values() {
            if is_blank(value) || !self.known.insert(property.meaning(value)) {
                continue;
            }
            let is_on_board = |(_, range): &(_, Rectangle)| size.contains(range.bottom_right);
            let Some((name, range)) = covered(&property, value).filter(is_on_board) else {
                added.push(value.to_buf());
                continue;
            };
            let holder = |point| self.holder(Layer::of(name), point);
            let free = Vec::from_iter(range.points(size).filter(|&it| holder(it).is_none()));
            if free.len() == range.points(size).count() {
                added.push(value.to_buf());
            } else if name == "LB" {
                refused.push(value.to_buf());
            } else {
                let is_taken = |&point: &Point| holder(point).is_some_and(|other| other != name);
                refused.extend(values_of(range.points(size).filter(is_taken)));
                added.extend(values_of(free.iter().copied()));
            }
            self.signs
                .extend(property.sign(value).filter(|_| !free.is_empty()));
            self.points_of(name).extend(free);
        }
        if !added.is_empty() {
            self.added
                .entry(property.name.clone())
                .or_default()
                .extend(added);
        }
        (!refused.is_empty()).then_some(Property {
            name: property.name,
            values: refused,
        })
    }

    /// The property that has put something of this layer on a point.
    fn holder(&self, layer: Option<Layer>, point: Point) -> Option<&'static str> {
        let mut lists = self.points.iter();
        let found = lists.find(|(name, set)| set.contains(point) && Layer::of(name) == layer);
        found.map(|&(name, _)| name)
    }

    fn points_of(&mut self, name: &'static str) -> &mut PointSet {
        let at = self.points.iter().position(|(known, _)| *known == name);
        let at = at.unwrap_or_else(|| {
            self.points.push((name, PointSet::new()));
            self.points.len() - 1
        });
        &mut self.points[at].1
    }

    /// Gives the node what was added. Only FF\[4\]'s few names can be there already.
    pub(super) fn write(&self, tree: &mut Document, id: NodeId) -> Result<(), EditError> {
        let mut new = Vec::new();
        for (name, values) in &self.added {
            let node = tree.node(id)?;
            if lookup(name.as_bytes()).is_none() || node.get(name).is_none() {
                new.push((&**name, &values[..]));
                continue;
            }
            let own = node.values(name).filter(|&value| !is_blank(value));
            let all = Vec::from_iter(own.map(ValueBuf::from).chain(values.iter().cloned()));
            tree.set_all(id, name, all)?;
        }
        append(tree, id, &new)
    }
}

/// The points that a value of a mark or a label takes up, and the property's name.
fn covered(property: &Property, value: Value<'_>) -> Option<(&'static str, Rectangle)> {
    let definition = property
        .definition()
        .filter(|it| Layer::of(it.name()).is_some())?;
    let (first, last) = ends(definition.value_type(), value.raw())?;
    Some((definition.name(), Rectangle::new(first, last)))
}

fn values_of(points: impl Iterator<Item = Point>) -> impl Iterator<Item = ValueBuf> {
    Rectangle::cover(points).into_iter().map(ValueBuf::from)
}
