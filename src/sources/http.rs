//! A small HTTP server on loopback, which takes JSON from browser extensions and local tools.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use crate::model::Error;
use crate::run::interrupt;
use crate::text::{clip, say};

const MAX_HEAD_BYTES: usize = 32 << 10;
const MAX_HEADERS: usize = 100;
const MAX_BODY_MB: usize = 16;
const MAX_CONNECTIONS: usize = 32;
const MAX_REQUEST_TIME: Duration = Duration::from_secs(10);
const MAX_CLOSING_TIME: Duration = Duration::from_secs(1);
/// How often a wait looks for an interrupt.
const POLL_PERIOD: Duration = Duration::from_millis(20);
const EXTENSION_SCHEMES: [&str; 3] = [
    "chrome-extension://",
    "moz-extension://",
    "safari-web-extension://",
];

/// Why a request was not accepted.
#[derive(Debug)]
pub struct Refusal {
    status: &'static str,
    pub reason: String,
}

impl Refusal {
    pub fn bad_request(reason: impl ToString) -> Self {
        Self::new("400 Bad Request", reason.to_string())
    }

    pub fn failed(error: Error) -> Self {
        Self::new("500 Internal Server Error", error.message)
    }

    fn new(status: &'static str, reason: String) -> Self {
        Self { status, reason }
    }
}

type Outcome<T> = Result<T, Refusal>;

/// A socket that only this machine can reach.
pub struct Server {
    listener: TcpListener,
    pub address: SocketAddr,
}

impl Server {
    /// Takes the first of the ports that is free.
    pub fn bind(ports: &[u16]) -> io::Result<Self> {
        let addresses = Vec::from_iter(
            ports
                .iter()
                .map(|&port| SocketAddr::from((Ipv4Addr::LOCALHOST, port))),
        );
        let listener = TcpListener::bind(&addresses[..])?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        Ok(Self { listener, address })
    }

    /// Gives each request's body to `take`, and tells `refused` of any that fails. It ends only when interrupted.
    pub fn serve(
        &self,
        take: &(dyn Fn(&[u8]) -> Outcome<()> + Sync),
        refused: &(dyn Fn(&Refusal) + Sync),
    ) {
        thread::scope(|scope| {
            let mut workers: Vec<thread::ScopedJoinHandle<'_, ()>> = Vec::new();
            while interrupt::check().is_ok() {
                workers.retain(|worker| !worker.is_finished());
                if workers.len() < MAX_CONNECTIONS
                    && let Ok((stream, _)) = self.listener.accept()
                {
                    workers.push(scope.spawn(move || answer(stream, take, refused)));
                } else {
                    thread::sleep(POLL_PERIOD);
                }
            }
        });
    }
}

fn answer(stream: TcpStream, take: &dyn Fn(&[u8]) -> Outcome<()>, refused: &dyn Fn(&Refusal)) {
    let _ = stream.set_nonblocking(false);
    let _ = stream.set_read_timeout(Some(POLL_PERIOD));
    let _ = stream.set_write_timeout(Some(MAX_CLOSING_TIME));
    let deadline = Instant::now() + MAX_REQUEST_TIME;
    let mut connection = Connection {
        stream,
        deadline,
        received: Vec::new(),
    };
    // Browsers open connections that they never use.
    if connection.receive().is_err() {
        return;
    }
    let outcome = connection.body().and_then(take).inspect_err(refused);
    let status = outcome.err().map_or("200 OK", |refusal| refusal.status);
    let reply = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    let _ = connection.stream.write_all(reply.as_bytes());
    connection.close();
}

/// One client, and what it has sent so far.
struct Connection {
    stream: TcpStream,
    deadline: Instant,
    received: Vec<u8>,
}

impl Connection {
    fn body(&mut self) -> Outcome<&[u8]> {
        let (start, length) = loop {
            if let Some(extent) = body_extent(&self.received)? {
                break extent;
            }
            self.receive()?;
        };
        while self.received.len() < start + length {
            self.receive()?;
        }
        Ok(&self.received[start..start + length])
    }

