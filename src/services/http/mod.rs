//! Web requests made for mods. The game only queues them and hears the replies, so a tick never
//! waits.

mod allow;
mod client;
mod exchange;
mod pauses;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use url::Url;

pub use allow::HttpSettings;
pub(crate) use allow::{Prefix, check_url};
pub use client::HttpClient;
pub(crate) use exchange::agent;

use super::json;
use super::service::{Reply, Service, ServiceReply};
use crate::sim::data::Data;

/// A request that a mod has made and the operator allows.
#[derive(Clone, Debug)]
pub struct HttpRequest {
    pub(crate) id: u64,
    pub(crate) sender: String,
    pub(crate) method: String,
    pub(crate) url: Url,
    pub(crate) headers: BTreeMap<String, String>,
    pub(crate) body: Vec<u8>,
    /// Where redirects may lead.
    pub(crate) allowed: Vec<Prefix>,
    pub(crate) timeout: Duration,
    pub(crate) max_bytes: usize,
}

/// How a request ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HttpReply {
    pub(crate) id: u64,
    pub(crate) result: Result<Response, String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Response {
    pub(crate) status: u16,
    /// By lower-case name.
    pub(crate) headers: BTreeMap<String, String>,
    /// Empty if the body is not UTF-8.
    body: String,
    /// A body that is not UTF-8.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    binary: Option<Vec<u8>>,
}

impl Service for HttpRequest {
    type Reply = Result<Response, String>;

    const NAME: &str = "http";

    fn address(&self) -> &str {
        self.url.as_str()
    }

    fn failed(cause: String) -> Self::Reply {
        Err(cause)
    }

    fn arguments(reply: &Self::Reply) -> Vec<Data> {
        let none = Response::default();
        let response = reply.as_ref().unwrap_or(&none);
        let error = reply.as_ref().err().cloned();
        vec![Data::record([
            ("ok", Data::Bool(response.is_ok())),
            ("status", Data::Number(response.status.into())),
            ("headers", json::to_data(&response.headers)),
            ("body", response.body()),
            ("error", error.map_or(Data::Nil, Data::text)),
        ])]
    }

    fn warning(reply: &Self::Reply) -> Option<String> {
        let cause = match reply {
            Ok(response) if response.is_ok() => return None,
            Ok(response) => format!("status {}", response.status),
            Err(cause) => cause.clone(),
        };
        Some(format!("an HTTP request failed: {cause}"))
    }

    fn redact(reply: &mut Self::Reply) {
        if let Ok(response) = reply {
            response.headers.remove("set-cookie");
        }
    }
}

impl From<HttpReply> for ServiceReply {
    fn from(HttpReply { id, result }: HttpReply) -> ServiceReply {
        let reply = Reply::Http(result);
        ServiceReply { id, reply }
    }
}

impl Response {
    pub(crate) fn new(status: u16, headers: BTreeMap<String, String>, body: Vec<u8>) -> Response {
        let (body, binary) = match String::from_utf8(body) {
            Ok(text) => (text, None),
            Err(error) => (String::new(), Some(error.into_bytes())),
        };
        Response {
            status,
            headers,
            body,
            binary,
        }
    }

    fn is_ok(&self) -> bool {
        (200..300).contains(&self.status)
    }

    /// The body as a Lua string, byte for byte.
    pub(crate) fn body(&self) -> Data {
        match &self.binary {
            Some(bytes) => Data::Bytes(bytes.clone()),
            None => Data::text(self.body.clone()),
        }
    }
}
