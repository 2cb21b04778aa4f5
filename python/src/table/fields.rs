//! The columns of a table, and the work that a scan does for them.

use std::str::FromStr;
use std::sync::Arc;

use arrow_array::RecordBatchReader;
use kifu_db::{Field, FieldType, MoveField, ParseError, Scan, check_rows};
use pyo3::prelude::*;

use super::batch::Batch;
use super::reader::Reader;
use crate::fault::invalid;
use crate::memory::check_nodes;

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

    pub(super) fn reader(
        &self,
        scan: Scan,
        report: Py<PyAny>,
    ) -> Box<dyn RecordBatchReader + Send> {
        let has_fingerprint = self
            .headings()
            .iter()
            .any(|&(name, _)| name == "fingerprint");
        let check = move |game: &kifu::Game<'_>| {
            if has_fingerprint {
                check_nodes(game)
            } else {
                Ok(())
            }
        };
        let batch = Batch::new(self);
        match self {
            Self::Games(fields) => {
                let fields = fields.clone();
                let start = move || {
                    scan.try_stream(
                        || (),
                        move |(), record, row| {
                            check(record.game())?;
                            (fields.iter()).for_each(|field| record.field(field).pack(row));
                            Ok(())
                        },
                    )
                };
                Box::new(Reader::new(
                    start,
                    |batch, row, ()| batch.push(row),
                    batch,
                    report,
                ))
            }
            Self::Moves(fields) => {
                let fields = fields.clone();
                let start = move || {
                    scan.try_stream(
                        || (),
                        move |(), record, _| {
                            check(record.game())?;
                            let rows = record.move_rows(&fields);
                            check_rows(&rows).map(|()| rows)
                        },
                    )
                };
                let push = |batch: &mut Batch, _: &[u8], rows| {
                    batch.push_moves(&rows);
                    true
                };
                Box::new(Reader::new(start, push, batch, report))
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
