//! Damaging a resource, and what falls from it.

use std::f32::consts::TAU;

use glam::Vec3;

use crate::content::{ItemId, ResourceAsset, ResourceAssetId};
use crate::sim::World;
use crate::sim::geometry::bearing;
use crate::sim::hook::events::{
    DamageResourceRequested, ResourceDamaged, ResourceKilled, RewardsRequested,
};
use crate::sim::ids::{Kind, PlayerId, ResourceId};
use crate::sim::notice::Notice;
use crate::sim::player::{Blow, Player, Stat};
use crate::sim::refusal::Refusal;
use crate::sim::rewards::{Granted, MAX_DROPS, Reward, RewardSource};
use crate::sim::state::State;
use crate::sim::steering::ModifierStat;

const LOGS: (u32, u32) = (3, 6);
const STICKS: (u32, u32) = (2, 4);
const FIRST_DROP_METRES: f32 = 2.0;
const DEBRIS_HEIGHT_METRES: f32 = 2.0;
const SCATTER_METRES: f32 = 2.0;
const LOG_SPACING_METRES: f32 = 2.0;
const LOG_HEIGHT_METRES: f32 = 1.0;
const STICK_CIRCLE_METRES: f32 = 3.0;
const WITNESS_METRES: f32 = 300.0;

/// A blow to a resource.
pub(crate) struct Chop {
    pub(crate) blow: Blow,
    /// Multiplies the drops, with the configured multiplier.
    pub(crate) drops: f32,
    /// The way it falls; without one, away from the player.
    pub(crate) direction: Option<Vec3>,
}

impl From<Blow> for Chop {
    fn from(blow: Blow) -> Chop {
        Chop {
            blow,
            drops: 1.0,
            direction: None,
        }
    }
}

impl World {
    /// Damages a resource, with every hook and reward. Returns the health lost.
    pub fn damage_resource(
        &mut self,
        id: ResourceId,
        damage: f32,
        player: Option<PlayerId>,
    ) -> Result<u16, Refusal> {
        self.chop(id, Blow::new(damage, player, "script").into())
    }

    #[inline]
    pub(crate) fn chop(&mut self, id: ResourceId, chop: Chop) -> Result<u16, Refusal> {
        if self.standing(id).is_none() {
            return Ok(0);
        }
        let player = self.present(chop.blow.player);
        let damage = self.modified_damage(player, ModifierStat::Gathering, chop.blow.pending());
        let mut event = DamageResourceRequested {
            resource: id,
            player,
            origin: chop.blow.origin,
            weapon: chop.blow.weapon,
            damage,
        };
        self.ask(&mut event, player)?;
        let damage = event.damage as u16;
        // A handler may have felled the resource, or lowered the damage to nothing.
        let Some((resource, asset)) = self.standing(id).filter(|_| damage > 0) else {
            return Ok(0);
        };
        let health = resource.health(asset);
        let position = resource.position;
        self.emit(|| Notice::Hit { position, damage });
        let dealt = Blow {
            damage: damage.min(health).into(),
            player,
            origin: event.origin,
            weapon: event.weapon,
        };
        if damage >= health {
            let away = || Some(position - self.position(player?)?);
            // Level and never zero, since `fell` normalizes it to lay out the drops.
            let direction = chop
                .direction
                .or_else(away)
                .unwrap_or_default()
                .with_y(0.0)
                .normalize_or(Vec3::X);
            self.fell(id, dealt, direction * f32::from(damage), chop.drops);
        } else if let Some(resource) = self.resources.get_mut(id) {
            resource.damage += damage;
            self.announce_chop(id, &dealt);
        }
        Ok(damage.min(health))
    }

    #[inline]
    fn announce_chop(&mut self, id: ResourceId, dealt: &Blow) {
        self.announce(|state| ResourceDamaged {
            resource: id,
            player: state.present(dealt.player),
            origin: dealt.origin.clone(),
            weapon: dealt.weapon,
            damage: dealt.damage,
        });
    }

