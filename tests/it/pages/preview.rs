//! A running `blobtile preview`, and plain requests to it.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::Sandbox;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(20);

pub(super) struct Preview {
    process: Child,
    pub(super) address: String,
    pub(super) port: u16,
}

pub(super) fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let began = Instant::now();
    while !holds() {
        if began.elapsed() > PATIENCE {
            return false;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    true
}

impl Preview {
    /// On any free port.
    pub(super) fn start(sandbox: &Sandbox, arguments: &str) -> Self {
        Self::with(sandbox, &format!("--port 0 {arguments}"))
    }

    /// Its stderr goes to the sandbox's `stderr.txt`.
    pub(super) fn with(sandbox: &Sandbox, arguments: &str) -> Self {
        let mut command = sandbox.command(&format!("preview --no-open {arguments}"));
        let stderr = File::create(sandbox.path("stderr.txt")).unwrap();
        let (mut process, mut line) = (command.stdout(Stdio::piped()).stderr(stderr).spawn().unwrap(), String::new());
        BufReader::with_capacity(1, process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let mut preview = Self { process, address: line.trim_end().into(), port: 0 };
        let port = line.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix("/\n")?.parse().ok());
        preview.port = port.unwrap_or_else(|| panic!("{line:?} is no address: {}", sandbox.text("stderr.txt")));
        preview
    }

    pub(super) fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE * 2)).unwrap();
        stream
    }

    /// The status and the body of the answer to a request line with these headers.
    pub(super) fn ask(&self, line: &str, headers: &str) -> (u16, Vec<u8>) {
        let (mut stream, mut answer) = (self.connect(), Vec::new());
        write!(stream, "{line} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n").unwrap();
        stream.read_to_end(&mut answer).unwrap();
        let body = answer.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4;
        (String::from_utf8_lossy(&answer[9..12]).parse().unwrap(), answer.split_off(body))
    }

    pub(super) fn get(&self, path: &str) -> (u16, Vec<u8>) {
        self.ask(&format!("GET {path}"), &format!("Host: 127.0.0.1:{}\r\n", self.port))
    }

    /// What the page is told of the first scene.
    pub(super) fn state(&self) -> Value {
        serde_json::from_slice(&self.get("/state//").1).unwrap()
    }

    #[track_caller]
    pub(super) fn awaits(&self, holds: impl Fn(&Value) -> bool) {
        assert!(eventually(|| holds(&self.state())), "errors: {}", self.state()["errors"]);
    }

    /// Stops it, and returns what it printed after its address.
    pub(super) fn stop(mut self) -> String {
        self.process.kill().unwrap();
        std::io::read_to_string(self.process.stdout.take().unwrap()).unwrap()
    }
}

impl Drop for Preview {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
