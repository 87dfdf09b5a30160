//! `jianshi serve`: one page and its JSON routes, for this computer alone.

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use clap::ArgMatches;

use super::{Done, Session, arguments};
use crate::budget::Budget;
use crate::server::serve;
use crate::text::{command, server};

const DEFAULT_PORT: u64 = 7373;

pub(super) fn run(matches: &ArgMatches, budget: &Budget, session: &mut Session) -> Done {
    let port = arguments::amount(matches, "port")?.unwrap_or(DEFAULT_PORT);
    let port = u16::try_from(port).map_err(|_| command::in_flag("port", server::bad_port()))?;
    let time = budget.time_limit().unwrap_or_default().min(Duration::from_secs(1 << 20));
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
    let page_language = matches.contains_id("lang").then_some(session.language);
    Ok(serve(listener, session.language, page_language, time, budget.bytes()).map_err(cannot_listen)?)
}
