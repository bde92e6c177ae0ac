//! Using a consumable on another player.

use super::{Changes, Effects};
use crate::sim::World;
use crate::sim::hook::events::{PerformedAid, PerformingAid, RewardsRequested};
use crate::sim::ids::PlayerId;
use crate::sim::player::{Deed, Held, Skill, Stat};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::rewards::RewardSource;
use crate::sim::state::State;

const AID_METRES: f32 = 3.0;
/// For stopping a bleed, and for setting a bone.
const MENDING_XP: u32 = 15;

impl World {
    pub(crate) fn begin_aid(&mut self, id: PlayerId, target: PlayerId) -> Result<(), Refusal> {
        let asset = self.consumable(self.idle(id)?.inventory.in_hand())?;
        Code::WrongItem.when(!asset.aid)?;
        self.check_patient(id, target)?;
        self.begin(id, Deed::Aid(target), asset.aid_time);
        Ok(())
    }

    pub(crate) fn finish_aid(
        &mut self,
        id: PlayerId,
        target: PlayerId,
        held: Held,
    ) -> Result<(), Refusal> {
        let stack = self.still_holding(id, held)?;
        let asset = self.consumable(Some(&stack))?;
        self.check_patient(id, target)?;
        let mut event = PerformingAid {
            player: id,
            target,
            asset: stack.item,
            quality: stack.quality,
            effects: Effects::of(&asset),
        };
        self.ask(&mut event, Some(id))?;
        // A handler may have taken the item away, or moved or killed either player.
        let quality = self.still_holding(id, held)?.quality;
        let effects = event.effects;
        self.check_patient(id, target)?;

        self.use_up(id, &asset);
        self.count_stat(id, Stat::Aided);
        let healing = self.player_row(id).mastery(Skill::Healing);
        let patient = self.player_row(target);
        let before = patient.vitals;
        let position = patient.position;
        effects.apply(patient, &asset, quality, healing);
        let changes = Changes::between(before, patient.vitals);
        let (xp, reputation) = earnings(&changes);
        let giver = self.player_row(id);
        giver.reputation = giver.reputation.saturating_add(reputation);
        self.die_if_drained(target, &changes);

        let rewards = self.consumable_rewards(RewardSource::Aid, id, stack.item, &asset);
        let xp = self
            .grant(
                RewardsRequested {
                    recipient: Some(target),
                    xp,
                    ..rewards
                },
                |_, _| Some(position),
            )
            .xp;
        // The hooks of the death and the reward may have removed either of them.
        if self.exists(id) && self.exists(target) {
            self.announce(|_| PerformedAid {
                player: id,
                target,
                asset: stack.item,
                quality,
                effects,
                changes,
                xp,
                reputation,
            });
        }
        Ok(())
    }
}

impl State {
    fn check_patient(&self, id: PlayerId, target: PlayerId) -> Result<(), Refusal> {
        let patient = self.player(target).ok_or(Code::Gone)?;
        Code::WrongTarget.when(id == target || patient.is_dead())?;
        Code::TooFar.when(self.living(id)?.position.distance(patient.position) > AID_METRES)
    }
}

/// Experience for each improvement, and one reputation for each.
fn earnings(changes: &Changes) -> (u32, i32) {
    let half = |gain: i64| (gain > 0).then(|| (gain as f32 / 2.0).round_ties_even() as u32);
    // `Some(false)` is a bleed or break that has just ended.
    let mended = |now: Option<bool>| (now == Some(false)).then_some(MENDING_XP);
    let gains = [
        half(changes.health),
        half(changes.virus),
        mended(changes.bleeding),
        mended(changes.broken),
    ];
    let mut xp = 0;
    let mut reputation = 0;
    for gain in gains.into_iter().flatten() {
        xp += gain;
        reputation += 1;
    }
    (xp, reputation)
}
