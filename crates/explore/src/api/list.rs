//! The matching games, a few rows at a time.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::Path;
use kifu_db::{Cell, Field, Record};
use serde::Serialize;

use crate::query::Query;
use crate::refusal::Refusal;
use crate::server::Loaded;
use crate::work::in_background;

const ROWS: usize = 100;

#[rustfmt::skip]
const FIELDS: [&str; 11] = [
    "source", "date", "event", "black", "black_rank", "white", "white_rank",
    "result", "komi", "handicap", "moves",
];

/// Each field by its name.
pub(super) type Fields = BTreeMap<&'static str, Cell<'static>>;

#[derive(Serialize)]
pub(super) struct Row {
    index: usize,
    matched_at: u32,
    #[serde(flatten)]
    fields: Fields,
}

pub(super) async fn rows(
    Path(first): Path<usize>,
    query: Query,
    Loaded(database): Loaded,
) -> Result<Json<Vec<Row>>, Refusal> {
    in_background(move |go_on| {
        let list = database.list(&query, go_on)?;
        let rows = list.iter().skip(first).take(ROWS).map(|game| {
            Ok(Row {
                index: game.index(),
                matched_at: game.moves(),
                fields: fields(&database.record(game.index())?),
            })
        });
        rows.collect::<Result<_, _>>().map(Json)
    })
    .await
}

pub(super) fn fields(record: &Record<'_>) -> Fields {
    let field = |name: &str| name.parse::<Field>().expect("each is the name of a field");
    FIELDS
        .map(|name| (name, record.field(&field(name)).into_owned()))
        .into()
}
