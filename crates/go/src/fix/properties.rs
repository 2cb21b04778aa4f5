//! Mends the properties of one node: their values, and those that repeat or contradict another.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use kifu::properties::{Arity, Definition, ValueType};

use super::node::{Item, Node, Notes, Property};
use super::value::Mender;
use crate::board::rectangle::Rectangle;
use crate::check::finding::{FindingKind, Findings};
use crate::check::overlap::{Named, Overlap};
use crate::info::header::is_fox;
use crate::property::blank::is_blank;
use crate::property::points::ends;
use crate::property::restrictions::{Annotation, INHERITED, Layer, needs_move};

pub(super) struct NodeMender<'f, 'a> {
    pub(super) values: &'f Mender<'a>,
    pub(super) named: &'f mut Named,
    /// A number that no other node has had.
    pub(super) node_id: u64,
    pub(super) changes: &'f mut Findings,
}

impl NodeMender<'_, '_> {
    pub(super) fn mend(&mut self, node: &mut Node<'_>) {
        let Node {
            properties, notes, ..
        } = node;
        // Of two that set up or mark one point, it is the last that counts.
        for property in properties.iter_mut().rev() {
            self.mend_list(property, notes);
        }
        self.merge_repeats(properties);
        for property in properties.iter_mut() {
            self.mend_merged(property, notes);
        }
        properties.retain(|property| !property.items.is_empty());
        self.mend_annotations(properties, notes);
    }

    fn mend_list(&mut self, property: &mut Property<'_>, notes: &mut Notes) {
        let is_list = |definition: &&Definition| {
            definition.arity() != Arity::One && self.values.dialect.is_go
        };
        let Some(definition) = property.definition.filter(is_list) else {
            return;
        };
        let (name, mut items) = (definition.name(), std::mem::take(&mut property.items));
        let event = items.first().map(|item| item.event);
        items.retain_mut(|item| self.values.mend(definition, item, notes, self.changes));
        let reverse_labels = |items: &mut [Item<'_>]| {
            if name == "LB" {
                items.reverse();
            }
        };
        reverse_labels(&mut items);
        for item in items {
            self.push_new_points(definition, item, &mut property.items, notes);
        }
        reverse_labels(&mut property.items);
        // With no value at all, the node would inherit the points of an earlier one.
        if property.items.is_empty() && INHERITED.contains(&name) {
            property
                .items
                .extend(event.map(|event| Item::new("", event)));
        }
    }

