//! `jianshi serve`: one page and its JSON routes, for this computer alone.

mod answers;
mod http;
mod jobs;
mod page;
mod query;

use std::convert::Infallible;
use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use clap::ArgMatches;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::sync::Semaphore;

use super::{Done, Session, arguments};
use crate::budget::Budget;
use crate::text::{command, server};
use http::Site;
use jobs::Jobs;

const DEFAULT_PORT: u64 = 7373;
const DEFAULT_MEMORY: u64 = 2 << 30;
const MOST_CONNECTIONS: usize = 256;

pub(super) fn run(matches: &ArgMatches, budget: &Budget, session: &mut Session) -> Done {
    let port = arguments::amount(matches, "port")?.unwrap_or(DEFAULT_PORT);
    let port = u16::try_from(port).map_err(|_| command::in_flag("port", server::bad_port()))?;
    let memory = arguments::text(matches, "memory").map_or(budget.bytes().min(DEFAULT_MEMORY), |_| budget.bytes());
    let jobs = Jobs::new(budget.time_limit().unwrap_or_default().min(Duration::from_secs(1 << 20)), memory);
    let cannot_listen = |reason: io::Error| server::cannot_listen(port, reason);
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot_listen)?;
    let address = listener.local_addr().map_err(cannot_listen)?;
    let url = format!("http://{address}/");
    if session.json {
        session.print_json(&serde_json::json!({ "address": url }))?;
    } else {
        writeln!(session.out, "{url}")?;
    }
    session.out.flush()?;
    session.tell(&server::running());
    let site = Site { port: address.port(), language: session.language, jobs };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(cannot_listen)?;
    Ok(runtime.block_on(accept(listener, Arc::new(site))).map_err(cannot_listen)?)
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
