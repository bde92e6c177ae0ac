//! Consumables, used on oneself or on another player.
//!
//! The hook fires before any effect, and the item is spent before anything that could kill its
//! user.

mod aid;
mod eat;

use super::World;
use super::hook::events::RewardsRequested;
use super::hook::record;
use super::ids::PlayerId;
use super::player::{Blow, Player, Skill, Stack, Vitals, adjust};
use super::refusal::{Code, Refusal};
use super::rewards::{MAX_DROPS, RewardSource};
use super::state::State;
use crate::content::{Bleeding, Bones, Consumable, ItemId};

/// Below this quality, food infects.
const SPOILED_QUALITY: f32 = 50.0;
/// What full mastery adds to healing, or takes from infection.
const SKILL_SHARE: f32 = 0.5;

record! {
    /// What a consumable does, before skills and quality.
    Effects as "Effects" {
        /// Health restored.
        health: f32,
        /// Food restored.
        food: f32,
        /// Water restored.
        water: f32,
        /// Infection, which lowers the player's `virus`.
        virus: f32,
        /// Raises the player's `virus`.
        disinfectant: f32,
        /// Stamina restored.
        energy: f32,
        /// Hallucination.
        vision: f32,
        /// Oxygen given or taken.
        oxygen: f32,
        /// Warmth added.
        warmth: f32,
        /// Experience given or taken.
        experience: f32,
        /// Effect on bleeding.
        bleeding: Bleeding,
        /// Effect on broken bones.
        bones: Bones,
    }
}

record! {
    /// How far each value really moved: after less before.
    Changes as "Changes" {
        /// Change in health.
        health: i64,
        /// Change in food.
        food: i64,
        /// Change in water.
        water: i64,
        /// Change in virus; negative is infection.
        virus: i64,
        /// Change in stamina.
        stamina: i64,
        /// Change in oxygen.
        oxygen: i64,
        /// Change in warmth.
        warmth: i64,
        /// Change in vision.
        vision: i64,
        /// The new value of `bleeding`, if it changed.
        bleeding: Option<bool>,
        /// The new value of `broken`, if it changed.
        broken: Option<bool>,
    }
}

impl Effects {
    fn of(asset: &Consumable) -> Effects {
        Effects {
            health: asset.health.into(),
            food: asset.food.into(),
            water: asset.water.into(),
            virus: asset.virus.into(),
            disinfectant: asset.disinfectant.into(),
            energy: asset.energy.into(),
            vision: asset.vision.into(),
            oxygen: asset.oxygen.into(),
            warmth: asset.warmth as f32,
            experience: asset.experience as f32,
            bleeding: asset.bleeding,
            bones: asset.bones,
        }
    }

    /// Applies everything but oxygen, which only self-use gives. `healing` is the mastery of
    /// whoever holds the item.
    fn apply(&self, to: &mut Player, asset: &Consumable, quality: u8, healing: f32) {
        let immunity = to.mastery(Skill::Immunity);
        let own_healing = to.mastery(Skill::Healing);
        let quality = f32::from(quality);
        let vitals = &mut to.vitals;
        let exposure = 1.0 - immunity * SKILL_SHARE;
        adjust(
            &mut vitals.health,
            (self.health * (1.0 + healing * SKILL_SHARE)).round_ties_even(),
        );
        vitals.bleeding =
            self.bleeding == Bleeding::Cut || vitals.bleeding && self.bleeding != Bleeding::Heal;
        vitals.broken = self.bones == Bones::Break || vitals.broken && self.bones != Bones::Heal;

        let hungry = vitals.food;
        adjust(&mut vitals.food, self.food * (quality / 100.0));
        let most_water = if asset.food_constrains_water() {
            // The food really gained, so whoever is full gets no water from it.
            vitals.food.saturating_sub(hungry).into()
        } else {
            f32::MAX
        };
        adjust(
            &mut vitals.water,
            (self.water * (quality / 100.0)).min(most_water),
        );

        // `virus` is 100 when healthy, so infection lowers it.
        adjust(&mut vitals.virus, -self.virus * exposure);
        adjust(
            &mut vitals.virus,
            self.disinfectant * (1.0 + own_healing * SKILL_SHARE),
        );
        if quality < SPOILED_QUALITY {
            adjust(
                &mut vitals.virus,
                -(self.food + self.water).max(0.0)
                    * 0.5
                    * (1.0 - quality / SPOILED_QUALITY)
                    * exposure,
            );
        }
        adjust(&mut vitals.stamina, self.energy);
        vitals.vision = vitals.vision.max((self.vision * (1.0 - immunity)) as u8);
        vitals.warmth = vitals.warmth.saturating_add_signed(self.warmth as i32);
        to.xp = to.xp.saturating_add_signed(self.experience as i32);
    }
}

impl Changes {
    pub(crate) fn between(before: Vitals, after: Vitals) -> Changes {
        let change = |read: fn(Vitals) -> u32| i64::from(read(after)) - i64::from(read(before));
        Changes {
            health: change(|vitals| vitals.health.into()),
            food: change(|vitals| vitals.food.into()),
            water: change(|vitals| vitals.water.into()),
            virus: change(|vitals| vitals.virus.into()),
            stamina: change(|vitals| vitals.stamina.into()),
            oxygen: change(|vitals| vitals.oxygen.into()),
            warmth: change(|vitals| vitals.warmth),
            vision: change(|vitals| vitals.vision.into()),
            bleeding: (before.bleeding != after.bleeding).then_some(after.bleeding),
            broken: (before.broken != after.broken).then_some(after.broken),
        }
    }
}

impl State {
    fn consumable(&self, stack: Option<&Stack>) -> Result<Consumable, Refusal> {
        Ok(stack
            .and_then(|stack| self.content.item(stack.item).consumable.clone())
            .ok_or(Code::WrongItem)?)
    }

    fn use_up(&mut self, player: PlayerId, asset: &Consumable) {
        if asset.delete_after_use {
            self.spend_held(player);
        } else {
            self.equip(player, None);
        }
    }

    fn consumable_rewards(
        &mut self,
        source: RewardSource,
        player: PlayerId,
        item: ItemId,
        asset: &Consumable,
    ) -> RewardsRequested {
        let items = asset.reward_table.map(|table| {
            let rolls = self
                .random
                .count(asset.reward_min, asset.reward_max)
                .min(MAX_DROPS);
            self.roll_many(table, rolls)
        });
        RewardsRequested::new(
            source,
            Some(player),
            item.into(),
            items.unwrap_or_default(),
            0,
        )
    }
}

impl World {
    /// Negative health, from a mod or from bad water, can kill. Call it straight after the change.
    pub(crate) fn die_if_drained(&mut self, id: PlayerId, changes: &Changes) {
        if self.player_row(id).is_dead() {
            self.die(id, Blow::new(-changes.health as f32, None, "consumable"));
        }
    }
}
