//! Several servers: the settings, the reads, and what the game hears from the database.

mod address;
mod settings;
mod trust;

use serde::{Deserialize, Serialize};

use self::address::Address;
pub(crate) use self::settings::{ClusterSettings, DEFAULT_NAME, DEFAULT_QUEUE, check_name};
use super::service::Service;
use crate::sim::cluster::{Letter, Shared};
use crate::sim::data::Data;

/// What a read answers during an outage.
pub(crate) const AWAY: &str = "the cluster's database is away";

/// `cluster.get` or `cluster.top`.
#[derive(Clone, Debug)]
pub(crate) struct ClusterRead {
    /// The mod.
    pub(crate) owner: String,
    /// The key, or the prefix of the keys.
    pub(crate) key: String,
    /// How many rows `top` wants; `None` for `get`.
    pub(crate) top: Option<u32>,
    /// It waits for the write with this number, so that a mod reads what it has written.
    pub(crate) after: u64,
}

/// Something that the server's link to its cluster tells the game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ClusterNews(pub(crate) News);

/// Recordings hold it, so it follows the rules for stored data.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum News {
    /// The server has started. It has a run if it has a database.
    Started {
        name: String,
        run: Option<String>,
        share: Vec<Shared>,
        queue: u32,
    },
    Connected,
    Away,
    /// The other servers.
    Servers(Vec<Peer>),
    /// The mods that have more in the database than `database_mib`.
    Full(Vec<String>),
    /// The database has the writes up to this number.
    Confirmed(u64),
    /// The letters that come next after the id `after`.
    Letters {
        after: u64,
        letters: Vec<Letter>,
    },
    /// Bans and ranks, by key. Nil is a deletion.
    Shared(Vec<(String, Data)>),
    /// A player's token has changed on this server.
    Token {
        account: String,
        replaces: bool,
    },
}

/// Another server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Peer {
    pub(crate) name: String,
    pub(crate) players: u32,
    pub(crate) online: bool,
}

/// What `cluster.top` answers.
pub(crate) fn top_rows(rows: impl IntoIterator<Item = (String, f64)>) -> Data {
    let row = |(key, value): (String, f64)| {
        Data::record([("key", Data::text(key)), ("value", Data::Number(value))])
    };
    Data::List(rows.into_iter().map(row).collect())
}

impl Service for ClusterRead {
    type Reply = Result<Data, String>;

    const NAME: &str = "cluster";

    fn address(&self) -> &str {
        &self.key
    }

    fn failed(cause: String) -> Self::Reply {
        Err(cause)
    }

    fn arguments(reply: &Self::Reply) -> Vec<Data> {
        match reply {
            Ok(value) => vec![value.clone(), Data::Nil],
            Err(cause) => vec![Data::Nil, Data::text(cause.clone())],
        }
    }

    fn warning(_: &Self::Reply) -> Option<String> {
        None
    }

    /// A read fails with a fixed text, which says nothing of the database's address.
    fn redact(_: &mut Self::Reply) {}
}
