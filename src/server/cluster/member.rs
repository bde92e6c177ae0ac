//! Taking the server's name in the database, and noticing that a save or the database went back.

use std::time::{Duration, Instant};

use tokio_postgres::{Client, Row};

use super::schema::LOCKS;
use super::trouble::Trouble;

/// The database takes a moment to notice that a killed server has let go of its name.
const NAME_PATIENCE: Duration = Duration::from_secs(2);
const BETWEEN_TRIES: Duration = Duration::from_millis(50);

/// Who this server is.
pub(super) struct Member {
    pub(super) name: String,
    /// The time of this start, a dash, and something random.
    pub(super) run: String,
    pub(super) save: String,
    /// The number of the last write in the save, at the start.
    pub(super) started_at: u64,
    /// The number of the last write that a database has confirmed.
    pub(super) confirmed: u64,
    pub(super) has_joined: bool,
}

/// A name that is held for as long as the connection lasts.
pub(super) struct Seat {
    pub(super) id: i32,
    pub(super) warning: Option<String>,
}

impl Member {
    pub(super) async fn take_seat(&mut self, client: &Client) -> Result<Seat, Trouble> {
        // The update changes nothing, but without one a known name returns no id.
        let add = "INSERT INTO modgrove.servers (name) VALUES ($1)
            ON CONFLICT (lower(name COLLATE \"C\")) DO UPDATE SET players = servers.players
            RETURNING id";
        let id: i32 = client.query_one(add, &[&self.name]).await?.get(0);
        self.lock_name(client, id).await?;

        let read = "SELECT save, position,
                run IS NOT NULL AND seen < pg_postmaster_start_time()
                    AND now() < pg_postmaster_start_time() + interval '10 seconds' AS may_return
            FROM modgrove.servers WHERE id = $1";
        let before = client.query_one(read, &[&id]).await?;
        let is_same_save = before.get::<_, Option<&str>>("save") == Some(&self.save);
        // A restart of the database frees every name, so its holder gets time to come back.
        if !is_same_save && before.get("may_return") {
            return Err(self.name_taken());
        }
        let (position, warning) = self.compare(&before, is_same_save);

        let sit = "WITH begun AS (INSERT INTO modgrove.runs VALUES ($3) ON CONFLICT DO NOTHING)
            UPDATE modgrove.servers SET name = $2, run = $3, save = $4, position = $5, seen = now()
            WHERE id = $1";
        let position = position as i64;
        client
            .execute(sit, &[&id, &self.name, &self.run, &self.save, &position])
            .await?;
        self.has_joined = true;
        let listen = format!("LISTEN modgrove; LISTEN modgrove_{id}; NOTIFY modgrove, 'servers'");
        client.batch_execute(&listen).await?;
        Ok(Seat { id, warning })
    }

    async fn lock_name(&self, client: &Client, id: i32) -> Result<(), Trouble> {
        // After a break in the network, this run's last connection may still seem alive.
        let end_own = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
            WHERE application_name = $1 AND pid <> pg_backend_pid()";
        client.execute(end_own, &[&self.application()]).await?;

        let began = Instant::now();
        let lock = "SELECT pg_try_advisory_lock($1, $2)";
        loop {
            if client.query_one(lock, &[&LOCKS, &id]).await?.get(0) {
                return Ok(());
            }
            if began.elapsed() > NAME_PATIENCE {
                return Err(self.name_taken());
            }
            tokio::time::sleep(BETWEEN_TRIES).await;
        }
    }

    /// What the database calls this run's connections.
    pub(super) fn application(&self) -> String {
        format!("modgrove {}", self.run)
    }

    fn name_taken(&self) -> Trouble {
        Trouble::Refused(format!(
            "another server is running under the name {}; stop it, or give this one another \
             `name` under [cluster]",
            self.name
        ))
    }

    /// How far the database should think this save has come, and what the operator must know.
    fn compare(&self, before: &Row, is_same_save: bool) -> (u64, Option<String>) {
        let position = before.get::<_, i64>("position") as u64;
        let name = &self.name;
        if !is_same_save && position > 0 {
            let warning = format!(
                "the name {name} was last used by another save. What that one did stands, and is \
                 not repeated; whatever waits for {name} now comes here"
            );
            return (self.confirmed, Some(warning));
        }
        if position < self.confirmed {
            let missing = self.confirmed - position;
            let warning = format!(
                "the database lacks {missing} writes and deliveries that this save has had \
                 confirmed, and they are not made again. Is it another database, or restored \
                 from a backup, or has this server been renamed?"
            );
            return (self.confirmed, Some(warning));
        }
        if position > self.started_at && !self.has_joined {
            let later = position - self.started_at;
            let warning = format!(
                "this save is older than the cluster's record of {name}, as after a restore. \
                 {later} writes and deliveries came after it: they stand in the cluster and are \
                 not repeated, but what they did in this world is gone"
            );
            return (self.started_at, Some(warning));
        }
        (position, None)
    }
}
