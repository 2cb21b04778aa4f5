//! The server of `kifu explore`, and its page: a board in a browser, on which [`LoadedGames`] are
//! searched.
//!
//! ```
//! use kifu_db::{LoadedGames, Scan};
//! use kifu_explore::{Explorer, Inputs};
//!
//! let explorer = Explorer::start(Some(0), Inputs::default())?;
//! assert!(explorer.url().starts_with("http://127.0.0.1:"));
//! let scan = Scan::from_reader("memory", &b"(;B[pd];W[dp])"[..]);
//! explorer.load(scan, LoadedGames::new(), |_| {})?;
//! // `explorer.wait()` would serve until the process ends.
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! The page knows no rules of Go. It keeps a query in its address and sends that with each request,
//! so the server has no state but the games and a few recent results.

mod access;
mod api;
mod command;
mod database;
#[doc(hidden)]
pub mod internal;
mod loading;
mod page;
mod query;
mod recent;
mod refusal;
mod server;
mod work;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::panic::resume_unwind;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use axum::serve::ListenerExt;
use kifu_db::{Item, LoadedGames, Scan, TooManyGames};
use tokio::sync::oneshot;

use crate::access::Access;
pub use crate::command::Inputs;
use crate::database::Database;
use crate::server::Server;

/// The port that is taken if it is free. It stays the same so that bookmarks outlast a run.
const USUAL_PORT: u16 = 19019;

/// A running server, which listens on loopback only. Dropping it stops the server.
#[derive(Debug)]
pub struct Explorer {
    access: Arc<Access>,
    server: Arc<Server>,
    thread: JoinHandle<io::Result<()>>,
    _stop: oneshot::Sender<()>,
}

impl Explorer {
    /// Starts to serve the page, which shows how [`load`](Self::load) gets on. The port 0 is any free
    /// one, and `None` is 19019 or else any.
    ///
    /// # Errors
    ///
    /// The port cannot be had.
    pub fn start(port: Option<u16>, inputs: Inputs) -> io::Result<Self> {
        let ports = port.map_or(vec![USUAL_PORT, 0], |port| vec![port]);
        let address = |port| SocketAddr::from((Ipv4Addr::LOCALHOST, port));
        let listener = TcpListener::bind(&*Vec::from_iter(ports.into_iter().map(address)))?;
        listener.set_nonblocking(true)?;
        let access = Arc::new(Access::new(listener.local_addr()?.port())?);
        let server = Arc::new(Server::new(inputs));
        let routes = api::routes().merge(page::routes());
        let routes = access.guard(routes.with_state(server.clone()));

        let (_stop, stopped) = oneshot::channel();
        let serve = async move {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
            let stop = async { drop(stopped.await) };
            axum::serve(listener, routes)
                .with_graceful_shutdown(stop)
                .await
        };
        let runtime = (tokio::runtime::Builder::new_current_thread().enable_all()).build()?;
        let thread = thread::Builder::new().spawn(move || runtime.block_on(serve))?;
        Ok(Self {
            access,
            server,
            thread,
            _stop,
        })
    }

    /// The page's address, which has a secret in it.
    pub fn url(&self) -> String {
        self.access.url()
    }

    /// An address that leads to the page once. Give this one to a browser on its command line, which
    /// other users of the machine can see.
    pub fn url_for_one_use(&self) -> String {
        self.access.url_for_one_use()
    }

    /// Adds the scan's games to `games`, shows `visit` each item, and then lets the page search them.
    /// Only the first call that succeeds counts.
    ///
    /// # Errors
    ///
    /// The games do not fit in the memory that they may take.
    pub fn load(
        &self,
        scan: Scan,
        mut games: LoadedGames,
        mut visit: impl FnMut(&Item<'_, ()>),
    ) -> Result<(), TooManyGames> {
        let loading = &self.server.loading;
        games.load(loading.follow(scan), |item| {
            loading.note(item);
            visit(item);
            Ok::<_, TooManyGames>(())
        })?;
        drop(self.server.database.set(Arc::new(Database::new(games))));
        Ok(())
    }

    /// Serves until the process ends.
    ///
    /// # Errors
    ///
    /// The system did not let the server listen.
    pub fn wait(self) -> io::Result<()> {
        (self.thread.join()).unwrap_or_else(|panic| resume_unwind(panic))
    }
}
