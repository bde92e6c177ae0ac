//! Who is online, and what they carry.

use serde_json::{Value, json};

use crate::server::Server;
use crate::server::clients::view;
use crate::sim::ids::PlayerId;

impl Server {
    pub(super) fn player_list(&self) -> Value {
        let world = &self.game.world;
        let mut rows = Vec::new();
        for id in world.online_players() {
            let Some(player) = world.player(id) else {
                continue;
            };
            rows.push(json!({
                "id": id,
                "name": player.name,
                "account": &*player.account,
                "position": player.position.round(),
                "health": player.vitals.health,
                "admin": player.admin,
            }));
        }
        Value::Array(rows)
    }

    pub(super) fn player_details(&self, id: PlayerId) -> Result<Value, String> {
        let world = &self.game.world;
        let (Some(player), Some(own_view)) = (world.player(id), view::you(world, id)) else {
            return Err("That player is not online.".into());
        };
        let client = self.clients.by_player.get(&id);
        let client = client.and_then(|client| self.clients.all.get(client));
        let host = &self.game.host;
        let groups =
            host.with_standing(world, &player.account, |standing| json!(standing.groups()));
        let permissions = host.settings.permissions.borrow();
        Ok(json!({
            "you": serde_json::from_str::<Value>(&own_view).unwrap_or_default(),
            "address": client.map(|client| client.address),
            "groups": groups,
            "all_groups": permissions.group_names().collect::<Vec<_>>(),
        }))
    }
}
