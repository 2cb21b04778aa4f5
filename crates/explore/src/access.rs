//! Who may ask: only one who has the secret, and who calls the server by a name of this machine.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Redirect, Response};
use subtle::ConstantTimeEq;

use crate::page;

/// With these, the page loads nothing from elsewhere, runs no script that a game has smuggled in,
/// and tells its address to nobody.
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

pub(crate) struct Access {
    port: u16,
    secret: String,
    /// It can be traded for the secret once.
    ticket: String,
    is_ticket_used: AtomicBool,
}

impl Access {
    pub(crate) fn new(port: u16) -> io::Result<Self> {
        Ok(Self {
            port,
            secret: random_word()?,
            ticket: random_word()?,
            is_ticket_used: AtomicBool::new(false),
        })
    }

    pub(crate) fn url(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    pub(crate) fn url_for_one_use(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.ticket)
    }

    /// Puts the routes under the secret, and refuses all else.
    pub(crate) fn guard(self: &Arc<Self>, routes: Router) -> Router {
        Router::new()
            .nest(&format!("/{}/", self.secret), routes)
            .fallback(async || {
                (
                    StatusCode::NOT_FOUND,
                    "The explorer has nothing at this address.",
                )
            })
            .layer(middleware::from_fn_with_state(self.clone(), check))
    }

    /// A site can make its own name lead to loopback, but it cannot change the name that is sent.
    fn is_own_host(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port.parse() == Ok(self.port)
    }

    /// The answer to a request that does not get through.
    fn turn_away(&self, request: &Request) -> Option<Response> {
        let host = request.headers().get(header::HOST);
        if !host.is_some_and(|host| host.to_str().is_ok_and(|host| self.is_own_host(host))) {
            let message = format!("The explorer answers only as 127.0.0.1:{}.", self.port);
            return Some((StatusCode::FORBIDDEN, message).into_response());
        }
        let mut parts = request.uri().path().splitn(3, '/').skip(1);
        let word = parts.next().unwrap_or_default().as_bytes();
        let is = |known: &str| bool::from(word.ct_eq(known.as_bytes()));
        if is(&self.secret) && parts.next().is_some() {
            None
        } else if is(&self.secret)
            || is(&self.ticket) && !self.is_ticket_used.swap(true, Ordering::Relaxed)
        {
            Some(Redirect::to(&format!("/{}/", self.secret)).into_response())
        } else {
            Some(page::without_secret())
        }
    }
}

async fn check(State(access): State<Arc<Access>>, request: Request, next: Next) -> Response {
    let mut response = match access.turn_away(&request) {
        Some(response) => response,
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        let entry = response.headers_mut().entry(name);
        entry.or_insert(HeaderValue::from_static(value));
    }
    response
}

fn random_word() -> io::Result<String> {
    let half = || getrandom::u64().map_err(|error| io::Error::other(error.to_string()));
    Ok(format!("{:016x}{:016x}", half()?, half()?))
}

impl std::fmt::Debug for Access {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (f.debug_struct("Access").field("port", &self.port)).finish_non_exhaustive()
    }
}
