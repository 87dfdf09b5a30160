//! `jianshi serve`, over its own socket.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::run::{command, run};

const HOPELESS: &str = "symmetric; (a, b) -> (a - k, b); (a, b) -> (a - k, b - k); (a, b) -> (a - 1, b - 2)";

struct Server {
    child: Child,
    host: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// The status, the headers and the body.
fn receive(mut stream: TcpStream) -> (u16, String, String) {
    let mut bytes = Vec::new();
    // A server that refuses a body may close before it has read it all.
    stream.read_to_end(&mut bytes).ok();
    let text = String::from_utf8(bytes).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    (head[9..12].parse().unwrap(), head.to_owned(), body.to_owned())
}

impl Server {
    fn start(flags: &[&str]) -> Self {
        let (mut child, mut line) =
            (command(&[&["serve", "--port=0"], flags].concat()).spawn().unwrap(), String::new());
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let host = line.trim().strip_prefix("http://").unwrap().trim_end_matches('/').to_owned();
        assert!(host.starts_with("127.0.0.1:"));
        Self { child, host }
    }

    /// `HOST` in `head` stands for the server's own.
    fn send(&self, head: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = head.replace("HOST", &self.host).replace('\n', "\r\n");
        stream.write_all(format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes()).ok();
        stream
    }

    fn begin(&self, route: &str, body: &Value) -> TcpStream {
        self.send(&format!("POST /api/{route} HTTP/1.1\nHost: HOST\nContent-Type: application/json"), &body.to_string())
    }

