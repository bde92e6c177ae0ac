//! What the database's thread has to say, to the game and to the log.

use std::sync::mpsc::TryRecvError;
use std::time::{Duration, Instant};

use super::Outage;
use super::asking::shares_anything;
use super::exchange::Outcome;
use super::trouble::Trouble;
use super::worker::Event;
use crate::game::Input;
use crate::lua::Level;
use crate::server::Server;
use crate::services::cluster::{AWAY, News};
use crate::services::service::{Reply, ServiceReply};
use crate::sim::cluster::TOKENS;
use crate::sim::data::Data;

const BETWEEN_COMPLAINTS: Duration = Duration::from_secs(30);
const READ_PATIENCE: Duration = Duration::from_secs(5);
const TOO_SLOW: &str = "the cluster's database did not answer in time";

impl Server {
    pub(in crate::server) fn hear_cluster(&mut self) {
        self.share_changed_tokens();
        while let Some(events) = &self.cluster.events {
            match events.try_recv() {
                Ok(event) => self.hear_event(event),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => {
                    self.lose_database("its thread has ended; restart the server".into());
                    break;
                }
            }
        }
        self.fail_hopeless_reads();
    }

    pub(super) fn hear_event(&mut self, event: Event) {
        let link = &mut self.cluster;
        match event {
            Event::Connected(exchanges) => {
                link.exchanges = Some(exchanges);
                link.peers_asked = None;
            }
            Event::Exchanged(outcome) => self.hear_outcome(*outcome),
            Event::Written => link.has_more = true,
            Event::Joined => link.peers_asked = None,
            Event::Warning(text) => self.note_of_cluster(Level::Warn, &text),
            Event::Trouble(Trouble::Away(cause) | Trouble::Refused(cause)) => {
                self.lose_database(cause);
            }
        }
    }

    fn hear_outcome(&mut self, outcome: Outcome) {
        self.cluster.is_busy = false;
        // Not before now, since a database that takes connections may still refuse writes.
        if self.game.host.cluster.is_away.get() {
            self.find_database();
        }
        if let Some(number) = outcome.confirmed {
            let before = self.game.world.outbox_len();
            self.tell_game(News::Confirmed(number));
            self.cluster.writes += before - self.game.world.outbox_len();
        }
        if outcome.skipped > 0 {
            let text = format!(
                "dropped {} waiting writes that are over a year old, since the database no \
                 longer knows whether it has applied them",
                outcome.skipped
            );
            self.note_of_cluster(Level::Error, &text);
        }
        if let Some(peers) = outcome.peers
            && peers != self.cluster.peers
        {
            self.cluster.peers.clone_from(&peers);
            self.tell_game(News::Servers(peers));
        }
        if let Some(mods) = outcome.full_mods
            && mods != *self.game.host.cluster.full_mods.borrow()
        {
            self.tell_game(News::Full(mods));
        }

        let lacks_shared = shares_anything(&self.game.world) && !outcome.shared.is_last;
        self.cluster.has_more |= lacks_shared || !outcome.letters.is_last;
        self.hear_shared(outcome.shared.rows);
        if let Some(after) = outcome.letters_after {
            let letters = outcome.letters.rows;
            self.cluster.letters_to = letters.last().map_or(after, |letter| letter.id);
            if !letters.is_empty() {
                self.tell_game(News::Letters { after, letters });
            }
        }
        // Reads that were made during the exchange stay for the next one.
        self.cluster.reads.retain(|pending| !pending.is_sent);
        for reply in outcome.replies {
            self.apply(Input::ServiceReply(reply));
        }
    }

    fn hear_shared(&mut self, rows: Vec<(u64, String, Data)>) {
        let mut entries = Vec::new();
        for (version, key, value) in rows {
            self.cluster.shared_to = version;
            // Also skipped while this server's own change to the key is on its way.
            if !self.game.world.accepts_shared(&key) {
                continue;
            }
            match key.strip_prefix(TOKENS) {
                Some(account) => self.adopt_token(account, &value),
                None => entries.push((key, value)),
            }
        }
        if !entries.is_empty() {
            self.tell_game(News::Shared(entries));
        }
    }

    fn find_database(&mut self) {
        let place = &self.cluster.place;
        let text = match self.cluster.outage.take() {
            Some(_) => format!("the database at {place} is back"),
            None => format!(
                "joined as {} at {place}",
                self.game.host.cluster.name.borrow()
            ),
        };
        self.note_of_cluster(Level::Info, &text);
        self.tell_game(News::Connected);
    }

    pub(super) fn lose_database(&mut self, cause: String) {
        let link = &mut self.cluster;
        link.exchanges = None;
        link.is_busy = false;
        let is_news = match &link.outage {
            Some(outage) => outage.cause != cause || outage.logged.elapsed() > BETWEEN_COMPLAINTS,
            None => {
                link.outages += 1;
                true
            }
        };
        if is_news {
            let text = format!(
                "the database at {} is away ({cause}). The game goes on; writes waiting: {}",
                link.place,
                self.game.world.outbox_len()
            );
            let logged = Instant::now();
            link.outage = Some(Outage { cause, logged });
            self.note_of_cluster(Level::Error, &text);
        }
        if !self.game.host.cluster.is_away.get() {
            self.tell_game(News::Away);
        }
    }

    fn fail_hopeless_reads(&mut self) {
        let link = &mut self.cluster;
        let is_away = link.exchanges.is_none();
        let hopeless = link.reads.extract_if(.., |pending| {
            is_away || pending.made.elapsed() > READ_PATIENCE
        });
        let ids: Vec<_> = hopeless.map(|pending| pending.id).collect();
        let cause = if is_away { AWAY } else { TOO_SLOW };
        for id in ids {
            let reply = Reply::Cluster(Err(cause.to_owned()));
            self.apply(Input::ServiceReply(ServiceReply { id, reply }));
        }
    }
}
