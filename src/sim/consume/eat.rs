//! Using a consumable on oneself.

use glam::Vec3;

use super::{Changes, Effects};
use crate::content::Explosive;
use crate::sim::World;
use crate::sim::hook::events::{ConsumePerformed, ConsumeRequested, ExplosionRequested};
use crate::sim::ids::PlayerId;
use crate::sim::player::{Blow, Deed, Held, Skill, Stat, adjust};
use crate::sim::refusal::Refusal;
use crate::sim::rewards::RewardSource;

/// A blast that hurts players by more than this kills its eater outright.
const HARMLESS_DAMAGE: f32 = 0.5;
const LETHAL_DAMAGE: f32 = 101.0;
const STOMACH_HEIGHT_METRES: f32 = 1.0;

impl World {
    pub(crate) fn begin_consume(&mut self, id: PlayerId) -> Result<(), Refusal> {
        let seconds = self
            .consumable(self.idle(id)?.inventory.in_hand())?
            .use_time;
        self.begin(id, Deed::Consume, seconds);
        Ok(())
    }

    pub(crate) fn finish_consume(&mut self, id: PlayerId, held: Held) -> Result<(), Refusal> {
        let stack = self.still_holding(id, held)?;
        let asset = self.consumable(Some(&stack))?;
        let mut event = ConsumeRequested {
            player: id,
            asset: stack.item,
            quality: stack.quality,
            effects: Effects::of(&asset),
        };
        self.ask(&mut event, Some(id))?;
        // A handler may have taken the item away, or changed its quality.
        let quality = self.still_holding(id, held)?.quality;
        let effects = event.effects;

        self.use_up(id, &asset);
        self.count_stat(id, Stat::Consumed);
        let player = self.player_row(id);
        let before = player.vitals;
        let position = player.position;
        effects.apply(player, &asset, quality, player.mastery(Skill::Healing));
        adjust(&mut player.vitals.oxygen, effects.oxygen);
        let changes = Changes::between(before, player.vitals);
        self.die_if_drained(id, &changes);

        let rewards = self.consumable_rewards(RewardSource::Consume, id, stack.item, &asset);
        self.grant(rewards, |_, _| Some(position));
        // The hooks of the death and the reward may have removed the player.
        if self.exists(id) {
            self.announce(|_| ConsumePerformed {
                player: id,
                asset: stack.item,
                quality,
                effects,
                changes,
            });
        }
        if let Some(explosive) = asset.explosion {
            self.burst(id, position, explosive);
        }
        Ok(())
    }

    fn burst(&mut self, eater: PlayerId, feet: Vec3, explosive: Explosive) {
        let Explosive {
            radius,
            player_damage,
            resource_damage,
            barricade_damage,
        } = explosive;
        let mut blast = ExplosionRequested {
            player: Some(eater),
            origin: "consumable".into(),
            position: feet + Vec3::Y * STOMACH_HEIGHT_METRES,
            radius,
            player_damage,
            resource_damage,
            barricade_damage,
        };
        // `blast` holds the hook's edits, so a mod that makes it harmless spares the eater.
        if self.explode(&mut blast).is_ok() && blast.player_damage > HARMLESS_DAMAGE {
            // A mod may cancel the blow, and the meal has happened all the same.
            let _ = self.damage_player(eater, Blow::new(LETHAL_DAMAGE, Some(eater), "explosion"));
        }
    }
}