    /// Adds a value to its list, without what the node has named already.
    fn push_new_points<'a>(
        &mut self,
        definition: &Definition,
        item: Item<'a>,
        list: &mut Vec<Item<'a>>,
        notes: &mut Notes,
    ) {
        let name = definition.name();
        let Some((first, last)) = ends(definition.value_type(), item.value().raw()) else {
            return list.push(item);
        };
        let Some(layer) = Layer::of(name) else {
            if self.named.line(self.node_id, name, first, last) {
                return list.push(item);
            }
            return self.changes.add(FindingKind::RepeatedLine, item.event, || {
                format!("dropped a repeated value of `{name}`")
            });
        };
        let (mut new, mut overlap) = (Vec::new(), None);
        for point in Rectangle::new(first, last).points(self.values.dialect.board()) {
            match self.named.point(self.node_id, layer, name, point) {
                None => new.push(point),
                Some(found) => overlap = Some(found.min(overlap.unwrap_or(found))),
            }
        }
        let Some(overlap) = overlap else {
            return list.push(item);
        };
        list.extend(
            new.iter()
                .map(|point| Item::new(point.to_string(), item.event)),
        );
        let is_noted = overlap == Overlap::ByOtherProperty || layer == Layer::Labels;
        self.changes.add(overlap.kind(layer), item.event, || {
            let kept = if is_noted {
                ", and kept the value in the comment"
            } else {
                ""
            };
            format!("left out of `{name}` what the node names elsewhere{kept}")
        });
        if is_noted {
            notes.keep(name, &mut [item]);
        }
    }

    fn merge_repeats(&mut self, properties: &mut [Property<'_>]) {
        if properties.len() < 2 {
            return;
        }
        let mut firsts = HashMap::new();
        for index in 0..properties.len() {
            match firsts.entry(properties[index].name.clone()) {
                _ if properties[index].items.is_empty() => {}
                Entry::Vacant(entry) => _ = entry.insert(index),
                Entry::Occupied(first) => {
                    let Property {
                        name, event, items, ..
                    } = &mut properties[index];
                    self.changes.add(FindingKind::RepeatedProperty, *event, || {
                        format!("merged a repeated `{name:.24}` with the first")
                    });
                    let items = std::mem::take(items);
                    properties[*first.get()].items.extend(items);
                }
            }
        }
    }

    fn mend_merged(&mut self, property: &mut Property<'_>, notes: &mut Notes) {
        let Some(definition) = property.definition else {
            return;
        };
        let (name, items) = (definition.name(), &mut property.items);
        let is_go = self.values.dialect.is_go;
        match definition.arity() {
            // A move of another game may take several values.
            Arity::One if is_go || definition.value_type() != ValueType::Move => {
                if items.len() > 1 {
                    self.keep_one_value(definition, items, notes);
                }
                items.retain_mut(|item| self.values.mend(definition, item, notes, self.changes));
            }
            Arity::ListOrEmpty if is_go && items.len() > 1 => {
                let blank = items.extract_if(.., |item| is_blank(item.value())).last();
                if let Some(blank) = blank {
                    self.changes
                        .add(FindingKind::EmptyValueInList, blank.event, || {
                            format!("dropped an empty value of `{name}`")
                        });
                    items.extend(items.is_empty().then_some(blank));
                }
            }
            _ => {}
        }
    }

    /// Joins comments. Of anything else it keeps the value that kifu reads.
    fn keep_one_value(
        &mut self,
        definition: &Definition,
        items: &mut Vec<Item<'_>>,
        notes: &mut Notes,
    ) {
        let (name, event) = (definition.name(), items[1].event);
        let first_stated = || items.iter().position(|item| !is_blank(item.value()));
        let index = match definition.value_type() {
            ValueType::Move => None,
            // How Fox's komi is read depends on its signature.
            ValueType::Application => items
                .iter()
                .position(|item| is_fox(item.value()))
                .or_else(first_stated),
            _ => first_stated(),
        };
        let mut kept = items.remove(index.unwrap_or(0));
        let (is_text, text) = (
            definition.value_type() == ValueType::Text,
            kept.value().text().into_owned(),
        );
        items.retain(|item| !is_blank(item.value()) && (is_text || item.value().text() != text));
        self.changes.add(FindingKind::TooManyValues, event, || {
            match (items.is_empty(), is_text) {
                (true, _) => format!("dropped the empty or equal values of `{name}`"),
                (false, true) => format!("joined the values of `{name}`"),
                (false, false) => {
                    format!("kept one value of `{name}`, and moved the others to the comment")
                }
            }
        });
        if is_text {
            kept.set(
                items
                    .iter()
                    .fold(text, |text, item| text + "\n" + &item.value().text()),
            );
        } else if !items.is_empty() {
            notes.keep(name, items);
        }
        *items = vec![kept];
    }

    fn mend_annotations(&mut self, properties: &mut [Property<'_>], notes: &mut Notes) {
        let has_move = properties.iter().any(Property::is_move);
        let mut firsts = [None::<usize>; Annotation::COUNT];
        for index in 0..properties.len() {
            let (before, [property, ..]) = properties.split_at_mut(index) else {
                break;
            };
            let Some(name) = property.definition.map(Definition::name) else {
                continue;
            };
            if needs_move(name) && !has_move {
                self.changes
                    .add(FindingKind::AnnotationWithoutMove, property.event, || {
                        format!("moved `{name}` to the comment")
                    });
                notes.take(property);
            } else if let Some(annotation) = Annotation::of(name)
                && let Some(first) =
                    before.get_mut(*firsts[annotation as usize].get_or_insert(index))
            {
                // The specification gives these two conversions.
                let combined = match (&*first.name, name) {
                    ("TE", "BM") => Some("IT"),
                    ("BM", "TE") => Some("DO"),
                    _ => None,
                };
                self.changes
                    .add(
                        FindingKind::ConflictingAnnotations,
                        property.event,
                        || match combined {
                            Some(combined) => {
                                format!("replaced `{}` and `{name}` with `{combined}`", first.name)
                            }
                            None => {
                                format!("kept `{}`, and moved `{name}` to the comment", first.name)
                            }
                        },
                    );
                if let Some(combined) = combined {
                    *first = Property::new(combined, Item::new("", first.event));
                    property.items.clear();
                } else {
                    notes.take(property);
                }
            }
        }
    }
}
