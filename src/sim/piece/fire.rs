//! Campfires, torches and ovens: they warm, and open flames burn.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::Piece;
use crate::content::{BarricadeAsset, Build};
use crate::sim::World;
use crate::sim::geometry::Grid;
use crate::sim::ids::{BarricadeId, PlayerId};
use crate::sim::player::Blow;
use crate::sim::state::State;

/// 0.88 s.
const BURN_TICKS: u64 = 44;
const BURN_DAMAGE: f32 = 10.0;
/// From a player's feet to the fire's box.
const BURN_METRES: f32 = 0.1;
const WARM_METRES: f32 = 4.0;
const WARMTH: u32 = 10;

/// Whether it is lit is its switch's to say.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fire {}

impl Piece for Fire {
    /// Those that are on.
    type Index = Grid;

    fn applies_to(asset: &BarricadeAsset) -> bool {
        matches!(asset.build, Build::Campfire | Build::Torch | Build::Oven)
    }

    fn track(state: &mut State, id: BarricadeId) {
        if state.is_on(id) == Some(true)
            && let Some(position) = state.position(id)
        {
            state.derived.pieces.fire.insert(id.0, position, 0.0);
        }
    }

    fn untrack(state: &mut State, id: BarricadeId) {
        if let Some(position) = state.position(id) {
            state.derived.pieces.fire.remove(id.0, position);
        }
    }
}

impl State {
    /// The lit fires and working ovens within `radius` of a point.
    fn heat_near(&self, point: Vec3, radius: f32) -> Vec<BarricadeId> {
        let lit = self
            .derived
            .pieces
            .fire
            .within(point.xz() - radius, point.xz() + radius);
        let is_near = |id| {
            self.position(id)
                .is_some_and(|at| at.distance(point) <= radius)
        };
        lit.into_iter()
            .map(BarricadeId)
            .filter(|&id| is_near(id) && self.is_working(id))
            .collect()
    }

    fn is_in_flames(&self, feet: Vec3, id: BarricadeId) -> bool {
        let is_oven = self
            .barricade(id)
            .is_some_and(|(_, asset)| asset.build == Build::Oven);
        let shape = self.shape(id.into());
        !is_oven && shape.is_some_and(|shape| shape.distance_to(feet) <= BURN_METRES)
    }
}

impl World {
    /// Players look for fires, and take turns at it, so the number of fires costs nothing.
    pub(super) fn feel_fires(&mut self) {
        if self.derived.pieces.fire.is_empty() {
            return;
        }
        let has_turn = |player: &PlayerId| (self.tick + player.0).is_multiple_of(BURN_TICKS);
        let players: Vec<_> = self.online_players().filter(has_turn).collect();
        for player in players {
            self.feel_fire(player);
        }
    }

    fn feel_fire(&mut self, id: PlayerId) {
        let Ok(player) = self.living(id) else {
            return;
        };
        let feet = player.position;
        let fires = self.heat_near(feet, WARM_METRES);
        if !fires.is_empty() && player.vitals.warmth < WARMTH {
            self.player_row(id).vitals.warmth = WARMTH;
        }
        if fires.iter().any(|&fire| self.is_in_flames(feet, fire)) {
            self.begin_action();
            // A mod may protect them.
            let _ = self.damage_player(id, Blow::new(BURN_DAMAGE, None, "fire"));
        }
    }
}