    fn fell(&mut self, id: ResourceId, dealt: Blow, force: Vec3, drops: f32) {
        let player = dealt.player;
        let Some((asset_id, position)) = self.kill_resource(id, force) else {
            return;
        };
        let content = self.content.clone();
        let asset = content.resource(asset_id);
        self.count_kill(asset_id, position, player);
        self.announce_chop(id, &dealt);
        // A bush rewards only whoever picks it.
        let granted = if asset.forage {
            Granted::default()
        } else {
            let multiplier = self.rules.resource_drops_multiplier * drops;
            let items = self.roll_drops(asset, multiplier);
            let event = RewardsRequested::new(
                RewardSource::Fell,
                player,
                asset_id.into(),
                items,
                asset.reward_xp,
            );
            let mut in_line = 0.0;
            self.grant(event, |state, item| {
                let offset = state.landing(asset, item, force.normalize(), &mut in_line);
                Some(state.floor_beside(position, offset) + Vec3::Y * offset.y)
            })
        };
        // The hooks of the damage and the reward may have removed it.
        if self.exists(id) {
            let Granted { items, xp } = granted;
            self.announce(|state| ResourceKilled {
                resource: id,
                player: state.present(player),
                origin: dealt.origin,
                weapon: dealt.weapon,
                items,
                xp,
            });
        }
    }
}

impl State {
    /// Makes a resource dead and starts its wait. Returns what and where it is.
    pub(super) fn kill_resource(
        &mut self,
        id: ResourceId,
        force: Vec3,
    ) -> Option<(ResourceAssetId, Vec3)> {
        let resource = self.resources.get_mut(id)?;
        resource.damage = 0;
        resource.died_at = Some(self.tick);
        let asset_id = resource.asset;
        let position = resource.position;
        self.schedule_respawn(id);
        let content = self.content.clone();
        let asset = content.resource(asset_id);
        if let Some(name) = &asset.effect {
            self.emit(|| Notice::Effect {
                position,
                name: name.clone(),
            });
        }
        self.emit(|| Notice::Felled {
            resource: id,
            position,
            debris: (asset.debris && !asset.forage).then_some(force),
        });
        Some((asset_id, position))
    }

    fn count_kill(&mut self, asset: ResourceAssetId, position: Vec3, player: Option<PlayerId>) {
        if let Some(player) = player {
            self.count_stat(player, Stat::Felled);
        }
        for nearby in self.around(Kind::Player, position, WITNESS_METRES) {
            let witness = PlayerId(nearby.number);
            let sees_it = |row: &Player| row.position.distance(position) <= WITNESS_METRES;
            if self.living(witness).is_ok_and(sees_it) {
                let kills = self.player_row(witness).kills.entry(asset).or_default();
                *kills = kills.saturating_add(1);
            }
        }
    }

    fn roll_drops(&mut self, asset: &ResourceAsset, multiplier: f32) -> Vec<Reward> {
        let mut count = |(min, max)| {
            ((self.random.count(min, max) as f32 * multiplier).ceil() as u32).min(MAX_DROPS)
        };
        match asset.reward_table {
            Some(table) => {
                let rolls = count((asset.reward_min, asset.reward_max));
                self.roll_many(table, rolls)
            }
            None => {
                let mut rewards = Vec::new();
                for (item, range) in [(asset.log, LOGS), (asset.stick, STICKS)] {
                    if let Some(item) = item {
                        let count = count(range);
                        rewards.push(Reward { item, count });
                    }
                }
                rewards
            }
        }
    }

    /// Where the next drop lands, from the resource's foot; its y is above the floor there.
    /// `in_line` counts the drops laid along `direction`.
    fn landing(
        &mut self,
        asset: &ResourceAsset,
        item: ItemId,
        direction: Vec3,
        in_line: &mut f32,
    ) -> Vec3 {
        // Such an asset names its log and stick directly, and they land in a pattern of their own.
        let is_legacy =
            asset.reward_table.is_none() && (asset.log.is_some() || asset.stick.is_some());
        if is_legacy && asset.stick == Some(item) && asset.log != Some(item) {
            return bearing(self.random.between(0.0, TAU)) * STICK_CIRCLE_METRES
                + Vec3::Y * LOG_HEIGHT_METRES;
        }
        if !is_legacy && !asset.debris {
            let mut scatter = || self.random.between(-SCATTER_METRES, SCATTER_METRES);
            return Vec3::new(scatter(), DEBRIS_HEIGHT_METRES, scatter());
        }
        let (spacing, height) = if is_legacy {
            (LOG_SPACING_METRES, LOG_HEIGHT_METRES)
        } else {
            (1.0, DEBRIS_HEIGHT_METRES)
        };
        *in_line += 1.0;
        direction * (FIRST_DROP_METRES + (*in_line - 1.0) * spacing) + Vec3::Y * height
    }
}