    fn receive(&mut self) -> Outcome<()> {
        let mut piece = [0; 16 << 10];
        while Instant::now() < self.deadline && interrupt::check().is_ok() {
            match self.stream.read(&mut piece).map_err(|cause| cause.kind()) {
                Ok(length @ 1..) => {
                    self.received.extend(&piece[..length]);
                    return Ok(());
                }
                Err(
                    io::ErrorKind::WouldBlock
                    | io::ErrorKind::TimedOut
                    | io::ErrorKind::Interrupted,
                ) => {}
                _ => break,
            }
        }
        Err(Refusal::bad_request(say!(
            "it did not arrive whole",
            "요청이 끝까지 도착하지 않았습니다"
        )))
    }

    /// Closing with bytes unread would reset the connection, and the client could miss the reply.
    fn close(mut self) {
        let _ = self.stream.shutdown(Shutdown::Write);
        self.deadline = Instant::now() + MAX_CLOSING_TIME;
        while self.receive().is_ok() {
            self.received.clear();
        }
    }
}

/// The start and length of the body of an acceptable request; `None` if its head is not whole yet.
fn body_extent(received: &[u8]) -> Outcome<Option<(usize, usize)>> {
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    let too_large = Refusal::new(
        "413 Content Too Large",
        say!("it is too large", "요청이 너무 큽니다"),
    );
    let start = match request.parse(received).map_err(Refusal::bad_request)? {
        httparse::Status::Complete(start) => start,
        httparse::Status::Partial if received.len() > MAX_HEAD_BYTES => return Err(too_large),
        httparse::Status::Partial => return Ok(None),
    };
    check_sender(&request)?;
    match values(&request, "content-length")
        .first()
        .map(|length| length.parse::<u64>())
    {
        Some(Ok(length)) if length <= (MAX_BODY_MB as u64) << 20 => {
            Ok(Some((start, length as usize)))
        }
        Some(Ok(_)) => Err(too_large),
        _ => Err(Refusal::new(
            "411 Length Required",
            say!(
                "it does not state its length",
                "요청에 길이가 적혀 있지 않습니다"
            ),
        )),
    }
}

/// A page's request carries its `Origin`, or its own name as `Host` if that name was pointed at this
/// machine. And it cannot send JSON's content type without first asking leave, which is never given.
fn check_sender(request: &httparse::Request<'_, '_>) -> Outcome<()> {
    let origins = values(request, "origin").into_iter().filter(|origin| {
        !EXTENSION_SCHEMES
            .iter()
            .any(|scheme| origin.starts_with(scheme))
    });
    let hosts = values(request, "host").into_iter().filter(|host| {
        let name = host.split(':').next().unwrap_or_default();
        name != "localhost" && name != "127.0.0.1"
    });
    if let Some(page) = origins.chain(hosts).next() {
        let page = clip(&page, 100);
        let reason = say!(
            "it came from a web page ({page})",
            "웹 페이지({page})에서 온 요청입니다"
        );
        return Err(Refusal::new("403 Forbidden", reason));
    }
    if request.method != Some("POST") {
        return Err(Refusal::new(
            "405 Method Not Allowed",
            say!("it is not a POST", "POST 요청이 아닙니다"),
        ));
    }
    match &values(request, "content-type")[..] {
        [kind] if kind.split(';').next().map(str::trim) == Some("application/json") => Ok(()),
        _ => Err(Refusal::new(
            "415 Unsupported Media Type",
            say!(
                "its content type is not application/json",
                "Content-Type이 application/json이 아닙니다"
            ),
        )),
    }
}

/// In lower case.
fn values(request: &httparse::Request<'_, '_>, name: &str) -> Vec<String> {
    let named = request
        .headers
        .iter()
        .filter(|header| header.name.eq_ignore_ascii_case(name));
    named
        .map(|header| String::from_utf8_lossy(header.value).trim().to_lowercase())
        .collect()
}
