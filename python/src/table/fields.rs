//! The columns of a table.

use std::str::FromStr;
use std::sync::Arc;

use arrow_array::RecordBatchReader;
use arrow_schema::Schema;
use kifu_db::internal::Threads;
use kifu_db::{Field, FieldType, MoveField, ParseError, Scan};
use pyo3::prelude::*;

use super::batch::{Games, Moves};
use super::column::data_type;
use super::reader::Reader;
use crate::fault::invalid;

pub(super) enum Fields {
    Games(Arc<[Field]>),
    Moves(Arc<[MoveField]>),
}

impl Fields {
    pub(super) fn new(names: Option<&[String]>, per_move: bool) -> PyResult<Self> {
        Ok(match (per_move, names) {
            (false, None) => Self::Games(Field::defaults().into()),
            (false, Some(names)) => Self::Games(parse_fields(names)?.into()),
            (true, None) => Self::Moves(MoveField::defaults().into()),
            (true, Some(names)) => Self::Moves(parse_fields(names)?.into()),
        })
    }

    /// The name and the type of each column.
    pub(super) fn headings(&self) -> Vec<(&str, FieldType)> {
        match self {
            Self::Games(all) => all.iter().map(|it| (it.name(), it.field_type())).collect(),
            Self::Moves(all) => all.iter().map(|it| (it.name(), it.field_type())).collect(),
        }
    }

    pub(super) fn schema(&self) -> Schema {
        let column = |(name, kind)| arrow_schema::Field::new(name, data_type(kind), true);
        Schema::new(Vec::from_iter(self.headings().into_iter().map(column)))
    }

    pub(super) fn reader(
        &self,
        scan: Scan,
        report: Py<PyAny>,
    ) -> Box<dyn RecordBatchReader + Send> {
        match self {
            Self::Games(fields) => {
                let batch = Games::new(fields.clone());
                Box::new(Reader::new(scan, self.schema(), batch, report))
            }
            Self::Moves(fields) => {
                let batch = Moves::new(fields.clone(), Threads::of(&scan));
                Box::new(Reader::new(scan, self.schema(), batch, report))
            }
        }
    }
}

pub(crate) fn parse_fields<F: FromStr<Err = ParseError> + PartialEq>(
    names: &[String],
) -> PyResult<Vec<F>> {
    if names.is_empty() {
        return Err(invalid("fields", "name at least one"));
    }
    let mut fields = Vec::new();
    for name in names {
        let field = name.parse().map_err(|error| invalid("fields", error))?;
        if fields.contains(&field) {
            return Err(invalid("fields", format_args!("{name} is named twice")));
        }
        fields.push(field);
    }
    Ok(fields)
}
