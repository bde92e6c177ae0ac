//! What goes into the next exchange.

use std::time::{Duration, Instant};

use super::exchange::{Exchange, Heartbeat, MAX_BYTES, MAX_ROWS};
use crate::server::Server;
use crate::sim::cluster::{Queued, Shared, Write};

/// This often, the server says how many players it has, and learns that of the others.
const HEARTBEAT: Duration = Duration::from_secs(1);

impl Server {
    /// Begins an exchange, if none is under way and there is a reason for one.
    pub(in crate::server) fn ask_cluster(&mut self) {
        if self.cluster.is_busy || self.cluster.exchanges.is_none() {
            return;
        }
        let world = &self.game.world;
        let mut exchange = Exchange::default();
        let first_left_out;
        (exchange.writes, first_left_out) = self.saved_writes(0);

        let link = &mut self.cluster;
        for pending in &mut link.reads {
            // A read waits for the writes that were made before it, so that it sees them.
            let follows_its_writes = first_left_out.is_none_or(|next| pending.read.after < next);
            if follows_its_writes && exchange.reads.len() < MAX_ROWS {
                pending.is_sent = true;
                exchange.reads.push((pending.id, pending.read.clone()));
            }
        }
        if link.peers_asked.is_none_or(|at| at.elapsed() >= HEARTBEAT) {
            link.peers_asked = Some(Instant::now());
            exchange.heartbeat = Some(Heartbeat {
                players: world.online_players().count() as u32,
                database_mib: self.settings.cluster.database_mib,
            });
        }
        exchange.letters_after = self.game.host.cluster.mail.borrow().wanted_after();
        // Writes from before a restart may be in the database already, and would then not bring
        // back an entry that was ignored while they waited. So they all go first.
        let is_complete = first_left_out.is_none_or(|next| next > link.saved);
        if is_complete && shares_anything(world) {
            exchange.shared_after = Some(link.shared_to);
        }

        let has_rewound = exchange
            .letters_after
            .is_some_and(|after| after != link.letters_to);
        let is_needed = link.has_more
            || has_rewound
            || exchange.heartbeat.is_some()
            || !exchange.writes.is_empty()
            || !exchange.reads.is_empty();
        if is_needed && let Some(exchanges) = &link.exchanges {
            link.has_more = false;
            link.is_busy = true;
            // If the connection has just ended, its trouble is on the way.
            exchanges.send(exchange).ok();
        }
    }

    /// The next writes above the number `after` that are on the disk and fit one exchange, and
    /// the number of the first that is left out.
    pub(super) fn saved_writes(&self, after: u64) -> (Vec<Queued>, Option<u64>) {
        let mut writes: Vec<Queued> = Vec::new();
        let mut bytes = 0;
        let outbox = self.game.world.outbox();
        for mut queued in outbox.skip_while(|queued| queued.number <= after) {
            let is_full = writes.len() == MAX_ROWS || bytes >= MAX_BYTES;
            // The database counts applied writes by run, and takes one run in each call.
            let is_of_another_run = writes.first().is_some_and(|first| first.run != queued.run);
            if is_full || is_of_another_run || queued.number > self.cluster.saved {
                return (writes, Some(queued.number));
            }
            // Only here, so that the outbox, which a recording holds, has no token's hash.
            self.fill_in_token(&mut queued.write);
            if let Write::Set { value, .. } = &queued.write {
                bytes += value.bytes();
            }
            if let Some(handler) = queued.write.handler() {
                bytes += handler.data.bytes();
            }
            writes.push(queued);
        }
        (writes, None)
    }
}

pub(super) fn shares_anything(world: &crate::sim::World) -> bool {
    let kinds = [Shared::Bans, Shared::Ranks, Shared::Tokens];
    kinds.into_iter().any(|kind| world.shares(kind))
}
