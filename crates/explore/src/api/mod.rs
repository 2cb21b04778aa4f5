//! The requests of the page. All but `status` and `players` take a query.

mod board;
mod follow;
mod game;
mod list;
mod picture;
mod save;
mod search;
mod status;

use std::sync::Arc;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::routing::{get, post};

use crate::server::Server;

const LONGEST_EDIT: usize = 1 << 10;

pub(crate) fn routes() -> Router<Arc<Server>> {
    let edit = post(board::edit).layer(DefaultBodyLimit::max(LONGEST_EDIT));
    let follow = post(follow::follow).layer(DefaultBodyLimit::max(follow::LARGEST_FILE));
    Router::new()
        .route("/api/status", get(status::status))
        .route("/api/players", get(status::players))
        .route("/api/board", get(board::board))
        .route("/api/edit", edit)
        .route("/api/search", get(search::search))
        .route("/api/games/{first}", get(list::rows))
        .route("/api/game/{index}", get(game::open))
        .route("/api/game/{index}/{node}", get(game::node))
        .route("/api/follow", follow)
        .route("/save/games.sgf", get(save::sgf))
        .route("/save/games.csv", get(save::csv))
        .route("/save/diagram.svg", get(save::svg))
}
