//! Picking a bush.

use glam::Vec3;

use crate::sim::World;
use crate::sim::clock::TICKS_PER_SECOND;
use crate::sim::hook::events::{ForageRequested, Foraged, RewardsRequested};
use crate::sim::ids::{PlayerId, ResourceId};
use crate::sim::player::{Skill, Stat};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::rewards::{Granted, Reward, RewardSource};
use crate::sim::state::State;

const FORAGE_METRES: f32 = 20.0;
const FORAGES_PER_SECOND: u64 = 10;

impl World {
    pub(crate) fn forage(&mut self, player: PlayerId, id: ResourceId) -> Result<(), Refusal> {
        Code::RateLimited.when(self.tick < self.idle(player)?.next_forage)?;
        self.check_forage(player, id)?;
        self.ask(
            &mut ForageRequested {
                player,
                resource: id,
            },
            Some(player),
        )?;
        // A handler may have picked or felled the bush, or moved the player.
        self.check_forage(player, id)?;

        // It dies before the reward's hook, so a handler cannot have it picked twice.
        let (asset_id, position) = self.kill_resource(id, Vec3::ZERO).ok_or(Code::Gone)?;
        self.player_row(player).next_forage = self.tick + TICKS_PER_SECOND / FORAGES_PER_SECOND;
        self.count_stat(player, Stat::Foraged);
        let asset = self.content.resource(asset_id);
        let log = asset.log.map(|item| Reward { item, count: 1 });
        let xp = asset.forage_xp;
        let found = asset.reward_table.map_or(log, |table| self.roll(table));
        let mastery = self.player_row(player).mastery(Skill::Agriculture);
        let times = if self.random.chance(mastery) { 2 } else { 1 };
        let event = RewardsRequested::new(
            RewardSource::Forage,
            Some(player),
            asset_id.into(),
            Vec::from_iter(found).repeat(times),
            xp,
        );
        let Granted { items, xp } = self.grant(event, |_, _| Some(position));
        // The reward's hook may have removed either.
        if self.exists(player) && self.exists(id) {
            self.announce(|_| Foraged {
                player,
                resource: id,
                items,
                xp,
            });
        }
        Ok(())
    }
}

impl State {
    fn check_forage(&self, player: PlayerId, id: ResourceId) -> Result<(), Refusal> {
        let player = self.living(player)?;
        let (resource, asset) = self.usable(id)?;
        Code::TooFar.when(player.position.distance(resource.position) > FORAGE_METRES)?;
        Code::NotForageable.when(!asset.forage)
    }
}
