//! One request to one response: who may ask, how much they may send, and what they are told.

use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderMap, HeaderName, HeaderValue};
use hyper::{Method, Request, StatusCode};
use serde_json::json;

use super::jobs::{Job, Jobs, Unfinished};
use super::page;
use super::progress::{Gauges, lock};
use crate::budget::Budget;
use crate::error::ErrorKind;
use crate::service::{self, Fault};
use crate::text::typed::quoted;
use crate::text::{Language, Message, server};

/// How long a client may take over its headers, and then over its body.
pub(super) const PATIENCE: Duration = Duration::from_secs(10);
const MOST_BYTES: usize = 1 << 16;
const JSON: &str = "application/json";

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

type Response = hyper::Response<Full<Bytes>>;

pub(super) struct Site {
    pub(super) port: u16,
    /// For requests that name none.
    pub(super) language: Language,
    /// What the page opens in, unless that is left to the browser.
    pub(super) page_language: Option<Language>,
    pub(super) jobs: Jobs,
    pub(super) gauges: Gauges,
}

fn response(status: StatusCode, kind: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn failure(status: StatusCode, message: &Message, language: Language) -> Response {
    let kind = if status.is_server_error() { ErrorKind::Undecided } else { ErrorKind::BadInput };
    response(status, JSON, Fault::new(kind, message, language).json)
}

impl Site {
    /// Another site's script shows in `Origin`, or in `Host` if it has pointed its own name at this computer.
    fn is_own(&self, headers: &HeaderMap) -> bool {
        let is_own = |host: &str| {
            let (name, port) = host.rsplit_once(':').unwrap_or((host, "80"));
            (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && port == self.port.to_string()
        };
        let texts = |name| headers.get_all(name).into_iter().map(|value| value.to_str().unwrap_or_default());
        texts(header::HOST).map(is_own).eq([true])
            && texts(header::ORIGIN).all(|origin| origin.strip_prefix("http://").is_some_and(is_own))
    }

    pub(super) async fn respond(&self, request: Request<Incoming>) -> Response {
        let refuse = |status: StatusCode, message: Message| failure(status, &message, self.language);
        let needs = |method: &'static str| {
            let mut response = refuse(StatusCode::METHOD_NOT_ALLOWED, server::wrong_method(method));
            response.headers_mut().insert(header::ALLOW, HeaderValue::from_static(method));
            response
        };
        let (head, body) = request.into_parts();
        let (path, is_get) = (head.uri.path(), matches!(head.method, Method::GET | Method::HEAD));
        let parameter = |prefix: &str| head.uri.query()?.strip_prefix(prefix);
        let job_number = parameter("job=").and_then(|number| number.parse().ok());
        if !self.is_own(&head.headers) {
            return refuse(StatusCode::FORBIDDEN, server::foreign());
        } else if let Some((kind, text)) = page::file(path, self.page_language) {
            return if is_get { response(StatusCode::OK, kind, text) } else { needs("GET") };
        } else if path == "/api/progress" {
            let (done, total) = self.gauges.read(job_number);
            let progress = json!({ "done": done.to_string(), "total": total.to_string() });
            return if is_get { response(StatusCode::OK, JSON, progress.to_string()) } else { needs("GET") };
        } else if path == "/api/games" {
            let asked = json!({ "lang": parameter("lang=").filter(|code| ["en", "zh", "both"].contains(code)) });
            return match service::answer("games", &asked.to_string(), self.language, &Budget::default()) {
                _ if !is_get => needs("GET"),
                Ok(games) => response(StatusCode::OK, JSON, games),
                Err(fault) => response(StatusCode::INTERNAL_SERVER_ERROR, JSON, fault.json),
            };
        }
        let Some(route) = path.strip_prefix("/api/").filter(|route| service::has_route(route)) else {
            return refuse(StatusCode::NOT_FOUND, server::no_route(quoted(path)));
        };
        let kind = head.headers.get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok()?.split(';').next());
        if head.method != Method::POST {
            return needs("POST");
        } else if !kind.is_some_and(|kind| kind.trim().eq_ignore_ascii_case(JSON)) {
            return refuse(StatusCode::UNSUPPORTED_MEDIA_TYPE, server::not_json());
        }
        let body = match tokio::time::timeout(PATIENCE, Limited::new(body, MOST_BYTES).collect()).await {
            Ok(Ok(body)) => body.to_bytes(),
            Ok(Err(error)) if error.is::<LengthLimitError>() => {
                return refuse(StatusCode::PAYLOAD_TOO_LARGE, server::body_too_long(MOST_BYTES));
            }
            _ => return refuse(StatusCode::REQUEST_TIMEOUT, server::body_unfinished()),
        };
        match String::from_utf8(body.into()) {
            Ok(body) => self.answer(route.to_owned(), body, job_number).await,
            Err(fault) => refuse(StatusCode::BAD_REQUEST, server::bad_body(fault)),
        }
    }

    async fn answer(&self, route: String, body: String, job_number: Option<u64>) -> Response {
        let language = service::language_of(&body, self.language);
        let job = match &*route {
            "prove" => Job::Proof,
            "guess" | "export" => Job::Patient,
            _ => Job::Other,
        };
        let gauge = self.gauges.open(job_number);
        let work = Arc::new(move |budget: &Budget| {
            let gauge = Arc::clone(&gauge);
            let budget = budget.clone().on_progress(move |done, total| *lock(&gauge) = (done, total));
            service::answer(&route, &body, language, &budget)
        });
        match self.jobs.run(work, job).await {
            Ok(answer) => response(StatusCode::OK, JSON, answer),
            Err(Unfinished::Busy) => failure(StatusCode::SERVICE_UNAVAILABLE, &server::busy(), language),
            Err(Unfinished::Failed) => failure(StatusCode::INTERNAL_SERVER_ERROR, &server::failed(), language),
            Err(Unfinished::Fault(Fault { kind: ErrorKind::BadInput, json })) => {
                response(StatusCode::BAD_REQUEST, JSON, json)
            }
            Err(Unfinished::Fault(fault)) => response(StatusCode::UNPROCESSABLE_ENTITY, JSON, fault.json),
        }
    }
}
