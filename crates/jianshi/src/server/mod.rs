//! Serves the page and the [`service`](crate::service) over HTTP, to this computer alone.

mod http;
mod jobs;
mod page;
mod progress;

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::Semaphore;

use crate::text::Language;
use http::Site;
use jobs::Jobs;
use progress::Gauges;

const MOST_CONNECTIONS: usize = 256;

/// Answers requests until the process ends. Each may take so much `time`, and all together so much `memory`.
/// `language` is for those that name none. The page opens in `page_language`, or else in the browser's.
///
/// # Errors
/// If the system refuses to listen.
pub fn serve(
    listener: TcpListener,
    language: Language,
    page_language: Option<Language>,
    time: Duration,
    memory: u64,
) -> io::Result<()> {
    let site = Site {
        port: listener.local_addr()?.port(),
        language,
        page_language,
        jobs: Jobs::new(time, memory),
        gauges: Gauges::default(),
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(accept(listener, Arc::new(site)))
}

/// A connection carries one request and has a deadline, so a stalled client holds nothing for long.
async fn accept(listener: TcpListener, site: Arc<Site>) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let listener = tokio::net::TcpListener::from_std(listener)?;
    let seats = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    while let Ok(seat) = Arc::clone(&seats).acquire_owned().await {
        let Ok((stream, _)) = listener.accept().await else {
            // File handles may have run out, and come back as connections close.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let site = Arc::clone(&site);
        tokio::spawn(async move {
            let service = service_fn(|request| async { Ok::<_, Infallible>(site.respond(request).await) });
            let connection = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(http::PATIENCE)
                .max_buf_size(1 << 16)
                .keep_alive(false)
                .serve_connection(TokioIo::new(stream), service);
            // A connection that fails concerns only its own client.
            let _ = tokio::time::timeout(3 * (site.jobs.time + http::PATIENCE), connection).await;
            drop(seat);
        });
    }
    Ok(())
}
