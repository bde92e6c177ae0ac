//! Joining the cluster before the mods load, and leaving it after the last save.

use std::time::{Duration, Instant};

use super::columns::new_run;
use super::exchange::Exchange;
use super::member::Member;
use super::trouble::Trouble;
use super::worker::{self, Event};
use crate::folder::SETTINGS;
use crate::lua::Level;
use crate::problem::Problem;
use crate::server::Server;
use crate::services::cluster::{DEFAULT_NAME, News};
use crate::sim::cluster::{Shared, values_of};

/// How long a stop waits for the database to take the last writes.
const LAST_WRITES: Duration = Duration::from_secs(3);

impl Server {
    /// A database that is away does not keep the server from starting, but a name in use does.
    pub(in crate::server) fn join_cluster(&mut self) -> Result<(), Problem> {
        let file = self.folder.path(SETTINGS);
        let refuse = |cause: String| Problem::error(&file, cause);
        let settings = self.settings.cluster.clone();
        let address = settings.database().map_err(refuse)?;
        let name = settings.name.unwrap_or(DEFAULT_NAME.into());
        let run = new_run();

        let world = &self.game.world;
        let had_database = world.cluster_run().is_some();
        let shared_tokens = world.shares(Shared::Tokens);
        let started_at = world.last_cluster_number();
        let confirmed = started_at - world.outbox_len();
        // These came from the save, so they may leave without another commit.
        self.cluster.saved = started_at;
        self.tell_game(News::Started {
            name: name.clone(),
            run: address.is_some().then(|| run.clone()),
            share: settings.share,
            queue: settings.queue,
        });
        let Some(address) = address else {
            self.warn_of_absent_database(had_database);
            return Ok(());
        };
        if self.game.world.shares(Shared::Tokens) && !shared_tokens {
            self.offer_all_tokens();
        }

        let member = Member {
            save: self.game.world.cluster_save().unwrap_or(&run).to_owned(),
            has_joined: false,
            name,
            run,
            started_at,
            confirmed,
        };
        let tls = address.tls(&self.folder.dir).map_err(refuse)?;
        self.cluster.place = address.to_string();
        let events = worker::start(*address.config, tls, member)
            .map_err(|error| refuse(format!("the database's thread cannot start: {error}")))?;
        self.cluster.events = Some(events);
        self.catch_up().map_err(refuse)
    }

    /// Gets the servers, bans and tokens, so that nobody gets in whom the cluster would refuse.
    fn catch_up(&mut self) -> Result<(), String> {
        let deadline = Instant::now() + worker::PATIENCE;
        loop {
            match self.next_event(deadline) {
                Some(Event::Trouble(Trouble::Refused(cause))) => return Err(cause),
                Some(event @ Event::Trouble(_)) => {
                    self.hear_event(event);
                    return Ok(());
                }
                Some(Event::Exchanged(outcome)) => {
                    let is_done =
                        outcome.shared.is_last || !super::asking::shares_anything(&self.game.world);
                    self.hear_event(Event::Exchanged(outcome));
                    if is_done {
                        return Ok(());
                    }
                }
                Some(event) => self.hear_event(event),
                None => return Ok(()),
            }
            self.ask_cluster();
        }
    }

    fn warn_of_absent_database(&mut self, had_database: bool) {
        let waiting = self.game.world.outbox_len();
        if had_database || waiting > 0 {
            let text = format!(
                "this save has had a database, but neither [cluster] nor MODGROVE_DATABASE names \
                 one, so the server is on its own. Writes that wait for the database: {waiting}"
            );
            self.note_of_cluster(Level::Warn, &text);
        }
    }

    /// Call it once the mods have loaded.
    pub(in crate::server) fn warn_of_values_left_in_the_save(&mut self) {
        if !self.cluster.has_database() {
            return;
        }
        for status in self.game.mods() {
            let name = status.name;
            if self.game.world.mod_data.bytes(&values_of(&name)) > 0 {
                let text = format!(
                    "{name} has cluster values in this save, from before there was a database; \
                     `cluster upload {name}` moves them there"
                );
                self.note_of_cluster(Level::Warn, &text);
            }
        }
    }

    /// Hands the last writes over. They stay in the save too, and the next start finds them done.
    pub(in crate::server) fn leave_cluster(&mut self) {
        if !self.cluster.has_database() {
            return;
        }
        let deadline = Instant::now() + LAST_WRITES;
        // The last save has succeeded, so every write is on the disk.
        self.cluster.saved = self.game.world.last_cluster_number();
        // Counted here, since the game has stopped and its outbox no longer shrinks.
        let mut confirmed = 0;
        while let Some(exchanges) = &self.cluster.exchanges {
            if !self.cluster.is_busy {
                let (writes, _) = self.saved_writes(confirmed);
                if writes.is_empty() {
                    break;
                }
                let exchange = Exchange {
                    writes,
                    ..Exchange::default()
                };
                self.cluster.is_busy = exchanges.send(exchange).is_ok();
            }
            match self.next_event(deadline) {
                Some(Event::Exchanged(outcome)) => {
                    confirmed = outcome.confirmed.unwrap_or(confirmed);
                    self.cluster.is_busy = false;
                }
                Some(Event::Trouble(_)) | None => break,
                Some(_) => {}
            }
        }
        let outbox = self.game.world.outbox();
        let left = outbox.filter(|queued| queued.number > confirmed).count();
        if left > 0 {
            let text = format!("{left} writes wait in the save for the next start");
            self.note_of_cluster(Level::Warn, &text);
        }
        // The thread says goodbye to the database, and then closes the channel of its events.
        if self.cluster.exchanges.take().is_some() {
            while self.next_event(deadline).is_some() {}
        }
    }

    fn next_event(&self, deadline: Instant) -> Option<Event> {
        let left = deadline.checked_duration_since(Instant::now())?;
        self.cluster.events.as_ref()?.recv_timeout(left).ok()
    }
}
