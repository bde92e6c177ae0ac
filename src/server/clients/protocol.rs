//! The messages of the WebSocket protocol. `docs/protocol.md` is its description, and both change together.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::panel::Ask;
use crate::sim::refusal::Refusal;
use crate::sim::request::Request;

/// The versions that a hello may ask for. They differ only in how updates are sent.
pub(super) const JSON_VERSION: u32 = 1;
pub(super) const COMPACT_VERSION: u32 = 2;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::server) struct ClientId(pub(in crate::server) u64);

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(in crate::server) enum Incoming {
    Hello(Hello),
    Request {
        id: Option<u64>,
        #[serde(flatten)]
        request: Request,
    },
    Preview {
        id: Option<u64>,
        point: Vec3,
        #[serde(default)]
        rotation: Vec3,
    },
    Command {
        id: Option<u64>,
        text: String,
    },
    Watch {
        x: Option<f32>,
        z: Option<f32>,
    },
    Panel {
        id: Option<u64>,
        #[serde(flatten)]
        ask: Ask,
    },
}

/// A message that is not one of the protocol's, with its id if that much can be read.
pub(in crate::server) struct Unreadable {
    pub(in crate::server) id: Option<u64>,
    pub(in crate::server) cause: String,
}

#[derive(Deserialize)]
pub(in crate::server) struct Hello {
    pub(super) protocol: u32,
    pub(super) name: Option<String>,
    pub(super) token: Option<String>,
    /// What the client wants the token to be, if the name has none.
    pub(super) new_token: Option<String>,
    pub(super) password: Option<String>,
    pub(super) locale: Option<String>,
    pub(super) operator: Option<String>,
}

/// Updates are missing here: they are put together from parts that many clients share.
#[derive(Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(in crate::server) enum Outgoing<'a> {
    Welcome {
        protocol: u32,
        version: &'a str,
        operator: bool,
        player: Option<u64>,
        name: Option<&'a str>,
        token: Option<&'a str>,
    },
    Result(Verdict),
    Error {
        id: Option<u64>,
        message: &'a str,
    },
    Closed {
        code: Farewell,
        message: &'a str,
    },
}

#[derive(Default, Serialize)]
pub(in crate::server) struct Verdict {
    pub(super) id: Option<u64>,
    pub(super) ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) code: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) output: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) position: Option<Vec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) rotation: Option<Vec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) data: Option<serde_json::Value>,
}

/// Why the server closes a connection.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(in crate::server) enum Farewell {
    BadMessage,
    WrongProtocol,
    WrongOperator,
    WrongPassword,
    NameTaken,
    TooManyAttempts,
    Refused,
    Replaced,
    Kicked,
    Flooding,
    Timeout,
    Stopping,
    Full,
}

impl Incoming {
    pub(in crate::server) fn parse(text: &str) -> Result<Incoming, Unreadable> {
        let id = || {
            serde_json::from_str::<serde_json::Value>(text)
                .ok()?
                .get("id")?
                .as_u64()
        };
        serde_json::from_str(text).map_err(|error| Unreadable {
            id: id(),
            cause: error.to_string(),
        })
    }
}

impl Outgoing<'_> {
    pub(in crate::server) fn text(&self) -> String {
        json(self)
    }
}

impl Verdict {
    pub(super) fn of(id: Option<u64>, outcome: Result<(), Refusal>) -> Verdict {
        let (code, message) = outcome
            .err()
            .map(|refusal| (refusal.code.name(), refusal.message))
            .unzip();
        Verdict {
            id,
            ok: code.is_none(),
            code,
            message,
            ..Verdict::default()
        }
    }
}

pub(super) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a message is plain data")
}
