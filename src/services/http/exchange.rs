//! One request on the wire, with its redirects and retries.

use std::collections::BTreeMap;
use std::io::Read;
use std::time::Instant;

use ureq::http::{self, StatusCode};
use ureq::tls::{Certificate, RootCerts, TlsConfig};
use ureq::{Agent, AsSendBody, Body};
use url::{Host, Url};

use super::pauses::{self, Pauses};
use super::{HttpRequest, Response, check_url};
use crate::services::tls;

const MAX_REDIRECTS: u32 = 5;
const MAX_RETRIES: u32 = 3;

pub(crate) fn agent() -> Agent {
    let roots = tls::roots().iter().map(|root| Certificate::from_der(root));
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(tls::provider())
        .root_certs(RootCerts::from(roots))
        .build();
    Agent::config_builder()
        // They are followed here, where each can be checked against the allowed prefixes.
        .max_redirects(0)
        .http_status_as_error(false)
        .tls_config(tls)
        .user_agent(concat!("modgrove/", env!("CARGO_PKG_VERSION")))
        .build()
        .new_agent()
}

pub(super) fn perform(
    agent: &Agent,
    mut request: HttpRequest,
    pauses: &Pauses,
) -> Result<Response, String> {
    // One deadline for all of it, so that redirects and retries cannot stretch the time-out.
    let deadline = Instant::now() + request.timeout;
    let mut redirects = 0;
    let mut retries = 0;
    loop {
        let origin = request.url.origin().ascii_serialization();
        pauses.wait(&origin, deadline)?;
        let response = exchange(agent, &request, deadline)?;
        match (response.status, response.headers.get("location")) {
            (status, _) if status == StatusCode::TOO_MANY_REQUESTS => {
                let asked = pauses::asked_for(&response);
                // Even if this request gives up, the ones behind it must wait.
                pauses.begin(&origin, asked);
                retries += 1;
                let left = deadline.saturating_duration_since(Instant::now());
                if retries > MAX_RETRIES || asked >= left {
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
    // Credentials are meant for the first origin alone.
    if url.origin() != request.url.origin() {
        request.headers.retain(|name, _| name == "content-type");
    }
    // As in browsers. A DELETE that became a GET would report a success that did not happen.
    let becomes_get = match status {
        301 | 302 => request.method == "POST",
        303 => request.method != "HEAD",
        _ => false,
    };
    if becomes_get {
        request.method = "GET".into();
        request.body.clear();
    }
    request.url = url;
    Ok(())
}

fn exchange(agent: &Agent, request: &HttpRequest, deadline: Instant) -> Result<Response, String> {
    let has_body = match request.method.as_str() {
        "POST" | "PUT" | "PATCH" => true,
        "HEAD" => false,
        _ => !request.body.is_empty(),
    };
    let sent = if has_body {
        send(agent, request, request.body.as_slice(), deadline)
    } else {
        send(agent, request, (), deadline)
    };
    let (head, body) = sent?.into_parts();

    // The limit counts the bytes after decompression.
    let mut bytes = Vec::new();
    body.into_reader()
        // One byte more tells a body that is too large from one that just fits.
        .take(request.max_bytes as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| explain(agent, request, error.into()))?;
    if bytes.len() > request.max_bytes {
        return Err(format!(
            "the response is larger than {} bytes; see `http_kib` under [limits]",
            request.max_bytes
        ));
    }

    let mut headers = BTreeMap::new();
    for (name, value) in &head.headers {
        let value = String::from_utf8_lossy(value.as_bytes());
        headers.insert(name.to_string(), value.into_owned());
    }
    Ok(Response::new(head.status.as_u16(), headers, bytes))
}

fn send(
    agent: &Agent,
    request: &HttpRequest,
    body: impl AsSendBody,
    deadline: Instant,
) -> Result<http::Response<Body>, String> {
    let mut builder = http::Request::builder()
        .method(request.method.as_str())
        .uri(request.url.as_str());
    for (name, value) in &request.headers {
        builder = builder.header(name, value);
    }
    let built = builder
        .body(body)
        .map_err(|error| format!("the request is not valid: {error}"))?;

    let left = deadline.saturating_duration_since(Instant::now());
    let mut configured = agent.configure_request(built).timeout_global(Some(left));
    // To a proxy, this address would mean the proxy's own machine.
    if is_loopback(&request.url) {
        configured = configured.proxy(None);
    }
    agent
        .run(configured.build())
        .map_err(|error| explain(agent, request, error))
}

fn explain(agent: &Agent, request: &HttpRequest, error: ureq::Error) -> String {
    let mut text = match error {
        ureq::Error::Timeout(_) => format!("timed out after {} s", request.timeout.as_secs_f64()),
        other => format!("the request failed: {other}"),
    };
    if text.contains("UnknownIssuer") {
        text += "; add its authority to the system's certificates, or to SSL_CERT_FILE";
    }
    if let Some(proxy) = agent.config().proxy()
        && !is_loopback(&request.url)
        && let Ok(uri) = request.url.as_str().parse()
        && !proxy.is_no_proxy(&uri)
    {
        text += &format!(" (through {}, the environment's proxy)", proxy.host());
    }
    text
}

fn is_loopback(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => name == "localhost",
        Some(Host::Ipv4(address)) => address.is_loopback(),
        Some(Host::Ipv6(address)) => address.is_loopback(),
        None => false,
    }
}