    fn ask(&self, route: &str, body: Value) -> (u16, Value) {
        let (status, _, body) = receive(self.begin(route, &body));
        (status, serde_json::from_str(&body).unwrap())
    }
}

/// Each example there is a route, a body, and some keys of the answer.
#[test]
fn the_documented_routes_answer_as_documented() {
    let (server, mut examples) = (Server::start(&[]), 0);
    for example in include_str!("../../../../docs/server.md").split("\nPOST /api/").skip(1) {
        let (route, rest) = example.split("```").next().unwrap().split_once(' ').unwrap();
        let (body, expected) = rest.split_once('\n').unwrap();
        let (_, answer) = server.ask(route, serde_json::from_str(body).unwrap());
        for (key, value) in serde_json::from_str::<Value>(expected).unwrap().as_object().unwrap() {
            assert_eq!(&answer[key], value, "{route} {body}");
        }
        examples += 1;
    }
    assert!(examples >= 8);
}

#[test]
fn only_the_servers_own_page_may_ask() {
    let server = Server::start(&[]);
    let post = "POST /api/solve HTTP/1.1\nContent-Type: application/json";
    let local = server.host.replace("127.0.0.1", "localhost");
    for (head, expected) in [
        (format!("{post}\nHost: HOST\nOrigin: http://HOST"), 200),
        (format!("{post}\nHost: {local}"), 200),
        (format!("{post}\nHost: {}", server.host.replace("127.0.0.1", "other.test")), 403),
        (format!("{post}\nHost: 127.0.0.1:1"), 403),
        (post.to_owned(), 403),
        (format!("{post}\nHost: HOST\nOrigin: http://other.test"), 403),
        (format!("{post}\nHost: HOST\nOrigin: null"), 403),
        ("GET / HTTP/1.1\nHost: other.test".to_owned(), 403),
        ("POST /api/solve HTTP/1.1\nHost: HOST\nContent-Type: text/plain".to_owned(), 415),
        ("GET /api/solve HTTP/1.1\nHost: HOST".to_owned(), 405),
        ("GET /../Cargo.toml HTTP/1.1\nHost: HOST".to_owned(), 404),
        ("GET /api/games?lang=zh HTTP/1.1\nHost: HOST".to_owned(), 200),
        ("GET / HTTP/1.1\nHost: HOST".to_owned(), 200),
    ] {
        let body = if head.starts_with("GET") { "" } else { r#"{"game": "nim", "numbers": [1, 2]}"# };
        let (status, headers, _) = receive(server.send(&head, body));
        assert_eq!(status, expected, "{head}");
        assert!(headers.contains("content-security-policy: default-src 'none'"), "{head}");
    }
}

#[test]
fn no_request_reads_a_file_or_outgrows_its_limits() {
    let (server, folder) = (Server::start(&["--memory=256M", "--time=1"]), tempfile::tempdir().unwrap());
    let path = folder.path().join("secret.game");
    std::fs::write(&path, "n -> n - k").unwrap();
    let deep = format!("n -> n - {}k{}", "(".repeat(190), ")".repeat(190));
    for (route, body, status, words) in [
        ("rules", json!({ "game": path }), 400, "reads no files"),
        ("solve", json!({ "game": "nim", "numbers": format!("1 + '{}' 2", path.display()) }), 400, "reads no files"),
        ("solve", json!({ "game": "nim", "numbers": "1 ".repeat(33_000) }), 413, "longer than"),
        ("solve", json!({ "game": "nim", "numbers": "9^9999999" }), 400, "more than 10000 digits"),
        ("solve", json!({ "game": "nim", "numbers": "9^9999 ".repeat(99) }), 400, "too many digits"),
        ("solve", json!({ "game": "nim", "number": 1 }), 400, "unknown field"),
        ("solve", json!({ "game": "wythoff", "numbers": "5000 6000 7000 8000" }), 422, "ask on the command line"),
        ("solve", json!({ "game": deep, "numbers": 5 }), 200, "\"N\""),
        ("values", json!({ "game": "wythoff", "max": "10^9" }), 400, "at most"),
        ("table", json!({ "game": "nim", "max": "10^100" }), 200, "\"complete\":false"),
        ("table", json!({ "game": "nim" }), 400, "'max' or 'first'"),
        ("play", json!({ "game": "nim", "numbers": 3, "moves": ["4", "0"] }), 400, "in move 1"),
        ("play", json!({ "game": "nim", "numbers": "10^9000 10^9000", "reply": "perfect" }), 200, "\"turn\":1"),
        ("prove", json!({ "game": HOPELESS }), 422, "undecided"),
    ] {
        let answer = server.ask(route, body);
        let text = answer.1.to_string();
        assert!(answer.0 == status && text.contains(words), "{route} {words}: {} {text:.300}", answer.0);
    }
}

#[test]
fn hopeless_proofs_block_nothing_and_stop_when_their_clients_leave() {
    let server = Server::start(&["--time=120"]);
    let clients: Vec<TcpStream> = (0..20).map(|_| server.begin("prove", &json!({ "game": HOPELESS }))).collect();
    assert_eq!(server.ask("solve", json!({ "game": "nim", "numbers": "3 4 5" })).1["outcome"], "N");
    // This waits its turn behind their short tries, so afterwards they hold the long slots.
    assert_eq!(server.ask("prove", json!({ "game": "no-such-game" })).0, 400);
    for client in &clients {
        client.set_nonblocking(true).unwrap();
        assert!(client.peek(&mut [0]).is_err(), "a hopeless proof had already ended");
    }
    drop(clients);
    // This table is too large for a short try, so it needs a slot that they held.
    assert_eq!(server.ask("solve", json!({ "game": "0.354", "numbers": "10^18" })).0, 200);
}

#[test]
fn a_port_that_is_taken_is_a_clear_error() {
    let server = Server::start(&[]);
    let ran = run(&["serve", "--port", server.host.rsplit(':').next().unwrap()], b"");
    assert!(ran.status == 2 && ran.err.contains("--port 0"), "{}", ran.err);
}

#[test]
fn the_routes_give_their_pinned_answers() {
    let server = Server::start(&[]);
    for line in include_str!("../pinned/routes.jsonl").lines() {
        let pinned: Value = serde_json::from_str(line).unwrap();
        let (status, answer) = server.ask(pinned["route"].as_str().unwrap(), pinned["body"].clone());
        assert_eq!((&json!(status), &answer), (&pinned["status"], &pinned["answer"]), "{}", pinned["body"]);
    }
}
