//! A web server on loopback, for mods to talk to.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use super::{PATIENCE, project};

pub struct Web {
    pub url: String,
    /// The method, path and body of each request, with spaces between.
    requests: Receiver<String>,
}

/// From a request to what follows "HTTP/1.1 " in the reply's head, and its body.
type Answer = fn(&str) -> (&'static str, &'static [u8]);

impl Web {
    pub fn start(scheme: &'static str, answer: Answer) -> Web {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("{scheme}://{}", listener.local_addr().unwrap());
        let (sender, requests) = channel();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let request = if scheme == "https" {
                    exchange(StreamOwned::new(tls(), stream), answer)
                } else {
                    exchange(stream, answer)
                };
                if let Some(request) = request {
                    sender.send(request).ok();
                }
            }
        });
        Web { url, requests }
    }

    #[track_caller]
    pub fn next_request(&self) -> String {
        self.requests.recv_timeout(PATIENCE).unwrap()
    }
}

#[allow(deprecated, reason = "ring is the only provider that is built")]
fn tls() -> ServerConnection {
    let pem = project("tests/fixtures/tls/loopback.pem");
    let certificate = CertificateDer::from_pem_file(&pem).unwrap();
    let key = PrivateKeyDer::from_pem_file(&pem).unwrap();
    let builder = ServerConfig::builder().with_no_client_auth();
    let config = builder.with_single_cert(vec![certificate], key).unwrap();
    ServerConnection::new(Arc::new(config)).unwrap()
}

fn exchange(stream: impl Read + Write, answer: Answer) -> Option<String> {
    let mut stream = BufReader::new(stream);
    let lines = stream.by_ref().lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let length = head
        .iter()
        .find_map(|line| line.strip_prefix("content-length: "));
    let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
    stream.read_exact(&mut body).ok()?;
    let target = head.first()?.trim_end_matches("HTTP/1.1");
    let request = format!("{target}{}", String::from_utf8_lossy(&body));

    let (status, body) = answer(&request);
    let length = format!("Content-Length: {}", body.len());
    let head = format!("HTTP/1.1 {status}\r\nConnection: close\r\n{length}\r\n\r\n");
    let reply = [head.as_bytes(), body].concat();
    stream.get_mut().write_all(&reply).ok()?;
    Some(request)
}
