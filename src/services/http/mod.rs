//! Web requests made for mods. The game only queues them and hears the replies, so a tick never waits.

mod allow;
mod client;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use url::Url;

pub use allow::HttpSettings;
pub(crate) use allow::{Prefix, check_url};
pub use client::HttpClient;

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
    pub(crate) body: String,
}
