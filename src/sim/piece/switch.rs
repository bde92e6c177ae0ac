//! Pieces that anybody may turn on and off.

use serde::{Deserialize, Serialize};

use super::fire::Fire;
use super::{Piece, PieceView};
use crate::content::{BarricadeAsset, Build};
use crate::sim::World;
use crate::sim::clock::TICKS_PER_SECOND;
use crate::sim::ids::{BarricadeId, PlayerId};
use crate::sim::refusal::{Code, Refusal};
use crate::sim::state::State;

const FLIPS_PER_SECOND: u64 = 2;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Switch {
    on: bool,
    /// The first tick at which a player may flip it again.
    next_flip: u64,
}

impl Piece for Switch {
    type Index = ();

    fn applies_to(asset: &BarricadeAsset) -> bool {
        use Build::*;
        matches!(
            asset.build,
            Generator | Campfire | Torch | Oven | Spot | Cage | Safezone | Oxygenator
        )
    }

    fn used(world: &mut World, id: BarricadeId, _: PlayerId) -> Option<Result<(), Refusal>> {
        Some(world.flip(id))
    }

    fn view(state: &State, id: BarricadeId, view: &mut PieceView) {
        view.insert("on", state.is_on(id).into());
    }
}

impl State {
    /// `None` if it has no switch.
    pub(crate) fn is_on(&self, id: BarricadeId) -> Option<bool> {
        self.read_piece(id, |switch: &Switch, _| switch.on)
    }

    /// Whether it is on, and has power if it needs any.
    pub(crate) fn is_working(&self, id: BarricadeId) -> bool {
        self.is_on(id) != Some(false) && self.is_powered(id) != Some(false)
    }

    pub(crate) fn set_on(&mut self, id: BarricadeId, on: bool) {
        if !self.is_piece::<Switch>(id) {
            return;
        }
        if let Some(switch) = self.piece_mut::<Switch>(id) {
            switch.on = on;
        }
        // The index of fires holds only those that are on.
        if self.is_piece::<Fire>(id) {
            Fire::untrack(self, id);
            Fire::track(self, id);
        }
        self.fuel_changed(id);
    }

    fn flip(&mut self, id: BarricadeId) -> Result<(), Refusal> {
        let now = self.tick;
        let before = self
            .read_piece(id, |switch: &Switch, _| switch.clone())
            .ok_or(Code::Gone)?;
        Code::RateLimited.when(now < before.next_flip)?;
        if let Some(switch) = self.piece_mut::<Switch>(id) {
            switch.next_flip = now + TICKS_PER_SECOND / FLIPS_PER_SECOND;
        }
        self.set_on(id, !before.on);
        Ok(())
    }
}
