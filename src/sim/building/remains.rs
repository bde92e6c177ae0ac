//! What is left of a barricade that was destroyed, or salvaged with damage.

use std::f32::consts::TAU;

use crate::sim::container::Stack;
use crate::sim::drop::DropCause;
use crate::sim::geometry::bearing;
use crate::sim::ids::{BarricadeId, PlayerId};
use crate::sim::rewards::{MAX_DROPS, Reward};
use crate::sim::state::State;

const SCATTER_METRES: f32 = 2.0;

impl State {
    /// The piece itself at full health, or else one supply of the first blueprint that makes it.
    pub(super) fn roll_salvage(&mut self, id: BarricadeId) -> Option<Stack> {
        let (piece, asset) = self.barricade(id)?;
        if piece.damage == 0 {
            let item = piece.asset;
            let details = piece.details.clone();
            let mut whole = self.new_stack(item, 1);
            if let Some(details) = details {
                whole.set_details(*details);
            }
            return Some(whole);
        }
        if asset.unsalvageable {
            return None;
        }
        let (plan, made) = self.blueprints().find_map(|plan| {
            let output = plan.outputs.iter().find(|out| out.item == piece.asset)?;
            Some((plan, output.count))
        })?;
        // Three fences from one log must not give three logs back.
        let mut supplies = plan.inputs.clone();
        supplies.retain(|supply| supply.count >= made);
        let supply = self.random.pick(&supplies)?.item;
        Some(self.new_stack(supply, 1))
    }

    /// Scatters what the asset says that it drops.
    pub(super) fn drop_remains(&mut self, id: BarricadeId, player: Option<PlayerId>) {
        let content = self.content.clone();
        // Not `barricade`, which hides a piece that is being removed.
        let Some(piece) = self.barricades.get(id) else {
            return;
        };
        let position = piece.position;
        let Some(asset) = &content.item(piece.asset).barricade else {
            return;
        };
        if asset.drop_item.is_none() && asset.drop_table.is_none() {
            return;
        }
        for _ in 0..self
            .random
            .count(asset.drop_min, asset.drop_max)
            .min(MAX_DROPS)
        {
            let reward = match asset.drop_item {
                Some(item) => Some(Reward { item, count: 1 }),
                None => asset.drop_table.and_then(|table| self.roll(table)),
            };
            let direction = bearing(self.random.between(0.0, TAU));
            let offset = direction * self.random.between(0.0, SCATTER_METRES);
            if let Some(Reward { item, count }) = reward {
                let stack = self.new_stack(item, count);
                let landing = self.floor_beside(position, offset);
                self.spawn_drop_for(stack, landing, DropCause::Remains, player);
            }
        }
    }
}
