//! Whether a value of a list of points agrees with those before it in its node.

use kifu::Value;
use kifu::properties::{Arity, Definition};

use super::dialect::Dialect;
use super::finding::FindingKind;
use super::overlap::{Named, Overlap};
use super::value::Objection;
use crate::board::rectangle::Rectangle;
use crate::property::blank::is_blank;
use crate::property::points::ends;
use crate::property::restrictions::Layer;

#[derive(Clone, Debug)]
pub(super) struct Lists {
    named: Named,
    /// Whether the current list began with the empty value, and was allowed to.
    starts_empty: bool,
}

impl Lists {
    pub(super) fn new() -> Lists {
        Lists {
            named: Named::new(),
            starts_empty: false,
        }
    }

    /// Takes a list's `nth` value, counting from 1.
    pub(super) fn judge(
        &mut self,
        definition: &Definition,
        value: Value<'_>,
        nth: u64,
        node: u64,
        dialect: Dialect,
    ) -> Result<(), Objection> {
        let name = definition.name();
        if nth == 1 {
            self.starts_empty = definition.arity() == Arity::ListOrEmpty && is_blank(value);
        }
        let Some((first, last)) = ends(definition.value_type(), value.raw()) else {
            return Ok(());
        };
        if let Some(layer) = Layer::of(name) {
            let points = Rectangle::new(first, last).points(dialect.board());
            if let Some(overlap) = points
                .filter_map(|point| self.named.point(node, layer, name, point))
                .max()
            {
                let earlier = match (layer, overlap) {
                    (Layer::Setup, _) => "this node's setup",
                    (_, Overlap::BySameProperty) => "this list",
                    (_, Overlap::ByOtherProperty) => "other markup of this node",
                };
                return Err((
                    overlap.kind(layer),
                    format!("`{name}` names a point that {earlier} has named already"),
                ));
            }
        } else if !self.named.line(node, name, first, last) {
            return Err((
                FindingKind::RepeatedLine,
                format!("`{name}` joins `{first}` and `{last}` a second time"),
            ));
        }
        match nth {
            2 if self.starts_empty => Err((
                FindingKind::EmptyValueInList,
                format!("`{name}` takes an empty value or points, but not both"),
            )),
            3 if name == "VW" && dialect.is_old() => Err((
                FindingKind::VersionMismatch,
                "before FF[4], `VW` takes two corners and no list of points".into(),
            )),
            _ => Ok(()),
        }
    }
}
