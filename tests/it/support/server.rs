//! The binary, running on a free loopback port.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Instant;

use super::{Folder, PATIENCE, with_slashes};

pub struct Server {
    pub child: Child,
    pub address: String,
    pub token: String,
    /// The log's lines that have been waited through.
    pub seen: Vec<String>,
    log: Receiver<String>,
    output: Receiver<String>,
}

fn lines(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, lines) = channel();
    std::thread::spawn(move || {
        BufReader::new(stream)
            .lines()
            .map_while(Result::ok)
            .for_each(|line| drop(sender.send(with_slashes(line))))
    });
    lines
}

impl Server {
    pub fn start(folder: &Folder, args: &[&str]) -> Server {
        Server::spawn(
            folder
                .command(&["run", "--listen", "127.0.0.1:0"])
                .args(args),
        )
    }

    /// Starts a `run` command that the test has prepared.
    pub fn spawn(command: &mut Command) -> Server {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (log, output) = (
            lines(child.stderr.take().unwrap()),
            lines(child.stdout.take().unwrap()),
        );
        let mut server = Server {
            child,
            address: String::new(),
            token: String::new(),
            seen: Vec::new(),
            log,
            output,
        };
        let link = server.wait_for("operators open http://");
        let (address, token) = link
            .split_once("http://")
            .unwrap()
            .1
            .split_once("/#operator=")
            .unwrap();
        (server.address, server.token) = (address.to_owned(), token.to_owned());
        server
    }

    /// The next line of the log that contains `part`.
    #[track_caller]
    pub fn wait_for(&mut self, part: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let left = deadline.saturating_duration_since(Instant::now());
            let Ok(line) = self.log.recv_timeout(left) else {
                panic!("no {part:?} in:\n{}", self.seen.join("\n"))
            };
            self.seen.push(line.clone());
            if line.contains(&with_slashes(part.to_owned())) {
                return line;
            }
        }
    }

    /// Types lines at the console, and returns their output.
    pub fn command(&mut self, text: &str) -> String {
        writeln!(self.child.stdin.as_mut().unwrap(), "{text}\n--end--").unwrap();
        let lines = std::iter::repeat_with(|| self.output.recv_timeout(PATIENCE).unwrap());
        lines
            .take_while(|line| !line.contains("--end--"))
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// The whole response to a GET.
    pub fn get(&self, path: &str, headers: &[&str]) -> String {
        let (mut stream, mut response) = (TcpStream::connect(&self.address).unwrap(), Vec::new());
        let host = if headers.iter().any(|header| header.starts_with("Host")) {
            ""
        } else {
            "Host: localhost\r\n"
        };
        let headers: String = headers.iter().flat_map(|header| [header, "\r\n"]).collect();
        stream
            .write_all(format!("GET {path} HTTP/1.0\r\n{host}{headers}\r\n").as_bytes())
            .unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.read_to_end(&mut response).unwrap();
        String::from_utf8_lossy(&response).into_owned()
    }

    /// The value of one line of `/metrics`.
    pub fn metric(&self, name: &str) -> f64 {
        let text = self.get(
            "/metrics",
            &[&format!("Authorization: Bearer {}", self.token)],
        );
        text.lines()
            .find_map(|line| {
                line.strip_prefix(&format!("modgrove_{name} "))?
                    .parse()
                    .ok()
            })
            .expect(name)
    }

    pub fn stop(mut self) {
        writeln!(self.child.stdin.as_mut().unwrap(), "stop").unwrap();
        self.wait_for("saved at tick");
        assert!(self.child.wait().unwrap().success());
    }
}

/// A server that is dropped dies as by `kill -9`.
impl Drop for Server {
    fn drop(&mut self) {
        drop((self.child.kill(), self.child.wait()));
    }
}
