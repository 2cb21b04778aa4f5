//! Work that may take a while, kept off the thread that answers requests.

use axum::http::StatusCode;
use tokio::sync::oneshot;
use tokio::task::spawn_blocking;

use crate::refusal::Refusal;

/// It fails once nobody waits for the answer, as when the page has sent a newer query.
pub(crate) type GoOn<'a> = &'a dyn Fn() -> Result<(), Refusal>;

pub(crate) async fn in_background<T: Send + 'static>(
    work: impl FnOnce(GoOn<'_>) -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let (sender, receiver) = oneshot::channel();
    spawn_blocking(move || {
        let result = work(&|| match sender.is_closed() {
            true => Err(Refusal::new("the request was cancelled")),
            false => Ok(()),
        });
        drop(sender.send(result));
    });
    receiver.await.map_err(|_| {
        Refusal::new("kifu has a fault here; the terminal has the details")
            .with_status(StatusCode::INTERNAL_SERVER_ERROR)
    })?
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::in_background;

    #[test]
    fn work_is_cancelled_when_its_request_is_dropped() {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .build()
            .unwrap();
        let ((start, started), (end, ended)) = (tokio::sync::oneshot::channel(), mpsc::channel());
        let request = runtime.spawn(in_background(move |go_on| {
            start.send(go_on().is_ok()).unwrap();
            while go_on().is_ok() {
                std::thread::yield_now();
            }
            Ok(end.send(())?)
        }));
        assert_eq!(runtime.block_on(started), Ok(true));
        request.abort();
        assert!(runtime.block_on(request).unwrap_err().is_cancelled());
        assert_eq!(ended.recv(), Ok(()));
    }
}
