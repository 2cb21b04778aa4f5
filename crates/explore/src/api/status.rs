//! What is known of the games as a whole.

use std::sync::Arc;

use axum::Json;
use axum::extract::{Query, State};
use serde::{Deserialize, Serialize};

use crate::loading::Counts;
use crate::query::position::size_name;
use crate::refusal::Refusal;
use crate::server::{Loaded, Server};
use crate::work::in_background;

const COMPLETIONS: usize = 12;

#[derive(Serialize)]
pub(super) struct Status {
    inputs: Vec<String>,
    progress: Option<f64>,
    #[serde(flatten)]
    counts: Counts,
    /// Null until the games are loaded.
    sizes: Option<Vec<Counted>>,
}

#[derive(Serialize)]
pub(super) struct Counted {
    name: String,
    games: u64,
}

#[derive(Deserialize)]
pub(super) struct Name {
    part: String,
}

pub(super) async fn status(State(server): State<Arc<Server>>) -> Json<Status> {
    let counted = |&(size, games)| Counted {
        name: size_name(size),
        games,
    };
    // This is asked first, so that the counts are final if it is there.
    let sizes = (server.database.get()).map(|it| it.sizes.iter().map(counted).collect());
    Json(Status {
        inputs: server.inputs.paths.clone(),
        progress: server.loading.progress(),
        counts: server.loading.counts().clone(),
        sizes,
    })
}

pub(super) async fn players(
    Loaded(database): Loaded,
    Query(Name { part }): Query<Name>,
) -> Result<Json<Vec<Counted>>, Refusal> {
    in_background(move |_| {
        let counted = |(name, games): (&str, u64)| Counted {
            name: name.to_owned(),
            games,
        };
        let players = database.players.containing(&part).take(COMPLETIONS);
        Ok(Json(players.map(counted).collect()))
    })
    .await
}
