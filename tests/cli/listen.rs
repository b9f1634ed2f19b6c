//! `listen`, spoken to as the Competitive Companion extension speaks.

use std::io::{Read, Write};
use std::net::TcpStream;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::support::{Desk, Running, has, wait_until};

const FROM_EXTENSION: &str =
    "Host: localhost:1\r\nOrigin: chrome-extension://abc\r\nContent-Type: application/json\r\n";

/// A listener on a free port, which writes into `got/`.
struct Listener {
    running: Running,
    address: String,
}

impl Listener {
    fn start(desk: &Desk) -> Self {
        let running = desk
            .write("log", "")
            .start_shell("mkdir -p got && cd got && exec \"$0\" listen --port 0 2>../log");
        wait_until("it listens", || desk.read("log").ends_with('\n'));
        let address = desk.read("log").split('/').nth(2).unwrap().to_owned();
        assert!(address.starts_with("127.0.0.1:"));
        Self { running, address }
    }

    /// The status of the reply.
    fn send(&self, request: &str) -> String {
        let (mut stream, mut reply) = (TcpStream::connect(&self.address).unwrap(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        assert!(!reply.contains("Access-Control"));
        reply.split(' ').nth(1).unwrap().to_owned()
    }

    fn post(&self, headers: &str, body: impl ToString) -> String {
        let body = body.to_string();
        self.send(&format!(
            "POST / HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }
}

fn task(name: &str, input: &str) -> Value {
    json!({
        "name": name, "group": "A judge", "url": "https://example.com/1", "interactive": false,
        "memoryLimit": 256, "timeLimit": 1500, "tests": [{"input": input, "output": "3\n"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"}, "batch": {"id": "b", "size": 2}
    })
}

#[test]
fn each_problem_of_a_contest_becomes_a_folder_to_test_in() {
    let desk = Desk::new();
    let listener = Listener::start(&desk);
    let mut interactive = task("C", "?\n");
    interactive["interactive"] = true.into();
    for task in [
        task("A. 두 수의 합", "1 2\n"),
        task("../../\x1b[2J B\nname = 1", "4\n"),
        interactive,
    ] {
        assert_eq!(listener.post(FROM_EXTENSION, task), "200");
    }
    let ended = listener
        .running
        .signal(Signal::INT)
        .exits(130)
        .prints("A-두-수의-합/");
    assert!(!ended.stdout.contains('\x1b') && desk.read("log").contains("interactive"));
    assert!(
        desk.path("got/2J-B-name-1/cases/sample-1.in").exists()
            && !desk.path("got/C/cases").exists()
    );
    assert!(
        desk.read("got/A-두-수의-합/problem.toml")
            .ends_with("time_limit = 1.5\nmemory_limit = 256\nlanguage_bonus = false\n")
    );
    if has(&["python3"]) {
        desk.write(
            "got/A-두-수의-합/a.py",
            "print(sum(map(int, input().split())))",
        );
        desk.shell("cd got/A-* && banrye test a.py").exits(0);
        desk.shell("cd got/A-* && echo 'print(4)' > b.py && banrye test b.py")
            .exits(1)
            .prints("sample-1");
    }
}

#[test]
fn nothing_is_overwritten_and_nothing_is_saved_twice() {
    let desk = Desk::new();
    desk.write("got/A/notes.txt", "mine");
    let listener = Listener::start(&desk);
    for input in ["1\n", "1\n", "2\n"] {
        assert_eq!(listener.post(FROM_EXTENSION, task("A", input)), "200");
    }
    assert_eq!(desk.files("got/A"), ["notes.txt"]);
    assert_eq!(desk.read_all("got", ".in"), ["1\n", "2\n"]);
}

#[test]
fn pages_and_bad_requests_are_refused_and_it_goes_on() {
    let desk = Desk::new();
    let listener = Listener::start(&desk);
    let mut stalled = TcpStream::connect(&listener.address).unwrap();
    stalled.write_all(b"POST / HT").unwrap();
    for (old, new, status) in [
        ("chrome-extension://abc", "https://example.com", "403"),
        ("chrome-extension://abc", "null", "403"),
        ("localhost", "localhost.example.com", "403"),
        ("application/json", "text/plain; application/json", "415"),
    ] {
        assert_eq!(
            listener.post(&FROM_EXTENSION.replace(old, new), task("A", "")),
            status,
            "{new}"
        );
    }
    for body in ["", "{", "[]", r#"{"name": 1, "tests": []}"#] {
        assert_eq!(listener.post(FROM_EXTENSION, body), "400", "{body}");
    }
    for (request, status) in [
        (format!("OPTIONS / HTTP/1.1\r\n{FROM_EXTENSION}\r\n"), "405"),
        (format!("POST / HTTP/1.1\r\n{FROM_EXTENSION}\r\n"), "411"),
        (
            format!("POST / HTTP/1.1\r\n{FROM_EXTENSION}Content-Length: 99999999999\r\n\r\n"),
            "413",
        ),
        (
            format!("POST / HTTP/1.1\r\nX: {}", "x".repeat(99_999)),
            "413",
        ),
        ("\0\n".to_owned(), "400"),
    ] {
        assert_eq!(listener.send(&request), status);
    }
    assert_eq!(desk.path("got").read_dir().unwrap().count(), 0);
    assert_eq!(
        listener.post(
            "Content-Type: application/json; charset=utf-8\r\n",
            task("A", "")
        ),
        "200"
    );
    let port = listener.address.split(':').nth(1).unwrap();
    desk.banrye(&format!("listen --port {port}"))
        .exits(2)
        .warns("--port");
    listener.running.signal(Signal::TERM).exits(130);
}
