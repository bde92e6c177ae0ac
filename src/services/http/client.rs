//! Sends requests, off the tick thread.
//!
//! Each mod has its own thread and queue: its requests go out in order, a wait for `Retry-After` holds back the ones
//! behind it, and a slow server delays no other mod.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

use ureq::Agent;
use ureq::http::{Method, Request, StatusCode};

use super::{HttpReply, HttpRequest, Response, check_url};

const MAX_REDIRECTS: u32 = 5;
const MAX_RETRIES: u32 = 3;
const DEFAULT_RETRY_WAIT: Duration = Duration::from_secs(1);

/// Carries out the requests that [`Game::take_reports`](crate::Game::take_reports) gives.
pub struct HttpClient {
    queues: BTreeMap<String, Sender<HttpRequest>>,
    replies: (Sender<HttpReply>, Receiver<HttpReply>),
}

impl HttpClient {
    /// Queues a request and returns at once.
    pub fn send(&mut self, request: HttpRequest) {
        let replies = &self.replies.0;
        let queue = self
            .queues
            .entry(request.sender.clone())
            .or_insert_with(|| {
                let (queue, requests) = channel();
                let replies = replies.clone();
                // If the thread cannot start, the queue is closed and the send below reports it.
                drop(
                    std::thread::Builder::new()
                        .name("http".into())
                        .spawn(move || serve(&requests, &replies)),
                );
                queue
            });
        if let Err(unsent) = queue.send(request) {
            self.queues.remove(&unsent.0.sender);
            drop(replies.send(HttpReply {
                id: unsent.0.id,
                result: Err("the request could not be started".into()),
            }));
        }
    }

    /// The replies that have arrived, for [`Input::HttpReply`](crate::Input::HttpReply).
    pub fn replies(&self) -> impl Iterator<Item = HttpReply> {
        self.replies.1.try_iter()
    }
}

impl Default for HttpClient {
    fn default() -> HttpClient {
        HttpClient {
            queues: BTreeMap::new(),
            replies: channel(),
        }
    }
}

fn serve(requests: &Receiver<HttpRequest>, replies: &Sender<HttpReply>) {
    let config = Agent::config_builder()
        .max_redirects(0)
        .http_status_as_error(false);
    let agent = config
        .user_agent(concat!("modgrove/", env!("CARGO_PKG_VERSION")))
        .build()
        .new_agent();
    // When each server that said "too many requests" will listen again.
    let mut resting = BTreeMap::new();
    for request in requests {
        let reply = HttpReply {
            id: request.id,
            result: perform(&agent, request, &mut resting),
        };
        if replies.send(reply).is_err() {
            return;
        }
    }
}

fn perform(
    agent: &Agent,
    mut request: HttpRequest,
    resting: &mut BTreeMap<String, Instant>,
) -> Result<Response, String> {
    let deadline = Instant::now() + request.timeout;
    let (mut redirects, mut retries) = (0, 0);
    loop {
        let origin = request.url.origin().ascii_serialization();
        if let Some(&until) = resting.get(&origin) {
            let wait = until.saturating_duration_since(Instant::now());
            if until >= deadline {
                return Err(format!(
                    "{origin} asked for no more requests for {} s",
                    wait.as_secs() + 1
                ));
            }
            std::thread::sleep(wait);
        }
        let response = exchange(agent, &request, deadline)?;
        match (response.status, response.headers.get("location")) {
            (status, _) if status == StatusCode::TOO_MANY_REQUESTS => {
                let until = Instant::now() + retry_wait(&response);
                resting.insert(origin, until);
                retries += 1;
                if retries > MAX_RETRIES || until >= deadline {
                    return Ok(response);
                }
            }
            (301..=303 | 307 | 308, Some(location)) => {
                redirects += 1;
                if redirects > MAX_REDIRECTS {
                    return Err(format!("more than {MAX_REDIRECTS} redirects"));
                }
                redirect(&mut request, response.status, location)?;
            }
            _ => return Ok(response),
        }
    }
}

fn redirect(request: &mut HttpRequest, status: u16, location: &str) -> Result<(), String> {
    let url = request
        .url
        .join(location)
        .map_err(|error| format!("redirected to a bad URL: {error}"))?;
    check_url(&url, &request.allowed, &request.sender)
        .map_err(|cause| format!("redirected, but {cause}"))?;
    if url.origin() != request.url.origin() {
        request.headers.retain(|name, _| name == "content-type");
    }
    if status <= 303 && request.method != "HEAD" {
        (request.method, request.body) = ("GET".into(), Vec::new());
    }
    request.url = url;
    Ok(())
}

fn exchange(agent: &Agent, request: &HttpRequest, deadline: Instant) -> Result<Response, String> {
    let timed_out = || format!("timed out after {} s", request.timeout.as_secs_f64());
    let explain = |error| match error {
        ureq::Error::Timeout(_) => timed_out(),
        other => format!("the request failed: {other}"),
    };
    let left = deadline
        .checked_duration_since(Instant::now())
        .ok_or_else(timed_out)?;
    let mut builder = Request::builder()
        .method(request.method.as_str())
        .uri(request.url.as_str());
    for (name, value) in &request.headers {
        builder = builder.header(name, value);
    }
    let invalid = |error| format!("the request is not valid: {error}");
    let takes_body = [Method::POST, Method::PUT, Method::PATCH]
        .iter()
        .any(|method| *method == *request.method);
    let sent = if takes_body {
        let ready = builder.body(request.body.as_slice()).map_err(invalid)?;
        agent.run(
            agent
                .configure_request(ready)
                .timeout_global(Some(left))
                .build(),
        )
    } else {
        let ready = builder.body(()).map_err(invalid)?;
        agent.run(
            agent
                .configure_request(ready)
                .timeout_global(Some(left))
                .build(),
        )
    };
    let (head, body) = sent.map_err(explain)?.into_parts();
    // The limit counts the bytes after decompression.
    let mut bytes = Vec::new();
    body.into_reader()
        .take(request.max_bytes as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| explain(error.into()))?;
    if bytes.len() > request.max_bytes {
        return Err(format!(
            "the response is larger than {} bytes; see `http_kib` under [limits]",
            request.max_bytes
        ));
    }
    let headers = head.headers.iter().map(|(name, value)| {
        (
            name.to_string(),
            String::from_utf8_lossy(value.as_bytes()).into(),
        )
    });
    Ok(Response {
        status: head.status.as_u16(),
        headers: headers.collect(),
        body: String::from_utf8_lossy(&bytes).into(),
    })
}

/// `Retry-After` is seconds or a date.
fn retry_wait(response: &Response) -> Duration {
    const LONGEST: Duration = Duration::from_secs(24 * 60 * 60);
    let wait = response
        .headers
        .get("retry-after")
        .and_then(|value| match value.trim().parse() {
            Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
            Err(_) => httpdate::parse_http_date(value)
                .ok()?
                .duration_since(SystemTime::now())
                .ok(),
        });
    wait.unwrap_or(DEFAULT_RETRY_WAIT).min(LONGEST)
}
