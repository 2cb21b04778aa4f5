//! The answer as a file. Games and rows are sent as they are made, in the order of the list.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use kifu::Arena;
use kifu_db::{Field, Format, Record, RowEncoder, RowWriter, encode};
use tokio::sync::mpsc;
use tokio::task::spawn_blocking;
use tokio_stream::wrappers::ReceiverStream;

use crate::database::Database;
use crate::query::Query;
use crate::refusal::Refusal;
use crate::server::Loaded;
use crate::work::in_background;

const CHUNK: usize = 64 << 10;

pub(super) async fn svg(query: Query, Loaded(database): Loaded) -> Result<Response, Refusal> {
    let draw =
        in_background(move |go_on| Ok(database.matches(&query.flags()?, go_on)?.total().to_svg()));
    Ok(file("image/svg+xml", draw.await?.into()))
}

pub(super) async fn sgf(query: Query, Loaded(database): Loaded) -> Result<Response, Refusal> {
    let body = stream(query, database, |records, output| {
        let (mut arena, mut game) = (Arena::new(), Vec::new());
        for record in records {
            game.clear();
            encode::original(&mut arena, &record, &mut game).map_err(io::Error::other)?;
            output.write_all(&game)?;
        }
        Ok(())
    });
    Ok(file("application/x-go-sgf", body.await?))
}

pub(super) async fn csv(query: Query, Loaded(database): Loaded) -> Result<Response, Refusal> {
    let fields = Field::defaults().into_iter().chain(["matched_at".parse()?]);
    let encoder = RowEncoder::new(Format::Csv, fields);
    let flags = query.list_flags()?;
    let selection = flags.selection()?.pattern(flags.pattern()?);
    let body = stream(query, database, move |records, output| {
        let (mut writer, mut row) = (RowWriter::new(&encoder, output)?, Vec::new());
        // It is the selection that tells a record where it matched.
        for record in records.filter(|record| selection.matches(record)) {
            row.clear();
            encoder.encode(&record, &mut row);
            writer.write_row(&row)?;
        }
        writer.finish().map(drop)
    });
    Ok(file("text/csv; charset=utf-8", body.await?))
}

fn file(media_type: &'static str, body: Body) -> Response {
    let headers = [
        (header::CONTENT_TYPE, media_type),
        (header::CONTENT_DISPOSITION, "attachment"),
    ];
    (headers, body).into_response()
}

type Records<'a> = Box<dyn Iterator<Item = Record<'a>> + 'a>;

/// If `write` fails, the body breaks off, so that the browser does not take it for a whole file.
async fn stream(
    query: Query,
    database: Arc<Database>,
    write: impl FnOnce(Records<'_>, &mut dyn Write) -> io::Result<()> + Send + 'static,
) -> Result<Body, Refusal> {
    let listed = database.clone();
    let list = in_background(move |go_on| listed.list(&query, go_on)).await?;
    let (sender, receiver) = mpsc::channel(2);
    spawn_blocking(move || {
        let records = list
            .iter()
            .filter_map(|game| database.games.get(game.index()));
        let mut output = BufWriter::with_capacity(CHUNK, Chunks(sender.clone()));
        if let Err(error) = write(Box::new(records), &mut output).and_then(|()| output.flush()) {
            drop(sender.blocking_send(Err(error)));
        }
    });
    Ok(Body::from_stream(ReceiverStream::new(receiver)))
}

/// It waits for the browser, and fails when that has gone.
struct Chunks(mpsc::Sender<io::Result<Vec<u8>>>);

impl Write for Chunks {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = self.0.blocking_send(Ok(bytes.to_vec()));
        sent.map(|()| bytes.len())
            .map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
