//! Bans and ranks that come from the other servers.

use crate::lua::access::{self, Seniority};
use crate::lua::host::Host;
use crate::lua::report::Level;
use crate::services::bans::{self, Network};
use crate::sim::World;
use crate::sim::data::Data;
use crate::sim::ids::PlayerId;
use crate::sim::player::account_of;
use crate::sim::server_data::{self, ADDRESS_BANS, BANS};

impl Host {
    pub(super) fn adopt_shared(&self, world: &mut World, key: &str, mut value: Data) {
        if server_data::has_ended(&value, self.now()) {
            value = Data::Nil;
        }
        let is_known = *world.server_value(key).unwrap_or(&Data::Nil) == value;
        if is_known || !world.accepts_shared(key) {
            return;
        }
        // Unshared, or it would be sent back to the cluster as this server's own change.
        world.set_unshared_value(key, value);

        if let Some(id) = key.strip_prefix(BANS)
            && let Some(player) = world.find_player(id)
            && let Some(ban) = bans::on_player(world, id, self.now())
        {
            let message = ban.message(self.now());
            self.put_out(world, player, message);
        }
        if let Some(network) = key.strip_prefix(ADDRESS_BANS).and_then(Network::parse) {
            self.clear_network(world, network);
        }
    }

    fn clear_network(&self, world: &mut World, network: Network) {
        let Some(ban) = bans::on_network(world, network, self.now()) else {
            return;
        };
        let message = ban.message(self.now());
        let players: Vec<_> = world.online_players().collect();
        for player in players {
            let addresses = &self.access.addresses;
            if !addresses.borrow_mut().is_within(player, network) {
                continue;
            }
            let id = account_of(&world.player_name(player));
            if self.seniority(world, &id) == Seniority::Ordinary {
                self.put_out(world, player, message.clone());
            }
        }
    }

    fn put_out(&self, world: &mut World, player: PlayerId, message: String) {
        let name = world.player_name(player);
        let text = format!("kicked {name}, whom another server has banned");
        self.log(Level::Info, "moderation", text);
        world.begin_action();
        access::disconnect(self, world, player, message);
    }
}
