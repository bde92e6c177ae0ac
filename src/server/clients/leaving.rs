//! What becomes of a player when their connection ends.
//!
//! One who is cut off stays for a while, so that a reconnect finds their menu, HUD and markers as
//! they were. In protocol 1 they leave at once, as its clients expect.

use super::protocol::ClientId;
use crate::game::Input;
use crate::lua::Level;
use crate::server::Server;
use crate::server::net::PASSAGES_PER_TICK;
use crate::sim::clock::TICKS_PER_SECOND;
use crate::sim::ids::PlayerId;

pub(super) struct Awaited {
    /// The tick at which they leave, unless they are back.
    leaves_at: u64,
    pub(super) is_operator: bool,
}

impl Server {
    pub(in crate::server) fn disconnect(&mut self, id: ClientId, is_goodbye: bool) {
        // Asked first, since `remove` forgets the client.
        let client = self.clients.all.get(&id);
        let is_compact = client.is_some_and(|client| client.viewer.is_some());
        let is_operator = client.is_some_and(|client| client.is_operator);
        // After a kick or a takeover the client is gone already, and its player is left alone.
        let Some(player) = self.clients.remove(id) else {
            return;
        };
        let patience = u64::from(self.edge.network.reconnect_seconds) * TICKS_PER_SECOND;
        if is_compact && !is_goodbye && patience > 0 {
            let leaves_at = self.game.world.tick + patience;
            let awaited = Awaited {
                leaves_at,
                is_operator,
            };
            self.clients.awaited.insert(player, awaited);
        } else {
            self.see_off(player);
        }
    }

    pub(super) fn give_up_on_awaited(&mut self) {
        let now = self.game.world.tick;
        let overdue = self
            .clients
            .awaited
            .extract_if(.., |_, one| one.leaves_at <= now);
        // A crowd that was cut off together leaves over several ticks.
        let overdue: Vec<_> = overdue.take(PASSAGES_PER_TICK).collect();
        for (player, _) in overdue {
            self.see_off(player);
        }
    }

    fn see_off(&mut self, player: PlayerId) {
        let name = self.game.world.player_name(player);
        self.apply(Input::Leave(player));
        self.note(Level::Info, "server", &format!("{name} left"));
    }
}
