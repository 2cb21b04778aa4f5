//! What all requests share.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use tokio::sync::SetOnce;

use crate::command::Inputs;
use crate::database::Database;
use crate::loading::Loading;

#[derive(Debug)]
pub(crate) struct Server {
    pub(crate) inputs: Inputs,
    pub(crate) loading: Loading,
    pub(crate) database: SetOnce<Arc<Database>>,
}

impl Server {
    pub(crate) fn new(inputs: Inputs) -> Self {
        Self {
            inputs,
            loading: Loading::default(),
            database: SetOnce::new(),
        }
    }
}

/// A handler that takes this waits until the games are loaded.
pub(crate) struct Loaded(pub(crate) Arc<Database>);

impl FromRequestParts<Arc<Server>> for Loaded {
    type Rejection = std::convert::Infallible;

    async fn from_request_parts(
        _: &mut Parts,
        server: &Arc<Server>,
    ) -> Result<Self, Self::Rejection> {
        Ok(Self(server.database.wait().await.clone()))
    }
}
