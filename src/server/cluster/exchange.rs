//! One round with the database: writes go in, and whatever is new comes out.

use futures_util::future::{try_join_all, try_join5};
use tokio_postgres::{Client, Row, Statement};

use super::columns::{Columns, decode};
use super::schema::LOCKS;
use super::trouble::Trouble;
use crate::services::cluster::{ClusterRead, Peer, top_rows};
use crate::services::limits::MIB;
use crate::services::service::{Reply, ServiceReply};
use crate::sim::cluster::{Letter, Queued};
use crate::sim::data::Data;

/// The most of each kind of thing in one round.
pub(super) const MAX_ROWS: usize = 1000;
pub(super) const MAX_BYTES: usize = 2 * MIB;

#[derive(Default)]
pub(super) struct Exchange {
    /// They are in the save, and all of one run.
    pub(super) writes: Vec<Queued>,
    /// Each with the id of its call.
    pub(super) reads: Vec<(u64, ClusterRead)>,
    pub(super) letters_after: Option<u64>,
    pub(super) shared_after: Option<u64>,
    pub(super) heartbeat: Option<Heartbeat>,
}

/// Asks for the list of servers, and for the mods that have no room left.
#[derive(Clone, Copy)]
pub(super) struct Heartbeat {
    pub(super) players: u32,
    pub(super) database_mib: u32,
}

pub(super) struct Outcome {
    /// The number of the last write.
    pub(super) confirmed: Option<u64>,
    /// Writes that were too old to tell whether they had been applied.
    pub(super) skipped: usize,
    pub(super) replies: Vec<ServiceReply>,
    pub(super) letters_after: Option<u64>,
    pub(super) letters: Page<Letter>,
    /// Each with its version and key.
    pub(super) shared: Page<(u64, String, Data)>,
    pub(super) peers: Option<Vec<Peer>>,
    pub(super) full_mods: Option<Vec<String>>,
}

pub(super) struct Page<T> {
    pub(super) rows: Vec<T>,
    pub(super) is_last: bool,
}

/// A connection that holds the server's name.
pub(super) struct Session {
    pub(super) client: Client,
    pub(super) id: i32,
    name: String,
    apply: Statement,
    letters: Statement,
    shared: Statement,
    peers: Statement,
    full_mods: Statement,
}

impl<T> Page<T> {
    fn not_asked_for() -> Page<T> {
        Page {
            rows: Vec::new(),
            is_last: false,
        }
    }
}

