//! The files of the page, which are built into the program.

use axum::Router;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$((concat!("/", $name), include_str!(concat!("../page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = files![
    "address.js",
    "answer.js",
    "api.js",
    "board.css",
    "board.js",
    "chart.js",
    "dom.js",
    "editor.js",
    "filters.js",
    "follow.js",
    "games.js",
    "header.js",
    "icon.svg",
    "main.js",
    "moves.js",
    "names.js",
    "page.css",
    "results.css",
    "status.js",
    "theme.css",
    "toolbar.js",
    "viewer.css",
    "viewer.js",
    "wood.svg",
];

pub(crate) fn routes<S: Clone + Send + Sync + 'static>() -> Router<S> {
    let index = Router::new().route("/", get(Html(include_str!("../page/index.html"))));
    FILES.iter().fold(index, |routes, &(path, text)| {
        // The secret is in their addresses, so no other run's files are taken for them.
        let headers = [
            (header::CONTENT_TYPE, media_type(path)),
            (header::CACHE_CONTROL, "private, max-age=86400"),
        ];
        routes.route(path, get((headers, text)))
    })
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}

/// The answer to an address with no secret, or with that of an earlier run.
pub(crate) fn without_secret() -> Response {
    let policy = "default-src 'none'; script-src 'unsafe-inline'; frame-ancestors 'none'";
    let page = concat!(
        include_str!("../page/refused.html"),
        "<script>",
        include_str!("../page/refused.js"),
        "</script>",
    );
    let headers = [(header::CONTENT_SECURITY_POLICY, policy)];
    (StatusCode::FORBIDDEN, headers, Html(page)).into_response()
}
