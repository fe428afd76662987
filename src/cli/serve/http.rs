//! The server. It answers from memory alone, and only to this computer.

use std::io::{Cursor, ErrorKind};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, SystemTime};

use tiny_http::{Header, Method, Request, Response};

use super::snapshot::Snapshot;
use crate::diagnostic::{Error, Result, error};
use crate::export::live_page;
use crate::pipeline::Pack;

const USUAL_PORT: u16 = 4747;
/// How long a request waits for news. That its page was closed shows only when it is answered.
const LONGEST_WAIT: Duration = Duration::from_secs(20);
const OWN_NAMES: [&str; 2] = ["127.0.0.1", "localhost"];

type Answer = Response<Cursor<Vec<u8>>>;

pub(crate) struct Server {
    listener: tiny_http::Server,
    address: String,
    /// A version, and the art that has it.
    latest: Mutex<(u128, Arc<Snapshot>)>,
    news: Condvar,
}

impl Server {
    /// With no port given it takes the usual one, or any if that is taken.
    pub(crate) fn bind(port: Option<u16>, snapshot: Snapshot) -> Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let bound = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
        let (address, socket) = bound.and_then(|socket| Ok((socket.local_addr()?, socket))).map_err(|cause| {
            let cause = if cause.kind() == ErrorKind::AddrInUse { "it is in use".into() } else { cause.to_string() };
            error!("port {} cannot be opened: {cause}; choose another, or --port 0 for any", port.unwrap_or(USUAL_PORT))
        })?;
        let listener = tiny_http::Server::from_listener(socket, None)
            .map_err(|cause| error!("the server cannot start: {cause}"))?;
        // Versions count on from the time, so that a page left open cannot take this run's art for the last run's.
        let version = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        let latest = Mutex::new((version, Arc::new(snapshot)));
        Ok(Self { listener, address: format!("http://{address}/"), latest, news: Condvar::new() })
    }

    pub(crate) fn address(&self) -> &str {
        &self.address
    }

    pub(crate) fn publish(&self, snapshot: Snapshot) {
        let mut latest = self.latest();
        *latest = (latest.0 + 1, Arc::new(snapshot));
        self.news.notify_all();
    }

    /// Answers requests for as long as it can.
    pub(crate) fn run(self: &Arc<Self>) -> Error {
        loop {
            let (server, request) = match self.listener.recv() {
                Ok(request) => (self.clone(), request),
                Err(cause) => return error!("the server has stopped: {cause}; start it again"),
            };
            // A request that gets no thread is answered with an error as it is dropped, and one whose connection has
            // closed needs no answer.
            let _ = thread::Builder::new().spawn(move || {
                let answer = server.answer(&request);
                request.respond(answer)
            });
        }
    }

    fn answer(&self, request: &Request) -> Answer {
        if !is_for_us(request) {
            return refusal(403, "The preview answers only at 127.0.0.1 and localhost.");
        }
        if !matches!(request.method(), Method::Get | Method::Head) {
            return refusal(405, "The preview can only be read.").with_header(header("Allow", "GET, HEAD"));
        }
        let path = request.url().split('?').next().unwrap_or_default();
        match path.split('/').collect::<Vec<_>>()[..] {
            ["", ""] => content("text/html; charset=utf-8", live_page().into()),
            ["", "state", scene, seen] => self.state(scene, seen.parse().ok()),
            ["", "pack", id] => self.download(id),
            _ => refusal(404, "There is no such page."),
        }
    }

    fn state(&self, scene: &str, seen: Option<u128>) -> Answer {
        let waited = self.news.wait_timeout_while(self.latest(), LONGEST_WAIT, |latest| Some(latest.0) == seen);
        let (version, snapshot) = waited.unwrap_or_else(PoisonError::into_inner).0.clone();
        content("application/json", snapshot.update(scene, &version.to_string()).to_string().into())
    }

    fn download(&self, id: &str) -> Answer {
        let snapshot = self.latest().1.clone();
        match snapshot.pack(id).map(Pack::to_zip) {
            Some(Ok(zip)) => content("application/zip", zip),
            Some(Err(error)) => refusal(500, &error.to_string()),
            None => refusal(404, "There is no such pack."),
        }
    }

    fn latest(&self) -> MutexGuard<'_, (u128, Arc<Snapshot>)> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A web site can point its own name at this computer, but its requests still carry that name. The port may be any, as
/// it is through a tunnel.
fn is_for_us(request: &Request) -> bool {
    let mut hosts = request.headers().iter().filter(|header| header.field.equiv("Host"));
    let (Some(host), None) = (hosts.next(), hosts.next()) else { return false };
    let host = host.value.as_str();
    let name = host.split_once(':').filter(|(_, port)| port.parse::<u16>().is_ok()).map_or(host, |(name, _)| name);
    OWN_NAMES.iter().any(|own| own.eq_ignore_ascii_case(name))
}

fn content(kind: &str, bytes: Vec<u8>) -> Answer {
    let headers = [
        ("Content-Type", kind),
        ("Cache-Control", "no-store"),
        ("X-Content-Type-Options", "nosniff"),
        ("Cross-Origin-Resource-Policy", "same-origin"),
    ];
    let whole = Response::from_data(bytes).with_chunked_threshold(usize::MAX);
    headers.into_iter().fold(whole, |answer, (name, value)| answer.with_header(header(name, value)))
}

fn refusal(status: u16, reason: &str) -> Answer {
    content("text/plain; charset=utf-8", format!("{reason}\n").into()).with_status_code(status)
}

fn header(name: &str, value: &str) -> Header {
    Header::from_bytes(name, value).expect("our headers are ASCII")
}