impl Session {
    pub(super) async fn prepare(client: Client, id: i32, name: &str) -> Result<Session, Trouble> {
        let apply = "SELECT modgrove.apply($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12)";
        // The size is tested before each letter, so one above the cap still gets through.
        let letters = format!(
            "WITH next AS (
                SELECT *, coalesce(length(data), 0) + coalesce(length(value), 0) AS size
                FROM modgrove.letters WHERE recipient = $1 AND id > $2 ORDER BY id LIMIT {MAX_ROWS}
            ), summed AS (SELECT *, sum(size) OVER (ORDER BY id) AS total FROM next)
            SELECT * FROM summed WHERE total - size < {MAX_BYTES} ORDER BY id"
        );
        let shared = format!(
            "SELECT version, key, value FROM modgrove.shared
            WHERE version > $1 ORDER BY version LIMIT {MAX_ROWS}"
        );
        let peers = format!(
            "WITH beat AS (UPDATE modgrove.servers SET players = $2, seen = now() WHERE id = $1)
            SELECT name, players, id::oid IN (
                SELECT objid FROM pg_locks
                WHERE locktype = 'advisory' AND classid = {LOCKS} AND granted
                    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
            ) FROM modgrove.servers WHERE id <> $1 ORDER BY id"
        );
        let full_mods = "SELECT mod FROM modgrove.usage GROUP BY mod HAVING sum(bytes)::bigint > $1 ORDER BY mod";
        Ok(Session {
            apply: client.prepare(apply).await?,
            letters: client.prepare(&letters).await?,
            shared: client.prepare(&shared).await?,
            peers: client.prepare(&peers).await?,
            full_mods: client.prepare(full_mods).await?,
            name: name.to_lowercase(),
            client,
            id,
        })
    }

    pub(super) async fn exchange(&self, exchange: Exchange) -> Result<Outcome, Trouble> {
        // First, so that the rest sees these writes, and no letter that they delete.
        let skipped = self.write(&exchange.writes).await?;
        let reads = exchange.reads.iter();
        let (replies, letters, shared, peers, full_mods) = try_join5(
            try_join_all(reads.map(|(id, read)| self.read(*id, read))),
            self.fetch_letters(exchange.letters_after),
            self.fetch_shared(exchange.shared_after),
            self.fetch_peers(exchange.heartbeat),
            self.fetch_full_mods(exchange.heartbeat),
        )
        .await?;
        Ok(Outcome {
            confirmed: exchange.writes.last().map(|queued| queued.number),
            letters_after: exchange.letters_after,
            skipped,
            replies,
            letters,
            shared,
            peers,
            full_mods,
        })
    }

    /// Returns how many were skipped.
    async fn write(&self, writes: &[Queued]) -> Result<usize, Trouble> {
        if writes.is_empty() {
            return Ok(0);
        }
        let columns = Columns::of(writes);
        let parameters = columns.parameters(&self.id);
        let row = self.client.query_one(&self.apply, &parameters).await?;
        Ok(if row.get(0) { 0 } else { writes.len() })
    }

    async fn read(&self, id: u64, read: &ClusterRead) -> Result<ServiceReply, Trouble> {
        let answer = match read.top {
            Some(count) => Ok(self.top(read, count).await?),
            None => {
                let get = "SELECT number, data AS value FROM modgrove.entries
                    WHERE mod = $1 AND key = $2";
                let row = self
                    .client
                    .query_opt(get, &[&read.owner, &read.key])
                    .await?;
                row.as_ref().map_or(Ok(Data::Nil), value_in)
            }
        };
        let reply = Reply::Cluster(answer);
        Ok(ServiceReply { id, reply })
    }

    async fn top(&self, read: &ClusterRead, count: u32) -> Result<Data, Trouble> {
        let top = "SELECT key, number FROM modgrove.entries
            WHERE mod = $1 AND key BETWEEN $2 AND $3 AND number IS NOT NULL
            ORDER BY number DESC, key LIMIT $4";
        // Keys compare as bytes, so this range is the keys that begin with the prefix.
        let end = format!("{}{}", read.key, char::MAX);
        let count = i64::from(count);
        let rows = self
            .client
            .query(top, &[&read.owner, &read.key, &end, &count])
            .await?;
        Ok(top_rows(rows.iter().map(|row| (row.get(0), row.get(1)))))
    }

    async fn fetch_letters(&self, after: Option<u64>) -> Result<Page<Letter>, Trouble> {
        let Some(after) = after.map(|after| after as i64) else {
            return Ok(Page::not_asked_for());
        };
        let rows = self
            .client
            .query(&self.letters, &[&self.name, &after])
            .await?;
        let bytes: i64 = rows.last().map_or(0, |row| row.get("total"));
        let letters: Result<_, _> = rows.iter().map(letter_in).collect();
        Ok(Page {
            rows: letters.map_err(Trouble::Away)?,
            is_last: rows.len() < MAX_ROWS && bytes < MAX_BYTES as i64,
        })
    }

    async fn fetch_shared(&self, after: Option<u64>) -> Result<Page<(u64, String, Data)>, Trouble> {
        let Some(after) = after.map(|after| after as i64) else {
            return Ok(Page::not_asked_for());
        };
        let mut rows = Vec::new();
        for row in self.client.query(&self.shared, &[&after]).await? {
            let version = row.get::<_, i64>("version") as u64;
            let value = decode(row.get("value")).map_err(Trouble::Away)?;
            rows.push((version, row.get("key"), value));
        }
        let is_last = rows.len() < MAX_ROWS;
        Ok(Page { rows, is_last })
    }

    async fn fetch_full_mods(
        &self,
        beat: Option<Heartbeat>,
    ) -> Result<Option<Vec<String>>, Trouble> {
        let Some(limit) = beat.map(|beat| i64::from(beat.database_mib) * MIB as i64) else {
            return Ok(None);
        };
        let rows = self.client.query(&self.full_mods, &[&limit]).await?;
        Ok(Some(rows.iter().map(|row| row.get(0)).collect()))
    }

    async fn fetch_peers(&self, beat: Option<Heartbeat>) -> Result<Option<Vec<Peer>>, Trouble> {
        let Some(players) = beat.map(|beat| beat.players as i32) else {
            return Ok(None);
        };
        let mut peers = Vec::new();
        for row in self
            .client
            .query(&self.peers, &[&self.id, &players])
            .await?
        {
            let online = row.get(2);
            let players = if online { row.get::<_, i32>(1) } else { 0 };
            peers.push(Peer {
                name: row.get(0),
                players: players as u32,
                online,
            });
        }
        Ok(Some(peers))
    }
}

fn letter_in(row: &Row) -> Result<Letter, String> {
    Ok(Letter {
        id: row.get::<_, i64>("id") as u64,
        owner: row.get("mod"),
        handler: row.get("handler"),
        data: decode(row.get("data"))?,
        result: Letter::result(row.get("sender"), value_in(row)?, row.get("error")),
    })
}

fn value_in(row: &Row) -> Result<Data, String> {
    match row.get("number") {
        Some(number) => Ok(Data::Number(number)),
        None => decode(row.get("value")),
    }
}
