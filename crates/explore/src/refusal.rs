//! Why a request is not answered.

use std::fmt::Display;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

/// A sentence for the page to show. It is sent as plain text, as the HTTP library's own are.
#[derive(Debug)]
pub(crate) struct Refusal {
    status: StatusCode,
    pub(crate) message: String,
}

impl Refusal {
    pub(crate) fn new(message: impl Display) -> Self {
        Self {
            status: StatusCode::BAD_REQUEST,
            message: message.to_string(),
        }
    }

    /// The value of this parameter is at fault.
    pub(crate) fn of(name: &str, cause: impl Display) -> Self {
        Self::new(format_args!("{name}: {cause}"))
    }

    pub(crate) fn with_status(self, status: StatusCode) -> Self {
        Self { status, ..self }
    }
}

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, self.message).into_response()
    }
}
