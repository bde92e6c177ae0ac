//! Crops, which ripen by the game clock.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{HAND_METRES, Piece, PieceView};
use crate::content::{BarricadeAsset, Build};
use crate::sim::World;
use crate::sim::clock::MICROS_PER_SECOND;
use crate::sim::hook::events::{HarvestPlantRequested, RewardsRequested};
use crate::sim::ids::{BarricadeId, PlayerId};
use crate::sim::player::{Deed, Held, Skill, Stat};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::rewards::{Reward, RewardSource};
use crate::sim::state::State;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Crop {
    /// The game clock's reading. A crop from a save that did not keep it was planted at 0.
    ripe_at: Option<u64>,
}

impl Piece for Crop {
    /// The unripe crops by `ripe_at`, so that clients can be told.
    type Index = BTreeSet<(u64, BarricadeId)>;

    fn applies_to(asset: &BarricadeAsset) -> bool {
        asset.build == Build::Farm
    }

    fn track(state: &mut State, id: BarricadeId) {
        if let Some(ripe_at) = state.ripe_at(id)
            && ripe_at > state.clock.micros
        {
            state.derived.pieces.crop.insert((ripe_at, id));
        }
    }

    fn untrack(state: &mut State, id: BarricadeId) {
        if let Some(ripe_at) = state.ripe_at(id) {
            state.derived.pieces.crop.remove(&(ripe_at, id));
        }
    }

    fn placed(state: &mut State, id: BarricadeId) {
        if let Some((_, asset)) = state.barricade(id) {
            state.set_grows_in(id, asset.growth.into());
        }
    }

    fn used(world: &mut World, id: BarricadeId, player: PlayerId) -> Option<Result<(), Refusal>> {
        let holds_fertilizer = world
            .held_asset(player)
            .is_some_and(|it| it.fertilizer.is_some());
        if holds_fertilizer && !world.is_ripe(id) {
            return Some(world.begin_fertilize(player, id));
        }
        Some(world.pick_crop(player, id))
    }

    fn view(state: &State, id: BarricadeId, view: &mut PieceView) {
        view.insert("ripe", state.is_ripe(id).into());
    }
}

impl State {
    /// Seconds on the game clock until it is ripe. `None` if it is no crop.
    pub(crate) fn grows_in(&self, id: BarricadeId) -> Option<f64> {
        let left = self.ripe_at(id)?.saturating_sub(self.clock.micros);
        Some(left as f64 / MICROS_PER_SECOND)
    }

    pub(crate) fn set_grows_in(&mut self, id: BarricadeId, seconds: f64) {
        if !self.is_piece::<Crop>(id) {
            return;
        }
        let ripe_at = self.clock.micros.saturating_add(micros(seconds));
        Crop::untrack(self, id);
        if let Some(crop) = self.piece_mut::<Crop>(id) {
            crop.ripe_at = Some(ripe_at);
        }
        Crop::track(self, id);
    }

    pub(super) fn show_ripe_crops(&mut self) {
        while let Some(&(ripe_at, id)) = self.derived.pieces.crop.first()
            && ripe_at <= self.clock.micros
        {
            self.derived.pieces.crop.pop_first();
            // Ripening changes no row, so clients would not hear of it otherwise.
            self.barricades.mark_for_clients(id);
        }
    }

    pub(in crate::sim) fn finish_fertilize(
        &mut self,
        player: PlayerId,
        id: BarricadeId,
        held: Held,
    ) -> Result<(), Refusal> {
        self.still_holding(player, held)?;
        self.check_fertilize(player, id)?;
        self.spend_held(player);
        self.set_grows_in(id, 0.0);
        Ok(())
    }

    fn begin_fertilize(&mut self, player: PlayerId, id: BarricadeId) -> Result<(), Refusal> {
        self.idle(player)?;
        let seconds = self.check_fertilize(player, id)?;
        self.begin(player, Deed::Fertilize(id), seconds);
        Ok(())
    }

    /// Returns how long it takes.
    fn check_fertilize(&self, player: PlayerId, id: BarricadeId) -> Result<f32, Refusal> {
        let fertilizer = self
            .held_asset(player)
            .and_then(|item| item.fertilizer.as_ref());
        let fertilizer = fertilizer.ok_or(Code::WrongItem)?;
        let (_, asset) = self.barricade(id).ok_or(Code::Gone)?;
        self.check_within(player, id.into(), HAND_METRES)?;
        if !Crop::applies_to(asset) || !asset.allow_fertilizer {
            return Err(Code::WrongTarget.because("Fertiliser does nothing for that."));
        }
        if self.is_ripe(id) {
            return Err(Code::WrongTarget.because("That is ripe already."));
        }
        Ok(fertilizer.use_time)
    }

    fn is_ripe(&self, id: BarricadeId) -> bool {
        self.grows_in(id) == Some(0.0)
    }

    fn ripe_at(&self, id: BarricadeId) -> Option<u64> {
        self.read_piece(id, |crop: &Crop, asset| {
            crop.ripe_at.unwrap_or_else(|| micros(asset.growth.into()))
        })
    }

    fn roll_crop(&mut self, asset: &BarricadeAsset, mastery: f32) -> Vec<Reward> {
        let one = match (asset.grow, asset.grow_table) {
            (Some(item), _) => Some(Reward { item, count: 1 }),
            (None, Some(table)) => self.roll(table),
            (None, None) => None,
        };
        let mut items = Vec::from_iter(one);
        if asset.skill_affects_yield && self.random.chance(mastery) {
            items.extend(one);
        }
        items
    }
}

impl World {
    fn pick_crop(&mut self, player: PlayerId, id: BarricadeId) -> Result<(), Refusal> {
        self.ask(
            &mut HarvestPlantRequested {
                player,
                barricade: id,
            },
            Some(player),
        )?;
        // Ripeness is checked only after the hook, which hears of unripe crops too.
        self.check_reach(player, id.into())?;
        self.check_not_in_use(id)?;
        let (crop, asset) = self.barricade(id).ok_or(Code::Gone)?;
        let seed = crop.asset;
        let asset = asset.clone();
        let seconds = self.grows_in(id).ok_or(Code::Gone)?.ceil();
        if seconds > 0.0 {
            return Err(Code::NotRipe.because(format!("That will be ripe in {seconds} s.")));
        }

        let picker = self.living(player)?;
        let feet = picker.position;
        let mastery = picker.mastery(Skill::Agriculture);
        let items = self.roll_crop(&asset, mastery);
        let source = RewardSource::Farm;
        let rewards =
            RewardsRequested::new(source, Some(player), seed.into(), items, asset.harvest_xp);
        self.count_stat(player, Stat::Harvested);
        self.while_in_use(id, |world| {
            world.grant(rewards, |_, _| Some(feet));
            // A mod that protects barricades must not make one crop endless.
            if world.wear_piece(id, Some(player), "harvest") {
                world.set_grows_in(id, asset.growth.into());
            }
        });
        Ok(())
    }
}

fn micros(seconds: f64) -> u64 {
    (seconds * MICROS_PER_SECOND).round() as u64
}
