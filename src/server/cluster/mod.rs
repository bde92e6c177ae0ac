//! The server's link to its cluster's PostgreSQL.
//!
//! - A write leaves only after the commit that holds it. It may leave twice; the database applies
//!   it once.
//! - There is one exchange at a time, on a thread of its own, so a tick never waits.
//! - Whatever comes back reaches the game as an input, so a replay needs no database.

mod asking;
mod columns;
mod exchange;
mod hearing;
mod member;
mod schema;
mod start;
mod tokens;
mod trouble;
mod worker;

use std::sync::mpsc::Receiver;
use std::time::Instant;

use tokio::sync::mpsc::UnboundedSender;

use self::exchange::Exchange;
use self::worker::Event;
use super::Server;
use crate::game::Input;
use crate::lua::Level;
use crate::services::cluster::{ClusterNews, ClusterRead, News, Peer};

/// Without a database, it stays as it is at first.
#[derive(Default)]
pub(super) struct Link {
    events: Option<Receiver<Event>>,
    /// While there is a connection.
    exchanges: Option<UnboundedSender<Exchange>>,
    /// The database's host, for the log.
    place: String,
    is_busy: bool,
    outage: Option<Outage>,
    /// The number of the last write in the commit that is under way.
    saving: u64,
    /// The number of the last write on the disk.
    saved: u64,
    reads: Vec<PendingRead>,
    /// Whether the database may have letters or shared entries that have not been fetched.
    has_more: bool,
    /// The id of the last letter fetched. If the game wants others, it has rewound.
    letters_to: u64,
    /// The version of the last shared entry fetched.
    shared_to: u64,
    peers: Vec<Peer>,
    peers_asked: Option<Instant>,
    pub(super) writes: u64,
    pub(super) outages: u64,
}

struct Outage {
    cause: String,
    logged: Instant,
}

struct PendingRead {
    id: u64,
    read: ClusterRead,
    made: Instant,
    is_sent: bool,
}

impl Link {
    pub(super) fn has_database(&self) -> bool {
        self.events.is_some()
    }

    pub(super) fn is_away(&self) -> bool {
        self.has_database() && (self.exchanges.is_none() || self.outage.is_some())
    }

    /// Whether writes up to this number wait only for a commit.
    pub(super) fn awaits_save(&self, last_number: u64) -> bool {
        self.exchanges.is_some() && last_number > self.saved
    }

    pub(super) fn note_saving(&mut self, last_number: u64) {
        self.saving = last_number;
    }

    pub(super) fn note_saved(&mut self) {
        self.saved = self.saving;
    }

    pub(super) fn read(&mut self, id: u64, read: ClusterRead) {
        self.reads.push(PendingRead {
            id,
            read,
            made: Instant::now(),
            is_sent: false,
        });
    }
}

impl Server {
    fn tell_game(&mut self, news: News) {
        self.apply(Input::Cluster(ClusterNews(news)));
    }

    fn note_of_cluster(&mut self, level: Level, text: &str) {
        self.note(level, "cluster", text);
    }
}
